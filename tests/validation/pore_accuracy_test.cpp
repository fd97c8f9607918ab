#include "core/compute/backend_share.hpp"
#include "tests/validation/pore_harness.hpp"

namespace meander::test {

/// The back end under test, with little memory to give and none to fall back on.
class CrampedBackend final : public BackendShare {
 public:
  explicit CrampedBackend(std::size_t bytes) : BackendShare(backend(), bytes) {}

  std::shared_ptr<Backend> reserve() const override { return nullptr; }
};

class PoreAccuracyTest : public QObject {
  Q_OBJECT

  static Settings byDefault(double radius, double probe = 0) {
    return {.phase = Phase::Pores, .pores = {.probe = probe, .radius = radius}};
  }

  static Frame repeated(const Frame& frame, const Shift& copies) {
    std::vector<Vec3> positions;
    forVoxels(copies, [&](const Shift& copy) {
      for (const Vec3& position : frame.positions) positions.push_back(position + frame.cell->offset(copy));
    });
    Cell cell = *frame.cell;
    for (int k = 0; k < 3; ++k) cell.vectors[k] = cell.vectors[k] * copies[k];
    return frameOf(cell, positions);
  }

 private slots:
  void sphereArraysHaveTheirKnownValuesByDefault_data() {
    addSphereArrays();
    QTest::newRow("fcc-primitive 0.5") << 0.5 << 0.39654;
  }
  void sphereArraysHaveTheirKnownValuesByDefault() {
    QFETCH(double, fraction);
    QFETCH(double, expected);
    const auto frame = poreFile(QString(QTest::currentDataTag()).section(' ', 0, 0).toStdString() + ".xyz")->read(0);
    const Row row = poreRow(*frame, byDefault(radiusThatFills(*frame, fraction)), kPeriodicX);
    QCOMPARE_CLOSE(*row.conductivity, expected, 0.001);
    QCOMPARE_CLOSE(*row.porosity, 1 - fraction, 0.001);
    QCOMPARE_LE(std::abs(*row.tauFactor - (1 - fraction) / expected), *row.tauFactorError);
    QCOMPARE_LT(*row.tauFactorError, 0.01 * *row.tauFactor);
  }

  /// Rayleigh's formula for a square array of cylinders, to the order of Perrins, McKenzie and McPhedran.
  void discsHaveTheirKnownValueBetweenElectrodesToo() {
    constexpr double kFilled = 0.4;
    const double expected =
        1 - 2 * kFilled / (1 + kFilled - 0.305827 * std::pow(kFilled, 4) - 0.013362 * std::pow(kFilled, 8));
    Frame discs = crystal(Crystal::Sc, {4, 3, 1}, 1);
    // The electrodes then lie on mirror planes, where the potential is level anyway.
    for (Vec3& position : discs.positions) position += Vec3{0.375, 0, 0};
    for (const Case which : {kPeriodicX, Case{0, Boundary::Electrodes}}) {
      const Row row = poreRow(discs, byDefault(std::sqrt(kFilled / kPi)), which);
      QCOMPARE(row.voxelCounts->z, 1);
      QCOMPARE_CLOSE(*row.conductivity, expected, 0.001);
    }
  }

  void theCellsDescriptionDoesNotMatter() {
    Random random(4);
    const Frame frame = gas(random, boxCell({4, 4.5, 5}), 30);
    const auto tauOf = [](const Frame& one) {
      Settings settings = byDefault(0.7, 0.2);
      settings.boundary = Boundary::Periodic;
      const Row row = allRows(one, settings).front();
      return *row.porosity / row.tensor->components.x.x;
    };
    const double tau = tauOf(frame);
    QCOMPARE_GT(tau, 1.5);
    QCOMPARE_CLOSE(tauOf(repeated(frame, {3, 2, 2})), tau, 0.005);
    Frame other = frame;
    other.cell->origin = {0.37, -1.1, 2.3};
    QCOMPARE_CLOSE(tauOf(other), tau, 0.005);
    other.cell->vectors = {{4, 0, 0}, {4, 4.5, 0}, {-4, 4.5, 5}};
    QCOMPARE_CLOSE(tauOf(other), tau, 0.005);
  }

  void theErrorCoversTheDistanceToAFinerGridsLimit() {
    for (unsigned seed = 0; seed < 4; ++seed) {
      Random random(seed);
      const Frame frame = gas(random, boxCell({5, 5, 5}), 30 + 10 * static_cast<int>(seed));
      const auto onGrid = [&](double voxel) { return poreRow(frame, aroundSpheres(0.9, voxel), kPeriodicX); };
      const Row coarse = onGrid(0.25);
      const double limit = (4 * *onGrid(1.0 / 24).tauFactor - *onGrid(1.0 / 12).tauFactor) / 3;
      for (const Row& row : {coarse, poreRow(frame, byDefault(0.9), kPeriodicX)})
        QCOMPARE_LE(std::abs(*row.tauFactor - limit), *row.tauFactorError);
      QCOMPARE_LT(*coarse.tauFactorError, 4 * std::abs(*coarse.tauFactor - limit));
    }
  }

  void aSwellingCellGivesASmoothResult() {
    std::vector<double> taus(7);
    for (int step = 0; step < 7; ++step)
      taus[step] = *poreRow(crystal(Crystal::Sc, {3, 3, 3}, 1 + 0.006 * step), byDefault(0.6), kPeriodicX).tauFactor;
    for (std::size_t k = 2; k < taus.size(); ++k) {
      QCOMPARE_LT(taus[k], taus[k - 1]);
      QCOMPARE_CLOSE((taus[k] + taus[k - 2]) / 2, taus[k - 1], 0.003);
    }
  }

  void aFirstAnswerComesFromACoarseGrid() {
    Pipeline pipeline(backend());
    PoreGrids& grids = pipeline.poreGrids(shared(crystal(Crystal::Sc, {2, 2, 2}, 1)), byDefault(0.6));
    const Row draft = grids.draft(kPeriodicX, {})->row();
    QVERIFY(grids.refine(kPeriodicX));
    const Row last = grids.solve(kPeriodicX, {})->row();
    QVERIFY(!grids.refine(kPeriodicX) && last.tauFactorError && last.measure("surface_area"));
    QCOMPARE_GT(*draft.voxel, 1.8 * *last.voxel);
    QCOMPARE_CLOSE(*draft.tauFactor, *last.tauFactor, 0.1);
  }

  void whatMemoryDoesNotAllowIsLeftOut() {
    const auto frame = shared(crystal(Crystal::Sc, {6, 6, 6}, 1));
    const auto within = [&](std::size_t bytes) {
      return Pipeline(std::make_shared<CrampedBackend>(bytes)).solvePores(frame, byDefault(0.66), kPeriodicX)->row();
    };
    const Row cramped = within(5'000'000);
    QVERIFY(cramped.connected == true && !cramped.tauFactor && !cramped.conductivity);
    QVERIFY(mentions(cramped.notices, "GB of memory"));
    const Row roomy = within(4'000'000'000);
    QCOMPARE_LT(*roomy.tauFactorError, 0.01 * *roomy.tauFactor);
  }

  void atomsOutsideTheCellAreStillTheSolid() {
    Frame film = crystal(Crystal::Sc, {3, 3, 3}, 1);
    film.cell = {{0, 0, -0.375}, film.cell->vectors, {true, true, false}};
    const Row inside = poreRow(film, aroundSpheres(0.45, 0.1), kPeriodicX);
    film.cell->origin.z = 1.4;
    const Row outside = poreRow(film, aroundSpheres(0.45, 0.1), kPeriodicX);
    QVERIFY(mentions(outside.notices, "moved to hold them"));
    QCOMPARE_CLOSE(*outside.porosity, *inside.porosity, 1e-4);
    QCOMPARE_CLOSE(*outside.tauFactor, *inside.tauFactor, 1e-4);
  }

  void theValuesPerGramFollowFromOneAtom() {
    Frame frame = frameOf(boxCell({0.8, 0.8, 0.8}), {{0.1, 0.2, 0.3}});
    frame.typeTable[0].element = "Fe";
    frame.lengthUnit = "nm";
    Settings settings{.phase = Phase::Pores};
    const Row row = poreRow(frame, settings, kPeriodicX);
    constexpr double kGrams = 55.845 / 6.02214076e23;
    QCOMPARE_CLOSE(*row.measure("density"), kGrams / 512e-24, 1e-5);
    // Alvarez's radius, and helium's.
    QCOMPARE_CLOSE(*row.measure("surface_area_per_mass"), 4 * kPi * std::pow(3.74e-10, 2) / kGrams, 1e-4);
    QCOMPARE_CLOSE(*row.measure("occupiable_porosity"), 1 - 4 * kPi / 3 * std::pow(2.44, 3) / 512, 0.002);
    QCOMPARE_CLOSE(*row.measure("occupiable_volume_per_mass"), *row.measure("occupiable_porosity") * 512e-24 / kGrams,
                   1e-5);
    settings.pores.radiusTable = RadiusTable::Zeo;
    QCOMPARE_CLOSE(*poreRow(frame, settings, kPeriodicX).largestCavityDiameter, 0.8 * std::sqrt(3.0) - 0.4, 1e-5);
    frame.lengthUnit.clear();
    QVERIFY(!poreRow(frame, aroundSpheres(0.2, 0.1), kPeriodicX).measure("density"));
  }

  void aProbeLeavesTheCreaseBetweenTwoSpheresUncovered() {
    // Spheres of radius 1 that touch, and a probe of radius 1, which rolls round them at a distance of √3 from their
    // axis.
    const Frame pair = frameOf(boxCell({8, 6, 6}), {{3, 3, 3}, {5, 3, 3}});
    double crease = 0;
    for (int step = 0; step < 10'000; ++step) {
      const double x = 1e-4 * (step + 0.5) - 0.5;
      crease += 1e-4 * kPi * (std::pow(std::sqrt(3.0) - std::sqrt(1 - x * x), 2) - (1 - std::pow(1 - std::abs(x), 2)));
    }
    const double uncovered = (1 - *poreRow(pair, byDefault(1, 1), kPeriodicX).measure("occupiable_porosity")) * 288;
    QCOMPARE_LT(std::abs(uncovered - 8 * kPi / 3 - crease), crease / 10);
  }
};

MEANDER_SUITE(PoreAccuracyTest);

}  // namespace meander::test

#include "pore_accuracy_test.moc"
