#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "core/model/cell.hpp"
#include "core/model/choices.hpp"

/// The plain values that go into and come out of a back end. Atoms are numbered as in `NetworkInput::positions`.
namespace meander {

inline constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// Of the pairs that a cutoff joins, keeps those in which a hydrogen of either atom points at the other.
struct HydrogenInput {
  std::span<const std::int32_t> firstArms;  ///< Per atom, its first arm, and then their number. Empty: all are kept.
  std::span<const Vec3> arms;               ///< From a donor to each of its hydrogens.
  double cosine = 0;                        ///< Of the least donor–H–acceptor angle.
};

/// Edges between atoms of different molecules, beside those of the bond rule.
struct JunctionInput {
  double conductance = 0;  ///< 0: there are none.
  double cutoff = 0;
  double decayLength = 0;       ///< 0: the conductance does not decay.
  bool takesRuleEdges = false;  ///< The bond rule's own edges between molecules are junctions too.
  /// Per atom, or empty. Among the atoms without a number of 0 or more, each cluster is a molecule.
  std::span<const std::int32_t> molecules;
  std::span<const double> radii;  ///< Per atom, for the gap; or empty.
};

/// Views of host memory, needed only during the call that takes them.
struct NetworkInput {
  Cell cell;
  std::span<const Vec3> positions;   ///< At least one.
  BondRule rule = BondRule::Cutoff;  ///< Never Covalent or Hydrogen: those rules come as cutoffs.
  Weight weight = Weight::Uniform;
  double cutoff = 0;  ///< Unless `pairCutoffs` is given.
  double gap = 0;
  std::span<const double> radii;        ///< For contacts and the contact weight.
  std::span<const std::int32_t> types;  ///< For the two tables.
  std::int32_t typeCount = 0;
  std::span<const double> pairCutoffs;                 ///< Empty, or symmetric with `typeCount` rows; 0 means no bond.
  std::span<const double> pairFactors;                 ///< Likewise.
  std::span<const std::array<std::int32_t, 2>> bonds;  ///< Under a distance rule, these are joined as well.
  std::span<const double>
      bondConductances;  ///< Empty, or under the file's rule one for each bond, instead of the weight and factors.
  HydrogenInput hydrogens;
  JunctionInput junctions;
};

struct NetworkSummary {
  std::int64_t atoms = 0;
  std::int64_t edges = 0;
  std::int64_t clusters = 0;
  std::int64_t coincidentEdges = 0;
  std::int64_t strayAtoms = 0;
  std::int64_t largestCluster = 0;
  double longestEdge = 0;
  /// d ln(edges) / d ln(cutoff), sampled over ±2%: 3 in a gas, near 0 in a minimum of g(r).
  double cutoffSensitivity = 0;
  /// The lesser of g(r) at 0.9 and 1.1 times the cutoff, over g(r) at the cutoff.
  double densityBesideCutoff = 1;
  /// Of the pairs that are joined or miss by under 10⁻⁵ of their reach, the share that miss; sampled.
  double nearMisses = 0;
  /// Per periodic axis, the widest gap without atoms if it is wider than the longest edge, else 0. Per other axis, the
  /// cell's thickness less that of the atoms, which is negative if they stick out. Strays aside.
  Vec3 vacuum{};
  std::int32_t dimensionality = 0;
  std::int32_t wrapMask = 0;  ///< Bit k: some cluster wraps along axis k.
};

/// Joins `from` to the image of `to` that lies `shift` cells away, both wrapped into the cell.
struct Edge {
  std::int32_t from;
  std::int32_t to;
  Shift shift;
  double conductance;
};

struct ClusterInfo {
  std::int32_t atoms;
  std::int32_t dimensionality;
  std::int32_t wrapMask;
};

/// The conductances between an atom and the lower and the upper wall; 0 where it does not touch.
using WallContacts = std::array<double, 2>;

struct ProblemInput {
  Case which;
  double slab = 0;
  double low = kNoValue;  ///< With `high`, the electrodes' heights, given instead of the slab.
  double high = kNoValue;
  /// Per atom, Bottom, Top or anything else, given instead of the slab or the heights. Needed only during the call.
  std::span<const Role> named;
  double length = 0;  ///< With `named`: L, or 0 to take it from the heights.
  /// Per atom, instead of all those: the cell's faces are the electrodes. Needed only during the call.
  std::span<const WallContacts> walls;
};

/// What topology says before any solve. Heights are r·n, after the cell is opened.
struct Connectivity {
  std::int64_t bottomAtoms = 0;
  std::int64_t topAtoms = 0;
  std::int64_t connectedAtoms = 0;
  std::int64_t backboneAtoms = 0;
  std::int64_t deadEndAtoms = 0;
  double bottomHeight = 0;  ///< Of the highest bottom atom; in a periodic cell, of the lower face.
  double topHeight = 0;     ///< Of the lowest top atom; in a periodic cell, of the upper face.
  double lowestHeight = 0;  ///< Strays aside, as is the next.
  double highestHeight = 0;
  double cutHeight = 0;          ///< Where the cell is opened: its face, or the middle of a vacuum gap.
  double atomsWithinLength = 0;  ///< Between the two heights; an atom on either counts half.
  double givenLength = 0;        ///< L, where it came with named electrodes; else 0.

  double length() const { return givenLength > 0 ? givenLength : topHeight - bottomHeight; }
  /// False where the electrodes overlap in height, so that no uniform field runs from one to the other.
  bool hasRamp() const { return topHeight > bottomHeight; }
  /// False where an electrode is empty or the two meet. Nothing but the heights and electrode counts is then set.
  bool posed(Boundary boundary) const {
    return boundary == Boundary::Periodic || (bottomAtoms > 0 && topAtoms > 0 && length() > 0);
  }
};

struct SolverState {
  std::int32_t iterations = 0;
  bool converged = false;
  bool finished = false;  ///< Converged, or given up.
  double residual = 1;    ///< Over its starting value.
  double current = 0;     ///< The dissipation so far; it falls to the answer.
};

/// Sums over a solved field, in which the potential rises by 1 from electrode to electrode, or across the cell.
struct Measures {
  double current = 0;
  double uniformCurrent = 0;           ///< If the field were uniform, over all edges.
  double uniformCurrentConnected = 0;  ///< The same over the connected clusters.
  double currentIn = 0;
  double currentOut = 0;
  double imbalance = 0;  ///< The root of the summed squared net currents of the atoms outside the electrodes.
  Vec3 netFlux{};
  double fluxMagnitudes = 0;
  double meanDescent = kNoValue;  ///< Path lengths; between electrodes only.
  double meanGeodesic = kNoValue;
  double shortestPath = kNoValue;
};

/// Shares of the dissipation.
struct JunctionShares {
  double all = 0;
  double raised = 0;  ///< In the junctions that were too weak for the solver, and were raised to its limit.
};

/// An edge with its current, which runs from `from` to `to`.
struct CarryingEdge {
  std::int32_t from;
  std::int32_t to;
  Vec3 centre;
  double current;
};

enum class PathKind : std::int32_t { Descent, Shortest };

/// A top atom from which a path leads on.
struct PathStart {
  std::int32_t atom;
  std::int32_t handle;  ///< What the back end knows it by.
  double outflow;
  double distance;  ///< From the bottom; only for a shortest path.
};

struct PathPoint {
  std::int32_t path;  ///< Into the starts.
  std::int32_t atom;
  Vec3 step;  ///< From the atom before; of the first, its wrapped position.
};

/// Equal layers across a case's axis.
struct Layering {
  double low;
  double step;
  std::int32_t count;

  /// How many layers have their middle at or below `height`; beyond the cell, those of its images too.
  MEANDER_HD std::int64_t middlesBelow(double height) const {
    return static_cast<std::int64_t>(std::floor((height - low) / step + 0.5));
  }
};

struct LayerSums {
  double atoms = 0;
  double connectedAtoms = 0;
  double potentials = 0;
  double current = 0;  ///< Down the axis, through the layer's middle.
};

/// Per-atom values of a network. `Cluster` indexes the list of ClusterInfo, in no promised order.
enum class NetworkField : std::int32_t { Position, Cluster, Coordination };
inline constexpr NetworkField kLastNetworkField = NetworkField::Coordination;

/// Per-atom values of a solve; NaN where there is none.
enum class Field : std::int32_t { Role, Height, Potential, Gradient, Flux, Distance };
inline constexpr Field kLastField = Field::Distance;

MEANDER_HD constexpr int componentCount(NetworkField field) { return field == NetworkField::Position ? 3 : 1; }

MEANDER_HD constexpr int componentCount(Field field) {
  return field == Field::Gradient || field == Field::Flux ? 3 : 1;
}

/// Pair distances around a sample of the atoms, in equal bins from 0 to `range`.
struct PairCounts {
  static constexpr int kBins = 512;

  double range = 0;
  std::int64_t centres = 0;
  std::array<std::uint64_t, kBins> counts{};
};

}  // namespace meander
