#include <QColorDialog>
#include <QProcess>
#include <QTableWidget>

#include <set>

#include "tests/ui/window/driver.hpp"
#include "ui/render/charts/plot_view.hpp"

namespace meander::test {

/// Volumes of several labels, and the results that are computed on request.
class LabelsAndMeasures : public QObject {
  Q_OBJECT

  static const render::Plot& plot(Driver& user, const QString& page) {
    return user.find<render::PlotView>(page + "Plot").plot();
  }

  static void chooseColour(Driver& user, const QString& button, const QColor& colour) {
    user.click(button);
    auto* dialog = user.window.findChild<QColorDialog*>();
    dialog->setCurrentColor(colour);
    dialog->accept();
    user.settle();
  }

 private slots:
  void givesEachLabelItsRows() {
    Driver user;
    user.open("layers.npy", layersFile());
    QVERIFY(user.view.scene().slices);
    QCOMPARE(user.text("porosity"), "25%");
    QCOMPARE(user.text("shownLabel2"), "9\nτ 1");
    user.click("shownLabel2");
    QCOMPARE(user.text("porosity"), "50%");
    QVERIFY(!user.workspace.hasUnsavedWork());

    user.showPage("Results");
    auto& table = user.find<QTableWidget>("resultsTable");
    QCOMPARE(table.columnCount(), 1 + 3 * 3);
    QCOMPARE(table.horizontalHeaderItem(5)->text(), "5\ny, electrodes");
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualItemRect(table.item(0, 3)).center());
    user.settle();
    QVERIFY(user.document.shownLabel() == 0 && user.document.shown().axis == 2);

    user.press("Ctrl+K");
    user.click("shownLabel1");
    QVERIFY(!user.document.check());
    user.click("shownLabel0");
    QVERIFY(user.document.check());

    // The check belongs to one label, and the other rows are the command line's.
    user.pick("export_results");
    user.answerFileDialog(user.path("checked.csv"));
    const auto checked = readCsv(user.path("checked.csv"));
    QCOMPARE(std::ranges::count_if(checked, [](const auto& row) { return !row["tau_factor_extrapolated"].isEmpty(); }),
             2);
    user.open("layers.npy", layersFile());
    user.runCopiedCommand("-o cli-results.csv --profile-out cli-profile.csv");
    for (const QString name : {"results", "profile"}) {
      user.pick("export_" + name);
      user.answerFileDialog(user.path(name + ".csv"));
      QCOMPARE(readFile(user.path(name + ".csv")), readFile(user.path("cli-" + name + ".csv")));
    }
    QCOMPARE(readCsv(user.path("results.csv")).size(), 9);

    user.click("label1");
    user.click("label2");
    QCOMPARE(user.text("porosity"), "75%");
    QVERIFY(!user.find("labelSwitch").isVisible());
  }

  void takesAConductivityForEachLabel() {
    Driver user;
    user.open("layers.npy", layersFile());
    user.type("labelConductivity0", "2");
    user.click("label1");
    user.type("labelConductivity2", "4");
    user.click("result_x_electrodes");
    QCOMPARE(user.text("conductivity"), "2");  // 12 / (3/2 + 3/1 + 6/4)
    user.click("result_y_electrodes");
    QCOMPARE(user.text("conductivity"), "2.75");
    user.click("label1");
    QCOMPARE(user.text("result_x_electrodes"), "no path");
    user.type("labelConductivity0", "-1");
    QVERIFY(user.notices("sidebar").contains("conductivity of label 0"));
  }

  void keepsNamesAndColoursInProjectsAndFigures() {
    Driver user;
    user.open("layers.npy", layersFile());
    const QColor magenta(220, 0, 220);
    QCOMPARE(shareOfHue(user.view.picture(), magenta), 0);
    chooseColour(user, "labelColour2", magenta);
    user.type("labelName2", "NMC");
    user.click("shownLabel2");
    QCOMPARE_GT(shareOfHue(user.view.picture(), magenta), 0.03);
    QCOMPARE(user.view.scene().colouring.categories.at(2).label, "NMC");
    user.press("Alt+3");
    QTest::mouseClick(&user.view, Qt::LeftButton, {}, user.view.pointOf({10.5, 2.5, 4.5}).toPoint());
    user.settle();
    QVERIFY2(user.text("atomValues").startsWith("9\nNMC\n0.25\n"), qPrintable(user.text("atomValues")));

    user.type("layer1", "2");
    user.press("Ctrl+B");
    const ViewOptions viewOptions = user.workspace.viewOptions();
    user.press("Ctrl+S");
    user.answerFileDialog(user.path("study"));
    user.openDumbbell();
    user.drop(user.path("study.meander"));
    user.settle();
    QCOMPARE(user.workspace.viewOptions(), viewOptions);
    QCOMPARE(user.text("porosity"), "50%");

    user.press("Ctrl+E");
    user.click("lockAspect");
    user.type("figureWidth", "300");
    user.type("figureHeight", "200");
    user.click("saveFigure");
    user.answerFileDialog(user.path("window.png"));
    Driver::waitFor([&] { return QFile::exists(user.path("window.png")); }, "the figure");
    QCOMPARE(QProcess::execute(programFolder() + "/meander",
                               {user.path("study.meander"), "--size", "300x200", "--render", user.path("script.png")}),
             0);
    QCOMPARE_GT(shareOfHue(QImage(user.path("script.png")), magenta), 0.05);
    QCOMPARE_LT(shareChanged(QImage(user.path("window.png")), QImage(user.path("script.png"))), 0.001);
  }

  void coloursAVolumeByClearance() {
    Driver user;
    user.open("layers.npy", layersFile());
    user.click("shownLabel2");
    user.choose("field", "Distance to solid");
    QVERIFY(user.view.scene().colouring.low == 0.5 && user.view.scene().colouring.high == 5.5);
  }

  void measuresElectrodesAndInterfaces() {
    Driver user;
    user.open("layers.npy", layersFile());
    QVERIFY(!user.find("tau_electrode").isVisible());
    user.click("measureElectrode");
    QVERIFY(std::abs(user.text("tau_electrode").toDouble() - 1) < 0.1 && user.find("tau_electrode").isVisible());

    user.type("labelName1", "binder");
    user.click("measureInterfaces");
    QCOMPARE(user.text("tpb_density"), "0");
    user.showPage("Interfaces");
    const auto& table = user.find<QTableWidget>("interfacesTable");
    QVERIFY(table.rowCount() >= 2);
    QCOMPARE(table.item(0, 1)->text(), "binder");
    QVERIFY(std::abs(table.item(0, 2)->text().toDouble() - 10 * 8) < 1);
    user.click("interfacesCsv");
    user.answerFileDialog(user.path("areas.csv"));
    QCOMPARE(readCsv(user.path("areas.csv")).size(), table.rowCount());

    user.showPage("Profile");
    user.click("profileOf3");
    const std::vector<double>& taus = plot(user, "profile").series.at(0).y;
    QVERIFY(taus.size() == 10 && std::ranges::all_of(taus, [](double tau) { return std::abs(tau - 1) < 1e-3; }));

    user.openDumbbell();
    QVERIFY(!user.find("measuresSection").isVisible() && !user.find<QAction>("export_interfaces").isVisible());
  }

  void showsKnudsenFlowAndItsWalkers() {
    Driver user;
    const auto fromAxis = [](double x, double z) { return std::hypot(x - 8, z - 8); };
    const QByteArray tube = volumeFile(16, 12, 16, [&](int x, int, int z) { return fromAxis(x + 0.5, z + 0.5) < 6; });
    // With collisions in the gas, the walk is short.
    user.window.open({user.file("tube.npy", tube).toStdString(), [](Settings& settings) {
                        settings.axis = 1;
                        settings.measure.meanFreePath = 0.5;
                      }});
    user.settle();
    user.click("measureKnudsen");
    const QStringList parts = user.text("tau_knudsen").split(" ± ");
    QVERIFY2(parts.size() == 2 && std::abs(parts[0].toDouble() - 1) < 0.1, qPrintable(user.text("tau_knudsen")));

    const QImage before = user.view.picture();
    user.click("showWalkers");
    user.click("measureKnudsen");
    user.type("meanFreePath", "");
    QVERIFY(!user.find("meanFreePath").isVisible() && !user.find("tau_knudsen").isVisible());
    user.type("walkerCount", "5");
    QCOMPARE_GT(shareChanged(before, user.view.picture()), 0.02);
    std::set<QRgb> walkers;
    for (const render::Tube& path : *user.view.scene().overlays.tubes) {
      walkers.insert(path.colour.rgb());
      for (const Vec3& point : path.points) QCOMPARE_LT(fromAxis(point.x, point.z), 6.8);
    }
    QCOMPARE(walkers.size(), 5);
  }

  void plotsTheSubVolumes() {
    Driver user;
    user.open("channels.npy", volumeFile(32, 32, 32, [](int x, int, int z) { return x % 4 < 2 && z % 4 < 2; }));
    user.showPage("Sample size");
    user.click("startSubVolumes");
    const render::Series taus = plot(user, "subVolumes").series.at(0);
    QVERIFY(taus.x.size() >= 2 && std::ranges::max(taus.x) == 32);
    QVERIFY(std::ranges::all_of(taus.y, [](double tau) { return std::abs(tau - 1) < 1e-3; }));
    QVERIFY(!user.notices("subVolumeFindings").isEmpty());
    user.click("subVolumesOf1");
    QVERIFY(std::ranges::all_of(plot(user, "subVolumes").series.at(0).y,
                                [](double share) { return std::abs(share - 0.25) < 0.03; }));
    user.click("subVolumesCsv");
    user.answerFileDialog(user.path("sizes.csv"));
    QCOMPARE(readCsv(user.path("sizes.csv")).size(), 3 * taus.x.size());
    user.type("cropTo0", "16");
    QVERIFY(!user.document.subVolumes());

    user.openDumbbell();
    user.click("startSubVolumes");
    QVERIFY(!plot(user, "subVolumes").series.at(0).x.empty());
  }
};

MEANDER_SUITE(LabelsAndMeasures);

}  // namespace meander::test

#include "labels_test.moc"
