#include "tests/unit/cli/mpirun.hpp"

namespace meander::test {

/// The launcher's variables reach meander-cli through scripts, wrappers and other MPI programs.
class ForeignJobTest : public QObject {
  Q_OBJECT

  /// Makes f0.dump and f1.dump, and a script job.sh in which $R is the rank.
  static void prepare(const Workspace& folder, const QByteArray& script = {}) {
    folder.write("f0.dump", latticeTrajectory(4));
    folder.write("f1.dump", latticeTrajectory(3));
    folder.write("job.sh", "set -e\nR=$OMPI_COMM_WORLD_RANK\n" + script + '\n');
  }

  static QByteArray rowsOf(const Workspace& folder, int file) {
    return folder.run(QString("analyze f%1.dump --format csv").arg(file)).out;
  }

  static bool hasHiddenFiles(const Workspace& folder) { return folder.names().first().startsWith('.'); }

 private slots:
  void init() { skipWithoutOpenMpi(); }

  void eachRankAnalysesItsOwnFile_data() {
    QTest::addColumn<QString>("command");
    QTest::addColumn<QByteArray>("script");
    const QByteArray own = R"("$CLI" analyze f$R.dump -o out$R.csv)";
    QTest::newRow("script") << "sh job.sh" << own;
    QTest::newRow("exec") << "sh job.sh" << "exec " + own;
    QTest::newRow("loop") << "sh job.sh" << "for n in 0 $(seq $R) 9; do " + own + "; done";
    QTest::newRow("MPI program") << "'" MEANDER_MPI_HOST "' 'sh job.sh'" << own;
    QTest::newRow("redirected") << "sh job.sh" << QByteArray(R"("$CLI" analyze f$R.dump --format csv >out$R.csv)");
  }
  void eachRankAnalysesItsOwnFile() {
    QFETCH(QString, command);
    QFETCH(QByteArray, script);
    const Workspace folder;
    prepare(folder, script);
    QVERIFY_EXIT(folder.shell(mpirun(2) + command), 0);
    QCOMPARE(folder.read("out0.csv"), rowsOf(folder, 0));
    QCOMPARE(folder.read("out1.csv"), rowsOf(folder, 1));
    QVERIFY(!hasHiddenFiles(folder));
  }

  void theLauncherGivesEachRankAnotherCommand() {
    const Workspace folder;
    prepare(folder);
    QVERIFY_EXIT(folder.shell(mpirun(1) + R"("$CLI" analyze f0.dump -o out0.csv : -n 1 "$CLI" analyze f1.dump )"
                                          R"(-o out1.csv : -n 1 "$CLI" info f0.dump : -n 1 true)"),
                 0);
    QCOMPARE(folder.read("out0.csv"), rowsOf(folder, 0));
    QCOMPARE(folder.read("out1.csv"), rowsOf(folder, 1));
  }

  void oneCommandInEachRanksOwnFolder() {
    const Workspace folder;
    prepare(folder, R"(mkdir $R; cp f$R.dump $R/f.dump; cd $R; exec "$@")");
    QVERIFY_EXIT(folder.shell(mpirun(2) + R"(sh job.sh "$CLI" analyze f.dump --axis z -o out.json)"), 0);
    QCOMPARE(jsonRows(folder.read("0/out.json")).size(), 8);
    QCOMPARE(jsonRows(folder.read("1/out.json")).size(), 6);
  }

  void onlySomeRanksCall_data() {
    QTest::addColumn<QString>("command");
    QTest::newRow("script") << "sh job.sh";
    QTest::newRow("MPI program") << "'" MEANDER_MPI_HOST "' 'sh job.sh'";
  }
  void onlySomeRanksCall() {
    QFETCH(QString, command);
    const Workspace folder;
    prepare(folder, R"(if [ $R != 1 ]; then "$CLI" analyze f0.dump -o out.csv; fi)");
    QVERIFY_EXIT(folder.shell(mpirun(3) + command), 0);
    QCOMPARE(folder.read("out.csv"), rowsOf(folder, 0));
    QVERIFY(!hasHiddenFiles(folder));
  }

  void everyRankOfAnMpiProgramGetsTheRowsAndTheExitCode() {
    const Workspace folder;
    prepare(folder, R"sh(rows=$("$CLI" analyze f0.dump --format csv); echo "$rows" >captured$R
                         "$CLI" analyze bad.dump -o out.json || echo $? >code$R)sh");
    folder.write("bad.dump", latticeTrajectory(20) + damagedFrame(5000) + latticeFrame(6000));
    QVERIFY_EXIT(folder.shell(mpirun(2) + "'" MEANDER_MPI_HOST "' 'sh job.sh'"), 0);
    for (const QString rank : {"0", "1"}) {
      QCOMPARE(folder.read("captured" + rank), rowsOf(folder, 0));
      QCOMPARE(folder.read("code" + rank), "1\n");
    }
    QCOMPARE(jsonRows(folder.read("out.json")).size(), 21 * 6);
  }

  void oneCommandOnAllRanksIsShared_data() {
    QTest::addColumn<QString>("command");
    QTest::addColumn<QByteArray>("script");
    const QByteArray same = R"("$CLI" analyze f0.dump --format csv)";
    QTest::newRow("env") << QString("env X=1 " + same) << QByteArray();
    QTest::newRow("wrapper that execs") << QString("sh job.sh " + same) << QByteArray(R"(exec "$@")");
    QTest::newRow("wrapper that stays") << QString("sh job.sh " + same) << QByteArray(R"("$@"; true)");
    QTest::newRow("script") << "sh job.sh" << same;
    QTest::newRow("joined by a colon") << QString(same + " : -n 1 " + same + " --threads 1") << QByteArray();
  }
  void oneCommandOnAllRanksIsShared() {
    QFETCH(QString, command);
    QFETCH(QByteArray, script);
    const Workspace folder;
    prepare(folder, script);
    const Outcome outcome = folder.shell(mpirun(2) + command);
    QVERIFY_EXIT(outcome, 0);
    QCOMPARE(outcome.out, rowsOf(folder, 0));
    QVERIFY2(!outcome.err.contains("left this command"), outcome.err.constData());
    QVERIFY(!hasHiddenFiles(folder));
  }

  void aScriptMayCallTwiceOnAllRanks() {
    const Workspace folder;
    prepare(folder, R"(for n in 0 1; do "$CLI" analyze f$n.dump -o out$n.csv; done)");
    QVERIFY_EXIT(folder.shell(mpirun(3) + "sh job.sh"), 0);
    QCOMPARE(folder.read("out0.csv"), rowsOf(folder, 0));
    QCOMPARE(folder.read("out1.csv"), rowsOf(folder, 1));
  }

  void slurmsVariablesAloneStartNoMpi() {
    const Workspace folder;
    prepare(folder);
    for (const QString variables :
         {"PMI_RANK=1 PMI_SIZE=4 PMI_JOBID=7.0", "PMIX_RANK=1 SLURM_STEP_NUM_TASKS=4 PMIX_NAMESPACE=slurm.pmix.7.0"}) {
      QVERIFY_EXIT(folder.shell(variables + R"( sh -c '"$CLI" analyze f1.dump -o out.csv; exit $?')"), 0);
      QCOMPARE(folder.read("out.csv"), rowsOf(folder, 1));
    }
  }
};

MEANDER_SUITE(ForeignJobTest);

}  // namespace meander::test

#include "foreign_job_test.moc"
