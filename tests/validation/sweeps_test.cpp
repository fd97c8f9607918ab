#include <numeric>

#include "core/analysis/checks/setting_sweep.hpp"
#include "tests/validation/contact_harness.hpp"
#include "tests/validation/pore_harness.hpp"
#include "tests/validation/reference.hpp"

namespace meander::test {

class SweepsTest : public QObject {
  Q_OBJECT

  static SettingSweep sweepOf(const Frame& frame, Settings settings, const std::string& word, Case which) {
    settings.sweep = word;
    settings.axis = which.axis;
    settings.boundary = which.boundary;
    Pipeline pipeline(backend());
    return sweepSetting(pipeline, shared(frame), settings, {});
  }

  /// Kruskal's way: edges are added from the shortest on, until the atoms below 1 reach those above 7.
  static double longestEdgeOfTheBestPath(const Frame& frame) {
    const std::vector<Vec3>& atoms = frame.positions;
    const auto lengthOf = [&](const Edge& edge) { return norm(atoms[edge.to] - atoms[edge.from]); };
    std::vector<Edge> edges = bruteForceEdges(*frame.cell, atoms, 3);
    std::ranges::sort(edges, {}, lengthOf);
    std::vector<int> group(atoms.size());
    std::iota(group.begin(), group.end(), 2);
    for (std::size_t atom = 0; atom < atoms.size(); ++atom) {
      if (atoms[atom].z <= 1 || atoms[atom].z >= 7) group[atom] = atoms[atom].z <= 1 ? 0 : 1;
    }
    for (const Edge& edge : edges) {
      const auto [low, high] = std::minmax({group[edge.from], group[edge.to]});
      if (low == 0 && high == 1) return lengthOf(edge);
      std::ranges::replace(group, high, low);
    }
    return kNoValue;
  }

 private slots:
  void aPathAppearsAtTheLongestEdgeOfTheBestPath() {
    Random random(9);
    const Frame frame = gas(random, boxCell({5, 5, 8}, {}), 200);
    const double expected = longestEdgeOfTheBestPath(frame);
    Settings settings{.electrodes = {.heights = {{1, 7}}}};
    // The second range lies wholly above it, and the third below.
    for (const char* word : {"cutoff=0.5:2:4", "cutoff=1.8,2", "cutoff=0.5:0.7:2"}) {
      const auto threshold = sweepOf(frame, settings, word, kAcrossZ).cases.at(0).threshold;
      QVERIFY(threshold && threshold->hasPathAbove);
      QCOMPARE_CLOSE(threshold->value, expected, 1e-14);
      settings.bonds.cutoff = threshold->value;
      QVERIFY(solveRow(frame, settings, kAcrossZ).connected == true);
      settings.bonds.cutoff = std::nextafter(threshold->value, 0);
      QVERIFY(solveRow(frame, settings, kAcrossZ).connected == false);
    }
  }

  void eachLineIsTheRowOfItsValue() {
    const Settings settings{.bonds = {.junctionCutoff = 1.6}};
    const SettingSweep sweep = sweepOf(twoRods(), settings, "junction=1e-3:1:4:log", kPeriodicX);
    const Table table = sweep.table();
    QCOMPARE(realsOf(table, "value"), std::vector({0.001, 0.01, 0.1, 1.0}));
    for (std::size_t k = 0; k < 4; ++k)
      QCOMPARE_CLOSE(realsOf(table, "conductivity")[k], conductivityOfTwoRods(sweep.plan.values[k]), 1e-8);
    QVERIFY(!sweep.cases.at(0).threshold && table.find("junction_share") != nullptr &&
            table.find("porosity") == nullptr);

    const SettingSweep usual = sweepOf(twoRods(), settings, "", kPeriodicX);
    QCOMPARE(usual.plan.name(), "junction-cutoff");
    QCOMPARE(realsOf(usual.table(), "path_threshold").front(), 1.5);
  }

  void aValuePastALimitLeavesAGap() {
    const Table table =
        sweepOf(twoRods(), {.bonds = {.junctionCutoff = 1.6}}, "decay-length=0.01,1", kPeriodicX).table();
    QVERIFY(std::isnan(realsOf(table, "conductivity")[0]));
    QVERIFY(std::get<Labels>(table.find("note")->values)[0].find("solver's limit") != std::string::npos);
    QCOMPARE_CLOSE(realsOf(table, "conductivity")[1], conductivityOfTwoRods(std::exp(-3)), 1e-8);
  }

  void aPairsOwnValueCanBeSwept() {
    Frame frame = twoRods();
    std::fill(frame.types.begin() + 10, frame.types.end(), 1);
    const Table table = sweepOf(frame, withCutoff(1.6), "pair-factor:1-2=0.5,2", kPeriodicX).table();
    QCOMPARE_CLOSE(realsOf(table, "conductivity")[0], conductivityOfTwoRods(0.5), 1e-8);
    QCOMPARE_CLOSE(realsOf(table, "conductivity")[1], conductivityOfTwoRods(2), 1e-8);
  }

  void poresCloseAtTheWindowOfACubicArray() {
    // The window's middle lies half a face diagonal from four centres.
    const Frame frame = crystal(Crystal::Sc, {1, 1, 1}, 1);
    const Settings settings = aroundSpheres(0.5, 0.0625, 0.1);
    for (const auto& [word, taken] : {std::pair{"probe=0:0.3:3", 0.5}, {"radius=0.4:0.7:3", 0.1}}) {
      const auto threshold = sweepOf(frame, settings, word, kPeriodicX).cases.at(0).threshold;
      QVERIFY(threshold && !threshold->hasPathAbove);
      QCOMPARE_CLOSE(threshold->value, std::sqrt(0.5) - taken, 1e-5);
    }
  }

  void aGreyImageOpensAtTheLevelOfItsNeck() {
    // A bright channel along z, dimmed to 137 at one place.
    Image image{.counts = {4, 4, 6}, .table = {10, 200, 137}};
    std::vector<std::uint8_t> voxels(image.size());
    for (int z = 0; z < 6; ++z) voxels[image.indexOf(1, 1, z)] = z == 3 ? 2 : 1;
    image.voxels = voxels;
    const Frame frame{.cell = boxCell({4, 4, 6}, {}), .image = std::make_shared<const Image>(image)};
    const auto threshold = sweepOf(frame, {}, "threshold=50:190:3", kAcrossZ).cases.at(0).threshold;
    QVERIFY(threshold && !threshold->hasPathAbove);
    QCOMPARE(threshold->value, 137.0);
    const SettingSweep around = sweepOf(frame, {.scan = {.threshold = Threshold{120}}}, "threshold", kAcrossZ);
    QVERIFY(around.plan.values.front() == 90 && around.cases.at(0).threshold->value == 137);
  }

  void whatCannotBeSweptIsRefused() {
    for (const char* word : {"colour", "weight=1:2", "cutoff=0:2", "cutoff=2", "cutoff=1:2:1", "gap=0:1:log",
                             "pair-factor=1:2", "cutoff=1:2:3:4", "cutoff=1:inf", "sweep=1:2", "cutoff="})
      QVERIFY_THROWS_EXCEPTION(UsageError, sweepPlanOf(word));
    for (const char* word : {"probe=0:1", "decay-length"})
      QVERIFY_THROWS_EXCEPTION(UsageError, sweepOf(twoRods(), {}, word, kPeriodicX));
  }
};

MEANDER_SUITE(SweepsTest);

}  // namespace meander::test

#include "sweeps_test.moc"
