#include <QDir>

#include "tests/ui/window/driver.hpp"
#include "ui/panels/export/figure_dialog.hpp"

namespace meander::test {

/// Makes the manual's pictures, in docs/images or in the folder that MEANDER_SCREENSHOTS names.
class Screenshots : public QObject {
  Q_OBJECT

  static void save(Driver& user, QWidget& widget, const QString& name) {
    user.settle();
    user.view.picture();
    const QDir folder(qEnvironmentVariable("MEANDER_SCREENSHOTS", sourcePath("docs/images").c_str()));
    // For PNG, quality 0 is the strongest compression, without loss.
    QVERIFY(folder.mkpath(".") && widget.grab()
                                      .toImage()
                                      .convertToFormat(QImage::Format_RGB32)
                                      .save(folder.filePath(name), nullptr, name.endsWith("png") ? 0 : 88));
  }

 private slots:
  void stretchedGold() {
    Driver user({1366, 768});
    user.window.openSample();
    user.settle();
    save(user, user.window, "window.png");

    user.press("Ctrl+E");
    Driver::waitFor([&] { return !user.find<FigurePreview>("preview").image().isNull(); }, "the preview");
    save(user, user.find("figureDialog"), "figure.jpg");
    user.click("cancelFigure");

    user.press("Ctrl+K");
    save(user, user.find("drawer"), "check.png");

    user.pick("theme2");
    user.type("frame", "2");
    user.choose("field", "Flux");
    for (const char* header : {"resultHeader", "bondsHeader", "colourHeader"}) user.click(header);
    user.showPage("Frames");
    user.view.setFocus();
    save(user, user.window, "trajectory.jpg");
  }

  void poresOfTheGold() {
    Driver user({1366, 768});
    user.window.openSample({.adjust = [](Settings& settings) { settings.pores.voxel = 1.25; }});
    user.settle();
    user.document.setSolvesAllFrames(false);
    user.click("phase1");
    user.view.setFocus();
    save(user, user.window, "pores.jpg");
  }
};

MEANDER_SUITE(Screenshots);

}  // namespace meander::test

#include "screenshots.moc"
