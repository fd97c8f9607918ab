#include "core/analysis/pores/pore_tables.hpp"

#include <numeric>
#include <ranges>

#include "core/analysis/common/table_building.hpp"
#include "core/analysis/pores/streamlines.hpp"

namespace meander {
namespace {

struct VoxelLayer {
  double height = 0;  ///< Of its middle.
  double open = 0;
  double connected = 0;
  double potentials = 0;
  double fluxes = 0;  ///< Down the axis.
};

std::vector<VoxelLayer> voxelLayers(const PoreSolution& solution) {
  const Grid& grid = solution.space().grid();
  const int axis = solution.row().which.axis;
  const Vec3 up = grid.cell.normal(axis);
  std::vector<VoxelLayer> layers(grid.counts[axis]);
  for (int k = 0; k < grid.counts[axis]; ++k)
    layers[k].height = dot(grid.cell.origin + grid.step(axis) * (k + 0.5), up);

  const bool hasField = solution.isSolved();
  const std::vector<float> open = solution.space().openVolumes();
  const std::vector<float> potentials = hasField ? solution.read(Field::Potential) : std::vector<float>();
  const std::vector<float> fluxes = hasField ? solution.read(Field::Flux) : std::vector<float>();
  const std::size_t stride = grid.indexOf({axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0});
  for (std::size_t voxel = 0; voxel < open.size(); ++voxel) {
    VoxelLayer& layer = layers[voxel / stride % layers.size()];
    layer.open += open[voxel];
    if (!hasField || std::isnan(potentials[voxel])) continue;
    layer.connected += open[voxel];
    layer.potentials += open[voxel] * potentials[voxel];
    layer.fluxes -= dot({fluxes[3 * voxel], fluxes[3 * voxel + 1], fluxes[3 * voxel + 2]}, up);
  }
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
  addColumn(table, "porosity", layers, [&](const VoxelLayer& layer) { return layer.open / voxels; });
  addColumn(table, "connected_porosity", layers, [&](const VoxelLayer& layer) { return layer.connected / voxels; });
  addColumn(table, "potential", layers, [](const VoxelLayer& layer) {
    return layer.connected > 0 ? layer.potentials / layer.connected : kNoValue;
  });
  addColumn(table, "current", layers, [&](const VoxelLayer& layer) { return layer.fluxes * area / voxels; });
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

VoxelFields voxelFields(PoreGrids& grids, std::span<const Case> cases, const Progress& progress) {
  const auto solutions = grids.solveOnOneGrid(cases, Monitor{progress});
  const PoreSpace& space = solutions.front()->space();
  VoxelFields fields{space.grid(), space.open()};
  fields.arrays.push_back({"clearance", space.geometry().clearances(progress.stop)});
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
