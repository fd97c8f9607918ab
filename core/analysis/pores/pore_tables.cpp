#include "core/analysis/pores/pore_tables.hpp"

#include <numeric>
#include <ranges>

#include "core/analysis/common/table_building.hpp"
#include "core/analysis/pores/streamlines.hpp"
#include "core/analysis/runs/density.hpp"

namespace meander {
namespace {

struct VoxelLayer {
  double height = 0;  ///< Of its middle.
  double open = 0;
  double connected = 0;
  double potentials = 0;
  double fluxes = 0;          ///< Down the axis.
  double voxels = 0;          ///< Inside the mask.
  double conductivities = 0;  ///< The sum over the open volume.
  double tau = kNoValue;

  double potential() const { return connected > 0 ? potentials / connected : kNoValue; }
};

/// τ = ε D ∇φ / j in each layer, from the mean potentials on its two faces. Two layers share the drop between their
/// middles as resistors in series do, so a stack of uniform layers has τ = 1 in each.
void addLocalTortuosities(std::vector<VoxelLayer>& layers, Boundary boundary, double thickness) {
  const auto between = [](const VoxelLayer& below, const VoxelLayer& above, double jump) {
    return std::lerp(below.potential(), above.potential() + jump,
                     above.conductivities / (below.conductivities + above.conductivities));
  };
  const double top = boundary == Boundary::Periodic ? between(layers.back(), layers.front(), 1) : 1;
  double lower = top - 1;
  for (std::size_t k = 0; k < layers.size(); ++k) {
    const double upper = k + 1 < layers.size() ? between(layers[k], layers[k + 1], 0) : top;
    layers[k].tau = layers[k].conductivities * (upper - lower) / (thickness * layers[k].fluxes);
    lower = upper;
  }
}

std::vector<VoxelLayer> voxelLayers(const PoreSolution& solution) {
  const Grid& grid = solution.space().grid();
  const int axis = solution.row().which.axis;
  const Vec3 up = grid.cell.normal(axis);
  std::vector<VoxelLayer> layers(grid.counts[axis]);
  const VolumePhases& phases = solution.space().phases();
  for (int k = 0; k < grid.counts[axis]; ++k) {
    layers[k].height = dot(grid.cell.origin + grid.step(axis) * (k + 0.5), up);
    layers[k].voxels = static_cast<double>(grid.voxelCount()) / grid.counts[axis] * phases.insideOf(axis, k);
  }
  const std::uint8_t* labelOf =
      phases.conductivities.empty() ? nullptr : solution.space().geometry().choices().volume->labelOf.data();

  const bool hasField = solution.isSolved();
  const std::vector<float> open = solution.space().openVolumes();
  const std::vector<float> potentials = hasField ? solution.read(Field::Potential) : std::vector<float>();
  const std::vector<float> fluxes = hasField ? solution.read(Field::Flux) : std::vector<float>();
  const std::size_t stride = grid.indexOf({axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0});
  for (std::size_t voxel = 0; voxel < open.size(); ++voxel) {
    VoxelLayer& layer = layers[voxel / stride % layers.size()];
    if (open[voxel] > 0) {
      layer.open += open[voxel];
      layer.conductivities +=
          phases.conductivity * (labelOf != nullptr ? phases.conductivities[labelOf[voxel]] : open[voxel]);
    }
    if (!hasField || std::isnan(potentials[voxel])) continue;
    layer.connected += open[voxel];
    layer.potentials += open[voxel] * potentials[voxel];
    layer.fluxes -= dot({fluxes[3 * voxel], fluxes[3 * voxel + 1], fluxes[3 * voxel + 2]}, up);
  }
  if (hasField && solution.resolvesCurrents())
    addLocalTortuosities(layers, solution.row().which.boundary, grid.cell.thickness(axis) / grid.counts[axis]);
  return layers;
}

/// 1, 2 or 5 times a power of ten, and no less than `least`.
double roundBinWidth(double least) {
  const double decade = std::pow(10, std::floor(std::log10(least)));
  for (const double digit : {1, 2, 5}) {
    if (digit * decade >= least) return digit * decade;
  }
  return 10 * decade;
}

}  // namespace

Table profileTable(const PoreSolution& solution) {
  const Case which = solution.row().which;
  const Grid& grid = solution.space().grid();
  const std::vector<VoxelLayer> layers = solution.row().connected ? voxelLayers(solution) : std::vector<VoxelLayer>();
  const double voxels = static_cast<double>(grid.voxelCount()) / grid.counts[which.axis];
  const double area = grid.cell.faceArea(which.axis);
  Table table = caseTable(which, layers.size());
  addColumn(table, "height", layers, &VoxelLayer::height);
  if (const Density* density = solution.space().geometry().density()) {
    addColumn(table, "density", layers,
              [&](const VoxelLayer& layer) { return density->mean * layer.conductivities / layer.voxels; });
  } else {
    addColumn(table, "porosity", layers, [&](const VoxelLayer& layer) { return layer.open / layer.voxels; });
    addColumn(table, "connected_porosity", layers,
              [&](const VoxelLayer& layer) { return layer.connected / layer.voxels; });
  }
  addColumn(table, "potential", layers, &VoxelLayer::potential);
  addColumn(table, "current", layers, [&](const VoxelLayer& layer) { return layer.fluxes * area / voxels; });
  addColumn(table, "tau_local", layers, &VoxelLayer::tau);
  return table;
}

Table poreSizeTable(PoreGrids& grids, const Progress& progress) {
  constexpr int kSamples = 100'000;
  constexpr double kMostBins = 80;
  progress.report("Measuring pore sizes", 0);
  const auto geometry = grids.geometryForSizes(progress);
  std::vector<float> sizes = geometry->poreSizes(grids.probe(), kSamples, progress.stop);
  std::erase_if(sizes, [](float size) { return !(size > 0 && std::isfinite(size)); });
  std::vector<double> fractions;
  double width = 1;
  if (!sizes.empty()) {
    const double largest = std::ranges::max(sizes);
    width = roundBinWidth(std::max(largest / kMostBins, geometry->grid().voxelSize() / 2));
    const auto binOf = [&](double size) { return static_cast<std::size_t>(std::lround(size / width)); };
    fractions.resize(binOf(largest) + 2);
    for (const float size : sizes) ++fractions[binOf(size)];
    for (double& fraction : fractions) fraction /= static_cast<double>(sizes.size());
  }
  std::vector<double> cumulative(fractions.size());
  std::partial_sum(fractions.begin(), fractions.end(), cumulative.begin());
  Table table;
  addColumn(table, "diameter", std::views::iota(std::size_t{0}, fractions.size()),
            [&](std::size_t bin) { return static_cast<double>(bin) * width; });
  addColumn(table, "fraction", fractions);
  addColumn(table, "density", fractions, [&](double fraction) { return fraction / width; });
  addColumn(table, "cumulative", cumulative);
  return table;
}

Table interfaceTable(PoreGrids& grids, const Progress& progress) {
  using Pair = LabelInterfaces::Pair;
  const LabelInterfaces& interfaces = grids.interfaces(progress);
  Table table;
  addColumn(table, "label_a", interfaces.pairs, &Pair::lower);
  addColumn(table, "label_b", interfaces.pairs, &Pair::higher);
  addColumn(table, "area", interfaces.pairs, &Pair::area);
  addColumn(table, "area_per_volume", interfaces.pairs,
            [&](const Pair& pair) { return pair.area / interfaces.volume; });
  return table;
}

Table pathTable(const PoreSolution& solution, std::size_t count) {
  struct Vertex {
    std::size_t line;
    std::size_t step;
  };
  const std::vector<Streamline> lines = traceStreamlines(solution, count);
  std::vector<Vertex> vertices;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (std::size_t step = 0; step < lines[line].points.size(); ++step) vertices.push_back({line, step});
  }
  Table table = caseTable(solution.row().which, vertices.size());
  table.columns.push_back({"kind", Labels{{"streamline"}, std::vector<std::int32_t>(vertices.size())}});
  addColumn(table, "path", vertices, [](const Vertex& v) { return v.line + 1; });
  addColumn(table, "step", vertices, &Vertex::step);
  for (int k = 0; k < 3; ++k) {
    addColumn(table, std::string(1, axisName(k)), vertices,
              [&](const Vertex& v) { return lines[v.line].points[v.step][k]; });
  }
  addColumn(table, "length", vertices, [&](const Vertex& v) { return lines[v.line].length; });
  addColumn(table, "potential", vertices, [&](const Vertex& v) { return lines[v.line].potentials[v.step]; });
  return table;
}

VoxelArray ownField(const PoreGeometry& geometry, const Progress& progress) {
  if (const Density* density = geometry.density()) return {"density", density->values()};
  return {"clearance", geometry.clearances(progress.stop)};
}

VoxelFields voxelFields(PoreGrids& grids, std::span<const Case> cases, const Progress& progress) {
  const auto solutions = grids.solveOnOneGrid(cases, Monitor{progress});
  const PoreSpace& space = solutions.front()->space();
  VoxelFields fields{space.grid(), space.open()};
  fields.arrays.push_back(ownField(space.geometry(), progress));
  for (const auto& solution : solutions) {
    if (!solution->isSolved()) continue;
    progress.throwIfStopped();
    const Case which = solution->row().which;
    fields.arrays.push_back({"potential" + suffixOf(which), solution->read(Field::Potential)});
    fields.arrays.push_back({"flux_vector" + suffixOf(which), solution->read(Field::Flux)});
    if (which.boundary == Boundary::Electrodes)
      fields.arrays.push_back({"distance" + suffixOf(which), solution->read(Field::Distance)});
  }
  return fields;
}

}  // namespace meander
