#include "tests/unit/cli/mpirun.hpp"

namespace meander::test {

class RunTest : public QObject {
  Q_OBJECT

  static QString everyOutput() {
    return "analyze a.in b.in --backend cpu --cutoff 1.1 --axis z --summary-out summary.csv --mean-rdf-out rdf.csv "
           "--mean-profile-out profile.csv --msd-out msd.csv -o ";
  }

  static void writeRuns(const Workspace& folder) {
    folder.write("a.in", latticeTrajectory(7));
    folder.write("b.in", latticeTrajectory(3));
  }

 private slots:
  void eachInputHasTheMeansOfItsOwnRows() {
    const Workspace folder;
    writeRuns(folder);
    QVERIFY_EXIT(folder.run(everyOutput() + "rows.csv"), 0);
    const auto rows = csvRows(folder.read("rows.csv"));
    int compared = 0;
    for (const auto& line : csvRows(folder.read("summary.csv"))) {
      if (line["column"] != "tau_factor") continue;
      double sum = 0;
      for (const auto& row : rows)
        sum += row["file"] == line["file"] && row["boundary"] == line["boundary"] ? row["tau_factor"].toDouble() : 0;
      QCOMPARE(line["frames"], line["file"] == "a.in" ? "7" : "3");
      QCOMPARE_CLOSE(line["mean"].toDouble(), sum / line["frames"].toDouble(), 1e-9);
      ++compared;
    }
    QCOMPARE(compared, 4);
    QVERIFY(folder.read("rdf.csv").startsWith("r,g,neighbours,g_error,neighbours_error,frames,file\n"));
    // Its own files are no data to be guarded.
    QVERIFY_EXIT(folder.run(everyOutput() + "rows.csv"), 0);
    QVERIFY_EXIT(folder.run("analyze a.in --summary-out b.in"), 2);
  }

  void aTableEndsWithTheSummary() {
    const Workspace folder;
    writeRuns(folder);
    const QByteArray table = folder.run("analyze a.in --backend cpu --frames 1:").out;
    QVERIFY(table.indexOf("Summary of 6 frames") > table.lastIndexOf("a.in, frame"));
    QVERIFY(!folder.run("analyze a.in --backend cpu --frames 1").out.contains("Summary"));
  }

  void aResumedRunHasTheSameSummary_data() {
    QTest::addColumn<QString>("command");
    QTest::newRow("rows.csv") << everyOutput() + "rows.csv";
    QTest::newRow("rows.json") << "analyze a.in b.in --backend cpu --summary-out summary.csv -o rows.json";
  }
  void aResumedRunHasTheSameSummary() {
    QFETCH(QString, command);
    const Workspace folder;
    writeRuns(folder);
    QVERIFY_EXIT(folder.run(command), 0);
    const auto whole = folder.contents();
    const QString rows = QTest::currentDataTag();
    for (const int fifths : {2, 4, 5}) {
      folder.write(rows, whole[rows].left(whole[rows].size() * fifths / 5));
      folder.write("summary.csv", "");
      QVERIFY_EXIT(folder.run(command + " --resume"), 0);
      QCOMPARE(folder.contents(), whole);
    }
  }

  void ranksGiveTheSameSummary() {
    skipWithoutOpenMpi();
    if (QTest::currentTestResolved()) return;
    const Workspace alone;
    const Workspace together;
    writeRuns(alone);
    writeRuns(together);
    QVERIFY_EXIT(alone.run(everyOutput() + "rows.csv"), 0);
    QVERIFY_EXIT(together.shell(mpirun(3) + "\"$CLI\" " + everyOutput() + "rows.csv"), 0);
    QCOMPARE(together.contents(), alone.contents());
  }

  void aDensityHasOneSetOfRowsForTheChosenFrames() {
    const Workspace folder;
    writeRuns(folder);
    const Outcome outcome = folder.run(
        "analyze a.in --backend cpu --phase density --smoothing 0.8 --frames 1::2 --axis x --format json --fields-out "
        "f.vti");
    QVERIFY_EXIT(outcome, 0);
    QCOMPARE(integersOf(jsonRows(outcome.out), "frames"), QList({3, 3}));
    QCOMPARE(integersOf(jsonRows(outcome.out), "frame"), QList({1, 1}));
    QVERIFY(folder.read("f.vti").contains("Name=\"density\""));
    const Outcome single = folder.run("analyze a.in --phase density --frames 0");
    QVERIFY_EXIT(single, 1);
    QVERIFY_CONTAINS(single.err, "at least two frames");
  }
};

MEANDER_SUITE(RunTest);

}  // namespace meander::test

#include "run_test.moc"
