#include <algorithm>

#include "core/kernels/pores/pore_problem_engine.hpp"
#include "cuda/src/arguments.cuh"
#include "cuda/src/run.cuh"
#include "cuda/src/snapshot.cuh"

using namespace meander;
using namespace meander::gpu;

struct meander_cuda_solid {
  std::shared_ptr<Device> device;
  std::shared_ptr<kernels::PoreGridEngine<Executor>> engine;
};

struct meander_cuda_pores {
  std::shared_ptr<Device> device;
  std::shared_ptr<kernels::PoreNetworkEngine<Executor>> engine;
};

struct meander_cuda_pore_problem {
  std::shared_ptr<Device> device;
  std::unique_ptr<kernels::PoreProblemEngine<Executor>> engine;
};

namespace {

void addLabels(const meander_cuda_voxels& voxels, SolidInput& input) {
  require(isLength(voxels.conductivity) && voxels.conductivity > 0, "the conductivity must be above 0");
  input.conductivity = voxels.conductivity;
  if (voxels.labels != nullptr) input.labelOf = {voxels.labels, input.open.size()};
  if (voxels.conductivity_count == 0) return;
  require(voxels.conductivity_count > 0 && voxels.conductivity_count <= kernels::kLabelCodes &&
              voxels.conductivities != nullptr && voxels.labels != nullptr,
          "conductivities need labels, and there can be at most 256");
  input.conductivities = {voxels.conductivities, static_cast<std::size_t>(voxels.conductivity_count)};
  require(std::ranges::all_of(input.conductivities, [](double share) { return share >= 0 && share <= 1; }),
          "a label's conductivity must lie from 0 to the greatest");
}

Triple<int> checkedCounts(const int32_t* given) {
  require(given != nullptr, "the counts are NULL");
  const Triple<int> counts{given[0], given[1], given[2]};
  require(counts.x >= 1 && counts.y >= 1 && counts.z >= 1 && 1.0 * counts.x * counts.y * counts.z <= kMaxVoxels,
          "the grid must have from 1 to 4,000 million voxels");
  return counts;
}

SolidInput checkedSolid(const meander_cuda_voxels* voxels) {
  require(voxels != nullptr, "the voxels are NULL");
  SolidInput input;
  input.grid = {checkedCell(voxels->atoms), checkedCounts(voxels->counts)};
  const std::int64_t spheres = voxels->atoms.count;
  if (voxels->open != nullptr) {
    input.open = {voxels->open, static_cast<std::size_t>(input.grid.voxelCount())};
    addLabels(*voxels, input);
  } else if (spheres != 0) {
    require(spheres > 0 && spheres < kernels::kMaxAtomsInNetwork && voxels->atoms.positions != nullptr &&
                voxels->radii != nullptr && std::all_of(voxels->radii, voxels->radii + spheres, isLength),
            "every sphere needs a position and a radius of 0 or more");
    input.positions = {reinterpret_cast<const Vec3*>(voxels->atoms.positions), static_cast<std::size_t>(spheres)};
    input.radii = {voxels->radii, input.positions.size()};
  }
  return input;
}

}  // namespace

meander_cuda_status meander_cuda_solid_create(meander_cuda_device* device, const meander_cuda_voxels* voxels,
                                              meander_cuda_solid** solid) {
  return guarded([&] {
    require(solid != nullptr, "the place for the solid is NULL");
    const SolidInput input = checkedSolid(voxels);
    auto engine = std::make_shared<kernels::PoreGridEngine<Executor>>(Executor(enter(device).device), input);
    *solid = new meander_cuda_solid{device->device, std::move(engine)};
  });
}

meander_cuda_status meander_cuda_solid_regrid(meander_cuda_solid* spheres, const int32_t counts[3],
                                              meander_cuda_solid** solid) {
  return guarded([&] {
    require(solid != nullptr, "the place for the solid is NULL");
    const auto& [device, source] = enter(spheres);
    auto engine =
        std::make_shared<kernels::PoreGridEngine<Executor>>(Executor(device), source->solid, checkedCounts(counts));
    *solid = new meander_cuda_solid{device, std::move(engine)};
  });
}

meander_cuda_status meander_cuda_solid_run(meander_cuda_solid* solid, const meander_cuda_call* call) {
  return runOn(solid, call);
}

void meander_cuda_solid_destroy(meander_cuda_solid* solid) { destroy(solid); }

meander_cuda_status meander_cuda_pores_create(meander_cuda_solid* solid, double probe, meander_cuda_pores** pores,
                                              meander_cuda_pore_summary* summary) {
  return guarded([&] {
    require(pores != nullptr, "the place for the pores is NULL");
    require(isLength(probe), "the probe's radius must be 0 or more");
    auto engine = std::make_shared<kernels::PoreNetworkEngine<Executor>>(enter(solid).engine, probe);
    give(summary, engine->summary);
    *pores = new meander_cuda_pores{solid->device, std::move(engine)};
  });
}

meander_cuda_status meander_cuda_pores_run(meander_cuda_pores* pores, const meander_cuda_call* call) {
  return runOn(pores, call);
}

void meander_cuda_pores_destroy(meander_cuda_pores* pores) { destroy(pores); }

meander_cuda_status meander_cuda_pore_problem_create(meander_cuda_pores* pores, int32_t axis, int32_t kind,
                                                     meander_cuda_pore_problem** problem, double* connected_volume) {
  return guarded([&] {
    const auto& engine = enter(pores).engine;
    require(problem != nullptr && connected_volume != nullptr, "the place for a result is NULL");
    const Case which = checkedCase(axis, kind, engine->grid->solid.grid().cell);
    auto posed = std::make_unique<kernels::PoreProblemEngine<Executor>>(engine, which);
    *connected_volume = posed->connectedVolume();
    *problem = new meander_cuda_pore_problem{pores->device, std::move(posed)};
  });
}

meander_cuda_status meander_cuda_pore_problem_run(meander_cuda_pore_problem* problem, const meander_cuda_call* call) {
  return runOn(problem, call);
}

meander_cuda_status meander_cuda_pore_snapshot_create(meander_cuda_pore_problem* problem, int32_t field,
                                                      meander_cuda_snapshot** snapshot) {
  return guarded([&] {
    auto& engine = *enter(problem).engine;
    require(snapshot != nullptr, "the place for the snapshot is NULL");
    *snapshot = new meander_cuda_snapshot{problem->device, engine.snapshot(static_cast<Field>(field))};
  });
}

void meander_cuda_pore_problem_destroy(meander_cuda_pore_problem* problem) { destroy(problem); }
