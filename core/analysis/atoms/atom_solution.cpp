#include "core/analysis/atoms/atom_solution.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/analysis/atoms/diagnostics.hpp"
#include "core/analysis/atoms/electrodes.hpp"
#include "core/analysis/atoms/summary.hpp"
#include "core/analysis/atoms/tables.hpp"
#include "core/compute/cpu_backend.hpp"

namespace meander {
namespace {

Row startRow(const Structure& structure, Case which) {
  const Frame& frame = structure.sample().frame();
  const NetworkSummary& summary = structure.summary();
  Row row{.file = frame.file,
          .frame = frame.index,
          .timestep = frame.timestep,
          .which = which,
          .bondRule = structure.bonds().rule,
          .cutoff = structure.cutoff(),
          .atoms = summary.atoms,
          .edges = summary.edges,
          .clusters = summary.clusters,
          .backend = structure.backendName(),
          .notices = structure.notices(),
          .lengthUnit = frame.lengthUnit};
  if (structure.bonds().hasJunctions()) row.measures["junctions"] = static_cast<double>(structure.junctionCount());
  if (summary.atoms > 0) {
    row.dimensionality = summary.dimensionality;
    if (structure.cell().periodic[which.axis]) row.wraps = (summary.wrapMask >> which.axis & 1) != 0;
  }
  return row;
}

void addConnectivity(const Connectivity& connectivity, std::int64_t electrodeAtoms, Row& row) {
  const auto share = [&](std::int64_t atoms) { return static_cast<double>(atoms) / static_cast<double>(*row.atoms); };
  row.connected = connectivity.connectedAtoms > 0;
  row.connectedFraction = share(connectivity.connectedAtoms);
  row.backboneFraction = share(connectivity.backboneAtoms);
  row.deadEndFraction = share(connectivity.deadEndAtoms);
  row.floatingFraction = share(*row.atoms - electrodeAtoms - connectivity.backboneAtoms - connectivity.deadEndAtoms);
  row.conductivity = 0;
  if (row.which.boundary == Boundary::Electrodes) {
    row.length = connectivity.length();
    row.electrodeFraction = share(electrodeAtoms);
  }
}

void addMeasures(const Cell& cell, const Connectivity& connectivity, const Measures& measures, Row& row) {
  const int axis = row.which.axis;
  const double length = connectivity.length();
  row.conductivity = measures.current * length / cell.faceArea(axis);
  if (connectivity.hasRamp()) {
    row.tauFactor = measures.uniformCurrent / measures.current;
    row.tauConnected = measures.uniformCurrentConnected / measures.current;
  }
  if (row.which.boundary == Boundary::Periodic) return;
  if (std::isfinite(measures.meanDescent)) row.tauGradient = measures.meanDescent / length;
  row.tauGeodesic = measures.meanGeodesic / length;
  row.tauShortest = measures.shortestPath / length;
  // Named electrodes may lie side by side, and then send no net flux along the axis.
  const double netFlux = std::abs(dot(measures.netFlux, cell.normal(axis)));
  if (connectivity.hasRamp() || netFlux > 1e-4 * measures.fluxMagnitudes)
    row.tauFlux = measures.fluxMagnitudes / netFlux;
  row.currentMismatch = std::abs(measures.currentIn - measures.currentOut) / measures.current;
}

}  // namespace

AtomSolution::AtomSolution(std::shared_ptr<const Structure> structure, Case which, const ElectrodeSettings& electrodes,
                           const Monitor& monitor)
    : Solution(startRow(*structure, which)), structure_(std::move(structure)) {
  const bool periodic = which.boundary == Boundary::Periodic;
  if (!admitsCase(structure_->cell(), row_)) return;
  monitor.report("Finding the way through", 0);
  const ElectrodeChoice choice(*structure_, which, electrodes);
  problem_ = structure_->pose(choice.input());
  if (!problem_) return;

  connectivity_ = problem_->connectivity();
  const bool hasWalls = !choice.walls().empty();
  if (!periodic) {
    row_.electrodeKind = hasWalls ? ElectrodeKind::Walls : ElectrodeKind::Slabs;
    row_.bottomAtoms = connectivity_.bottomAtoms;
    row_.topAtoms = connectivity_.topAtoms;
    if (electrodes.named) {
      diagnoseNamedElectrodes(connectivity_, row_);
    } else if (hasWalls) {
      choice.explainWalls(connectivity_, row_.notices);
    } else {
      if (!electrodes.heights) row_.slab = choice.input().slab;
      diagnoseElectrodes(*structure_, connectivity_, row_);
    }
  }
  if (!connectivity_.posed(which.boundary)) return;
  addConnectivity(connectivity_, hasWalls ? choice.atomsAtWalls() : connectivity_.bottomAtoms + connectivity_.topAtoms,
                  row_);
  if (connectivity_.connectedAtoms > 0) {
    history_ = iterateToEnd(*problem_, which, monitor);
    addSolverState(history_.back(), row_);
    monitor.report("Measuring", 0);
    measures_ = problem_->run(op::Measure{}, monitor.stop);
    addMeasures(structure_->cell(), connectivity_, measures_, row_);
    if (structure_->bonds().hasJunctions()) addJunctionShare(monitor.stop);
    if (!resolvesCurrents()) {
      row_.tauGradient = row_.tauFlux = std::nullopt;
      row_.notices.push_back(Notice::warning(
          Notice::Topic::Solver, fmt::format("The currents in single edges are not resolved, so {} left out.",
                                             periodic ? "the tensor is" : "tau_gradient and tau_flux are")));
    }
  }
  if (!periodic && !electrodes.named && !hasWalls && structure_->summary().edges > 0)
    diagnoseRoughness(connectivity_, row_);
  diagnoseResult(*structure_, connectivity_, row_);
}

void AtomSolution::addJunctionShare(const std::stop_token& stop) {
  // The share is also the relative change of the conductivity, if those junctions were removed.
  constexpr double kMostInRaised = 1e-4;
  const JunctionShares shares = problem_->run(op::JunctionDissipation{}, stop);
  row_.measures["junction_share"] = shares.all;
  if (shares.raised <= kMostInRaised) return;
  throw LimitError(fmt::format(
      "{}, frame {}: along {} current passes junctions that conduct under 1e-12 times as well as the best edge, "
      "which is the solver's limit; check the junctions' conductance, the decay length and the atoms' radii, or leave "
      "the weakest out with a shorter junction cutoff",
      row_.file, row_.frame, axisName(row_.which.axis)));
}

std::vector<double> AtomSolution::read(Field field) const {
  if (problem_) return problem_->run(op::ReadAtomField{field});
  std::vector<double> none(structure_->sample().nodeCount() * componentCount(field), kNoValue);
  return none;
}

void AtomSolution::readInto(Field field, const PlaceResult& place) const {
  if (problem_) problem_->runInto(op::ReadAtomField{field}, place);
}

std::shared_ptr<const FieldSnapshot> AtomSolution::snapshot(Field field) const {
  if (problem_) return problem_->snapshot(field);
  return makeHostSnapshot(std::vector<float>(structure_->sample().nodeCount(), static_cast<float>(kNoValue)));
}

std::vector<double> AtomSolution::edgeCurrents() const {
  return problem_ ? problem_->run(op::EdgeCurrents{}) : std::vector<double>(structure_->summary().edges, kNoValue);
}

std::vector<double> AtomSolution::values(const FieldInfo& field, const Progress&) const {
  if (field.solved) return read(*field.solved);
  const std::vector<std::int32_t> counts =
      field.name == "cluster" ? structure_->clusters().labels : structure_->coordination();
  return {counts.begin(), counts.end()};
}

Table AtomSolution::profile() const { return profileTable(*this); }

Table AtomSolution::paths(std::size_t count) const { return pathTable(*this, count); }

std::string AtomSolution::methods(const Settings& settings, const Row& complete) const {
  return methodsParagraph(*structure_, settings, complete);
}

}  // namespace meander
