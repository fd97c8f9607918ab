#include <fstream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "core/model/catalogue/columns.hpp"
#include "tests/validation/pore_harness.hpp"
#include "tests/validation/reference.hpp"

namespace meander::test {

class PoreVolumesTest : public QObject {
  Q_OBJECT

  /// By elimination, with a node for every voxel and for each electrode. A weak tie to the first holds what floats.
  static double denseConductivity(const Volume& volume, const Vec3& spacing, Triple<bool> periodic, Case which) {
    const Grid grid{{}, volume.counts};
    const auto bottom = static_cast<int>(grid.voxelCount());
    const int axis = which.axis;
    const bool electrodes = which.boundary == Boundary::Electrodes;
    const double voxelVolume = spacing.x * spacing.y * spacing.z;
    periodic[axis] = !electrodes;
    std::vector<Edge> edges;
    forVoxels(grid.counts, [&](const Shift& voxel) {
      const auto from = static_cast<int>(grid.indexOf(voxel));
      for (int k = 0; k < 3 && volume.open[from] != 0; ++k) {
        const double conductance = voxelVolume / (spacing[k] * spacing[k]);
        Shift next = voxel;
        Shift shift{};
        shift[k] = ++next[k] / grid.counts[k];
        next[k] %= grid.counts[k];
        const auto to = static_cast<int>(grid.indexOf(next));
        if (volume.open[to] != 0 && (shift[k] == 0 || periodic[k])) edges.push_back({from, to, shift, conductance});
        if (k == axis && electrodes && voxel[k] == 0) edges.push_back({from, bottom, {}, 2 * conductance});
        if (k == axis && electrodes && shift[k] == 1) edges.push_back({from, bottom + 1, {}, 2 * conductance});
      }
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

 private slots:
  void anOpenBlockGivesExactlyOne() {
    for (const Shift counts : {Shift{4, 4, 4}, Shift{1, 1, 1}, Shift{7, 1, 2}, Shift{1, 40, 3}}) {
      const Settings settings{.sample = {.periodic = kAllPeriodic}, .pores = {.spacing = Vec3{0.3, 2, 11}}};
      for (const Settings& each : {Settings(), settings}) {
        for (const Row& row : allRows(imageOf(counts, [](const Shift&) { return true; }), each)) {
          QVERIFY(row.phase == Phase::Pores && row.porosity == 1 && row.connectedFraction == 1 &&
                  row.measure("surface_area") == 0);
          QCOMPARE_CLOSE(*row.tauFactor, 1, 1e-12);
          QVERIFY(!row.largestCavityDiameter && !row.poreLimitingDiameter);
          if (row.which.boundary == Boundary::Periodic) continue;
          QCOMPARE_CLOSE(*row.tauFlux, 1, 1e-12);
          QCOMPARE_CLOSE(*row.tauGeodesic, 1, 1e-6);
        }
      }
    }
  }

  void noPathIsAResultWithoutASolve() {
    const auto nothing = [](const Shift&) { return false; };
    const auto diagonal = [](const Shift& v) { return v.x == v.y && v.y == v.z; };
    const auto checkerboard = [](const Shift& v) { return (v.x + v.y + v.z) % 2 == 0; };
    for (const auto isOpen : {+nothing, +diagonal, +checkerboard}) {
      for (const Row& row : allRows(imageOf({4, 4, 4}, isOpen), {.sample = {.periodic = kAllPeriodic}})) {
        QVERIFY(row.connected == false && row.conductivity == 0 && row.connectedFraction == 0);
        QVERIFY(!row.tauFactor && !row.tauConnected && !row.tauFlux && !row.tauGeodesic && !row.iterations);
        QVERIFY(row.poreLimitingDiameter == 0);
      }
    }
  }

  void aDoglegIsNineResistorsInSeries() {
    const auto isOpen = [](const Shift& v) {
      return v.z == 1 &&
             ((v.y == 0 && v.x <= 2) || (v.x == 2 && v.y <= 3) || (v.y == 3 && v.x >= 2) || v == Shift{4, 0, 1});
    };
    const std::vector<Row> rows = allRows(imageOf({6, 5, 3}, isOpen), {});
    QCOMPARE_CLOSE(*rows[0].conductivity, 2.0 / 45, 1e-9);
    QCOMPARE_CLOSE(*rows[0].tauFactor, 2.5, 1e-9);
    QCOMPARE_CLOSE(*rows[0].tauConnected, 2.25, 1e-9);
    QCOMPARE_CLOSE(*rows[0].tauFlux, (7 + std::sqrt(2.0)) / 6, 1e-5);
    QVERIFY(rows[0].clusters == 2 && rows[1].connected == false && rows[2].connected == false);
  }

  /// The value in TauFactor's tests.
  void aSlantedStrip() {
    const auto isOpen = [](const Shift& v) { return v.y >= v.x && v.y < v.x + 2 && v.z >= v.x && v.z < v.x + 2; };
    QCOMPARE_CLOSE(*poreRow(imageOf({20, 21, 21}, isOpen)).tauFactor, 7.51667, 1e-6);
  }

  /// The expected rows come from an independent statement of the method in SciPy.
  void spongesMatchTheOracle() {
    const auto sponges = poreFile("sponges.npy.gz");
    std::ifstream expectedRows(sourcePath("tests/data/pores/sponges.expected.jsonl"));
    int compared = 0;
    for (std::size_t frame = 0; sponges->hasFrame(frame); ++frame) {
      for (const Triple<bool> periodic : {Triple<bool>{}, kAllPeriodic}) {
        for (const Row& row : allRows(*sponges->read(frame), {.sample = {.periodic = periodic}})) {
          nlohmann::json expected;
          expectedRows >> expected;
          QCOMPARE(*row.connected, expected["connected"].get<bool>());
          for (const auto& [name, value] : expected.items()) {
            if (value.is_number_float())
              QCOMPARE_CLOSE(std::get<double>(rowColumn(name).value(row)), value.get<double>(), 1e-5);
          }
          QCOMPARE(row.backend, backend()->name());
          ++compared;
        }
      }
    }
    QCOMPARE(compared, 27);
  }

  void awkwardVolumesMatchADenseSolve() {
    int paths = 0;
    for (unsigned seed = 0; seed < 60; ++seed) {
      Random random(seed);
      const Shift counts = tripleCast<int>(random.inCube(1, 6.5));
      const double porosity = random.between(0.4, 0.9);
      const Frame frame = imageOf(counts, [&](const Shift&) { return random.chance(porosity); });
      const Vec3 spacing = random.inCube(0.3, 3);
      const Triple<bool> periodic{random.chance(0.6), random.chance(0.6), random.chance(0.6)};
      for (const Row& row : allRows(frame, {.sample = {.periodic = periodic}, .pores = {.spacing = spacing}})) {
        const double expected = denseConductivity(*frame.volume, spacing, periodic, row.which);
        QCOMPARE(*row.connected, expected > 1e-9);
        if (!*row.connected) continue;
        QCOMPARE_CLOSE(*row.conductivity, expected, 1e-7);
        ++paths;
      }
    }
    QCOMPARE_GT(paths, 150);
  }
};

MEANDER_SUITE(PoreVolumesTest);

}  // namespace meander::test

#include "pore_volumes_test.moc"
