#pragma once

#include "app/cli/console.hpp"
#include "app/cli/request.hpp"
#include "app/cli/team.hpp"
#include "app/exit_code.hpp"

namespace meander::cli {

/// Where the team has ranks, rank 0 deals the frames out in turn, solves its own share and writes everything.
/// Throws Error for a failure that ends the run, and Cancelled.
ExitCode analyze(const AnalyzeFlags& flags, Team& team, Console& console, const std::stop_token& stop);

}  // namespace meander::cli
