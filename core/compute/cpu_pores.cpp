#include "core/compute/cpu_pores.hpp"

#include "core/compute/cpu_backend.hpp"
#include "core/compute/cpu_executor.hpp"
#include "core/kernels/pores/pore_problem_engine.hpp"

namespace meander {
namespace {

using CpuPoreGridEngine = kernels::PoreGridEngine<CpuExecutor>;
using CpuPoreNetworkEngine = kernels::PoreNetworkEngine<CpuExecutor>;

class CpuPoreProblem final : public PoreProblem {
 public:
  CpuPoreProblem(std::shared_ptr<CpuPoreNetworkEngine> network, Case which) : engine_(std::move(network), which) {}

  double connectedVolume() const override { return engine_.connectedVolume(); }
  void dispatch(const Call& call, const std::stop_token& stop) override { kernels::dispatch(engine_, call, stop); }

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
  void dispatch(const Call& call, const std::stop_token& stop) override { kernels::dispatch(*engine_, call, stop); }
  std::unique_ptr<PoreProblem> pose(Case which) override { return std::make_unique<CpuPoreProblem>(engine_, which); }

 private:
  std::shared_ptr<CpuPoreNetworkEngine> engine_;
};

class CpuPoreGrid final : public PoreGrid {
 public:
  template <class... Input>
  explicit CpuPoreGrid(const Input&... input) : engine_(std::make_shared<CpuPoreGridEngine>(CpuExecutor(), input...)) {}

  void dispatch(const Call& call, const std::stop_token& stop) override { kernels::dispatch(*engine_, call, stop); }

  std::unique_ptr<PoreNetwork> open(double probe, const std::stop_token& stop) override {
    const kernels::StopScope scope(engine_->ex, stop);
    return std::make_unique<CpuPoreNetwork>(std::make_shared<CpuPoreNetworkEngine>(engine_, probe));
  }

  std::unique_ptr<PoreGrid> regridded(const Triple<int>& counts) override {
    return std::make_unique<CpuPoreGrid>(engine_->solid, counts);
  }

 private:
  std::shared_ptr<CpuPoreGridEngine> engine_;
};

}  // namespace

std::unique_ptr<PoreGrid> voxeliseOnCpu(const SolidInput& input) { return std::make_unique<CpuPoreGrid>(input); }

}  // namespace meander
