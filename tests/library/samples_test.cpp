#include <numbers>

#include "tests/library/caller.hpp"
#include "tests/validation/harness.hpp"

namespace meander::test {

/// Settings by name, and the samples beyond bare positions.
class LibrarySamplesTest : public QObject {
  Q_OBJECT

  static std::int32_t backendCode() { return backend()->name() == "cuda" ? MEANDER_BACKEND_CUDA : MEANDER_BACKEND_CPU; }
  static bool refuses(meander_status status, const char* words) {
    return status == MEANDER_BAD_ARGUMENT && QByteArray(meander_last_error()).contains(words);
  }

  /// One atom in a periodic box of 1 × 2 × 4.
  static void giveLattice(const Caller& caller) {
    caller.give(frameOf(boxCell({1, 2, 4}, {true, true, true}), {{0, 0, 0}}));
  }

 private slots:
  void theTensorIsSolvedWhenItIsAskedFor() {
    const Caller caller(backendCode());
    giveLattice(caller);
    Caller::require(meander_set(caller, "cutoff", "2.1"));
    caller.solve(MEANDER_AXIS_Y, MEANDER_BOUNDARY_PERIODIC);
    // Σ d² / V, over bonds of 1 and 2 along x, and one of 2 along y.
    QCOMPARE_CLOSE(caller.number("sigma_xx"), 5.0 / 8, 1e-9);
    QCOMPARE_CLOSE(caller.number("sigma_yy"), caller.number("conductivity"), 1e-9);
    QCOMPARE(caller.number("sigma_zz"), 0);
  }

  void settingsGoByNameAndComeBack() {
    const Caller caller(backendCode());
    giveLattice(caller);
    Caller::require(meander_set(caller, "weight", "inverse-length"));
    Caller::require(meander_set_cutoff(caller, 2.1));
    caller.solve(MEANDER_AXIS_Y, MEANDER_BOUNDARY_PERIODIC);
    QCOMPARE_CLOSE(caller.number("conductivity"), 2.0 / 8, 1e-9);
    QVERIFY(refuses(meander_set(caller, "weight", "heavy"), "one of uniform"));
    QVERIFY(refuses(meander_set(caller, "bond_tolerance", "-1"), "0 or more"));
    QVERIFY(refuses(meander_set(caller, "wieght", "uniform"), "no setting is named"));
    QVERIFY(refuses(meander_set(caller, "axis", "x"), "meander_solve"));
    Caller::require(meander_set(caller, "weight", nullptr));
    caller.solve(MEANDER_AXIS_Y, MEANDER_BOUNDARY_PERIODIC);
    QCOMPARE_CLOSE(caller.number("conductivity"), 4.0 / 8, 1e-9);
    QCOMPARE(QByteArray(meander_setting_name(0)), "input-format");
    QCOMPARE(meander_setting_name(1000), nullptr);
  }

  void typesGiveElementsAndRadiiGivePores() {
    const Caller caller(backendCode());
    caller.give(frameOf(boxCell({2.8, 8, 8}, {true, true, true}), {{0, 4, 4}, {1.4, 4, 4}, {0, 5.05, 4}}));
    const char* types[] = {"C", "C", "H"};
    Caller::require(meander_set_types(caller, 2, types));
    QVERIFY(refuses(meander_solve(caller, 0, 1), "3 atoms, but 2 types"));
    Caller::require(meander_set_types(caller, 3, types));
    caller.solve(MEANDER_AXIS_X, MEANDER_BOUNDARY_PERIODIC);
    QCOMPARE(caller.text("bond_rule"), "covalent");
    QCOMPARE(caller.number("edges"), 3);

    const double radii[] = {0.5, 0.5, 0.5};
    Caller::require(meander_set_radii(caller, 3, radii));
    for (const auto& [name, value] : {std::pair("phase", "pores"), {"probe", "0"}, {"voxel", "0.1"}})
      Caller::require(meander_set(caller, name, value));
    caller.solve(MEANDER_AXIS_X, MEANDER_BOUNDARY_PERIODIC);
    QCOMPARE_CLOSE(1 - caller.number("porosity"), 3 * std::numbers::pi / 6 / (2.8 * 64), 0.01);
  }

  void aVolumeGivesItsFieldsAndItsCheck() {
    // A straight channel along x of label 2, beside one of label 1.
    constexpr int kLength = 16;
    std::vector<std::uint8_t> labels(std::size_t{kLength} * 8 * 8);
    for (std::size_t voxel = 0; voxel < labels.size(); ++voxel) labels[voxel] = voxel / kLength % 8 < 2 ? 2 : 1;
    const Caller caller(backendCode());
    Caller::require(meander_set_volume(caller, kLength, 8, 8, labels.data()));
    QCOMPARE(meander_solve(caller, MEANDER_AXIS_X, MEANDER_BOUNDARY_ELECTRODES), MEANDER_BAD_INPUT);
    QVERIFY(QString(meander_last_error()).contains("the labels 1 and 2"));
    Caller::require(meander_set(caller, "labels", "2"));
    caller.solve(MEANDER_AXIS_X);
    QCOMPARE(caller.number("porosity"), 0.25);
    QCOMPARE_CLOSE(caller.number("tau_factor"), 1, 1e-6);
    const std::vector<double> potential = caller.field("potential", labels.size());
    QCOMPARE_CLOSE(potential[4], 4.5 / kLength, 1e-4);
    QVERIFY(std::isnan(potential.back()));
    QVERIFY(refuses(meander_get_field(caller, "cluster", 0, nullptr), "the pores have no field"));
    QCOMPARE(caller.text("check"), "");
    Caller::require(meander_check(caller));
    QVERIFY(!caller.text("check").isEmpty());
    QVERIFY(caller.text("methods").contains("Meander"));
    QVERIFY(refuses(meander_set_volume(caller, 0, 1, 1, labels.data()), "0 × 1 × 1"));
  }

  void aFileGivesItsFrames() {
    const Caller caller(backendCode());
    QCOMPARE(meander_open(caller, "no such file"), MEANDER_BAD_INPUT);
    Caller::require(meander_open(caller, sourcePath("resources/samples/gold-stretch.dump.gz").c_str()));
    std::int64_t frames = 0;
    Caller::require(meander_count_frames(caller, &frames));
    QCOMPARE(frames, 6);
    Caller::require(meander_set_cutoff(caller, 3.5));
    caller.solve();
    QCOMPARE_CLOSE(caller.number("tau_factor"), 2.698548636, 1e-6);
    QVERIFY(refuses(meander_set_frame(caller, 6), "no frame 6"));
    Caller::require(meander_set_frame(caller, 1));
    caller.solve();
    QCOMPARE(caller.number("frame"), 1);
  }
};

MEANDER_SUITE(LibrarySamplesTest);

}  // namespace meander::test

#include "samples_test.moc"
