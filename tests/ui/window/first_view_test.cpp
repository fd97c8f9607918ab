#include "tests/ui/window/driver.hpp"
#include "ui/render/scene/appearance.hpp"

namespace meander::test {

class FirstView : public QObject {
  Q_OBJECT

  static QColor colourOver(Driver& user, const Vec3& place) {
    const QImage picture = user.view.picture();
    return picture.pixelColor((user.view.pointOf(place) * picture.devicePixelRatio()).toPoint());
  }

  /// Columns of lithium along z, 10 Å apart, and between them columns of sulphur.
  static void openColumns(Driver& user) {
    const QByteArray contents = latticeFile(8, 8, 8, [](int x, int y, int) {
      return x % 4 == 1 && y % 4 == 1 ? "Li" : x % 4 == 3 && y % 4 == 3 ? "S" : nullptr;
    });
    user.workspace.open({.path = user.file("columns.xyz", contents).toStdString(), .adjust = [](Settings& settings) {
                           settings.read.lengthUnit = "Å";
                           settings.bonds.cutoff = 3;
                         }});
    user.settle();
  }

  /// One window serves all tests, since making one takes longer than most of them.
  std::optional<Driver> user_;

 private slots:
  void initTestCase() {
    user_.emplace(QSize(1000, 640));
    user_->document.setSolvesAllFrames(false);
  }
  void cleanupTestCase() { user_.reset(); }

  void turnsToTheWireAndFitsIt() {
    Driver& user = *user_;
    user.open("wire.xyz", wireFile());
    // Across the wire there is a path between electrodes too, but none that wraps.
    QCOMPARE(user.document.row({1, Boundary::Electrodes})->connected, true);
    QCOMPARE(user.document.shown(), (Case{0, Boundary::Electrodes}));
    const QLineF wire(user.view.pointOf({0, 51, 51}), user.view.pointOf({30, 51, 51}));
    QVERIFY(wire.length() > 0.5 * user.view.width());
    QVERIFY(user.view.rect().contains(wire.p1().toPoint()) && user.view.rect().contains(wire.p2().toPoint()));
    QVERIFY(!user.window.isWindowModified());

    // What the user chose stays, also in a project.
    user.click("result_z_periodic");
    user.type("cutoff", "2.9");
    user.press("Ctrl+S");
    user.answerFileDialog(user.path("wire"));
    user.drop(user.path("wire.meander"));
    user.settle();
    QCOMPARE(user.document.shown(), (Case{2, Boundary::Periodic}));
  }

  void turnsToTheChannelOfAVolume() {
    Driver& user = *user_;
    user.open("channel.npy", volumeFile(10, 10, 10, [](int x, int y, int) { return x / 4 == 1 && y / 4 == 1; }));
    QCOMPARE(user.document.shown().axis, 2);
    QCOMPARE(user.view.scene().colouring.kind, render::Colouring::Kind::Continuous);
  }

  void showsClustersAndAWayToAPath() {
    Driver& user = *user_;
    // Cubes of 27 atoms, whose faces are 5 Å apart, in a cell where the electrodes lie in different cubes.
    user.open("cubes.xyz", latticeFile(8, 8, 8, [](int x, int y, int z) {
                return x % 4 < 3 && y % 4 < 3 && z % 4 < 3 ? "Au" : nullptr;
              }));
    QCOMPARE(user.text("headline"), "Does not percolate along x, y or z.");
    QCOMPARE(user.view.scene().colouring.title, "Cluster (no\u00a0path)");
    for (const std::size_t cluster : {0, 1, 2})
      QVERIFY(shareOfHue(user.view.picture(), render::distinctColour(cluster)) > 0.001);
    QVERIFY2(user.notices("remediesSection").contains("27 of the 216 atoms"), qPrintable(user.notices("sidebar")));

    user.mend("Join all atoms within");
    QCOMPARE(user.text("headline"), "Percolates along x, y and z.");
    QVERIFY(*user.document.settings().bonds.cutoff >= 5 && *user.document.settings().bonds.cutoff < 5.2);
    QCOMPARE(user.view.scene().colouring.kind, render::Colouring::Kind::Continuous);
  }

  void showsTheElementsOfMolecules() {
    Driver& user = *user_;
    user.open("pairs.xyz", latticeFile(8, 8, 8, [](int x, int y, int z) {
                return x % 4 > 1 || y % 4 > 0 || z % 4 > 0 ? nullptr : x % 4 == 0 ? "Br" : "I";
              }));
    QCOMPARE(user.view.scene().colouring.title, "Type (no\u00a0path)");
    for (const render::TypeStyle& type : user.view.scene().style.types)
      QVERIFY(shareOfHue(user.view.picture(), type.colour) > 0.001);
  }

  void offersAProbeThatPasses() {
    Driver& user = *user_;
    // The windows between four atoms of radius 1 take a probe of radius 2.5 / √2 − 1.
    user.workspace.open(
        {.path = user.file("dense.xyz", latticeFile(2, 2, 2, [](int, int, int) { return "Au"; })).toStdString(),
         .adjust = [](Settings& settings) {
           settings.phase = Phase::Pores;
           settings.pores = {.probe = 0.9, .voxel = 0.2, .radius = 1};
         }});
    user.settle();
    QVERIFY2(user.notices("remediesSection").contains("at most 0.7"), qPrintable(user.notices("sidebar")));
    user.mend("Use a probe radius");
    QCOMPARE(user.text("headline"), "Percolates along x, y and z.");
  }

  void keepsOtherAtomsAsAFaintHost() {
    Driver& user = *user_;
    openColumns(user);
    user.click("selectionHeader");
    user.click("showElectrodes");
    user.click("takesPart1");
    user.click("axis2");
    user.click("along_zButton");
    const Vec3 sulphur{8.75, 8.75, 18.75};
    const QColor faint = colourOver(user, sulphur);
    QVERIFY2(faint.lightness() > 160 && faint.lightness() < 240 && faint.saturation() < 90, qPrintable(faint.name()));
    QVERIFY(colourOver(user, {13.75, 13.75, 18.75}).saturation() > 150);
    QCOMPARE(user.view.atomAt(user.view.pointOf(sulphur)), -1);
    user.click("showHost");
    QCOMPARE(colourOver(user, sulphur), QColor(Qt::white));
  }

  void showsAPathThroughAtomsThatFloat() {
    Driver& user = *user_;
    // A chain along y, behind a grid of single atoms.
    user.open("chain.xyz", latticeFile(9, 8, 8, [](int x, int y, int z) {
                return (x == 4 && z == 2) || (x % 2 == 0 && y % 2 == 0 && z == 6) ? "Au" : nullptr;
              }));
    user.type("cutoff", "3");
    user.click("along_zButton");
    user.click("parallelButton");
    QVERIFY(colourOver(user, {11.25, 11.25, 16.25}).saturation() > 100);
    const QColor floating = colourOver(user, {6.25, 11.25, 16.25});
    QVERIFY(floating.lightness() > 160 && floating.lightness() < 245);
  }

  void startsOnTheFirstFrameWithAtoms() {
    Driver& user = *user_;
    user.open("poured.dump",
              "ITEM: TIMESTEP\n-100\nITEM: NUMBER OF ATOMS\n0\nITEM: BOX BOUNDS pp pp pp\n0 20\n0 35\n0 20\n"
              "ITEM: ATOMS id type element x y z c_pe\n" +
                  dumbbellDump());
    QCOMPARE(user.document.frame(), 1);
    QVERIFY(user.document.row(user.document.shown())->tauFactor.has_value());
  }

  void drawsBondsThinnerThanAtoms() {
    Driver& user = *user_;
    openColumns(user);
    for (const char* cutoff : {"3", "10.5"}) {
      user.type("cutoff", cutoff);
      const render::Sizes sizes(user.view.scene());
      QVERIFY(sizes.bond > 0 && sizes.bond < 0.4 * sizes.smallestAtom);
    }
  }

  void keepsYellowFromTurningOlive() {
    Driver& user = *user_;
    user.openDumbbell();
    user.click("showLegend");
    user.click("showTripod");
    // All atoms but the lower electrode's then have the colour of the scale's end.
    user.type("rangeHigh", "1e-9");
    const QImage picture = user.view.picture();
    int yellow = 0;
    int olive = 0;
    for (int index = 0; index < picture.width() * picture.height(); ++index) {
      const QColor pixel = picture.pixelColor(index % picture.width(), index / picture.width());
      if (pixel.hue() >= 40 && pixel.hue() <= 65 && pixel.saturation() > 150) ++(pixel.value() < 160 ? olive : yellow);
    }
    QVERIFY2(yellow > 5000 && olive < yellow / 20, qPrintable(QString("%1 of %2").arg(olive).arg(yellow)));
  }

  void measuresBetweenTwoPickedAtoms() {
    Driver& user = *user_;
    openColumns(user);
    user.click("along_zButton");
    const auto pick = [&user](const Vec3& place, Qt::KeyboardModifiers keys) {
      QTest::mouseClick(&user.view, Qt::LeftButton, keys, user.view.pointOf(place).toPoint());
      user.settle();
    };
    pick({3.75, 13.75, 18.75}, {});
    pick({18.75, 8.75, 18.75}, Qt::ControlModifier);
    QVERIFY(user.find("inspector").isVisible());
    // √(15² + 5²), and across the face of the 20 Å cell √(5² + 5²).
    QCOMPARE(user.text("atomValues"), "15.811 Å\n15 Å\n-5 Å\n0 Å\n7.0711 Å");
    const QPointF onLine = user.view.pointOf({7.5, 12.5, 18.75}) * user.view.devicePixelRatioF();
    const QImage patch = user.view.grab().toImage().copy(QRectF(onLine - QPointF(12, 12), QSizeF(24, 24)).toRect());
    QVERIFY(shareOfHue(patch, render::kAccent) > 0.01);
  }
};

MEANDER_SUITE(FirstView);

}  // namespace meander::test

#include "first_view_test.moc"
