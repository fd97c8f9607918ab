#include "tests/ui/window/driver.hpp"
#include "tests/unit/cli/contact_files.hpp"
#include "ui/render/charts/plot_view.hpp"

namespace meander::test {

class ContactsWindowTest : public QObject {
  Q_OBJECT

  static const Row& shownRow(Driver& user) { return *user.document.row(user.document.shown()); }

  static void show(Driver& user, Case which) {
    user.document.setShown(which);
    user.settle();
  }

 private slots:
  void junctionsAreTypedInAndSwept() {
    Driver user;
    user.open("rods.data", kTwoRods);
    show(user, {0, Boundary::Periodic});
    QVERIFY(shownRow(user).connected == false);
    user.type("junctionCutoff", "1.6");
    user.type("junction", "0.1");
    QCOMPARE_CLOSE(*shownRow(user).conductivity, 0.2 / 22, 1e-8);

    user.showPage("Sweep");
    user.click("startSweep");
    const auto plot = [&] { return user.find<render::PlotView>("sweepPlot").plot(); };
    QVERIFY(plot().marker && plot().marker->x == 1.5);
    user.choose("sweptSetting", "Junction conductance");
    user.type("sweptRange", "0.5,2");
    user.click("startSweep");
    QCOMPARE_CLOSE(plot().series.at(0).y.at(0), 0.2 / 6, 1e-8);
    QCOMPARE_CLOSE(plot().series.at(0).y.at(1), 0.2 / 3, 1e-8);
    QCOMPARE(user.document.settings().sweep, "junction=0.5,2");

    // The plot outlasts a change of the swept setting, and of no other.
    user.type("junction", "0.2");
    QCOMPARE(plot().series.size(), 1);
    user.type("decayLength", "1");
    QVERIFY(plot().series.empty());
    user.type("sweptRange", "0:1");
    user.click("startSweep");
    QVERIFY(user.notices("sweepFindings").contains("conductance must be"));
  }

  void hydrogenBondsAndWallsAreChosenInTheSidebar() {
    Driver user;
    user.open("water.gro", kTwoWaters);
    user.choose("rule", "Hydrogen bonds");
    QVERIFY(shownRow(user).atoms == 2 && shownRow(user).edges == 2);
    user.type("hydrogenDistance", "0.25");
    QVERIFY(shownRow(user).edges == 0);

    user.open("packing.dump", kTwoSpheres);
    show(user, {2, Boundary::Electrodes});
    QVERIFY(shownRow(user).electrodeKind == ElectrodeKind::Walls);
    user.click("placement0");
    QVERIFY(shownRow(user).electrodeKind == ElectrodeKind::Slabs);
    user.click("placement2");
    QCOMPARE_CLOSE(*shownRow(user).conductivity, 1, 1e-9);
  }

  void theRodsOfTheExampleConductThroughTheirJunctions() {
    Driver user;
    user.window.openSample({}, Example::Rods);
    user.settle();
    QVERIFY(shownRow(user).connected == true && shownRow(user).measure("junction_share") > 0.5);
    QCOMPARE(shownRow(user).lengthUnit, "nm");
  }
};

MEANDER_SUITE(ContactsWindowTest);

}  // namespace meander::test

#include "contacts_test.moc"
