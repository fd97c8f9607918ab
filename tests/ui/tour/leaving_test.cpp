#include <QAbstractButton>
#include <QMessageBox>
#include <QSettings>

#include "tests/ui/tour/visitor.hpp"
#include "ui/panels/drawer/drawer.hpp"

namespace meander::test {
namespace {

struct WorkState {
  std::string path;
  std::string project;
  std::size_t frame;
  Settings settings;
  Case shown;
  ViewOptions viewOptions;
  render::Camera camera;
  std::vector<std::int32_t> selection;
  std::optional<double> tau;
  QString title;
  QStringList recent;
  QString undo;
  QString redo;
  QString drawerPage;
  std::vector<bool> switches;

  bool operator==(const WorkState&) const = default;
};

WorkState workStateOf(Visitor& user) {
  const Document& document = user.document;
  const auto selection = user.workspace.presenter.selection();
  std::vector switches{user.window.isWindowModified(),
                       user.window.drawer().isOpen(),
                       user.find("sidebar").isVisible(),
                       document.solvesAllFrames(),
                       document.check().has_value(),
                       user.find<QAction>("undo").isEnabled(),
                       user.view.scene().field == user.workspace.presenter.scene().field};
  for (const auto* header : user.window.findChildren<QAbstractButton*>(QRegularExpression("Header$|^sidebarTab"))) {
    switches.push_back(header->isChecked());
  }
  const QUndoStack& history = user.workspace.editor.history();
  return {document.path(),
          user.workspace.projectPath(),
          document.frame(),
          document.settings(),
          document.shown(),
          user.workspace.viewOptions(),
          user.view.camera(),
          {selection.begin(), selection.end()},
          document.row(document.shown())->tauFactor,
          user.window.windowTitle(),
          QSettings().value("recent").toStringList(),
          history.undoText(),
          history.redoText(),
          user.window.drawer().pageName(),
          switches};
}

/// A project with unsaved changes, something to undo and to redo, and nothing at its default.
void doSomeWork(Visitor& user) {
  user.lookAway();
  user.openDumbbell();
  user.type("frame", "2");
  user.workspace.saveProject(user.path("study.meander").toStdString(), {});
  user.click("result_y_periodic");
  user.type("cutoff", "2.75");
  user.choose("field", "Flux");
  user.type("cutoff", "2.8");
  user.press("Ctrl+Z");
  user.press("Ctrl+K");
  user.press("Left");
  user.workspace.presenter.select({7, 9});
  user.settle();
}

void leaveTour(Visitor& user) {
  user.click("tourLeave");
  Driver::waitFor([&] { return user.guide.tour() == nullptr; }, "the tour to end");
  user.settle();
}

}  // namespace

class ComingAndGoing : public QObject {
  Q_OBJECT

 private slots:
  void isOfferedOnce() {
    {
      Visitor first;
      first.guide.offerOnce();
      first.click("declineTour");
      QVERIFY(!first.find("tourOffer").isVisible() && first.guide.tour() == nullptr);
    }
    Visitor again({1280, 760}, Driver::Memory::Kept);
    again.guide.offerOnce();
    QVERIFY(again.window.findChild<QWidget*>("tourOffer") == nullptr);
  }

  void startsFromTheOffer() {
    Visitor user;
    user.lookAway();
    user.guide.offerOnce();
    user.use("acceptTour");
    QVERIFY(user.find("tourPanel").isVisible() && !user.find("tourOffer").isVisible());
  }

  void waitsForTheFileThatIsOpening() {
    Visitor user;
    user.lookAway();
    user.drop(user.file("dumbbell.dump", dumbbellDump()));
    user.guide.start(true);
    Driver::waitFor([&] { return user.guide.tour() != nullptr; }, "the tour");
    user.jumpTo("dump");
    user.expect("257 atoms");
  }

  void restoresTheWorkFromEveryChapter() {
    Visitor user;
    doSomeWork(user);
    const WorkState before = workStateOf(user);
    QVERIFY(user.window.isWindowModified() && user.document.check());
    for (int step = tour::Script::kMenu + 1; step < std::ssize(tour::loadScript().steps); ++step) {
      user.guide.start(step % 2 == 1);
      user.tour().goTo({step, static_cast<int>(user.tour().script().steps[step].pages.size()) - 1});
      // Every third time, in the midst of the work.
      if (step % 3 != 0) user.watch();
      user.workspace.editor.editSettings({}, Notice::Topic::Electrodes,
                                         [](Settings& next) { next.electrodes.slab = 4; });
      leaveTour(user);
      QVERIFY2(workStateOf(user) == before, qPrintable(QString::number(step)));
    }
    user.press("Ctrl+Shift+Z");
    QCOMPARE(user.workspace.settings().bonds.cutoff, 2.8);
  }

  void keepsTheWorkOutOfReach() {
    Visitor user;
    doSomeWork(user);
    const WorkState before = workStateOf(user);
    user.begin();
    for (const char* name : {"undo", "redo", "save", "saveAs"}) QVERIFY2(!user.find<QAction>(name).isEnabled(), name);
    QVERIFY_THROWS_EXCEPTION(WriteError, user.workspace.refuseToOverwriteInput(before.path));
    // Neither a second start before the work is back, nor the loss of the file, costs anything.
    QVERIFY(QFile::remove(QString::fromStdString(before.path)));
    user.guide.leave();
    user.guide.start();
    user.watch();
    leaveTour(user);
    QVERIFY(workStateOf(user) == before);
  }

  void asksAboutUnsavedWorkBeforeClosing() {
    Visitor user;
    doSomeWork(user);
    const Settings settings = user.workspace.settings();
    user.begin();
    QVERIFY(!user.window.close());
    QVERIFY(user.guide.tour() == nullptr && user.window.findChild<QMessageBox*>() != nullptr);
    QVERIFY(user.workspace.settings() == settings);
  }

  void leavesNoWorkOfItsOwnToAskAbout() {
    Visitor user;
    user.lookAway();
    user.openDumbbell();
    user.press("Ctrl+K");
    user.workspace.saveProject(user.path("study.meander").toStdString(), {});
    user.begin();
    user.workspace.editor.editSettings({}, Notice::Topic::Electrodes, [](Settings& next) { next.electrodes.slab = 4; });
    leaveTour(user);
    QVERIFY(user.document.check() && !user.window.isWindowModified());
    user.begin();
    QVERIFY(user.window.close());
  }

  void endsWhenAnotherFileIsOpened() {
    Visitor user;
    user.lookAway();
    user.begin();
    user.openDumbbell();
    QVERIFY(user.guide.tour() == nullptr && user.document.path() == user.path("dumbbell.dump").toStdString());
    user.type("cutoff", "2.75");
    QVERIFY(user.workspace.editor.history().canUndo());
  }
};

MEANDER_SUITE(ComingAndGoing);

}  // namespace meander::test

#include "leaving_test.moc"
