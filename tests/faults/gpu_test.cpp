#include "app/backend_choice.hpp"
#include "core/api/analyzer.hpp"
#include "tests/faults/gpu_trouble.hpp"
#include "tests/library/caller.hpp"
#include "tests/unit/cli/program.hpp"

namespace meander::test {

/// On a real card. It takes nearly all of its memory for some seconds, so it runs only when asked to.
class GpuFaultTest : public QObject {
  Q_OBJECT

  static constexpr std::size_t kSpareBytes = std::size_t{48} << 20;

  static Frame porousCrystal(int cells) {
    Random random(1);
    return filtered(crystal(Crystal::Fcc, {cells, cells, cells}, 1), [&](const Vec3&) { return random.chance(0.6); });
  }

  static void solve(const Caller& caller, const Frame& frame) {
    caller.give(frame);
    Caller::require(meander_set_cutoff(caller, 0.85));
    caller.solve();
  }

  static Outcome analyzeGold(const QString& environment) {
    return Workspace().shell(environment + " \"$CLI\" analyze \"$GOLD\" --cutoff 3.5 --format json");
  }

  static void expectGoldFromTheCpu(const Outcome& outcome, const char* reason) {
    QVERIFY_EXIT(outcome, 0);
    QVERIFY_CONTAINS(outcome.err, reason);
    QCOMPARE(outcome.out.count("\"backend\":\"cpu\""), 36);
    compareWithGoldOracle(jsonRows(outcome.out));
  }

 private slots:
  void initTestCase() {
    if (qgetenv("MEANDER_REQUIRE_GPU") != "1") QSKIP("MEANDER_REQUIRE_GPU=1 asks for these");
    QCOMPARE(chooseBackend(BackendRequest::Auto).fallbackReason, "");
  }

  void noVisibleDevice() { expectGoldFromTheCpu(analyzeGold("CUDA_VISIBLE_DEVICES="), "no NVIDIA GPU is visible"); }

  void aCardWithoutMemoryPools() {
    const QString card = "ASAN_OPTIONS=verify_asan_link_order=0 LD_PRELOAD='" MEANDER_GPU_WITHOUT_POOLS "' ";
    const Outcome atoms = analyzeGold(card);
    QVERIFY_EXIT(atoms, 0);
    QVERIFY_CONTAINS(atoms.err, "without pools: 0 blocks were not freed");
    QCOMPARE(atoms.out.count("\"backend\":\"cuda\""), 36);
    compareWithGoldOracle(jsonRows(atoms.out));

    const QString pores = "\"$CLI\" analyze \"$GOLD\" --frames -1 --phase pores --voxel 1 --backend cuda --format json";
    const Outcome without = Workspace().shell(card + pores);
    QVERIFY_EXIT(without, 0);
    QVERIFY_CONTAINS(without.err, "without pools: 0 blocks were not freed");
    QCOMPARE(without.out, Workspace().shell(pores).out);
  }

  void aCardTooFullToStartOn() {
    const MemoryHog hog(kSpareBytes);
    expectGoldFromTheCpu(analyzeGold({}), "the GPU's memory has run out");
  }

  void memoryThatRunsOutDuringTheWork() {
    const Frame frame = porousCrystal(70);
    const Caller automatic(MEANDER_BACKEND_AUTO);
    const Caller insistent(MEANDER_BACKEND_CUDA);
    solve(automatic, porousCrystal(8));
    QCOMPARE(automatic.text("backend"), "cuda");
    {
      const MemoryHog hog(kSpareBytes);
      solve(automatic, frame);
      QVERIFY_THROWS_EXCEPTION(std::runtime_error, solve(insistent, frame));
    }
    qInfo("%s", automatic.text("note").constData());
    QCOMPARE(automatic.text("backend"), "cpu");
    const double onCpu = automatic.number("tau_factor");
    for (const Caller* caller : {&automatic, &insistent}) {
      solve(*caller, frame);
      QCOMPARE(caller->text("backend"), "cuda");
      QCOMPARE_CLOSE(caller->number("tau_factor"), onCpu, 1e-7);
    }
  }

  void memoryThatRunsOutOnceTheNetworkIsBuilt() {
    const auto frame = shared(porousCrystal(100));
    Analyzer analyzer(std::make_shared<BackendSwitch>(chooseBackend(BackendRequest::Auto).backend));
    analyzer.setSettings({.bonds = {.cutoff = 0.85}});
    analyzer.setFrame(frame);
    std::vector<Row> rows;
    analyzer.withFallBack([&] {
      analyzer.structure({});
      const MemoryHog hog(kSpareBytes);
      rows = analyzer.rows({});
    });
    QCOMPARE(analyzer.backends().reason(), "the GPU's memory has run out");
    QCOMPARE(rows.front().backend, "cpu");
    analyzer.backends().returnIfPossible();
    Row onGpu;
    analyzer.withFallBack([&] { onGpu = analyzer.solution(rows.front().which, {})->row(); });
    QCOMPARE(onGpu.backend, "cuda");
    QCOMPARE_CLOSE(*rows.front().tauFactor, *onGpu.tauFactor, 1e-7);
  }

  /// Last, since CUDA is lost to this process afterwards.
  void aFaultInMidSolve() {
    const auto frame = shared(porousCrystal(20));
    const Caller bystander(MEANDER_BACKEND_AUTO);
    solve(bystander, *frame);
    const double onGpu = bystander.number("tau_factor");

    Analyzer analyzer(std::make_shared<BackendSwitch>(chooseBackend(BackendRequest::Auto).backend));
    analyzer.setSettings({.bonds = {.cutoff = 0.85}});
    analyzer.setFrame(frame);
    Row row;
    analyzer.withFallBack([&] {
      Monitor monitor;
      monitor.onIteration = [&](const Case&, const SolverState& state, auto&) {
        if (state.iterations == 3 && analyzer.backends().current()->name() == "cuda") failAnAssertionOnTheGpu();
      };
      row = analyzer.solution({}, monitor)->row();
    });
    qInfo("%s", analyzer.backends().reason().c_str());
    QCOMPARE(row.backend, "cpu");
    QCOMPARE_CLOSE(*row.tauFactor, onGpu, 1e-7);

    QCOMPARE(std::ranges::count(bystander.field("role", frame->atomCount()), 1), *row.topAtoms);
    solve(bystander, *frame);
    QCOMPARE(bystander.text("backend"), "cpu");
    QVERIFY(bystander.text("note").contains("CUDA failed"));
    QCOMPARE(chooseBackend(BackendRequest::Auto).backend->name(), "cpu");
  }
};

MEANDER_SUITE(GpuFaultTest);

}  // namespace meander::test

#include "gpu_test.moc"
