#include <QFileDialog>
#include <QMenu>

#include "core/output/project.hpp"
#include "tests/ui/window/driver.hpp"

namespace meander::test {

class UnsavedWork : public QObject {
  Q_OBJECT

  static void leaveBy(const QString& way, Driver& user) {
    if (way == "closing") {
      user.window.close();
    } else if (way == "dropping") {
      user.dropOnly(user.path("other.dump"));
    } else if (way == "a recent file") {
      auto& recent = user.find<QMenu>("recentFiles");
      emit qobject_cast<QMenu*>(recent.parent())->aboutToShow();
      recent.actions().last()->trigger();
    } else {
      user.find<QAction>(way).trigger();
    }
  }

  static bool hasLeft(Driver& user) {
    Driver::waitFor([&] { return !user.document.opening(); }, "the file to open");
    const auto* chooser = user.window.findChild<QFileDialog*>();
    return !user.window.isVisible() || (chooser != nullptr && chooser->isVisible()) ||
           user.document.path() != user.path("dumbbell.dump").toStdString();
  }

  static void openOtherThenDumbbell(Driver& user) {
    user.drop(user.file("other.dump", dumbbellDump()));
    user.settle();
    user.openDumbbell();
  }

 private slots:
  void everyWayOutAsks_data() {
    QTest::addColumn<QString>("way");
    for (const char* way : {"closing", "quit", "open", "dropping", "a recent file", "example_perfect-crystal"}) {
      QTest::newRow(way) << way;
    }
  }
  void everyWayOutAsks() {
    QFETCH(QString, way);
    Driver user;
    openOtherThenDumbbell(user);
    user.type("cutoff", "2.75");
    QVERIFY(user.window.isWindowModified());
    leaveBy(way, user);
    user.answer(QMessageBox::Cancel);
    QVERIFY(!hasLeft(user));
    QCOMPARE(user.workspace.settings().bonds.cutoff, 2.75);
    leaveBy(way, user);
    user.answer(QMessageBox::Discard);
    QVERIFY(hasLeft(user));
  }

  void aViewOptionOrACheckIsWork() {
    Driver user;
    user.openDumbbell();
    user.choose("field", "Flux");
    QVERIFY(!user.window.close());
    QVERIFY(user.question()->text().contains("dumbbell.dump") &&
            !user.question()->informativeText().contains("checks"));
    user.answer(QMessageBox::Cancel);
    user.openDumbbell();
    user.press("Ctrl+K");
    user.type("frame", "2");
    QVERIFY(!user.window.close());
    QVERIFY(user.question()->informativeText().contains("checks"));
  }

  void lookingAroundIsNoWork() {
    Driver user;
    user.openDumbbell();
    user.type("frame", "2");
    user.click("result_y_periodic");
    user.drag(user.view, {100, 100}, {160, 130});
    user.showPage("Profile");
    user.type("cutoff", "2.75");
    user.press("Ctrl+Z");
    user.type("slab", "1");
    user.type("slab", "");
    QVERIFY(!user.window.isWindowModified());
    QVERIFY(user.window.close());
  }

  void flagsAreNoWork() {
    Driver user;
    user.window.open({.path = user.file("a.dump", dumbbellDump()).toStdString(),
                      .adjust = [](Settings& settings) { settings.bonds.cutoff = 2.75; },
                      .field = "flux"});
    user.settle();
    QVERIFY(user.document.isOpen() && user.window.close());
  }

  void savingComesFirst() {
    Driver user;
    user.openDumbbell();
    user.type("cutoff", "2.75");
    user.window.close();
    user.answer(QMessageBox::Save);
    user.window.findChild<QFileDialog*>()->reject();
    QVERIFY(user.window.isVisible());

    user.window.close();
    user.answer(QMessageBox::Save);
    user.answerFileDialog(user.path("no/folder"));
    QVERIFY(user.window.isVisible() && user.workspace.hasUnsavedWork());

    user.window.close();
    user.answer(QMessageBox::Save);
    user.answerFileDialog(user.path("study"));
    QVERIFY(!user.window.isVisible());
    QCOMPARE(loadProject(user.path("study.meander").toStdString()).settings.bonds.cutoff, 2.75);
  }

  void aChangeWhileAFileIsReadIsAskedAbout() {
    Driver user;
    openOtherThenDumbbell(user);
    for (const auto button : {QMessageBox::Cancel, QMessageBox::Discard}) {
      user.drop(user.path("other.dump"));
      user.workspace.editor.editViewOptions({}, [](ViewOptions& viewOptions) { ++viewOptions.pathCount; });
      user.settle();
      user.answer(button);
      QCOMPARE(hasLeft(user), button == QMessageBox::Discard);
    }
  }

  void workOutlivesAFileThatDoesNotOpen() {
    Driver user;
    user.openDumbbell();
    user.type("cutoff", "2.75");
    user.drop(user.file("bad.dump", "ITEM: TIMESTEP"));
    user.settle();
    user.click("remedy");
    user.answer(QMessageBox::Cancel);
    QVERIFY(!user.window.close());
    QCOMPARE(user.workspace.settings().bonds.cutoff, 2.75);
  }
};

MEANDER_SUITE(UnsavedWork);

}  // namespace meander::test

#include "unsaved_work_test.moc"
