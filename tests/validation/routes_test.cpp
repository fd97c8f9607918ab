#include <numeric>

#include "core/analysis/atoms/tables.hpp"
#include "tests/validation/harness.hpp"
#include "tests/validation/reference.hpp"

namespace meander::test {

class RoutesTest : public QObject {
  Q_OBJECT

  /// Two blocks joined by one chain along y, with a branch off the chain and a loose atom.
  static Frame hourglass() {
    const Frame full = crystal(Crystal::Sc, {7, 13, 7}, 1);
    return filtered(full, [](const Vec3& r) {
      const Shift site = tripleCast<int>(r);
      return site.y < 4 || site.y > 8 || (site.x == 3 && site.z == 3) || (site.y == 6 && site.z == 3 && site.x > 3) ||
             site == Shift{0, 6, 0};
    });
  }

  static std::vector<int> sidesOf(const std::vector<double>& roles) {
    std::vector<int> side(roles.size());
    std::ranges::transform(roles, side.begin(), [](double role) { return role <= 1 ? static_cast<int>(role) : -1; });
    return side;
  }

 private slots:
  void backbonesMatchABruteForceSearch() {
    std::array<int, 5> seen{};
    for (unsigned seed = 0; seed < 500; ++seed) {
      Random random(seed);
      const Case which{1, seed % 2 == 0 ? Boundary::Electrodes : Boundary::Periodic};
      const bool periodic = which.boundary == Boundary::Periodic;
      const Frame frame =
          gas(random, skewedCell(random, {random.between(0.8, 3), 2.6, 3}, {true, periodic, seed % 3 == 0}), 13);
      const double cutoff = std::cbrt(frame.cell->volume() / 13 * 0.7);
      const auto solution = solve(frame, {.bonds = {.cutoff = cutoff}, .electrodes = {.slab = 0.3}}, which);
      const std::vector<double> roles = solution->read(Field::Role);
      const std::vector<Edge> edges = bruteForceEdges(*frame.cell, frame.positions, cutoff);
      const std::vector<bool> expected =
          periodic ? atomsOnAWindingLoop(edges, roles.size(), 1) : atomsOnAPath(edges, sidesOf(roles));
      for (std::size_t atom = 0; atom < roles.size(); ++atom) {
        QVERIFY2((roles[atom] == static_cast<double>(Role::Backbone)) == expected[atom],
                 qPrintable(QString("seed %1").arg(seed)));
        ++seen[static_cast<std::size_t>(roles[atom])];
      }
    }
    QCOMPARE_GT(std::ranges::min(seen), 100);
  }

  /// Large enough for threads to meet.
  void aLargeBackboneMatchesDepthFirstSearch() {
    Random random(3);
    const Frame frame = gas(random, boxCell({30, 30, 30}, {true, false, true}), 27000);
    for (const double cutoff : {0.89, 0.95, 1.2}) {
      const auto solution = solve(frame, withCutoff(cutoff));
      const std::vector<double> roles = solution->read(Field::Role);
      const std::vector<bool> expected = atomsInTheElectrodesBlock(solution->structure().edges(), sidesOf(roles));
      QCOMPARE_GT(*solution->row().deadEndFraction, 0);
      for (std::size_t atom = 0; atom < roles.size(); ++atom)
        QCOMPARE(roles[atom] == static_cast<double>(Role::Backbone), expected[atom]);
    }
  }

  /// What they seem to dissipate is part of the solver's error, which is held under 1e-9 of the whole.
  void deadEndsCarryNoCurrent() {
    Random random(3);
    const Frame frame = gas(random, boxCell({30, 30, 30}), 27000);
    for (const Case which : {Case{}, kPeriodicY}) {
      const auto solution = solve(frame, withCutoff(0.9), which);
      const std::vector<double> roles = solution->read(Field::Role);
      const std::vector<double> currents = solution->edgeCurrents();
      const std::vector<Edge> edges = solution->structure().edges();
      const auto isDeadEnd = [&](int atom) { return roles[atom] == static_cast<double>(Role::DeadEnd); };
      double dissipated = 0;
      for (std::size_t k = 0; k < edges.size(); ++k) {
        if (!std::isnan(currents[k]) && (isDeadEnd(edges[k].from) || isDeadEnd(edges[k].to)))
          dissipated += currents[k] * currents[k];
      }
      QCOMPARE_GT(*solution->row().deadEndFraction, 0.1);
      QCOMPARE_LT(dissipated, 1e-9 * solution->measures().current);
    }
  }

  void rolesAreCounted() {
    const Row row = solveRow(hourglass(), withCutoff(1.2));
    const double atoms = 8 * 49 + 5 + 3 + 1;
    QCOMPARE_CLOSE(*row.electrodeFraction, 4 * 49 / atoms, 1e-14);
    QCOMPARE_CLOSE(*row.backboneFraction, (4 * 49 + 5) / atoms, 1e-14);
    QCOMPARE_CLOSE(*row.deadEndFraction, 3 / atoms, 1e-14);
    QCOMPARE_CLOSE(*row.floatingFraction, 1 / atoms, 1e-14);
  }

  void theNeckCarriesAllTheCurrent() {
    const Frame frame = hourglass();
    const std::vector<Bottleneck> necks = findBottlenecks(*solve(frame, withCutoff(1.2)), 7);
    QCOMPARE(necks.size(), 7U);
    for (const Bottleneck& neck : std::span(necks).first(6)) {
      QCOMPARE_CLOSE(neck.share, 1, 1e-5);
      QCOMPARE(frame.positions[neck.from].y - frame.positions[neck.to].y, 1.0);
      QCOMPARE(neck.centre.x, 3.125);
    }
    QCOMPARE_LT(necks.back().share, 0.5);
  }

  void pathsAverageToTheirColumns() {
    Random random(9);
    const Frame frame = gas(random, skewedCell(random, {8, 12, 8}), 1100);
    const auto solution = solve(frame, withCutoff(1.1));
    const Row& row = solution->row();
    const std::vector<Path> shortest = tracePaths(*solution, Path::Kind::Shortest, 10000);
    const std::vector<Path> descents = tracePaths(*solution, Path::Kind::Descent, 10000);
    double lengths = 0;
    for (const Path& path : shortest) lengths += path.length;
    QCOMPARE_CLOSE(shortest.front().length, *row.tauShortest * *row.length, 1e-12);
    QCOMPARE_CLOSE(lengths / static_cast<double>(shortest.size()), *row.tauGeodesic * *row.length, 1e-12);
    double weighted = 0;
    for (const Path& path : descents) {
      weighted += path.share * path.length;
      for (std::size_t k = 1; k < path.points.size(); ++k) QVERIFY(norm(path.points[k] - path.points[k - 1]) <= 1.1);
    }
    QCOMPARE_CLOSE(weighted, *row.tauGradient * *row.length, 1e-5);
    QCOMPARE(tracePaths(*solution, Path::Kind::Descent, 5).size(), 5U);
    QCOMPARE(pathTable(*solution, 1).rowCount(), shortest.front().nodes.size() + descents.front().nodes.size());
  }

  void everyPlaneCarriesTheWholeCurrent() {
    Random random(9);
    const Frame frame = gas(random, skewedCell(random, {8, 12, 8}), 1100);
    for (const Case which : {Case{}, kPeriodicY}) {
      const auto solution = solve(frame, withCutoff(1.1), which);
      const Table profile = profileTable(*solution);
      QCOMPARE_GT(profile.rowCount(), 4U);
      for (const double current : realsOf(profile, "current"))
        QCOMPARE_CLOSE(current, solution->measures().current, 1e-4);
      QVERIFY(std::ranges::is_sorted(realsOf(profile, "potential")));
      const auto& density = realsOf(profile, "density");
      QCOMPARE_CLOSE(std::reduce(density.begin(), density.end()) / static_cast<double>(density.size()),
                     1100 / frame.cell->volume(), 0.05);
    }
  }

  void electrodesAHairApartHaveOneLayer() {
    // Of the three edges, only the middle one joins the electrodes.
    constexpr double kTop = 2 + 0x1p-40;
    const Frame frame = frameOf(boxCell({4, 4, 4}, {}), {{1, 1, 1}, {1, 2, 1}, {2, kTop, 1}, {2, 3, 1}});
    Settings settings = withCutoff(1.2);
    settings.electrodes.heights = {2.0, kTop};
    const Table profile = profileTable(*solve(frame, settings));
    QCOMPARE(realsOf(profile, "current"), std::vector<double>{1.0});
  }

  void aCrystalsDensityProfileIsLevel() {
    for (const Case which : {Case{}, kPeriodicY}) {
      const Table profile = profileTable(*solve(crystal(Crystal::Fcc, {3, 10, 3}, 1), withCutoff(0.85), which));
      for (const double density : realsOf(profile, "density")) QCOMPARE_CLOSE(density, 4, 0.1);
    }
  }

  void theAtomTableKeepsTheFilesOrder() {
    Frame frame = crystal(Crystal::Sc, {3, 8, 3}, 1);
    std::ranges::shuffle(frame.positions, std::mt19937(1));
    frame.positions[0].x += 6;
    const auto solution = solve(frame, {.sample = {.where = {"z < 2"}}, .bonds = {.cutoff = 1.2}});
    const Table table = atomTable(solution->structure(), {&solution, 1});
    QCOMPARE(table.rowCount(), 72U);
    QCOMPARE(realsOf(table, "x")[0], frame.positions[0].x - 6);
    for (std::size_t atom = 0; atom < 72; ++atom) {
      const Vec3 r = frame.positions[atom];
      const double potential = realsOf(table, "potential_y_electrodes")[atom];
      QCOMPARE(table.find("cluster")->number(atom), r.z < 2 ? 1.0 : 0.0);
      QVERIFY(r.z < 2 ? std::abs(potential - std::clamp((r.y - 1.125) / 5, 0.0, 1.0)) < 1e-14 : std::isnan(potential));
      if (r.z < 2 && r.y < 7) QCOMPARE(realsOf(table, "distance_y_electrodes")[atom] + 1, std::max(1.0, r.y - 0.125));
    }
  }
};

MEANDER_SUITE(RoutesTest);

}  // namespace meander::test

#include "routes_test.moc"
