#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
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

/// The result for one frame, axis and boundary. What does not apply is empty. catalogue/columns.cpp defines each
/// member.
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
  std::optional<ElectrodeKind> electrodeKind;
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
  std::optional<double> poreLimitingDiameter, largestCavityDiameter;
  std::optional<double> conductivityExtrapolated, conductivityError, tauFactorExtrapolated, tauFactorError;
  std::string lengthUnit;
  std::string labels;
  std::string timeUnit;

  /// By their columns' names: the results that are only reported, and so need no member.
  std::map<std::string, double, std::less<>> measures;

  std::optional<double> measure(std::string_view name) const {
    const auto found = measures.find(name);
    return found != measures.end() ? std::optional(found->second) : std::nullopt;
  }
};

}  // namespace meander
