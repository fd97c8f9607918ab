#include "cuda/client/cuda_backend.hpp"

#include <bit>

#include "cuda/client/cuda_pores.hpp"
#include "cuda/client/handles.hpp"

namespace meander {

using namespace client;

namespace {

meander_cuda_bonds describeBonds(const NetworkInput& input) {
  const HydrogenInput& hydrogens = input.hydrogens;
  const JunctionInput& junctions = input.junctions;
  return {
      static_cast<std::int32_t>(input.rule),
      static_cast<std::int32_t>(input.weight),
      input.cutoff,
      input.gap,
      dataOrNull(input.radii),
      dataOrNull(input.types),
      input.typeCount,
      dataOrNull(input.pairCutoffs),
      dataOrNull(input.pairFactors),
      std::ssize(input.bonds),
      reinterpret_cast<const std::int32_t*>(input.bonds.data()),
      dataOrNull(input.bondConductances),
      {dataOrNull(hydrogens.firstArms), reinterpret_cast<const double*>(dataOrNull(hydrogens.arms)), hydrogens.cosine},
      {junctions.conductance, junctions.cutoff, junctions.decayLength, junctions.takesRuleEdges ? 1 : 0,
       dataOrNull(junctions.molecules), dataOrNull(junctions.radii)}};
}

class CudaGlBuffer final : public SharedGlBuffer {
 public:
  explicit CudaGlBuffer(Handle<meander_cuda_gl_buffer> handle) : handle_(std::move(handle)) {}

  void fill(const FieldSnapshot& snapshot) override {
    if (const auto* onDevice = dynamic_cast<const CudaSnapshot*>(&snapshot)) {
      check(meander_cuda_gl_buffer_fill(handle_.get(), onDevice->handle()));
      return;
    }
    std::vector<float> values(snapshot.size());
    snapshot.copyTo(values);
    check(meander_cuda_gl_buffer_write(handle_.get(), values.data(), std::ssize(values)));
  }

 private:
  Handle<meander_cuda_gl_buffer> handle_;
};

class CudaProblem final : public Problem {
 public:
  CudaProblem(Handle<meander_cuda_problem> handle, const Connectivity& connectivity, std::int64_t atoms)
      : handle_(std::move(handle)), connectivity_(connectivity), atoms_(atoms) {}

  const Connectivity& connectivity() const override { return connectivity_; }

  void dispatch(const Call& call, const std::stop_token& stop) override {
    runInModule(meander_cuda_problem_run, handle_, call, stop);
  }

  std::shared_ptr<const FieldSnapshot> snapshot(Field field) override {
    auto frozen = own(meander_cuda_snapshot_destroy, [&](auto** made) {
      return meander_cuda_snapshot_create(handle_.get(), static_cast<std::int32_t>(field), made);
    });
    return std::make_shared<CudaSnapshot>(std::move(frozen), atoms_);
  }

 private:
  Handle<meander_cuda_problem> handle_;
  Connectivity connectivity_;
  std::int64_t atoms_;
};

class CudaNetwork final : public Network {
 public:
  CudaNetwork(Handle<meander_cuda_network> handle, const NetworkSummary& summary)
      : handle_(std::move(handle)), summary_(summary) {}

  const NetworkSummary& summary() const override { return summary_; }

  void dispatch(const Call& call, const std::stop_token& stop) override {
    runInModule(meander_cuda_network_run, handle_, call, stop);
  }

  std::unique_ptr<Problem> pose(const ProblemInput& input) override {
    const meander_cuda_boundary boundary{
        input.which.axis, static_cast<std::int32_t>(input.which.boundary),
        input.slab,       input.low,
        input.high,       reinterpret_cast<const std::uint8_t*>(dataOrNull(input.named)),
        input.length,     reinterpret_cast<const double*>(dataOrNull(input.walls))};
    meander_cuda_connectivity connectivity{};
    auto problem = own(meander_cuda_problem_destroy, [&](auto** made) {
      return meander_cuda_problem_create(handle_.get(), &boundary, made, &connectivity);
    });
    return std::make_unique<CudaProblem>(std::move(problem), std::bit_cast<Connectivity>(connectivity), summary_.atoms);
  }

 private:
  Handle<meander_cuda_network> handle_;
  NetworkSummary summary_;
};

class CudaBackend final : public Backend {
 public:
  CudaBackend(Handle<meander_cuda_device> handle, std::shared_ptr<Backend> reserve)
      : handle_(std::move(handle)), reserve_(std::move(reserve)) {}

  std::string name() const override { return "cuda"; }
  std::string device() const override { return meander_cuda_device_name(handle_.get()); }
  std::shared_ptr<Backend> reserve() const override { return reserve_; }

  PairCounts countPairs(const Cell& cell, std::span<const Vec3> positions, double limit, int centres) override {
    const meander_cuda_atoms atoms = describeAtoms(cell, positions);
    meander_cuda_pair_counts counts{};
    check(meander_cuda_count_pairs(handle_.get(), &atoms, limit, centres, &counts));
    return std::bit_cast<PairCounts>(counts);
  }

  /// The GPU builds a network too quickly for a stop to be worth polling.
  std::unique_ptr<Network> connect(const NetworkInput& input, const std::stop_token&) override {
    const meander_cuda_atoms atoms = describeAtoms(input.cell, input.positions);
    const meander_cuda_bonds bonds = describeBonds(input);
    meander_cuda_summary summary{};
    auto network = own(meander_cuda_network_destroy, [&](auto** made) {
      return meander_cuda_network_create(handle_.get(), &atoms, &bonds, made, &summary);
    });
    return std::make_unique<CudaNetwork>(std::move(network), std::bit_cast<NetworkSummary>(summary));
  }

  std::size_t freeBytes() const override {
    std::uint64_t bytes = 0;
    check(meander_cuda_device_free_bytes(handle_.get(), &bytes));
    return bytes;
  }

  std::unique_ptr<PoreGrid> voxelise(const SolidInput& input, const std::stop_token&) override {
    return client::voxelise(handle_.get(), input);
  }

  std::unique_ptr<SharedGlBuffer> shareGlBuffer(unsigned glName) override {
    return std::make_unique<CudaGlBuffer>(own(meander_cuda_gl_buffer_destroy, [&](auto** made) {
      return meander_cuda_gl_buffer_create(handle_.get(), glName, made);
    }));
  }

 private:
  Handle<meander_cuda_device> handle_;
  std::shared_ptr<Backend> reserve_;
};

}  // namespace

int cudaDeviceCount() { return meander_cuda_device_count(); }

std::shared_ptr<Backend> makeCudaBackend(int device, std::shared_ptr<Backend> reserve) {
  if (meander_cuda_abi_version() != MEANDER_CUDA_ABI_VERSION)
    throw DeviceError("libmeander_cuda.so is from another release");
  return std::make_shared<CudaBackend>(
      own(meander_cuda_device_destroy, [device](auto** made) { return meander_cuda_device_open(device, made); }),
      std::move(reserve));
}

}  // namespace meander
