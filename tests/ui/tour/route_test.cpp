#include <QClipboard>
#include <QGuiApplication>

#include "tests/support/npy.hpp"
#include "tests/ui/tour/visitor.hpp"

namespace meander::test {

class TheRoute : public QObject {
  Q_OBJECT

  /// Goes straight to the page with the user's number.
  static void beginAtOwnNumber(Visitor& user) {
    user.lookAway();
    user.guide.start();
    user.jumpTo("yours");
  }

 private slots:
  void endsWithTheUsersOwnNumberAndFigure() {
    Visitor user;
    user.lookAway();
    user.window.openSample();
    user.begin();
    user.reveal();
    const QString gold = QString::asprintf("%.2f", *user.document.row({})->tauFactor);
    QStringList pages{user.pageText()};
    while (user.tour().page().lesson != "yours") {
      user.use("tourNext");
      pages << user.pageText();
    }
    for (const int page : {0, 3, 4}) QVERIFY2(pages[page].contains(gold), qPrintable(pages[page]));

    user.click("tour_open");
    user.answerFileDialog(user.file("dumbbell.dump", dumbbellDump()));
    user.watch();
    user.type("cutoff", "2.75");
    const QString own = QString::asprintf("%#.3g", *user.document.row({})->tauFactor);
    user.expect("dumbbell.dump What conducts atoms τ along y " + own);
    // A look back at the gold leaves the user's work as it was.
    user.use("tourBack");
    user.expect(gold);
    user.use("tourNext");
    user.use("tourNext");
    user.expect("dumbbell.dump, with τ = " + own);
    pages << user.pageText();
    // At a slow 150 words a minute, this leaves a minute to try things.
    QCOMPARE_LT(pages.join(' ').count(' '), 600);

    user.use("tour_copyMethods");
    QVERIFY(QGuiApplication::clipboard()->text().contains("2.75"));
    user.click("tour_export_results");
    user.answerFileDialog(user.path("results.csv"));
    QCOMPARE(readCsv(user.path("results.csv"))[0]["atoms"].toInt(), kDumbbellAtoms);
    user.click("tour_exportFigure");
    user.type("figureWidth", "200");
    user.click("saveFigure");
    user.answerFileDialog(user.path("figure.png"));
    Driver::waitFor([&] { return user.window.findChild<QWidget*>("figureDialog") == nullptr; }, "the figure");
    QCOMPARE_GT(shareOfHue(QImage(user.path("figure.png")), render::colourAt(render::ColourMap::Viridis, 1)), 0.02);

    user.click("tourFinish");
    Driver::waitFor([&] { return user.guide.tour() == nullptr; }, "the tour to end");
    QCOMPARE(user.workspace.settings().bonds.cutoff, 2.75);
    QVERIFY(user.workspace.editor.history().canUndo());
  }

  void saysWhatBecameOfAnyFile() {
    Visitor user;
    user.lookAway();
    user.openDumbbell();
    beginAtOwnNumber(user);
    user.type("frame", "1");
    user.expect("Nothing in dumbbell.dump leads all the way across along y");
    user.workspace.editor.editSettings({}, Notice::Topic::Selection,
                                       [](Settings& next) { next.sample.where = {"spin > 0"}; });
    user.watch();
    user.expect("has no result yet");
    user.expect("spin");
    // Half of it is open, in a straight channel along y.
    const std::string voxels = std::string(256, 1) + std::string(256, 0);
    user.open("channel.npy", QByteArray::fromStdString(npyBytes("|u1", "8, 8, 8", voxels)));
    user.expect("channel.npy What conducts pores τ along y 1.00");
  }

  void waitsForAFileThatIsOpeningWhenTheUserMovesOn() {
    Visitor user;
    user.lookAway();
    user.open("first.dump", dumbbellDump());
    beginAtOwnNumber(user);
    user.drop(user.file("dumbbell.dump", dumbbellDump()));
    user.jumpTo("flood");
    QCOMPARE(user.document.path(), examplePath(Example::Threshold));
    user.jumpTo("figure");
    user.expect("This is dumbbell.dump");
  }

  void leadsToChaptersAndBackToTheirList() {
    Visitor user;
    user.lookAway();
    user.openDumbbell();
    beginAtOwnNumber(user);
    user.use("tourNext");
    user.use("tourNext");
    QCOMPARE(user.text("tourChapter3"), "Chemical bonds");
    user.use("tourChapter3");
    QCOMPARE(user.tour().page().lesson, "covalent");
    user.use("tourNext");
    user.reveal();
    QCOMPARE(user.text("tourNext"), "Chapters");
    user.use("tourNext");
    QVERIFY(user.text("tourChapter3").endsWith(u'✓') && !user.text("tourChapter4").endsWith(u'✓'));
    QCOMPARE(user.document.path(), user.path("dumbbell.dump").toStdString());
    user.use("tourBack");
    QCOMPARE(user.tour().page().lesson, "figure");
    user.use("tourNext");
    QCOMPARE(user.text("tourNext"), "Finish");
    user.click("tourNext");
    Driver::waitFor([&] { return user.guide.tour() == nullptr; }, "the tour to end");
  }
};

MEANDER_SUITE(TheRoute);

}  // namespace meander::test

#include "route_test.moc"
