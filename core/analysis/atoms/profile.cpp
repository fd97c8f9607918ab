#include "core/analysis/atoms/tables.hpp"
#include "core/analysis/common/table_building.hpp"

namespace meander {
namespace {

struct Layer {
  double height = 0;  ///< Of its middle.
  double atoms = 0;
  double connectedAtoms = 0;
  double potentials = 0;
  double current = 0;
};

struct Layering {
  double low;
  double step;
  std::int64_t count;

  /// How many layers have their middle at or below `height`; beyond the cell, those of its images too.
  std::int64_t middlesBelow(double height) const {
    return static_cast<std::int64_t>(std::floor((height - low) / step + 0.5));
  }
};

/// Shares each atom between the two nearest layers; counting it in one would beat against a crystal's planes.
void addAtoms(const AtomSolution& solution, const std::vector<double>& heights, const Layering& layering,
              std::vector<Layer>& layers) {
  const bool periodic = solution.row().which.boundary == Boundary::Periodic;
  const std::vector<double> potentials = solution.read(Field::Potential);
  for (std::size_t node = 0; node < heights.size(); ++node) {
    const double place = (heights[node] - layering.low) / layering.step - 0.5;
    for (const double middle : {std::floor(place), std::floor(place) + 1}) {
      const double image = std::floor(middle / static_cast<double>(layering.count));
      if (image != 0 && !periodic) continue;
      Layer& layer = layers[static_cast<std::size_t>(middle - image * static_cast<double>(layering.count))];
      const double share = 1 - std::abs(place - middle);
      layer.atoms += share;
      if (std::isnan(potentials[node])) continue;
      layer.connectedAtoms += share;
      layer.potentials += share * (potentials[node] - image);
    }
  }
}

/// Adds each edge's current to the planes that it passes through, counting current down the axis as positive.
void addPlaneCurrents(const AtomSolution& solution, const std::vector<double>& heights, const Layering& layering,
                      std::vector<Layer>& layers) {
  const Case which = solution.row().which;
  const bool periodic = which.boundary == Boundary::Periodic;
  const double period = periodic ? solution.structure().cell().thickness(which.axis) : 0;
  const std::vector<Edge> edges = solution.structure().edges();
  const std::vector<double> currents = solution.edgeCurrents();
  // Between electrodes there are no planes beyond the layers, and an edge may be far longer than those are thick.
  const double high = layering.low + layering.step * static_cast<double>(layering.count);
  const auto planesBelow = [&](double height) {
    return layering.middlesBelow(periodic ? height : std::clamp(height, layering.low, high));
  };
  for (std::size_t k = 0; k < edges.size(); ++k) {
    if (std::isnan(currents[k])) continue;
    const std::int64_t from = planesBelow(heights[edges[k].from]);
    const std::int64_t to = planesBelow(heights[edges[k].to] + edges[k].shift[which.axis] * period);
    for (std::int64_t plane = std::min(from, to); plane < std::max(from, to); ++plane) {
      layers[(plane % layering.count + layering.count) % layering.count].current +=
          from > to ? currents[k] : -currents[k];
    }
  }
}

/// The same for the links from the walls to the atoms that touch them.
void addWallCurrents(const AtomSolution& solution, const std::vector<double>& heights, const Layering& layering,
                     std::vector<Layer>& layers) {
  const std::vector<double> potentials = solution.read(Field::Potential);
  for (std::size_t node = 0; node < potentials.size(); ++node) {
    const auto [lower, upper] = solution.walls()[node];
    if (std::isnan(potentials[node]) || (lower == 0 && upper == 0)) continue;
    const std::int64_t below = layering.middlesBelow(heights[node]);
    for (std::int64_t plane = 0; plane < layering.count; ++plane)
      layers[plane].current += plane < below ? lower * potentials[node] : upper * (1 - potentials[node]);
  }
}

}  // namespace

Table profileTable(const AtomSolution& solution) {
  const Case which = solution.row().which;
  std::vector<Layer> layers;
  double layerVolume = 1;
  if (solution.row().connected) {
    // From electrode to electrode, or over one period, in layers about a bond thick.
    const Connectivity& connectivity = solution.connectivity();
    const auto count = static_cast<std::int64_t>(
        std::clamp(std::round(connectivity.length() / solution.structure().defaultSlab()), 1.0, 200.0));
    const Layering layering{connectivity.bottomHeight, connectivity.length() / static_cast<double>(count), count};
    layerVolume = layering.step * solution.structure().cell().faceArea(which.axis);
    for (std::int64_t k = 0; k < count; ++k)
      layers.push_back({layering.low + (static_cast<double>(k) + 0.5) * layering.step});

    const std::vector<double> heights = solution.read(Field::Height);

    addAtoms(solution, heights, layering, layers);
    addPlaneCurrents(solution, heights, layering, layers);
    if (!solution.walls().empty()) addWallCurrents(solution, heights, layering, layers);
  }
  Table table = caseTable(which, layers.size());
  addColumn(table, "height", layers, &Layer::height);
  addColumn(table, "density", layers, [&](const Layer& layer) { return layer.atoms / layerVolume; });
  addColumn(table, "connected_density", layers, [&](const Layer& layer) { return layer.connectedAtoms / layerVolume; });
  addColumn(table, "potential", layers, [](const Layer& layer) {
    return layer.connectedAtoms > 0 ? layer.potentials / layer.connectedAtoms : kNoValue;
  });
  addColumn(table, "current", layers, &Layer::current);
  return table;
}

}  // namespace meander
