#pragma once

#include "core/kernels/base/buffer.hpp"
#include "core/model/network_values.hpp"

namespace meander::kernels {

/// Which pairs are joined and how well they conduct. Every answer is the same with i and j swapped.
struct BondModel {
  BondRule rule = BondRule::Cutoff;
  Weight weight = Weight::Uniform;
  double cutoff = 0;
  double gap = 0;
  int typeCount = 0;
  const double* radii = nullptr;
  const int* types = nullptr;
  const double* pairCutoffs = nullptr;
  const double* pairFactors = nullptr;

  static BondModel within(double distance) { return {BondRule::Cutoff, Weight::Uniform, distance}; }

  MEANDER_HD bool isUniform() const { return weight == Weight::Uniform && pairFactors == nullptr; }

  /// True if one cutoff alone decides.
  MEANDER_HD bool joinsAllInReach() const {
    return rule == BondRule::Cutoff && weight != Weight::Contact && pairCutoffs == nullptr && pairFactors == nullptr;
  }

  MEANDER_KERNEL std::int64_t pair(int i, int j) const { return std::int64_t{types[i]} * typeCount + types[j]; }

  /// The greatest distance at which the two are joined.
  MEANDER_KERNEL double reach(int i, int j) const {
    if (rule == BondRule::Contacts) return radii[i] + radii[j] + gap;
    return pairCutoffs != nullptr ? pairCutoffs[pair(i, j)] : cutoff;
  }

  /// Of the circle in which two spheres meet; for a sphere inside another, its own.
  MEANDER_KERNEL static double contactDiameter(double a, double b, double squaredDistance) {
    const double outer = (a + b) * (a + b) - squaredDistance;
    const double inner = squaredDistance - (a - b) * (a - b);
    if (outer <= 0) return 0;
    return inner <= 0 ? 2 * std::min(a, b) : std::sqrt(outer * inner / squaredDistance);
  }

  MEANDER_KERNEL double conductance(int i, int j, double squaredDistance) const {
    const double factor = pairFactors != nullptr ? pairFactors[pair(i, j)] : 1;
    if (factor == 0 || weight == Weight::Uniform) return factor;
    if (weight == Weight::InverseLength) return factor / std::sqrt(squaredDistance);
    return factor * contactDiameter(radii[i], radii[j], squaredDistance);
  }

  MEANDER_KERNEL bool joins(int i, int j, double squaredDistance) const {
    const double limit = reach(i, j);
    return squaredDistance <= limit * limit && limit > 0 && (isUniform() || conductance(i, j, squaredDistance) > 0);
  }
};

template <class Ex>
struct BondTables {
  Buffer<Ex, double> radii;
  Buffer<Ex, int> types;
  Buffer<Ex, double> pairCutoffs;
  Buffer<Ex, double> pairFactors;
  BondModel model;
};

/// With the per-atom values in sorted order. `sortedTypes` are uploaded here if they are empty.
template <class Ex>
BondTables<Ex> uploadBondTables(Ex& ex, const NetworkInput& input, const Buffer<Ex, int>& inputIndex,
                                Buffer<Ex, int> sortedTypes) {
  if (sortedTypes.size() == 0) sortedTypes = gather(ex, upload(ex, input.types), inputIndex);
  BondTables<Ex> tables{gather(ex, upload(ex, input.radii), inputIndex), std::move(sortedTypes),
                        upload(ex, input.pairCutoffs), upload(ex, input.pairFactors)};
  tables.model = {input.rule,
                  input.weight,
                  input.cutoff,
                  input.gap,
                  input.typeCount,
                  tables.radii.data(),
                  tables.types.data(),
                  tables.pairCutoffs.data(),
                  tables.pairFactors.data()};
  return tables;
}

/// No two atoms farther apart are joined. Not for the file's own bonds.
inline double searchRadius(const NetworkInput& input) {
  if (input.rule == BondRule::Contacts)
    return 2 * *std::max_element(input.radii.begin(), input.radii.end()) + input.gap;
  return input.pairCutoffs.empty() ? input.cutoff
                                   : *std::max_element(input.pairCutoffs.begin(), input.pairCutoffs.end());
}

}  // namespace meander::kernels
