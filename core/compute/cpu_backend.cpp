#include "core/compute/cpu_backend.hpp"

#include <fmt/format.h>
#include <tbb/global_control.h>

#include "core/compute/cpu_executor.hpp"
#include "core/compute/cpu_pores.hpp"
#include "core/kernels/network/problem_engine.hpp"

namespace meander {
namespace {

using CpuNetworkEngine = kernels::NetworkEngine<CpuExecutor>;

class HostSnapshot final : public FieldSnapshot {
 public:
  explicit HostSnapshot(std::vector<float> values) : values_(std::move(values)) {}
  std::size_t size() const override { return values_.size(); }
  void copyTo(std::span<float> host) const override {
    std::copy_n(values_.begin(), std::min(size(), host.size()), host.begin());
  }

 private:
  std::vector<float> values_;
};

class CpuProblem final : public Problem {
 public:
  CpuProblem(std::shared_ptr<CpuNetworkEngine> network, const ProblemInput& input)
      : engine_(std::move(network), input) {}

  const Connectivity& connectivity() const override { return engine_.connectivity(); }
  void dispatch(const Call& call, const std::stop_token& stop) override { kernels::dispatch(engine_, call, stop); }

  std::shared_ptr<const FieldSnapshot> snapshot(Field field) override {
    const auto values = engine_.snapshot(field);
    return makeHostSnapshot({values.data(), values.data() + values.size()});
  }

 private:
  kernels::ProblemEngine<CpuExecutor> engine_;
};

class CpuNetwork final : public Network {
 public:
  CpuNetwork(const NetworkInput& input, const std::stop_token& stop) {
    const kernels::StopScope scope(engine_->ex, stop);
    engine_->build(input);
  }

  const NetworkSummary& summary() const override { return engine_->topology.summary; }
  void dispatch(const Call& call, const std::stop_token& stop) override { kernels::dispatch(*engine_, call, stop); }

  std::unique_ptr<Problem> pose(const ProblemInput& input) override {
    return std::make_unique<CpuProblem>(engine_, input);
  }

 private:
  std::shared_ptr<CpuNetworkEngine> engine_ = std::make_shared<CpuNetworkEngine>();
};

class CpuBackend final : public Backend {
 public:
  std::string name() const override { return "cpu"; }

  std::string device() const override {
    const std::size_t threads = tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
    return fmt::format("{} thread{}", threads, threads == 1 ? "" : "s");
  }

  PairCounts countPairs(const Cell& cell, std::span<const Vec3> positions, double limit, int centres) override {
    CpuExecutor ex;
    return kernels::countPairs(ex, cell, positions, limit, centres);
  }

  std::unique_ptr<Network> connect(const NetworkInput& input, const std::stop_token& stop) override {
    return std::make_unique<CpuNetwork>(input, stop);
  }

  std::size_t freeBytes() const override { return CpuExecutor::freeBytes(); }

  std::unique_ptr<PoreGrid> voxelise(const SolidInput& input, const std::stop_token&) override {
    return voxeliseOnCpu(input);
  }

  std::unique_ptr<SharedGlBuffer> shareGlBuffer(unsigned) override {
    throw DeviceError("the field is computed on the CPU");
  }
};

}  // namespace

std::shared_ptr<Backend> makeCpuBackend() { return std::make_shared<CpuBackend>(); }

std::shared_ptr<const FieldSnapshot> makeHostSnapshot(std::vector<float> values) {
  return std::make_shared<HostSnapshot>(std::move(values));
}

}  // namespace meander
