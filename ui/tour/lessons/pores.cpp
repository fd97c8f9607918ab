// The pores, the probe and the grid.
#include <algorithm>
#include <cmath>

#include "core/analysis/checks/grid_check.hpp"
#include "core/analysis/pores/refinement.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/tour/lesson.hpp"
#include "ui/tour/pictures.hpp"

namespace meander::tour {
namespace {

/// The window's solid again, on its own grid unless another is given.
std::shared_ptr<const PoreGeometry> solidOf(const Study& study, std::optional<Triple<int>> counts = {}) {
  PoreChoices choices = study.structure->pores->solid->choices;
  choices.grid.counts = counts.value_or(choices.grid.counts);
  return std::make_shared<const PoreGeometry>(*study.backend, study.structure->sample, std::move(choices),
                                              study.progress().stop);
}

/// Without `clearances` the surface follows the voxels.
Picture shapeOf(const Study& study, const PoreSpace& space, std::span<const float> clearances = {}) {
  const auto shape = render::preparePoreShape(
      *study.geometry, {space.grid().counts, space.open(), clearances, space.probe()}, study.progress());
  return changing([shape](render::Scene& scene) { scene.pores = shape; });
}

Picture plainPores(std::int64_t voxels, const QColor& colour) { return tinted(Mask(voxels, 1), colour); }

void openThePores(Study& study) {
  const Row& row = study.row();
  const PoreData& pores = *study.structure->pores;
  study.facts.length("probe", pores.probe, 2);
  study.facts.number("porosity", row.porosity);
  study.facts.number("conductivity", row.conductivity);
  row.tauFactor ? study.facts.number("tau", row.tauFactor) : study.facts.set("tau", QObject::tr("no path"));
  const auto solidAlone = [](render::Scene& scene) {
    scene.pores = nullptr;
    scene.field = nullptr;
    scene.colouring = {};
    scene.style.atomScale = 1;
  };
  study.lights = {{"pores", {kBlue, plainPores(pores.grid().voxelCount(), kBlue.lighter(135))}},
                  {"solid", {kOrange, changing(solidAlone)}},
                  {"flow", {kPink, byFlux(study)}}};
}

void growTheProbe(Study& study) {
  constexpr int kProbes = 16;
  study.requirePath();
  const Row& row = study.row();
  Study::require(row.poreLimitingDiameter && row.largestCavityDiameter, "noWalls");
  const double cavity = *row.largestCavityDiameter / 2;
  const double limiting = *row.poreLimitingDiameter / 2;
  study.rightChoice = limiting < 0.99 * cavity ? 1 : 0;
  if (!study.answered) return;

  using render::Series;
  const double widest = std::min(cavity, 1.3 * limiting);
  study.plot = {{.title = QObject::tr("Probe radius"), .low = 0, .high = widest},
                {.low = 0},
                {{.name = QObject::tr("Porosity"), .kind = Series::Kind::LineAndPoints, .colour = kBlue},
                 {.name = QObject::tr("Conductivity"), .kind = Series::Kind::LineAndPoints, .colour = kPink}}};
  const auto solid = solidOf(study);
  const std::vector<float> clearances = solid->clearances(study.progress().stop);
  render::Colouring colouring = potentialScale(Phase::Pores);
  colouring.noDataLabel = QObject::tr("cut off");
  for (int step = 0; step < kProbes; ++step) {
    const auto space = std::make_shared<const PoreSpace>(solid, widest * step / kProbes, study.progress().stop);
    const PoreSolution solution(space, study.shown, Monitor{study.progress()}, PoreSolution::Columns::Transport);
    for (Series& series : study.plot.series) series.x.push_back(space->probe());
    study.plot.series[0].y.push_back(space->porosity());
    study.plot.series[1].y.push_back(solution.row().conductivity.value_or(0));
    const auto tau = solution.row().tauFactor;
    study.picture =
        shapeOf(study, *space, clearances) + coloured(solution.snapshot(Field::Potential), colouring) +
        captioned(QObject::tr("Probe radius %1: %2")
                      .arg(significant(space->probe(), 2), tau ? "τ = " + significant(*tau) : QObject::tr("no path")));
    study.hold(0.45);
    if (!tau) break;
  }
  study.plot.marker = {limiting, QObject::tr("closed")};
  study.facts.setFlag("finished", true);
  study.facts.length("limiting", 2 * limiting, 2);
  study.facts.length("cavity", 2 * cavity, 2);
  const Triple<int> counts = solid->grid().counts;
  const auto roomiest = static_cast<int>(std::ranges::max_element(clearances) - clearances.begin());
  const Vec3 centre = solid->grid().centreOf(voxelWithIndex(counts, roomiest));
  study.lights["cavity"] = {
      kOrange, marking([centre, cavity](const Sketch& sketch) { sketch.sphere(centre, cavity, kOrange); })};
}

/// A corner of the middle layer of voxels, each as blue as it is open, magnified in the view's corner.
Picture layerOf(const PoreSpace& space, double side) {
  const Triple<int> counts = space.grid().counts;
  const std::vector<float> open = space.openVolumes();
  const QColor pore = kBlue.lighter(135);
  QImage layer((counts.x + 1) / 2, (counts.y + 1) / 2, QImage::Format_RGB32);
  for (int y = 0; y < layer.height(); ++y) {
    for (int x = 0; x < layer.width(); ++x) {
      const float share = std::min(open[space.grid().indexOf({x, y, counts.z / 2})], 1.0F);
      const QColor colour =
          QColor::fromRgbF(std::lerp(kPale.redF(), pore.redF(), share), std::lerp(kPale.greenF(), pore.greenF(), share),
                           std::lerp(kPale.blueF(), pore.blueF(), share));
      layer.setPixelColor(x, layer.height() - 1 - y, colour.darker((x + y) % 2 == 0 ? 100 : 107));
    }
  }
  return marking([layer, side](const Sketch& sketch) {
    const QRectF area(8, sketch.size().height() - side - 8, side, side);
    sketch.painter().drawImage(area, layer);
    sketch.painter().setPen(QPen(sketch.ink(), 1.5));
    sketch.painter().setBrush(Qt::NoBrush);
    sketch.painter().drawRect(area);
  });
}

void refineTheGrid(Study& study) {
  constexpr double kInset = 220;
  study.requirePath();
  const double raw = *study.row().tauFactor;
  const double probe = study.structure->pores->probe;
  const auto space = std::make_shared<const PoreSpace>(solidOf(study), probe, study.progress().stop);
  study.facts.set("grid", sizeText(space->grid().counts));
  study.facts.number("raw", raw, 6).varies = true;
  study.lights["voxels"] = {kBlue, layerOf(*space, 2 * kInset), Light::Marks::Alone};
  study.picture = layerOf(*space, kInset);
  if (!study.answered) return;

  study.picture = study.picture + captioned(QObject::tr("Solving on other grids…"));
  study.hold(0);
  const PoreSolution solution(space, study.shown, Monitor{study.progress()}, PoreSolution::Columns::Transport);
  const Refinement refinement = refineGrid(*study.backend, solution, study.progress());
  using render::Series;
  study.plot = {
      {.title = QObject::tr("Voxel size"), .low = 0}, {"τ"}, {{.kind = Series::Kind::LineAndPoints, .colour = kBlue}}};
  for (const Row& grid : refinement.grids) {
    study.plot.series[0].x.push_back(*grid.voxel);
    study.plot.series[0].y.push_back(grid.tauFactor.value_or(kNoValue));
    const Picture caption = captioned(
        QString("%1: τ = %2").arg(sizeText(*grid.voxelCounts), significant(grid.tauFactor.value_or(kNoValue), 4)));
    if (study.structure->image) {
      // Subdividing an image leaves its shape as it is.
      study.picture = layerOf(*space, kInset) + caption;
    } else {
      const PoreSpace refined(solidOf(study, grid.voxelCounts), probe, study.progress().stop);
      study.picture = shapeOf(study, refined) + plainPores(refined.grid().voxelCount(), kBlue.lighter(135)) +
                      layerOf(refined, kInset) + caption;
      study.lights["finest"] = {kGreen, layerOf(refined, 2 * kInset), Light::Marks::Alone};
    }
    study.hold(0.9);
  }
  study.facts.setFlag("extrapolated", refinement.limit.has_value());
  study.rightChoice = 0;
  if (!refinement.limit) return;
  const Estimate limit = refinement.limit->tauFactor;
  const double doubt = (std::abs(raw - limit.value) + limit.error) / limit.value;
  study.rightChoice = doubt > 2e-3 ? 0 : doubt > 2e-6 ? 1 : 2;
  study.facts.set("limit", qs(withError(limit))).varies = true;
  const Series& solved = study.plot.series[0];
  Series trend{{}, Series::Kind::DashedLine, {solved.x.back(), 0}, {solved.y.back(), limit.value}, kGreen};
  study.plot.series.push_back(std::move(trend));
  study.plot.series.push_back({QObject::tr("Limit"),
                               Series::Kind::LineAndPoints,
                               {0, 0},
                               {limit.value - limit.error, limit.value + limit.error},
                               kGreen});
}

}  // namespace

std::vector<Lesson> poreLessons() {
  const auto lesson = [](const char* name, void (*run)(Study&), const char* control) {
    return Lesson{.name = name,
                  .run = run,
                  .viewOptions = {.showElectrodes = false},
                  .control = control,
                  .example = Example::Packing,
                  .phase = Phase::Pores};
  };
  return {lesson("pores", openThePores, "probe"), lesson("probe", growTheProbe, ""),
          lesson("grid", refineTheGrid, "voxel")};
}

}  // namespace meander::tour
