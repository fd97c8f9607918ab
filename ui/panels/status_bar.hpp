#pragma once

#include <QElapsedTimer>
#include <QLabel>
#include <QProgressBar>
#include <QStatusBar>
#include <QToolButton>

#include "ui/panels/sidebar/sidebar.hpp"
#include "ui/render/view/scene_view.hpp"

namespace meander {

/// Progress with a way to cancel, the sample's counts, and which back end and path to the screen are in use.
class StatusBar : public QStatusBar {
 public:
  /// `fallbackReason` says why the back end is not the GPU, or is empty.
  StatusBar(Workspace& workspace, const render::SceneView& view, Sidebar& sidebar, QString fallbackReason);

 private:
  void refresh();
  void showProgress();
  void showBackend();

  Workspace& workspace_;
  const render::SceneView& view_;
  const Sidebar& sidebar_;
  QString fallbackReason_;
  QElapsedTimer sinceProgress_;
  QWidget* work_;
  QLabel* stage_;
  QProgressBar* progress_;
  QToolButton* warnings_;
  QLabel* counts_;
  QLabel* backend_;
};

}  // namespace meander
