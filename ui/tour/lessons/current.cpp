// Where the current goes.
#include <algorithm>
#include <numeric>

#include "core/analysis/atoms/tables.hpp"
#include "ui/panels/state/compose_scene.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/pictures.hpp"

namespace meander::tour {
namespace {

/// The part of their sum that the values from one rank to another make up; ranks run from 0, the least, to 1.
double shareOfSum(std::vector<float> values, double fromRank, double toRank) {
  std::erase_if(values, [](float value) { return std::isnan(value); });
  std::ranges::sort(values);
  const auto at = [&](double rank) {
    return values.begin() + static_cast<std::ptrdiff_t>(rank * static_cast<double>(values.size()));
  };
  return std::accumulate(at(fromRank), at(toRank), 0.0) / std::accumulate(values.begin(), values.end(), 0.0);
}

void letNecksGlow(Study& study) {
  constexpr double kQuiet = 1.0 / 3;
  study.requirePath();
  const std::vector<Edge> edges = study.network()->edges();
  const std::vector<double> currents = study.solved().edgeCurrents();
  const std::vector<float>& flux = study.field(Field::Flux);
  const auto heatIn = [&](std::size_t edge) { return currents[edge] * currents[edge] / edges[edge].conductance; };
  study.facts.percent("heat", shareOfSum(valuesOf(edges.size(), heatIn), 0.9, 1));
  study.facts.percent("quietShare", shareOfSum(flux, 0, kQuiet));

  const auto withFlux = [&](float least, float most) {
    return only(maskOf(flux.size(), [&](std::size_t node) { return flux[node] >= least && flux[node] <= most; }));
  };
  const Picture everyAtom = only(Mask(flux.size(), 1));
  study.lights = {{"flux", {kViolet, everyAtom + withArrows(study, study.solved().read(Field::Flux))}},
                  {"potential", {kGreen, everyAtom + byPotential(study)}},
                  {"necks", {kOrange, necksOf(study)}},
                  {"quiet", {kBlue, withFlux(0, quantile(flux, kQuiet))}}};
  const Picture glow = byFlux(study);
  study.picture = glow;
  study.hold(2);
  study.play(3, [&](double share) { study.picture = glow + withFlux(quantile(flux, share * kQuiet), INFINITY); });
}

void snipDeadEnds(Study& study) {
  study.requirePath();
  const Row& row = study.row();
  Study::require(row.deadEndFraction > 0, "noDeadEnds");
  study.facts.percent("backbone", row.backboneFraction);
  study.facts.percent("deadEnds", row.deadEndFraction);
  study.facts.percent("floating", row.floatingFraction);
  study.lights = {{"backbone", {kOrange, tinted(study.withRole(Role::Backbone), roleColour(Role::Backbone))}},
                  {"deadEnds", {kGreen, tinted(study.withRole(Role::DeadEnd), roleColour(Role::DeadEnd))}},
                  {"floating", {kViolet, tinted(study.withRole(Role::Floating), kViolet)}}};
  if (!study.answered) return;

  const std::vector<double> currents = study.solved().edgeCurrents();
  const auto sizes = std::make_shared<const std::vector<float>>(
      valuesOf(currents.size(), [&](std::size_t edge) { return std::abs(currents[edge]); }));
  const render::Colouring colouring =
      scale(QObject::tr("Bond current"), 0, quantile(*sizes, 1), render::ColourMap::Inferno);
  study.lights["currents"] = {kPink, changing([sizes, colouring](render::Scene& scene) {
                                scene.style.showAtoms = false;
                                scene.overlays.bondCurrents = sizes;
                                scene.overlays.currentColouring = colouring;
                              })};
  study.play(2.5, [&](double share) {
    study.picture = changing([fade = static_cast<float>(0.9 * share)](render::Scene& scene) {
      if (scene.colouring.categories.size() != kRoleNames.size()) return;
      const QColor paper = scene.style.background;
      for (const Role idle : {Role::DeadEnd, Role::Floating}) {
        QColor& colour = scene.colouring.categories[static_cast<std::size_t>(idle)].colour;
        colour = QColor::fromRgbF(std::lerp(colour.redF(), paper.redF(), fade),
                                  std::lerp(colour.greenF(), paper.greenF(), fade),
                                  std::lerp(colour.blueF(), paper.blueF(), fade));
      }
    });
  });
}

void sweepPlanes(Study& study) {
  study.requirePath();
  const Table profile = profileTable(study.solved());
  const auto column = [&](const char* name) { return std::get<std::vector<double>>(profile.find(name)->values); };
  const std::vector<double> heights = column("height");
  const std::vector<double> density = column("density");
  const std::vector<double> currents = column("current");
  const double current = study.solved().measures().current;
  const double meanDensity = std::reduce(density.begin(), density.end()) / static_cast<double>(density.size());
  study.facts.number("current", current);
  study.facts.count("planes", std::ssize(heights));
  study.facts.number("spread", (std::ranges::max(currents) - std::ranges::min(currents)) / current, 1).varies = true;

  const std::vector<double> atomHeights = study.solved().read(Field::Height);
  const auto cutAt = [&](std::size_t plane, const QColor& colour) {
    return only(maskOf(atomHeights.size(), [&](std::size_t node) { return atomHeights[node] <= heights[plane]; })) +
           planeAt(study.cell(), study.shown.axis, heights[plane], colour,
                   study.answered ? "I = " + significant(currents[plane]) : QString());
  };
  const Picture glow = byFlux(study);
  study.picture = glow + cutAt(heights.size() / 2, kBlue);
  if (!study.answered) return;

  study.lights = {
      {"fullest", {kGreen, cutAt(std::ranges::max_element(density) - density.begin(), kGreen), Light::Marks::Alone}},
      {"emptiest", {kPink, cutAt(std::ranges::min_element(density) - density.begin(), kPink), Light::Marks::Alone}}};
  study.plot = {
      {.title = QObject::tr("Height of the plane"),
       .low = study.solution->connectivity.bottomHeight,
       .high = study.solution->connectivity.topHeight},
      {.title = QObject::tr("Over the mean"), .low = 0, .high = 1.25 * std::ranges::max(density) / meanDensity},
      {{.name = QObject::tr("Atoms"), .colour = kOrange},
       {.name = QObject::tr("Current"), .kind = render::Series::Kind::LineAndPoints, .colour = kBlue}}};
  for (std::size_t plane = 0; plane < heights.size(); ++plane) {
    for (render::Series& series : study.plot.series) series.x.push_back(heights[plane]);
    study.plot.series[0].y.push_back(density[plane] / meanDensity);
    study.plot.series[1].y.push_back(currents[plane] / current);
    study.picture = glow + cutAt(plane, kBlue);
    study.hold(6 / static_cast<double>(heights.size()));
  }
  study.picture = glow + cutAt(heights.size() / 2, kBlue);
}

}  // namespace

std::vector<Lesson> currentLessons() {
  const ViewOptions roles{.field = "role", .atomScale = 0.7, .bondScale = 1.5, .occlusion = 0.4};
  return {{"necks", letNecksGlow, {.field = "flux", .occlusion = 0.5}, "drawerTabs"},
          {.name = "deadEnds",
           .run = snipDeadEnds,
           .viewOptions = roles,
           .control = "dead_end_fraction",
           .example = Example::Threshold},
          {"planes", sweepPlanes, {.field = "flux", .occlusion = 0.5, .showElectrodes = false}}};
}

}  // namespace meander::tour
