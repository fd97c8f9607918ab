#include <algorithm>

#include "core/kernels/pores/pore_engines.hpp"
#include "cuda/src/arguments.cuh"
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
  kernels::PoreProblemEngine<Executor> engine;
};

namespace {

SolidInput checkedSolid(const meander_cuda_voxels* voxels) {
  require(voxels != nullptr, "the voxels are NULL");
  SolidInput input;
  input.grid = {checkedCell(voxels->atoms), {voxels->counts[0], voxels->counts[1], voxels->counts[2]}};
  const Vec3 counts = tripleCast<double>(input.grid.counts);
  require(counts.x >= 1 && counts.y >= 1 && counts.z >= 1 && counts.x * counts.y * counts.z <= kMaxVoxels,
          "the grid must have from 1 to 2,000 million voxels");
  const std::int64_t spheres = voxels->atoms.count;
  if (voxels->open != nullptr) {
    input.open = {voxels->open, static_cast<std::size_t>(input.grid.voxelCount())};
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

meander_cuda_status meander_cuda_solid_clearances(meander_cuda_solid* solid, float* values, int64_t count) {
  return guarded([&] {
    auto& engine = *enter(solid).engine;
    requireArray(values, count, engine.solid.grid().voxelCount());
    engine.readClearances(values);
  });
}

meander_cuda_status meander_cuda_solid_cavity_diameter(meander_cuda_solid* solid, double* diameter) {
  return guarded([&] { give(diameter, enter(solid).engine->largestCavityDiameter()); });
}

meander_cuda_status meander_cuda_solid_limiting_diameter(meander_cuda_solid* solid, int32_t axis, int32_t kind,
                                                         double* diameter) {
  return guarded([&] {
    auto& engine = *enter(solid).engine;
    give(diameter, engine.poreLimitingDiameter(checkedCase(axis, kind, engine.solid.grid().cell)));
  });
}

meander_cuda_status meander_cuda_solid_pore_sizes(meander_cuda_solid* solid, double probe, float* diameters,
                                                  int32_t count) {
  return guarded([&] {
    require(count >= 0 && (diameters != nullptr || count == 0), "the array is NULL, or its length is negative");
    require(isLength(probe), "the probe's radius must be 0 or more");
    enter(solid).engine->readPoreSizes(probe, count, diameters);
  });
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

meander_cuda_status meander_cuda_pores_open(meander_cuda_pores* pores, uint8_t* open, int64_t count) {
  return guarded([&] {
    auto& engine = *enter(pores).engine;
    requireArray(open, count, engine.open.shape.size());
    engine.readOpen(open);
  });
}

meander_cuda_status meander_cuda_pores_open_volumes(meander_cuda_pores* pores, float* shares, int64_t count) {
  return guarded([&] {
    auto& engine = *enter(pores).engine;
    requireArray(shares, count, engine.open.shape.size());
    engine.readOpenVolumes(shares);
  });
}

void meander_cuda_pores_destroy(meander_cuda_pores* pores) { destroy(pores); }

meander_cuda_status meander_cuda_pore_problem_create(meander_cuda_pores* pores, int32_t axis, int32_t kind,
                                                     meander_cuda_pore_problem** problem, double* connected_volume) {
  return guarded([&] {
    const auto& engine = enter(pores).engine;
    require(problem != nullptr && connected_volume != nullptr, "the place for a result is NULL");
    *problem = new meander_cuda_pore_problem{pores->device,
                                             {engine, checkedCase(axis, kind, engine->grid->solid.grid().cell)}};
    *connected_volume = (*problem)->engine.connectedVolume();
  });
}

meander_cuda_status meander_cuda_pore_problem_advance(meander_cuda_pore_problem* problem, int32_t iterations,
                                                      meander_cuda_solver_state* state) {
  return guarded([&] { give(state, enter(problem).engine.advance(iterations)); });
}

meander_cuda_status meander_cuda_pore_problem_measure(meander_cuda_pore_problem* problem,
                                                      meander_cuda_measures* measures) {
  return guarded([&] { give(measures, enter(problem).engine.measure()); });
}

meander_cuda_status meander_cuda_pore_problem_geodesic(meander_cuda_pore_problem* problem, double* length) {
  return guarded([&] { give(length, enter(problem).engine.meanGeodesic()); });
}

meander_cuda_status meander_cuda_pore_problem_extent(meander_cuda_pore_problem* problem,
                                                     meander_cuda_pore_extent* extent) {
  return guarded([&] { give(extent, enter(problem).engine.extent()); });
}

meander_cuda_status meander_cuda_pore_problem_read(meander_cuda_pore_problem* problem, int32_t field, float* values,
                                                   int64_t count) {
  return guarded([&] {
    auto& engine = enter(problem).engine;
    requireArray(values, count, engine.grid().voxelCount() * componentCount(checkedField(field)));
    engine.read(checkedField(field), values);
  });
}

meander_cuda_status meander_cuda_pore_snapshot_create(meander_cuda_pore_problem* problem, int32_t field,
                                                      meander_cuda_snapshot** snapshot) {
  return guarded([&] {
    auto& engine = enter(problem).engine;
    require(snapshot != nullptr, "the place for the snapshot is NULL");
    *snapshot = new meander_cuda_snapshot{problem->device, engine.snapshot(checkedField(field))};
  });
}

void meander_cuda_pore_problem_destroy(meander_cuda_pore_problem* problem) { destroy(problem); }
