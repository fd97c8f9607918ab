#include <malloc.h>

#include <QLoggingCategory>
#include <QOpenGLContext>
#include <QOpenGLWidget>
#include <QPointer>

#include "tests/soak/memory.hpp"
#include "tests/soak/monkey.hpp"
#include "ui/panels/study/recovery.hpp"

namespace meander::test {

/// QT_LOGGING_RULES=soak.debug=true lists the actions.
Q_LOGGING_CATEGORY(soakLog, "soak", QtInfoMsg)

class WindowSoak : public QObject {
  Q_OBJECT

  static double heapMegabytes() {
#if __GLIBC_PREREQ(2, 33)
    const auto heap = ::mallinfo2();
#else
    const auto heap = ::mallinfo();
#endif
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
  }

  /// Back to the dumbbell as it opens, with nothing running.
  static void calmDown(Driver& user) {
    user.document.setSolverDelay({});
    user.document.cancel();
    user.window.open({user.path("dumbbell.dump").toStdString()});
    user.settle();
    user.window.resize(900, 600);
    user.view.picture();
    user.settle();
  }

  /// A driver keeps what the heaviest frame needed for as long as its context lasts, and the frame buffers follow the
  /// view's size. Lost buffers and textures still count, since the contexts share them. With Mesa, about one new
  /// context in four holds 26 MB more for a while, so this is the least of several; a leak would be in all of them.
  static double heapWithNewContext(Driver& user) {
    constexpr int kContexts = 6;
    const QSize least = user.view.minimumSize();
    user.view.setFixedSize(least);
    double heap = kInfinity;
    for (int k = 0; k < kContexts; ++k) {
      const QPointer<QOpenGLWidget> canvas = user.view.findChild<QOpenGLWidget*>();
      canvas->context()->create();
      Driver::waitFor([&] { return canvas.isNull(); }, "a new canvas");
      user.view.picture();
      heap = std::min(heap, heapMegabytes());
    }
    user.view.setMaximumSize(QWIDGETSIZE_MAX, QWIDGETSIZE_MAX);
    return heap;
  }

 private slots:
  void randomActionsLeaveTheAnswersAndTheMemoryAsTheyWere() {
    constexpr int kRounds = 4;
    const int actions = qgetenv("MEANDER_SOAK") == "full" ? 2000 : 200;
    Driver user({900, 600});
    user.openDumbbell();
    const std::vector<Row> rows = user.document.rows();
    const QStringList files{
        user.path("dumbbell.dump"),
        user.file("open.dump", dumbbellDump().replace("pp pp pp", "ff ff ff")),
        user.file("spheres.dump", dumbbellDump().replace("c_pe", "radius").replace(QByteArray(" -"), " 1.")),
        user.file("cut.dump", dumbbellDump().left(700)),
        user.file("core.npy", greyCoreFile()),
        user.file("layers.npy", layersFile()),
        QString::fromStdString(sourcePath("tests/data/formats/phases.npy")),
        user.file("running.dump", dumbbellDump())};
    user.window.follower().setInterval(std::chrono::milliseconds(20));
    const Recovery recovery(user.window, std::chrono::milliseconds(100));
    Monkey monkey(user, qEnvironmentVariableIntValue("MEANDER_SOAK_SEED"), files);

    std::vector<double> heap;
    std::vector<double> gpuFree;
    for (int done = 1; done <= actions; ++done) {
      const QString action = monkey.act();
      qCDebug(soakLog) << done << action;
      if (done % (actions / kRounds) != 0) continue;
      calmDown(user);
      QCOMPARE(user.view.failure(), "");
      QVERIFY(std::ranges::equal(user.document.rows(), rows, {}, &Row::tauFactor, &Row::tauFactor));
      QTest::qWait(Document::kIdleBeforeReturningMemory + std::chrono::milliseconds(300));
      const auto backend = user.document.backend();
      const double heapBefore = heapMegabytes();
      heap.push_back(heapWithNewContext(user));
      gpuFree.push_back(backend->name() == "cuda" ? static_cast<double>(backend->freeBytes()) / 1e6 : 0);
      qInfo("%d actions on %s: heap %.1f MB (%.1f with the old context), resident %.1f MB; on the GPU %+.1f MB", done,
            backend->device().c_str(), heap.back(), heapBefore, residentMegabytes(QCoreApplication::applicationPid()),
            gpuFree.front() - gpuFree.back());
    }
    // The first half fills the caches of fonts, icons and shaders.
    QVERIFY(!kMemoryIsMeasurable || heap.back() < heap[kRounds / 2 - 1] + 20);
    QVERIFY(gpuFree.back() > gpuFree[kRounds / 2 - 1] - 64);
  }

  void memoryDoesNotGrowWithTheNumberOfSamples() {
    constexpr int kSamples = 20;
    Driver user({1100, 700});
    const QByteArray core =
        volumeFile(48, 48, 48, [](int x, int y, int z) { return noiseAt(x / 4, y / 4, z / 4) < 22 ? 1 : 0; });
    std::vector<std::string> files;
    files.reserve(kSamples);
    for (int k = 0; k < kSamples; ++k)
      files.push_back(
          user.file(QString("scan-%1%2.npy").arg(QChar('a' + k / 26), QChar('a' + k % 26)), core).toStdString());
    const auto heapAfterVisiting = [&](int samples) {
      user.view.setUpdatesEnabled(false);
      user.window.open({files.front(), [](Settings& settings) { settings.axis = 1; }},
                       {files.begin() + 1, files.begin() + samples});
      user.settle();
      for (int k = 0; k < samples; ++k) user.pick("nextSample");
      user.view.setUpdatesEnabled(true);
      return heapWithNewContext(user);
    };
    const double few = heapAfterVisiting(3);
    const double many = heapAfterVisiting(kSamples);
    QCOMPARE(user.window.study().samples().size(), kSamples);
    qInfo("heap with 3 samples %.1f MB, with %d samples %.1f MB", few, kSamples, many);
    // One float for each voxel of the other samples would take 7.5 MB.
    QVERIFY(!kMemoryIsMeasurable || many < few + 4);
  }
};

MEANDER_SUITE(WindowSoak);

}  // namespace meander::test

#include "window_test.moc"
