#include "app/backend_choice.hpp"
#include "tests/soak/memory.hpp"
#include "tests/unit/cli/program.hpp"

namespace meander::test {

class FramesSoak : public QObject {
  Q_OBJECT

 private slots:
  void aLongTrajectoryTakesFlatMemory_data() {
    QTest::addColumn<QString>("flags");
    QTest::addColumn<int>("side");
    QTest::newRow("atoms") << "--cutoff 1.2 --atoms-out atoms.csv" << 8;
    QTest::newRow("pores") << "--phase pores --radius 0.4 --probe 0 --voxel 0.25" << 2;
  }
  void aLongTrajectoryTakesFlatMemory() {
    QFETCH(QString, flags);
    QFETCH(int, side);
    const int frames = qgetenv("MEANDER_SOAK") == "full" ? 1000 : 250;
    const Workspace folder;
    QByteArray trajectory;
    for (int frame = 0; frame < frames; ++frame)
      trajectory += latticeFrame(frame, frame + 1, side + frame % (side / 2 + 1));
    folder.write("a.dump", trajectory);
    const auto backend = chooseBackend(BackendRequest::Auto).backend;
    const bool onGpu = backend->name() == "cuda";

    // A pipe holds some 30 frames' rows, so the program is still running at both samples. Each thread's heap takes
    // some frames to reach its size, so their number must not depend on the machine.
    QProcess process;
    folder.start(process, "exec \"$CLI\" analyze a.dump --axis y --threads 2 --format json " + flags);
    int rows = 0;
    const auto sampleAt = [&](int frame) {
      for (; rows < 2 * frame && (process.canReadLine() || process.waitForReadyRead(240'000));) {
        if (process.canReadLine()) rows += process.readLine().contains("\"converged\":true") ? 1 : 0;
      }
      return std::pair(residentMegabytes(process.processId()),
                       onGpu ? static_cast<double>(backend->freeBytes()) / 1e6 : 0);
    };
    const auto [hostEarly, gpuFreeEarly] = sampleAt(frames / 5);
    const auto [hostLate, gpuFreeLate] = sampleAt(frames - 80);
    const Outcome rest = finish(process);
    QVERIFY_EXIT(rest, 0);
    QCOMPARE(rows + rest.out.count("\"converged\":true"), 2 * frames);
    qInfo("%d frames on %s: %.1f MB, then %.1f MB; on the GPU %+.1f MB", frames, backend->device().c_str(), hostEarly,
          hostLate, gpuFreeEarly - gpuFreeLate);
    QVERIFY(!kMemoryIsMeasurable || hostLate < hostEarly + 2);
    QVERIFY(gpuFreeLate > gpuFreeEarly - 8);
  }
};

MEANDER_SUITE(FramesSoak);

}  // namespace meander::test

#include "frames_test.moc"
