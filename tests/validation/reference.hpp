#pragma once

#include <vector>

#include "core/model/network_values.hpp"

/// Slow, plain answers that share no code with the kernels.
namespace meander::test {

/// Every pair of images within the cutoff, each once, with conductance 1. Positions must lie in the cell.
std::vector<Edge> bruteForceEdges(const Cell& cell, const std::vector<Vec3>& positions, double cutoff);

/// Gaussian elimination. `held` is NaN for an atom to solve for; crossing the cell along `axis` adds `jump`.
std::vector<double> denseSolve(const std::vector<Edge>& edges, const std::vector<double>& held, int axis, double jump);

/// Per atom, whether a self-avoiding path from a bottom atom (side 0) to a top atom (side 1) passes through it, with
/// no other electrode atom on the way. Other atoms have side -1. Tries every path.
std::vector<bool> atomsOnAPath(const std::vector<Edge>& edges, const std::vector<int>& side);

/// The same for large graphs, by Hopcroft and Tarjan's search, with a wire from one electrode to the other.
std::vector<bool> atomsInTheElectrodesBlock(const std::vector<Edge>& edges, const std::vector<int>& side);

/// Per atom, whether it lies on a self-avoiding loop with a net crossing along `axis`. Tries every loop.
std::vector<bool> atomsOnAWindingLoop(const std::vector<Edge>& edges, std::size_t atoms, int axis);

}  // namespace meander::test
