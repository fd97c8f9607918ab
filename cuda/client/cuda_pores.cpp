#include "cuda/client/cuda_pores.hpp"

#include <bit>

#include "cuda/client/handles.hpp"

namespace meander::client {
namespace {

class CudaPoreProblem final : public PoreProblem {
 public:
  CudaPoreProblem(Handle<meander_cuda_pore_problem> handle, std::int64_t voxels, double connected)
      : handle_(std::move(handle)), voxels_(voxels), connected_(connected) {}

  double connectedVolume() const override { return connected_; }

  void dispatch(const Call& call, const std::stop_token& stop) override {
    runInModule(meander_cuda_pore_problem_run, handle_, call, stop);
  }

  std::shared_ptr<const FieldSnapshot> snapshot(Field field) override {
    auto frozen = own(meander_cuda_snapshot_destroy, [&](auto** made) {
      return meander_cuda_pore_snapshot_create(handle_.get(), static_cast<std::int32_t>(field), made);
    });
    return std::make_shared<CudaSnapshot>(std::move(frozen), voxels_);
  }

 private:
  Handle<meander_cuda_pore_problem> handle_;
  std::int64_t voxels_;
  double connected_;
};

class CudaPoreNetwork final : public PoreNetwork {
 public:
  CudaPoreNetwork(Handle<meander_cuda_pores> handle, std::int64_t voxels, const PoreSummary& summary)
      : handle_(std::move(handle)), voxels_(voxels), summary_(summary) {}

  const PoreSummary& summary() const override { return summary_; }

  void dispatch(const Call& call, const std::stop_token& stop) override {
    runInModule(meander_cuda_pores_run, handle_, call, stop);
  }

  std::unique_ptr<PoreProblem> pose(Case which) override {
    double connected = 0;
    auto problem = own(meander_cuda_pore_problem_destroy, [&](auto** made) {
      return meander_cuda_pore_problem_create(handle_.get(), which.axis, static_cast<std::int32_t>(which.boundary),
                                              made, &connected);
    });
    return std::make_unique<CudaPoreProblem>(std::move(problem), voxels_, connected);
  }

 private:
  Handle<meander_cuda_pores> handle_;
  std::int64_t voxels_;
  PoreSummary summary_;
};

class CudaPoreGrid final : public PoreGrid {
 public:
  CudaPoreGrid(Handle<meander_cuda_solid> handle, std::int64_t voxels) : handle_(std::move(handle)), voxels_(voxels) {}

  void dispatch(const Call& call, const std::stop_token& stop) override {
    runInModule(meander_cuda_solid_run, handle_, call, stop);
  }

  /// The GPU opens the voxels too quickly for a stop to be worth polling.
  std::unique_ptr<PoreNetwork> open(double probe, const std::stop_token&) override {
    meander_cuda_pore_summary summary{};
    auto pores = own(meander_cuda_pores_destroy,
                     [&](auto** made) { return meander_cuda_pores_create(handle_.get(), probe, made, &summary); });
    return std::make_unique<CudaPoreNetwork>(std::move(pores), voxels_, std::bit_cast<PoreSummary>(summary));
  }

  std::unique_ptr<PoreGrid> regridded(const Triple<int>& counts) override {
    const std::array along{counts.x, counts.y, counts.z};
    auto solid = own(meander_cuda_solid_destroy,
                     [&](auto** made) { return meander_cuda_solid_regrid(handle_.get(), along.data(), made); });
    return std::make_unique<CudaPoreGrid>(std::move(solid), Grid{{}, counts}.voxelCount());
  }

 private:
  Handle<meander_cuda_solid> handle_;
  std::int64_t voxels_;
};

}  // namespace

std::unique_ptr<PoreGrid> voxelise(meander_cuda_device* device, const SolidInput& input) {
  const Triple<int>& counts = input.grid.counts;
  const meander_cuda_voxels voxels{describeAtoms(input.grid.cell, input.positions),
                                   dataOrNull(input.radii),
                                   dataOrNull(input.open),
                                   {counts.x, counts.y, counts.z},
                                   dataOrNull(input.labelOf),
                                   input.conductivity,
                                   dataOrNull(input.conductivities),
                                   static_cast<std::int32_t>(input.conductivities.size())};
  auto solid =
      own(meander_cuda_solid_destroy, [&](auto** made) { return meander_cuda_solid_create(device, &voxels, made); });
  return std::make_unique<CudaPoreGrid>(std::move(solid), input.grid.voxelCount());
}

}  // namespace meander::client
