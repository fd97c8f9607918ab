#include "core/analysis/checks/check.hpp"
#include "tests/validation/run_harness.hpp"

namespace meander::test {
namespace {

constexpr double kWave = 2 * std::numbers::pi;
/// D / D₀ in the potential cos kx is 1 / I₀(1)².
constexpr double kCosineRatio = 0.623860;
const Settings kAlongX{.axis = 0, .boundary = Boundary::Periodic};

/// Drawn from ρ ∝ exp(−cos 2πu), where u is the fraction along the first cell vector.
std::vector<Vec3> cosineGas(Random& random, const Cell& cell, int atoms) {
  std::vector<Vec3> positions;
  while (std::ssize(positions) < atoms) {
    const Vec3 fractions = random.inCube(0, 1);
    if (random.chance(std::exp(-std::cos(kWave * fractions.x) - 1)))
      positions.push_back(cell.origin + cell.toCartesian(fractions));
  }
  return positions;
}

/// Atoms that shake about the sites of a cubic lattice. Those in the first row hop along x, in that share of the
/// frames.
std::vector<Frame> hoppingLattice(int frames, double hoppingShare) {
  Random random(5);
  const Frame sites = crystal(Crystal::Sc, {3, 3, 3}, 3);
  std::vector<Frame> run;
  for (int frame = 0; frame < frames; ++frame) {
    std::vector<Vec3> positions = sites.positions;
    for (Vec3& position : positions) {
      if (position.y < 3 && position.z < 3 && frame < hoppingShare * frames) position.x += 0.37 * frame;
      position += random.inCube(-0.3, 0.3);
    }
    run.push_back(wrappedFrame(*sites.cell, positions));
  }
  return run;
}

}  // namespace

class PathwaysTest : public QObject {
  Q_OBJECT

 private slots:
  void theCosineDensityGivesItsAnalyticValues_data() {
    QTest::addColumn<bool>("isSkewed");
    QTest::addColumn<double>("edge");
    QTest::newRow("upright") << false << 10.0;
    QTest::newRow("skewed, in metres") << true << 1e-9;
  }
  void theCosineDensityGivesItsAnalyticValues() {
    QFETCH(bool, isSkewed);
    QFETCH(double, edge);
    Random random(11);
    Cell cell = boxCell({edge, edge, edge});
    if (isSkewed) cell.vectors.y.x = 0.4 * edge;
    std::vector<Frame> frames;
    frames.reserve(400);
    for (int k = 0; k < 400; ++k) frames.push_back(frameOf(cell, cosineGas(random, cell, 500)));
    const std::vector<Row> rows = densityRows(frames, {.boundary = Boundary::Periodic});
    QCOMPARE_CLOSE(*rows[0].tauFactor, 1 / kCosineRatio, 0.015);
    QCOMPARE_CLOSE(*rows[2].tauFactor, 1, 0.01);
    QCOMPARE_CLOSE(rows[0].tensor->principalValues.z, kCosineRatio, 0.015);
    QCOMPARE_CLOSE(*rows[0].measure("percolation_barrier"), 2, 0.1);
    QCOMPARE_LT(*rows[0].tauFactorError, 0.03);
    QVERIFY(!mentions(rows[0].notices, "too short"));
    QVERIFY(!rows[0].measure("msd"));
  }

  void brownianWalkersGiveTheirOwnDiffusivityBack() {
    constexpr double kFree = 0.25;
    constexpr double kStep = 0.002;
    constexpr int kStepsPerFrame = 5;
    Random random(12);
    const Cell cell = boxCell({1, 1, 1});
    std::vector<Vec3> walkers = cosineGas(random, cell, 500);
    std::vector<Frame> frames;
    for (int frame = 0; frame < 600; ++frame) {
      frames.push_back(wrappedFrame(cell, walkers));
      for (Vec3& walker : walkers) {
        // Uniform steps have the variance of Gaussian ones, and take less time to draw.
        for (int step = 0; step < kStepsPerFrame; ++step)
          walker.x +=
              kFree * kWave * std::sin(kWave * walker.x) * kStep + std::sqrt(6 * kFree * kStep) * random.between(-1, 1);
        for (int k = 1; k < 3; ++k) walker[k] += std::sqrt(6 * kFree * kStep * kStepsPerFrame) * random.between(-1, 1);
      }
    }
    const std::vector<Row> rows =
        densityRows(frames, {.boundary = Boundary::Periodic, .run = {.frameTime = kStep * kStepsPerFrame}});
    for (const Row& row : rows) {
      qInfo("τ %.4f, D τ / D₀ %.4f", *row.tauFactor, row.measure("diffusivity").value_or(0) * *row.tauFactor / kFree);
      QCOMPARE_CLOSE(row.measure("diffusivity").value_or(0) * *row.tauFactor, kFree, 0.05);
    }
    QCOMPARE_CLOSE(*rows[0].measure("diffusivity"), kFree * kCosineRatio, 0.05);
  }

  void onlyTheDirectionThatAtomsTakeHasAPath() {
    const std::vector<Row> rows = densityRows(hoppingLattice(3000, 1), {.boundary = Boundary::Periodic});
    QCOMPARE(rows[0].connected, true);
    QCOMPARE(rows[1].connected, false);
    // One row of nine moves, through a density that is even along its way.
    QCOMPARE_CLOSE(*rows[0].tauFactor, 9, 0.1);
    const Row noisy = densityRows(hoppingLattice(120, 1), kAlongX).front();
    QCOMPARE_LT(std::abs(*noisy.tauFactor - 9), 2 * noisy.tauFactorError.value_or(0));
    QCOMPARE(densityRows(hoppingLattice(120, 0), kAlongX).front().connected, false);
    const Frame dense = crystal(Crystal::Fcc, {3, 3, 3}, 4);
    QCOMPARE(densityRows({dense, dense}, kAlongX).front().connected, false);
  }

  void aPathThatOnlyOneHalfFindsIsWarnedOf() {
    const Row row = densityRows(hoppingLattice(120, 0.4), kAlongX).front();
    QCOMPARE(row.connected, true);
    QVERIFY(mentions(row.notices, "too short to tell"));
    QVERIFY(!row.tauFactorError);
  }

  void wallsAndFlatSamplesKeepAUniformDensityUniform() {
    Random random(13);
    std::vector<Frame> frames;
    frames.reserve(200);
    for (int k = 0; k < 200; ++k) {
      frames.push_back(gas(random, boxCell({20, 10, 1}, {false, true, true}), 200));
      for (Vec3& position : frames.back().positions) position.z = 0;
    }
    const Row row = densityRows(frames, {.axis = 0}).front();
    QCOMPARE(row.voxelCounts->z, 1);
    QCOMPARE_CLOSE(*row.tauFactor, 1, 0.005);
  }

  void theCheckVariesTheSmoothing() {
    const auto run = std::make_shared<FramesInMemory>(hoppingLattice(60, 1));
    const Settings settings{.phase = Phase::Density, .run = {.smoothing = 0.9}};
    Pipeline pipeline(backend(), run);
    const auto frame = run->read(0, {});
    const Sweep sweep = checkResult(pipeline, frame, settings, kPeriodicX).sweeps.at(0);
    QCOMPARE(sweep.taus.at(2), *pipeline.solution(frame, settings, kPeriodicX)->row().tauFactor);
    QCOMPARE_GT(sweep.taus.front(), sweep.taus.back());
  }

  void whatGivesNoDensityIsRefused() {
    const Frame frame = crystal(Crystal::Sc, {2, 2, 2}, 3);
    QVERIFY_THROWS_EXCEPTION(InputError, densityRows({frame}));
    QVERIFY_THROWS_EXCEPTION(InputError, densityRows({frame, frame}, {.sample = {.types = {"2"}}}));
    QVERIFY_THROWS_EXCEPTION(InputError, densityRows({frame, frame}, {.run = {.smoothing = 50}}));
    QVERIFY_THROWS_EXCEPTION(InputError, allRows(frame, {.phase = Phase::Density}));
  }
};

MEANDER_SUITE(PathwaysTest);

}  // namespace meander::test

#include "pathways_test.moc"
