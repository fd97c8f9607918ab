#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>
#include <QSettings>

#include "tests/ui/window/study_fixtures.hpp"
#include "ui/render/charts/plot_view.hpp"

namespace meander::test {

class Studies : public QObject {
  Q_OBJECT

  struct ClickCounter : QObject {
    int clicks = 0;

    bool eventFilter(QObject* target, QEvent* event) override {
      clicks += event->type() == QEvent::MouseButtonPress && target->inherits("QAbstractButton") ? 1 : 0;
      return false;
    }
  };

  static void clickSave(Driver& user) {
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    auto* buttons = user.window.findChild<QFileDialog*>()->findChild<QDialogButtonBox*>();
    QTest::mouseClick(buttons->button(QDialogButtonBox::Save), Qt::LeftButton);
    user.settle();
  }

  static const render::Plot& plotOf(Driver& user) { return user.find<render::PlotView>("studyPlot").plot(); }

 private slots:
  void fiveFilesGiveATableAndAVectorPlotInFiveClicks() {
    BlindDriver user;
    QSettings().setValue("folder", user.path({}));
    ClickCounter counter;
    qApp->installEventFilter(&counter);
    const std::vector<int> jogs{0, 1, 2, 4, 7};
    user.drop(joggedChannels(user, {4, 0, 7, 2, 1}));
    user.settle();
    QCOMPARE(studyColumn(user, "Along y"), (QStringList{"1", "1.21", "1.44", "1.96", "2.89"}));
    QCOMPARE(studyColumn(user, "Along x"), QStringList(5, "no path"));
    user.click("studyCsv");
    clickSave(user);
    user.click("studyImage");
    user.click("savePlot");
    clickSave(user);
    Driver::waitFor([&] { return QFile::exists(user.path("study-tau-factor.svg")); }, "the plot");
    QVERIFY(counter.clicks > 0 && counter.clicks <= 5);

    auto rows = readCsv(user.path("study.csv"));
    rows.removeIf([](const auto& row) { return row["axis"] != "y" || row["boundary"] != "electrodes"; });
    QCOMPARE(rows.size(), 5);
    const QByteArray svg = readFile(user.path("study-tau-factor.svg"));
    QVERIFY(svg.contains("<svg") && !svg.contains("<image"));
    for (int k = 0; k < 5; ++k) {
      QCOMPARE(rows[k]["sample"], QString("jog_%1.npy").arg(jogs[k]));
      QVERIFY(std::abs(rows[k]["tau_factor"].toDouble() - tauOfJog(jogs[k])) < 1e-6);
      QVERIFY(std::abs(plotOf(user).series.at(0).y.at(k) - tauOfJog(jogs[k])) < 1e-6);
    }
    QCOMPARE(plotOf(user).x.names, (QStringList{"jog_0", "jog_1", "jog_2", "jog_4", "jog_7"}));
  }

  void sortsTheTableAndPlotsAgainstAnything() {
    BlindDriver user;
    user.drop({user.file("b10.npy", joggedChannelFile(1)), user.file("b2.npy", joggedChannelFile(7)),
               user.file("b3.npy", volumeFile(4, 4, 4, [](int, int y, int) { return y == 1 ? 1 : 0; })),
               user.file("b5.npy", joggedChannelFile(4))});
    user.settle();
    clickStudyHeader(user, "Along y");
    QCOMPARE(studyColumn(user, "Sample"), (QStringList{"b10.npy", "b5.npy", "b2.npy", "b3.npy"}));
    clickStudyHeader(user, "Along y");
    QCOMPARE(studyColumn(user, "Along y"), (QStringList{"2.89", "1.96", "1.21", "no path"}));
    QCOMPARE(plotOf(user).x.names, (QStringList{"b2", "b5", "b10", "b3"}));

    user.choose("studyAgainst", "Number in the name");
    user.choose("studyQuantity", "Porosity");
    const render::Series& curve = plotOf(user).series.at(1);
    QCOMPARE(curve.x, (std::vector<double>{2, 3, 5, 10}));
    QCOMPARE(curve.y, (std::vector{17 / 300.0, 0.25, 14 / 300.0, 11 / 300.0}));

    clickStudyCell(user, 0, "Along z");
    QVERIFY(user.document.path().ends_with("b3.npy") && user.document.shown().axis == 2);
    const QByteArray data = readFile(user.path("b5.npy"));
    QVERIFY(!user.workspace.write(user.path("b5.npy"), [&] { user.file("b5.npy", "lost"); }));
    QCOMPARE(readFile(user.path("b5.npy")), data);
  }

  void eachSampleKeepsItsOwnAndOnlyTheShownOneIsHeld() {
    Driver user({1000, 560});
    user.drop({user.file("first.dump", dumbbellDump()), user.file("second.dump", dumbbellFrame(2, 0))});
    user.settle();
    QVERIFY(!user.window.isWindowModified());
    user.type("cutoff", "2.75");
    user.type("frame", "2");
    user.choose("field", "Flux");
    user.drag(user.view, {100, 100}, {160, 130});
    user.press("Ctrl+K");
    const render::Camera camera = user.view.camera();
    const std::weak_ptr<const Frame> frame = user.document.structure()->frame;
    const std::weak_ptr<OpenFile> file = user.document.source().openFile;

    user.click("nextSampleButton");
    QVERIFY(user.question() == nullptr && user.window.isWindowModified());
    QCOMPARE(user.workspace.settings(), Settings{});
    QCOMPARE(user.workspace.viewOptions().field, "potential");
    user.view.picture();
    QVERIFY(file.expired() && frame.expired());

    user.choose("shownSample", "first");
    QCOMPARE(user.workspace.settings().bonds.cutoff, 2.75);
    QCOMPARE(user.document.frame(), 2);
    QCOMPARE(user.workspace.viewOptions().field, "flux");
    QCOMPARE(user.view.camera(), camera);
    QVERIFY(user.document.check().has_value());
    QVERIFY(!user.window.close());
    QVERIFY(user.question()->text().contains("these 2 samples"));
  }

  void givesOneSetOfSettingsToAllAndTakesItBack() {
    BlindDriver user;
    user.drop(joggedChannels(user, {2, 4, 7}));
    user.settle();
    QVERIFY(!user.find("applyToAllButton").isVisible());
    // Below the jog, each channel is straight.
    user.workspace.editor.editSettings({}, {}, [](Settings& next) { next.scan.crop.y.high = 5; });
    user.settle();
    QCOMPARE(studyColumn(user, "Along y"), (QStringList{"1", "1.96", "2.89"}));
    QCOMPARE(studyColumn(user, "Settings"), (QStringList{"as shown", "differ", "differ"}));
    user.click("applyToAllButton");
    QCOMPARE(studyColumn(user, "Along y"), QStringList(3, "1"));
    user.press("Ctrl+PgDown");
    QCOMPARE(user.workspace.settings().scan.crop.y.high, 5);
    user.pick("undoStudy");
    QCOMPARE(studyColumn(user, "Along y"), (QStringList{"1", "1.96", "2.89"}));
  }

  void namesOfColumnsGoOnlyToFilesOfTheSameKind() {
    BlindDriver user;
    QByteArray chain;
    for (int k = 0; k < 12; ++k) chain += QString("%1 1 0 %2 0 7\n").arg(k + 1).arg(k).toUtf8();
    user.drop({user.file("a.txt", chain), user.file("b.txt", chain), user.file("c.dump", dumbbellDump())});
    user.settle();
    user.type("openColumns", "id, type, x, y, z, q");
    Driver::waitFor([&] { return user.document.isOpen(); }, "the file to open");
    user.settle();
    const QStringList before = studyColumn(user, "Along y");
    QVERIFY(before.mid(0, 2) == QStringList(2, "1") && before.at(2).toDouble() > 1);
    user.pick("applyToAll");
    QCOMPARE(studyColumn(user, "Along y"), before);
  }

  void aBadFileSpoilsOnlyItsOwnLine() {
    BlindDriver user;
    QSettings().setValue("folder", user.path({}));
    user.drop(QStringList{user.file("bad.dump", dumbbellDump().left(900))} + joggedChannels(user, {2, 4}));
    user.settle();
    QVERIFY(user.document.path().ends_with("jog_2.npy"));
    QCOMPARE(studyColumn(user, "Along y"), (QStringList{"–", "1.44", "1.96"}));
    QVERIFY2(studyColumn(user, "Note").at(0).contains("line"), qPrintable(studyColumn(user, "Note").at(0)));
    user.click("studyCsv");
    clickSave(user);
    QVERIFY(user.text("bannerMessage").contains("no rows for bad.dump"));

    user.press("Ctrl+PgUp");
    QVERIFY(user.document.path().ends_with("jog_2.npy") && user.text("bannerMessage").contains("line"));
    user.press("Ctrl+PgUp");
    QVERIFY(user.document.path().ends_with("jog_4.npy"));
  }

  void addsRenamesAndRemovesSamples() {
    BlindDriver user;
    QVERIFY(QDir(user.path({})).mkdir("hot") && QDir(user.path({})).mkdir("cold"));
    user.open("hot/final.npy", joggedChannelFile(2));
    user.pick("addSamples");
    user.answerFileDialog(user.file("cold/final.npy", joggedChannelFile(4)));
    user.drop(joggedChannels(user, {7}) << user.path("hot/final.npy"));
    user.settle();
    user.press("Ctrl+D");
    QCOMPARE(sampleTitles(user), (QStringList{"hot/final.npy", "cold/final.npy", "jog_7.npy", "jog_7.npy (2)"}));
    user.pick("renameSample");
    user.type("sampleName", "annealed");
    user.choose("shownSample", "cold");
    user.pick("removeSample");
    user.pick("showStudy");
    QCOMPARE(studyColumn(user, "Sample"), (QStringList{"final.npy", "jog_7.npy", "annealed"}));
    QCOMPARE(studyColumn(user, "Along y"), (QStringList{"1.44", "2.89", "2.89"}));
    user.pick("undoStudy");
    QCOMPARE(studyColumn(user, "Along y"), (QStringList{"1.44", "1.96", "2.89", "2.89"}));
  }

  void cancelledWorkGoesOnWhenAsked() {
    BlindDriver user;
    connect(&user.document, &Document::changed, &user.window, [&user, done = false]() mutable {
      if (user.document.hasBackgroundWork() && !std::exchange(done, true))
        QMetaObject::invokeMethod(&user.document, &Document::cancel, Qt::QueuedConnection);
    });
    user.drop(joggedChannels(user, {1, 2, 4}));
    user.settle();
    QCOMPARE(studyColumn(user, "Along y").at(2), "…");
    user.click("resumeStudy");
    QCOMPARE(studyColumn(user, "Along y"), (QStringList{"1.21", "1.44", "1.96"}));
  }

  void opensNumberedFilesAsOneRun() {
    BlindDriver user;
    for (const int step : {0, 20, 100})
      user.file(QString("dump.%1").arg(step), dumbbellFrame(step == 20 ? 1 : 0, step));
    user.drop(user.path("dump.20"));
    user.settle();
    QCOMPARE(user.text("seriesMessage"), "dump.20 is one of 3 numbered files.");
    user.click("seriesAccept");
    QCOMPARE(user.document.frameCount(), 3);
    QVERIFY(!user.find("series").isVisible());

    // Only those that were dropped, also in the copied command.
    user.drop({user.path("dump.100"), user.path("dump.20")});
    user.settle();
    QCOMPARE(user.document.frameCount(), 2);
    QCOMPARE(studyColumn(user, "Frame"), (QStringList{"0", "1"}));
    QCOMPARE(studyColumn(user, "Along y").at(0), "no path");
    user.runCopiedCommand("-o rows.csv");
    QCOMPARE(readCsv(user.path("rows.csv")).at(0)["timestep"], "20");
    user.pick("splitSeries");
    QCOMPARE(studyColumn(user, "Sample"), (QStringList{"dump.20", "dump.100"}));

    user.find<QAction>("open").trigger();
    user.answer(QMessageBox::Discard);
    user.answerFileDialog(user.path("dump.*"));
    QCOMPARE(user.document.frameCount(), 3);
    QVERIFY(!user.find("sampleBar").isVisible());
  }

  void opensAPatternOrAFolderOfSamples() {
    BlindDriver user;
    // Their steps do not rise, so these are no run.
    for (const int frame : {0, 1, 2}) user.file(QString("seed%1.dump").arg(frame), dumbbellFrame(frame, 500));
    user.pick("openPattern");
    user.type("pattern", user.path("nothing*"));
    QCOMPARE(user.text("patternMatches"), "No file matches.");
    user.type("pattern", user.path("seed[02].dump"));
    QCOMPARE(sampleTitles(user), (QStringList{"seed0.dump", "seed2.dump"}));
    user.pick("openFolder");
    user.answerFileDialog(user.path({}));
    QCOMPARE(studyColumn(user, "Sample"), (QStringList{"seed0.dump", "seed1.dump", "seed2.dump"}));
  }
};

MEANDER_SUITE(Studies);

}  // namespace meander::test

#include "study_test.moc"
