#include <QHeaderView>
#include <QTableView>
#include <set>

#include "tests/ui/window/driver.hpp"
#include "ui/panels/drawer/lazy_table_model.hpp"
#include "ui/render/charts/plot_view.hpp"

namespace meander::test {

class PlotsAndTables : public QObject {
  Q_OBJECT

  static void clickCell(Driver& user, QTableView& table, int row) {
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(row, 0)).center());
    user.settle();
  }

  static void waitForRows(const QTableView& table) {
    Driver::waitFor([&] { return !dynamic_cast<const LazyTableModel*>(table.model())->busy(); }, "the rows");
  }

 private slots:
  void dragsTheCutoffInThePairDistribution() {
    Driver user;
    user.openDumbbell();
    user.showPage("g(r)");
    auto& plot = user.find<render::PlotView>("rdfPlot");
    plot.repaint();
    user.drag(plot, plot.pointOf(plot.plot().marker->x, 1), plot.pointOf(3.9, 1));
    QCOMPARE_CLOSE(user.text("cutoff").toDouble(), 3.9, 0.01);
    QVERIFY(user.document.structure()->summary.longestEdge > 3.5);
  }

  void exportsEveryPlot() {
    Driver user;
    user.openDumbbell();
    user.press("Ctrl+K");
    QVERIFY(user.notices("findings").contains("cutoff"));
    const QList<QStringList> pages{{"g(r)", "rdf", "g"},
                                   {"Convergence", "convergence", "residual"},
                                   {"Profile", "profile", "potential"},
                                   {"Histogram", "histogram", "atoms"},
                                   {"Check", "check", "on_plateau"},
                                   {"Frames", "frames", "tau_factor"}};
    for (const QStringList& page : pages) {
      const QString& name = page[1];
      user.showPage(page[0]);
      QVERIFY2(user.find<render::PlotView>(name + "Plot").plot().series.at(0).x.size() > 2, qPrintable(name));
      user.click(name + "Csv");
      user.answerFileDialog(user.path(name));
      QVERIFY2(readCsv(user.path(name + ".csv")).value(0).contains(page[2]), qPrintable(name));
      user.click(name + "Image");
      user.click("savePlot");
      user.answerFileDialog(user.path(name + ".png"));
      const QImage image(user.path(name + ".png"));
      QVERIFY2(!image.isNull() && !image.allGray(), qPrintable(name));
    }
    int counted = 0;
    for (const auto& bin : readCsv(user.path("histogram.csv"))) counted += bin["atoms"].toInt();
    QCOMPARE(counted, kDumbbellAtoms - 2);
  }

  void marksAndPlaysFrames() {
    Driver user;
    user.openDumbbell();
    QVERIFY(user.find("frameSlider").toolTip().endsWith("red: 1"));
    user.showPage("Frames");
    auto& plot = user.find<render::PlotView>("framesPlot");
    plot.repaint();
    const std::vector<double> taus = plot.plot().series.at(1).y;
    QVERIFY(taus.size() == 3 && std::isnan(taus[1]) && taus[2] < taus[0]);
    QCOMPARE(plot.plot().series.at(3).x, std::vector<double>{1});
    QTest::mouseClick(&plot, Qt::LeftButton, {}, plot.pointOf(1.1, (taus[0] + taus[2]) / 2).toPoint());
    user.settle();
    QCOMPARE(user.text("result_y_electrodes"), "no path");
    QVERIFY(user.text("frameCaption").endsWith("step 100"));

    user.press("Alt+Left");
    std::set<std::size_t> seen;
    connect(&user.workspace.presenter, &Presenter::changed, this,
            [&] { seen.insert(user.workspace.presenter.parts().structure->frame->index); });
    user.click("playButton");
    Driver::waitFor([&] { return !user.find("playButton").property("checked").toBool(); }, "the last frame");
    user.settle();
    QVERIFY(seen.contains(1) && seen.contains(2));
    QCOMPARE_CLOSE(*user.document.row({})->tauFactor, taus[2], 1e-9);
  }

  void goesPastADamagedFrame() {
    Driver user;
    user.drop(user.file("damaged.dump", dumbbellDump().replace("\n254 1 Au 3.75 21.25", "\n254 1 Au oops 21.25")));
    user.settle();
    user.type("frame", "1");
    QVERIFY(user.notices("fileSection").contains("oops"));
    QCOMPARE(user.text("result_y_electrodes"), "–");
    user.click("nextFrameButton");
    QVERIFY(user.text("counts").startsWith("261 atoms"));
  }

  void sortsFiltersAndSelectsAtoms() {
    Driver user;
    user.openDumbbell();
    user.showPage("Atoms");
    auto& table = user.find<QTableView>("atomsTable");
    user.type("atomsFilter", "coordination == 1");
    waitForRows(table);
    QCOMPARE(user.text("atomsState"), "3 of 257 rows");
    for (int clicks = 0; clicks < 2; ++clicks)
      QTest::mouseClick(table.horizontalHeader()->viewport(), Qt::LeftButton, {}, {30, 8});
    waitForRows(table);
    QCOMPARE(table.model()->index(0, 0).data(), "257");
    clickCell(user, table, 2);
    QCOMPARE(*user.view.scene().overlays.highlighted, std::vector<std::int32_t>{254});
    QCOMPARE(user.text("atomTitle"), "Atom 255");
    user.type("atomsFilter", "mass > 1");
    waitForRows(table);
    QVERIFY(user.text("atomsState").contains("mass"));
  }

  void selectsAndIsolatesACluster() {
    Driver user;
    user.openDumbbell();
    user.showPage("Clusters");
    clickCell(user, user.find<QTableView>("clustersTable"), 1);
    QCOMPARE(*user.view.scene().overlays.highlighted, (std::vector<std::int32_t>{255, 256}));
    user.click("showOnlyClusters");
    QCOMPARE(std::ranges::count(*user.view.scene().visible, 1), 2);
  }

  void fliesToABottleneck() {
    Driver user;
    user.openDumbbell();
    user.showPage("Bottlenecks");
    auto& table = user.find<QTableView>("bottlenecksTable");
    QCOMPARE(table.model()->index(0, 1).data(), "1");
    clickCell(user, table, 0);
    const Vec3 neck = user.document.details().bottlenecks->front().centre;
    QVERIFY(neck.x == 8.75 && neck.z == 8.75);
    Driver::waitFor([&] { return norm(user.view.camera().target - neck) < 1e-6; }, "the camera");
  }

  void listsEveryResult() {
    Driver user;
    user.openDumbbell();
    user.showPage("Results");
    auto& table = user.find<QTableView>("resultsTable");
    QCOMPARE(table.model()->columnCount(), 7);
    QCOMPARE(table.model()->index(1, 0).data(), "τ factor");
    QCOMPARE_CLOSE(table.model()->index(1, 3).data().toDouble(), *user.document.row({})->tauFactor, 1e-6);
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(1, 5)).center());
    QCOMPARE(user.document.shown(), (Case{2, Boundary::Electrodes}));
  }

  void readsOnlyTheVisibleOfTenMillionRows() {
    constexpr int kRows = 10'000'000;
    const auto reads = std::make_shared<std::atomic<int>>(0);
    LazyTableModel model;
    QTableView table;
    table.setModel(&model);
    model.setLazyTable({kRows, {{"n", LazyColumn::Kind::Integer, [reads](std::size_t row) {
                                   return ++*reads, static_cast<double>(row);
                                 }}}});
    table.show();
    QTest::keyClick(&table, Qt::Key_Home);
    QTest::keyClick(&table, Qt::Key_End, Qt::ControlModifier);
    table.grab();
    QCOMPARE(table.currentIndex().data(), "9999999");
    QVERIFY(*reads > 0 && *reads < 1000);
    model.setFilter("n < 1000");
    model.sort(0, Qt::DescendingOrder);
    QCOMPARE(model.rowCount(), kRows);  // Not on this thread.
    waitForRows(table);
    QCOMPARE(model.index(0, 0).data(), "999");
  }
};

MEANDER_SUITE(PlotsAndTables);

}  // namespace meander::test

#include "drawer_test.moc"
