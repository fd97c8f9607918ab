#pragma once

#include <vector>

#include "core/analysis/atoms/atom_solution.hpp"

/// Where the current goes. Call these on the pipeline's thread.
namespace meander {

struct Bottleneck {
  std::int32_t from;  ///< Nodes; the current runs from `from` to `to`.
  std::int32_t to;
  Vec3 centre;
  double current;
  double share;  ///< Of the whole current.
};

/// The `count` edges that carry most current, greatest first.
std::vector<Bottleneck> findBottlenecks(const AtomSolution& solution, std::size_t count);

struct Path {
  using Kind = PathKind;

  Kind kind;
  std::vector<std::int32_t> nodes;  ///< From a top atom to a bottom atom.
  std::vector<Vec3> points;         ///< Unbroken: it starts at the wrapped top atom and may leave the cell.
  double length;
  double share;  ///< Of the whole current, what its top atom injects.
};

/// Up to `count` paths, spread over the top atoms: descents in proportion to the current injected, shortest paths
/// evenly by rank of length, the shortest first. None in a periodic cell.
std::vector<Path> tracePaths(const AtomSolution& solution, Path::Kind kind, std::size_t count);

}  // namespace meander
