#include "ui/panels/state/scene_parts.hpp"

#include <algorithm>

#include "core/compute/cpu_backend.hpp"
#include "ui/panels/state/density_surface.hpp"
#include "ui/panels/state/host.hpp"

namespace meander {
namespace {

constexpr std::size_t kPreviewSample = 25'000;

bool sameAtoms(const SceneParts& a, const SceneParts& b) {
  return a.structure == b.structure && a.details.solution == b.details.solution;
}

bool sameField(const SceneParts& a, const SceneParts& b) {
  return sameAtoms(a, b) && a.viewOptions.field == b.viewOptions.field;
}

bool sameVisibility(const SceneParts& a, const SceneParts& b) {
  return sameAtoms(a, b) && a.viewOptions.roles == b.viewOptions.roles &&
         a.viewOptions.clusters == b.viewOptions.clusters && a.viewOptions.visibleWhere == b.viewOptions.visibleWhere;
}

/// From one value for each open voxel to one for each voxel.
std::vector<float> onWholeGrid(const std::vector<float>& values, const std::vector<std::uint8_t>& open) {
  std::vector<float> all(open.size(), NAN);
  auto next = values.begin();
  for (std::size_t voxel = 0; voxel < open.size(); ++voxel) {
    if (open[voxel] != 0) all[voxel] = *next++;
  }
  return all;
}

/// Of the atoms or the open voxels. A preview needs only a colour range, which an even sample of them gives.
std::vector<float> valuesOf(const LazyColumn& column, std::size_t rowCount, const SceneParts& parts) {
  const std::optional<PoreData>& pores = parts.structure->pores;
  const bool sampled = column.snapshot && parts.details.solution->preview;
  const std::size_t stride = sampled ? rowCount / kPreviewSample + 1 : 1;
  std::vector<float> values;
  values.reserve(pores ? pores->summary.voxels : rowCount / stride + 1);
  for (std::size_t row = 0; row < rowCount; row += stride) {
    if (!pores || pores->open[row] != 0) values.push_back(static_cast<float>(column.number(row)));
  }
  return values;
}

std::shared_ptr<const ShownField> prepareField(const LazyTable& atoms, const SceneParts& parts) {
  const LazyColumn* column = atoms.find(parts.viewOptions.field.toStdString());
  if (column == nullptr) return nullptr;
  const std::optional<PoreData>& pores = parts.structure->pores;
  std::vector<float> values = valuesOf(*column, atoms.rowCount, parts);

  auto field = std::make_shared<ShownField>(*column, statisticsOf(values));
  field->histogram = histogramOf(values, field->statistics, false);
  field->logHistogram = histogramOf(values, field->statistics, true);
  if (column->kind == LazyColumn::Kind::Text) {
    field->labelsUsed.resize(column->labels.size());
    for (const float value : values) {
      if (value >= 0) field->labelsUsed[static_cast<std::size_t>(value)] = true;
    }
  }
  if (!column->snapshot) {
    field->column.snapshot = makeHostSnapshot(pores ? onWholeGrid(values, pores->open) : std::move(values));
  }
  return field;
}

void prepareVisibility(SceneParts& parts, const LazyTable& atoms) {
  const ViewOptions& viewOptions = parts.viewOptions;
  const bool byRole = parts.details.solution && viewOptions.roles != ViewOptions{}.roles;
  const bool byCluster = !parts.structure->clusterLabels.empty() && viewOptions.clusters != ViewOptions::Clusters::All;
  if (parts.structure->pores || (!byRole && !byCluster && viewOptions.visibleWhere.isEmpty())) return;
  std::vector<std::uint8_t> visible(atoms.rowCount, 1);
  try {
    if (!viewOptions.visibleWhere.isEmpty()) visible = atoms.passing(viewOptions.visibleWhere.toStdString());
  } catch (const Error& error) {
    parts.visibilityProblem = error.what();
  }
  const LazyColumn& roles = *atoms.find("role");
  for (std::size_t node = 0; node < visible.size(); ++node) {
    const double role = byRole ? roles.number(node) : kNoValue;
    if (role >= 0 && !viewOptions.roles[static_cast<std::size_t>(role)]) visible[node] = 0;
    if (byCluster &&
        (parts.structure->clusterLabels[node] == 1) != (viewOptions.clusters == ViewOptions::Clusters::Largest)) {
      visible[node] = 0;
    }
  }
  parts.visible = std::make_shared<const std::vector<std::uint8_t>>(std::move(visible));
}

render::SharedArray<render::Tube> tubesOf(const std::vector<Path>& paths) {
  auto tubes = std::make_shared<std::vector<render::Tube>>();
  for (const Path& path : paths) {
    tubes->push_back({path.points, path.kind == Path::Kind::Descent ? QColor(232, 78, 58) : QColor(235, 80, 200)});
  }
  return tubes;
}

render::SharedArray<render::Tube> tubesOf(const std::vector<Streamline>& lines) {
  auto tubes = std::make_shared<std::vector<render::Tube>>();
  for (const Streamline& line : lines) tubes->push_back({line.points, QColor(24, 150, 190), 1, line.potentials});
  return tubes;
}

render::SharedArray<render::Tube> tubesOf(const std::vector<WalkerPath>& paths) {
  auto tubes = std::make_shared<std::vector<render::Tube>>();
  for (const WalkerPath& path : paths) {
    // A tube for each flight, since one tube would be rounded or pinched at the reflections.
    for (std::size_t end = 1; end < path.points.size(); ++end)
      tubes->push_back({{path.points[end - 1], path.points[end]}, render::distinctColour(path.walker)});
  }
  return tubes;
}

/// As during a drag of the cutoff in a large sample. The old bonds stay in the geometry, but are not shown.
bool needsOnlyAtomsOf(const StructureData& next, const StructureData& old) {
  return next.joined && old.joined && next.sample == old.sample && next.cell == old.cell && !next.hasEdges;
}

void prepareShapes(SceneParts& parts, const SceneParts& previous, const Progress& progress) {
  const StructureData& structure = *parts.structure;
  const std::optional<PoreData>& pores = structure.pores;
  const bool same = parts.structure == previous.structure;
  const bool sameSolid = pores && previous.pores && previous.structure->pores->solid == pores->solid;
  const std::span<const double> radii = pores ? pores->solid->choices.radii : structure.sample->radii();
  parts.geometry =
      same || sameSolid || (previous.structure && needsOnlyAtomsOf(structure, *previous.structure))
          ? previous.geometry
          : render::prepareGeometry(
                {structure.cell, structure.positions, structure.sample->types(), radii, structure.edges}, progress);
  if (parts.viewOptions.showHost && hasHost(structure)) {
    const bool known =
        previous.host && previous.structure->sample == structure.sample && previous.structure->cell == structure.cell;
    parts.host = known ? previous.host : hostOf(structure, *parts.geometry, progress);
  }
  if (structure.density() != nullptr) {
    const std::optional<double> depth = parts.viewOptions.densityDepth;
    const bool known = sameSolid && depth == previous.viewOptions.densityDepth;
    parts.pores = known ? previous.pores : densitySurface(*pores, depth, *parts.geometry, progress);
    return;
  }
  if (same) parts.pores = previous.pores;
  if (!pores || parts.pores || parts.showsImage()) return;
  // A volume's surface follows its voxels.
  const auto distances = structure.image ? std::span<const float>() : std::span(pores->solid->clearances);
  parts.pores =
      render::preparePoreShape(*parts.geometry, {pores->grid().counts, pores->open, distances, pores->probe}, progress);
}

/// Types say more where most atoms are alone, and about a compound unless a few large clusters are what it consists of.
std::shared_ptr<const FieldSnapshot> clustersInstead(const StructureData& structure) {
  const NetworkSummary& summary = structure.summary;
  if (structure.clusterLabels.empty() || summary.clusters < 2 || 4 * summary.clusters > 3 * summary.atoms)
    return nullptr;
  const bool isCompound = std::ranges::count_if(structure.sample->typeCounts(), std::identity()) > 1;
  if (isCompound && summary.largestCluster < std::max<std::int64_t>(50, summary.atoms / 20)) return nullptr;
  return makeHostSnapshot(std::vector<float>(structure.clusterLabels.begin(), structure.clusterLabels.end()));
}

}  // namespace

bool SceneParts::lacksPath() const {
  if (!field || pores || field->statistics.count > 0 || !solvedFieldNamed(viewOptions.field.toStdString()))
    return false;
  return !structure->joined || (details.solution && details.solution->row.connected != true);
}

bool SceneParts::suit(const SceneParts& inputs) const {
  return viewOptions.showHost == inputs.viewOptions.showHost &&
         viewOptions.densityDepth == inputs.viewOptions.densityDepth && sameField(*this, inputs) &&
         sameVisibility(*this, inputs) && details.currents == inputs.details.currents &&
         details.fluxVectors == inputs.details.fluxVectors && details.paths == inputs.details.paths &&
         details.streamlines == inputs.details.streamlines && details.walkers == inputs.details.walkers;
}

SceneParts prepareParts(SceneParts inputs, const SceneParts& previous, const Progress& progress) {
  SceneParts parts = std::move(inputs);
  const Details& details = parts.details;
  prepareShapes(parts, previous, progress);
  if (parts.showsImage()) return parts;

  const LazyTable atoms = lazyFieldTable(parts.structure, details.solution);
  parts.field = sameField(parts, previous) ? previous.field : prepareField(atoms, parts);
  if (parts.lacksPath()) parts.clustersInstead = clustersInstead(*parts.structure);
  progress.throwIfStopped();
  if (sameVisibility(parts, previous)) {
    parts.visible = previous.visible;
    parts.visibilityProblem = previous.visibilityProblem;
  } else {
    prepareVisibility(parts, atoms);
  }

  if (details.fluxVectors == previous.details.fluxVectors) {
    parts.arrows = previous.arrows;
  } else if (details.fluxVectors) {
    parts.arrows = std::make_shared<const std::vector<render::Arrow>>(
        render::averageArrows(*parts.geometry, *details.fluxVectors));
  }
  if (details.paths) parts.tubes = details.paths == previous.details.paths ? previous.tubes : tubesOf(*details.paths);
  if (details.streamlines) {
    const bool known = details.streamlines == previous.details.streamlines && previous.tubes;
    parts.tubes = known ? previous.tubes : tubesOf(*details.streamlines);
  }
  if (details.walkers) {
    const bool known = details.walkers == previous.details.walkers && previous.walkers;
    parts.walkers = known ? previous.walkers : tubesOf(*details.walkers);
  }
  if (details.currents == previous.details.currents) {
    parts.currents = previous.currents;
  } else if (details.currents) {
    std::vector<float> magnitudes = *details.currents;
    for (float& current : magnitudes) current = std::abs(current);
    parts.currents = statisticsOf(magnitudes);
  }
  return parts;
}

}  // namespace meander
