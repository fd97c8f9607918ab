#include "tests/validation/harness.hpp"

namespace meander::test {

class PeriodicTest : public QObject {
  Q_OBJECT

  static Frame disordered() {
    Random random(11);
    return gas(random, skewedCell(random, {6, 7, 8}), 420);
  }

  static ConductivityTensor tensorOf(const Frame& frame, double cutoff = 1.1) {
    Settings settings = withCutoff(cutoff);
    settings.boundary = Boundary::Periodic;
    return allRows(frame, settings).front().tensor.value();
  }

  static double difference(const Triple<Vec3>& a, const Triple<Vec3>& b) {
    return norm(a.x - b.x) + norm(a.y - b.y) + norm(a.z - b.z);
  }

  /// About (1, 2, 2)/3.
  static Vec3 rotated(const Vec3& v) {
    const Vec3 axis = Vec3{1, 2, 2} / 3;
    return v * std::cos(0.7) + cross(axis, v) * std::sin(0.7) + axis * (dot(axis, v) * (1 - std::cos(0.7)));
  }

  static int wrappingTrials(Crystal kind, int cells, double share) {
    const Frame full = crystal(kind, {cells, cells, cells}, 1);
    int wrapping = 0;
    for (unsigned seed = 0; seed < 12; ++seed) {
      Random random(seed);
      const auto frame = shared(filtered(full, [&](const Vec3&) { return random.chance(share); }));
      wrapping +=
          Pipeline(backend()).structure(frame, withCutoff(nearestNeighbourCutoff(kind, 1)))->summary().wrapMask != 0
              ? 1
              : 0;
    }
    return wrapping;
  }

 private slots:
  void onePrimitiveFccCellIsIsotropic() {
    constexpr double kEdge = 4;
    const Frame frame = frameOf({{}, {{0, 2, 2}, {2, 0, 2}, {2, 2, 0}}, {true, true, true}}, {{0.3, 0.2, 0.1}});
    const Row row = solveRow(frame, withCutoff(3.4), kPeriodicX);
    QCOMPARE(*row.edges, 6);
    QCOMPARE(*row.backboneFraction, 1.0);
    QCOMPARE_CLOSE(*row.conductivity, 4 / kEdge, 1e-12);
    QVERIFY(difference(tensorOf(frame, 3.4).components, {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}) < 1e-12);
  }

  void theTensorGivesEachRowsConductivity() {
    const Frame frame = disordered();
    const ConductivityTensor tensor = tensorOf(frame);
    const auto apply = [&](const Vec3& v) {
      return Vec3{dot(tensor.components.x, v), dot(tensor.components.y, v), dot(tensor.components.z, v)};
    };
    for (int k = 0; k < 3; ++k) {
      const Vec3 normal = frame.cell->normal(k);
      QCOMPARE_CLOSE(dot(normal, apply(normal)),
                     *solveRow(frame, withCutoff(1.1), {k, Boundary::Periodic}).conductivity, 1e-12);
      QVERIFY(norm(apply(tensor.principalAxes[k]) - tensor.principalAxes[k] * tensor.principalValues[k]) < 1e-12);
    }
    QVERIFY(tensor.principalValues.x > tensor.principalValues.y && tensor.principalValues.y > tensor.principalValues.z);
  }

  void theTensorHoldsOrIsLeftOutAtHighContrast() {
    Frame frame = disordered();
    for (std::size_t atom = 0; atom < frame.atomCount(); atom += 6) frame.types[atom] = 1;
    const auto rowAt = [&](double factor) {
      return allRows(frame,
                     {.bonds = {.cutoff = 1.1, .pairFactors = {{"2", "2", factor}}}, .boundary = Boundary::Periodic})
          .front();
    };
    // The good edges are isolated, so the tensor has all but reached its limit.
    const ConductivityTensor limit = rowAt(1e7).tensor.value();
    QVERIFY(difference(rowAt(1e9).tensor.value().components, limit.components) < 1e-4 * limit.principalValues.x);
    const Row extreme = rowAt(9e12);
    QVERIFY(!extreme.tensor && mentions(extreme.notices, "not resolved"));
  }

  void rotatingASampleRotatesItsTensor() {
    Frame frame = disordered();
    const ConductivityTensor before = tensorOf(frame);
    frame.cell->origin = rotated(frame.cell->origin);
    for (int k = 0; k < 3; ++k) frame.cell->vectors[k] = rotated(frame.cell->vectors[k]);
    for (Vec3& position : frame.positions) position = rotated(position);
    const ConductivityTensor after = tensorOf(frame);
    for (int k = 0; k < 3; ++k) {
      QCOMPARE_CLOSE(after.principalValues[k], before.principalValues[k], 1e-5);
      QCOMPARE_CLOSE(std::abs(dot(after.principalAxes[k], rotated(before.principalAxes[k]))), 1, 1e-6);
    }
  }

  void thePeriodicSampleDoesNotDependOnItsDescription() {
    const Frame frame = disordered();
    Frame translated = frame;
    for (Vec3& position : translated.positions) position += {3.7, -12.1, 5.3};
    Frame shuffled = frame;
    std::ranges::shuffle(shuffled.positions, std::mt19937(1));
    Frame resheared = frame;
    resheared.cell->vectors.z += frame.cell->vectors.x - frame.cell->vectors.y;
    std::vector<Vec3> doubled = frame.positions;
    for (const Vec3& position : frame.positions) doubled.push_back(position + frame.cell->vectors.y);
    Frame replicated = frameOf(*frame.cell, doubled);
    replicated.cell->vectors.y = frame.cell->vectors.y * 2;

    const Row expected = solveRow(frame, withCutoff(1.1), kPeriodicY);
    const ConductivityTensor tensor = tensorOf(frame);
    for (const Frame* other : {&translated, &shuffled, &replicated, &resheared}) {
      QVERIFY(difference(tensorOf(*other).components, tensor.components) < 1e-5 * tensor.principalValues.x);
      if (other == &resheared) continue;  // Its faces have other normals.
      const Row row = solveRow(*other, withCutoff(1.1), kPeriodicY);
      QCOMPARE_CLOSE(*row.tauFactor, *expected.tauFactor, 1e-8);
      QCOMPARE_CLOSE(*row.connectedFraction, *expected.connectedFraction, 1e-14);
    }
  }

  void touchingBothFacesIsNotWrapping() {
    // A staircase from the lower face to the upper one, whose ends do not meet.
    std::vector<Vec3> stairs(10);
    for (int k = 0; k < 10; ++k) stairs[k] = {0.5 + 0.5 * k, 0.5 + k, 1};
    const std::vector<Row> rows = allRows(frameOf(boxCell({10, 10, 4}), stairs), {.bonds = {.cutoff = 1.2}, .axis = 1});
    QVERIFY(rows[0].connected == true && rows[0].wraps == false);
    QVERIFY(rows[1].connected == false && rows[1].conductivity == 0.0);
    QCOMPARE(*rows[1].dimensionality, 0);
    QVERIFY(mentions(rows[0].notices, "none wraps"));
  }

  void eachClusterHasItsDimensionality() {
    // A sheet, a diagonal rod that wraps along two axes yet has one dimension, and a dimer across a face.
    std::vector<Vec3> positions =
        filtered(crystal(Crystal::Sc, {8, 8, 8}, 1), [](const Vec3& r) { return r.z < 1; }).positions;
    for (int k = 0; k < 16; ++k) positions.push_back({0.5 * k, 0.5 * k, 3});
    positions.insert(positions.end(), {{0.2, 1, 6}, {7.8, 1, 6}});
    const Frame frame = frameOf(boxCell({8, 8, 8}), positions);
    const std::vector<ClusterInfo> info =
        Pipeline(backend()).structure(shared(frame), withCutoff(1.1))->clusters().info;
    QCOMPARE(info.size(), 3U);
    QVERIFY(info[0].dimensionality == 2 && info[0].wrapMask == 3);
    QVERIFY(info[1].dimensionality == 1 && info[1].wrapMask == 3);
    QVERIFY(info[2].dimensionality == 0 && info[2].wrapMask == 0);
    // The sheet gives 1/8 each way; the rod, 16 bonds over (8, 8, 0), gives 64/16/512 to each in-plane component.
    const double rod = 1.0 / 128;
    QVERIFY(difference(tensorOf(frame).components, {{0.125 + rod, rod, 0}, {rod, 0.125 + rod, 0}, {}}) < 1e-12);
  }

  void dilutedLatticesWrapNearTheirThresholds() {
    for (const auto& [kind, cells, threshold] :
         {std::tuple(Crystal::Sc, 48, 0.311608), std::tuple(Crystal::Fcc, 32, 0.199235)}) {
      QCOMPARE_LE(wrappingTrials(kind, cells, 0.96 * threshold), 1);
      QCOMPARE_GE(wrappingTrials(kind, cells, 1.04 * threshold), 11);
    }
  }
};

MEANDER_SUITE(PeriodicTest);

}  // namespace meander::test

#include "periodic_test.moc"
