#include "cuda/client/cuda_pores.hpp"

#include <bit>

#include "cuda/client/handles.hpp"

// Each call is too short on the GPU for a stop to be worth polling.
namespace meander::client {
namespace {

class CudaPoreProblem final : public PoreProblem {
 public:
  CudaPoreProblem(Handle<meander_cuda_pore_problem> handle, std::int64_t voxels, double connected)
      : handle_(std::move(handle)), voxels_(voxels), connected_(connected) {}

  double connectedVolume() const override { return connected_; }

  SolverState advance(int iterations) override {
    meander_cuda_solver_state state{};
    check(meander_cuda_pore_problem_advance(handle_.get(), iterations, &state));
    return std::bit_cast<SolverState>(state);
  }

  Measures measure() override {
    meander_cuda_measures measures{};
    check(meander_cuda_pore_problem_measure(handle_.get(), &measures));
    return std::bit_cast<Measures>(measures);
  }

  double meanGeodesic(const std::stop_token&) override {
    double length = 0;
    check(meander_cuda_pore_problem_geodesic(handle_.get(), &length));
    return length;
  }

  PoreExtent extent(const std::stop_token&) override {
    meander_cuda_pore_extent found{};
    check(meander_cuda_pore_problem_extent(handle_.get(), &found));
    return std::bit_cast<PoreExtent>(found);
  }

  std::vector<float> read(Field field) override {
    std::vector<float> values(voxels_ * componentCount(field));
    check(meander_cuda_pore_problem_read(handle_.get(), static_cast<std::int32_t>(field), values.data(),
                                         std::ssize(values)));
    return values;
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

  std::vector<std::uint8_t> open() override {
    std::vector<std::uint8_t> flags(voxels_);
    check(meander_cuda_pores_open(handle_.get(), flags.data(), voxels_));
    return flags;
  }

  std::vector<float> openVolumes() override {
    std::vector<float> shares(voxels_);
    check(meander_cuda_pores_open_volumes(handle_.get(), shares.data(), voxels_));
    return shares;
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

  std::vector<float> clearances(const std::stop_token&) override {
    std::vector<float> values(voxels_);
    check(meander_cuda_solid_clearances(handle_.get(), values.data(), voxels_));
    return values;
  }

  double largestCavityDiameter(const std::stop_token&) override {
    double diameter = 0;
    check(meander_cuda_solid_cavity_diameter(handle_.get(), &diameter));
    return diameter;
  }

  double poreLimitingDiameter(Case which, const std::stop_token&) override {
    double diameter = 0;
    check(meander_cuda_solid_limiting_diameter(handle_.get(), which.axis, static_cast<std::int32_t>(which.boundary),
                                               &diameter));
    return diameter;
  }

  std::vector<float> poreSizes(double probe, int samples, const std::stop_token&) override {
    std::vector<float> diameters(samples);
    check(meander_cuda_solid_pore_sizes(handle_.get(), probe, diameters.data(), samples));
    return diameters;
  }

  std::unique_ptr<PoreNetwork> open(double probe, const std::stop_token&) override {
    meander_cuda_pore_summary summary{};
    auto pores = own(meander_cuda_pores_destroy,
                     [&](auto** made) { return meander_cuda_pores_create(handle_.get(), probe, made, &summary); });
    return std::make_unique<CudaPoreNetwork>(std::move(pores), voxels_, std::bit_cast<PoreSummary>(summary));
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
                                   {counts.x, counts.y, counts.z}};
  auto solid =
      own(meander_cuda_solid_destroy, [&](auto** made) { return meander_cuda_solid_create(device, &voxels, made); });
  return std::make_unique<CudaPoreGrid>(std::move(solid), input.grid.voxelCount());
}

}  // namespace meander::client
