#include "core/analysis/common/tensor.hpp"

#include <algorithm>

#include "core/kernels/base/symmetric3.hpp"

namespace meander {

ConductivityTensor conductivityTensor(const Cell& cell, const std::array<Measures, 3>& solves) {
  // The current through face b under a unit step along a. On the diagonal the dissipation gives it to second order.
  const auto through = [&](int a, int b) {
    if (a == b) return solves[a].current;
    if (solves[a].current == 0 || solves[b].current == 0) return 0.0;
    return -(dot(solves[a].netFlux, cell.reciprocal(b)) + dot(solves[b].netFlux, cell.reciprocal(a))) / 2;
  };
  ConductivityTensor tensor;
  for (int a = 0; a < 3; ++a) {
    for (int b = 0; b < 3; ++b) {
      const Vec3 column = cell.vectors[b] * (through(a, b) / cell.volume());
      for (int k = 0; k < 3; ++k) tensor.components[k] += column * cell.vectors[a][k];
    }
  }

  const kernels::Eigensystem eigen = kernels::eigensystem(tensor.components);
  std::array order{0, 1, 2};
  std::ranges::stable_sort(order, std::greater(), [&](int k) { return eigen.values[k]; });
  for (int rank = 0; rank < 3; ++rank) {
    const Vec3 axis = eigen.vectors[order[rank]];
    const bool reversed = -std::min({axis.x, axis.y, axis.z}) > std::max({axis.x, axis.y, axis.z});
    tensor.principalValues[rank] = std::max(0.0, eigen.values[order[rank]]);
    tensor.principalAxes[rank] = reversed ? Vec3{} - axis : axis;
  }
  return tensor;
}

}  // namespace meander
