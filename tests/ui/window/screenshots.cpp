#include <QDir>

#include <random>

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

    user.click("solvedAxis2");
    user.press("Ctrl+K");
    save(user, user.find("drawer"), "check.png");
    user.click("solvedAxis0");

    user.pick("theme2");
    user.type("frame", "2");
    user.choose("field", "Flux");
    user.click("colourHeader");
    user.showPage("Frames");
    user.view.setFocus();
    save(user, user.window, "trajectory.jpg");
  }

  void rodComposite() {
    Driver user({1366, 768});
    user.window.openSample({}, Example::Rods);
    user.settle();
    user.click("junctionsHeader");
    user.showPage("Sweep");
    user.choose("sweptSetting", "Junction cutoff");
    user.type("sweptRange", "1.1:3.5:17");
    user.click("startSweep");
    save(user, user.window, "rods.jpg");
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

  /// Five packings of overlapping grains, from loose to dense.
  void studyOfFivePackings() {
    Driver user({1366, 768});
    QStringList files;
    for (const int count : {60, 90, 120, 150, 180}) {
      std::mt19937 random(11);
      std::vector<Vec3> grains(count);
      const auto along = [&random] { return static_cast<double>(random() % 56); };
      for (Vec3& grain : grains) grain = {along(), along(), along()};
      const auto isPore = [&](int x, int y, int z) {
        return std::ranges::none_of(
            grains, [&](const Vec3& grain) { return norm(grain - tripleCast<double>(Shift{x, y, z})) < 7; });
      };
      files << user.file(QString("grains_%1.npy").arg(count), volumeFile(56, 56, 56, isPore));
    }
    user.drop(files);
    user.settle();
    user.choose("besideSample", "grains_180");
    user.choose("studyAgainst", "Porosity");
    user.view.setFocus();
    user.find<render::SceneView>("secondView").picture();
    save(user, user.window, "study.jpg");
  }

  void lithiumPathways() {
    Driver user({1366, 768});
    user.pick("example_ion-conductor");
    user.click("result_x_periodic");
    user.showPage("Displacement");
    user.view.setFocus();
    save(user, user.window, "pathways.jpg");
  }

  /// A round core of overlapping grains, with soft edges and noise.
  void greyscaleCore() {
    std::mt19937 random(7);
    std::vector<Vec3> grains(620);
    const auto along = [&random](unsigned length) { return static_cast<double>(random() % length); };
    for (Vec3& grain : grains) grain = {along(112), along(112), along(88)};
    const auto valueAt = [&](int x, int y, int z) {
      double depth = -kInfinity;
      for (const Vec3& grain : grains) depth = std::max(depth, 7.8 - norm(grain - tripleCast<double>(Shift{x, y, z})));
      depth = std::min(depth, 51 - std::hypot(x - 55.5, y - 55.5));
      return qRound(70 + 50 * std::tanh(1.5 * depth)) + noiseAt(x, y, z) + noiseAt(y, z, x) + noiseAt(z, x, y);
    };
    Driver user({1366, 768});
    user.open("core.npy", volumeFile(112, 112, 88, valueAt));
    user.mend("dark");
    user.mend("Mask");
    user.type("labelName0", "pore");
    user.type("labelName1", "grain");
    user.press("Ctrl+B");
    save(user, user.window, "scan.jpg");
  }
};

MEANDER_SUITE(Screenshots);

}  // namespace meander::test

#include "screenshots.moc"
