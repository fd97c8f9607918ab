#include "core/model/site_grid.hpp"

#include <algorithm>
#include <bit>

namespace meander {

SiteGrid::SiteGrid(const Cell& cell, double reach, std::size_t expected)
    : cell_(cell), reciprocals_(cell.reciprocals()), reach_(reach), heads_(std::bit_ceil(2 * expected + 1), -1) {
  // Wide bins spare most searches a look into the next bin, but they should not hold many atoms, which lie some
  // reaches apart at the least.
  const double spacing = std::cbrt(cell.volume() / static_cast<double>(expected + 1));
  const double width = std::clamp(spacing / 2, 4 * reach, 100 * reach);
  for (int k = 0; k < 3; ++k) {
    binCounts_[k] = static_cast<std::int64_t>(std::clamp(cell.thickness(k) / width, 1.0, 1e9));
    margins_[k] = std::min(reach / cell.thickness(k), 0.5);
  }
}

std::int32_t SiteGrid::add(const Vec3& position) {
  const auto site = static_cast<std::int32_t>(fractions_.size());
  fractions_.push_back(fractionsOf(position));
  std::int32_t& head = heads_[slotOf(binOf(fractions_.back()))];
  next_.push_back(head);
  head = site;
  return site;
}

Vec3 SiteGrid::fractionsOf(const Vec3& position) const {
  Vec3 fractions{};
  for (int k = 0; k < 3; ++k) {
    const double fraction = dot(position - cell_.origin, reciprocals_[k]);
    fractions[k] = cell_.periodic[k] ? fraction - std::floor(fraction) : fraction;
  }
  return fractions;
}

SiteGrid::Bin SiteGrid::binOf(const Vec3& fractions) const {
  // Keeps the bins' borders off the special positions of crystals.
  constexpr double kOffset = 0.381966;
  Bin bin{};
  for (int k = 0; k < 3; ++k) {
    const double place = std::floor(fractions[k] * static_cast<double>(binCounts_[k]) + kOffset);
    bin[k] = static_cast<std::int64_t>(std::fmax(-1e15, std::fmin(place, 1e15)));
  }
  return bin;
}

std::size_t SiteGrid::slotOf(const Bin& bin) const {
  std::uint64_t hash = 0;
  for (int k = 0; k < 3; ++k) {
    std::int64_t number = bin[k];
    if (cell_.periodic[k] && number < 0) number += binCounts_[k];
    if (cell_.periodic[k] && number >= binCounts_[k]) number -= binCounts_[k];
    hash = (hash + static_cast<std::uint64_t>(number)) * 0x9E3779B97F4A7C15ULL;
    hash ^= hash >> 32;
  }
  return hash & (heads_.size() - 1);
}

double SiteGrid::distanceBetween(const Vec3& first, const Vec3& second) const {
  Vec3 apart = first - second;
  for (int k = 0; k < 3; ++k) {
    if (cell_.periodic[k]) apart[k] -= std::round(apart[k]);
  }
  return norm(cell_.toCartesian(apart));
}

}  // namespace meander
