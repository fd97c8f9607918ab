#pragma once

#include <cstdint>
#include <variant>
#include <vector>

#include "core/model/vec3.hpp"

namespace meander {

/// The values of a voxel image, as its file gives them. A 2D one has one voxel along z. x varies fastest, then y.
struct Image {
  /// Whole numbers are places in `table`, and reals are the values themselves. Up to 256 distinct values take a byte.
  using Voxels =
      std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>, std::vector<float>, std::vector<double>>;

  Triple<int> counts{};
  Voxels voxels;
  std::vector<double> table;       ///< In no order. Some entries may be unused or NaN.
  bool isSinglePrecision = false;  ///< The file's type is, so a typed 0.1 means the nearest value of that type.

  std::size_t size() const { return static_cast<std::size_t>(counts.x) * counts.y * counts.z; }
  std::size_t indexOf(int x, int y, int z) const { return (static_cast<std::size_t>(z) * counts.y + y) * counts.x + x; }

  /// Of one element of `voxels`.
  template <class Stored>
  double valueOf(Stored stored) const {
    if constexpr (std::is_integral_v<Stored>) {
      return table[stored];
    } else {
      return stored;
    }
  }

  /// May be NaN.
  double at(std::size_t index) const {
    return std::visit([&](const auto& stored) { return valueOf(stored[index]); }, voxels);
  }
};

/// How an array a[x, y, z] lies in memory: in Fortran's order, or in C's.
enum class ArrayOrder { XFastest, ZFastest };

/// The voxels from `low` up to, but not including, `high`.
struct VoxelBox {
  Triple<int> low{};
  Triple<int> high{};

  bool operator==(const VoxelBox&) const = default;
  Triple<int> counts() const { return high - low; }
  std::size_t size() const { return static_cast<std::size_t>(counts().x) * counts().y * counts().z; }
};

}  // namespace meander
