#include "app/cli/ranks.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include <cstdlib>

#include "core/model/errors.hpp"

namespace meander::cli {
namespace {

bool isOneOfSeveralRanks() {
  const auto several = [](const char* variable) {
    const char* count = std::getenv(variable);
    return count != nullptr && std::strtol(count, nullptr, 10) > 1;
  };
  // Open MPI's mpirun; MPICH's and Intel's, or srun --mpi=pmi2; srun --mpi=pmix.
  return several("OMPI_COMM_WORLD_SIZE") || several("PMI_SIZE") ||
         (std::getenv("PMIX_RANK") != nullptr && several("SLURM_STEP_NUM_TASKS"));
}

}  // namespace

std::unique_ptr<Ranks> joinRanks() {
  if (!isOneOfSeveralRanks()) return nullptr;
  // Global, since MPI's own plug-ins need its symbols. Never closed.
  void* module = ::dlopen("libmeander_mpi.so", RTLD_NOW | RTLD_GLOBAL);
  void* start = module == nullptr ? nullptr : ::dlsym(module, "meander_start_ranks");
  if (start == nullptr) {
    throw Error(fmt::format("started as one of several ranks, but this build cannot use MPI: {}", ::dlerror()));
  }
  std::unique_ptr<Ranks> ranks(reinterpret_cast<decltype(&meander_start_ranks)>(start)());
  if (ranks->size() == 1) throw Error("the launcher belongs to another MPI than the one that this build uses");
  return ranks;
}

}  // namespace meander::cli
