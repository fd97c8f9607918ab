#include "tests/unit/cli/program.hpp"

namespace meander::test {

/// The real programs, with stand-ins for the driver or the GPU module. gpu_test.cpp has the real card.
class DeviceFaultTest : public QObject {
  Q_OBJECT

  static QString driver(int version) {
    return QString("STAND_IN_DRIVER=%1 LD_LIBRARY_PATH='%2' ").arg(version).arg(MEANDER_STAND_IN_DRIVER);
  }
  static QString gpu(const char* behaviour) {
    // AddressSanitizer would insist on being loaded first.
    return QString("ASAN_OPTIONS=verify_asan_link_order=0 STAND_IN_GPU=%1 LD_PRELOAD='%2' ")
        .arg(behaviour, MEANDER_STAND_IN_GPU);
  }

 private slots:
  void autoGivesTheCpusAnswerAndCudaAPlainError_data() {
    QTest::addColumn<QString>("machine");
    QTest::addColumn<QByteArray>("reason");
    QTest::newRow("no driver") << driver(0) << QByteArray("no NVIDIA driver is installed");
    QTest::newRow("old driver") << driver(11040) << QByteArray("driver supports CUDA 11, and this build needs");
    QTest::newRow("no device") << driver(13000) << QByteArray("no NVIDIA GPU is visible");
    QTest::newRow("full") << gpu("full") << QByteArray("the GPU's memory has run out");
    QTest::newRow("fault") << gpu("fault") << QByteArray("CUDA failed: unspecified launch failure");
  }
  void autoGivesTheCpusAnswerAndCudaAPlainError() {
    QFETCH(QString, machine);
    QFETCH(QByteArray, reason);
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(3));
    const QString command = "\"$CLI\" analyze a.dump --cutoff 1.2 --format csv --atoms-out atoms.csv --backend ";
    const Outcome expected = folder.shell(command + "cpu");
    const QByteArray atoms = folder.read("atoms.csv");
    QCOMPARE(csvRows(expected.out).size(), 18);
    folder.write("atoms.csv", "old");

    const Outcome refused = folder.shell(machine + command + "cuda");
    QVERIFY_EXIT(refused, 1);
    QVERIFY_CONTAINS(refused.err, reason);
    QCOMPARE(refused.out, "");
    QCOMPARE(folder.read("atoms.csv"), "old");

    const Outcome outcome = folder.shell(machine + command + "auto");
    QVERIFY_EXIT(outcome, 0);
    QCOMPARE(outcome.err.count("Computing on the CPU: "), 1);
    QVERIFY_CONTAINS(outcome.err, reason);
    QCOMPARE(outcome.out, expected.out);
    QCOMPARE(folder.read("atoms.csv"), atoms);

    const Outcome example = folder.shell(machine + "'" MEANDER_EXAMPLE "'");
    QVERIFY_EXIT(example, 0);
    QVERIFY_CONTAINS(example.out, "tau_factor 1.0000 tau_gradient 1.4142 tau_geodesic 1.4142 tau_flux 1.0000 (cpu)");
    QVERIFY_CONTAINS(example.out, "staircase: tau_factor 2.0000");
  }

  void poresFallBackToo_data() { autoGivesTheCpusAnswerAndCudaAPlainError_data(); }
  void poresFallBackToo() {
    QFETCH(QString, machine);
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0, 1));
    const QString command =
        "\"$CLI\" analyze a.dump --phase pores --radius 0.4 --probe 0 --voxel 0.25 --axis x --format csv";
    const Outcome outcome = folder.shell(machine + command);
    QVERIFY_EXIT(outcome, 0);
    QVERIFY_CONTAINS(outcome.err, "Computing on the CPU: ");
    QVERIFY(csvRows(outcome.out).value(0)["tau_factor"].toDouble() > 1);
    QCOMPARE(outcome.out, folder.shell(command + " --backend cpu").out);
    QVERIFY_EXIT(folder.shell(machine + command + " --backend cuda"), 1);
  }

  void aSolveThatDoesNotConvergeKeepsItsRowAndEndsInThree() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0));
    const QString command =
        gpu("stall") + "\"$CLI\" analyze --cutoff 1.2 --axis x --boundary electrodes -o out.json a.dump ";
    for (const char* more : {"", "--resume"}) {
      const Outcome outcome = folder.shell(command + more);
      QVERIFY_EXIT(outcome, 3);
      const auto rows = jsonRows(folder.read("out.json"));
      QCOMPARE(rows.size(), 1);
      QCOMPARE(rows[0]["converged"], false);
      QVERIFY(rows[0]["note"].toString().contains("did not converge"));
    }
    QVERIFY_EXIT(folder.shell(command + "missing.dump"), 1);
  }

  void theDoctorTellsWhyThereIsNoGpu() {
    const Outcome outcome = Workspace().shell("unset DISPLAY WAYLAND_DISPLAY; " + driver(11040) + "\"$CLI\" doctor");
    QVERIFY_EXIT(outcome, 0);
    for (const char* part : {"Meander: ", "for CUDA up to 11.4\n", "\nGPU: none usable",
                             "\nBack end: cpu, because the NVIDIA driver supports CUDA 11", "\nOpenGL: not checked"}) {
      QVERIFY_CONTAINS(outcome.out, part);
    }
  }
};

MEANDER_SUITE(DeviceFaultTest);

}  // namespace meander::test

#include "device_test.moc"
