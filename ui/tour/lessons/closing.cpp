// What ran where, and what to report.
#include "core/analysis/atoms/summary.hpp"
#include "ui/panels/state/compose_scene.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/pictures.hpp"

namespace meander::tour {
namespace {

void timeStages(Study& study) {
  study.requirePath();
  const StructureData& structure = *study.structure;
  Facts& facts = study.facts;
  const bool onGpu = study.backend->name() == "cuda";
  facts.setFlag("gpu", onGpu);
  facts.set("where", onGpu ? "GPU" : "CPU").varies = true;
  facts.set("device", qs(study.backend->device())).varies = true;
  facts.number("bytes", 1e-3 * static_cast<double>(sizeof(float) * study.atomCount()), 2).unit = "kB";

  std::unique_ptr<Problem> problem;
  facts.seconds("pairTime", timed([&] { measurePairDistribution(*study.backend, *structure.sample); }));
  facts.seconds("networkTime", timed([&] { study.network(); }));
  facts.seconds("poseTime", timed([&] { problem = study.pose(); }));
  facts.seconds("setUpTime", timed([&] { problem->advance(0); }));
  facts.seconds("solveTime", timed([&] { iterateToEnd(*problem, study.shown, Monitor{study.progress()}); }));
  facts.seconds("measureTime", timed([&] { problem->run(op::Measure{}, study.progress().stop); }));
  const render::GeometryInput atoms{structure.cell, structure.positions, structure.sample->types(),
                                    structure.sample->radii(), structure.edges};
  facts.seconds("drawTime", timed([&] { render::prepareGeometry(atoms, study.progress()); }));

  std::vector<render::Category> roles;
  roles.reserve(kRoleNames.size());
  for (std::size_t role = 0; role < kRoleNames.size(); ++role)
    roles.push_back({roleTitle(static_cast<Role>(role)), roleColour(static_cast<Role>(role))});
  study.lights = {{"network",
                   {kBlue, tinted(Mask(study.atomCount(), 1), kBlue.lighter(130)) +
                               changing([](render::Scene& scene) { scene.style.showAtoms = false; })}},
                  {"roles", {kOrange, sorted(study.field(Field::Role), roles)}},
                  {"potential", {kGreen, captioned(QObject::tr("%1 iterations").arg(*study.row().iterations))}},
                  {"flux", {kPink, byFlux(study)}}};
  study.animated = true;  // So that it can be timed again.
}

void writeReport(Study& study) {
  study.requirePath();
  study.facts.number("tau", study.row().tauFactor);
  // It names the back end and the solver's iterations.
  study.facts.set("methods", qs(methodsParagraph(*study.network(), study.settings, study.row()))).varies = true;
}

}  // namespace

std::vector<Lesson> closingLessons() {
  return {{"stages", timeStages, {}, "backend"}, {.name = "report", .run = writeReport}};
}

}  // namespace meander::tour
