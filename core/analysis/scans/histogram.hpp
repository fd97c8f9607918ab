#pragma once

#include "core/analysis/scans/region.hpp"

namespace meander {

/// How often each value occurs.
struct Histogram {
  struct Bin {
    double value = 0;
    std::int64_t voxels = 0;

    bool operator==(const Bin&) const = default;
  };

  std::vector<Bin> bins;  ///< Rising, and none is empty.
  /// Each bin is one value. Else they are the middles of 65,536 equal steps, as for over 256 real numbers.
  bool isExact = true;
  double lowest = 0;
  double highest = 0;
  std::int64_t notNumbers = 0;
};

Histogram histogramOf(const Region& region, const Progress& progress = {});
inline Histogram histogramOf(const Image& image, const Progress& progress = {}) {
  return histogramOf(Region::wholeOf(image), progress);
}

/// The exact counts of the lowest `most` values.
std::vector<Histogram::Bin> lowestValues(const Region& region, std::size_t most, const Progress& progress = {});

/// An image with more values than this is no map of phases.
inline constexpr std::size_t kMostPhases = 16;
inline bool hasManyValues(const Histogram& histogram) {
  return !histogram.isExact || histogram.bins.size() > kMostPhases;
}

/// The level that splits the values into two classes with the greatest variance between them (Otsu 1979). Values below
/// it form the first. Where there is only one value, that value.
double otsuLevel(const Histogram& histogram);

}  // namespace meander
