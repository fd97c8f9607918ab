#pragma once

#include <unordered_map>

#include "core/analysis/common/sample.hpp"

namespace meander {

/// Follows some atoms by their ids from frame to frame, across periodic faces. A step is the change of the wrapped
/// position plus whole vectors of the new cell, so a cell that breathes does not move the atoms far outside it.
class Unwrapper {
 public:
  /// `atoms` are indices in the frame. Of more than `most`, an even sample is followed.
  Unwrapper(const Sample& first, std::span<const std::size_t> atoms, std::size_t most);

  void follow(const Sample& next);

  /// Since the first frame; NaN for an atom that the last frame lacks, and from then on.
  const std::vector<Vec3>& displacements() const { return displacements_; }
  /// False if the file does not tell which faces were crossed, and the steps are too long to infer it.
  bool isReliable() const { return longSteps_ <= steps_ / 100; }

 private:
  struct Place {
    Vec3 wrapped;
    Vec3 image;  ///< Whole cells from there to the position that the file means.
  };

  /// NaN for atoms that are missing.
  std::vector<Place> placesIn(const Sample& sample);

  std::unordered_map<std::int64_t, std::size_t> slotOfId_;
  std::vector<Place> places_;
  std::vector<Vec3> displacements_;
  Triple<bool> knowsImages_{true, true, true};  ///< Until a frame has no column for them.
  bool liesFarOutside_ = false;
  std::size_t steps_ = 0;
  std::size_t longSteps_ = 0;
};

/// The median displacement, along each Cartesian axis where it is clearly more than the scatter explains; else 0.
Vec3 commonDrift(std::span<const Vec3> displacements);

}  // namespace meander
