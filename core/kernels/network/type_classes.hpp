#pragma once

#include <numeric>
#include <vector>

#include "core/kernels/network/size_classes.hpp"
#include "core/model/network_values.hpp"

/// With cutoffs per type pair, atoms are binned by class of type, so that a rare type with a long reach does not widen
/// the search among the common ones.
namespace meander::kernels {

/// The distances are shares of the longest cutoff.
struct TypeReach {
  int typeClass = 0;
  std::array<float, SizeClasses::kMost> within{};  ///< Per class: no atom of it is joined beyond this.
  std::array<float, SizeClasses::kMost> surely{};  ///< Every atom of it is joined up to this.
};

struct TypeClasses {
  int count = 1;
  std::array<double, SizeClasses::kMost> binShares{};  ///< Per class, the reach that its bins suit.
  std::vector<TypeReach> types;
};

/// A pair's cutoff counts for its rarer type. The types of most atoms make the first class, with all that reach hardly
/// farther, since a further class costs each atom about as much as a reach of 1.5 times. Later classes double.
inline std::vector<int> classOfEachType(const NetworkInput& input) {
  const int count = input.typeCount;
  const std::size_t samples = std::min<std::size_t>(input.types.size(), 4096);
  std::vector<std::size_t> abundance(count);
  for (std::size_t k = 0; k < samples; ++k) {
    // Steps of the golden ratio fall into step with no crystal.
    const double place = std::fmod(static_cast<double>(k) * 0.6180339887498949, 1.0);
    ++abundance[input.types[static_cast<std::size_t>(place * static_cast<double>(input.types.size()))]];
  }
  std::vector<double> reach(count);
  for (int a = 0; a < count; ++a) {
    for (int b = 0; b < count; ++b) {
      if (abundance[b] >= abundance[a]) reach[a] = std::max(reach[a], input.pairCutoffs[std::size_t(a) * count + b]);
    }
  }
  std::vector<int> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(), [&](int a, int b) { return reach[a] < reach[b]; });

  std::vector<int> classOf(count);
  std::size_t placed = 0;
  double limit = 0;
  int current = 0;
  for (const int type : order) {
    if (4 * placed < 3 * samples || limit == 0) {
      limit = 1.5 * reach[type];
    } else if (reach[type] > limit && current + 1 < SizeClasses::kMost) {
      ++current;
      limit = 2 * reach[type];
    }
    classOf[type] = current;
    placed += abundance[type];
  }
  return classOf;
}

/// `radius` is the longest of the input's pair cutoffs, and above 0.
inline TypeClasses classifyTypes(const NetworkInput& input, double radius) {
  const int count = input.typeCount;
  const std::vector<int> classOf = classOfEachType(input);
  // Under the contact weight, spheres within the cutoff may still conduct nothing.
  const bool cutoffDecides = input.weight != Weight::Contact;
  TypeClasses classes;
  classes.types.resize(count);
  for (int a = 0; a < count; ++a) {
    TypeReach& own = classes.types[a];
    own.typeClass = classOf[a];
    own.surely.fill(cutoffDecides ? 1 : 0);
    classes.count = std::max(classes.count, classOf[a] + 1);
    for (int b = 0; b < count; ++b) {
      const std::size_t pair = std::size_t(a) * count + b;
      const double share = input.pairCutoffs[pair] / radius;
      const bool conducts = input.pairFactors.empty() || input.pairFactors[pair] > 0;
      const int other = classOf[b];
      own.within[other] = std::max(own.within[other], static_cast<float>(share * (1 + 0x1p-22)));
      own.surely[other] = std::min(own.surely[other], conducts ? static_cast<float>(share * (1 - 0x1p-22)) : 0.0F);
      if (classOf[a] <= other) classes.binShares[other] = std::max(classes.binShares[other], share);
    }
  }
  // The first class may hold only types that join nothing among themselves.
  if (classes.binShares[0] == 0) classes.binShares[0] = 1;
  return classes;
}

}  // namespace meander::kernels
