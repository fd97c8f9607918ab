#pragma once

#include <QAbstractButton>

#include "ui/panels/main_window.hpp"

namespace meander::tour {

/// Sets the user's work aside while the tour uses the window, and puts it back. The undo history and the project's
/// name stay where they are, out of the tour's reach.
class BorrowedWindow : public QObject {
 public:
  /// The user's work.
  struct Work {
    Document::Source source;  ///< Without a file if nothing was open.
    std::shared_ptr<const Frame> frame;
    ViewOptions viewOptions;
    render::Camera camera;
    std::vector<std::int32_t> selection;
    bool checking = false;  ///< Finished checks are part of `source`.
  };

  explicit BorrowedWindow(MainWindow& window);

  /// False while a file is being opened or has not been drawn, since its camera is known only then.
  bool canBorrow() const;
  bool isBorrowed() const { return borrowed_; }
  /// Each does nothing if it has been done already.
  void borrow();
  void handBack();
  /// Valid while the window is borrowed.
  const Work& work() const { return work_; }

 private:
  /// What the user has set beside their work.
  struct Arrangement {
    bool sidebarShown = true;
    bool drawerOpen = false;
    QString drawerPage;
    std::map<QString, bool> openSections;
    bool solvesAllFrames = true;
    bool paused = false;
    std::chrono::milliseconds solverDelay{0};
    QAbstractButton* sidebarTab = nullptr;
  };

  void finishHandingBack();

  MainWindow& window_;
  Work work_;
  Arrangement arrangement_;
  bool borrowed_ = false;
  bool returning_ = false;  ///< The work is back, but not yet drawn and solved.
};

/// Each unfolds its section of the sidebar while it is checked.
QList<QAbstractButton*> sectionHeaders(MainWindow& window);

}  // namespace meander::tour
