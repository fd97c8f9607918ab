#pragma once

#include <stdexcept>

#include "core/kernels/network/network_engine.hpp"
#include "core/kernels/network/posing.hpp"
#include "core/kernels/solver/teaching.hpp"

namespace meander::kernels {

/// A problem in an executor's memory: what a back end's Problem holds. Results are written to host memory.
template <class Ex>
class ProblemEngine {
 public:
  ProblemEngine(std::shared_ptr<NetworkEngine<Ex>> network, const ProblemInput& input)
      : network_(std::move(network)),
        ex_(network_->ex),
        circuit_(pose(ex_, network_->graph, network_->topologyFor(input.which.boundary), input)) {}

  const NetworkSummary& summary() const { return network_->topology.summary; }
  const Verdict& verdict() const { return circuit_.verdict; }

  SolverState advance(int iterations) {
    requirePath();
    if (state_.finished) return state_;
    if (!solver_) solver_.emplace(ex_, equations());
    for (int k = 0; k < iterations && !solver_->state().finished; ++k) solver_->step();
    state_ = solver_->state();
    if (state_.finished) solver_.reset();
    return state_;
  }

  SolverState relax(int sweeps) {
    requirePath();
    solver_.reset();
    state_ = {};
    const CircuitEquations<Ex> plain = equations();
    if (!coldResidual_) {
      clearUnknowns(ex_, circuit_.view);
      coldResidual_ = std::sqrt(kernels::relax(ex_, plain, 0).squared);
    }
    const TrueResidual truth = kernels::relax(ex_, plain, sweeps);
    sweeps_ += std::max(sweeps, 0);
    const double residual = *coldResidual_ > 0 ? std::sqrt(truth.squared) / *coldResidual_ : 0;
    const bool settled = residual <= kResidualTolerance;
    return {sweeps_, settled, settled, residual, truth.dissipation / plain.scale};
  }

  void readAggregates(int level, std::int32_t* rows) {
    requirePath();
    download(ex_, rowsOnLevel(ex_, equations(), network_->graph.inputIndex.data(), level), rows);
  }

  Measures measure() {
    requirePath();
    Measures measures = measureFlow(ex_, circuit_.view);
    if (!circuit_.view.periodic) measurePaths(ex_, circuit_.view, distances(), measures);
    return measures;
  }

  void read(Field field, double* values) { download(ex_, fieldValues(ex_, source(field)), values); }
  Buffer<Ex, float> snapshot(Field field) { return fieldScalars(ex_, source(field)); }
  void readCurrents(double* currents) { download(ex_, listCurrents(ex_, circuit_.view), currents); }

 private:
  void requirePath() const {
    if (!std::isfinite(network_->topology.conductances.high)) throw InputError("a conductance is infinite");
    if (verdict().connectedAtoms == 0) throw std::invalid_argument("there is no path to solve for");
  }

  CircuitEquations<Ex> equations() {
    return circuitEquations(ex_, circuit_.view, 1 / network_->topology.conductances.high);
  }

  const Word* distances() {
    if (distances_.size() == 0 && circuit_.posed && !circuit_.view.periodic) {
      const Topology<Ex>& topology = network_->topology;
      distances_ = findDistances(ex_, circuit_.view, std::max(topology.meanEdge, summary().longestEdge / 8),
                                 topology.shortestEdge);
    }
    return distances_.data();
  }

  FieldSource source(Field field) {
    const CircuitView& view = circuit_.view;
    const bool needsDistances = field == Field::Distance || field == Field::ShortestStep;
    return {view,
            field,
            circuit_.posed,
            dot(view.graph.cell.origin, view.normal),
            network_->graph.inputIndex.data(),
            needsDistances ? distances() : nullptr};
  }

  std::shared_ptr<NetworkEngine<Ex>> network_;
  Ex& ex_;
  Circuit<Ex> circuit_;
  Buffer<Ex, Word> distances_;
  std::optional<ConjugateGradients<Ex, CircuitEquations<Ex>>> solver_;
  SolverState state_;
  std::optional<double> coldResidual_;
  int sweeps_ = 0;
};

}  // namespace meander::kernels
