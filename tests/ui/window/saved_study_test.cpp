#include <QDir>
#include <QProcess>

#include "tests/ui/window/study_fixtures.hpp"
#include "ui/panels/study/recovery.hpp"

namespace meander::test {

class SavedStudies : public QObject {
  Q_OBJECT

  static QStringList keptCopies() { return QDir(Recovery::folder()).entryList({"*.meander"}); }

 private slots:
  void init() { QDir(Recovery::folder()).removeRecursively(); }

  void opensAVersionTwoProject() {
    BlindDriver user;
    user.file("dumbbell.dump", dumbbellDump());
    for (const int frame : {0, 1, 2}) user.file(QString("dump.%1").arg(100 * frame), dumbbellFrame(frame, 100 * frame));
    user.open("old.meander", readFile(sourcePath("tests/ui/window/version-2.meander").c_str()));
    QVERIFY(user.window.windowTitle().startsWith("old.meander") && !user.window.isWindowModified());
    const Row& row = user.document.solution()->row;
    QVERIFY(row.timestep == 200 && row.cutoff == 3.6 && row.which == (Case{1, Boundary::Periodic}));
    QVERIFY(user.view.camera().parallel && user.view.camera().span == 50);
    QVERIFY(user.view.scene().colouring.map == render::ColourMap::Magma && user.view.scene().colouring.high == 0.25);
    QCOMPARE(user.text("besideCaption"), "no path · frame 1");
    user.showPage("Study");
    QCOMPARE(studyColumn(user, "Sample"), (QStringList{"dump.*", "as cast"}));
    QVERIFY(user.find("studyQuantity").property("currentText").toString().contains("geodesic"));
  }

  void aMovedProjectGivesTheSameTableHereAndOnTheCommandLine() {
    BlindDriver user;
    QVERIFY(QDir(user.path({})).mkdir("old"));
    user.drop({user.file("old/a.dump", dumbbellDump()), user.file("old/b.npy", joggedChannelFile(4))});
    user.settle();
    user.type("cutoff", "3.6");
    user.type("frame", "2");
    user.press("Ctrl+D");
    user.type("cutoff", "2.75");
    user.choose("field", "Flux");
    user.choose("shownSample", "b.npy");
    const QStringList table = studyColumn(user, "Along y");
    QVERIFY(table.at(0) != table.at(1) && table.at(2) == "1.96");
    user.press("Ctrl+S");
    user.answerFileDialog(user.path("old/all"));
    QVERIFY(!user.window.isWindowModified());

    QVERIFY(QDir().rename(user.path("old"), user.path("new")));
    user.drop(user.path("new/all.meander"));
    user.settle();
    QVERIFY(user.document.path().ends_with("new/b.npy"));
    QCOMPARE(studyColumn(user, "Along y"), table);
    user.choose("shownSample", "a.dump (2)");
    QCOMPARE(user.workspace.viewOptions().field, "flux");
    QVERIFY(user.window.windowTitle().startsWith("all.meander") && !user.window.isWindowModified());

    user.click("studyCsv");
    user.answerFileDialog(user.path("window.csv"));
    QProcess cli;
    cli.start(programFolder() + "/meander-cli", {"analyze", user.path("new/all.meander"), "-o", user.path("cli.csv")});
    QVERIFY(cli.waitForFinished(kWaitMs) && cli.exitCode() == 0);
    const auto exported = readCsv(user.path("window.csv"));
    const auto computed = readCsv(user.path("cli.csv"));
    QVERIFY(exported.size() > 12 && exported.size() == computed.size());
    for (qsizetype k = 0; k < exported.size(); ++k) {
      for (const char* column : {"file", "frame", "axis", "boundary", "cutoff", "tau_factor"})
        QCOMPARE(exported[k][column], computed[k][column]);
    }

    // A study whose shown file is gone opens on another.
    QVERIFY(QFile::remove(user.path("new/b.npy")));
    user.drop(user.path("new/all.meander"));
    user.settle();
    QVERIFY(user.document.path().ends_with("a.dump") && studyColumn(user, "Note").at(2).contains("b.npy"));
  }

  void offersTheStudyOfAProgramThatWasKilled() {
    BlindDriver user;
    QProcess program;
    program.start(programFolder() + "/meander", joggedChannels(user, {2, 7}) << "--crop" << ":,:6,:");
    Driver::waitFor([] { return !keptCopies().isEmpty(); }, "the program to keep a copy");
    {
      const Recovery whileItRuns(user.window);
      QVERIFY(!user.find("recovery").isVisible());
    }
    program.kill();
    QVERIFY(program.waitForFinished(kWaitMs));
    {
      const Recovery unanswered(user.window);
      QVERIFY(user.find("recovery").isVisible());
    }
    {
      const Recovery recovery(user.window);
      QVERIFY2(user.text("recoveryMessage").contains("jog_2.npy and 1 other sample"),
               qPrintable(user.text("recoveryMessage")));
      user.click("recoveryAccept");
      QCOMPARE(sampleTitles(user), (QStringList{"jog_2.npy", "jog_7.npy"}));
      QCOMPARE(user.workspace.settings().scan.crop.y.high, 6);
      QVERIFY(user.window.isWindowModified() && !user.find("recovery").isVisible());
      QCOMPARE(keptCopies().size(), 1);
    }
    QCOMPARE(keptCopies(), QStringList());
  }

  void restoresUnsavedChangesToAProject() {
    BlindDriver user;
    user.openDumbbell();
    user.press("Ctrl+S");
    user.answerFileDialog(user.path("mine"));
    user.type("cutoff", "2.75");
    user.drag(user.view, {100, 100}, {160, 130});
    const render::Camera camera = user.view.camera();
    {
      const Recovery first(user.window, std::chrono::milliseconds(10));
      Driver::waitFor([] { return !keptCopies().isEmpty(); }, "a copy");
      const QDir folder(Recovery::folder());
      const QString copy = folder.filePath(keptCopies().front());
      for (const char* name : {"one.meander", "two.meander"}) QVERIFY(QFile::copy(copy, folder.filePath(name)));
    }
    user.open("other.npy", joggedChannelFile(1));
    const Recovery second(user.window);
    user.click("recoveryDecline");
    QVERIFY(user.text("recoveryMessage").contains("mine.meander"));
    user.click("recoveryAccept");
    QVERIFY(!keptCopies().contains("one.meander") && !keptCopies().contains("two.meander"));
    QCOMPARE(user.view.camera(), camera);
    user.press("Ctrl+S");
    QCOMPARE(loadProject(user.path("mine.meander").toStdString()).settings.bonds.cutoff, 2.75);
    QVERIFY(readFile(user.path("mine.meander")).contains(R"("version": 1)"));
  }
};

MEANDER_SUITE(SavedStudies);

}  // namespace meander::test

#include "saved_study_test.moc"
