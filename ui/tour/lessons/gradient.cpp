// The gradient, and walks down it.
#include <algorithm>

#include "ui/panels/state/compose_scene.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/pictures.hpp"

namespace meander::tour {
namespace {

void pointDownhill(Study& study) {
  study.requirePath();
  std::vector<double> downhill = study.solved().read(Field::Gradient);
  for (double& component : downhill) component = -component;
  const std::vector<float>& slopes = study.field(Field::Gradient);
  study.facts.number("steepest", quantile(slopes, 1) * study.solution->connectivity.length(), 2);
  study.picture = withArrows(study, downhill);
  const auto thinned = [](render::Scene& scene) {
    scene.style.showAtoms = false;
    scene.style.showBonds = true;
  };
  study.lights = {{"potential", {kGreen, withoutFlow()}},
                  {"gradient",
                   {kViolet, withoutFlow() + coloured(slopes, scale(fieldTitle("gradient"), 0, quantile(slopes, 0.98),
                                                                    render::ColourMap::Plasma))}},
                  {"bond", {kBlue, withoutFlow() + changing(thinned)}}};
}

void walkDownhill(Study& study) {
  study.requirePath();
  const std::vector<Path> walks = tracePaths(study.solved(), Path::Kind::Descent, 12);
  Study::require(!walks.empty(), "noPath");
  // One that stays in the cell is easiest to follow.
  const Path& walk = *std::ranges::max_element(walks, {}, [&](const Path& each) { return staysInCell(study, each); });
  const double ratio = walk.length / study.solution->connectivity.length();
  study.lights = {{"length", lengthLight(study)}, {"walk", {kRed, withPaths({walk}, kRed, 2.6)}}};
  study.facts.count("steps", std::ssize(walk.nodes) - 1);
  study.facts.length("walked", walk.length);
  study.facts.number("ratio", ratio);
  study.rightChoice = ratio < 1.1 ? 0 : ratio <= 2 ? 1 : 2;

  const std::vector<float>& potential = study.field(Field::Potential);
  study.plot = {.x = {.title = QObject::tr("Distance walked"), .low = 0, .high = 1.05 * walk.length},
                .y = {.title = fieldTitle("potential"), .low = 0, .high = 1},
                .marker = render::PlotMarker{study.solution->connectivity.length(), "L"}};
  const auto advance = [&](double share) {
    Path sofar = walk;
    sofar.points.resize(1 + static_cast<std::size_t>(share * static_cast<double>(walk.points.size() - 1)));
    render::Series descent{.kind = render::Series::Kind::LineAndPoints, .colour = kRed};
    for (std::size_t step = 0; step < sofar.points.size(); ++step) {
      descent.x.push_back(step == 0 ? 0 : descent.x.back() + norm(walk.points[step] - walk.points[step - 1]));
      descent.y.push_back(potential[walk.nodes[step]]);
    }
    const Vec3 place = study.structure->positions[walk.nodes[sofar.points.size() - 1]];
    study.picture = withPaths({sofar}, kRed, 1.4) + marking([place, here = descent.y.back()](const Sketch& sketch) {
                      sketch.dot(place, kRed, 7);
                      sketch.label(place, "φ = " + QString::number(here, 'f', 2), kRed);
                    });
    study.plot.series = {descent};
  };
  study.answered ? study.play(6, advance) : advance(0);
}

/// Restyles the window's own paths, so that its slider still decides their number.
Picture restyledPaths(double share, double thickness) {
  return changing([=](render::Scene& scene) {
    if (!scene.overlays.tubes) return;
    std::vector<render::Tube> tubes = *scene.overlays.tubes;
    for (render::Tube& tube : tubes) {
      const auto shown = static_cast<std::size_t>(share * static_cast<double>(tube.points.size()));
      tube.points.resize(std::max(shown, std::min<std::size_t>(2, tube.points.size())));
      tube.thickness = thickness;
    }
    scene.overlays.tubes = std::make_shared<const std::vector<render::Tube>>(std::move(tubes));
  });
}

void releaseWalkers(Study& study) {
  study.requirePath();
  study.facts.length("meanWalk", study.solved().measures().meanDescent);
  study.facts.number("tau", study.row().tauFactor);
  study.facts.number("tauGradient", study.row().tauGradient);
  study.lights = {{"length", lengthLight(study)}, {"walks", {kRed, restyledPaths(1, 2)}}};
  study.play(4, [&](double share) { study.picture = share < 1 ? restyledPaths(share, 1) : Picture(); });
}

}  // namespace

std::vector<Lesson> gradientLessons() {
  return {{"arrows", pointDownhill, {}, "field"},
          {"walker", walkDownhill},
          {"walkers", releaseWalkers, {.descentPaths = true, .pathCount = 24}, "pathCount"}};
}

}  // namespace meander::tour
