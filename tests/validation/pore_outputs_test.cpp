#include "core/analysis/atoms/summary.hpp"
#include "core/analysis/pores/pore_tables.hpp"
#include "core/analysis/pores/streamlines.hpp"
#include "tests/validation/pore_harness.hpp"

namespace meander::test {

class PoreOutputsTest : public QObject {
  Q_OBJECT

  /// A sponge and a skewed packing, each under both boundaries.
  static std::vector<std::shared_ptr<const PoreSolution>> solutions() {
    Random random(5);
    const Frame packing = gas(random, skewedCell(random, {8, 7, 9}), 40);
    const auto sponge = poreFile("sponges.npy.gz")->read(0);
    std::vector<std::shared_ptr<const PoreSolution>> all;
    for (const Case which : {Case{1, Boundary::Electrodes}, kPeriodicX}) {
      all.push_back(solvePores(*sponge, {.sample = {.periodic = kAllPeriodic}}, which));
      all.push_back(solvePores(packing, aroundSpheres(1.3, 0.25), which));
    }
    return all;
  }

 private slots:
  void aFlatImagePercolatesOnlyInItsPlane() {
    const Frame stripe = imageOf({6, 6, 1}, [](const Shift& voxel) { return voxel.y == 2; });
    QCOMPARE(percolationSentence(allRows(stripe, {})), "Percolates along x, not y.");
    QCOMPARE(percolationSentence(allRows(stripe, {.sample = {.periodic = kAllPeriodic}, .axis = 2})),
             "Percolates along z.");
    const Frame upright = imageOf({1, 6, 6}, [](const Shift& voxel) { return voxel.y == 2; });
    QCOMPARE(percolationSentence(allRows(upright, {})), "Percolates along z, not y.");
  }

  void everyLayerCarriesTheWholeCurrent() {
    for (const auto& solution : solutions()) {
      const Table profile = profileTable(*solution);
      double porosity = 0;
      for (std::size_t layer = 0; layer < profile.rowCount(); ++layer) {
        QCOMPARE_CLOSE(realsOf(profile, "current")[layer], solution->measures().current, 1e-4);
        porosity += realsOf(profile, "connected_porosity")[layer] / static_cast<double>(profile.rowCount());
      }
      QCOMPARE_CLOSE(porosity, *solution->row().connectedPorosity, 1e-12);
    }
  }

  void streamlinesCrossTheCellWithinThePores() {
    for (const auto& solution : solutions()) {
      const Grid& grid = solution->space().grid();
      const int axis = solution->row().which.axis;
      const std::vector<float> open = solution->space().openVolumes();
      const std::vector<Streamline> lines = traceStreamlines(*solution, 200);
      QCOMPARE_GE(lines.size(), 198U);
      double meanLength = 0;
      for (const Streamline& line : lines) {
        meanLength += line.length / static_cast<double>(lines.size()) / grid.cell.thickness(axis);
        const auto fraction = [&](const Vec3& point, int k) {
          return dot(point - grid.cell.origin, grid.cell.reciprocal(k));
        };
        QVERIFY(std::abs(fraction(line.points.front(), axis) - 1) < 1e-9 &&
                std::abs(fraction(line.points.back(), axis)) < 1e-9);
        for (const Vec3& point : std::span(line.points).subspan(1, line.points.size() - 2)) {
          Shift voxel{};
          for (int k = 0; k < 3; ++k)
            voxel[k] = static_cast<int>((fraction(point, k) - std::floor(fraction(point, k))) * grid.counts[k]);
          QCOMPARE_GT(open[grid.indexOf(voxel)], 0);
        }
      }
      // In the continuum, the current-weighted mean length is tau_flux.
      if (solution->row().tauFlux) QCOMPARE_CLOSE(meanLength, *solution->row().tauFlux, 0.05);
    }
  }

  void streamlinesAreSharedOutByCurrent() {
    const Frame frame = imageOf({6, 9, 1}, [](const Shift& v) { return v.y != 2; });
    const std::vector<Streamline> lines = traceStreamlines(*solvePores(frame, {}, {0, Boundary::Electrodes}), 100);
    for (const Streamline& line : lines) QCOMPARE_CLOSE(line.length, 6, 1e-6);
    QVERIFY(std::abs(std::ranges::count_if(lines, [](const Streamline& line) { return line.points[0].y < 2; }) - 25) <=
            1);
    QVERIFY(traceStreamlines(*solvePores(frame, {}, {1, Boundary::Electrodes}), 100).empty());
  }
};

MEANDER_SUITE(PoreOutputsTest);

}  // namespace meander::test

#include "pore_outputs_test.moc"
