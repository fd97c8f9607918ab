// The five-minute route: τ of the gold, and then of the user's own file.
#include "core/io/trajectory.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/pictures.hpp"

namespace meander::tour {
namespace {

/// The dense sample, repeated to the size of the shown one.
Picture denseBlock(const Study& study) {
  const auto frame = openTrajectory(study.settings.bulkFile)->read(0, study.progress());
  const Cell cell = Sample(frame, {}).cell();
  Triple<int> copies{};
  for (int axis = 0; axis < 3; ++axis) copies[axis] = qRound(study.cell().thickness(axis) / cell.thickness(axis));
  const auto geometry = render::prepareGeometry({cell, frame->positions}, study.progress());
  return changing([geometry, copies](render::Scene& scene) {
    scene = {.geometry = geometry, .style = scene.style};
    scene.style.copies = copies;
    scene.style.showCell = false;
  });
}

void poseQuestion(Study& study) {
  study.requirePath();
  const Row& row = study.row();
  study.facts.count("atoms", *row.atoms);
  study.facts.number("tau", row.tauFactor);
  study.facts.percent("relative", row.relativeConductivity);
  study.facts.percent("ideal", row.relativeConductivity.value_or(kNoValue) * *row.tauFactor);
  study.rightChoice = *row.tauFactor <= 1.1 ? 1 : 2;
  if (row.tauBulk) study.lights["dense"] = {kOrange, denseBlock(study)};
  if (!study.answered) return;
  const std::vector<Path> routes = tracePaths(study.solved(), Path::Kind::Descent, 24);
  study.picture = withPaths(routes, kRed);
  study.lights["routes"] = {kRed, withPaths(routes, kRed, 2)};
}

void wireCircuit(Study& study) {
  study.requireElectrodes();
  const Mask top = study.withRole(Role::Top);
  const Mask bottom = study.withRole(Role::Bottom);
  const auto layerOf = [&](std::size_t node) { return top[node] != 0 ? 0 : 1 + bottom[node]; };
  study.facts.count("bonds", study.structure->summary.edges);
  study.picture = sorted(valuesOf(top.size(), layerOf),
                         {{QObject::tr("Top: 1 volt"), kRed}, {{}, kPale}, {QObject::tr("Bottom: 0"), kBlue}});
  study.lights = {{"bonds", {kGreen, changing([](render::Scene& scene) { scene.style.showAtoms = false; })}},
                  {"top", {kRed, only(top)}},
                  {"bottom", {kBlue, only(bottom)}}};
  // Single bonds show only from close by.
  const render::Camera whole = study.camera;
  study.camera.target = study.cell().centre();
  study.camera.span = study.cell().thickness(study.shown.axis) / 2;
  study.hold(4);
  study.camera = whole;
}

void letCurrentFlow(Study& study) {
  study.requirePath();
  study.facts.number("current", study.solved().measures().current);
  study.lights = {{"current", {kRed, withPaths(tracePaths(study.solved(), Path::Kind::Descent, 24), kRed, 2)}},
                  {"necks", {kPink, necksOf(study)}}};
}

void buildFactor(Study& study) {
  study.requirePath();
  const Measures& measures = study.solved().measures();
  study.facts.number("ideal", measures.uniformCurrent);
  study.facts.number("current", measures.current);
  study.facts.number("tau", study.row().tauFactor);

  const std::vector<float> ramp = rampOf(study);
  const std::vector<float>& potential = study.field(Field::Potential);
  const Picture even =
      coloured(ramp, potentialScale()) + captioned(QObject::tr("An even fall: I₀ = %1").arg(study.facts.text("ideal")));
  const Picture settled =
      byPotential(study) + captioned(QObject::tr("The true potential: I = %1").arg(study.facts.text("current")));
  study.lights = {{"ramp", {kViolet, even, Light::Marks::Alone}}, {"true", {kGreen, settled, Light::Marks::Alone}}};
  study.picture = even;
  study.hold(2.5);
  study.play(1.5, [&](double share) {
    study.picture =
        coloured(valuesOf(ramp.size(), [&](std::size_t node) { return std::lerp(ramp[node], potential[node], share); }),
                 potentialScale());
  });
  study.picture = byPotential(study);
}

}  // namespace

std::vector<Lesson> routeLessons() {
  const ViewOptions plain{.field = "type", .showElectrodes = false};
  const ViewOptions wired{.field = "role", .atomScale = 0.45, .showElectrodes = false};
  return {{.name = "sponge", .run = poseQuestion, .viewOptions = plain, .exampleOnly = true, .refersToDense = true},
          {.name = "circuit", .run = wireCircuit, .viewOptions = wired, .exampleOnly = true},
          {.name = "flow", .run = letCurrentFlow, .exampleOnly = true},
          {.name = "factor", .run = buildFactor, .exampleOnly = true},
          {.name = "yours", .control = "results"},
          {.name = "figure", .control = "exportFigureButton"},
          {.name = "chapters"}};
}

}  // namespace meander::tour
