#include "core/model/catalogue/columns.hpp"
#include "tests/validation/harness.hpp"
#include "tests/validation/reference.hpp"

namespace meander::test {

class SolverTest : public QObject {
  Q_OBJECT

  static Frame diluted(Crystal kind, int cells, double share, unsigned seed) {
    Random random(seed);
    return filtered(crystal(kind, {cells, cells, cells}, 1), [&](const Vec3&) { return random.chance(share); });
  }

  static void makeTwoPhases(Frame& frame, Settings& settings, double share) {
    Random random(5);
    for (std::int32_t& type : frame.types) type = random.chance(share) ? 0 : 1;
    settings.bonds.pairFactors = {{"1", "1", 1e6}};
  }

  /// The brute-force edges that carry current, with their conductances.
  static std::vector<Edge> liveEdges(const Frame& frame, const Settings& settings, Case which,
                                     const std::vector<double>& potential) {
    std::vector<Edge> edges = bruteForceEdges(*frame.cell, frame.positions, *settings.bonds.cutoff);
    std::erase_if(edges, [&](const Edge& edge) {
      return std::isnan(potential[edge.from]) ||
             (which.boundary == Boundary::Electrodes && edge.shift[which.axis] != 0);
    });
    for (Edge& edge : edges) {
      const double length =
          norm(frame.positions[edge.to] + frame.cell->offset(edge.shift) - frame.positions[edge.from]);
      if (settings.bonds.weight == Weight::InverseLength) edge.conductance /= length;
      if (!settings.bonds.pairFactors.empty() && frame.types[edge.from] + frame.types[edge.to] == 0)
        edge.conductance *= 1e6;
    }
    return edges;
  }

 private slots:
  void relaxationCreepsToTheSameAnswer() {
    Pipeline pipeline(backend());
    const auto frame = shared(diluted(Crystal::Fcc, 6, 0.7, 4));
    const auto solution = pipeline.solve(frame, withCutoff(0.85), {});
    const auto problem = solution->structure().pose({{}, 0.85});
    QCOMPARE(problem->run(op::Relax{0}).residual, 1.0);
    QVERIFY(problem->run(op::Relax{10}).current > 1.01 * solution->measures().current);
    const SolverState settled = problem->run(op::Relax{3000});
    QVERIFY(settled.converged && settled.iterations == 3010);
    QVERIFY(std::abs(settled.current / solution->measures().current - 1) < 1e-8);
  }

  void coarseLevelsNest() {
    Pipeline pipeline(backend());
    const auto frame = shared(diluted(Crystal::Fcc, 28, 0.7, 4));
    const auto levels = pipeline.structure(frame, withCutoff(0.85))->pose({{}, 0.85})->coarseLevels();
    QVERIFY(levels.size() >= 2);
    QVERIFY(std::ranges::max(levels[1]) < std::ranges::max(levels[0]) / 2);
    std::map<int, int> above;
    for (std::size_t atom = 0; atom < frame->atomCount(); ++atom) {
      QCOMPARE(above.emplace(levels[0][atom], levels[1][atom]).first->second, levels[1][atom]);
    }
  }

  void matchesADenseSolve() {
    for (unsigned seed = 0; seed < 12; ++seed) {
      Random random(seed);
      Frame frame = gas(random, skewedCell(random, {7, 8, 6}), 400);
      Settings settings = withCutoff(1.15);
      if (seed % 3 == 1) settings.bonds.weight = Weight::InverseLength;
      if (seed % 3 == 2) makeTwoPhases(frame, settings, 0.3);
      const Case which{static_cast<int>(seed / 4), seed % 2 == 0 ? Boundary::Electrodes : Boundary::Periodic};
      const bool periodic = which.boundary == Boundary::Periodic;
      const auto solution = solve(frame, settings, which);
      QVERIFY(solution->row().converged == true);
      const std::vector<double> potential = solution->read(Field::Potential);
      const std::vector<double> roles = solution->read(Field::Role);

      std::vector<double> held(frame.atomCount(), kNoValue);
      bool pinned = !periodic;
      for (std::size_t atom = 0; atom < held.size(); ++atom) {
        if (roles[atom] == static_cast<double>(Role::Top)) {
          held[atom] = 1;
        } else if (roles[atom] == static_cast<double>(Role::Bottom) || std::isnan(potential[atom])) {
          held[atom] = 0;
        } else if (!std::exchange(pinned, true)) {
          held[atom] = potential[atom];
        }
      }
      const std::vector<Edge> edges = liveEdges(frame, settings, which, potential);
      const std::vector<double> exact = denseSolve(edges, held, which.axis, periodic ? 1 : 0);
      double current = 0;
      for (const Edge& edge : edges) {
        current += edge.conductance * std::pow(exact[edge.to] - exact[edge.from] + edge.shift[which.axis], 2);
        QVERIFY(std::abs(potential[edge.from] - exact[edge.from]) < 1e-4);
      }
      QVERIFY(periodic || std::ranges::none_of(potential, [](double value) { return value < 0 || value > 1; }));
      QCOMPARE_CLOSE(solution->measures().current, current, 1e-8);
      QVERIFY(*solution->row().tauFactor >= 1);
    }
  }

  void staysQuickOnHardNetworks() {
    std::vector<std::pair<Frame, Settings>> cases{{diluted(Crystal::Sc, 48, 0.335, 1), withCutoff(1.1)},
                                                  {crystal(Crystal::Sc, {30, 30, 30}, 1), withCutoff(1.1)}};
    makeTwoPhases(cases[1].first, cases[1].second, 0.28);
    Random random(2);
    std::vector<Vec3> chain(40000);
    for (std::size_t k = 0; k < chain.size(); ++k) chain[k] = {1, static_cast<double>(k) + random.between(0.4, 0.6), 1};
    cases.emplace_back(frameOf(boxCell({5, 40000, 5}), chain), withCutoff(1.3));
    for (const auto& [frame, settings] : cases) {
      for (const Case which : {Case{}, kPeriodicY}) {
        const Row row = solveRow(frame, settings, which);
        QVERIFY(row.converged == true);
        QVERIFY(*row.residual <= 1e-6);
        QCOMPARE_LT(*row.iterations, 60);
      }
    }
  }

  void resolvesTheCurrentInStrongEdges() {
    // A plate of the better conductor across the way: the field stays along y in every edge.
    Frame frame = crystal(Crystal::Sc, {16, 16, 16}, 1);
    std::ranges::transform(frame.positions, frame.types.begin(),
                           [](const Vec3& r) { return r.y < 4 || r.y > 12 ? 0 : 1; });
    Settings settings = withCutoff(1.2);
    for (const double factor : {1e6, 1e9}) {
      settings.bonds.pairFactors = {{"1", "1", factor}};
      const Row row = solveRow(frame, settings);
      QCOMPARE_CLOSE(*row.conductivity, 13 / (9 + 4 / factor), 1e-9);
      QCOMPARE_LT(*row.currentMismatch, 1e-4);
      QCOMPARE_CLOSE(*row.tauFlux, 1, 1e-4);
      QCOMPARE_CLOSE(*row.tauGradient, 1, 1e-3);
    }
    settings.bonds.pairFactors = {{"1", "1", 1e40}};
    QVERIFY_THROWS_EXCEPTION(LimitError, solveRow(frame, settings));
  }

  void takesAHubWithManyNeighbours() {
    // Spokes of two beads each, from both electrodes to one atom: two fans of parallel chains, in series.
    constexpr int kSpokes = 3000;
    std::vector<Vec3> positions{{0, 5.5, 0}};
    std::vector<std::array<std::int32_t, 2>> bonds;
    for (int spoke = 0; spoke < 2 * kSpokes; ++spoke) {
      const auto first = static_cast<std::int32_t>(positions.size());
      for (const double y : {4.0, 3.0, 2.0, 0.0}) positions.push_back({spoke * 0.01, spoke % 2 == 0 ? y : 10 - y, 0});
      bonds.insert(bonds.end(), {{0, first}, {first, first + 1}, {first + 1, first + 2}, {first + 2, first + 3}});
    }
    Frame frame = frameOf(boxCell({60, 10, 1}, {}), positions);
    frame.bonds = bonds;
    const auto solution = solve(frame, {.bonds = {.rule = BondRule::File}, .electrodes = {.slab = 0.5}});
    QCOMPARE_CLOSE(solution->measures().current, kSpokes / 8.0, 1e-9);
  }

  void repeatsToTheLastBit() {
    const Frame frame = diluted(Crystal::Fcc, 24, 0.4, 3);
    const auto first = solve(frame, withCutoff(0.85));
    const auto second = solve(frame, withCutoff(0.85));
    for (const RowColumn& column : rowColumns())
      QVERIFY2(column.value(first->row()) == column.value(second->row()), column.name.c_str());
  }

  void showsItsStepsAndStops() {
    Pipeline pipeline(backend());
    const auto frame = shared(diluted(Crystal::Fcc, 10, 0.5, 4));
    const std::stop_source stop;
    std::vector<std::vector<float>> pictures;
    Monitor monitor{{stop.get_token()}};
    monitor.onIteration = [&](const Case&, const SolverState& state, LiveSolve& problem) {
      problem.snapshot(Field::Potential)->copyTo(pictures.emplace_back(frame->atomCount()));
      std::erase_if(pictures.back(), [](float value) { return std::isnan(value); });
      if (state.iterations == 2) stop.request_stop();
    };
    QVERIFY_THROWS_EXCEPTION(Cancelled, pipeline.solve(frame, withCutoff(0.85), {}, monitor));
    QCOMPARE(pictures.size(), 3U);
    QVERIFY(pictures[0] != pictures[1] && pictures[1] != pictures[2]);

    const auto solution = pipeline.solve(frame, withCutoff(0.85), {});
    QVERIFY(solution->row().converged == true);
    QVERIFY(solution->history().front().current > solution->history().back().current);
    QCOMPARE(pipeline.solve(frame, withCutoff(0.85), {}), solution);
    Settings thicker = withCutoff(0.85);
    thicker.electrodes.slab = 2;
    const auto other = pipeline.solve(frame, thicker, {});
    QVERIFY(other != solution);
    QCOMPARE(&other->structure(), &solution->structure());
  }
};

MEANDER_SUITE(SolverTest);

}  // namespace meander::test

#include "solver_test.moc"
