#include "cuda/client/cuda_backend.hpp"

#include <bit>

#include "cuda/client/cuda_pores.hpp"
#include "cuda/client/handles.hpp"

namespace meander {

using namespace client;

namespace {

meander_cuda_bonds describeBonds(const NetworkInput& input) {
  return {static_cast<std::int32_t>(input.rule),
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
          dataOrNull(input.bondConductances)};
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
  CudaProblem(Handle<meander_cuda_problem> handle, const Connectivity& connectivity, const NetworkSummary& summary)
      : handle_(std::move(handle)), connectivity_(connectivity), summary_(summary) {}

  const Connectivity& connectivity() const override { return connectivity_; }

  SolverState advance(int iterations) override {
    meander_cuda_solver_state state{};
    check(meander_cuda_problem_advance(handle_.get(), iterations, &state));
    return std::bit_cast<SolverState>(state);
  }

  Measures measure() override {
    meander_cuda_measures measures{};
    check(meander_cuda_problem_measure(handle_.get(), &measures));
    return std::bit_cast<Measures>(measures);
  }

  std::vector<double> read(Field field) override {
    std::vector<double> values(summary_.atoms * componentCount(field));
    check(
        meander_cuda_problem_read(handle_.get(), static_cast<std::int32_t>(field), values.data(), std::ssize(values)));
    return values;
  }

  std::shared_ptr<const FieldSnapshot> snapshot(Field field) override {
    auto frozen = own(meander_cuda_snapshot_destroy, [&](auto** made) {
      return meander_cuda_snapshot_create(handle_.get(), static_cast<std::int32_t>(field), made);
    });
    return std::make_shared<CudaSnapshot>(std::move(frozen), summary_.atoms);
  }

  std::vector<double> edgeCurrents() override {
    std::vector<double> currents(summary_.edges);
    check(meander_cuda_problem_currents(handle_.get(), currents.data(), summary_.edges));
    return currents;
  }

  SolverState relax(int sweeps) override {
    meander_cuda_solver_state state{};
    check(meander_cuda_problem_relax(handle_.get(), sweeps, &state));
    return std::bit_cast<SolverState>(state);
  }

  std::vector<std::int32_t> aggregates(int level) override {
    std::vector<std::int32_t> rows(summary_.atoms);
    check(meander_cuda_problem_aggregates(handle_.get(), level, rows.data(), summary_.atoms));
    return rows;
  }

 private:
  Handle<meander_cuda_problem> handle_;
  Connectivity connectivity_;
  NetworkSummary summary_;
};

class CudaNetwork final : public Network {
 public:
  CudaNetwork(Handle<meander_cuda_network> handle, const NetworkSummary& summary)
      : handle_(std::move(handle)), summary_(summary) {}

  const NetworkSummary& summary() const override { return summary_; }

  std::vector<double> read(NetworkField field) override {
    std::vector<double> values(summary_.atoms * componentCount(field));
    check(
        meander_cuda_network_read(handle_.get(), static_cast<std::int32_t>(field), values.data(), std::ssize(values)));
    return values;
  }

  std::vector<ClusterInfo> clusters() override {
    std::vector<ClusterInfo> clusters(summary_.clusters);
    check(meander_cuda_network_clusters(handle_.get(), reinterpret_cast<meander_cuda_cluster*>(clusters.data()),
                                        summary_.clusters));
    return clusters;
  }

  std::vector<Edge> edges() override {
    std::vector<Edge> edges(summary_.edges);
    check(
        meander_cuda_network_edges(handle_.get(), reinterpret_cast<meander_cuda_edge*>(edges.data()), summary_.edges));
    return edges;
  }

  std::unique_ptr<Problem> pose(const ProblemInput& input) override {
    const meander_cuda_boundary boundary{
        input.which.axis, static_cast<std::int32_t>(input.which.boundary),
        input.slab,       input.low,
        input.high,       reinterpret_cast<const std::uint8_t*>(dataOrNull(input.named)),
        input.length};
    meander_cuda_connectivity connectivity{};
    auto problem = own(meander_cuda_problem_destroy, [&](auto** made) {
      return meander_cuda_problem_create(handle_.get(), &boundary, made, &connectivity);
    });
    return std::make_unique<CudaProblem>(std::move(problem), std::bit_cast<Connectivity>(connectivity), summary_);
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
