// Clusters, spanning and wrapping.
#include <algorithm>
#include <numeric>

#include "ui/tour/lesson.hpp"
#include "ui/tour/lessons/graph.hpp"

namespace meander::tour {
namespace {

void floodClusters(Study& study) {
  const StructureData& structure = *study.structure;
  const double largest = shareInLargestCluster(study);
  study.facts.count("clusters", structure.summary.clusters);
  study.facts.percent("largest", largest);
  study.facts.percent("rest", 1 - largest);
  const Mask inLargest = largestCluster(study);
  study.lights["largest"] = {kBlue, only(inLargest)};
  study.lights["others"] = {kOrange,
                            only(maskOf(inLargest.size(), [&](std::size_t node) { return inLargest[node] == 0; }))};

  // Cluster by cluster, each from its atom nearest to the middle.
  std::vector<std::int32_t> starts(study.atomCount());
  std::iota(starts.begin(), starts.end(), 0);
  std::ranges::sort(starts, {}, [&](std::int32_t node) {
    return std::pair(structure.clusterLabels[node], norm(structure.positions[node] - structure.cell.centre()));
  });
  Flood flood(study.atomCount(), study.network()->edges());
  for (const std::int32_t start : starts) flood.spreadFrom({start});

  const std::vector<render::Category> colours = distinctCategories();
  study.play(6, [&](double share) {
    std::vector<float> labels(study.atomCount(), NAN);
    const auto wet = static_cast<std::size_t>(share * static_cast<double>(labels.size()));
    for (const std::int32_t node : std::span(flood.order()).first(wet)) {
      const std::int32_t label = structure.clusterLabels[node];
      // The first colour is the largest cluster's alone.
      labels[node] = label == 1 ? 0 : static_cast<float>(1 + (label - 2) % (std::ssize(colours) - 1));
    }
    study.picture = sorted(std::move(labels), colours);
  });
}

void testWrapping(Study& study) {
  const int axis = study.shown.axis;
  const Cell cell = study.cell();
  Study::require(cell.periodic[axis], "notPeriodic");
  study.requirePath();
  const bool wraps = study.row().wraps == true;
  study.facts.setFlag("wraps", wraps);
  study.rightChoice = wraps ? 0 : 1;

  const std::vector<float>& potential = study.field(Field::Potential);
  const auto spanningAs = [&](double category) {
    return valuesOf(potential.size(),
                    [&](std::size_t node) { return std::isnan(potential[node]) ? kNoValue : category; });
  };
  const std::vector<render::Category> colours{{QObject::tr("Spans"), kBlue},
                                              {study.answered ? QObject::tr("Its copy") : QString(), kOrange}};
  const auto showing = [&](double first, double second) {
    return sorted(study.answered ? joined(spanningAs(first), spanningAs(second)) : spanningAs(first), colours);
  };
  const Mask spans = maskOf(potential.size(), [&](std::size_t node) { return !std::isnan(potential[node]); });
  if (!study.answered) {
    study.picture = showing(0, 1);
    study.lights["spanning"] = {kBlue, only(spans)};
    return;
  }
  const Vec3 corner = cell.origin + cell.vectors[axis];
  const auto seam = [=](const QColor& colour) {
    return marking([=](const Sketch& sketch) {
      sketch.face(corner, cell.vectors[(axis + 1) % 3], cell.vectors[(axis + 2) % 3], colour);
    });
  };
  const double reach = 3 * study.structure->defaultSlab;
  const Mask nearSeam = maskOf(2 * spans.size(), [&](std::size_t index) {
    const std::size_t node = index % spans.size();
    const Vec3 place = study.structure->positions[node] + cell.vectors[axis] * (index == node ? 0 : 1);
    return spans[node] != 0 && std::abs(dot(place - corner, cell.normal(axis))) < reach;
  });
  study.picture = doubled(study, axis) + showing(0, 1) + seam(kRed);
  study.camera.target = cell.centre() + cell.vectors[axis] / 2;
  study.camera.span =
      study.camera.parallel ? 1.1 * std::max({norm(cell.vectors.x), norm(cell.vectors.y), norm(cell.vectors.z)}) : 0;
  study.lights = {{"spanning", {kBlue, showing(0, kNoValue)}},
                  {"copy", {kOrange, showing(kNoValue, 1)}},
                  {"seam", {kRed, only(nearSeam)}}};
}

}  // namespace

std::vector<Lesson> clusterLessons() {
  const ViewOptions viewOptions{
      .field = "cluster", .atomScale = 0.7, .bondScale = 1.5, .occlusion = 0.4, .showElectrodes = false};
  return {{.name = "flood",
           .run = floodClusters,
           .viewOptions = viewOptions,
           .control = "field",
           .example = Example::Threshold,
           .networkOnly = true},
          {.name = "wrap", .run = testWrapping, .viewOptions = viewOptions, .example = Example::Threshold}};
}

}  // namespace meander::tour
