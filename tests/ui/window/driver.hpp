#pragma once

#include <QMessageBox>
#include <QTemporaryDir>

#include "tests/support/suites.hpp"
#include "tests/ui/window/fixtures.hpp"
#include "ui/panels/main_window.hpp"
#include "ui/render/view/scene_view.hpp"

namespace meander::test {

/// Generous: a wait ends as soon as its condition holds.
inline constexpr int kWaitMs = 180'000;

/// The real window by default on the `auto` back end, worked with mouse and keys. Widgets are found by their object
/// names; one that is missing, hidden or disabled throws, which fails the test.
class Driver {
 public:
  enum class Memory { Fresh, Kept };

  explicit Driver(QSize size = {1100, 700}, Memory memory = Memory::Fresh, std::shared_ptr<Backend> backend = nullptr);

  MainWindow window;
  Workspace& workspace = window.workspace();
  Document& document = workspace.document;
  render::SceneView& view = window.view();

  /// A path in a folder that lasts as long as the driver.
  QString path(const QString& name) const { return folder_.filePath(name); }
  /// Writes a file there, and returns its path.
  QString file(const QString& name, const QByteArray& contents) const;

  /// Throws if `condition` does not come true.
  static void waitFor(const std::function<bool()>& condition, const char* what);
  /// Until no work is left.
  void settle();
  /// Does not wait, and leaves any question about unsaved work open.
  void dropOnly(const QStringList& paths);
  void dropOnly(const QString& path) { dropOnly(QStringList{path}); }
  /// Does not wait, and discards unsaved work.
  void drop(const QStringList& paths);
  void drop(const QString& path) { drop(QStringList{path}); }
  /// The open question about unsaved work, or null.
  QMessageBox* question();
  /// Does not wait.
  void answer(QMessageBox::StandardButton button);
  /// Writes a file, drops it, and waits.
  void open(const QString& name, const QByteArray& contents);
  /// Drops the dumbbell, and waits.
  void openDumbbell();

  template <class T = QWidget>
  T& find(const QString& name) {
    return dynamic_cast<T&>(findObject(name));
  }
  /// Unfolds and scrolls to it, as a user would.
  QWidget& reach(const QString& name);
  QString text(const QString& name);
  /// The sentences that a section or another widget shows.
  QString notices(const QString& name);

  /// These four then wait until no work is left, unless the solver is paused.
  void click(const QString& name);
  void type(const QString& name, const QString& text);
  void choose(const QString& name, const QString& item);
  void press(const QString& keys);
  /// Clicks the button of a notice whose title holds those words.
  void mend(const QString& words);
  /// Drags a handle of the view as far as it is between two places in the sample.
  void dragHandle(render::Handle handle, const Vec3& from, const Vec3& to);
  /// Through the menu bar.
  void pick(const QString& actionName);
  void showPage(const QString& title);
  void answerFileDialog(const QString& path);
  /// Copies the command line, and runs it with `moreFlags` in the driver's folder. Throws unless it succeeds.
  void runCopiedCommand(const QString& moreFlags);
  /// `whileHeld` runs after the last move, before the release.
  void drag(QWidget& widget, QPointF from, QPointF to, const std::function<void()>& whileHeld = {});

 private:
  QObject& findObject(const QString& name);
  void settleUnlessPaused();
  void activate();

  QTemporaryDir folder_;
};

}  // namespace meander::test
