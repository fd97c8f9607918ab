#pragma once

#include <QWidget>

#include "ui/document/follower.hpp"
#include "ui/panels/study/study.hpp"
#include "ui/render/view/scene_view.hpp"

namespace meander {

/// The second of two samples side by side. It has its own settings and frame, and takes the look, the shown case and
/// the camera from the main view. While the study shows only one, it is hidden and holds nothing.
class Comparison : public QWidget {
  Q_OBJECT

 public:
  Comparison(Study& study, render::SceneView& mainView);
  ~Comparison() override;

  /// Shows its own scene in the same manner as the main view's, and gives both the colour ranges that cover both.
  void showBeside(render::Scene& mainScene);
  /// Both views in one picture, on white. Throws Error.
  QImage figure() const;
  void reload();
  void setFollowing(bool following);

  /// Null while it is hidden.
  const Workspace* workspace() const { return side_ ? &side_->workspace : nullptr; }

 signals:
  /// `showBeside` is due.
  void sceneChanged();
  /// The second sample has been opened or reloaded.
  void filesRead(int id, const meander::FileStamp& stamp);

 private:
  struct Side {
    Side(int id, std::shared_ptr<Backend> backend);

    int sample;
    Workspace workspace;
    Follower follower;
  };

  void followStudy();
  void open(const Study::Sample& sample);
  void followLook();
  void makeView();
  /// Gives `to` the camera of `from`, and both one scale.
  void shareCamera(render::SceneView& from, render::SceneView& to);

  Study& study_;
  render::SceneView& mainView_;
  std::unique_ptr<Side> side_;
  render::SceneView* view_ = nullptr;
  bool following_ = false;
  bool sharing_ = false;
};

}  // namespace meander
