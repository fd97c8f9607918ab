#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/model/choices.hpp"
#include "core/model/notice.hpp"
#include "core/model/vec3.hpp"

namespace meander {

struct ConductivityTensor {
  Triple<Vec3> components{};  ///< Cartesian, symmetric.
  Vec3 principalValues{};     ///< Falling.
  Triple<Vec3> principalAxes{};
};

/// The result for one frame, axis and boundary. What does not apply is empty. `rowColumns` defines each member.
struct Row {
  std::string file;
  std::size_t frame = 0;
  std::optional<std::int64_t> timestep;
  Case which;
  std::optional<BondRule> bondRule;
  std::optional<double> cutoff;
  std::optional<std::int64_t> atoms, edges, clusters, dimensionality;
  std::optional<bool> connected, wraps;
  std::optional<double> connectedFraction, length, conductivity;
  std::optional<double> tauFactor, tauConnected, tauGradient, tauGeodesic, tauShortest, tauFlux;
  std::optional<double> relativeConductivity, solidFraction, tauBulk;
  std::optional<double> electrodeFraction, backboneFraction, deadEndFraction, floatingFraction;
  std::optional<ConductivityTensor> tensor;  ///< In periodic rows, once every periodic axis is solved.
  std::optional<double> slab;
  std::optional<std::int64_t> bottomAtoms, topAtoms;
  std::optional<bool> converged;
  std::optional<std::int64_t> iterations;
  std::optional<double> residual, currentMismatch;
  std::string backend;
  std::vector<Notice> notices;  ///< Joined, they are the `note` column.

  Phase phase = Phase::Atoms;
  std::optional<double> porosity, connectedPorosity, probe, voxel;
  std::optional<Triple<int>> voxelCounts;
  std::optional<double> poreLimitingDiameter, largestCavityDiameter, surfaceArea;
  std::optional<double> conductivityExtrapolated, conductivityError, tauFactorExtrapolated, tauFactorError;
  std::optional<double> density, surfaceAreaPerMass, occupiablePorosity, occupiableVolumePerMass;
  std::string lengthUnit;
};

/// One cell of a row; monostate where nothing applies.
using Value = std::variant<std::monostate, bool, std::int64_t, double, std::string>;

struct RowColumn {
  std::string name;
  std::string definition;  ///< A sentence or two, for tooltips and help.
  std::function<Value(const Row&)> value;
};

/// Every output column, in order. Scripts rely on the names.
std::span<const RowColumn> rowColumns();

/// Throws std::out_of_range for an unknown name.
const RowColumn& rowColumn(std::string_view name);

}  // namespace meander
