#include <QApplication>
#include <QComboBox>
#include <QDir>
#include <QPainter>
#include <QProgressBar>
#include <QRegularExpression>
#include <QSvgRenderer>
#include <QXmlStreamReader>

#include "tests/ui/window/driver.hpp"
#include "ui/panels/export/figure_dialog.hpp"

namespace meander::test {

class Figures : public QObject {
  Q_OBJECT

  static void saveAs(Driver& user, const QString& subject, const QString& name) {
    user.click("save" + subject);
    user.answerFileDialog(user.path(name));
  }

  static void waitForExport(Driver& user) {
    Driver::waitFor([&] { return user.window.findChild<ExportDialog*>() == nullptr; }, "the export");
  }

  static QString sidesOf(Driver& user) { return user.text("figureWidth") + " x " + user.text("figureHeight"); }

  static QImage thumbnail(const QImage& image) {
    return image.scaled(150, 100, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
        .convertToFormat(QImage::Format_RGB32);
  }

 private slots:
  void savesAPlotAsVectorsAtTheChosenSize() {
    Driver user;
    user.openDumbbell();
    user.showPage("Profile");
    user.click("profileImage");
    user.type("figureWidth", "5");
    Driver::waitFor([&] { return !user.find("savePlot").isEnabled(); }, "the refusal");
    QVERIFY2(user.notices("plotDialog").contains("between 26 and"), qPrintable(user.notices("plotDialog")));
    user.type("figureWidth", "127");
    user.click("lockAspect");
    user.type("figureHeight", "76.2");
    Driver::waitFor([&] { return user.find("savePlot").isEnabled(); }, "the preview");
    const QImage previewed = user.find<FigurePreview>("preview").image();
    saveAs(user, "Plot", "profile");
    waitForExport(user);

    const QByteArray svg = readFile(user.path("profile.svg"));
    QXmlStreamReader xml(svg);
    QVERIFY(xml.readNextStartElement());
    QCOMPARE(xml.attributes().value("width"), u"127mm");
    QCOMPARE(xml.attributes().value("height"), u"76.2mm");
    QVERIFY(!svg.contains("<image") && svg.contains("<polyline") && svg.contains(">0.4</text>"));
    QImage drawn(previewed.size(), QImage::Format_RGB32);
    QPainter painter(&drawn);
    QSvgRenderer(svg).render(&painter);
    QCOMPARE_LT(shareChanged(thumbnail(drawn), thumbnail(previewed)), 0.002);

    // The next plot starts with the same size: 5 by 3 inches.
    user.click("profileImage");
    user.click("plotFormat1");
    saveAs(user, "Plot", "profile");
    waitForExport(user);
    const QString pdf = QString::fromLatin1(readFile(user.path("profile.pdf")));
    QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/FontFile") && !pdf.contains("/Subtype /Image"));
    QVERIFY(pdf.contains(QRegularExpression(R"(/MediaBox \[0 0 360(\.0*)? 216(\.0*)? ?\])")));

    user.click("profileImage");
    user.click("plotFormat2");
    user.type("dotsPerInch", "100");
    saveAs(user, "Plot", "no/folder");
    QVERIFY(user.notices("plotDialog").contains("folder.png"));
    saveAs(user, "Plot", "profile");
    QCOMPARE(QImage(user.path("profile.png")).size(), QSize(500, 300));
  }

  void keepsTheAspectRatioWhileItIsLocked() {
    Driver user;
    user.openDumbbell();
    user.press("Ctrl+E");
    user.type("figureWidth", "0");
    user.type("figureWidth", "1000");
    QCOMPARE(sidesOf(user), "1000 x 750");
    user.click("sizeUnit1");
    user.type("figureHeight", "60");
    QCOMPARE(sidesOf(user), "80 x 60");
    user.click("lockAspect");
    user.type("figureHeight", "40");
    QCOMPARE(sidesOf(user), "80 x 40");
    user.click("lockAspect");
    user.type("figureWidth", "170");
    QCOMPARE(sidesOf(user), "170 x 85");
  }

  void leavesTheWindowFreeWhileALargeFigureIsDrawn() {
    Driver user;
    user.openDumbbell();
    user.press("Ctrl+E");
    user.click("lockAspect");
    user.type("figureWidth", "8000");
    user.type("figureHeight", "100");
    saveAs(user, "Figure", "unchanged.png");
    waitForExport(user);

    user.press("Ctrl+E");
    saveAs(user, "Figure", "cancelled.png");
    user.click("cancelFigure");
    waitForExport(user);

    user.press("Ctrl+E");
    saveAs(user, "Figure", "wide.png");
    const auto& progress = user.find<QProgressBar>("exportProgress");
    QVERIFY(progress.isVisible() && progress.value() < progress.maximum());
    // As if the first tiles had been slow.
    QTest::qSleep(FigureDialog::kLongExport + std::chrono::milliseconds(50));
    Driver::waitFor([] { return QApplication::activeModalWidget() == nullptr; }, "the window to be free");
    QVERIFY(progress.isVisible() && progress.value() < progress.maximum());
    user.click("result_x_periodic");
    waitForExport(user);
    QCOMPARE(user.document.shown(), (Case{0, Boundary::Periodic}));
    QCOMPARE(QImage(user.path("wide.png")).size(), QSize(8000, 100));
    QCOMPARE(QImage(user.path("wide.png")), QImage(user.path("unchanged.png")));
    QVERIFY(!QFile::exists(user.path("cancelled.png")));
  }

  void namesTheCodecOfAMovie() {
    Driver user;
    user.openDumbbell();
    user.press("Ctrl+M");
    if (user.find<QComboBox>("movieFormat").findText("WebM, VP9") < 0) QSKIP("ffmpeg with VP9 is not installed.");
    QString announced;
    connect(&user.workspace, &Workspace::announced, this, [&](const QString& message) { announced = message; });
    user.type("figureWidth", "120");
    user.choose("movieFormat", "WebM, VP9");
    saveAs(user, "Figure", "frames");
    waitForExport(user);
    QVERIFY(readFile(user.path("frames.webm")).contains("V_VP9"));
    QVERIFY2(announced.endsWith("frames.webm (WebM, VP9)"), qPrintable(announced));
  }
};

MEANDER_SUITE(Figures);

}  // namespace meander::test

#include "figures_test.moc"
