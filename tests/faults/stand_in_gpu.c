/* Preloaded, it takes the place of the GPU module: a card that computes nothing, and misbehaves as STAND_IN_GPU says.
 * "full" has no room for a network or a grid, "fault" fails in its third iteration, and "stall" never converges. */
#include <meander_cuda.h>
#include <stdlib.h>
#include <string.h>

static const char* lastError = "";
static int iterationsDone = 0;

static int behaves(const char* as) {
  const char* behaviour = getenv("STAND_IN_GPU");
  return behaviour != NULL && strcmp(behaviour, as) == 0;
}

static meander_cuda_status fail(void) {
  lastError = behaves("full") ? "the GPU's memory has run out" : "CUDA failed: unspecified launch failure";
  return behaves("full") ? MEANDER_CUDA_MEMORY : MEANDER_CUDA_DEVICE;
}

const char* meander_cuda_last_error(void) { return lastError; }

/* Handles stay NULL, which the real module's destroy functions take. */
meander_cuda_status meander_cuda_device_open(int32_t index, meander_cuda_device** device) {
  (void)index, (void)device;
  return MEANDER_CUDA_OK;
}

meander_cuda_status meander_cuda_device_free_bytes(meander_cuda_device* device, uint64_t* bytes) {
  (void)device;
  *bytes = behaves("full") ? 1000 : 1000000000;
  return MEANDER_CUDA_OK;
}

meander_cuda_status meander_cuda_network_create(meander_cuda_device* device, const meander_cuda_atoms* atoms,
                                                const meander_cuda_bonds* bonds, meander_cuda_network** network,
                                                meander_cuda_summary* summary) {
  (void)device, (void)bonds, (void)network;
  *summary = (meander_cuda_summary){.atoms = atoms->count, .edges = atoms->count, .clusters = 1, .longest_edge = 1};
  return behaves("full") ? fail() : MEANDER_CUDA_OK;
}

meander_cuda_status meander_cuda_solid_create(meander_cuda_device* device, const meander_cuda_voxels* voxels,
                                              meander_cuda_solid** solid) {
  (void)device, (void)voxels, (void)solid;
  return fail();
}

meander_cuda_status meander_cuda_problem_create(meander_cuda_network* network, const meander_cuda_boundary* boundary,
                                                meander_cuda_problem** problem,
                                                meander_cuda_connectivity* connectivity) {
  (void)network, (void)boundary, (void)problem;
  *connectivity =
      (meander_cuda_connectivity){.bottom_atoms = 10, .top_atoms = 10, .connected_atoms = 30, .top_height = 10};
  iterationsDone = 0;
  return MEANDER_CUDA_OK;
}

meander_cuda_status meander_cuda_problem_advance(meander_cuda_problem* problem, int32_t iterations,
                                                 meander_cuda_solver_state* state) {
  (void)problem;
  iterationsDone += iterations;
  *state = (meander_cuda_solver_state){.iterations = iterationsDone, .finished = iterationsDone >= 3, .residual = 0.5};
  return state->finished && behaves("fault") ? fail() : MEANDER_CUDA_OK;
}

meander_cuda_status meander_cuda_problem_measure(meander_cuda_problem* problem, meander_cuda_measures* measures) {
  (void)problem;
  *measures = (meander_cuda_measures){.current = 1, .uniform_current = 2, .uniform_current_connected = 2};
  return MEANDER_CUDA_OK;
}
