#pragma once

#include "core/kernels/base/reductions.hpp"
#include "core/kernels/base/wrapping.hpp"

/// Bins of fractional space. Their keys run fastest along the first axis.
namespace meander::kernels {

struct BinAxis {
  /// Bin numbers fold at this many, so that keys fit 64 bits in any box. Far atoms that share a key fail the distance
  /// test.
  static constexpr std::int64_t kFold = 1 << 20;

  double low;        ///< The fractional coordinate where bin 0 starts.
  double scale;      ///< Bins per unit of fractional coordinate.
  double perLength;  ///< Fractional coordinate per unit of length, with room for rounding.
  std::int64_t bins;
  bool periodic;

  MEANDER_HD std::int64_t keys() const { return bins < kFold ? bins : kFold; }
  MEANDER_KERNEL static std::int64_t folded(std::int64_t bin) { return bin & (kFold - 1); }

  MEANDER_KERNEL std::int64_t clampedBin(double fraction) const {
    return static_cast<std::int64_t>(clamped((fraction - low) * scale, 0, static_cast<double>(bins - 1)));
  }

  /// Consecutive bins; along a periodic axis they run on into the next images of the cell.
  struct Window {
    std::int64_t bin;
    std::int64_t count;
    int image;
  };

  MEANDER_KERNEL Window window(double fraction, double radius) const {
    const double margin = radius * perLength + 1e-14 * (1 + std::abs(fraction));
    if (!periodic) {
      const std::int64_t first = clampedBin(fraction - margin);
      return {first, clampedBin(fraction + margin) - first + 1, 0};
    }
    const auto binAt = [&](double place) {
      const auto truncated = static_cast<std::int64_t>(place);
      return place >= 0 || static_cast<double>(truncated) == place ? truncated : truncated - 1;
    };
    const std::int64_t first = binAt((fraction - margin - low) * scale);
    const std::int64_t last = binAt((fraction + margin - low) * scale);
    if (first >= 0 && first < bins) return {first, last - first + 1, 0};
    const std::int64_t image = first < 0 ? (first + 1) / bins - 1 : first / bins;
    return {first - image * bins, last - first + 1, static_cast<int>(image)};
  }

  MEANDER_KERNEL bool holds(const Window& window) const {
    return window.image == 0 && window.bin + window.count <= keys();
  }

  /// `steps` must not pass the end of the cell.
  MEANDER_KERNEL void advance(Window& window, std::int64_t steps) const {
    window.count -= steps;
    window.bin += steps;
    if (window.bin < bins) return;
    window.bin = 0;
    ++window.image;
  }
};

inline BinAxis binAxis(const Cell& cell, int axis, Extent extent, double binWidth) {
  if (cell.periodic[axis]) extent = {-kTie, 1 - kTie};
  const double span = extent.high - extent.low;
  const double bins = std::clamp(std::floor(span * cell.thickness(axis) / binWidth), 1.0, 0x1p44);
  return {extent.low, span > 0 ? bins / span : 0, (1 + kTie) / cell.thickness(axis), static_cast<std::int64_t>(bins),
          cell.periodic[axis]};
}

struct BinGrid {
  Triple<BinAxis> axes;
  Word firstKey;

  Word endKey() const { return firstKey + axes.x.keys() * axes.y.keys() * axes.z.keys(); }

  MEANDER_KERNEL Word rowKey(std::int64_t y, std::int64_t z) const {
    return firstKey + (BinAxis::folded(z) * axes.y.keys() + BinAxis::folded(y)) * axes.x.keys();
  }

  MEANDER_KERNEL Word keyAt(const Vec3& f) const {
    return rowKey(axes.y.clampedBin(f.y), axes.z.clampedBin(f.z)) + BinAxis::folded(axes.x.clampedBin(f.x));
  }

  /// The bins within `radius` of the fractional position `f`.
  MEANDER_KERNEL Triple<BinAxis::Window> around(const Vec3& f, double radius) const {
    return {axes.x.window(f.x, radius), axes.y.window(f.y, radius), axes.z.window(f.z, radius)};
  }

  /// True if the bins lie in the cell itself, and none is folded.
  MEANDER_KERNEL bool holds(const Triple<BinAxis::Window>& box) const {
    return axes.x.holds(box.x) && axes.y.holds(box.y) && axes.z.holds(box.z);
  }

  /// Calls visit(first key, end key, shift) for runs of bins that, so shifted, cover the box once.
  template <class Visit>
  MEANDER_KERNEL void forKeyRuns(const Triple<BinAxis::Window>& box, Visit visit) const {
    for (auto z = box.z; z.count > 0; axes.z.advance(z, 1)) {
      for (auto x = box.x; x.count > 0;) {
        const std::int64_t folded = BinAxis::folded(x.bin);
        const std::int64_t run = std::min(x.count, std::min(axes.x.bins - x.bin, BinAxis::kFold - folded));
        for (auto y = box.y; y.count > 0; axes.y.advance(y, 1)) {
          const Word first = rowKey(y.bin, z.bin) + folded;
          visit(first, first + run, Shift{x.image, y.image, z.image});
        }
        axes.x.advance(x, run);
      }
    }
  }
};

/// Suits searches out to about `radius`. Runs follow the first axis, so finer bins there trim candidates at no cost.
inline BinGrid binGrid(const Cell& cell, const Triple<Extent>& extents, double radius, Word firstKey) {
  return {{binAxis(cell, 0, extents.x, radius / 2), binAxis(cell, 1, extents.y, radius),
           binAxis(cell, 2, extents.z, radius)},
          firstKey};
}

}  // namespace meander::kernels
