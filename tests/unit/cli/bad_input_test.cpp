#include "tests/unit/cli/program.hpp"

namespace meander::test {

class BadInputTest : public QObject {
  Q_OBJECT

 private slots:
  void aRefusalNamesItsCauseAndChangesNoFile_data() {
    QTest::addColumn<int>("code");
    QTest::addColumn<QByteArray>("cause");
    const auto add = [](const char* arguments, int code, const char* cause) {
      QTest::newRow(arguments) << code << QByteArray(cause);
    };
    add("analyze missing.dump -o old.csv", 1, "missing.dump");
    add("analyze empty.dump -o old.csv", 1, "empty");
    add("analyze damaged.dump -o old.csv --atoms-out new.csv", 1, "oops");
    add("info damaged.dump", 1, "oops");
    add("info a.dump --frame 2", 1, "has 2 frames");
    add("analyze a.dump --frames 2", 1, "has 2 frames");
    add("analyze a.dump --frames -3", 1, "has 2 frames");
    add("analyze a.dump --frames 1:1", 1, "chooses none");
    add("analyze a.dump --where 'c_pe < 0' -o old.csv", 1, "c_pe");
    add("analyze a.dump --bulk missing.dump", 1, "missing.dump");
    add("analyze a.dump -o nowhere/out.csv", 1, "cannot write nowhere/out.csv");
    add("analyze a.dump -o old.csv --edges-out nowhere/e.csv", 1, "cannot write nowhere/e.csv");
    add("analyze a.dump -o /dev/full", 1, "No space left");
    add("analyze a.dump >/dev/full", 1, "cannot write standard output");
    add("info a.dump >/dev/full", 1, "cannot write standard output");
    add("analyze", 2, "FILE");
    add("a.dump", 2, "info, analyze or doctor");
    add("--cutoff=3 analyze a.dump", 2, "--cutoff=3");
    add("analyze a.dump --colour red", 2, "--colour");
    add("analyze a.dump --cutoff 0", 2, "greater than 0");
    add("analyze a.dump --cutoff -1", 2, "greater than 0");
    add("analyze a.dump --cutoff nan", 2, "greater than 0");
    add("analyze a.dump --cutoff 1,2", 2, "--cutoff: expected a number");
    add("analyze a.dump --cutoff 1=2", 2, "A-B=value");
    add("analyze a.dump --axis w", 2, "x, y, z, all");
    add("analyze a.dump --frames ::0", 2, "step");
    add("analyze a.dump --frames 1:2:3:4", 2, "START:STOP:STEP");
    add("analyze a.dump --threads 0", 2, "1 or more");
    add("analyze a.dump --electrodes 5,1", 2, "below");
    add("analyze a.dump --cell 1,2", 2, "three lengths");
    add("analyze a.dump --where 'x <'", 2, "x <");
    add("analyze a.dump --input-format nonsense", 2, "nonsense");
    add("analyze a.dump --resume", 2, "needs -o");
    add("analyze a.dump -o --check", 2, "expected a file");
    add("analyze a.dump -o out.csv.gz", 2, "not compressed");
    add("analyze a.dump --edges-out edges.vtp", 2, "only --atoms-out");
    add("analyze a.dump -o a.dump", 2, "overwrite the input");
    add("analyze a.dump >>a.dump", 2, "overwrite the input");
    add("analyze a.dump --atoms-out ./link.dump", 2, "overwrite the input");
    add("analyze damaged.dump --bulk a.dump --atoms-out a.dump", 2, "overwrite the input");
    add("info a.dump -o link.dump", 2, "overwrite the input");
    add("analyze a.dump -o new.csv --edges-out ./new.csv", 2, "two outputs");
  }
  void aRefusalNamesItsCauseAndChangesNoFile() {
    QFETCH(int, code);
    QFETCH(QByteArray, cause);
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(2));
    folder.write("damaged.dump", damagedFrame(0));
    folder.write("empty.dump", "");
    folder.write("old.csv", "old");
    QVERIFY(QFile::link("a.dump", folder.path("link.dump")));
    const QStringList names = folder.names();

    const Outcome outcome = folder.run(QTest::currentDataTag());
    QVERIFY_EXIT(outcome, code);
    QVERIFY_CONTAINS(outcome.err, cause);
    QCOMPARE(outcome.out, "");
    QCOMPARE(folder.names(), names);
    QCOMPARE(folder.read("old.csv"), "old");
    QCOMPARE(folder.read("a.dump"), latticeTrajectory(2));
  }

  void aBadFrameOrFileCostsOnlyItsOwnRows() {
    const Workspace folder;
    folder.write("1.dump", "");
    folder.write("2.dump", latticeFrame(0) + damagedFrame(100) + latticeFrame(200));
    folder.write("4.dump", latticeFrame(300));
    const Outcome outcome =
        folder.run("analyze 1.dump 2.dump 3.dump 4.dump --axis x --boundary periodic --format json");
    QVERIFY_EXIT(outcome, 1);
    QCOMPARE(integersOf(jsonRows(outcome.out), "timestep"), QList({0, 200, 300}));
    QCOMPARE(outcome.err.count("error: "), 3);
  }

  void aCutOffLastFrameIsAWarning() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(3).chopped(500));
    const Outcome outcome = folder.run("analyze a.dump --cutoff 1.2 --axis x --boundary periodic --format json");
    QVERIFY_EXIT(outcome, 0);
    QCOMPARE(integersOf(jsonRows(outcome.out), "frame"), QList({0, 1}));
    QCOMPARE(outcome.err.count("warning: a.dump"), 1);
  }

  void aRowThatCannotBeComputedIsNoFailure() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0, 0, 2) + latticeFrame(1, 0, 0).replace("0 0\n", "0 8\n"));
    const Outcome outcome = folder.run(
        "analyze a.dump --cutoff 1.2 --axis x --boundary electrodes --format json --check --atoms-out atoms.csv "
        "--paths-out paths.csv --profile-out profile.csv --rdf-out rdf.csv");
    QVERIFY_EXIT(outcome, 0);
    const auto rows = jsonRows(outcome.out);
    QCOMPARE(integersOf(rows, "atoms"), QList({8, 0}));
    for (const QJsonObject& row : rows) QVERIFY(row["tau_factor"].isNull() && !row["note"].toString().isEmpty());
  }

  void aFullDiskLeavesWholeFrames() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(30));
    const QString command = "\"$CLI\" analyze a.dump --cutoff 1.2 --backend cpu --format csv";
    const Outcome outcome = folder.shell("ulimit -f 40; " + command + " -o out.csv");
    QVERIFY_EXIT(outcome, 1);
    QVERIFY_CONTAINS(outcome.err, "cannot write out.csv");
    const QByteArray written = folder.read("out.csv");
    QVERIFY(written.endsWith('\n') && folder.shell(command).out.startsWith(written));
    QCOMPARE(csvRows(written).size() % 6, 0);

    QVERIFY_EXIT(folder.shell("ulimit -f 1; " + command + " -o out.csv"), 1);
    QCOMPARE(folder.read("out.csv"), written);
    QCOMPARE(folder.names(), QStringList({"a.dump", "out.csv"}));
  }

  void aRedirectionIsWrittenInPlace() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0));
    const QString command = "\"$CLI\" analyze a.dump --cutoff 1.2 --format csv";
    folder.shell("{ echo before; " + command + " -o /dev/stdout; echo after; } >log");
    QCOMPARE(folder.read("log"), "before\n" + folder.shell(command).out + "after\n");
  }

  void namesStayText() {
    const Workspace folder;
    folder.write("=1+1,\"a\".dump", latticeFrame(0));
    const QString flags = " --cutoff 1.2 --format ";
    QCOMPARE(csvRows(folder.run("analyze =*" + flags + "csv").out).value(0)["file"], "'=1+1,\"a\".dump");
    QCOMPARE(jsonRows(folder.run("analyze =*" + flags + "json").out).value(0)["file"], "=1+1,\"a\".dump");
    const Outcome latin =
        folder.shell("mv =* \"$(printf 'caf\\351')\"; \"$CLI\" analyze caf*" + flags + "json; rm caf*");
    QCOMPARE(jsonRows(latin.out).value(0)["file"], "caf\uFFFD");
  }
};

MEANDER_SUITE(BadInputTest);

}  // namespace meander::test

#include "bad_input_test.moc"
