#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "core/analysis/check.hpp"

namespace meander::cli {

/// A frame whose rows have been computed.
struct SolvedFrame {
  Pipeline& pipeline;
  const std::shared_ptr<const Frame>& frame;
  const Settings& settings;
  const Structure& structure;
  std::span<const std::shared_ptr<const Solution>> solutions;
  std::span<const CheckReport> checks;
  std::size_t bottleneckCount;
  std::size_t pathCount;
};

/// An output beside the rows.
struct SideTable {
  std::string_view flag;
  std::string_view help;
  /// One table, or one for each solve.
  std::vector<Table> (*make)(const SolvedFrame&);
};

inline constexpr std::string_view kAtomsFlag = "--atoms-out";
inline constexpr std::string_view kCheckFlag = "--check-out";

std::span<const SideTable> sideTables();

}  // namespace meander::cli
