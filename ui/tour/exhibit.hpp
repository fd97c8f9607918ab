#pragma once

#include "ui/render/charts/plot.hpp"
#include "ui/render/scene/camera.hpp"
#include "ui/render/scene/scene.hpp"
#include "ui/tour/facts.hpp"

#include <functional>

namespace meander::tour {

class Sketch;

/// Changes to the window's own scene, and marks over it. Both run on the GUI thread, often, so they own what they use
/// and leave heavy work to the lesson.
struct Picture {
  std::vector<std::function<void(render::Scene&)>> changes;
  std::vector<std::function<void(const Sketch&)>> marks;
};

inline Picture changing(std::function<void(render::Scene&)> change) { return {{std::move(change)}, {}}; }
inline Picture marking(std::function<void(const Sketch&)> mark) { return {{}, {std::move(mark)}}; }

/// `second` is laid over `first`.
inline Picture operator+(Picture first, const Picture& second) {
  first.changes.insert(first.changes.end(), second.changes.begin(), second.changes.end());
  first.marks.insert(first.marks.end(), second.marks.begin(), second.marks.end());
  return first;
}

/// A term's colour, in the text and in the view, and what is laid over the picture while the user points at it.
struct Light {
  /// Whether the picture's own marks stay.
  enum class Marks { Added, Alone };

  QColor colour;
  Picture picture;
  Marks marks = Marks::Added;
};

struct ListedLine {
  QString text;
  QString term;
};

/// All that a page shows at one moment.
struct Exhibit {
  Facts facts;
  Picture picture;
  std::map<QString, Light> lights;
  render::Camera camera;
  render::Plot plot;
  std::vector<ListedLine> listing;
  int rightChoice = -1;
  bool animated = false;
};

}  // namespace meander::tour
