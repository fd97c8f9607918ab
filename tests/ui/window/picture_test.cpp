#include <QColorDialog>

#include "tests/ui/window/driver.hpp"
#include "ui/panels/state/compose_scene.hpp"

namespace meander::test {

class ChangingThePicture : public QObject {
  Q_OBJECT

  static int shownAtoms(const render::Scene& scene) {
    return scene.visible ? static_cast<int>(std::ranges::count(*scene.visible, 1)) : kDumbbellAtoms;
  }

 private slots:
  void keepsARangeForEachField() {
    Driver user;
    user.openDumbbell();
    const auto solution = user.document.solution();
    const auto colouring = [&user] { return user.view.scene().colouring; };
    QCOMPARE(colouring().noDataLabel, "not connected");
    user.type("rangeHigh", "0.5");
    user.choose("colourMap", "cividis");
    user.choose("field", "Flux");
    QVERIFY(colouring().logarithmic && colouring().low > 0 && colouring().high < 0.5);
    user.click("logarithmic");
    QVERIFY(!colouring().logarithmic);
    user.choose("field", "c_pe");
    QCOMPARE(colouring().low, -13);
    QCOMPARE(colouring().high, 0);
    user.choose("field", "Potential");
    QCOMPARE(colouring().high, 0.5);
    QCOMPARE(colouring().map, render::ColourMap::Cividis);
    user.click("range0");
    QCOMPARE(colouring().high, 1);
    // A changed colour recomputes nothing.
    QCOMPARE(user.document.solution(), solution);
  }

  void coloursByRoleAndType() {
    Driver user;
    user.openDumbbell();
    user.choose("field", "Role");
    for (const Role role : {Role::Bottom, Role::Top, Role::Backbone}) {
      QVERIFY(shareOfHue(user.view.picture(), roleColour(role)) > 0.01);
    }
    user.choose("field", "Type");
    QCOMPARE(shareOfHue(user.view.picture(), Qt::green), 0);
    user.click("appearanceHeader");
    user.click("typeColour0");
    auto* dialog = user.window.findChild<QColorDialog*>();
    dialog->setCurrentColor(Qt::green);
    QTest::keyClick(dialog, Qt::Key_Return);
    const double green = shareOfHue(user.view.picture(), Qt::green);
    QVERIFY(green > 0.05);
    user.click("showBonds");
    user.type("typeRadius0", "0.3");
    QVERIFY(shareOfHue(user.view.picture(), Qt::green) < green / 2);
    user.click("typeShown0");
    QVERIFY(shareOfHue(user.view.picture(), Qt::green) < 0.001);
  }

  void sortsTheAtomsAgainOnlyForBondsThatAreShown() {
    Driver user;
    user.openDumbbell();
    const auto sorted = user.view.scene().geometry;
    user.click("appearanceHeader");
    user.click("showBonds");
    user.type("cutoff", "4.5");
    user.settle();
    QCOMPARE(user.document.structure()->cutoff, 4.5);
    QVERIFY(user.view.scene().geometry == sorted && !user.view.scene().style.showBonds);
    user.click("showBonds");
    user.settle();
    QVERIFY(user.view.scene().geometry != sorted && user.view.scene().style.showBonds);
  }

  void hidesByRoleClusterAndValue() {
    Driver user;
    user.openDumbbell();
    user.click("role3");
    QCOMPARE(shownAtoms(user.view.scene()), kDumbbellAtoms - 1);
    user.choose("clustersShown", "All but the largest");
    QCOMPARE(shownAtoms(user.view.scene()), 2);
    user.choose("clustersShown", "The largest");
    user.type("visibleWhere", "potential < 0.5");
    QCOMPARE(shownAtoms(user.view.scene()), 127);
    user.type("visibleWhere", "spin > 0");
    QVERIFY(user.notices("visibilitySection").contains("spin"));
    QCOMPARE(shownAtoms(user.view.scene()), kDumbbellAtoms - 3);
  }

  void slicesByControlAndByHandle() {
    Driver user;
    user.openDumbbell();
    const QImage whole = user.view.picture();
    user.click("slice2");
    QCOMPARE(user.view.scene().style.slice, (render::Slice{true, {0, 1, 0}, 17.5, 0}));
    QVERIFY(shareChanged(whole, user.view.picture()) > 0.03);
    const QPointF handle = *user.view.sliceHandle();
    user.drag(user.view, handle, handle + user.view.pointOf({10, 25, 10}) - user.view.pointOf({10, 17.5, 10}));
    QVERIFY(user.text("sliceOffset").toDouble() > 20);
    user.press("Ctrl+Z");
    QCOMPARE(user.text("sliceOffset"), "17.5");
    user.type("sliceWidth", "5");
    QCOMPARE(user.view.scene().style.slice.width, 5);
    user.press("Ctrl+L");
    QVERIFY(shareChanged(whole, user.view.picture()) < 0.001);
  }

  void drawsWhereTheCurrentGoes() {
    Driver user;
    user.openDumbbell();
    const auto overlays = [&user] { return user.view.scene().overlays; };
    for (const char* overlay : {"descentPaths", "shortestPaths", "fluxArrows", "bondCurrents"}) {
      const QImage before = user.view.picture();
      user.click(overlay);
      QVERIFY2(shareChanged(before, user.view.picture()) > 0.001, overlay);
    }
    user.type("pathCount", "3");
    QCOMPARE(overlays().tubes->size(), 6);
    QVERIFY(!overlays().arrows->empty());
    QCOMPARE(overlays().bondCurrents->size(), user.document.structure()->edges.size());
    user.click("showElectrodes");
    QVERIFY(!overlays().electrodes);
  }

  void changesShadingCopiesAndProjection() {
    Driver user;
    user.openDumbbell();
    const std::vector<std::function<void()>> changes{
        [&] { user.type("occlusion", "0"); }, [&] { user.choose("copies0", "a × 2"); },
        [&] { user.click("parallelButton"); }, [&] { user.press("Alt+1"); }, [&] { user.click("showLegend"); }};
    for (const auto& change : changes) {
      const QImage before = user.view.picture();
      change();
      QVERIFY(shareChanged(before, user.view.picture()) > 0.002);
    }
    QVERIFY(user.view.camera().parallel);
    QCOMPARE(user.view.camera().direction.x, -1);
    user.press("Alt+1");
    QCOMPARE(user.view.camera().direction.x, 1);
  }

  void tellsOfAClickedAtom() {
    Driver user;
    user.openDumbbell();
    user.press("Alt+3");
    user.view.picture();
    const auto clickAt = [&user](QPointF point) {
      QTest::mouseClick(&user.view, Qt::LeftButton, {}, point.toPoint());
      user.settle();
    };
    // The second atom of the chain, with the dead end on it.
    clickAt(user.view.pointOf({8.75, 16.25, 8.75}));
    user.reach("inspector");
    QCOMPARE(user.text("atomTitle"), "Atom 252");
    QVERIFY(user.text("atomValues").split('\n').contains("backbone"));
    for (const char* id : {">251<", ">253<", ">255<"}) QVERIFY(user.text("neighbours").contains(id));
    QCOMPARE(user.text("neighbours").count("href"), 3);
    clickAt(user.view.rect().bottomRight() - QPoint(3, 3));
    QVERIFY(!user.find("inspector").isVisible());
  }
};

MEANDER_SUITE(ChangingThePicture);

}  // namespace meander::test

#include "picture_test.moc"
