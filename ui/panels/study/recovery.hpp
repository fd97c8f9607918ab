#pragma once

#include <QLockFile>

#include "ui/panels/main_window.hpp"

namespace meander {

/// Keeps a copy of the window's study for as long as the program runs. A copy that a program has left behind, as after
/// a crash, is offered again at the next start. Each copy is a project file, locked by the process that it belongs to.
class Recovery : public QObject {
 public:
  /// The copy is brought up to date at that interval.
  explicit Recovery(MainWindow& window, std::chrono::milliseconds interval = std::chrono::seconds(2));
  /// Removes its copy, unless an exception is ending the program.
  ~Recovery() override;

  static QString folder();

 private:
  void keepCopy();
  /// Offers the newest copy whose process has ended, if there is one.
  void offerLeftCopy();
  void dropLeftCopy();

  MainWindow& window_;
  OfferBar* bar_;
  const QString path_;
  QLockFile lock_;
  std::optional<StudyProject> kept_;
  bool complained_ = false;
  QTimer turns_;
  QString leftPath_;
  std::unique_ptr<QLockFile> leftLock_;  ///< So that no other window offers it too.
};

}  // namespace meander
