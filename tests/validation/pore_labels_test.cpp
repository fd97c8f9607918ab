#include <numeric>

#include "core/analysis/checks/grid_check.hpp"
#include "tests/validation/label_harness.hpp"
#include "tests/validation/reference.hpp"

namespace meander::test {

/// A conductivity per label, and the mask.
class PoreLabelsTest : public QObject {
  Q_OBJECT

  /// By elimination. A weak tie to the lower electrode holds what floats.
  static double denseConductivity(const Volume& volume, const Vec3& spacing, Triple<bool> periodic, Case which) {
    const Grid grid{{}, volume.counts};
    const auto bottom = static_cast<int>(grid.voxelCount());
    const int axis = which.axis;
    const double voxelVolume = spacing.x * spacing.y * spacing.z;
    periodic[axis] = which.boundary == Boundary::Periodic;
    std::vector<Edge> edges = edgesOfVoxels(volume, spacing, periodic);
    forVoxels(grid.counts, [&](const Shift& voxel) {
      const auto from = static_cast<int>(grid.indexOf(voxel));
      const double half = 2 * conductivityAt(volume, voxel) * voxelVolume / (spacing[axis] * spacing[axis]);
      if (!periodic[axis] && voxel[axis] == 0) edges.push_back({from, bottom, {}, half});
      if (!periodic[axis] && voxel[axis] == grid.counts[axis] - 1) edges.push_back({from, bottom + 1, {}, half});
    });
    std::vector<Edge> tied = edges;
    std::vector<double> held(bottom, kNoValue);
    for (int voxel = 0; voxel < bottom; ++voxel) tied.push_back({voxel, bottom, {}, 1e-9});
    held.insert(held.end(), {0, 1});
    const std::vector<double> potential = denseSolve(tied, held, axis, 1);
    double heat = 0;
    for (const Edge& edge : edges)
      heat += edge.conductance * std::pow(potential[edge.to] + edge.shift[axis] - potential[edge.from], 2);
    return heat * std::pow(spacing[axis] * grid.counts[axis], 2) / (voxelVolume * bottom);
  }

  static Estimate extrapolatedConductivity(const Frame& frame, double meanConductivity, double& tauRatio) {
    const auto solution = solvePores(frame, {.sample = {.periodic = Triple<bool>{true, true, false}}}, kPeriodicX);
    const Refinement::Limit limit = *checkGrid(*backend(), *solution).refinement->limit;
    tauRatio = limit.tauFactor.value * limit.conductivity.value / meanConductivity;
    return limit.conductivity;
  }

 private slots:
  void layersConductInSeriesAndInParallel() {
    const Frame frame = labelledImage({8, 3, 4}, {10, 1}, [](const Shift& v) { return v.x < 4 ? 0 : 1; });
    const std::vector<Row> rows = allRows(frame, {.sample = {.periodic = kAllPeriodic}});
    QCOMPARE(rows.size(), 6U);
    for (const Row& row : rows) {
      const double expected = row.which.axis == 0 ? 20.0 / 11 : 5.5;
      QCOMPARE_CLOSE(*row.conductivity, expected, 1e-9);
      QCOMPARE_CLOSE(*row.tauFactor, 5.5 / expected, 1e-9);
    }
    for (const Case which : {kElectrodesX, kPeriodicX}) {
      const auto solution = solvePores(frame, {.sample = {.periodic = kAllPeriodic}}, which);
      const std::vector<float> flux = solution->read(Field::Flux);
      for (std::size_t k = 0; k < flux.size(); k += 3) QCOMPARE_CLOSE(flux[k], -20.0 / 11 / 8, 1e-4);
      const Table profile = solution->profile();
      for (const double tau : realsOf(profile, "tau_local")) QCOMPARE_CLOSE(tau, 1, 1e-4);
    }
  }

  void oneConductivityIsAFactor() {
    const auto strip = [](const Shift& v) {
      return v.y >= v.x && v.y < v.x + 2 && v.z >= v.x && v.z < v.x + 2 ? 1 : 0;
    };
    const Row row = poreRow(labelledImage({20, 21, 21}, {0, 2.5e-10}, strip));
    QCOMPARE_CLOSE(*row.tauFactor, 7.51667, 1e-6);
    QCOMPARE_CLOSE(*row.conductivity, 2.5e-10 * 4 / 441 / 7.51667, 1e-6);
  }

  void aSealedLabelCountsOnlyInTauFactor() {
    const auto labelAt = [](const Shift& v) { return v.y == 0 ? 1 : v == Shift{1, 2, 0} ? 2 : 0; };
    const Row row = poreRow(labelledImage({4, 3, 1}, {0, 1, 8}, labelAt));
    QCOMPARE_CLOSE(*row.tauFactor, 3, 1e-9);
    QCOMPARE_CLOSE(*row.tauConnected, 1, 1e-9);
  }

  void randomLabelsMatchADenseSolve() {
    int paths = 0;
    for (unsigned seed = 0; seed < 40; ++seed) {
      Random random(seed);
      const Shift counts = tripleCast<int>(random.inCube(2, 6.5));
      const std::vector<double> conductivities{seed % 2 == 0 ? 0 : 3.0, random.between(0.01, 1), random.between(1, 100),
                                               0.5};
      const Frame frame =
          labelledImage(counts, conductivities, [&](const Shift&) { return static_cast<int>(random.between(0, 4)); });
      const Vec3 spacing = random.inCube(0.3, 3);
      const Triple<bool> periodic{random.chance(0.6), random.chance(0.6), random.chance(0.6)};
      double mean = 0;
      forVoxels(counts,
                [&](const Shift& v) { mean += conductivityAt(*frame.volume, v) / (counts.x * counts.y * counts.z); });
      for (const Row& row : allRows(frame, {.sample = {.periodic = periodic}, .pores = {.spacing = spacing}})) {
        const double expected = denseConductivity(*frame.volume, spacing, periodic, row.which);
        QCOMPARE(*row.connected, expected > 1e-9);
        if (!*row.connected) continue;
        QCOMPARE_CLOSE(*row.conductivity, expected, 1e-7);
        QCOMPARE_CLOSE(*row.tauFactor, mean / expected, 1e-7);
        ++paths;
      }
    }
    QCOMPARE_GT(paths, 150);
  }

  /// Stripes at 45°. Along them each link keeps the uniform field, and across them the links are in series.
  void slantedLayersGiveTheirTensor() {
    const Frame frame = labelledImage({8, 8, 2}, {1, 0.1}, [](const Shift& v) { return (v.x + v.y) % 8 < 4 ? 0 : 1; });
    const ConductivityTensor tensor = *allRows(frame, {.sample = {.periodic = kAllPeriodic}}).back().tensor;
    // Of eight steps along x or y, three lie within each label and two between them.
    QCOMPARE_CLOSE(tensor.principalValues.x, 0.55, 1e-6);
    QCOMPARE_CLOSE(tensor.principalValues.y, (3 + 0.3 + 2 * 2.0 / 11) / 8, 1e-5);
    QCOMPARE_CLOSE(tensor.principalValues.z, 2.0 / 11, 1e-5);
    QCOMPARE_CLOSE(tensor.principalAxes.z.x * tensor.principalAxes.z.y, 0.5, 1e-5);
  }

  void theGridCheckFindsMortolaAndSteffesValue() {
    for (const double s : {1e-3, 0.1, 10.0, 1e3}) {
      const Frame frame = labelledImage({16, 16, 1}, {1, s}, [](const Shift& v) { return v.x < 8 && v.y < 8 ? 1 : 0; });
      double tauRatio = 0;
      const Estimate found = extrapolatedConductivity(frame, (3 + s) / 4, tauRatio);
      const double exact = std::sqrt((1 + 3 * s) / (3 + s));
      QCOMPARE_CLOSE(found.value, exact, 1e-4);
      QCOMPARE_LE(std::abs(found.value - exact), found.error);
      QCOMPARE_CLOSE(tauRatio, 1, 1e-9);
    }
  }

  /// Dykhne's √s. The squares touch at their corners, where grids converge slowly.
  void theGridCheckCoversACheckerboard() {
    for (const double s : {0.3, 0.1, 0.01}) {
      const Frame frame = labelledImage({16, 16, 1}, {1, s}, [](const Shift& v) { return (v.x / 8 + v.y / 8) % 2; });
      double tauRatio = 0;
      const Estimate found = extrapolatedConductivity(frame, (1 + s) / 2, tauRatio);
      QCOMPARE_LE(std::abs(found.value - std::sqrt(s)), found.error);
    }
  }

  void aContrastOfAMillionTakesFewIterations() {
    Random random(1);
    const std::function<int(const Shift&)> shapes[] = {
        [](const Shift& v) {
          return norm(tripleCast<double>(Shift{v.x % 8, v.y % 8, v.z % 8}) - Vec3{3.5, 3.5, 3.5}) < 3.2;
        },
        [](const Shift& v) { return (v.x / 4 + v.y / 4 + v.z / 4) % 2; }, [](const Shift& v) { return v.x / 3 % 2; },
        [&](const Shift&) { return random.chance(0.28); }};
    for (const auto& shape : shapes) {
      for (const double contrast : {1e6, 1e-6}) {
        const Frame frame = labelledImage({32, 32, 32}, {1, contrast}, shape);
        for (const Case which : {kElectrodesX, kPeriodicX}) {
          const Row row = poreRow(frame, {.sample = {.periodic = kAllPeriodic}}, which);
          QVERIFY(row.converged == true);
          QCOMPARE_LT(*row.iterations, 60);
        }
      }
    }
  }

  void tooGreatAContrastIsRefused() {
    const auto layers = [](const Shift& v) { return v.x / 4 % 2; };
    QCOMPARE_CLOSE(*poreRow(labelledImage({16, 6, 6}, {1, 1e-9}, layers)).conductivity, 2e-9, 1e-6);
    QVERIFY_THROWS_EXCEPTION(LimitError, poreRow(labelledImage({16, 6, 6}, {1, 1e-10}, layers)));
  }

  /// The shapes in TauFactor's tests of its multi-phase solvers, which flow along x.
  void tauFactorsCases() {
    const auto corner = [](const Shift& v) { return v.y < 10 && v.z < 10; };
    const Frame straight[] = {
        labelledImage({20, 20, 20}, {1}, [](const Shift&) { return 0; }),
        labelledImage({20, 20, 20}, {0.5}, [](const Shift&) { return 0; }),
        labelledImage({20, 20, 20}, {0, 1}, corner),
        labelledImage({20, 20, 20}, {0, 1, 0.5}, [&](const Shift& v) { return v.y >= 10   ? 0
                                                                              : corner(v) ? 1
                                                                                          : 2; }),
        labelledImage({20, 20, 20}, {1, 0.5, 2}, [&](const Shift& v) { return v.y >= 10   ? 0
                                                                              : corner(v) ? 1
                                                                                          : 2; }),
        labelledImage({20, 20, 20}, {1, 0}, [](const Shift& v) { return v.y < 2; }),
        labelledImage({16, 16, 16}, {1, 0.5}, [](const Shift& v) { return v.z < 8; })};
    const Frame blocked = labelledImage({20, 20, 20}, {0, 1}, [](const Shift& v) { return v.x < 2; });
    const Frame slanted = labelledImage({20, 21, 21}, {0, 1}, [](const Shift& v) {
      return v.y >= v.x && v.y < v.x + 2 && v.z >= v.x && v.z < v.x + 2;
    });
    for (const bool periodicSides : {false, true}) {
      const Settings settings{.sample = {.periodic = Triple<bool>{false, periodicSides, periodicSides}}};
      for (const Frame& frame : straight) QCOMPARE_CLOSE(*poreRow(frame, settings).tauFactor, 1, 1e-9);
      const Row none = poreRow(blocked, settings);
      QVERIFY(none.conductivity == 0 && !none.tauFactor);
      QCOMPARE_CLOSE(*poreRow(slanted, settings).tauFactor, 7.51667, 1e-6);
    }
  }

  /// A channel that runs straight, and then at 45°.
  void tauThroughTheDepthFindsAKink() {
    const auto isOpen = [](const Shift& v) {
      const int low = std::max(v.x - 40, 0);
      return v.y >= low && v.y < low + 4;
    };
    const auto solution = solvePores(imageOf({80, 44, 1}, isOpen), {}, kElectrodesX);
    const Table profile = solution->profile();
    const std::vector<double>& tau = realsOf(profile, "tau_local");
    QCOMPARE_CLOSE(tau[15], 1, 1e-4);
    // Four voxels a layer, and three links along each of x and y, which carry equal shares.
    QCOMPARE_CLOSE(tau[60], 8.0 / 3, 1e-4);
    QCOMPARE_CLOSE(std::reduce(tau.begin(), tau.end()) / 80, *solution->row().tauFactor, 1e-4);
  }

  void aMaskedMarginChangesNothing() {
    for (const double second : {0.0, 0.2}) {
      Random random(3);
      const Frame plain = labelledImage({9, 7, 6}, {0, 1, second}, [&](const Shift&) {
        return random.chance(0.7) ? 1 : random.chance(0.5) ? 2 : 0;
      });
      const Frame padded = labelledImage({9, 10, 11}, {0, 1, second}, [&](const Shift& v) {
        const Shift at = v - Shift{0, 1, 2};
        if (at.y < 0 || at.y >= 7 || at.z < 0 || at.z >= 6) return kOutside;
        return static_cast<int>(plain.volume->labelOf[Grid{{}, {9, 7, 6}}.indexOf(at)]);
      });
      const Settings settings{.sample = {.periodic = Triple<bool>{true, false, false}},
                              .axis = 0,
                              .measure = {.electrode = true, .interfaces = true}};
      const std::vector<Row> expected = allRows(plain, settings);
      const std::vector<Row> found = allRows(padded, settings);
      for (const std::size_t k : {0, 1}) {
        for (const auto column : {&Row::porosity, &Row::connectedPorosity, &Row::conductivity, &Row::tauFactor,
                                  &Row::tauConnected, &Row::poreLimitingDiameter})
          QCOMPARE_CLOSE(*(found[k].*column), *(expected[k].*column), 1e-6);
        for (const char* name : {"occupiable_porosity", "tpb_density"})
          QCOMPARE_CLOSE(*found[k].measure(name), *expected[k].measure(name), 1e-6);
      }
      QCOMPARE_CLOSE(*found[0].measure("tau_electrode"), *expected[0].measure("tau_electrode"), 1e-6);
      QCOMPARE_CLOSE(found[1].tensor->components.x.x, *expected[1].conductivity, 1e-6);
      const Table profile = solvePores(padded, {}, kElectrodesX)->profile();
      const Table plainProfile = solvePores(plain, {}, kElectrodesX)->profile();
      for (const char* name : {"porosity", "current", "tau_local"})
        QCOMPARE_CLOSE(realsOf(profile, name)[4], realsOf(plainProfile, name)[4], 1e-4);
    }
  }

  void aRoundCoreHasNoWallAtItsRimAndNoResultAcross() {
    const auto inCore = [](const Shift& v) { return std::hypot(v.y - 11.5, v.z - 11.5) < 12; };
    const std::vector<Row> empty =
        allRows(labelledImage({5, 24, 24}, {1}, [&](const Shift& v) { return inCore(v) ? 0 : kOutside; }), {});
    QVERIFY(empty[0].porosity == 1 && empty[0].measure("surface_area") == 0 && !empty[0].largestCavityDiameter);
    QCOMPARE_CLOSE(*empty[0].conductivity, 1, 1e-12);
    QVERIFY(!empty[1].conductivity && mentions(empty[1].notices, "cross-section"));

    const Frame half =
        labelledImage({5, 24, 24}, {1, 0}, [&](const Shift& v) { return inCore(v) ? v.y / 12 : kOutside; });
    const Row row = poreRow(half);
    QCOMPARE_CLOSE(*row.porosity, 0.5, 1e-12);
    QCOMPARE_CLOSE(*row.measure("surface_area"), 5 * 24, 1e-6);
    QCOMPARE_CLOSE(checkGrid(*backend(), *solvePores(half, {}, kElectrodesX)).refinement->limit->conductivity.value,
                   0.5, 1e-9);
  }
};

MEANDER_SUITE(PoreLabelsTest);

}  // namespace meander::test

#include "pore_labels_test.moc"
