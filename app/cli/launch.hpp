#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

namespace meander::cli {

/// This process's place in a job of several ranks. The launcher's variables tell it, but everything that a rank starts
/// inherits those, so they do not tell that the other ranks run Meander too.
struct Launch {
  enum class Origin {
    Launcher,    ///< It started this very command on every rank.
    Wrapper,     ///< It may have: through `env`, `numactl` or the like, or without saying what it started.
    Script,      ///< Something else chose the arguments.
    MpiProgram,  ///< Another process uses MPI as this rank.
  };

  Origin origin = Origin::Script;
  int rank = 0;
  int size = 0;
  int localRank = 0;  ///< Among the ranks on this machine.
  std::string job;    ///< Alike on all ranks. Empty where the launcher names none.
  /// On this machine, and removed when the job ends. Empty where the launcher has none.
  std::filesystem::path sessionFolder;
  /// Whether standard output goes to the launcher, where that of all ranks is merged.
  bool printsToLauncher = false;
};

/// Empty outside a job of several ranks. `command` is the program's name and arguments.
std::optional<Launch> findLaunch(std::span<char* const> command);

}  // namespace meander::cli
