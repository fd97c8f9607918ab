#pragma once

#include "core/kernels/network/layer_sums.hpp"
#include "core/kernels/network/network_engine.hpp"
#include "core/kernels/network/routes.hpp"
#include "core/kernels/network/walls.hpp"
#include "core/kernels/solver/teaching.hpp"

namespace meander::kernels {

/// A problem in an executor's memory: what a back end's Problem holds.
template <class Ex>
class ProblemEngine {
 public:
  using Operations = op::OnProblem;

  ProblemEngine(std::shared_ptr<NetworkEngine<Ex>> network, const ProblemInput& input)
      : network_(std::move(network)), ex_(network_->ex) {
    const Topology<Ex>& topology = network_->topologyFor(input.which.boundary);
    greatestConductance_ = topology.conductances.high;
    if (input.walls.empty()) {
      circuit_ = pose(ex_, network_->graph, topology, input);
      return;
    }
    require(input.which.boundary == Boundary::Electrodes, "a periodic cell has no walls");
    walls_ = addWalls(ex_, network_->graph, input.which.axis, input.walls);
    circuit_ = poseBetweenWalls(ex_, walls_, topology.body(), input.which.axis);
    for (const WallContacts& contacts : input.walls)
      greatestConductance_ = std::max({greatestConductance_, contacts[0], contacts[1]});
  }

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
    require(walls_.held.size() == 0, "aggregates are not listed between walls");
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
  Buffer<Ex, double> run(const op::EdgeCurrents&) { return listCurrents(ex_, network_->graph.view(), circuit_.view); }

  Buffer<Ex, CarryingEdge> run(const op::StrongestEdges& strongest) {
    require(strongest.count >= 0, "the number of edges must be 0 or more");
    requirePath();
    return listStrongestEdges(ex_, source(Field::Potential), strongest.count);
  }

  Buffer<Ex, PathStart> run(const op::PathStarts& starts) { return listPathStarts(ex_, walker(starts.kind)); }

  Buffer<Ex, PathPoint> run(const op::TracePaths& trace) {
    const auto isAtom = [&](const PathStart& start) { return start.handle >= 0 && start.handle < summary().atoms; };
    require(std::ranges::all_of(trace.starts, isAtom), "a path starts at no atom");
    return walkPaths(ex_, walker(trace.kind), trace.starts);
  }

  Buffer<Ex, LayerSums> run(const op::SumLayers& sum) {
    constexpr int kMostLayers = 10'000;
    require(sum.layering.count > 0 && sum.layering.count <= kMostLayers && sum.layering.step > 0,
            "there must be from 1 to 10,000 layers, each with a thickness");
    require(circuit_.posed, "the problem has no electrodes");
    return sumLayers(ex_, {source(Field::Potential), sum.layering});
  }

  JunctionShares run(const op::JunctionDissipation&) {
    requirePath();
    return measureJunctions(ex_, network_->graph, circuit_.view);
  }

  Buffer<Ex, float> snapshot(Field field) { return fieldScalars(ex_, source(field)); }

 private:
  void requirePath() const {
    if (!std::isfinite(greatestConductance_)) throw InputError("a conductance is infinite");
    require(connectivity().connectedAtoms > 0, "there is no path to solve for");
  }

  CircuitEquations<Ex> equations() { return circuitEquations(ex_, circuit_.view, 1 / greatestConductance_); }

  const Word* distances() {
    if (distances_.size() == 0 && circuit_.posed && !circuit_.view.periodic) {
      const Topology<Ex>& topology = network_->topology;
      const double stride = std::max(topology.meanEdge, summary().longestEdge / 8);
      // A link to a wall may be as short as 0, or as long as the cell.
      distances_ = walls_.held.size() == 0
                       ? findDistances(ex_, circuit_.view, stride, topology.shortestEdge)
                       : findDistances(ex_, circuit_.view, std::max(stride, circuit_.view.period / 1000), 0);
    }
    return distances_.data();
  }

  PathWalker walker(PathKind kind) {
    requirePath();
    require(!circuit_.view.periodic, "a periodic cell has no paths");
    return {source(kind == PathKind::Shortest ? Field::Distance : Field::Potential), kind};
  }

  FieldSource source(Field field) {
    requireKnown(field);
    const CircuitView& view = circuit_.view;
    return {view,
            field,
            circuit_.posed,
            dot(view.graph.cell.origin, view.normal),
            network_->graph.inputIndex.data(),
            field == Field::Distance ? distances() : nullptr,
            network_->graph.view(),
            walls_.touching.data()};
  }

  std::shared_ptr<NetworkEngine<Ex>> network_;
  Ex& ex_;
  WalledGraph<Ex> walls_;  ///< Empty unless the electrodes are walls.
  Circuit<Ex> circuit_;
  double greatestConductance_ = 1;
  Buffer<Ex, Word> distances_;
  std::unique_ptr<ConjugateGradients<Ex, CircuitEquations<Ex>>> solver_;
  SolverState state_;
  std::optional<double> coldResidual_;
  int sweeps_ = 0;
};

}  // namespace meander::kernels
