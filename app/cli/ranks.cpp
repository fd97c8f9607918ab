#include "app/cli/ranks.hpp"

#include <dlfcn.h>
#include <fmt/format.h>

#include "core/model/errors.hpp"

namespace meander::cli {

std::unique_ptr<Ranks> joinRanks() {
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
