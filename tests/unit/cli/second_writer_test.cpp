#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <QFile>
#include <array>
#include <cerrno>
#include <cstddef>

#include "tests/unit/cli/program.hpp"

namespace meander::test {

class SecondWriterTest : public QObject {
  Q_OBJECT

  static constexpr int kFrames = 40;
  static constexpr int kNoFilter = 77;
  static inline const QString kAnalyze = "analyze a.dump --backend cpu --cutoff 1.2 --axis x ";

  /// Nobody reads g(r) until the process is waited for, so it stalls at a full pipe and cannot finish before.
  static void startStalling(const Workspace& folder, QProcess& process, const QString& flags) {
    folder.start(process, "exec \"$CLI\" " + kAnalyze + flags + " --rdf-out /dev/stdout");
    QVERIFY(process.waitForStarted());
    for (int wait = 0; wait < 6000 && !QFile::exists(folder.path("out.csv")); ++wait) QTest::qSleep(10);
  }

  /// Makes flock fail in this process and its children, as on a Lustre that is mounted without it.
  static void takeLocksAway() {
    std::array<sock_filter, 4> steps{{BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
                                      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_flock, 0, 1),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
                                      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)}};
    const sock_fprog filter{steps.size(), steps.data()};
    if (::prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0 || ::prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter) != 0) {
      ::_exit(kNoFilter);
    }
  }

 private slots:
  void itIsRefusedOnAnyOutput() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(kFrames));
    QVERIFY(QFile::link("out.csv", folder.path("link.csv")));
    QProcess first;
    startStalling(folder, first, "-o out.csv --clusters-out side.csv");
    for (const QString& arguments :
         {kAnalyze + "-o out.csv --resume", kAnalyze + "-o out.csv --overwrite", kAnalyze + "-o link.csv",
          kAnalyze + "-o new.csv --edges-out ./side.csv", QString("info a.dump -o out.csv")}) {
      const Outcome second = folder.run(arguments);
      QVERIFY_EXIT(second, 2);
      QVERIFY_CONTAINS(second.err, "another process is writing");
    }
    QVERIFY_EXIT(folder.run(kAnalyze + "--frames 0 -o other.csv"), 0);
    QVERIFY_EXIT(finish(first), 0);
    QCOMPARE(csvRows(folder.read("out.csv")).size(), 2 * kFrames);
    QCOMPARE(folder.names(), QStringList({"a.dump", "link.csv", "other.csv", "out.csv", "side.csv"}));
  }

  void ofFourThatStartTogetherOneWrites() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(kFrames));
    // The one that writes stalls at the pipe until the three others have ended.
    const QString script = R"(
      touch codes
      for task in 1 2 3 4; do
        ("$CLI" %1 -o out.csv --resume --rdf-out /dev/stdout; echo $? >>codes) &
      done | {
        for wait in $(seq 1200); do [ $(wc -l <codes) -lt 3 ] && sleep 0.05; done
        cat >/dev/null
      })";
    QVERIFY_EXIT(folder.shell(script.arg(kAnalyze)), 0);
    QCOMPARE(folder.read("codes"), "2\n2\n2\n0\n");
    QCOMPARE(folder.read("out.csv"), folder.run(kAnalyze + "--format csv").out);
  }

  void aKilledRunBlocksNobody() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(kFrames));
    QProcess first;
    startStalling(folder, first, "-o out.csv");
    first.kill();
    QVERIFY_EXIT(finish(first), -1);
    QVERIFY_EXIT(folder.run(kAnalyze + "-o out.csv --resume"), 0);
    QCOMPARE(csvRows(folder.read("out.csv")).size(), 2 * kFrames);
    QCOMPARE(folder.names(), QStringList({"a.dump", "out.csv"}));
  }

  void aFileSystemWithoutLocksStillServes() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(2));
    QProcess process;
    process.setChildProcessModifier(takeLocksAway);
    folder.start(process, "exec \"$CLI\" " + kAnalyze + "-o out.csv --resume");
    const Outcome outcome = finish(process);
    if (outcome.code == kNoFilter) QSKIP("This system cannot filter system calls.");
    QVERIFY_EXIT(outcome, 0);
    QCOMPARE(csvRows(folder.read("out.csv")).size(), 4);
    QCOMPARE(folder.names(), QStringList({"a.dump", "out.csv"}));
  }
};

MEANDER_SUITE(SecondWriterTest);

}  // namespace meander::test

#include "second_writer_test.moc"
