#include "core/output/project.hpp"

#include <QDir>

#include "core/model/errors.hpp"
#include "tests/unit/cli/full_settings.hpp"
#include "tests/unit/cli/program.hpp"

namespace meander::test {

class ProjectTest : public QObject {
  Q_OBJECT

 private slots:
  void versionOneStillOpens() {
    const auto path = sourcePath("tests/data/version-1.meander");
    Settings expected = fullSettings();
    expected.bulkFile = path.parent_path() / expected.bulkFile;
    const Project project = loadProject(path);
    QVERIFY(project.settings == expected);
    QVERIFY(std::filesystem::equivalent(project.dataFile, sourcePath("resources/samples/gold-stretch.dump.gz")));
    QCOMPARE(project.frame, 3);
    QCOMPARE(project.view, R"({"field":"flux"})");
  }

  void aSavedProjectOpensAsItWas() {
    const Workspace folder;
    Project project{folder.path("a.dump").toStdString(), 7, fullSettings(), R"({"camera":[1.5,2],"name":"é"})"};
    project.settings.bulkFile = folder.path("dense.dump").toStdString();
    saveProject(folder.path("p.json").toStdString(), project);
    QVERIFY(isProjectFile(folder.path("p.json").toStdString()));
    QVERIFY(loadProject(folder.path("p.json").toStdString()) == project);
    project.settings = fullPoreSettings();
    saveProject(folder.path("p.json").toStdString(), project);
    QVERIFY(loadProject(folder.path("p.json").toStdString()) == project);
    QVERIFY_THROWS_EXCEPTION(WriteError, saveProject(project.dataFile, project));
  }

  void theCommandLineRunsAMovedProject() {
    const Workspace folder;
    folder.write("old/data/a.dump", latticeTrajectory(3));
    folder.write("old/projects/p.meander", "");
    saveProject(folder.path("old/projects/p.meander").toStdString(),
                {folder.path("old/data/a.dump").toStdString(), 1, {.bonds = {.cutoff = 1.2}, .axis = 2}});
    QVERIFY(QDir().rename(folder.path("old"), folder.path("new")));
    const QByteArray expected =
        folder.run("analyze new/data/a.dump --frames 1 --cutoff 1.2 --axis z --format json").out;
    QCOMPARE(jsonRows(expected).size(), 2);
    QCOMPARE(folder.run("analyze new/projects/p.meander --format json").out, expected);
    QCOMPARE(jsonRows(folder.run("analyze new/projects/p.meander --format json --frames : --axis all").out).size(), 18);
    QVERIFY_EXIT(folder.run("analyze new/projects/p.meander -o new/projects/p.meander"), 2);
  }

  void theCommandLineRunsEachSampleOfAStudyUnderItsOwnSettings() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(3));
    for (const int step : {1, 2, 3}) folder.write(QString("run.%1").arg(step), latticeFrame(step, step));
    const auto path = [&](const char* name) { return folder.path(name).toStdString(); };
    const StudyProject study{
        {{path("a.dump"), 1, {.bonds = {.cutoff = 1.2}, .axis = 2}},
         {.dataFile = path("a.dump"), .frame = 1, .settings = {.bonds = {.cutoff = 1.5}}, .name = "wide"},
         {.dataFile = path("run.*"), .frame = 1, .files = {path("run.1"), path("run.3")}}},
        2,
        R"({"beside":0})"};
    saveStudy(path("p.meander"), study);
    QVERIFY(loadStudy(path("p.meander")) == study);
    QVERIFY_THROWS_EXCEPTION(InputError, loadProject(path("p.meander")));
    const QByteArray expected = folder.run("analyze a.dump --frames 1 --cutoff 1.2 --axis z --format json").out +
                                folder.run("analyze a.dump --frames 1 --cutoff 1.5 --format json").out +
                                folder.run("analyze run.1 run.3 --frames 1 --format json").out;
    QCOMPARE(jsonRows(expected).size(), 14);
    QCOMPARE(folder.run("analyze p.meander --format json").out, expected);
    QCOMPARE(jsonRows(folder.run("analyze p.meander --format json --axis x").out).size(), 6);

    folder.write("rows.json", expected.left(expected.size() - 50));
    QVERIFY_EXIT(folder.run("analyze p.meander -o rows.json --resume"), 0);
    QCOMPARE(folder.read("rows.json"), expected);
    QVERIFY_EXIT(folder.run("analyze p.meander -o run.3 --overwrite"), 2);
    QVERIFY(QFile::remove(folder.path("a.dump")));
    const Outcome partial = folder.run("analyze p.meander --format json");
    QVERIFY_EXIT(partial, 1);
    QCOMPARE(jsonRows(partial.out).size(), 6);
  }

  void aBadProjectIsRefused_data() {
    QTest::addColumn<QByteArray>("text");
    const QByteArray start = R"({"format":"meander-project","version":1,"data":"a.dump")";
    QTest::newRow("line 1") << start;
    QTest::newRow("not a Meander project") << QByteArray("[1]");
    QTest::newRow("version 3") << QByteArray(start + "}").replace(":1", ":3");
    const QByteArray study = R"({"format":"meander-project","version":2,"samples":)";
    QTest::newRow("no samples") << study + "[]}";
    QTest::newRow("sample 1: ") << study + R"([{"data":"a"},{"data":""}]})";
    QTest::newRow("shown sample") << study + R"([{"data":"a"}],"shown":1})";
    QTest::newRow("frame") << start + R"(,"frame":-1})";
    QTest::newRow("'cutof'") << start + R"(,"settings":{"cutof":3}})";
    QTest::newRow("'cutoff'") << start + R"(,"settings":{"cutoff":"3"}})";
    QTest::newRow("greater than 0") << start + R"(,"settings":{"cutoff":-3}})";
    QTest::newRow("x, y, z") << start + R"(,"settings":{"axis":"w"}})";
    QTest::newRow("2 values") << start + R"(,"settings":{"electrodes":[1,2,3]}})";
    QTest::newRow("must not fall") << start + R"(,"settings":{"labels":[[2,1]]}})";
    QTest::newRow("levels deep") << start + R"(,"view":)" + QByteArray(100'000, '[');
  }
  void aBadProjectIsRefused() {
    QFETCH(QByteArray, text);
    const Workspace folder;
    folder.write("p.meander", text);
    const Outcome outcome = folder.run("analyze p.meander");
    QVERIFY_EXIT(outcome, 1);
    QVERIFY_CONTAINS(outcome.err, "p.meander");
    QVERIFY_CONTAINS(outcome.err, QTest::currentDataTag());
  }
};

MEANDER_SUITE(ProjectTest);

}  // namespace meander::test

#include "project_test.moc"
