#include <QProcess>
#include <QTabBar>

#include "tests/ui/window/driver.hpp"
#include "ui/panels/drawer/drawer.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/render/charts/plot_view.hpp"

namespace meander::test {

/// A volume's own values, and the way from them to a sample: threshold, crop and mask.
class Images : public QObject {
  Q_OBJECT

  using Handle = render::Handle;

  /// 16 × 12 × 8 voxels in three greys: 40 to 71 up to x = 4, 110 to 141 up to x = 8, and 180 to 211 beyond.
  static QByteArray greySteps() {
    return volumeFile(16, 12, 8, [](int x, int y, int z) {
      return (x < 4 ? 40 : x < 8 ? 110 : 180) + noiseAt(x, y, z);
    });
  }

  static QColor colourAt(Driver& user, const Vec3& place) {
    return user.view.picture().pixelColor((user.view.pointOf(place) * user.view.devicePixelRatio()).toPoint());
  }

  static void lookDownZ(Driver& user) {
    user.press("Alt+3");
    user.press("Alt+P");
  }

  static void pickVoxel(Driver& user, const Vec3& place) {
    QTest::mouseClick(&user.view, Qt::LeftButton, {}, user.view.pointOf(place).toPoint());
    user.settle();
  }

 private slots:
  void showsAGreyscaleImageBeforeItIsSegmented() {
    Driver user;
    user.open("steps.npy", greySteps());
    QVERIFY(user.document.rows().empty());
    QCOMPARE(user.text("headline"), "This image is not segmented yet.");
    QVERIFY2(user.notices("remediesSection").startsWith("The image has 96 values"),
             qPrintable(user.notices("sidebar")));
    QVERIFY(!user.notices("sidebar").contains("--"));

    lookDownZ(user);
    const QColor dark = colourAt(user, {1.5, 2.5, 4});
    const QColor middle = colourAt(user, {5.5, 2.5, 4});
    const QColor bright = colourAt(user, {13.5, 2.5, 4});
    QVERIFY(dark.saturation() == 0 && dark.value() + 20 < middle.value() && middle.value() + 20 < bright.value());
    pickVoxel(user, {13.5, 2.5, 4});
    QCOMPARE(user.text("atomTitle"), "Voxel 13, 2, 4");
    QCOMPARE(user.text("atomValues").toInt(), 180 + noiseAt(13, 2, 4));

    QVERIFY(user.find("histogramPage").isVisible());
    const std::vector<double>& voxels = user.find<render::PlotView>("histogramPlot").plot().series.at(0).y;
    QCOMPARE(std::reduce(voxels.begin(), voxels.end()), 16 * 12 * 8);
  }

  void dragsTheThresholdInTheHistogram() {
    Driver user;
    user.open("steps.npy", greySteps());
    lookDownZ(user);
    auto& plot = user.find<render::PlotView>("histogramPlot");
    const auto dragTo = [&](double level, const std::function<void()>& whileHeld) {
      user.drag(plot, plot.pointOf(plot.plot().marker->x, 5), plot.pointOf(level, 5), whileHeld);
    };
    // What conducts is tinted while the line is still held.
    dragTo(90, [&] {
      QVERIFY(colourAt(user, {5.5, 2.5, 4}).saturation() > 40 && colourAt(user, {1.5, 2.5, 4}).saturation() == 0);
    });
    QCOMPARE(user.text("porosity"), "75%");
    user.mend("dark");
    QCOMPARE(user.text("porosity"), "25%");
    QCOMPARE(user.text("result_y_electrodes"), "1.000");
    dragTo(160, {});
    QCOMPARE(user.text("porosity"), "50%");
    user.press("Ctrl+Z");
    QCOMPARE(user.text("porosity"), "25%");

    // Between the classes, the variance is 55² with the middle grey among the dark, and 50.5² with it among the bright.
    user.click("otsu");
    QCOMPARE(user.text("porosity"), "50%");
    QVERIFY(plot.plot().marker->x > 141 && plot.plot().marker->x <= 180);
    user.type("threshold", "100");
    pickVoxel(user, {5.5, 2.5, 4});
    QCOMPARE(user.text("atomValues"), QString("%1\n1\nbright").arg(110 + noiseAt(5, 2, 4)));

    user.click("result_z_electrodes");
    QVERIFY(user.view.scene().pores && !user.view.scene().slices);
    user.click("noThreshold");
    QVERIFY(user.view.scene().slices && user.document.rows().empty());
  }

  void movesAndHidesThePlanes() {
    Driver user;
    user.open("steps.npy", greySteps());
    user.press("Alt+2");
    user.press("Alt+P");
    user.dragHandle({Handle::Kind::Plane, 0}, {8.5, 0, 0}, {2.5, 0, 0});
    QCOMPARE(user.text("layer0"), "2");
    user.press("Alt+1");
    const int dark = colourAt(user, {2.5, 2.5, 1.5}).value();
    user.type("layer0", "12");
    QCOMPARE_GT(colourAt(user, {12.5, 2.5, 1.5}).value(), dark + 100);
    user.click("plane0");
    QCOMPARE(colourAt(user, {12.5, 2.5, 1.5}), QColor(Qt::white));
  }

  void showsAFlatImageFaceOn() {
    Driver user;
    user.open("flat.npy", volumeFile(30, 20, 1, [](int x, int y, int) { return 8 * x + noiseAt(x, y, 0) / 8; }));
    QVERIFY(user.view.camera().parallel && !user.find("layer2").isVisible());
    QCOMPARE_GT(colourAt(user, {27.5, 9.5, 0.5}).value(), colourAt(user, {2.5, 9.5, 0.5}).value() + 100);
  }

  void mendsARoundCoreWithButtons() {
    Driver user;
    user.open("core.npy", greyCoreFile());
    user.mend("dark");
    QVERIFY2(user.notices("remediesSection").contains("round core"), qPrintable(user.notices("sidebar")));
    QVERIFY(!user.notices("sidebar").contains("--"));
    QCOMPARE_GT(user.document.rows().back().porosity, 0.4);
    user.mend("Mask");
    QVERIFY(!user.notices("remediesSection").contains("round core") && user.document.shown().axis == 2);
    QVERIFY(std::abs(*user.document.rows().back().porosity - 4.0 / 25) < 0.02);
    QCOMPARE(user.text("result_z_electrodes"), "1.000");

    lookDownZ(user);
    QCOMPARE(colourAt(user, {4.5, 4.5, 10}), QColor(Qt::white));
    user.click("cropBox");
    QVERIFY(colourAt(user, {4.5, 4.5, 10}) != QColor(Qt::white));
    pickVoxel(user, {4.5, 4.5, 10});
    QVERIFY(user.text("atomValues").endsWith("the mask"));
    user.choose("mask", "None");
    QVERIFY(user.notices("remediesSection").contains("round core"));
  }

  void mendsBlankSlicesWithAButton() {
    Driver user;
    user.open("padded.npy",
              volumeFile(20, 20, 16, [](int x, int y, int z) { return z >= 2 && z < 13 && x % 4 < 2 && y % 4 < 2; }));
    QCOMPARE(user.text("result_z_electrodes"), "no path");
    user.mend("blank");
    QCOMPARE(user.text("result_z_electrodes"), "1.000");
    QCOMPARE(user.document.structure()->pores->grid().counts.z, 11);
    user.press("Ctrl+Z");
    QVERIFY(user.notices("remediesSection").contains("5 blank slices"));
  }

  void cropsAVolumeByItsHandles() {
    Driver user;
    user.open("steps.npy", greySteps());
    user.type("threshold", "90");
    user.press("Ctrl+B");
    lookDownZ(user);
    QVERIFY(!user.view.handlePoint({Handle::Kind::CropLow, 2}));
    user.dragHandle({Handle::Kind::CropHigh, 0}, {16, 0, 0}, {6, 0, 0});
    QCOMPARE(user.workspace.settings().scan.crop.x, (CropRange{std::nullopt, 6}));
    QCOMPARE(user.text("porosity"), "33.3%");

    // Around the pores, the box can be drawn out again, and a face stops short of the other.
    user.click("result_y_electrodes");
    user.dragHandle({Handle::Kind::CropHigh, 0}, {6, 0, 0}, {8, 0, 0});
    QCOMPARE(user.text("porosity"), "50%");
    user.dragHandle({Handle::Kind::CropLow, 0}, {0, 0, 0}, {12, 0, 0});
    QCOMPARE(user.workspace.settings().scan.crop.x, (CropRange{7, 8}));
    user.press("Ctrl+Z");
    QCOMPARE(user.text("porosity"), "50%");

    user.type("cropFrom1", "40");
    QVERIFY2(user.notices("sidebar").contains("leaves none"), qPrintable(user.notices("sidebar")));
    QVERIFY(user.view.scene().slices);
    user.click("noCrop");
    QCOMPARE(user.text("porosity"), "75%");
  }

  void cropsAtomsByTheHandles() {
    Driver user;
    user.openDumbbell();
    user.press("Ctrl+B");
    lookDownZ(user);
    user.dragHandle({Handle::Kind::CropHigh, 1}, {0, 35, 0}, {0, 12.5, 0});
    QCOMPARE(user.document.structure()->positions.size(), 125);
    QVERIFY(!user.find("result_y_periodic").isEnabled() && user.find("result_x_periodic").isEnabled());
    user.dragHandle({Handle::Kind::CropHigh, 1}, {0, 12.5, 0}, {0, 36, 0});
    QCOMPARE(user.workspace.settings().scan.crop.y, CropRange{});
    QCOMPARE(user.document.structure()->positions.size(), kDumbbellAtoms);
  }

  void rendersAGreyscaleImageFromAScript() {
    Driver user;
    const QString image = user.file("steps.npy", greySteps());
    const auto render = [&](const QStringList& flags) {
      return QProcess::execute(programFolder() + "/meander",
                               QStringList{image, "--size", "300x200", "--render", user.path("out.png")} + flags);
    };
    QCOMPARE(render({"--color", "flux"}), 1);
    QCOMPARE(render({}), 0);
    QImage blank(300, 200, QImage::Format_RGB32);
    blank.fill(Qt::white);
    QCOMPARE_GT(shareChanged(blank, QImage(user.path("out.png"))), 0.1);

    QCOMPARE(render({"--threshold", "160", "--color", "clearance"}), 0);
    QCOMPARE_GT(shareOfHue(QImage(user.path("out.png")), render::colourAt(render::ColourMap::Viridis, 1)), 0.01);
  }

  void wordsSentencesWithoutFlags() {
    QCOMPARE(asSentence("give one with --topology FILE, or the spacing (--spacing)"),
             "Give one with “Topology”, or the spacing (“Spacing”).");
    QCOMPARE(asSentence("a--b.tif: no array is named x"), "a--b.tif: no array is named x.");
  }
};

MEANDER_SUITE(Images);

}  // namespace meander::test

#include "image_test.moc"
