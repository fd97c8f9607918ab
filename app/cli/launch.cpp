#include "app/cli/launch.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <vector>

namespace meander::cli {
namespace {

/// The names of one kind of launcher's variables.
struct LauncherVariables {
  const char* rank;
  const char* size;
  const char* localRank;
  const char* job;
};

constexpr LauncherVariables kLaunchers[] = {
    // Open MPI's mpirun.
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_LOCAL_RANK", "PMIX_NAMESPACE"},
    // MPICH's and Intel's mpirun, and srun --mpi=pmi2.
    {"PMI_RANK", "PMI_SIZE", "MPI_LOCALRANKID", "PMI_JOBID"},
    // srun --mpi=pmix.
    {"PMIX_RANK", "SLURM_STEP_NUM_TASKS", "SLURM_LOCALID", "PMIX_NAMESPACE"},
};

std::string environmentText(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

int environmentNumber(const char* name) {
  return static_cast<int>(std::strtol(environmentText(name).c_str(), nullptr, 10));
}

/// Empty for another user's process, or one that has ended.
std::string processFile(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path).rdbuf();
  return text.str();
}

/// The folders in /proc of this rank's other processes. Not only ancestors: a command in the background loses those.
std::vector<std::filesystem::path> otherProcessesOfRank(const LauncherVariables& variables) {
  const bool jobHasName = !environmentText(variables.job).empty();
  std::vector<std::filesystem::path> processes;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator("/proc", error)) {
    const auto id = static_cast<pid_t>(std::strtol(entry.path().filename().c_str(), nullptr, 10));
    if (id <= 0 || id == ::getpid()) continue;
    const std::string environment = '\0' + processFile(entry.path() / "environ");
    const auto shares = [&](const char* name) {
      return environment.find(fmt::format("{0}{1}={2}{0}", '\0', name, environmentText(name))) != std::string::npos;
    };
    const bool isOfJob = jobHasName ? shares(variables.job) : ::getpgid(id) == ::getpgrp();
    if (isOfJob && shares(variables.rank)) processes.push_back(entry.path());
  }
  return processes;
}

/// The second name can find a program that has MPI linked statically.
bool hasMpiLoaded(const std::filesystem::path& process) {
  const std::string maps = processFile(process / "maps");
  return maps.find("/libmpi") != std::string::npos || maps.find("/libpmi") != std::string::npos;
}

bool sharesStandardOutput(const std::filesystem::path& process) {
  std::error_code error;
  return std::filesystem::read_symlink(process / "fd/1", error) ==
         std::filesystem::read_symlink("/proc/self/fd/1", error);
}

Launch::Origin originOf(std::span<char* const> command, std::span<const std::filesystem::path> others) {
  if (std::ranges::any_of(others, hasMpiLoaded)) return Launch::Origin::MpiProgram;
  const std::string arguments = fmt::format("{}", fmt::join(command.subspan(1), " "));
  // Only Open MPI tells what it started. Under the others, a wrapper that is still running shows it.
  const std::filesystem::path program = environmentText("OMPI_COMMAND");
  if (program.empty()) {
    const auto passesArgumentsOn = [&](const std::filesystem::path& process) {
      const std::string words = processFile(process / "cmdline");
      return words.ends_with(fmt::format("{0}{1}{0}", '\0', fmt::join(command.subspan(1), std::string(1, '\0'))));
    };
    return std::ranges::all_of(others, passesArgumentsOn) ? Launch::Origin::Wrapper : Launch::Origin::Script;
  }
  const std::string launched = environmentText("OMPI_ARGV");
  if (environmentNumber("OMPI_NUM_APP_CTX") != 1 || !(' ' + launched).ends_with(' ' + arguments)) {
    return Launch::Origin::Script;
  }
  const bool isUnwrapped = launched == arguments && program.filename() == std::filesystem::path(command[0]).filename();
  return isUnwrapped ? Launch::Origin::Launcher : Launch::Origin::Wrapper;
}

}  // namespace

std::optional<Launch> findLaunch(std::span<char* const> command) {
  for (const LauncherVariables& variables : kLaunchers) {
    const int size = environmentNumber(variables.size);
    if (size <= 1 || environmentText(variables.rank).empty()) continue;
    const std::vector<std::filesystem::path> others = otherProcessesOfRank(variables);
    std::error_code error;
    return Launch{.origin = originOf(command, others),
                  .rank = environmentNumber(variables.rank),
                  .size = size,
                  .localRank = environmentNumber(variables.localRank),
                  .job = environmentText(variables.job),
                  .sessionFolder = environmentText("PMIX_SERVER_TMPDIR"),
                  .printsToLauncher = !std::filesystem::is_regular_file("/proc/self/fd/1", error) &&
                                      std::ranges::all_of(others, sharesStandardOutput)};
  }
  return std::nullopt;
}

}  // namespace meander::cli
