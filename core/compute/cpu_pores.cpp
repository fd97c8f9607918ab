#include "core/compute/cpu_pores.hpp"

#include "core/compute/cpu_backend.hpp"
#include "core/compute/cpu_executor.hpp"
#include "core/kernels/pores/pore_engines.hpp"

namespace meander {
namespace {

using CpuPoreGridEngine = kernels::PoreGridEngine<CpuExecutor>;
using CpuPoreNetworkEngine = kernels::PoreNetworkEngine<CpuExecutor>;

/// While it lives, the executor's work throws Cancelled once the token is stopped.
class Stoppable {
 public:
  Stoppable(CpuExecutor& ex, const std::stop_token& stop) : ex_(ex) { ex_.stopOn(stop); }
  ~Stoppable() { ex_.stopOn({}); }
  Stoppable(const Stoppable&) = delete;
  Stoppable& operator=(const Stoppable&) = delete;

 private:
  CpuExecutor& ex_;
};

class CpuPoreProblem final : public PoreProblem {
 public:
  CpuPoreProblem(std::shared_ptr<CpuPoreNetworkEngine> network, Case which) : engine_(std::move(network), which) {}

  double connectedVolume() const override { return engine_.connectedVolume(); }
  SolverState advance(int iterations) override { return engine_.advance(iterations); }
  Measures measure() override { return engine_.measure(); }

  double meanGeodesic(const std::stop_token& stop) override {
    const Stoppable scope(engine_.executor(), stop);
    return engine_.meanGeodesic();
  }

  PoreExtent extent(const std::stop_token& stop) override {
    const Stoppable scope(engine_.executor(), stop);
    return engine_.extent();
  }

  std::vector<float> read(Field field) override {
    std::vector<float> values(engine_.grid().voxelCount() * componentCount(field));
    engine_.read(field, values.data());
    return values;
  }

  std::shared_ptr<const FieldSnapshot> snapshot(Field field) override {
    const auto values = engine_.snapshot(field);
    return makeHostSnapshot({values.data(), values.data() + values.size()});
  }

 private:
  kernels::PoreProblemEngine<CpuExecutor> engine_;
};

class CpuPoreNetwork final : public PoreNetwork {
 public:
  explicit CpuPoreNetwork(std::shared_ptr<CpuPoreNetworkEngine> engine) : engine_(std::move(engine)) {}

  const PoreSummary& summary() const override { return engine_->summary; }

  std::vector<std::uint8_t> open() override {
    std::vector<std::uint8_t> flags(engine_->open.shape.size());
    engine_->readOpen(flags.data());
    return flags;
  }

  std::vector<float> openVolumes() override {
    std::vector<float> shares(engine_->open.shape.size());
    engine_->readOpenVolumes(shares.data());
    return shares;
  }

  std::unique_ptr<PoreProblem> pose(Case which) override { return std::make_unique<CpuPoreProblem>(engine_, which); }

 private:
  std::shared_ptr<CpuPoreNetworkEngine> engine_;
};

class CpuPoreGrid final : public PoreGrid {
 public:
  explicit CpuPoreGrid(const SolidInput& input) : engine_(std::make_shared<CpuPoreGridEngine>(CpuExecutor(), input)) {}

  std::vector<float> clearances(const std::stop_token& stop) override {
    const Stoppable scope(engine_->ex, stop);
    std::vector<float> values(engine_->solid.grid().voxelCount());
    engine_->readClearances(values.data());
    return values;
  }

  double largestCavityDiameter(const std::stop_token& stop) override {
    const Stoppable scope(engine_->ex, stop);
    return engine_->largestCavityDiameter();
  }

  double poreLimitingDiameter(Case which, const std::stop_token& stop) override {
    const Stoppable scope(engine_->ex, stop);
    return engine_->poreLimitingDiameter(which);
  }

  std::vector<float> poreSizes(double probe, int samples, const std::stop_token& stop) override {
    const Stoppable scope(engine_->ex, stop);
    std::vector<float> diameters(samples);
    engine_->readPoreSizes(probe, samples, diameters.data());
    return diameters;
  }

  std::unique_ptr<PoreNetwork> open(double probe, const std::stop_token& stop) override {
    const Stoppable scope(engine_->ex, stop);
    return std::make_unique<CpuPoreNetwork>(std::make_shared<CpuPoreNetworkEngine>(engine_, probe));
  }

 private:
  std::shared_ptr<CpuPoreGridEngine> engine_;
};

}  // namespace

std::unique_ptr<PoreGrid> voxeliseOnCpu(const SolidInput& input) { return std::make_unique<CpuPoreGrid>(input); }

}  // namespace meander
