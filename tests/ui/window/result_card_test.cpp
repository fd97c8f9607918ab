#include <QAbstractButton>
#include <QTabBar>
#include <QTableWidget>

#include "core/model/catalogue/columns.hpp"
#include "core/model/catalogue/setting.hpp"
#include "tests/ui/window/driver.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/wording.hpp"
#include "ui/render/charts/plot_view.hpp"

namespace meander::test {

class ResultsAtAGlance : public QObject {
  Q_OBJECT

  static void requirePlainWords(const QString& text) {
    static const QRegularExpression kFlag("(^|[ (])--[a-z]");
    QVERIFY2(!text.contains(kFlag), qPrintable(text));
    if (!text.contains('_')) return;
    for (const RowColumn& column : rowColumns())
      QVERIFY2(column.name.find('_') == std::string::npos || !text.contains(qs(column.name)), qPrintable(text));
  }

  /// Of every label, button, tooltip and plot, on each tab of the drawer.
  static void requirePlainWindow(Driver& user) {
    auto& tabs = user.find<QTabBar>("drawerTabs");
    for (int tab = 0; tab < tabs.count(); ++tab) {
      if (tabs.isTabVisible(tab) && tab != tabs.currentIndex()) user.showPage(tabs.tabText(tab));
    }
    for (QWidget* widget : user.window.findChildren<QWidget*>()) {
      requirePlainWords(widget->property("text").toString());
      requirePlainWords(widget->property("currentText").toString());
      requirePlainWords(widget->toolTip());
      if (const auto* view = qobject_cast<render::PlotView*>(widget))
        requirePlainWords(view->plot().x.title + ' ' + view->plot().y.title);
    }
    const auto& results = user.find<QTableWidget>("resultsTable");
    for (int cell = 0; cell < results.rowCount() * results.columnCount(); ++cell)
      requirePlainWords(results.item(cell / results.columnCount(), cell % results.columnCount())->text());
  }

  static bool isMarked(Driver& user, const QString& name) { return user.find(name).property("doubtful").toBool(); }

  static QByteArray crystalFile() {
    return latticeFile(11, 11, 11, [](int, int, int) { return "Au"; });
  }

  /// One window serves all tests, since making one takes longer than most of them.
  std::optional<Driver> user_;

 private slots:
  void initTestCase() {
    user_.emplace(QSize(1366, 768));
    user_->document.setSolvesAllFrames(false);
  }
  void cleanupTestCase() { user_.reset(); }

  void rewordsEveryFlagAndColumn() {
    for (const Setting& setting : settingCatalogue()) {
      const QString sentence = asSentence("give " + qs(setting.flag()) + " (" + qs(setting.flag()) + " 2).");
      requirePlainWords(sentence);
      QCOMPARE(sentence.count(qs(setting.about.title)), 2);
    }
    for (const RowColumn& column : rowColumns()) {
      requirePlainWords(asSentence("there is no " + qs(column.name) + '.'));
      requirePlainWords(plainToolTip(qs(column.definition), columnLabel(column.name, "nm")));
    }
    QCOMPARE(inWindowWords("no tau_factor without --phase pores; give --shape X,Y,Z and --labels 0."),
             "no τ factor without “Phase: Pores”; give “Voxels” and “Labels: 0”.");
    QCOMPARE(columnLabel("surface_area", "nm"), "Surface area (nm²)");
    const QString ofFiles = "runs/tau_factor.xyz and tau_flux.dump have 'tau_bulk', c_pe and a--cutoff";
    QCOMPARE(inWindowWords(ofFiles), ofFiles);
  }

  void offersOnlyWhatAppliesWithoutScrolling() {
    Driver& user = *user_;
    const auto sectionsInReach = [&user] {
      QStringList names;
      for (const char* tab : {"sidebarTab2", "sidebarTab1", "sidebarTab0"}) {
        user.click(tab);
        for (const QWidget* header : user.find("sidebar").findChildren<QWidget*>(QRegularExpression("Header$"))) {
          if (!header->isVisible()) continue;
          QVERIFY2(header->visibleRegion().boundingRect() == header->rect(), qPrintable(header->objectName()));
          names << header->objectName().chopped(6);
        }
      }
      return names;
    };
    user.open("crystal.xyz", crystalFile());
    QStringList names = sectionsInReach();
    for (const char* name : {"bonds", "electrodes", "selection", "cell", "appearance"})
      QVERIFY2(names.contains(name), name);
    for (const char* name : {"pores", "radii", "volume", "planes", "run"}) QVERIFY2(!names.contains(name), name);
    user.open("channel.npy", volumeFile(12, 12, 12, [](int x, int, int) { return x > 3; }));
    names = sectionsInReach();
    for (const char* name : {"volume", "pores", "crop", "measures"}) QVERIFY2(names.contains(name), name);
    for (const char* name : {"bonds", "electrodes", "selection", "radii", "run"}) QVERIFY2(!names.contains(name), name);
  }

  void givesUnitsAndErrors() {
    Driver& user = *user_;
    user.open("crystal.xyz", latticeFile(2, 2, 2, [](int, int, int) { return "Au"; }));
    user.choose("readLengthUnit", "Å");
    user.type("cutoff", "3");
    user.click("result_y_periodic");
    // One bond for each 2.5 Å × 2.5 Å, and 2.5 Å long.
    QCOMPARE(user.text("conductivity") + ' ' + user.text("conductivityUnit"), "0.4 bonds / Å");
    user.click("phase1");
    user.type("probe", "0");
    user.type("radius", "1");
    user.type("voxel", "0.25");
    QCOMPARE(user.text("largest_cavity_diameterUnit"), "Å");
    QCOMPARE(user.text("surface_areaUnit"), "Å²");
    QCOMPARE(user.text("densityUnit"), "g/cm³");
    QVERIFY(user.text("result_y_periodic").contains(u'±') && user.text("conductivity").contains(u'±'));
  }

  void checksAllCasesAtOnce() {
    Driver& user = *user_;
    user.open("crystal.xyz", crystalFile());
    QVERIFY(!user.find("remediesSection").isVisible());
    QVERIFY(user.find<QAbstractButton>("result_z_periodic").icon().isNull());
    user.click("checkAll");
    QCOMPARE(user.document.checksOfRows().size(), 6);
    QCOMPARE(user.text("checkAll"), "Checked");
    QVERIFY(!user.find<QAbstractButton>("result_z_periodic").icon().isNull() && !isMarked(user, "result_z_periodic"));
    QVERIFY(user.find("result_z_periodic").toolTip().contains("holds to 2%"));
    user.type("cutoff", "3.1");
    QCOMPARE(user.text("checkAll"), "Check");
    QVERIFY(user.find<QAbstractButton>("result_z_periodic").icon().isNull());
  }

  void marksOnlyTheDoubtfulNumbers() {
    Driver& user = *user_;
    user.open("thin.xyz", latticeFile(11, 11, 5, [](int, int, int) { return "Au"; }));
    QVERIFY(isMarked(user, "result_z_electrodes") && !isMarked(user, "result_y_electrodes"));
    QVERIFY(user.find("result_z_electrodes").toolTip().contains("its size may bias"));
  }

  void putsTheWarningFirstAndMendsIt() {
    Driver& user = *user_;
    user.click("sidebarTab0");
    user.open("wire.xyz", wireFile());
    QVERIFY2(user.notices("sidebar").startsWith("There is a vacuum gap"), qPrintable(user.notices("sidebar")));
    QVERIFY(isMarked(user, "result_x_periodic"));
    user.mend("Crop");
    QVERIFY(!user.notices("sidebar").contains("vacuum") && !isMarked(user, "result_x_periodic"));
    // The bulk's value, now that the cross-section is the wire's own.
    QCOMPARE_CLOSE(*user.document.row({0, Boundary::Periodic})->conductivity, 0.4, 0.02);

    QByteArray withoutCell = crystalFile();
    user.open("cluster.xyz", withoutCell.replace("Lattice", "Comment"));
    QVERIFY(user.notices("sidebar").startsWith("The file has no cell") && !user.find("cell0").isVisible());
    user.mend("Cell");
    QVERIFY(user.find("cell0").isVisible());
  }

  void showsNoFlagOrColumnName() {
    Driver& user = *user_;
    user.openDumbbell();
    user.press("Ctrl+K");
    user.click("remediesHeader");
    requirePlainWindow(user);
    user.open("core.npy", greyCoreFile());
    requirePlainWindow(user);
    user.open("layers.npy", layersFile());
    requirePlainWindow(user);
  }
};

MEANDER_SUITE(ResultsAtAGlance);

}  // namespace meander::test

#include "result_card_test.moc"
