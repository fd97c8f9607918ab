#include <numeric>

#include "tests/validation/label_harness.hpp"
#include "tests/validation/reference.hpp"

namespace meander::test {

/// The electrode tortuosity factor, and the interfaces between labels.
class PoreMeasuresTest : public QObject {
  Q_OBJECT

  static inline const Settings kElectrode{.measure = {.electrode = true}};
  static inline const Settings kInterfaces{.measure = {.interfaces = true}};

  /// Along x, by elimination. A current c enters a voxel through a tie of conductance c / V from a potential V ≫ 1.
  static double denseElectrodeTau(const Volume& volume, const Vec3& spacing, const Triple<bool>& periodic) {
    constexpr double kHigh = 1e13;
    const Grid grid{{}, volume.counts};
    const auto bottom = static_cast<int>(grid.voxelCount());
    const double voxelVolume = spacing.x * spacing.y * spacing.z;
    std::vector<Edge> edges = edgesOfVoxels(volume, spacing, periodic);
    std::vector<double> held(bottom, 0.0);
    double straight = 0;
    forVoxels(grid.counts, [&](const Shift& voxel) {
      const double conductance = conductivityAt(volume, voxel) * voxelVolume / (spacing.x * spacing.x);
      straight += conductance / (grid.counts.x * grid.counts.x);
      if (voxel.x > 0 || conductance == 0) return;
      edges.push_back({static_cast<int>(grid.indexOf(voxel)), bottom, {}, 2 * conductance});
      held[grid.indexOf(voxel)] = kNoValue;
    });
    for (int round = 0; round < bottom; ++round) {
      for (const Edge& edge : edges) {
        if (edge.to != bottom && std::isnan(held[edge.from] + held[edge.to]))
          held[edge.from] = held[edge.to] = kNoValue;
      }
    }
    std::vector<double> walls(bottom);
    forVoxels(grid.counts, [&](const Shift& voxel) {
      const auto index = static_cast<int>(grid.indexOf(voxel));
      for (int face = 0; face < 6 && std::isnan(held[index]); ++face) {
        const int k = face / 2;
        Shift next = voxel;
        next[k] += face % 2 == 0 ? 1 : -1;
        if (periodic[k]) next[k] = (next[k] + grid.counts[k]) % grid.counts[k];
        if (next[k] >= 0 && next[k] < grid.counts[k] && conductivityAt(volume, next) == 0)
          walls[index] += voxelVolume / spacing[k];
      }
      edges.push_back({index, bottom + 1, {}, walls[index] / kHigh});
    });
    held.insert(held.end(), {0, kHigh});
    const std::vector<double> potential = denseSolve(edges, held, 0, 0);
    return 3 * straight * std::inner_product(walls.begin(), walls.end(), potential.begin(), 0.0) /
           std::pow(std::reduce(walls.begin(), walls.end()), 2);
  }

  static Table interfacesOf(const Frame& frame, const Settings& settings = {}) {
    Pipeline pipeline(backend());
    return interfaceTable(pipeline.poreGrids(shared(frame), settings));
  }

 private slots:
  /// A ladder of n rungs, the first half a step from the face, has R = (n + 1 / 2n) / 3.
  void aStraightPoreIsALadder() {
    const Row row = poreRow(imageOf({50, 3, 3}, [](const Shift& v) { return v.y == 1 && v.z == 1; }), kElectrode);
    QCOMPARE_CLOSE(*row.measure("tau_electrode"), 1 + 0.5 / (50 * 50), 1e-8);
  }

  /// A thin pore's end adds one wall to its 600, and raises the 0.5625 of theory by as much.
  void aDeadEndHasAnElectrodeTortuosityButNoPath() {
    const Row row =
        poreRow(imageOf({200, 3, 3}, [](const Shift& v) { return v.x < 150 && v.y == 1 && v.z == 1; }), kElectrode);
    QVERIFY(row.connected == false);
    QCOMPARE_CLOSE(*row.measure("tau_electrode"), 0.5625 * (1 + 1.0 / 600), 1e-4);
  }

  /// TauFactor's tests expect 0.986 and 0.594. It divides by a ladder whose first rung is a whole step from the face,
  /// and stays at a finite frequency; docs/phases.md gives the figures.
  void tauFactorsSlits() {
    constexpr double kItsLadder = (1 + 1.0 / 100) * (1 + 0.5 / 100);
    for (const auto& [depth, expected] : {std::pair(100, 0.986), std::pair(75, 0.594)}) {
      const Frame frame = imageOf({100, 100, 1}, [&](const Shift& v) { return v.x < depth && v.y >= 45 && v.y < 55; });
      QCOMPARE_CLOSE(*poreRow(frame, kElectrode).measure("tau_electrode") / kItsLadder, expected, 3e-3);
    }
  }

  void randomElectrodesMatchADenseSolve() {
    for (unsigned seed = 0; seed < 30; ++seed) {
      Random random(seed);
      const std::vector<double> conductivities{0, 2, seed % 2 == 0 ? 2 : random.between(0.01, 1)};
      const Frame frame = labelledImage(tripleCast<int>(random.inCube(3, 6.5)), conductivities, [&](const Shift&) {
        return random.chance(0.45) ? 0 : random.chance(0.5) ? 1 : 2;
      });
      const Vec3 spacing = random.inCube(0.3, 3);
      const Triple<bool> periodic{random.chance(0.5), random.chance(0.5), random.chance(0.5)};
      const Row row = poreRow(
          frame, {.sample = {.periodic = periodic}, .pores = {.spacing = spacing}, .measure = {.electrode = true}});
      QCOMPARE_CLOSE(*row.measure("tau_electrode"),
                     denseElectrodeTau(*frame.volume, spacing, {false, periodic.y, periodic.z}), 1e-6);
    }
  }

  void aRowSaysWhereAMeasureDoesNotApply() {
    const Row closed = poreRow(imageOf({4, 4, 4}, [](const Shift& v) { return v.x > 0; }), kElectrode);
    const Row empty = poreRow(imageOf({4, 4, 4}, [](const Shift&) { return true; }), kElectrode);
    const Row periodic = poreRow(imageOf({4, 4, 4}, [](const Shift& v) { return v.y > 0; }),
                                 {.sample = {.periodic = kAllPeriodic}, .measure = {.electrode = true}}, kPeriodicX);
    Settings settings = aroundSpheres(0.3, 0.1);
    settings.measure = {.electrode = true, .interfaces = true};
    const Frame spheres = *poreFile("sc.xyz")->read(0);
    const Row amongSpheres = poreRow(spheres, settings);
    for (const Row& row : {closed, empty, periodic, amongSpheres})
      QVERIFY(!row.measure("tau_electrode") && mentions(row.notices, "tau_electrode"));
    QVERIFY(!amongSpheres.measure("tpb_density") && mentions(amongSpheres.notices, "Interfaces"));
    QVERIFY_THROWS_EXCEPTION(UsageError, interfacesOf(spheres, settings));
  }

  void measuresFollowTheSettings() {
    const auto frame = shared(imageOf({6, 3, 3}, [](const Shift& v) { return v.y == 1; }));
    Pipeline pipeline(backend());
    for (const bool wanted : {false, true, false}) {
      const Row row = pipeline.rows(frame, {.measure = {.electrode = wanted, .interfaces = wanted}}).front();
      QCOMPARE(row.measure("tau_electrode").has_value(), wanted);
      QCOMPARE(row.measure("tpb_density") == 0, wanted);
    }
  }

  void flatInterfacesAreExact() {
    const Frame frame = labelledImage({8, 6, 5}, {1, 0, 0}, [](const Shift& v) {
      return v.x < 3 ? 0 : v.y < 2 ? 1 : 2;
    });
    Settings settings{.pores = {.spacing = Vec3{2, 3, 0.5}}, .measure = {.interfaces = true}};
    const Table table = interfacesOf(frame, settings);
    QCOMPARE(realsOf(table, "label_a"), (std::vector<double>{0, 0, 1}));
    QCOMPARE(realsOf(table, "label_b"), (std::vector<double>{1, 2, 2}));
    const double areas[] = {6 * 2.5, 12 * 2.5, 10 * 2.5};
    for (int k = 0; k < 3; ++k) {
      QCOMPARE_CLOSE(realsOf(table, "area")[k], areas[k], 1e-9);
      QCOMPARE_CLOSE(realsOf(table, "area_per_volume")[k], areas[k] / (16 * 18 * 2.5), 1e-9);
    }
    QCOMPARE_CLOSE(*poreRow(frame, settings).measure("tpb_density"), 1.0 / (16 * 18), 1e-9);
    settings.sample.periodic = kAllPeriodic;
    QCOMPARE_CLOSE(*poreRow(frame, settings).measure("tpb_density"), 4.0 / (16 * 18), 1e-9);
  }

  /// Counting faces would give up to 73% more, and counting edges up to 56%.
  void aBallOfTwoHalvesHasNoStaircase() {
    constexpr double kRadius = 18;
    for (const Vec3 normal : {Vec3{0, 1, 1}, Vec3{1, 1, 1}, Vec3{1, 2, 3}}) {
      const Frame frame = labelledImage({40, 40, 40}, {0, 1, 0}, [&](const Shift& v) {
        const Vec3 at = tripleCast<double>(v) - Vec3{19.3, 19.6, 19.9};
        return norm(at) > kRadius ? 0 : dot(at, normal) > 0 ? 1 : 2;
      });
      Pipeline pipeline(backend());
      const LabelInterfaces& found = pipeline.poreGrids(shared(frame), kInterfaces).interfaces({});
      const double disc = kPi * kRadius * kRadius;
      QCOMPARE_CLOSE(found.pairs[0].area + found.pairs[1].area, 4 * disc, 0.02);
      QCOMPARE_CLOSE(found.pairs[2].area, disc, 0.04);
      QCOMPARE_CLOSE(found.tripleLineLength, 2 * kPi * kRadius, 0.03);
    }
  }

  void twoLabelsShareTheSurfaceArea() {
    const Frame frame =
        imageOf({24, 24, 24}, [](const Shift& v) { return norm(tripleCast<double>(v) - Vec3{11.3, 11.6, 11.9}) > 9; });
    QCOMPARE_CLOSE(realsOf(interfacesOf(frame), "area").at(0), *poreRow(frame).measure("surface_area"), 5e-3);
  }
};

MEANDER_SUITE(PoreMeasuresTest);

}  // namespace meander::test

#include "pore_measures_test.moc"
