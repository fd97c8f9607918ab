#include "tests/validation/harness.hpp"

namespace meander::test {

class ElectrodesTest : public QObject {
  Q_OBJECT

  /// Eight FCC cells thick, porous, in a cell twice as tall; `lift` moves it along y.
  static Frame film(double lift) {
    Random random(7);
    Frame frame = filtered(crystal(Crystal::Fcc, {5, 8, 5}, 1), [&](const Vec3&) { return random.chance(0.7); });
    frame.cell->vectors.y.y = 16;
    for (Vec3& position : frame.positions) position.y += lift;
    return frame;
  }

  static void compareResults(const Row& actual, const Row& expected) {
    QCOMPARE_CLOSE(*actual.length, *expected.length, 1e-12);
    QCOMPARE(actual.bottomAtoms, expected.bottomAtoms);
    QCOMPARE_CLOSE(*actual.conductivity, *expected.conductivity, 1e-8);
    QCOMPARE_CLOSE(*actual.tauFactor, *expected.tauFactor, 1e-8);
    QCOMPARE_CLOSE(*actual.tauGeodesic, *expected.tauGeodesic, 1e-10);
  }

 private slots:
  void noPathIsAResult() {
    Frame frame = filtered(crystal(Crystal::Sc, {6, 12, 6}, 1), [](const Vec3& r) { return std::abs(r.y - 6) > 0.5; });
    frame.cell->periodic.y = false;
    const auto solution = solve(frame, withCutoff(1.2));
    const Row& row = solution->row();
    QVERIFY(row.connected == false);
    QVERIFY(row.conductivity == 0.0 && row.connectedFraction == 0.0);
    QVERIFY(!row.tauFactor && !row.tauConnected && !row.tauGeodesic && !row.tauGradient && !row.tauShortest &&
            !row.tauFlux);
    QVERIFY(std::ranges::all_of(solution->read(Field::Potential), [](double value) { return std::isnan(value); }));
  }

  void aFilmAcrossTheFaceIsOneFilm() {
    Frame open = film(0);
    open.cell->periodic.y = false;
    const Row expected = solveRow(open, withCutoff(0.85));
    QVERIFY(*expected.tauFactor > 1.05);
    for (const double lift : {-0.125, 0.0, 3.0, 7.9, 11.5, 15.0}) {
      const Row row = solveRow(film(lift), withCutoff(0.85));
      compareResults(row, expected);
      QVERIFY(mentions(row.notices, "vacuum gap"));
    }
  }

  void aStrayAtomPlacesNothing() {
    const Row expected = solveRow(film(1), withCutoff(0.85));
    for (const bool periodic : {true, false}) {
      std::vector<Vec3> positions = film(1).positions;
      positions.push_back({2, 12, 2});
      Frame frame = frameOf(*film(1).cell, positions);
      frame.cell->periodic.y = periodic;
      const Row row = solveRow(frame, withCutoff(0.85));
      compareResults(row, expected);
      QCOMPARE(*row.clusters, *expected.clusters + 1);
    }
  }

  void aFlatSystemDoesNotBondToItsImages() {
    const Frame sheet = crystal(Crystal::Sc, {10, 10, 1}, 1);
    const std::vector<Row> rows = allRows(sheet, withCutoff(1.2));
    QCOMPARE(rows.size(), 5U);
    QCOMPARE(*rows[0].edges, 200);
    QCOMPARE(*rows[0].dimensionality, 2);
    QCOMPARE_CLOSE(*rows[0].conductivity, 1, 1e-12);
    QVERIFY(mentions(rows[0].notices, "2D system"));
    QVERIFY(!rows[4].connected && mentions(rows[4].notices, "electrodes meet"));
    QCOMPARE(*solveRow(sheet, {}).edges, 200);

    // Where the edges do not span space, the gradient stays in their plane.
    const std::vector<double> gradient = solve(sheet, withCutoff(1.2), kPeriodicY)->read(Field::Gradient);
    QVERIFY(norm(Vec3{gradient[0], gradient[1], gradient[2]} - Vec3{0, 0.1, 0}) < 1e-14);

    Settings overridden = withCutoff(1.2);
    overridden.sample.periodic = {true, true, true};
    QCOMPARE(*solveRow(sheet, overridden).edges, 300);
  }

  void thatMeetLeaveARowWithANote() {
    Settings settings = withCutoff(1.2);
    settings.electrodes.slab = 4;
    const auto solution = solve(crystal(Crystal::Sc, {6, 6, 6}, 1), settings);
    QVERIFY(!solution->row().connected && !solution->row().conductivity && !solution->row().length);
    QVERIFY(mentions(solution->row().notices, "electrodes meet"));
    QVERIFY(std::isnan(solution->read(Field::Distance).front()));
  }

  void takeHeightsInTheFilesCoordinates() {
    Frame frame = crystal(Crystal::Sc, {4, 10, 4}, 1);
    frame.cell->origin.y = 100;
    frame.cell->vectors.y.y = 30;
    for (Vec3& position : frame.positions) position.y += 101;
    Settings settings = withCutoff(1.2);
    settings.electrodes.heights = {103.125, 108};
    const Row row = solveRow(frame, settings);
    QCOMPARE(*row.bottomAtoms, 3 * 16);
    QCOMPARE(*row.topAtoms, 3 * 16);
    QCOMPARE_CLOSE(*row.length, 5, 1e-12);

    settings.electrodes.heights = {3, 108};
    QVERIFY(mentions(solveRow(frame, settings).notices, "bottom electrode holds no atom"));
  }

  void anEmptyFrameLeavesRowsWithANote() {
    const std::vector<Row> rows = allRows(frameOf(boxCell({5, 5, 5}), {}), {});
    QCOMPARE(rows.size(), 6U);
    QVERIFY(rows[0].atoms == 0 && !rows[0].connected && mentions(rows[0].notices, "no atoms"));
  }

  void aFileWithoutACellGetsItsBoundingBox() {
    Frame frame = crystal(Crystal::Sc, {5, 9, 5}, 1);
    frame.cell.reset();
    const Row boxed = solveRow(frame, withCutoff(1.2));
    QVERIFY(mentions(boxed.notices, "bounding box"));
    QCOMPARE_CLOSE(*boxed.conductivity, 1, 1e-12);

    Settings settings = withCutoff(1.2);
    settings.sample.periodic = {true, false, false};
    QVERIFY_THROWS_EXCEPTION(InputError, solveRow(frame, settings));
    settings.sample = {.cell = CellParameters{5, 9, 5, 90, 90, 90}};
    QCOMPARE_CLOSE(*solveRow(frame, settings, kPeriodicY).conductivity, 1, 1e-12);
  }

  void shrinkWrappedSidesReachHalfALayerOut() {
    for (const double jitter : {0.0, 0.05}) {
      Frame bar = crystal(Crystal::Sc, {12, 6, 6}, 1);
      Random random(3);
      for (Vec3& position : bar.positions) position += random.inCube(-jitter, jitter);
      const Cell box = boundingCell(bar.positions);
      bar.cell = {{0, box.origin.y, box.origin.z}, {{12, 0, 0}, box.vectors.y, box.vectors.z}, {true, false, false}};
      bar.shrinkWrapped = {{{false, false}, {true, true}, {true, true}}};
      QCOMPARE_CLOSE(*solveRow(bar, withCutoff(1.2), kPeriodicX).conductivity, 1, jitter > 0 ? 0.005 : 1e-12);
      // A wall stays where the file puts it.
      bar.shrinkWrapped[2] = {false, true};
      QCOMPARE_CLOSE(*solveRow(bar, withCutoff(1.2), kPeriodicX).conductivity, 6 / (5.5 + jitter), 0.005);
    }
  }
};

MEANDER_SUITE(ElectrodesTest);

}  // namespace meander::test

#include "electrodes_test.moc"
