#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "core/model/frame.hpp"

namespace meander::io {

/// Gives the atoms the ids 1, 2, and so on.
void numberAtoms(Frame& frame);

/// The lowest id that occurs twice.
std::optional<std::int64_t> findRepeatedId(std::span<const std::int64_t> ids);

/// Finds atoms by their distinct ids.
class IdLookup {
 public:
  explicit IdLookup(std::span<const std::int64_t> ids);
  /// The atom's index, or -1.
  std::int32_t find(std::int64_t id) const;

 private:
  std::int64_t lowest_ = 0;
  std::vector<std::int32_t> table_;                            ///< Index + 1 by id, where ids are dense.
  std::vector<std::pair<std::int64_t, std::int32_t>> sorted_;  ///< Otherwise.
};

/// Puts the lower index of each bond first, sorts the bonds and drops repeats.
void keepEachBondOnce(std::vector<std::array<std::int32_t, 2>>& bonds);

}  // namespace meander::io
