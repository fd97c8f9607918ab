#include <thread>

#include "tests/library/caller.hpp"
#include "tests/validation/harness.hpp"
#include "tests/validation/reference.hpp"

/// Fails unless the call gives this status, and a message with these words.
#define QVERIFY_REFUSED(call, status, words)                                          \
  do {                                                                                \
    QCOMPARE(call, status);                                                           \
    QVERIFY2(QByteArray(meander_last_error()).contains(words), meander_last_error()); \
  } while (false)

namespace meander::test {

class LibraryTest : public QObject {
  Q_OBJECT

  static std::int32_t backendCode() { return backend()->name() == "cuda" ? MEANDER_BACKEND_CUDA : MEANDER_BACKEND_CPU; }

  static Frame porousCrystal(unsigned seed) {
    Random random(seed);
    return filtered(crystal(Crystal::Fcc, {4, 6, 4}, 1), [&](const Vec3&) { return random.chance(0.7); });
  }

  /// Four atoms in a row along y, 1 apart, in a box with faces of area 4 across it.
  static void giveChain(const Caller& caller) {
    caller.give(frameOf(boxCell({2, 4, 2}, {}), {{1, 0.5, 1}, {1, 1.5, 1}, {1, 2.5, 1}, {1, 3.5, 1}}));
  }

 private slots:
  void positionsGiveThePipelinesRows() {
    Random random(3);
    const Frame frame = gas(random, skewedCell(random, {9, 10, 11}), 900);
    const Caller caller(backendCode());
    caller.give(frame);
    Caller::require(meander_set_cutoff(caller, 1.3));
    Caller::require(meander_set_slab(caller, 1.1));
    for (const Case which : {Case{0, Boundary::Electrodes}, Case{2, Boundary::Periodic}}) {
      caller.solve(which.axis, static_cast<std::int32_t>(which.boundary));
      const auto solution = solve(frame, {.bonds = {.cutoff = 1.3}, .electrodes = {.slab = 1.1}}, which);
      QCOMPARE(caller.number("edges"), *solution->row().edges);
      QCOMPARE(caller.number("connected"), 1);
      QCOMPARE(caller.number("tau_factor"), *solution->row().tauFactor);
      QCOMPARE(caller.number("tau_flux"), solution->row().tauFlux.value_or(kNoValue));
      QCOMPARE(caller.text("backend").toStdString(), backend()->name());
      const std::vector<double> flux = caller.field("flux", 2700);
      const std::vector<double> expected = solution->read(Field::Flux);
      for (std::size_t k = 0; k < flux.size(); ++k) QCOMPARE(flux[k], expected[k]);
    }
  }

  void conductancesInSeriesAddAsResistances() {
    const Caller caller(backendCode());
    giveChain(caller);
    // In no order, with one pair repeated and one that does not conduct.
    const std::int32_t pairs[] = {3, 2, 0, 1, 0, 3, 2, 1, 1, 0};
    const double conductances[] = {4, 1, 0, 2, 1};
    const std::int32_t ends[] = {0, 3};
    Caller::require(meander_set_connections(caller, 5, pairs, conductances));
    Caller::require(meander_set_electrode_atoms(caller, 1, ends, 1, ends + 1, 0));
    caller.solve();
    const double current = 1 / (1 + 0.5 + 0.25);
    QCOMPARE(caller.number("edges"), 3);
    QCOMPARE(caller.number("length"), 3);
    QCOMPARE_CLOSE(caller.number("conductivity"), current * 3 / 4, 1e-9);
    QCOMPARE_CLOSE(caller.number("tau_factor"), 7.0 / 9 / current, 1e-9);
    QCOMPARE_CLOSE(caller.field("potential", 4)[1], current, 1e-6);
    QVERIFY(std::isnan(caller.number("slab")));

    // L scales the paths and the conductivity; the uniform field still runs from one electrode to the other.
    Caller::require(meander_set_electrode_atoms(caller, 1, ends, 1, ends + 1, 4));
    caller.solve();
    QCOMPARE_CLOSE(caller.number("tau_geodesic"), 0.75, 1e-12);
    QCOMPARE_CLOSE(caller.number("conductivity"), current, 1e-9);
    QCOMPARE_CLOSE(caller.number("tau_factor"), 7.0 / 9 / current, 1e-9);
  }

  void scatteredElectrodesAgreeWithADenseSolve() {
    Frame frame = porousCrystal(5);
    frame.cell->periodic = {true, false, true};
    Random random(6);
    std::vector<Edge> edges = bruteForceEdges(*frame.cell, frame.positions, 0.85);
    std::vector<std::int32_t> pairs;
    std::vector<double> conductances;
    for (Edge& edge : edges) {
      pairs.insert(pairs.end(), {edge.to, edge.from});
      conductances.push_back(edge.conductance = std::pow(10, random.between(-2, 2)));
    }
    std::vector<double> held(frame.atomCount(), kNoValue);
    std::array<std::vector<std::int32_t>, 2> sides;
    for (std::int32_t atom = 0; atom < std::ssize(held); atom += 17) {
      sides[atom % 2].push_back(atom);
      held[atom] = atom % 2;
    }

    const Caller caller(backendCode());
    caller.give(frame);
    Caller::require(meander_set_connections(caller, std::ssize(edges), pairs.data(), conductances.data()));
    const auto solveWith = [&](double length) {
      Caller::require(meander_set_electrode_atoms(caller, std::ssize(sides[0]), sides[0].data(), std::ssize(sides[1]),
                                                  sides[1].data(), length));
      caller.solve();
    };
    solveWith(0);
    QVERIFY(std::isnan(caller.number("conductivity")) && caller.text("note").contains("must be given"));
    solveWith(5);
    QCOMPARE(caller.number("clusters"), 1);
    const std::vector<double> expected = denseSolve(edges, held, 1, 0);
    double current = 0;
    for (const Edge& edge : edges) current += edge.conductance * std::pow(expected[edge.from] - expected[edge.to], 2);
    QCOMPARE_CLOSE(caller.number("conductivity"), current * 5 / 16, 1e-8);
    const std::vector<double> potential = caller.field("potential", held.size());
    for (std::size_t atom = 0; atom < held.size(); ++atom) QVERIFY(std::abs(potential[atom] - expected[atom]) < 1e-4);
    QVERIFY(std::isnan(caller.number("tau_factor")) && std::isnan(caller.number("tau_connected")));
    QVERIFY(caller.number("tau_geodesic") > 0 && caller.text("note").contains("left out"));
  }

  void namingTheSlabsAtomsChangesNothing() {
    const Frame frame = porousCrystal(7);
    const Caller caller(backendCode());
    caller.give(frame);
    caller.solve();
    std::map<const char*, double> bySlab;
    for (const char* name : {"length", "conductivity", "tau_factor", "tau_gradient", "tau_geodesic", "tau_flux"})
      bySlab[name] = caller.number(name);
    std::array<std::vector<std::int32_t>, 5> byRole;
    std::int32_t atom = 0;
    for (const double role : caller.field("role", frame.atomCount())) byRole[static_cast<int>(role)].push_back(atom++);
    Caller::require(meander_set_electrode_atoms(caller, std::ssize(byRole[0]), byRole[0].data(), std::ssize(byRole[1]),
                                                byRole[1].data(), 0));
    caller.solve();
    for (const auto& [name, value] : bySlab) QCOMPARE_CLOSE(caller.number(name), value, 1e-12);
  }

  void aNetworkNeedsNoGeometry() {
    const Caller caller(backendCode());
    const double nowhere[12] = {};
    const std::int32_t pairs[] = {0, 1, 1, 2, 2, 3};
    Caller::require(meander_set_atoms(caller, 4, nowhere));
    Caller::require(meander_set_connections(caller, 3, pairs, nullptr));
    Caller::require(meander_set_electrode_atoms(caller, 1, pairs, 1, pairs + 5, 1));
    caller.solve();
    QCOMPARE_CLOSE(caller.number("conductivity"), 1.0 / 3, 1e-9);
    QVERIFY(std::isnan(caller.number("tau_flux")));
  }

  void noPathIsAResult() {
    const Caller caller(backendCode());
    giveChain(caller);
    Caller::require(meander_set_cutoff(caller, 0.5));
    caller.solve();
    QCOMPARE(caller.number("connected"), 0);
    QCOMPARE(caller.number("conductivity"), 0);
    QVERIFY(std::isnan(caller.number("tau_factor")));
    QCOMPARE(caller.field("cluster", 4), std::vector<double>({1, 2, 3, 4}));
  }

  void aRefusalNamesItsCauseAndKeepsTheResults() {
    constexpr meander_status kBad = MEANDER_BAD_ARGUMENT;
    const Caller caller(backendCode());
    meander_analysis* none = nullptr;
    double value = 0;
    const char* text = nullptr;
    QVERIFY_REFUSED(meander_create(7, &none), kBad, "backend");
    QVERIFY_REFUSED(meander_solve(none, 0, 0), kBad, "NULL");
    QVERIFY_REFUSED(meander_solve(caller, 0, 0), kBad, "no atoms");
    giveChain(caller);
    QVERIFY_REFUSED(meander_get_number(caller, "edges", &value), kBad, "meander_solve");
    Caller::require(meander_set_cutoff(caller, 1.1));
    caller.solve();

    const double reals[9] = {1, 2, kNoValue};
    const std::int32_t atoms[] = {0, 1, 1, 0, 0, -1, 4};
    QVERIFY_REFUSED(meander_set_atoms(caller, 1, reals), kBad, "atom 0 is not finite");
    QVERIFY_REFUSED(meander_set_atoms(caller, -1, reals), kBad, "count");
    QVERIFY_REFUSED(meander_set_atoms(caller, 1, nullptr), kBad, "NULL");
    QVERIFY_REFUSED(meander_set_cell(caller, reals, nullptr, nullptr), kBad, "span a volume");
    QVERIFY_REFUSED(meander_set_cell(caller, nullptr, nullptr, atoms), kBad, "periodic");
    QVERIFY_REFUSED(meander_set_cutoff(caller, -1), kBad, "cutoff");
    QVERIFY_REFUSED(meander_set_slab(caller, kNoValue), kBad, "slab");
    QVERIFY_REFUSED(meander_set_threads(caller, -1), kBad, "threads");
    QVERIFY_REFUSED(meander_set_connections(caller, 1, atoms + 1, nullptr), kBad, "to itself");
    QVERIFY_REFUSED(meander_set_connections(caller, 1, atoms + 4, nullptr), kBad, "atom -1");
    QVERIFY_REFUSED(meander_set_connections(caller, 1, atoms, reals + 2), kBad, "conductance");
    QVERIFY_REFUSED(meander_set_connections(caller, 2, atoms, reals), kBad, "connected twice");
    QVERIFY_REFUSED(meander_set_electrode_atoms(caller, 2, atoms, 1, atoms + 1, 0), kBad, "atom 1 is in both");
    QVERIFY_REFUSED(meander_set_electrode_atoms(caller, 0, nullptr, 1, atoms, 0), kBad, "at least one");
    QVERIFY_REFUSED(meander_set_electrode_atoms(caller, 1, atoms, 1, atoms + 1, -2), kBad, "length");
    QVERIFY_REFUSED(meander_solve(caller, 3, 0), kBad, "axis");
    QVERIFY_REFUSED(meander_get_number(caller, "tau", &value), kBad, "'tau'");
    QVERIFY_REFUSED(meander_get_number(caller, "backend", &value), kBad, "is text");
    QVERIFY_REFUSED(meander_get_text(caller, "edges", &text), kBad, "is a number");
    QVERIFY_REFUSED(meander_get_field(caller, "flux", 1, &value), kBad, "12 values");
    QVERIFY_REFUSED(meander_get_field(caller, "colour", 1, &value), kBad, "'colour'");
    QCOMPARE(caller.number("edges"), 3);

    Caller::require(meander_set_electrode_atoms(caller, 1, atoms, 1, atoms + 6, 0));
    QVERIFY_REFUSED(meander_get_number(caller, "edges", &value), kBad, "meander_solve");
    QVERIFY_REFUSED(meander_solve(caller, 1, 0), kBad, "electrode names atom 4");
    const std::int32_t beyond[] = {0, 4};
    Caller::require(meander_set_connections(caller, 1, beyond, nullptr));
    QVERIFY_REFUSED(meander_solve(caller, 1, 0), kBad, "connection names atom 4");
    caller.give(porousCrystal(1));
    Caller::require(meander_set_cutoff(caller, 1e6));
    QVERIFY_REFUSED(meander_solve(caller, 1, 0), MEANDER_LIMIT, "check the cutoff");
  }

  void analysesServeSeveralThreadsAndNewAtoms() {
    std::array<double, 4> taus{};
    {
      std::vector<std::jthread> threads;
      threads.reserve(4);
      for (int k = 0; k < 4; ++k) {
        threads.emplace_back([&taus, k] {
          const Caller caller(backendCode());
          Caller::require(meander_set_threads(caller, k));
          Caller::require(meander_set_cutoff(caller, 0.85));
          for (const int seed : {9, k}) {
            caller.give(porousCrystal(seed));
            caller.solve();
          }
          taus[k] = caller.number("tau_factor");
        });
      }
    }
    for (int k = 0; k < 4; ++k) QCOMPARE(taus[k], *solveRow(porousCrystal(k), withCutoff(0.85)).tauFactor);
  }
};

MEANDER_SUITE(LibraryTest);

}  // namespace meander::test

#include "library_test.moc"
