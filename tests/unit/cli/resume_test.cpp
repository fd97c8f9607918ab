#include <csignal>

#include "tests/unit/cli/program.hpp"

namespace meander::test {

class ResumeTest : public QObject {
  Q_OBJECT

 private slots:
  void anInterruptedRunLeavesAValidFileThatResumeFinishes() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(40));
    const QString command = "analyze a.dump --backend cpu --clusters-out clusters.csv -o out.csv";
    QVERIFY_EXIT(folder.run(command), 0);
    const QByteArray whole = folder.read("out.csv");
    const QByteArray clusters = folder.read("clusters.csv");
    QVERIFY(QFile::remove(folder.path("out.csv")));

    // Nobody reads g(r) yet, so the run stalls at a full pipe and cannot finish before the signal.
    QProcess process;
    folder.start(process, "exec \"$CLI\" " + command + " --rdf-out /dev/stdout");
    QVERIFY(process.waitForStarted());
    for (int wait = 0; wait < 6000 && !QFile::exists(folder.path("out.csv")); ++wait) QTest::qSleep(10);
    QCOMPARE(::kill(static_cast<pid_t>(process.processId()), SIGINT), 0);
    const Outcome interrupted = finish(process);
    QVERIFY_EXIT(interrupted, -1);
    QVERIFY_CONTAINS(interrupted.err, "--resume");
    const QByteArray part = folder.read("out.csv");
    QVERIFY(part.endsWith('\n') && part.size() < whole.size() && whole.startsWith(part));
    QCOMPARE(csvRows(part).size() % 6, 0);

    QVERIFY_EXIT(folder.run(command + " --resume"), 0);
    QCOMPARE(folder.read("out.csv"), whole);
    QCOMPARE(folder.read("clusters.csv"), clusters);
    QCOMPARE(folder.names(), QStringList({"a.dump", "clusters.csv", "out.csv"}));
  }

  void aFileCutAnywhereIsFinishedExactly_data() {
    QTest::addColumn<QString>("rows");
    QTest::addColumn<QString>("atoms");
    QTest::newRow("CSV") << "out.csv" << "atoms.csv";
    QTest::newRow("JSON and a dump") << "out.json" << "atoms.dump";
    QTest::newRow("XYZ") << "out.csv" << "atoms.xyz";
    QTest::newRow("VTK") << "out.json" << "atoms.vtp";
  }
  void aFileCutAnywhereIsFinishedExactly() {
    QFETCH(QString, rows);
    QFETCH(QString, atoms);
    const Workspace folder;
    folder.write("=a,\"1.in", latticeTrajectory(2) + damagedFrame(200) + latticeFrame(300, 7));
    folder.write("b.in", latticeFrame(400, 8) + latticeFrame(500, 9));
    const QString command =
        QString("analyze *.in --backend cpu --axis y --paths-out paths.csv -o %1 --atoms-out %2 --resume")
            .arg(rows, atoms);
    QVERIFY_EXIT(folder.run(command), 1);
    const QMap<QString, QByteArray> whole = folder.contents();

    const qsizetype size = whole[rows].size();
    for (const qsizetype length : {qsizetype{0}, qsizetype{5}, size / 5, size / 2,
                                   whole[rows].indexOf('\n', size * 3 / 4) + 1, size - 1, size}) {
      folder.write(rows, whole[rows].left(length));
      const Outcome outcome = folder.run(command);
      QVERIFY_EXIT(outcome, 1);
      QCOMPARE(outcome.err.count("oops"), 1);
      QCOMPARE(folder.names(), whole.keys());
      for (const QString& name : whole.keys()) QVERIFY2(folder.read(name) == whole[name], qPrintable(name));
    }
  }

  void aLongerRangeExtendsAShorterRun() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(4));
    const QString command = "analyze a.dump --backend cpu --format csv ";
    QVERIFY_EXIT(folder.run(command + "-o out --frames :2"), 0);
    QVERIFY_EXIT(folder.run(command + "-o out --resume"), 0);
    QCOMPARE(folder.read("out"), folder.run(command).out);
  }

  void aRepairedInputIsFilledIn_data() {
    QTest::addColumn<QString>("outputs");
    QTest::addColumn<QString>("file");
    QTest::addColumn<QByteArray>("broken");
    for (const char* outputs : {"-o out.csv", "-o out.json --atoms-out atoms.dump --paths-out paths.csv",
                                "-o out.csv --atoms-out atoms.vtp --clusters-out clusters.csv"}) {
      QTest::addRow("empty, %s", outputs) << outputs << "c.in" << QByteArray();
      QTest::addRow("damaged, %s", outputs) << outputs << "c.in" << damagedFrame(0) + latticeFrame(100, 2);
      QTest::addRow("cut off, %s", outputs) << outputs << "b.in" << latticeTrajectory(2).chopped(100);
      QTest::addRow("the first, %s", outputs) << outputs << "a.in" << QByteArray("rubbish");
    }
  }
  void aRepairedInputIsFilledIn() {
    QFETCH(QString, outputs);
    QFETCH(QString, file);
    QFETCH(QByteArray, broken);
    const Workspace unbroken;
    const Workspace folder;
    for (const Workspace* each : {&unbroken, &folder}) {
      for (const char* name : {"a.in", "b.in", "c.in"}) each->write(name, latticeTrajectory(2));
      each->write("d.in", latticeFrame(0, 5) + damagedFrame(100) + latticeFrame(200, 6));
      each->write("e.in", latticeFrame(0, 7) + latticeFrame(100, 8));
    }
    const QString command = "analyze *.in --backend cpu --axis y --resume " + outputs;
    QVERIFY_EXIT(unbroken.run(command), 1);
    folder.write(file, broken);
    QVERIFY_EXIT(folder.run(command), 1);
    folder.write(file, unbroken.read(file));
    const Outcome outcome = folder.run(command);
    QVERIFY_EXIT(outcome, 1);
    QCOMPARE(outcome.err.count("error:"), 1);
    QCOMPARE(folder.names(), unbroken.names());
    for (const QString& name : folder.names()) QVERIFY2(folder.read(name) == unbroken.read(name), qPrintable(name));
  }

  void rowsAfterARepairedFileAreNotSolvedAgain() {
    const Workspace folder;
    for (const char* name : {"a.in", "c.in", "d.in"}) folder.write(name, latticeFrame(0, 1));
    folder.write("b.in", "");
    const QString command = "analyze *.in --backend cpu --cutoff 1.2 --axis y --resume -o out.csv";
    QVERIFY_EXIT(folder.run(command), 1);
    folder.write("b.in", latticeFrame(0, 2));
    folder.write("out.csv", folder.read("out.csv").replace("c.in,0,0,", "c.in,0,777,"));
    QVERIFY_EXIT(folder.run(command), 0);
    QStringList places;
    for (const auto& row : csvRows(folder.read("out.csv"))) places << row["file"] + ' ' + row["timestep"];
    places.removeDuplicates();
    QCOMPARE(places, QStringList({"a.in 0", "b.in 0", "c.in 777", "d.in 0"}));
  }

  void itNoticesACountThatChangesAnOutput() {
    for (const QString rows : {"out.csv", "out.json"}) {
      const Workspace folder;
      folder.write("a.dump", latticeTrajectory(3));
      const QString command = "analyze a.dump --cutoff 1.2 --axis x --resume --bottlenecks-out necks.csv -o " + rows;
      QVERIFY_EXIT(folder.run(command + " --paths-out paths.csv --frames :2"), 0);
      const auto before = folder.contents();
      for (const char* count : {" --path-count 3", " --bottleneck-count 3"}) {
        const Outcome outcome = folder.run(command + " --paths-out paths.csv" + count);
        QVERIFY_EXIT(outcome, 2);
        QVERIFY_CONTAINS(outcome.err, "other settings");
        QVERIFY(folder.contents() == before);
      }
      QVERIFY_EXIT(folder.run(command + " --path-count 3 --threads 1"), 0);
    }
  }

  void itContinuesNoTableWithAnother() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(3));
    const QString command = "analyze a.dump --cutoff 1.2 --axis x --resume -o out.csv ";
    QVERIFY_EXIT(folder.run(command + "--profile-out side.csv --frames :2"), 0);
    const auto before = folder.contents();
    QVERIFY_EXIT(folder.run(command + "--convergence-out side.csv"), 2);
    QVERIFY(folder.contents() == before);
  }

  void itRefusesToMixRuns_data() {
    QTest::addColumn<QString>("format");
    QTest::addColumn<QString>("flags");
    for (const char* format : {"csv", "json"}) {
      for (const char* flags :
           {"--cutoff 1.25", "--axis all", "--axis y", "--boundary electrodes", "--slab 0.5", "--types 1",
            "--pair-factor 1-2=2", "--frames 1:", "--frames ::2", "--frames :2", "--where 'c_n > -1'", "--check",
            "--edges-out edges.csv", "--atoms-out stale.xyz", "--atoms-out stale.csv", "--atoms-out atoms.vtp"}) {
        QTest::addRow("%s %s", format, flags) << format << flags;
      }
    }
    QTest::newRow("CSV as JSON") << "csv" << "--format json";
    QTest::newRow("JSON as CSV") << "json" << "--format csv";
    QTest::newRow("another's file") << "csv" << "-o stale.csv";
  }
  void itRefusesToMixRuns() {
    QFETCH(QString, format);
    QFETCH(QString, flags);
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(4));
    folder.write("stale.xyz", "1\n\nX 0 0 0\n");
    folder.write("stale.csv", "id,frame\n1,0\n");
    const QString command = "analyze a.dump --cutoff 1.2 --axis x -o out --format " + format;
    QVERIFY_EXIT(folder.run(command + " --frames :3"), 0);
    const QByteArray before = folder.read("out");
    const Outcome outcome = folder.run(command + " --resume " + flags);
    QVERIFY_EXIT(outcome, 2);
    QVERIFY_CONTAINS(outcome.err, "cannot resume");
    QCOMPARE(folder.read("out"), before);
    QCOMPARE(folder.read("stale.csv"), "id,frame\n1,0\n");
  }
};

MEANDER_SUITE(ResumeTest);

}  // namespace meander::test

#include "resume_test.moc"
