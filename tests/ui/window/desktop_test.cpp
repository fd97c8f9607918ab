#include <QAccessible>
#include <QApplication>
#include <QScrollArea>
#include <QSet>

#include "tests/ui/window/driver.hpp"
#include "ui/panels/widgets/theme.hpp"
#include "ui/render/view/figure.hpp"

namespace meander::test {

class DesktopHabits : public QObject {
  Q_OBJECT

  static void unfoldAll(Driver& user) {
    for (const QWidget* header : user.window.findChildren<QWidget*>(QRegularExpression("Header$"))) {
      const bool isOffered = header->inherits("QAbstractButton") && !header->parentWidget()->isHidden();
      if (isOffered && !header->property("checked").toBool()) user.click(header->objectName());
    }
  }

  static void requireSectionsToFit(Driver& user) {
    const auto* scroller = user.find("sidebar").findChild<QScrollArea*>();
    for (const QWidget* section : scroller->findChildren<QWidget*>(QRegularExpression("Section$"))) {
      QVERIFY2(section->minimumSizeHint().width() <= scroller->viewport()->width(), qPrintable(section->objectName()));
    }
  }

 private slots:
  void remembersLayoutAndTheme() {
    {
      Driver user({1200, 720});
      user.openDumbbell();
      user.showPage("Profile");
      user.click("cellHeader");
      user.pick("theme2");
      QCOMPARE(user.view.picture().pixelColor(1, 1), render::kDarkBackground);
      user.window.close();
    }
    Driver user({}, Driver::Memory::Kept);
    user.settle();
    QCOMPARE(user.window.size(), QSize(1200, 720));
    QVERIFY(isDarkTheme());
    user.click("sidebarTab1");
    QVERIFY(user.find("profilePlot").isVisible() && user.find("cell0").isVisible());
    user.pick("theme1");
    QCOMPARE(user.view.picture().pixelColor(1, 1), QColor(Qt::white));
  }

  void fitsASmallScreenWithEverythingOpen() {
    Driver user({1366, 700});
    user.openDumbbell();
    unfoldAll(user);
    user.click("pairCutoffsAdd");
    user.showPage("Check");
    QCOMPARE(user.window.size(), QSize(1366, 700));
    QVERIFY(user.view.width() > 950 && user.view.height() > 300);
    requireSectionsToFit(user);
    user.open("layers.npy", layersFile());
    unfoldAll(user);
    QCOMPARE(user.window.size(), QSize(1366, 700));
    requireSectionsToFit(user);
  }

  void namesAndReachesEveryControl() {
    Driver user;
    user.openDumbbell();
    unfoldAll(user);
    user.click("pairCutoffsAdd");
    user.drop(user.file("bad.dump", "ITEM: TIMESTEP"));
    user.settle();
    for (QWidget* widget : user.window.findChildren<QWidget*>()) {
      const bool isControl = widget->inherits("QAbstractButton") || widget->inherits("QLineEdit") ||
                             widget->inherits("QComboBox") || widget->inherits("QSlider");
      if (!isControl || !widget->focusPolicy() || widget->isHidden()) continue;
      const QString name =
          widget->accessibleName() + QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name);
      QVERIFY2(!name.trimmed().isEmpty(), qPrintable(widget->objectName() + " " + widget->metaObject()->className()));
    }
    user.press("Ctrl+F");
    QSet<QString> reached;
    for (int presses = 0; presses < 390; ++presses) {
      if (presses % 130 == 0) user.click(QString("sidebarTab%1").arg(presses / 130));
      QTest::keyClick(QApplication::focusWidget(), Qt::Key_Tab);
      reached << QApplication::focusWidget()->objectName();
    }
    for (const char* name : {"field", "cutoff", "cutoffSlider", "where", "cell5", "bulk", "typeRadius1", "frameSlider",
                             "drawerTabs", "exportFigureButton", "result_z_periodic", "appearanceHeader"}) {
      QVERIFY2(reached.contains(name), name);
    }
  }

  void givesEachShortcutOnce() {
    Driver user;
    QSet<QKeySequence> taken;
    for (const QAction* action : user.window.findChildren<QAction*>()) {
      for (const QKeySequence& keys : action->shortcuts()) {
        QVERIFY2(!taken.contains(keys), qPrintable(keys.toString()));
        taken << keys;
      }
    }
    user.press("Ctrl+F1");
    user.reach("shortcuts");
  }
};

MEANDER_SUITE(DesktopHabits);

}  // namespace meander::test

#include "desktop_test.moc"
