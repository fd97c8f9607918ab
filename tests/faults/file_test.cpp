#include <linux/capability.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "core/output/output_file.hpp"
#include "tests/unit/cli/program.hpp"

namespace meander::test {

/// BadInputTest has the full disk.
class FileFaultTest : public QObject {
  Q_OBJECT

  static constexpr int kFrames = 40;
  static constexpr const char* kCommand =
      "analyze a.dump --backend cpu --cutoff 1.2 --axis x --atoms-out atoms.csv -o out.csv";

  /// Nobody reads g(r) until `meanwhile` has run, so the run has stalled at a full pipe in mid-file by then.
  static Outcome runAround(const Workspace& folder, const std::function<void(QProcess&)>& meanwhile) {
    QProcess process;
    folder.start(process, QString("exec \"$CLI\" %1 --rdf-out /dev/stdout").arg(kCommand));
    process.waitForStarted();
    for (int wait = 0; wait < 6000 && !QFile::exists(folder.path("out.csv")); ++wait) QTest::qSleep(10);
    meanwhile(process);
    return finish(process);
  }

  QByteArray input_ = latticeTrajectory(kFrames);
  QByteArray rows_;
  QByteArray atoms_;

 private slots:
  void initTestCase() {
    const Workspace folder;
    folder.write("a.dump", input_);
    QVERIFY_EXIT(folder.run(kCommand), 0);
    rows_ = folder.read("out.csv");
    atoms_ = folder.read("atoms.csv");
    QCOMPARE(csvRows(rows_).size(), 2 * kFrames);
  }

  void aReadOnlyFolderIsToldAndLeftAlone() {
    const Workspace folder;
    folder.write("a.dump", input_);
    folder.write("out.csv", "old");
    const auto runUnprivileged = [&](const QString& arguments) {
      QProcess process;
      // So that permissions bind root too. For other users it fails, and is not needed.
      process.setChildProcessModifier([] { ::prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE); });
      folder.start(process, "chmod a-w .; \"$CLI\" " + arguments + "; code=$?; chmod u+w .; exit $code");
      return finish(process);
    };
    for (const QString name : {"out.csv", "new.csv"}) {
      const Outcome outcome = runUnprivileged("analyze a.dump -o " + name);
      QVERIFY_EXIT(outcome, 1);
      QVERIFY_CONTAINS(outcome.err, "cannot write " + name.toUtf8() + ": Permission denied");
    }
    QCOMPARE(folder.read("out.csv"), "old");
    QCOMPARE(folder.names(), QStringList({"a.dump", "out.csv"}));
    QVERIFY_EXIT(runUnprivileged("analyze a.dump --frames 0"), 0);
  }

  void aFileThatVanishesIsReadToItsEnd() {
    const Workspace folder;
    folder.write("a.dump", input_);
    QVERIFY_EXIT(runAround(folder, [&](QProcess&) { QFile::remove(folder.path("a.dump")); }), 0);
    QVERIFY(!QFile::exists(folder.path("a.dump")));
    QCOMPARE(folder.read("out.csv"), rows_);
  }

  void aFileThatGrowsGivesItsWholeFramesAndResumeTheRest() {
    const Workspace folder;
    const qsizetype cut = latticeTrajectory(30).size() + 1000;
    folder.write("a.dump", input_.left(cut));
    QFile simulation(folder.path("a.dump"));
    QVERIFY(simulation.open(QIODevice::Append | QIODevice::Unbuffered));
    const Outcome outcome = runAround(folder, [&](QProcess&) { simulation.write(input_.mid(cut)); });
    QVERIFY_EXIT(outcome, 0);
    QVERIFY_CONTAINS(outcome.err, "unfinished last frame");
    QCOMPARE(csvRows(folder.read("out.csv")).size(), 60);
    QVERIFY_EXIT(folder.run(kCommand + QString(" --resume")), 0);
    QCOMPARE(folder.read("out.csv"), rows_);
    QCOMPARE(folder.read("atoms.csv"), atoms_);
  }

  void aFileThatIsRewrittenKeepsTheRowsSoFar() {
    const Workspace folder;
    folder.write("a.dump", input_);
    const Outcome outcome = runAround(folder, [&](QProcess&) { folder.write("a.dump", latticeFrame(7)); });
    QVERIFY_EXIT(outcome, 1);
    QVERIFY_CONTAINS(outcome.err, "a.dump: the file has shrunk or been rewritten");
    const QByteArray part = folder.read("out.csv");
    QVERIFY(part.endsWith('\n') && part.size() < rows_.size() && rows_.startsWith(part));
  }

  void aKilledRunIsFinishedByResume() {
    const Workspace folder;
    folder.write("a.dump", input_);
    QVERIFY_EXIT(runAround(folder, [](QProcess& process) { process.kill(); }), -1);
    QVERIFY(folder.read("out.csv").size() < rows_.size());
    QVERIFY_EXIT(folder.run(kCommand + QString(" --resume")), 0);
    QCOMPARE(folder.read("out.csv"), rows_);
    QCOMPARE(folder.read("atoms.csv"), atoms_);
  }

  void aKillInMidWriteLeavesTheOldFile() {
    const Workspace folder;
    folder.write("out.csv", "old");
    const std::string path = folder.path("out.csv").toStdString();
    const pid_t writer = ::fork();
    if (writer == 0) {
      OutputFile file(path);
      file.write("half of the n");
      std::raise(SIGKILL);
    }
    int status = 0;
    QVERIFY(::waitpid(writer, &status, 0) == writer && WTERMSIG(status) == SIGKILL);
    QCOMPARE(folder.read("out.csv"), "old");
  }
};

MEANDER_SUITE(FileFaultTest);

}  // namespace meander::test

#include "file_test.moc"
