#pragma once

#include <QObject>

#include <memory>

class QDockWidget;
class QToolBar;

namespace meander {
class MainWindow;
}

namespace meander::tour {

class BorrowedWindow;
class Tour;

/// Gives a window its guided tour, in the Help menu. Destroy it before the window.
class Guide : public QObject {
 public:
  explicit Guide(MainWindow& window);
  ~Guide() override;

  /// Offers the tour above the view, unless it has been offered before.
  void offerOnce();
  /// Waits for a file that is being opened.
  void start(bool onOwnFile = false);
  /// Puts the user's work back.
  void leave();

  /// Null unless one is under way.
  Tour* tour() const { return tour_.get(); }
  /// From the next start on, animations run this many times faster.
  void setTempo(double tempo) { tempo_ = tempo; }

 private:
  void startIfReady();

  MainWindow& window_;
  double tempo_ = 1;
  bool wanted_ = false;
  bool onOwnFile_ = false;
  std::unique_ptr<QToolBar> offer_;
  std::unique_ptr<BorrowedWindow> borrowedWindow_;
  std::unique_ptr<Tour> tour_;
  std::unique_ptr<QDockWidget> dock_;
};

}  // namespace meander::tour
