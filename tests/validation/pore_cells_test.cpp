#include "tests/validation/pore_harness.hpp"

namespace meander::test {

class PoreCellsTest : public QObject {
  Q_OBJECT

  /// Tries every image within `images` cells.
  static double bruteForceClearance(const Frame& frame, const Vec3& point, int images) {
    const Cell& cell = *frame.cell;
    Shift reach{};
    for (int k = 0; k < 3; ++k) reach[k] = cell.periodic[k] ? images : 0;
    double least = kInfinity;
    forVoxels(reach * 2 + Shift{1, 1, 1}, [&](const Shift& image) {
      const Vec3 moved = point + cell.offset(image - reach);
      for (std::size_t atom = 0; atom < frame.atomCount(); ++atom)
        least = std::min(least, norm(moved - frame.positions[atom]) - frame.radii[atom]);
    });
    return least;
  }

 private slots:
  void anEmptyCellGivesOneAndAnIsotropicTensor() {
    std::vector<Cell> cells{boxCell({5, 6, 7}),
                            {{}, cellVectors({6, 6, 6, 60, 60, 60}), kAllPeriodic},
                            {{}, cellVectors({6, 6, 9, 90, 90, 120}), kAllPeriodic},
                            {{}, {{4, 0, 0}, {9, 4, 0}, {-6, 7, 4}}, kAllPeriodic},
                            {{}, {{0, 5, 1}, {6, 0, 0}, {1, 2, 7}}, kAllPeriodic}};
    for (unsigned seed = 0; seed < 8; ++seed) {
      Random random(seed);
      cells.push_back(skewedCell(random, random.inCube(3, 8)));
    }
    for (const Cell& cell : cells) {
      const std::vector<Row> rows = allRows(frameOf(cell, {}), aroundSpheres(1, 0.7));
      QCOMPARE(rows.size(), 6U);
      for (const Row& row : rows) {
        QCOMPARE_CLOSE(*row.tauFactor, 1, 1e-10);
        if (row.which.boundary == Boundary::Electrodes) {
          QCOMPARE_CLOSE(*row.tauFlux, 1, 1e-10);
          QCOMPARE_CLOSE(*row.tauGeodesic, 1, 0.03);
          continue;
        }
        for (int k = 0; k < 3; ++k) QCOMPARE_CLOSE(row.tensor->principalValues[k], 1, 1e-10);
      }
    }
  }

  void clearancesMatchBruteForce() {
    for (unsigned seed = 0; seed < 8; ++seed) {
      Random random(seed);
      const Triple<bool> periodic{seed != 1, seed % 3 != 1, seed % 4 != 2};
      Frame frame = gas(random, skewedCell(random, random.inCube(3, 6), periodic), seed == 0 ? 1 : 12);
      for (std::size_t atom = 0; atom < frame.atomCount(); ++atom) frame.radii.push_back(random.between(0, 1.3));
      frame.positions[0] += frame.cell->offset({1, 0, -1});
      Pipeline pipeline(backend());
      const Settings settings{.phase = Phase::Pores, .pores = {.probe = 0.2, .voxel = 0.9}};
      const auto space = pipeline.poreGrids(shared(frame), settings).space({}, {});
      const std::vector<float> clearances = space->geometry().clearances();
      const std::vector<std::uint8_t> open = space->open();
      forVoxels(space->grid().counts, [&](const Shift& voxel) {
        const double expected = bruteForceClearance(frame, space->grid().centreOf(voxel), 3);
        QVERIFY(std::abs(clearances[space->grid().indexOf(voxel)] - expected) < 1e-5);
        QCOMPARE(open[space->grid().indexOf(voxel)] == 1, expected >= 0.2);
      });
    }
  }

  void noLinkPassesAWallOneVoxelThick() {
    constexpr int kEdge = 9;
    for (unsigned seed = 0; seed < 12; ++seed) {
      Random random(seed);
      const int axis = static_cast<int>(seed % 3);
      // A flat wall, or a slanted one whose voxels share only edges.
      const int slant = static_cast<int>(seed / 3 % 3) - 1;
      Frame frame = imageOf({kEdge, kEdge, kEdge},
                            [&](const Shift& v) { return (v[axis] + slant * v[(axis + 1) % 3] + kEdge) % kEdge != 4; });
      frame.cell = skewedCell(random, {9, 9, 9});
      if (seed >= 9) frame.cell->vectors = {{4, 0, 0}, {9, 4, 0}, {-6, 7, 4}};
      const Row row = allRows(frame, {.boundary = Boundary::Periodic}).at(axis);
      QCOMPARE(row.dimensionality, 2);
      QCOMPARE(*row.connected, slant != 0);
      QVERIFY(std::abs(row.tensor->principalValues.z) < 1e-6 && row.tensor->principalValues.y > 0.1);
    }
  }

  void aShearedCellOfOneLatticeGivesTheSameTensor() {
    const Settings settings{
        .boundary = Boundary::Periodic, .phase = Phase::Pores, .pores = aroundSpheres(0.4, 1.0 / 28).pores};
    const Row upright = allRows(frameOf(boxCell({1, 1.3, 0.9}), {{0.11, 0.23, 0.37}}), settings).front();
    const Cell cell{{}, {{1, 0, 0}, {1, 1.3, 0}, {-1, 0, 0.9}}, kAllPeriodic};
    const Row sheared = allRows(frameOf(cell, {{0.11, 0.23, 0.37}}), settings).front();
    for (int k = 0; k < 3; ++k) {
      QCOMPARE_CLOSE(sheared.tensor->components[k][k], upright.tensor->components[k][k], 0.02);
      QVERIFY(std::abs(sheared.tensor->components[k][(k + 1) % 3]) < 0.01);
    }
    QCOMPARE_CLOSE(*sheared.largestCavityDiameter, norm({1, 1.3, 0.9}) - 0.8, 1e-3);
  }

  void aGridThatCannotFitIsRefusedWithOneThatCan() {
    try {
      allRows(crystal(Crystal::Sc, {1, 1, 1}, 100), aroundSpheres(30, 1e-4));
      QFAIL("no error");
    } catch (const LimitError& error) {
      QVERIFY2(std::string_view(error.what()).find("would fit") != std::string_view::npos, error.what());
    }
  }

  void theLeastLengthsEndTheSearchForAVoxelSize() {
    constexpr double kLeast = std::numeric_limits<double>::denorm_min();
    const Frame frame = crystal(Crystal::Sc, {1, 1, 1}, 1);
    QCOMPARE(*poreRow(frame, aroundSpheres(kLeast, 0.5)).porosity, 1.0);
    QVERIFY_THROWS_EXCEPTION(LimitError, poreRow(frame, aroundSpheres(0.3, kLeast)));
  }

  void anAtomThatHasFlownOffIsRefused() {
    const Frame frame = frameOf(boxCell({5, 5, 5}), {{1, 1, 1}, {1e17, 1, 1}});
    QVERIFY_THROWS_EXCEPTION(InputError, poreRow(frame, aroundSpheres(1, 0.5)));
  }

  void aDenseCrystalsIntersticesAreCalledSo() {
    const Frame dense = crystal(Crystal::Fcc, {1, 1, 1}, 4.078);
    QVERIFY(mentions(poreRow(dense, aroundSpheres(1.44, 0.2)).notices, "interstices"));
    QVERIFY(!mentions(poreRow(crystal(Crystal::Sc, {1, 1, 1}, 6), aroundSpheres(1.44, 0.3)).notices, "interstices"));
  }
};

MEANDER_SUITE(PoreCellsTest);

}  // namespace meander::test

#include "pore_cells_test.moc"
