#include <map>

#include "core/analysis/atoms/tables.hpp"
#include "tests/validation/contact_harness.hpp"
#include "tests/validation/reference.hpp"

namespace meander::test {

class JunctionsTest : public QObject {
  Q_OBJECT

  static Settings joinedRods(double g) { return {.bonds = {.junctionCutoff = 1.6, .junction = g}}; }

  static void compareWithSeries(const Frame& frame, const Settings& settings, double g) {
    const Row row = solveRow(frame, settings, kPeriodicX);
    QVERIFY(row.edges == 20 && row.measure("junctions") == 2.0);
    QCOMPARE_CLOSE(*row.conductivity, conductivityOfTwoRods(g), 1e-8);
    QCOMPARE_CLOSE(*row.measure("junction_share"), 2 / g / (18 + 2 / g), 1e-5);
  }

 private slots:
  void junctionsLieInSeriesWithTheRods() {
    compareWithSeries(twoRods(), joinedRods(0.01), 0.01);
    compareWithSeries(twoRods(), {.bonds = {.junctionCutoff = 1.6}}, 1);
    const auto solution = solve(twoRods(), joinedRods(0.01), kPeriodicX);
    const std::string methods = solution->methods(joinedRods(0.01), solution->row());
    for (const char* words : {"18 bonds", "within 1.6 were joined by 2 junctions of conductance 0.01", "91.7%"})
      QVERIFY2(methods.find(words) != methods.npos, methods.c_str());
  }

  void theGapIsTheDistanceLessTheRadii() {
    Frame frame = twoRods();
    Settings settings{.bonds = {.rule = BondRule::File, .junctionCutoff = 1.6, .decayLength = 0.25}};
    compareWithSeries(frame, settings, std::exp(-12));
    frame.radii.assign(20, 0.25);
    compareWithSeries(frame, settings, std::exp(-8));
    settings.pores.radius = 0.5;
    compareWithSeries(frame, settings, std::exp(-4));
    QVERIFY(!mentions(allRows(frame, settings).front().notices, "no effect"));
    settings.pores.typeRadii = {{"1", 0.9}};
    compareWithSeries(frame, settings, 1);
  }

  void aChangedRadiusJoinsTheAtomsAgain() {
    Pipeline pipeline(backend());
    const auto frame = shared(twoRods());
    Settings settings{.bonds = {.junctionCutoff = 1.6, .decayLength = 1}};
    for (const double radius : {0.25, 0.5}) {
      settings.pores.radius = radius;
      QCOMPARE_CLOSE(*pipeline.solve(frame, settings, kPeriodicX)->row().conductivity,
                     conductivityOfTwoRods(std::exp(-2 * (1.5 - 2 * radius))), 1e-8);
    }
  }

  void moleculesComeFromWhateverTheFileHas() {
    Frame frame = twoRods();
    Settings settings = joinedRods(0.1);
    // A cutoff that reaches across the gaps makes junctions there, and not bonds.
    settings.bonds.cutoff = 1.55;
    compareWithSeries(frame, settings, 0.1);
    frame.extras.columns.front().values = std::vector<std::int64_t>(20, 1);
    compareWithSeries(frame, settings, 0.1);
    frame.bonds.clear();
    QVERIFY(mentions(solveRow(frame, settings).notices, "There is no junction"));
    settings.bonds.cutoff = 1.2;
    compareWithSeries(frame, settings, 0.1);

    // Atoms of molecule 0 are in none, so each of their clusters is one.
    frame.positions.push_back({5, 1, 1});
    frame.ids.push_back(21);
    frame.types.push_back(0);
    std::vector<std::int64_t> numbers(21);
    numbers.back() = 7;
    frame.extras.columns.front().values = numbers;
    compareWithSeries(frame, settings, 0.1);
    settings.bonds.molecules = "id";
    QCOMPARE_CLOSE(*solveRow(frame, settings, kPeriodicX).conductivity, 0.21 / 200, 1e-8);
    settings.bonds.molecules = "chain";
    QVERIFY_THROWS_EXCEPTION(InputError, solveRow(frame, settings));
  }

  void aListedBondBetweenMoleculesStaysABond() {
    Frame frame = twoRods();
    frame.bonds.push_back({9, 10});
    const Row row = solveRow(frame, joinedRods(0.01), kPeriodicX);
    QVERIFY(row.edges == 20 && row.measure("junctions") == 1.0);
    QCOMPARE_CLOSE(*row.conductivity, 0.21 / 119, 1e-8);
  }

  void aTangleInASkewedCellMatchesADenseSolve() {
    Random random(3);
    Frame frame = gas(random, skewedCell(random, {4, 5, 3}), 120);
    std::vector<double> molecules;
    for (int atom = 0; atom < 120; ++atom) {
      molecules.push_back(1 + atom % 4);
      frame.radii.push_back(random.between(0.1, 0.5));
    }
    frame.extras.columns.push_back({"mol", molecules});
    const auto isJunction = [](const Edge& edge) { return edge.from % 4 != edge.to % 4; };
    std::vector<Edge> expected;
    for (Edge edge : bruteForceEdges(*frame.cell, frame.positions, 1.6)) {
      const double distance =
          norm(frame.positions[edge.to] - frame.positions[edge.from] + frame.cell->offset(edge.shift));
      const double gap = std::max(0.0, distance - frame.radii[edge.from] - frame.radii[edge.to]);
      edge.conductance = isJunction(edge) ? 0.3 * std::exp(-2 * gap / 0.4) : 1;
      if (isJunction(edge) || distance <= 0.9) expected.push_back(edge);
    }
    std::vector<double> held(120, kNoValue);
    held[0] = 0;
    const std::vector<double> potential = denseSolve(expected, held, 0, 1);
    std::array<double, 2> power{};
    std::map<EdgeKey, double> conductances;
    for (const Edge& edge : expected) {
      power[isJunction(edge)] +=
          edge.conductance * std::pow(potential[edge.to] - potential[edge.from] + edge.shift.x, 2);
      conductances[keyOfEdge(edge)] = edge.conductance;
    }

    const auto solution = solve(
        frame, {.bonds = {.cutoff = 0.9, .junctionCutoff = 1.6, .junction = 0.3, .decayLength = 0.4}}, kPeriodicX);
    const std::vector<Edge> edges = solution->structure().edges();
    const Table table = edgeTable(solution->structure(), {});
    QCOMPARE(edges.size(), expected.size());
    for (std::size_t k = 0; k < edges.size(); ++k) {
      QCOMPARE_CLOSE(edges[k].conductance, conductances.at(keyOfEdge(edges[k])), 1e-12);
      QCOMPARE(table.find("junction")->number(k), isJunction(edges[k]) ? 1.0 : 0.0);
    }
    QCOMPARE_CLOSE(solution->measures().current, power[0] + power[1], 1e-8);
    QCOMPARE_CLOSE(*solution->row().measure("junction_share"), power[1] / (power[0] + power[1]), 1e-5);
  }

  void junctionsTooWeakToSolveMatterOnlyIfTheCurrentNeedsThem() {
    // Out to 4, each gap is bridged by junctions of exp(-5), exp(-25) and exp(-45).
    Settings settings{.bonds = {.junctionCutoff = 4, .decayLength = 0.1}, .pores = {.radius = 0.625}};
    const Row row = solveRow(twoRods(), settings, kPeriodicX);
    QVERIFY(row.measure("junctions") == 12.0);
    QCOMPARE_CLOSE(*row.conductivity, conductivityOfTwoRods(std::exp(-5)), 1e-7);
    settings.pores.radius = 0;
    QVERIFY_THROWS_EXCEPTION(LimitError, solveRow(twoRods(), settings, kPeriodicX));
  }

  void aPairFactorOfZeroRemovesJunctionsToo() {
    Frame frame = twoRods();
    std::fill(frame.types.begin() + 10, frame.types.end(), 1);
    Settings settings = joinedRods(0.1);
    settings.bonds.pairFactors = {{"1", "2", 0.5}};
    compareWithSeries(frame, settings, 0.05);
    settings.bonds.pairFactors = {{"1", "2", 0}};
    QVERIFY(solveRow(frame, settings, kPeriodicX).connected == false);
  }
};

MEANDER_SUITE(JunctionsTest);

}  // namespace meander::test

#include "junctions_test.moc"
