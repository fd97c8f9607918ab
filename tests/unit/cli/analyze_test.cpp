#include "tests/unit/cli/program.hpp"

namespace meander::test {

class AnalyzeTest : public QObject {
  Q_OBJECT

 private slots:
  void goldTrajectoryMatchesTheOracle() {
    const Outcome outcome = Workspace().run("analyze \"$GOLD\" --cutoff 3.5 --format json");
    QVERIFY_EXIT(outcome, 0);
    compareWithGoldOracle(jsonRows(outcome.out));
  }

  void infoTellsWhatTheFileHolds() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0, 0, 2) + latticeFrame(250, 0, 4));
    const Outcome outcome = folder.run("info a.dump --frame -1 --format json");
    QVERIFY_EXIT(outcome, 0);
    const QJsonObject info = jsonRows(outcome.out).value(0);
    QCOMPARE(info["format"], "lammps-dump");
    QCOMPARE(info["frames"], 2);
    QCOMPARE(info["atoms"], 64);
    QCOMPARE(info["timestep"], 250);
    QCOMPARE(info["cell"][1], QJsonArray({0, 4, 0}));
    QCOMPARE(info["origin"], QJsonArray({0, 0, 0}));
    QCOMPARE(info["periodic"], QJsonArray({true, true, true}));
    QCOMPARE(info["types"], QJsonArray({"1", "2"}));
    QCOMPARE(info["type_counts"], QJsonArray({32, 32}));
    QCOMPARE(info["columns"], QJsonArray({"id", "type", "x", "y", "z", "c_n"}));
    QCOMPARE(info["bonds"], 0);
    const QByteArray text = folder.run("info a.dump").out;
    QVERIFY_CONTAINS(text, "Atoms     8\n");
  }

  void everyFormatHasTheSameNumbers() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0, 1));
    for (const char* name : {"out.csv", "out.jsonl", "out.txt"}) {
      const Outcome outcome = folder.run(QString("analyze a.dump --cutoff 1.2 -o ") + name);
      QVERIFY_EXIT(outcome, 0);
      QCOMPARE(outcome.out, "");
      QVERIFY(!outcome.err.contains('\r'));
    }
    const auto json = jsonRows(folder.read("out.jsonl"));
    const auto csv = csvRows(folder.read("out.csv"));
    const QByteArray table = folder.read("out.txt");
    QCOMPARE(json.size(), 6);
    QCOMPARE(csv.size(), 6);
    for (qsizetype k = 0; k < 6; ++k) {
      QCOMPARE(csv[k]["tau_factor"].toDouble(), json[k]["tau_factor"].toDouble());
      QCOMPARE(csv[k]["tau_flux"].isEmpty(), json[k]["tau_flux"].isNull());
      QVERIFY_CONTAINS(table, QByteArray::number(json[k]["tau_factor"].toDouble(), 'f', 6));
      QCOMPARE(json[k]["settings"]["cutoff"], 1.2);
      QVERIFY(!json[k]["version"].toString().isEmpty());
    }
    for (const QString& line : QString::fromUtf8(table).split('\n')) QVERIFY2(line.size() <= 100, qPrintable(line));
  }

  void framesAreChosenAsInPython_data() {
    QTest::addColumn<QList<int>>("frames");
    QTest::newRow("2") << QList{2};
    QTest::newRow("-1") << QList{4};
    QTest::newRow("-3:") << QList{2, 3, 4};
    QTest::newRow(":-3") << QList{0, 1};
    QTest::newRow("1:99:2") << QList{1, 3};
    QTest::newRow("-99:2") << QList{0, 1};
    QTest::newRow("::-2") << QList{4, 2, 0};
    QTest::newRow("99:1:-1") << QList{4, 3, 2};
    QTest::newRow("1:-99:-1") << QList{1, 0};
  }
  void framesAreChosenAsInPython() {
    QFETCH(QList<int>, frames);
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(5));
    const Outcome outcome =
        folder.run(QString("analyze --frames %1 a.dump --cutoff 1.2 --axis x --boundary periodic --format json")
                       .arg(QTest::currentDataTag()));
    QVERIFY_EXIT(outcome, 0);
    QCOMPARE(integersOf(jsonRows(outcome.out), "frame"), frames);
  }

  void filesComeInNaturalOrder() {
    const Workspace folder;
    for (const int step : {100, 20, 3}) folder.write(QString("dump.%1").arg(step), latticeFrame(step));
    for (const char* files : {"dump.*", "'dump.*'", "dump.20 dump.3 dump.100 dump.3"}) {
      const Outcome outcome =
          folder.run(QString("analyze --cutoff 1.2 %1 --axis x --boundary periodic --format json").arg(files));
      QVERIFY_EXIT(outcome, 0);
      QCOMPARE(integersOf(jsonRows(outcome.out), "timestep"), QList({3, 20, 100}));
    }
  }

  void theAutomaticCutoffDoesNotDependOnTheFramesChosen() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0) + latticeFrame(1).replace("0 6\n", "0 6.02\n"));
    const QString command = "analyze a.dump --axis x --boundary periodic --format json";
    const Outcome all = folder.run(command);
    const auto rows = jsonRows(all.out);
    QCOMPARE(rows.size(), 2);
    QCOMPARE(rows[1]["cutoff"], rows[0]["cutoff"]);
    QCOMPARE(jsonRows(folder.run(command + " --frames 1").out), QList{rows[1]});
    QCOMPARE(all.err.count("first minimum of g(r) in frame 0"), 1);
  }

  void aFileDoesNotInheritAnothersCutoff() {
    const Workspace folder;
    const QByteArray wide = latticeFrame(1).replace("0 6\n", "0 6.02\n");
    const QByteArray stretched = latticeFrame(2).replace("0 6\n", "0 6.2\n");
    for (const char* name : {"a.dump", "run.5.dump"}) folder.write(name, latticeFrame(0));
    for (const char* name : {"b.dump", "run.10.dump"}) folder.write(name, wide);
    folder.write("run.20.dump", stretched);
    const auto cutoffs = [&](const QString& files) {
      QList<double> found;
      for (const QJsonObject& row :
           jsonRows(folder.run("analyze --axis x --boundary periodic --format json " + files).out))
        found << row["cutoff"].toDouble();
      return found;
    };
    const double first = cutoffs("a.dump").at(0);
    const double own = cutoffs("b.dump").at(0);
    QCOMPARE_NE(first, own);
    QCOMPARE(cutoffs("*.dump"), (QList{first, own, first, first, cutoffs("run.20.dump").at(0)}));
  }

  void flagsReachTheAnalysis() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0));
    const auto row = [&](const QString& flags) {
      return jsonRows(folder.run("analyze a.dump --format json --axis z " + flags).out).value(0);
    };
    QCOMPARE(row("--cutoff 1.2 --types 2")["atoms"], 108);
    QCOMPARE(row("--cutoff 1.2 --where 'c_n < 50' --where 'c_n > -1'")["atoms"], 50);
    QCOMPARE(row("--cutoff 1-2=1.2")["edges"], 216);
    QCOMPARE(row("--cutoff 1.2 --periodic xy")["edges"], 3 * 216 - 36);
    QCOMPARE(row("--cutoff 1.2 --electrodes 1,4")["top_atoms"], 72);
    QCOMPARE(row("--cutoff 1.2 --electrodes -5,4")["bottom_atoms"], 0);
    QCOMPARE_CLOSE(row("--cutoff 1.2 --pair-factor 1-2=0.25 --threads 1")["conductivity"].toDouble(), 0.25, 1e-8);
    QCOMPARE_CLOSE(row("--cutoff 1.2 --bulk a.dump")["tau_bulk"].toDouble(), 1, 1e-8);
    QCOMPARE(row("--cutoff 1.2 --backend cpu")["backend"], "cpu");
  }

  void theCheckLeavesRowsMachineReadable() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0, 1));
    const QString command = "analyze a.dump --cutoff 1.2 --axis y --boundary electrodes ";
    const Outcome csv = folder.run(command + "--format csv --check-out check.csv");
    QVERIFY_EXIT(csv, 0);
    auto checked = csvRows(csv.out);
    auto plain = csvRows(folder.run(command + "--format csv").out);
    QVERIFY(checked.size() == 1 && plain.size() == 1);
    QVERIFY(checked[0].take("settings_digest") != plain[0].take("settings_digest"));
    QCOMPARE(checked, plain);
    QVERIFY_CONTAINS(csv.err, "Check of y electrodes");
    QCOMPARE(csvRows(folder.read("check.csv")).value(0)["varied"], "cutoff");
    const auto json = jsonRows(folder.run(command + "--format json --check").out);
    QCOMPARE(json.size(), 1);
    QVERIFY(json[0]["check"].toArray().size() > 1);
    const QByteArray table = folder.run(command + "--check").out;
    QVERIFY_CONTAINS(table, "Check of y electrodes");
  }

  void timingsGoToStandardError() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0));
    const Outcome outcome = folder.run("analyze a.dump --cutoff 1.2 --timings --format json");
    QCOMPARE(jsonRows(outcome.out).size(), 6);
    QVERIFY_CONTAINS(outcome.err, " s  Total\n");
  }

  void itLoadsNeitherQtNorVtkNorMpi() {
    const Outcome outcome = Workspace().shell("LD_TRACE_LOADED_OBJECTS=1 \"$CLI\"");
    QVERIFY_CONTAINS(outcome.out, "libtbb");
    for (const char* library : {"libQt", "libvtk", "libmpi"}) QVERIFY2(!outcome.out.contains(library), library);
  }
};

MEANDER_SUITE(AnalyzeTest);

}  // namespace meander::test

#include "analyze_test.moc"
