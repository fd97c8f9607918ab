#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "app/cli/frame_result.hpp"
#include "core/analysis/checks/check.hpp"

namespace meander::cli {

/// A frame whose rows have been computed, so that the pipeline has their stages at hand.
struct SolvedFrame {
  Pipeline& pipeline;
  const std::shared_ptr<const Frame>& frame;
  const Request& request;
  const Progress& progress;
  std::span<const Row> rows;
  std::span<const CheckReport> checks;

  std::shared_ptr<const Structure> structure() const;
  std::vector<std::shared_ptr<const AtomSolution>> solutions() const;
  PoreGrids& poreGrids() const;
  std::vector<std::shared_ptr<const PoreSolution>> poreSolutions() const;
};

/// An output beside the rows.
struct SideTable {
  /// One table, or one for each solve. Null where the phase has no such output.
  using Maker = std::vector<Table> (*)(const SolvedFrame&);

  std::string_view flag;
  std::string_view help;
  Maker ofAtoms;
  Maker ofPores = nullptr;
};

inline constexpr std::string_view kAtomsFlag = "--atoms-out";
inline constexpr std::string_view kFieldsFlag = "--fields-out";
inline constexpr std::string_view kBottlenecksFlag = "--bottlenecks-out";
inline constexpr std::string_view kPathsFlag = "--paths-out";
inline constexpr std::string_view kCheckFlag = "--check-out";

std::span<const SideTable> sideTables();

/// Throws UsageError if the request asks for an output that the phase does not have.
void requireOutputsOf(Phase phase, const Request& request);

void addSideOutputs(const SolvedFrame& solved, FrameResult& result);

}  // namespace meander::cli
