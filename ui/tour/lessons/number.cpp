// The conductivity and the tortuosities.
#include <algorithm>

#include "ui/tour/lesson.hpp"
#include "ui/tour/pictures.hpp"

namespace meander::tour {
namespace {

void buildConductivity(Study& study) {
  study.requirePath();
  const int axis = study.shown.axis;
  study.facts.number("current", study.solved().measures().current, 4);
  study.facts.number("conductivity", study.row().conductivity);
  study.facts.number("area", study.cell().faceArea(axis), 4);
  study.lights = {{"current", {kPink, byFlux(study)}},
                  {"length", lengthLight(study)},
                  {"area",
                   {kBlue, planeAt(study.cell(), axis, study.solution->connectivity.topHeight, kBlue,
                                   "A = " + study.facts.text("area"))}}};
  study.picture = study.lights["area"].picture + captioned("I = " + study.facts.text("current"));
}

void compareTortuosities(Study& study) {
  constexpr std::size_t kPaths = 14;
  study.requirePath();
  const Row& row = study.row();
  study.facts.number("tauGeodesic", row.tauGeodesic);
  study.facts.number("tauGradient", row.tauGradient);
  study.facts.number("tauFlux", row.tauFlux);
  study.facts.number("tau", row.tauFactor);
  study.facts.number("tauBulk", row.tauBulk);
  study.facts.setFlag("bulk", row.tauBulk.has_value());
  study.facts.number("fluxSquared", std::pow(row.tauFlux.value_or(kNoValue), 2));

  const std::vector<double> flux = study.solved().read(Field::Flux);
  std::vector<double> alongAxis(flux.size());
  const Vec3 normal = study.cell().normal(study.shown.axis);
  for (std::size_t first = 0; first < flux.size(); first += 3) {
    const double part = dot(Vec3{flux[first], flux[first + 1], flux[first + 2]}, normal);
    for (int k = 0; k < 3; ++k) alongAxis[first + k] = part * normal[k];
  }
  study.picture = withPaths(tracePaths(study.solved(), Path::Kind::Shortest, kPaths), kViolet);
  study.lights = {
      {"shortest", {kViolet, withPaths(tracePaths(study.solved(), Path::Kind::Shortest, kPaths), kViolet, 2)}},
      {"walks", {kRed, withPaths(tracePaths(study.solved(), Path::Kind::Descent, kPaths), kRed, 2)}},
      {"flux", {kBlue, withArrows(study, flux)}},
      {"net", {kGreen, withArrows(study, alongAxis)}},
      {"necks", {kPink, necksOf(study)}},
      {"length", lengthLight(study)}};
}

void runControl(Study& study) {
  study.requirePath();
  const Row& row = study.row();
  study.facts.number("tau", row.tauFactor, 4);
  study.facts.number("tauFlux", row.tauFlux, 4);
  study.facts.number("tauShortest", row.tauShortest, 4);
  study.facts.length("path", study.solved().measures().shortestPath, 4);
  study.lights["length"] = lengthLight(study);
  study.facts.length("length", study.solution->connectivity.length(), 4);
  study.rightChoice = row.tauShortest < 1.2 ? 0 : row.tauShortest < 1.7 ? 1 : 2;
  if (!study.answered) return;

  // All are equally short. The one that is drawn stays in the cell, and moves most across the picture.
  study.camera = sideView(study);
  const Vec3 right = cross(study.camera.direction, study.camera.up);
  const std::vector<Path> paths = tracePaths(study.solved(), Path::Kind::Shortest, 200);
  const std::vector<Vec3> points = std::ranges::max_element(paths, {}, [&](const Path& path) {
                                     double sideways = 0;
                                     for (std::size_t step = 1; step < path.points.size(); ++step)
                                       sideways += std::abs(dot(path.points[step] - path.points[step - 1], right));
                                     return std::pair(staysInCell(study, path), std::round(sideways));
                                   })->points;
  const auto zigzag = [&points](double share, double width) {
    const auto count = 1 + static_cast<std::ptrdiff_t>(share * static_cast<double>(points.size() - 1));
    return marking([drawn = std::vector(points.begin(), points.begin() + count), width](const Sketch& sketch) {
      for (std::size_t step = 1; step < drawn.size(); ++step) sketch.line(drawn[step - 1], drawn[step], kPink, width);
      for (const Vec3& point : drawn) sketch.dot(point, kPink, 1.6 * width);
    });
  };
  study.lights["path"] = {kPink, zigzag(1, 8)};
  const Picture lattice =
      changing([](render::Scene& scene) { scene.style.atomScale = 0.35, scene.style.bondScale = 0.5; });
  study.play(3, [&](double share) { study.picture = lattice + zigzag(share, 4.5); });
}

}  // namespace

std::vector<Lesson> numberLessons() {
  return {{"conductivity", buildConductivity, {}, "conductivity"},
          {.name = "family", .run = compareTortuosities, .control = "resultSection", .refersToDense = true},
          {.name = "control", .run = runControl, .example = Example::Crystal, .exampleOnly = true}};
}

}  // namespace meander::tour
