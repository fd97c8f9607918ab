#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/model/cell.hpp"

namespace meander {

/// A growing set of sites that tells which of them lies within a short distance of a point, periodic images included.
class SiteGrid {
 public:
  /// `expected` is the number of sites that it is sized for; it takes any number.
  SiteGrid(const Cell& cell, double reach, std::size_t expected);

  /// Returns the site's number, from 0.
  std::int32_t add(const Vec3& position);

  /// A site within the reach for which accept(site, distance) is true.
  template <class Accept>
  std::optional<std::int32_t> find(const Vec3& position, Accept accept) const {
    const Vec3 place = fractionsOf(position);
    const Bin low = binOf(place - margins_);
    const Bin high = binOf(place + margins_);
    for (std::int64_t x = low.x; x <= high.x; ++x) {
      for (std::int64_t y = low.y; y <= high.y; ++y) {
        for (std::int64_t z = low.z; z <= high.z; ++z) {
          for (std::int32_t site = heads_[slotOf({x, y, z})]; site >= 0; site = next_[site]) {
            const double distance = distanceBetween(place, fractions_[site]);
            if (distance < reach_ && accept(site, distance)) return site;
          }
        }
      }
    }
    return std::nullopt;
  }

 private:
  using Bin = Triple<std::int64_t>;

  Vec3 fractionsOf(const Vec3& position) const;
  Bin binOf(const Vec3& fractions) const;
  std::size_t slotOf(const Bin& bin) const;
  double distanceBetween(const Vec3& first, const Vec3& second) const;

  Cell cell_;
  Triple<Vec3> reciprocals_;
  double reach_;
  Vec3 margins_{};  ///< The reach, in fractional coordinates.
  Bin binCounts_{};
  std::vector<Vec3> fractions_;
  std::vector<std::int32_t> heads_;  ///< A hash table over the bins: per slot, its latest site or -1.
  std::vector<std::int32_t> next_;   ///< Per site, the one before it in its slot.
};

}  // namespace meander
