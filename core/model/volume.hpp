#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/model/image.hpp"

namespace meander {

struct Density;

/// An image as it is solved: cropped, masked and segmented. A 2D one has one voxel along z. Where the settings choose
/// no labels, the one that is not 0 conducts; if there are several such, each label is analysed by itself.
struct Volume {
  struct Label {
    double value = 0;
    std::int64_t voxels = 0;
    bool conducts = false;
    double conductivity = 1;  ///< Where it conducts.

    bool operator==(const Label&) const = default;
  };

  /// In `labelOf`: outside the mask, and so neither pore nor solid.
  static constexpr std::uint8_t kOutside = 255;

  Triple<int> counts{};
  std::vector<std::uint8_t> open;  ///< 1 or 0 per voxel; x varies fastest, then y.
  /// The file's values, rising, and NaN last. A threshold, or ranges chosen among many values, leave 0 and 1. Of many
  /// values, those without a conductivity share one label, which comes after the others.
  std::vector<Label> labels;
  /// Per voxel, into `labels`, or kOutside. Empty where `open` tells as much: one label conducts, one at most does
  /// not, and nothing is masked.
  std::vector<std::uint8_t> labelOf;
  std::string conducting;                  ///< The labels that conduct, as the rows name them.
  std::optional<double> threshold;         ///< The level that segmented it, whether given or found.
  Triple<int> first{};                     ///< Where its first voxel lies in the file's image.
  std::shared_ptr<const Density> density;  ///< Set if the labels are the levels of a run's density.
};

/// Sets each label's number of voxels.
void countLabels(Volume& volume);

Volume partOf(const Volume& volume, const VoxelBox& box);

}  // namespace meander
