#pragma once

#include <QFrame>
#include <QLabel>

#include "ui/panels/state/workspace.hpp"
#include "ui/panels/widgets/controls.hpp"

namespace meander {

/// Steps and plays through a trajectory, and marks the frames that do not percolate. Hidden for a single frame.
class Timeline : public QFrame {
  Q_OBJECT

 public:
  explicit Timeline(Workspace& workspace);

  /// Back, play and forward.
  const QList<QAction*>& commands() const { return commands_; }

  void setPlaying(bool playing);

 private:
  void refresh();
  void goTo(double frame, Pace pace = Pace::Final);
  void advance();
  int lastFrame() const;

  Workspace& workspace_;
  QList<QAction*> commands_;
  QAction* play_;
  Slider* slider_;
  NumberField* frame_;
  QLabel* caption_;
  QTimer player_;
};

}  // namespace meander
