#pragma once

#include <variant>

#include "core/kernels/knudsen/walk_engine.hpp"
#include "core/kernels/pores/electrode.hpp"
#include "core/kernels/pores/geodesic.hpp"
#include "core/kernels/pores/image_area.hpp"
#include "core/kernels/pores/occupiable_volume.hpp"
#include "core/kernels/pores/pore_fields.hpp"
#include "core/kernels/pores/pore_network_engine.hpp"
#include "core/kernels/pores/sphere_area.hpp"

namespace meander::kernels {

/// A circuit with its solver, for one policy of links.
template <class Ex, class Shares>
struct PoreSolve {
  PoreCircuit<Ex, Shares> circuit;
  std::unique_ptr<ConjugateGradients<Ex, PoreEquations<Shares>>> solver;

  SolverState advance(Ex& ex, int iterations) {
    return advanceSolver(ex, solver, iterations, [this] { return circuit.equations; });
  }
};

template <class Ex>
struct KeptSolve final : Recomputable {
  using Solve = std::variant<PoreSolve<Ex, WholeLinks>, PoreSolve<Ex, LabelLinks>, PoreSolve<Ex, OpenShares>>;

  Solve solve;
  bool isDropped = false;

  void drop() override {
    solve = Solve();
    isDropped = true;
  }
};

/// Open voxels with their boundary condition, in an executor's memory: what a back end's PoreProblem holds.
template <class Ex>
class PoreProblemEngine {
 public:
  using Operations = op::OnPoreProblem;

  PoreProblemEngine(std::shared_ptr<PoreNetworkEngine<Ex>> network, Case which)
      : network_(std::move(network)), ex_(network_->grid->ex), solid_(network_->grid->solid), which_(which) {
    connectedVolume_ = static_cast<double>(pose());
    if (solid_.spheres() != nullptr) connectedVolume_ = openVolume(ex_, network_->volumes, isConnected());
    if (connectedVolume_ == 0) offerRoom();
  }

  Ex& executor() const { return ex_; }
  const Grid& grid() const { return solid_.grid(); }
  double connectedVolume() const { return connectedVolume_; }

  SolverState run(const op::Advance& advance) {
    requirePath();
    if (state_.finished) return state_;
    state_ = std::visit([&](auto& own) { return own.advance(ex_, advance.iterations); }, kept_->solve);
    if (state_.finished) offerRoom();
    return state_;
  }

  Measures run(const op::Measure&) {
    requirePath();
    return std::visit([&](const auto& own) { return measurePoreFlow(ex_, own.circuit.equations, grid()); }, solve());
  }

  double run(const op::MeanGeodesic&) {
    requirePath();
    if (which_.boundary == Boundary::Periodic) return kNoValue;
    return meanDistanceToOutlet(ex_, distances(), grid(), which_.axis);
  }

  PoreExtent run(const op::ConnectedExtent&) {
    requirePath();
    const double probe = network_->probe;
    const double porosity = connectedVolume_ / static_cast<double>(grid().voxelCount());
    if (solid_.spheres() == nullptr) {
      const bool hasWalls = probe > 0 && std::isfinite(solid_.greatestClearance());
      return {imageWallArea(ex_, circuit(), grid(), solid_.mask()),
              hasWalls ? coveredShareOfImage(ex_, grid(), circuit(), solid_.image(), probe) : porosity};
    }
    const SphereTreeView& tree = solid_.spheres()->view;
    auto& walls = network_->wallSamples;
    auto& shell = network_->shellSamples;
    if (!walls) walls = sampleSphereWalls(ex_, tree, grid(), network_->finder(), probe);
    if (!shell) shell = sampleCoveredShell(ex_, tree, grid(), network_->finder(), probe);
    return {meanOfConnected(ex_, *walls, isConnected()) * tree.count * grid().voxelSize() * grid().voxelSize(),
            std::min(1.0, porosity + meanOfConnected(ex_, *shell, isConnected()))};
  }

  MeanConductivity run(const op::MeanConductivities&) {
    requirePath();
    const double greatest = solid_.conductivity();
    if (!network_->labels) return {greatest, greatest};
    const int rows = circuit().set.rows;
    const LabelLinks& labels = network_->labels->links;
    return {greatest * sumOfConductivities(ex_, rows, labels, AnyRow{}) / rows,
            greatest * sumOfConductivities(ex_, rows, labels, isConnected()) / connectedVolume_};
  }

  ElectrodeResult run(const op::ElectrodeTortuosity&) {
    require(solid_.spheres() == nullptr && which_.boundary == Boundary::Electrodes,
            "only an image between electrodes has an electrode tortuosity");
    network_->grid->makeRoom(kElectrodeMemoryFactor * network_->bytesOfCase());
    return network_->withImageLinks([this](const VoxelGraph& graph, const auto& shares) {
      return solveElectrode(ex_, graph, shares, network_->pieces, grid(), solid_.mask(), which_.axis,
                            solid_.conductivity());
    });
  }

  Buffer<Ex, float> run(const op::ReadVoxelField& read) { return valuesOf(read.field, componentCount(read.field)); }

  template <op::MovesWalkers Op>
  auto run(const Op& operation) {
    requirePath();
    const double* potential = std::visit([](const auto& own) { return own.circuit.equations.potential; }, solve());
    const knudsen::ConnectedPores pores{circuit().set, isConnected(), potential, which_.axis};
    return walkers_.run(knudsen::WalkedCase<Ex>{ex_, solid_, network_->probe, which_, pores}, operation);
  }

  Buffer<Ex, float> snapshot(Field field) { return valuesOf(field, 1); }

 private:
  void requirePath() const { require(connectedVolume_ != 0, "there is no path to solve for"); }

  /// Returns the number of connected voxels.
  std::int64_t pose() {
    const auto poseWith = [this](const VoxelGraph& graph, auto shares) {
      auto& own = kept_->solve.template emplace<PoreSolve<Ex, decltype(shares)>>();
      own.circuit = posePores(ex_, graph, shares, network_->pieces, which_);
      return own.circuit.connectedVoxels;
    };
    if (solid_.spheres() != nullptr) return poseWith(network_->graph(), network_->shares());
    network_->grid->makeRoom(network_->bytesOfCase());
    return network_->withImageLinks(poseWith);
  }

  /// Lets other cases take this one's memory.
  void offerRoom() {
    if (solid_.spheres() == nullptr) network_->grid->solvedCases.push_back(kept_);
  }

  /// A case that was dropped is solved again, to the same digits.
  const typename KeptSolve<Ex>::Solve& solve() {
    if (kept_->isDropped) {
      if (pose() > 0) std::visit([&](auto& again) { again.advance(ex_, kMaxIterations); }, kept_->solve);
      kept_->isDropped = false;
      offerRoom();
    }
    return kept_->solve;
  }

  VoxelGraph circuit() {
    return std::visit([](const auto& own) { return own.circuit.equations.view.graph; }, solve());
  }
  IsConnected isConnected() { return IsConnected{circuit().links}; }

  InletDistances<Ex> distances() {
    const VoxelSetView open = network_->open->view();
    if (solid_.spheres() == nullptr) return distancesFromInlet(ex_, open, grid(), which_.axis);
    return distancesAmongSpheres(ex_, open, grid(), which_.axis, solid_.clearances().data(), network_->probe);
  }

  Buffer<Ex, float> valuesOf(Field field, int components) {
    requireKnown(field);
    if (field == Field::Distance && which_.boundary == Boundary::Electrodes) {
      const InletDistances<Ex> found = distances();
      return spreadOverGrid(ex_, found.set, found.ofRow.data(), static_cast<float>(kNoValue));
    }
    return std::visit(
        [&](const auto& own) { return poreFieldValues(ex_, own.circuit.equations, grid(), field, components); },
        solve());
  }

  std::shared_ptr<PoreNetworkEngine<Ex>> network_;
  Ex& ex_;
  Solid<Ex>& solid_;
  Case which_;
  std::shared_ptr<KeptSolve<Ex>> kept_ = std::make_shared<KeptSolve<Ex>>();
  double connectedVolume_ = 0;
  SolverState state_;
  knudsen::WalkEngine<Ex> walkers_;
};

}  // namespace meander::kernels
