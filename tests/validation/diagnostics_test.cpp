#include <QTemporaryDir>
#include <fstream>

#include "core/analysis/atoms/summary.hpp"
#include "core/analysis/checks/check.hpp"
#include "tests/validation/harness.hpp"

namespace meander::test {

class DiagnosticsTest : public QObject {
  Q_OBJECT

  static Frame warm(Frame frame, double jitter) {
    Random random(1);
    for (Vec3& r : frame.positions) r += random.inCube(-jitter, jitter) + random.inCube(-jitter, jitter);
    return frame;
  }

  /// Straight columns along y, on a quarter of the sites.
  static Frame columns() {
    return filtered(crystal(Crystal::Sc, {8, 12, 8}, 1), [](const Vec3& r) { return r.x < 4 && r.z < 4; });
  }

  static void writeDump(const std::string& path, const std::vector<Frame>& frames) {
    std::ofstream out(path);
    for (const Frame& frame : frames) {
      out << "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n" << frame.atomCount() << "\nITEM: BOX BOUNDS pp pp pp\n";
      for (int k = 0; k < 3; ++k) out << "0 " << frame.cell->vectors[k][k] << '\n';
      out << "ITEM: ATOMS x y z\n";
      for (const Vec3& r : frame.positions) out << r.x << ' ' << r.y << ' ' << r.z << '\n';
    }
  }

  static CheckReport check(const Frame& frame, const Settings& settings, Case which = {}) {
    Pipeline pipeline(backend());
    return checkResult(pipeline, shared(frame), settings, which);
  }

 private slots:
  void aSoundSampleGetsNoWarning() {
    for (const Row& row : allRows(warm(crystal(Crystal::Fcc, {10, 10, 10}, 1), 0.03), withCutoff(0.85)))
      QVERIFY(row.notices.empty());
  }

  void aCutoffInAPeakIsWarnedOf() {
    const Frame frame = warm(crystal(Crystal::Fcc, {8, 8, 8}, 1), 0.04);
    for (const double cutoff : {0.68, 0.72, 0.76, 1.0})
      QVERIFY(mentions(solveRow(frame, withCutoff(cutoff)).notices, "inside a peak"));
    QVERIFY(!mentions(solveRow(frame, withCutoff(0.85)).notices, "inside a peak"));
  }

  void aGasHasNoFirstMinimum() {
    Random random(2);
    const Row row = solveRow(gas(random, boxCell({15, 15, 15}), 3000), {});
    QVERIFY(mentions(row.notices, "only a guess"));
    QCOMPARE_CLOSE(2.0 * static_cast<double>(*row.edges) / 3000, 12, 0.05);
  }

  void roughShortAndHollowSamplesAreWarnedOf() {
    Frame spiked =
        filtered(crystal(Crystal::Sc, {8, 14, 8}, 1), [](const Vec3& r) { return r.y < 10 || r.x + r.z < 1; });
    spiked.cell->periodic.y = false;
    QVERIFY(mentions(solveRow(spiked, withCutoff(1.2)).notices, "top electrode has only 2 atoms"));
    QVERIFY(mentions(solveRow(crystal(Crystal::Sc, {8, 6, 8}, 1), withCutoff(1.2)).notices, "only 2.5 cutoffs long"));
    QVERIFY(mentions(solveRow(columns(), withCutoff(1.2)).notices, "vacuum gap 5 wide along x"));
  }

  void boundariesThatDisagreeAreWarnedOf() {
    // A neck at the face, where the electrodes hide it.
    const Frame frame =
        filtered(crystal(Crystal::Sc, {6, 12, 6}, 1), [](const Vec3& r) { return r.y > 1 || r.x + r.z < 2; });
    for (const Row& row : allRows(frame, {.bonds = {.cutoff = 1.2}, .axis = 1}))
      QVERIFY(mentions(row.notices, "disagree"));
  }

  void aDenseSampleGivesTauBulk() {
    const QTemporaryDir folder;
    Settings settings{.bonds = {.cutoff = 1.2}, .axis = 1, .bulkFile = folder.filePath("dense.dump").toStdString()};
    for (const int cells : {7, 2}) {  // Two cells are too few for electrodes.
      writeDump(settings.bulkFile, {crystal(Crystal::Sc, {cells, cells, cells}, 1)});
      for (const Row& row : allRows(columns(), settings)) {
        QCOMPARE_CLOSE(*row.solidFraction, 0.25, 1e-12);
        QCOMPARE_CLOSE(*row.relativeConductivity, 0.25, 1e-12);
        QCOMPARE_CLOSE(*row.tauBulk, 1, 1e-12);
      }
    }
    // Random vacancies cost bonds faster than atoms, which tau_factor does not see.
    Random random(4);
    const Row row =
        allRows(filtered(crystal(Crystal::Sc, {12, 12, 12}, 1), [&](const Vec3&) { return random.chance(0.8); }),
                settings)
            .back();
    QCOMPARE_CLOSE(*row.tauBulk, *row.tauFactor / 0.8, 0.03);
    settings.bonds.cutoff = 0.5;
    QVERIFY_THROWS_EXCEPTION(InputError, allRows(columns(), settings));
  }

  void theFirstFramesCutoffHoldsOnlyWhileItSuits() {
    const QTemporaryDir folder;
    const std::string path = folder.filePath("swelling.dump").toStdString();
    writeDump(path, {frameOf(boxCell({4, 4, 4}), {}), crystal(Crystal::Sc, {4, 4, 4}, 1),
                     crystal(Crystal::Sc, {4, 4, 4}, 1.05), crystal(Crystal::Sc, {4, 4, 4}, 2),
                     crystal(Crystal::Sc, {4, 4, 4}, 0.8), warm(crystal(Crystal::Fcc, {6, 6, 6}, 1.5), 0.13)});
    const auto trajectory = openTrajectory(path);
    Pipeline pipeline(backend(), trajectory);
    const Row held = pipeline.solve(trajectory->read(2), {}, {})->row();
    QCOMPARE_CLOSE(*held.cutoff, (1 + std::sqrt(2.0)) / 2, 0.02);
    QVERIFY(held.edges == 192 && mentions(held.notices, "in frame 1"));
    for (const int frame : {3, 4, 5}) {
      const Row row = pipeline.solve(trajectory->read(frame), {}, {})->row();
      QCOMPARE(row.cutoff, Pipeline(backend()).structure(trajectory->read(frame), {})->cutoff());
      QVERIFY(mentions(row.notices, "The first frame's cutoff"));
    }
  }

  void aMisspeltLabelInAConditionIsPointedOut() {
    Frame frame = columns();
    frame.typeTable[0].element = "Au";
    Settings settings = withCutoff(1.2);
    settings.sample.where = {"element != AU and type != 7"};
    const Row row = solveRow(frame, settings);
    QVERIFY(mentions(row.notices, "No atom has the element 'AU'; the file has 'Au'"));
    QVERIFY(!mentions(row.notices, "'7'"));
  }

  void theCheckTellsAPlateauFromAPeak() {
    const Frame frame = warm(crystal(Crystal::Fcc, {6, 12, 6}, 1), 0.02);
    const CheckReport sound = check(frame, withCutoff(0.85));
    QCOMPARE(sound.sweeps.size(), 3U);
    QVERIFY((*sound.sweeps[0].plateau)[0] < 0.8 && (*sound.sweeps[0].plateau)[1] > 0.9);
    QVERIFY(mentions({&sound.findings.back(), 1}, "holds to 2%"));
    QCOMPARE(checkTable(sound).rowCount(), 9U + 6 + 8);
    QVERIFY(mentions(check(frame, withCutoff(0.7)).findings, "depends on the cutoff"));
    QCOMPARE(check(frame, withCutoff(0.85), kPeriodicY).sweeps.size(), 1U);
  }

  void theCheckFindsAResultThatDependsOnTheCut() {
    const Frame frame =
        filtered(crystal(Crystal::Sc, {6, 16, 6}, 1), [](const Vec3& r) { return r.y > 1 || r.x + r.z < 2; });
    const CheckReport report = check(frame, withCutoff(1.2));
    QCOMPARE_CLOSE(report.sweeps[2].taus[0], 1, 1e-9);
    QCOMPARE_GT(report.sweeps[2].taus[4], 1.5);
    QVERIFY(mentions({&report.findings.back(), 1}, "the origin"));
  }

  void theCheckDoesNotVouchForANarrowLackOfPath() {
    const Frame frame = crystal(Crystal::Sc, {6, 10, 6}, 1);
    const CheckReport report = check(frame, withCutoff(0.95), kPeriodicY);
    QVERIFY(mentions(report.findings, "A path appears at 1.007"));
    QVERIFY(mentions({&report.findings.back(), 1}, "no path depends on the cutoff"));
  }

  void aSplitFirstShellIsOneShell() {
    Frame frame = crystal(Crystal::Fcc, {6, 6, 6}, 1);
    frame.cell->vectors.z.z *= 1.18;
    for (Vec3& position : frame.positions) position.z *= 1.18;
    QCOMPARE(*solveRow(frame, {}).edges, 6 * 864);
  }

  void theDenseSamplesWarningsAreShown() {
    const QTemporaryDir folder;
    const Settings settings{
        .bonds = {.cutoff = 1.2}, .axis = 1, .bulkFile = folder.filePath("dense.dump").toStdString()};
    writeDump(settings.bulkFile, {crystal(Crystal::Sc, {6, 6, 6}, 1)});
    QVERIFY(mentions(allRows(columns(), settings).front().notices, "In the dense sample: The sample is only"));
  }

  void spheresThatJustTouchAreWarnedOf() {
    Frame frame = crystal(Crystal::Sc, {8, 8, 8}, 0.1);
    frame.radii.assign(frame.atomCount(), 0.05);
    QVERIFY(mentions(solveRow(frame, {}).notices, "Give a small gap"));
    const Row row = solveRow(frame, {.bonds = {.gap = 1e-4}});
    QVERIFY(row.edges == 3 * 512 && !mentions(row.notices, "Give a small gap"));
  }

  void aLooseGrainThatPlacesAnElectrodeIsWarnedOf() {
    Frame frame =
        filtered(crystal(Crystal::Sc, {6, 16, 6}, 1), [](const Vec3& r) { return r.y < 10 || (r.y > 14 && r.x < 1); });
    frame.cell->periodic.y = false;
    QVERIFY(mentions(solveRow(frame, withCutoff(1.2)).notices, "misses an electrode"));
  }

  void nearlyFlatSamplesAreTakenAsFlatOrWarnedOf() {
    Frame sheet = crystal(Crystal::Sc, {10, 10, 1}, 1);
    sheet.positions[3].z += 1e-12;
    QCOMPARE(*solveRow(sheet, withCutoff(1.2)).edges, 200);
    sheet.cell.reset();
    QCOMPARE_CLOSE(*solveRow(sheet, withCutoff(1.2)).conductivity, 1, 1e-9);
    QVERIFY(mentions(solveRow(crystal(Crystal::Sc, {1, 10, 10}, 1), withCutoff(1.2)).notices, "their own images"));
  }

  void resultsAreSummedUpInWords() {
    QCOMPARE(percolationSentence(allRows(crystal(Crystal::Sc, {6, 6, 6}, 1), withCutoff(1.2))),
             "Percolates along x, y and z.");
    const Frame layers =
        filtered(crystal(Crystal::Sc, {12, 6, 6}, 1), [](const Vec3& r) { return static_cast<int>(r.x) % 2 == 0; });
    QCOMPARE(percolationSentence(allRows(layers, withCutoff(1.2))), "Percolates along y and z, not x.");
    QCOMPARE(percolationSentence(allRows(columns(), {.bonds = {.cutoff = 1.2}, .electrodes = {.slab = 0.5}})),
             "Percolates along y. Spans the electrodes along x and z but does not wrap.");
    const auto solution = solve(layers, withCutoff(1.2));
    const QString paragraph =
        QString::fromStdString(methodsParagraph(solution->structure(), withCutoff(1.2), solution->row()));
    for (const char* fact : {"216 atoms", "cutoff of 1.2,", "432 bonds", "L = 3 apart", "is 1;"})
      QVERIFY2(paragraph.contains(fact), fact);
  }
};

MEANDER_SUITE(DiagnosticsTest);

}  // namespace meander::test

#include "diagnostics_test.moc"
