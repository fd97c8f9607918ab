#pragma once

#include "ui/panels/state/view_options.hpp"
#include "ui/render/scene/camera.hpp"

namespace meander {

/// The window's part of a project file.
struct ViewState {
  Case shown;
  ViewOptions viewOptions;
  std::optional<render::Camera> camera;
  std::optional<double> label;  ///< The one that is shown, where each is analysed by itself.

  bool operator==(const ViewState&) const = default;
};

std::string viewStateToJson(const ViewState& state);

/// What is missing, unknown or out of range keeps its default: a look can spoil a picture, but never a number.
ViewState viewStateFromJson(const std::string& text);

}  // namespace meander
