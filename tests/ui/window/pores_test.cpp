#include <QAbstractButton>
#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QLineEdit>
#include <QProcess>

#include "tests/support/npy.hpp"
#include "tests/ui/window/driver.hpp"
#include "ui/panels/widgets/controls.hpp"
#include "ui/render/charts/plot_view.hpp"

namespace meander::test {

class Pores : public QObject {
  Q_OBJECT

  /// 12 × 16 × 6 voxels. Label 1 is a straight slot along y and z, 3 wide; label 2 a closed pocket of 48 voxels; label
  /// 3, absent unless `withFin`, a dead end off the slot.
  static QByteArray slotVolume(bool withFin = false) {
    std::string voxels;
    for (int index = 0; index < 12 * 16 * 6; ++index) {
      const Triple<int> at{index / 96, index / 6 % 16, index % 6};
      const bool inPocket = at.x >= 7 && at.x < 10 && at.y >= 4 && at.y < 12 && at.z >= 2 && at.z < 4;
      voxels += static_cast<char>(at.x < 3 ? 1 : inPocket ? 2 : withFin && at.x < 6 && at.y >= 2 && at.y < 9 ? 3 : 0);
    }
    return QByteArray::fromStdString(npyBytes("|u1", "12, 16, 6", voxels));
  }

  static void openSlot(Driver& user, bool withFin = false) {
    const auto allButZero = [](Settings& settings) { settings.read.labels = {{1, 3}}; };
    user.window.open({user.file("slot.npy", slotVolume(withFin)).toStdString(), allButZero});
    user.settle();
  }

  /// A simple cubic array of spacing 10, whose spheres have radius 4 in frame 0 and 4.8 in frame 1. As atoms at first.
  static void openSpheres(Driver& user) {
    QString text;
    for (const double radius : {4.0, 4.8}) {
      text += QString(
                  "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp pp pp\n0 10\n0 10\n0 10\n"
                  "ITEM: ATOMS id type x y z radius\n1 1 5 5 5 %1\n")
                  .arg(radius);
    }
    user.window.open({user.file("spheres.dump", text.toUtf8()).toStdString(), [](Settings& settings) {
                        settings.phase = Phase::Atoms;
                        settings.pores.voxel = 0.5;
                      }});
    user.settle();
  }

  static double porosityAround(double radius) { return 1 - 4 * std::numbers::pi / 3 * std::pow(radius / 10, 3); }
  static const Row& shownRow(Driver& user) { return *user.document.row(user.document.shown()); }
  static const render::Plot& plot(Driver& user, const QString& page) {
    return user.find<render::PlotView>(page + "Plot").plot();
  }
  static QString placeholder(Driver& user, const QString& name) { return user.find<QLineEdit>(name).placeholderText(); }

 private slots:
  void refinesTheGridInViewAndEndsWithAnError() {
    Driver user;
    user.drop(user.file("cubic.xyz", "1\nLattice=\"5.5 0 0 0 5.5 0 0 0 5.5\"\nC 0 0 0\n"));
    user.settle();
    QStringList shown;
    std::vector<int> grids;
    QObject context;
    connect(&user.document, &Document::changed, &context, [&] {
      if (const auto& draft = user.document.draft()) {
        // The panels are told on a later turn, by when a quick solver may have replaced the draft.
        emit user.workspace.changed();
        shown << user.text("result_y_electrodes");
        grids.push_back(draft->voxelCounts->x);
      }
    });
    user.click("result_y_electrodes");
    user.click("phase1");
    const Row& row = user.document.solution()->row;
    QVERIFY2(!shown.isEmpty() && shown.front().startsWith("≈"), qPrintable(shown.join(" | ")));
    QCOMPARE_LT(grids.front(), row.voxelCounts->x);
    QCOMPARE(user.document.structure()->pores->grid().counts, *row.voxelCounts);
    QVERIFY(user.text("result_y_electrodes").contains("±") && !user.document.draft());
  }

  void switchesBetweenAtomsAndPores() {
    Driver user;
    openSpheres(user);
    user.choose("field", "Coordination");
    QVERIFY(!user.find("poresSection").isVisible());
    user.click("phase1");
    QVERIFY(user.find("poresSection").isVisible() && !user.find("bondsSection").isVisible());
    QVERIFY(std::abs(*shownRow(user).porosity - porosityAround(4)) < 0.01);
    QCOMPARE(user.text("headline"), "Percolates along x, y and z.");
    QCOMPARE(user.view.scene().colouring.title, "Concentration");
    QVERIFY(user.view.scene().style.walls);
    user.click("poresAs0");
    QVERIFY(shareOfHue(user.view.picture(), render::colourAt(render::ColourMap::Viridis, 1)) > 0.02);
    QCOMPARE(user.text("counts"), "1 atom · 20 × 20 × 20 voxels · 1 pore");
    QCOMPARE(placeholder(user, "probe"), "0");
    QVERIFY(placeholder(user, "voxel").toDouble() > 0);
    user.click("radiiHeader");
    QCOMPARE(placeholder(user, "poreRadius0"), "4");

    user.type("poreRadius0", "3");
    QVERIFY(std::abs(*shownRow(user).porosity - porosityAround(3)) < 0.01);
    for (int step = 0; step < 3; ++step) user.press("Ctrl+Z");
    user.click("sidebarTab0");
    QVERIFY(!user.view.scene().pores && user.find("bondsSection").isVisible());
    QCOMPARE(user.view.scene().colouring.title, "Coordination");
    QCOMPARE(shownRow(user).phase, Phase::Atoms);
  }

  void showsEachTypesOwnRadiusAndElement() {
    Driver user;
    const QByteArray twoKindsOfGold =
        "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS pp pp pp\n0 10\n0 10\n0 10\n"
        "ITEM: ATOMS id type element x y z radius\n1 1 Au 5 5 5 4\n2 2 Au 0 0 0 2\n";
    user.window.open(
        {user.file("gold.dump", twoKindsOfGold).toStdString(), [](Settings& settings) { settings.pores.voxel = 0.5; }});
    user.settle();
    user.click("phase1");
    user.click("radiiHeader");
    QCOMPARE(placeholder(user, "poreRadius0"), "4");
    QCOMPARE(placeholder(user, "poreRadius1"), "2");
    QCOMPARE(user.text("radiusType1").trimmed(), "Au (2)");
    user.click("selectionHeader");
    user.type("element1", "Cu");
    QCOMPARE(placeholder(user, "poreRadius1"), "2");
    QCOMPARE(user.text("radiusType1").trimmed(), "Cu (2)");
  }

  void closesThePoresAtTheSlidersMark() {
    Driver user;
    openSpheres(user);
    user.click("phase1");
    user.click("result_y_periodic");
    // The window between four spheres.
    QVERIFY(std::abs(user.text("pore_limiting_diameter").toDouble() - 2 * (5 * std::numbers::sqrt2 - 4)) < 0.15);
    auto& slider = dynamic_cast<Slider&>(user.reach("probeSlider"));
    const double mark = slider.mark().value();
    const auto pointAt = [&](double share) {
      return QPointF(7 + share * (slider.width() - 14), slider.height() / 2.0);
    };
    user.drag(slider, pointAt(0), pointAt(mark - 0.12));
    QCOMPARE(shownRow(user).connected, true);
    user.drag(slider, pointAt(mark - 0.12), pointAt(mark + 0.04), [&] { QCOMPARE(slider.mark(), mark); });
    QCOMPARE(user.text("result_y_periodic"), "no path");
    QCOMPARE(slider.mark(), mark);
    QCOMPARE(user.view.scene().colouring.noDataLabel, "no path");
  }

  void refusesAGridThatWouldNotFit() {
    Driver user;
    openSpheres(user);
    user.click("phase1");
    user.type("voxel", "0.0001");
    QVERIFY2(user.notices("poresSection").contains("would fit"), qPrintable(user.notices("poresSection")));
    QVERIFY(user.document.rows().empty());
    user.type("voxel", "1");
    QCOMPARE(user.text("voxelCounts"), "10 × 10 × 10");
    QVERIFY(user.document.rowsComplete());
  }

  void opensAVolumeWithItsLabelsAndSpacing() {
    Driver user;
    openSlot(user);
    QVERIFY(user.find<QAbstractButton>("phase1").isChecked() && !user.find("phase0").isEnabled());
    QCOMPARE(user.text("result_y_electrodes"), "1.167");
    QCOMPARE(user.text("result_x_electrodes"), "no path");
    QCOMPARE(user.text("porosity"), "29.2%");
    QVERIFY(user.view.scene().colouring.low == 0 && user.view.scene().colouring.high == 1);
    QCOMPARE(user.view.scene().colouring.noDataLabel, "not connected");
    const QImage withPocket = user.view.picture();
    user.click("closedPores");
    QVERIFY(user.view.scene().style.hideNoData && user.view.picture() != withPocket);

    user.click("label2");
    QCOMPARE(user.text("result_y_electrodes"), "1.000");
    QCOMPARE(user.text("labels"), "1");
    user.type("labels", "0:");
    QCOMPARE(user.text("porosity"), "100%");
    user.type("labels", "many");
    QVERIFY(user.notices("poresSection").contains("many"));
    user.type("labels", "1");
    user.type("spacing1", "0.25");
    QCOMPARE(user.text("length"), "4");
  }

  void coloursOneMeshAsTheSolveGoes() {
    Driver user;
    openSlot(user, true);
    const auto mesh = user.view.scene().pores;
    const int before = user.workspace.presenter.liveFrames();
    for (const std::size_t states : {1, 2}) {
      user.press("F7");
      Driver::waitFor(
          [&] {
            const auto& live = user.document.live();
            return live && live->history.size() == states && user.view.scene().field == live->snapshot;
          },
          "a live field");
    }
    QCOMPARE(user.workspace.presenter.liveFrames(), before + 2);
    QCOMPARE(user.view.scene().field->size(), 12 * 16 * 6);
    user.press("F6");
    for (const char* field : {"Flux", "Path distance", "Connection", "z"}) {
      const QImage last = user.view.picture();
      user.choose("field", field);
      QVERIFY2(shareChanged(last, user.view.picture()) > 0.03, field);
    }
    QCOMPARE(user.view.scene().pores, mesh);
  }

  void slicesPicksAndTraces() {
    Driver user;
    openSlot(user);
    user.click("slice3");
    user.press("Alt+3");
    QTest::mouseClick(&user.view, Qt::LeftButton, {}, user.view.pointOf({1.5, 13.5, 3}).toPoint());
    user.settle();
    QCOMPARE(user.text("atomValues").section('\n', 0, 1), "1\n0.84375");

    user.click("slice0");
    user.click("streamlines");
    user.type("streamlineCount", "9");
    QCOMPARE(user.view.scene().overlays.tubes->size(), 9);
    for (const render::Tube& tube : *user.view.scene().overlays.tubes) {
      QVERIFY(std::abs(tube.points.front().y - tube.points.back().y) > 15);
    }
  }

  void plotsSizesProfilesFramesAndTheCheck() {
    Driver user;
    openSpheres(user);
    user.click("phase1");
    user.showPage("Pore sizes");
    // The cavity between eight spheres.
    QVERIFY(std::abs(plot(user, "poreSizes").series.at(0).x.back() - 2 * (5 * std::numbers::sqrt3 - 4)) < 1);
    user.showPage("Profile");
    user.click("profileOf1");
    QCOMPARE(plot(user, "profile").series.at(0).y.front(), 1);
    user.showPage("Frames");
    user.choose("framesQuantity", "Porosity");
    QVERIFY(std::abs(plot(user, "frames").series.at(0).y.at(1) - porosityAround(4.8)) < 0.01);
    user.press("Ctrl+K");
    QVERIFY(plot(user, "check").series.at(0).x.size() >= 3);
    const double limit = plot(user, "check").series.back().y.at(0);
    QVERIFY(user.notices("findings").startsWith("In sum"));
    QCOMPARE(shownRow(user).tauFactorExtrapolated, limit);
    user.showPage("Pore sizes");
    user.click("phase0");
    QVERIFY(user.find("rdfPage").isVisible());
  }

  void exportsAsTheCommandLineDoes() {
    Driver user;
    openSlot(user, true);
    user.type("labels", "1,3");
    user.type("spacing0", "2");
    user.runCopiedCommand(
        "-o cli-results.csv --profile-out cli-profile.csv --pore-sizes-out cli-pore-sizes.csv "
        "--fields-out cli-fields.vti");
    for (const QString name : {"results.csv", "profile.csv", "pore-sizes.csv", "fields.vti"}) {
      user.pick("export_" + name.section('.', 0, 0));
      user.answerFileDialog(user.path(name));
      QVERIFY2(!readFile(user.path(name)).isEmpty() && readFile(user.path(name)) == readFile(user.path("cli-" + name)),
               qPrintable(name));
    }
    for (const QString kind : {"paths", "check"}) {
      user.pick("export_" + kind);
      user.answerFileDialog(user.path(kind));
      QVERIFY2(readCsv(user.path(kind + ".csv")).size() >= 3, qPrintable(kind));
    }
    QVERIFY(!user.find<QAction>("export_edges").isVisible());
    user.pick("copyMethods");
    QVERIFY(QGuiApplication::clipboard()->text().contains("voxel"));

    user.press("Ctrl+M");
    user.type("figureWidth", "120");
    user.type("figureHeight", "90");
    user.click("subject2");
    user.click("saveFigure");
    user.answerFileDialog(user.path("solve.png"));
    const auto iterations = std::ssize(user.document.solution()->history);
    Driver::waitFor([&] { return QDir(user.path({})).entryList({"solve-*.png"}).size() == iterations; }, "the movie");
  }

  void savesAProjectThatRenders() {
    Driver user;
    openSpheres(user);
    user.click("phase1");
    user.type("probe", "0.5");
    user.click("poresAs0");
    user.click("solid1");
    user.type("solidOpacity", "0.6");
    user.click("streamlines");
    const ViewOptions viewOptions = user.workspace.viewOptions();
    const Settings settings = user.workspace.settings();
    user.press("Ctrl+S");
    user.answerFileDialog(user.path("study"));
    openSlot(user);
    user.drop(user.path("study.meander"));
    user.settle();
    QCOMPARE(user.workspace.viewOptions(), viewOptions);
    QCOMPARE(user.workspace.settings(), settings);
    QCOMPARE(shownRow(user).probe, 0.5);

    for (const char* input : {"study.meander", "slot.npy"}) {
      const QString figure = user.path(input) + ".png";
      QCOMPARE(QProcess::execute(programFolder() + "/meander", {user.path(input), "--color", "concentration", "--size",
                                                                "300x200", "--render", figure}),
               0);
      QVERIFY2(shareOfHue(QImage(figure), render::colourAt(render::ColourMap::Viridis, 1)) > 0.005, input);
    }
  }
};

MEANDER_SUITE(Pores);

}  // namespace meander::test

#include "pores_test.moc"
