#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "app/cli/frame_plan.hpp"
#include "core/analysis/runs/run_summary.hpp"
#include "core/model/voxel_fields.hpp"
#include "core/output/atom_files.hpp"

namespace meander::cli {

/// All that one frame adds to the outputs.
struct FrameResult {
  Job job;
  std::string failure;   ///< Why the frame has no rows; else empty.
  std::string rows;      ///< In the request's format.
  std::string findings;  ///< The check's sentences, unless the rows show them to the reader.
  std::vector<Notice> notices;
  std::string fallbackReason;  ///< Why the CPU was taken, if a GPU was tried.
  bool converged = true;

  std::vector<std::vector<Table>> sideTables;  ///< For each of the request's side outputs.
  VoxelFields fields;                          ///< Where a side output takes them.
  Cell cell;
  FrameHeader header;

  std::vector<RowValues> values;                   ///< For the summary.
  std::vector<std::vector<Table>> averagedTables;  ///< For each of the request's run outputs.
};

/// Bytes for another rank of the same program.
std::string pack(FrameResult result);
FrameResult unpack(std::string_view bytes);

}  // namespace meander::cli
