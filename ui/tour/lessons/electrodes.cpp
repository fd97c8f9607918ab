// The electrodes, the cut and the length.
#include <algorithm>

#include "ui/panels/state/compose_scene.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/lessons/graph.hpp"

namespace meander::tour {
namespace {

void placeElectrodes(Study& study) {
  study.requireElectrodes();
  const Connectivity& connectivity = study.solution->connectivity;
  study.facts.length("slab", study.row().slab.value_or(connectivity.bottomHeight - connectivity.lowestHeight));
  study.facts.count("topAtoms", connectivity.topAtoms);
  study.facts.count("bottomAtoms", connectivity.bottomAtoms);
  const Mask top = study.withRole(Role::Top);
  const Mask bottom = study.withRole(Role::Bottom);
  const Mask between = maskOf(top.size(), [&](std::size_t node) { return top[node] + bottom[node] == 0; });
  study.picture = sorted(valuesOf(top.size(), [&](std::size_t node) { return 2 * bottom[node] + between[node]; }),
                         {{QObject::tr("Top: φ = 1"), kRed},
                          {QObject::tr("Free"), roleColour(Role::Backbone)},
                          {QObject::tr("Bottom: φ = 0"), kBlue}});
  study.lights = {{"top", {kRed, only(top)}}, {"bottom", {kBlue, only(bottom)}}, {"free", {kOrange, only(between)}}};
}

void cutTheFace(Study& study) {
  const int axis = study.shown.axis;
  const Cell& cell = study.cell();
  Study::require(cell.periodic[axis], "notPeriodic");
  study.requirePath();
  const Mask top = study.withRole(Role::Top);
  const Mask bottom = study.withRole(Role::Bottom);
  const std::vector<Edge> edges = study.network()->edges();
  const Mask cut = cutEdges(study, edges);
  std::vector<std::array<Vec3, 2>> shorts;
  double shorted = 0;
  for (std::size_t index = 0; index < edges.size(); ++index) {
    const Edge& edge = edges[index];
    const bool upward = top[edge.from] != 0 && bottom[edge.to] != 0;
    if (cut[index] == 0 || !(upward || (top[edge.to] != 0 && bottom[edge.from] != 0))) continue;
    const Vec3 start = study.structure->positions[upward ? edge.from : edge.to];
    shorts.push_back({start, start + vectorOf(study, edge) * (upward ? 1 : -1)});
    shorted += edge.conductance;
  }
  Study::require(!shorts.empty(), "nothingCut");
  study.facts.count("cutBonds", std::ssize(shorts));
  study.facts.number("shorted", shorted, 4);
  study.facts.number("current", study.solved().measures().current);

  // The copy above is drawn a little apart, so that the bonds between the two can be seen.
  constexpr double kGap = 0.22;
  const auto bonds = [shorts, lift = cell.vectors[axis] * kGap](double width, double kept) {
    return marking([=](const Sketch& sketch) {
      for (std::size_t index = 0; index < shorts.size(); index += shorts.size() / 120 + 1) {
        const auto& [from, to] = shorts[index];
        const Vec3 stub = (to + lift - from) * (kept / 2);
        sketch.line(from, from + stub, kPink, width);
        sketch.line(to + lift, to + lift - stub, kPink, width);
      }
    });
  };
  const auto showing = [&](bool tops, bool bottoms) {
    const auto values = valuesOf(top.size(), [&](std::size_t node) {
      return tops && top[node] != 0 ? 0 : bottoms && bottom[node] != 0 ? 1 : kNoValue;
    });
    return sorted(joined(values, values), {{QObject::tr("Top: φ = 1"), kRed}, {QObject::tr("Bottom: φ = 0"), kBlue}});
  };
  const Picture stack = doubled(study, axis, kGap) + showing(true, true);
  study.camera = sideView(study);
  study.camera.target = cell.centre() + cell.vectors[axis] * (0.5 + kGap / 2);
  study.camera.span = 1.1 * norm(cell.vectors[(axis + 2) % 3]);
  study.lights = {
      {"top", {kRed, showing(true, false)}}, {"bottom", {kBlue, showing(false, true)}}, {"cut", {kPink, bonds(3, 1)}}};
  study.picture = stack + bonds(1.3, 1);
  if (!study.answered) return;
  const Picture knife = marking([middle = study.camera.target, reach = 0.55 * study.camera.span](const Sketch& sketch) {
    sketch.line(middle - sketch.right() * reach, middle + sketch.right() * reach, sketch.ink(), 1.5, Qt::DashLine);
    sketch.label(sketch.pointOf(middle), QObject::tr("the cut"), sketch.ink());
  });
  study.play(1.5, [&](double share) { study.picture = stack + bonds(1.3, 1 - 0.35 * share) + knife; });
}

void chooseLength(Study& study) {
  study.requireElectrodes();
  const int axis = study.shown.axis;
  const Cell& cell = study.cell();
  const Connectivity& connectivity = study.solution->connectivity;
  const double floor = dot(cell.origin, cell.normal(axis));
  study.facts.length("length", connectivity.length());
  study.facts.length("box", cell.thickness(axis));
  study.facts.percent("excess", cell.thickness(axis) / connectivity.length() - 1);
  const Picture whole = spanning(cell, axis, {floor, floor + cell.thickness(axis)}, -0.45, kViolet,
                                 QObject::tr("cell: %1").arg(study.facts.text("box")));
  const Picture gap = spanning(cell, axis, {connectivity.bottomHeight, connectivity.topHeight}, 0.45, kOrange,
                               QObject::tr("gap: %1").arg(study.facts.text("length")));
  const Picture upper = planeAt(cell, axis, connectivity.topHeight, kRed);
  const Picture lower = planeAt(cell, axis, connectivity.bottomHeight, kBlue);
  const Mask top = study.withRole(Role::Top);
  const Mask bottom = study.withRole(Role::Bottom);
  study.camera = sideView(study);
  study.picture =
      sorted(
          valuesOf(top.size(), [&](std::size_t node) { return top[node] != 0      ? 0
                                                              : bottom[node] != 0 ? 1
                                                                                  : kNoValue; }),
          {{{}, kRed}, {{}, kBlue}}) +
      upper + lower + whole + gap;
  study.lights["box"] = {kViolet, marking([cell](const Sketch& sketch) { sketch.box(cell, kViolet, 4); })};
  study.lights["length"] = {kOrange,
                            tinted(maskOf(top.size(), [&](std::size_t node) { return top[node] + bottom[node] == 0; }),
                                   kOrange.lighter(140))};
  study.lights["top"] = {
      kRed, tinted(top, kRed) + planeAt(cell, axis, connectivity.topHeight, kRed, QObject::tr("the lowest top atom"))};
  study.lights["bottom"] = {kBlue, tinted(bottom, kBlue) + planeAt(cell, axis, connectivity.bottomHeight, kBlue,
                                                                   QObject::tr("the highest bottom atom"))};
}

}  // namespace

std::vector<Lesson> electrodeLessons() {
  const ViewOptions bare{.field = "role", .showElectrodes = false, .showCell = false};
  return {{"electrodes", placeElectrodes, {.field = "role"}, "axis"},
          {"cut", cutTheFace, bare},
          {"length", chooseLength, {.field = "role", .showElectrodes = false}, "slab"}};
}

}  // namespace meander::tour
