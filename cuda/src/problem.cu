#include "core/kernels/network/problem_engine.hpp"
#include "cuda/src/handles.cuh"
#include "cuda/src/run.cuh"
#include "cuda/src/snapshot.cuh"

using namespace meander;
using namespace meander::gpu;

struct meander_cuda_problem {
  std::shared_ptr<Device> device;
  std::unique_ptr<kernels::ProblemEngine<Executor>> engine;
};

namespace {

ProblemInput checkedBoundary(const meander_cuda_boundary* boundary, const Cell& cell, std::size_t atoms) {
  require(boundary != nullptr, "the boundary is NULL");
  const Case which = checkedCase(boundary->axis, boundary->kind, cell);
  if (which.boundary == Boundary::Electrodes) {
    require(boundary->named != nullptr || boundary->walls != nullptr ||
                (std::isnan(boundary->low) ? boundary->slab >= 0 : boundary->low < boundary->high),
            "give a slab of 0 or more with low = NaN, or low < high, or name the atoms");
    require(boundary->length >= 0 && std::isfinite(boundary->length), "the length must be 0 or more");
  }
  const std::size_t walled = boundary->walls != nullptr ? atoms : 0;
  require(std::all_of(boundary->walls, boundary->walls + 2 * walled, isLength),
          "a conductance must be finite and not negative");
  return {which,
          boundary->slab,
          boundary->low,
          boundary->high,
          {reinterpret_cast<const Role*>(boundary->named), boundary->named != nullptr ? atoms : 0},
          boundary->length,
          {reinterpret_cast<const WallContacts*>(boundary->walls), walled}};
}

}  // namespace

meander_cuda_status meander_cuda_problem_create(meander_cuda_network* network, const meander_cuda_boundary* boundary,
                                                meander_cuda_problem** problem,
                                                meander_cuda_connectivity* connectivity) {
  return guarded([&] {
    const auto& engine = enter(network).engine;
    require(problem != nullptr && connectivity != nullptr, "the place for a result is NULL");
    const ProblemInput input = checkedBoundary(boundary, engine->graph.cell, engine->graph.atoms());
    auto posed = std::make_unique<kernels::ProblemEngine<Executor>>(engine, input);
    give(connectivity, posed->connectivity());
    *problem = new meander_cuda_problem{network->device, std::move(posed)};
  });
}

meander_cuda_status meander_cuda_problem_run(meander_cuda_problem* problem, const meander_cuda_call* call) {
  return runOn(problem, call);
}

void meander_cuda_problem_destroy(meander_cuda_problem* problem) { destroy(problem); }

meander_cuda_status meander_cuda_snapshot_create(meander_cuda_problem* problem, int32_t field,
                                                 meander_cuda_snapshot** snapshot) {
  return guarded([&] {
    auto& engine = *enter(problem).engine;
    require(snapshot != nullptr, "the place for the snapshot is NULL");
    *snapshot = new meander_cuda_snapshot{problem->device, engine.snapshot(static_cast<Field>(field))};
  });
}

meander_cuda_status meander_cuda_snapshot_read(const meander_cuda_snapshot* snapshot, float* values, int64_t count) {
  return guarded([&] {
    const auto& frozen = enter(snapshot).values;
    require(values != nullptr && count >= 0 && static_cast<std::size_t>(count) <= frozen.size(),
            "the array is NULL, or longer than the snapshot");
    snapshot->device->copyOut(values, frozen.data(), count * sizeof(float));
  });
}

void meander_cuda_snapshot_destroy(meander_cuda_snapshot* snapshot) { destroy(snapshot); }
