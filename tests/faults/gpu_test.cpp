#include "app/backend_choice.hpp"
#include "core/api/analyzer.hpp"
#include "core/compute/backend_share.hpp"
#include "tests/faults/gpu_trouble.hpp"
#include "tests/library/caller.hpp"
#include "tests/unit/cli/program.hpp"

namespace meander::test {

/// On a real card. It takes nearly all of its memory for a minute, so it runs only when asked to.
class GpuFaultTest : public QObject {
  Q_OBJECT

  static constexpr std::size_t kSpareBytes = std::size_t{48} << 20;

  std::optional<MemoryHog> downToADesktopCard_;  ///< Once for all, since filling a large card is slow.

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

  /// A gyroid, whose voxels are open above a level and flipped at random.
  static std::shared_ptr<const Frame> gyroid(const Shift& counts, double level, double flipped) {
    std::vector<double> waves(std::max({counts.x, counts.y, counts.z}) + 8);
    for (std::size_t k = 0; k < waves.size(); ++k) waves[k] = std::sin(static_cast<double>(k) * std::numbers::pi / 16);
    const auto term = [&](int a, int b) { return waves[a] * waves[b + 8]; };
    Volume volume{counts};
    Random random(1);
    for (int z = 0; z < counts.z; ++z) {
      for (int y = 0; y < counts.y; ++y) {
        for (int x = 0; x < counts.x; ++x) {
          const bool isOpen = term(x, y) + term(y, z) + term(z, x) > level;
          volume.open.push_back(isOpen != (flipped > 0 && random.chance(flipped)) ? 1 : 0);
        }
      }
    }
    Frame frame{.file = "made.npy", .cell = boxCell(tripleCast<double>(counts), {true, true, true})};
    frame.volume = std::make_shared<const Volume>(std::move(volume));
    return shared(std::move(frame));
  }

 private slots:
  void initTestCase() {
    if (qgetenv("MEANDER_REQUIRE_GPU") != "1") QSKIP("MEANDER_REQUIRE_GPU=1 asks for these");
    QCOMPARE(chooseBackend(BackendRequest::Auto).fallbackReason, "");
    downToADesktopCard_.emplace(std::size_t{8} << 30);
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

  void aVolumeTakesWhatIsEstimated_data() {
    QTest::addColumn<int>("side");
    QTest::addColumn<int>("layers");
    QTest::addColumn<double>("level");
    QTest::addColumn<double>("flipped");
    QTest::newRow("35% open") << 512 << 512 << 0.46 << 0.0;
    QTest::newRow("10% open") << 640 << 640 << 1.2 << 0.0;
    QTest::newRow("80% open") << 384 << 384 << -0.9 << 0.0;
    QTest::newRow("noisy") << 384 << 384 << 0.0 << 0.3;
    QTest::newRow("2D") << 6144 << 1 << -1.2 << 0.0;
  }
  /// With no room for more than one case, the others are dropped, and solved again when their fields are asked for.
  void aVolumeTakesWhatIsEstimated() {
    QFETCH(int, side);
    QFETCH(int, layers);
    QFETCH(double, level);
    QFETCH(double, flipped);
    const auto frame = gyroid({side, side, layers}, level, flipped);
    const auto analyze = [&](std::shared_ptr<Backend> backend) {
      Pipeline pipeline(std::move(backend));
      const auto first = pipeline.solvePores(frame, {}, {0, Boundary::Electrodes});
      const double second = pipeline.solvePores(frame, {}, {1, Boundary::Periodic})->row().tauFactor.value();
      // A field covers the solid too, and the estimate has no room for it where the pores are few.
      std::vector<float> potential = level < 1 ? first->read(Field::Potential) : std::vector<float>();
      std::erase_if(potential, [](float value) { return std::isnan(value); });
      return std::tuple(std::move(potential), first->row().tauFactor.value(), second, first->row().tauGeodesic.value(),
                        first->row().poreLimitingDiameter.value());
    };
    const auto card = [] { return chooseBackend(BackendRequest::Cuda).backend; };
    const double estimate = choosePores(Sample(frame, {}), {}, SIZE_MAX, {}).volumeBytes;
    const auto withRoom = analyze(card());
    // It claims more than it has, so that the estimate itself refuses nothing.
    const auto unguarded = [&] { return std::make_shared<BackendShare>(card(), SIZE_MAX); };
    const MemoryHog toJustAbove(static_cast<std::size_t>(estimate * 1.15));
    bool isSame = false;
    QVERIFY_THROWS_NO_EXCEPTION(isSame = analyze(unguarded()) == withRoom);
    QVERIFY(isSame);
    const MemoryHog toJustBelow(static_cast<std::size_t>(estimate / 1.15));
    QVERIFY_THROWS_EXCEPTION(DeviceMemoryError, analyze(unguarded()));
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
