#include <QClipboard>

#include <numeric>

#include "tests/support/structures.hpp"
#include "tests/ui/window/driver.hpp"
#include "ui/render/charts/plot_view.hpp"

namespace meander::test {
namespace {

/// Type 1 shakes about the sites of a cubic lattice of spacing 3. Type 2 walks along x, in one channel between them.
QByteArray channelRun(int frames) {
  Random random(3);
  QByteArray text;
  std::vector<double> walkers(30);
  for (double& x : walkers) x = random.between(0, 9);
  for (int frame = 0; frame < frames; ++frame) {
    text += QString(
                "ITEM: TIMESTEP\n%1\nITEM: NUMBER OF ATOMS\n57\nITEM: BOX BOUNDS pp pp pp\n0 9\n0 9\n0 9\nITEM: ATOMS "
                "id type x y z\n")
                .arg(10 * frame)
                .toUtf8();
    int id = 0;
    const auto add = [&](int type, const Vec3& at) {
      text += QString("%1 %2 %3 %4 %5\n").arg(++id).arg(type).arg(at.x).arg(at.y).arg(at.z).toUtf8();
    };
    for (const Vec3& site : crystal(Crystal::Sc, {3, 3, 3}, 3).positions) add(1, site + random.inCube(-0.3, 0.3));
    for (double& x : walkers) {
      x += random.between(-1, 1);
      add(2, {x, random.between(2.6, 3.4), random.between(2.6, 3.4)});
    }
  }
  return text;
}

}  // namespace

class WholeRuns : public QObject {
  Q_OBJECT

 private slots:
  void theFramesTabShowsEveryAxisWithTheCommandLinesMean() {
    Driver user;
    user.window.open({.path = user.file("run.dump", channelRun(8)).toStdString(), .adjust = [](Settings& settings) {
                        settings.sample.types = {"1"};
                        settings.bonds.cutoff = 3.3;
                      }});
    user.settle();
    user.showPage("Frames");
    const render::Plot plot = user.find<render::PlotView>("framesPlot").plot();
    QCOMPARE(plot.levels.size(), 3U);
    for (int axis = 0; axis < 3; ++axis) {
      const std::vector<double>& taus = plot.series.at(axis).y;
      QCOMPARE_CLOSE(plot.levels[axis].y, std::reduce(taus.begin(), taus.end()) / 8, 1e-9);
      QCOMPARE_GT(plot.levels[axis].error, 0.0);
    }
    user.pick("copyMethods");
    QVERIFY(QGuiApplication::clipboard()->text().contains("Over the run's 8 frames"));
    user.pick("export_summary");
    user.answerFileDialog(user.path("window.csv"));
    user.runCopiedCommand("--frames : --summary-out command.csv");
    QVERIFY(readFile(user.path("command.csv")).contains("x,periodic,tau_factor,8,"));
    QCOMPARE(readFile(user.path("window.csv")), readFile(user.path("command.csv")));
  }

  void aDensityIsDrawnInItsHostAtAnyLevel() {
    Driver user;
    user.window.open({.path = user.file("run.dump", channelRun(150)).toStdString(), .adjust = [](Settings& settings) {
                        settings.sample.types = {"2"};
                        settings.axis = 0;
                        settings.run.smoothing = 0.7;
                      }});
    user.settle();
    user.click("phase2");
    const Row row = *user.document.row({0, Boundary::Periodic});
    QCOMPARE_CLOSE(*row.tauFactor, 1, 0.05);
    const auto drawnVoxels = [&] {
      return std::ranges::count_if(user.workspace.presenter.scene().pores->levels,
                                   [](int level) { return level > 127; });
    };
    QVERIFY(user.workspace.presenter.scene().host != nullptr);
    const auto usual = drawnVoxels();
    user.type("densityLevel", "0.5");
    QVERIFY(drawnVoxels() > 0 && drawnVoxels() < usual / 2);
    QVERIFY(user.text("densityBarrier").contains("a path opens"));

    const auto surface = user.workspace.presenter.scene().pores;
    const auto host = user.workspace.presenter.scene().host;
    user.type("frame", "7");
    QVERIFY(user.workspace.presenter.scene().pores == surface && user.workspace.presenter.scene().host != host);
    QCOMPARE(user.document.row({0, Boundary::Periodic})->tauFactor, row.tauFactor);

    user.showPage("Displacement");
    // A step that is uniform from -1 to 1 has a variance of 1/3.
    QCOMPARE_CLOSE(user.find<render::PlotView>("displacementsPlot").plot().series.at(0).y.at(1), 1.0 / 3, 0.05);
    user.runCopiedCommand("-o rows.csv");
    QVERIFY(readFile(user.path("rows.csv")).contains(QByteArray::number(*row.tauFactor, 'g', 10).first(7)));
    user.click("phase0");
    QVERIFY(user.workspace.presenter.scene().pores == nullptr);
  }
};

MEANDER_SUITE(WholeRuns);

}  // namespace meander::test

#include "run_test.moc"
