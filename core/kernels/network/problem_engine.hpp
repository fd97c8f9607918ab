#pragma once

#include "core/kernels/network/network_engine.hpp"
#include "core/kernels/network/posing.hpp"
#include "core/kernels/solver/teaching.hpp"

namespace meander::kernels {

/// A problem in an executor's memory: what a back end's Problem holds.
template <class Ex>
class ProblemEngine {
 public:
  using Operations = op::OnProblem;

  ProblemEngine(std::shared_ptr<NetworkEngine<Ex>> network, const ProblemInput& input)
      : network_(std::move(network)),
        ex_(network_->ex),
        circuit_(pose(ex_, network_->graph, network_->topologyFor(input.which.boundary), input)) {}

  Ex& executor() const { return ex_; }
  const NetworkSummary& summary() const { return network_->topology.summary; }
  const Connectivity& connectivity() const { return circuit_.connectivity; }

  SolverState run(const op::Advance& advance) {
    requirePath();
    if (!state_.finished) state_ = advanceSolver(ex_, solver_, advance.iterations, [this] { return equations(); });
    return state_;
  }

  SolverState run(const op::Relax& relaxation) {
    requirePath();
    solver_.reset();
    state_ = {};
    const CircuitEquations<Ex> plain = equations();
    if (!coldResidual_) {
      clearUnknowns(ex_, circuit_.view);
      coldResidual_ = std::sqrt(relax(ex_, plain, 0).squared);
    }
    const TrueResidual truth = relax(ex_, plain, relaxation.sweeps);
    sweeps_ += std::max(relaxation.sweeps, 0);
    const double residual = *coldResidual_ > 0 ? std::sqrt(truth.squared) / *coldResidual_ : 0;
    const bool settled = residual <= kResidualTolerance;
    return {sweeps_, settled, settled, residual, truth.dissipation / plain.scale};
  }

  Buffer<Ex, int> run(const op::Aggregates& aggregates) {
    require(aggregates.level >= 0, "the level must be 0 or more");
    requirePath();
    return rowsOnLevel(ex_, equations(), network_->graph.inputIndex.data(), aggregates.level);
  }

  Measures run(const op::Measure&) {
    requirePath();
    Measures measures = measureFlow(ex_, circuit_.view);
    if (!circuit_.view.periodic) measurePaths(ex_, circuit_.view, distances(), measures);
    return measures;
  }

  std::array<double, 3> run(const op::MainMeasures&) {
    const Measures measures = run(op::Measure{});
    return {measures.current, measures.uniformCurrent, measures.meanGeodesic};
  }

  Buffer<Ex, double> run(const op::ReadAtomField& read) { return fieldValues(ex_, source(read.field)); }
  Buffer<Ex, double> run(const op::EdgeCurrents&) { return listCurrents(ex_, circuit_.view); }

  Buffer<Ex, float> snapshot(Field field) { return fieldScalars(ex_, source(field)); }

 private:
  void requirePath() const {
    if (!std::isfinite(network_->topology.conductances.high)) throw InputError("a conductance is infinite");
    require(connectivity().connectedAtoms > 0, "there is no path to solve for");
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
    requireKnown(field);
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
  std::unique_ptr<ConjugateGradients<Ex, CircuitEquations<Ex>>> solver_;
  SolverState state_;
  std::optional<double> coldResidual_;
  int sweeps_ = 0;
};

}  // namespace meander::kernels
