#include <ranges>

#include "core/analysis/atoms/tables.hpp"
#include "core/analysis/common/table_building.hpp"

namespace meander {

Table profileTable(const AtomSolution& solution) {
  const Case which = solution.row().which;
  Layering layering{};
  std::vector<LayerSums> layers;
  if (solution.row().connected) {
    // From electrode to electrode, or over one period, in layers about a bond thick.
    const Connectivity& connectivity = solution.connectivity();
    const double count = std::clamp(std::round(connectivity.length() / solution.structure().defaultSlab()), 1.0, 200.0);
    layering = {connectivity.bottomHeight, connectivity.length() / count, static_cast<std::int32_t>(count)};
    layers = solution.run(op::SumLayers{layering});
  }
  const double volume = layering.step * solution.structure().cell().faceArea(which.axis);
  Table table = caseTable(which, layers.size());
  addColumn(table, "height", std::views::iota(0, layering.count),
            [&](int k) { return layering.low + (k + 0.5) * layering.step; });
  addColumn(table, "density", layers, [&](const LayerSums& layer) { return layer.atoms / volume; });
  addColumn(table, "connected_density", layers, [&](const LayerSums& layer) { return layer.connectedAtoms / volume; });
  addColumn(table, "potential", layers, [](const LayerSums& layer) {
    return layer.connectedAtoms > 0 ? layer.potentials / layer.connectedAtoms : kNoValue;
  });
  addColumn(table, "current", layers, &LayerSums::current);
  return table;
}

}  // namespace meander
