/// Preloaded, it takes the place of the GPU module: a card that computes nothing, and misbehaves as STAND_IN_GPU says.
/// "full" has no room for a network or a grid, "fault" fails in its third iteration, and "stall" never converges.

#include <cstdlib>
#include <cstring>

#include "core/kernels/operations.hpp"
#include "cuda/include/meander_cuda.h"

using namespace meander;

namespace {

const char* lastError = "";
int iterationsDone = 0;

bool behaves(std::string_view as) {
  const char* behaviour = std::getenv("STAND_IN_GPU");
  return behaviour != nullptr && behaviour == as;
}

meander_cuda_status fail() {
  lastError = behaves("full") ? "the GPU's memory has run out" : "CUDA failed: unspecified launch failure";
  return behaves("full") ? MEANDER_CUDA_MEMORY : MEANDER_CUDA_DEVICE;
}

template <class Result>
meander_cuda_status answer(const meander_cuda_call& call, const Result& result) {
  std::memcpy(call.place_result(call.context, 1), &result, sizeof result);
  return MEANDER_CUDA_OK;
}

}  // namespace

const char* meander_cuda_last_error() { return lastError; }

/// Handles stay null, which the real module's destroy functions take.
meander_cuda_status meander_cuda_device_open(int32_t, meander_cuda_device**) { return MEANDER_CUDA_OK; }

meander_cuda_status meander_cuda_device_free_bytes(meander_cuda_device*, uint64_t* bytes) {
  *bytes = behaves("full") ? 1000 : 1000000000;
  return MEANDER_CUDA_OK;
}

meander_cuda_status meander_cuda_network_create(meander_cuda_device*, const meander_cuda_atoms* atoms,
                                                const meander_cuda_bonds*, meander_cuda_network**,
                                                meander_cuda_summary* summary) {
  *summary = {.atoms = atoms->count, .edges = atoms->count, .clusters = 1, .longest_edge = 1};
  return behaves("full") ? fail() : MEANDER_CUDA_OK;
}

meander_cuda_status meander_cuda_solid_create(meander_cuda_device*, const meander_cuda_voxels*, meander_cuda_solid**) {
  return fail();
}

meander_cuda_status meander_cuda_problem_create(meander_cuda_network*, const meander_cuda_boundary*,
                                                meander_cuda_problem**, meander_cuda_connectivity* connectivity) {
  *connectivity = {.bottom_atoms = 10, .top_atoms = 10, .connected_atoms = 30, .top_height = 10};
  iterationsDone = 0;
  return MEANDER_CUDA_OK;
}

meander_cuda_status meander_cuda_problem_run(meander_cuda_problem*, const meander_cuda_call* call) {
  const std::string_view name = call->operation;
  if (name == op::Measure::kName) {
    return answer(*call, Measures{.current = 1,
                                  .uniformCurrent = 2,
                                  .uniformCurrentConnected = 2,
                                  .meanDescent = 0,
                                  .meanGeodesic = 0,
                                  .shortestPath = 0});
  }
  if (name != op::Advance::kName) return fail();
  iterationsDone += static_cast<const op::Advance*>(call->parameters)->iterations;
  const SolverState state{.iterations = iterationsDone, .finished = iterationsDone >= 3, .residual = 0.5};
  return state.finished && behaves("fault") ? fail() : answer(*call, state);
}
