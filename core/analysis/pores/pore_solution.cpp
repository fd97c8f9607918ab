#include "core/analysis/pores/pore_solution.hpp"

#include "core/analysis/diagnostics.hpp"
#include "core/analysis/pores/pore_diagnostics.hpp"
#include "core/compute/cpu_backend.hpp"

namespace meander {
namespace {

Row startPoreRow(const PoreSpace& space, Case which) {
  const Sample& sample = space.geometry().sample();
  const PoreSummary& summary = space.summary();
  Row row{.file = sample.frame().file,
          .frame = sample.frame().index,
          .timestep = sample.frame().timestep,
          .which = which,
          .clusters = summary.clusters,
          .dimensionality = summary.dimensionality,
          .backend = space.geometry().backendName(),
          .notices = space.notices(),
          .phase = Phase::Pores,
          .porosity = space.porosity(),
          .probe = space.probe(),
          .voxel = space.grid().voxelSize(),
          .voxelCounts = space.grid().counts};
  if (!sample.frame().volume) row.atoms = static_cast<std::int64_t>(sample.nodeCount());
  if (space.grid().cell.periodic[which.axis]) row.wraps = (summary.wrapMask >> which.axis & 1) != 0;
  return row;
}

void addPoreVerdict(const PoreSpace& space, std::int64_t connectedVoxels, Row& row) {
  const auto connected = static_cast<double>(connectedVoxels);
  row.connected = connectedVoxels > 0;
  row.connectedPorosity = connected / static_cast<double>(space.grid().voxelCount());
  row.connectedFraction = connectedVoxels > 0 ? connected / static_cast<double>(space.summary().openVoxels) : 0;
  row.conductivity = 0;
  if (row.which.boundary == Boundary::Electrodes) row.length = space.grid().cell.thickness(row.which.axis);
}

void addPoreMeasures(const Cell& cell, const Measures& measures, Row& row) {
  const int axis = row.which.axis;
  row.conductivity = measures.current * cell.thickness(axis) / cell.faceArea(axis);
  row.tauFactor = *row.porosity / *row.conductivity;
  row.tauConnected = *row.connectedPorosity / *row.conductivity;
  if (row.which.boundary == Boundary::Periodic) return;
  row.tauFlux = measures.fluxMagnitudes / std::abs(dot(measures.netFlux, cell.normal(axis)));
  row.currentMismatch = std::abs(measures.currentIn - measures.currentOut) / measures.current;
}

}  // namespace

PoreSolution::PoreSolution(std::shared_ptr<const PoreSpace> space, Case which, const Monitor& monitor, Columns columns)
    : space_(std::move(space)), row_(startPoreRow(*space_, which)) {
  const Cell& cell = space_->grid().cell;
  if (!admitsCase(cell, row_)) return;
  monitor.report("Finding the way through", 0);
  problem_ = space_->pose(which);
  addPoreVerdict(*space_, problem_->connectedVoxels(), row_);
  if (*row_.connected) {
    history_ = iterateToEnd(*problem_, which, monitor);
    addSolverState(history_.back(), row_);
    measures_ = problem_->measure();
    addPoreMeasures(cell, measures_, row_);
  }
  if (columns == Columns::Transport) return;

  monitor.report("Measuring the pores", 0);
  row_.surfaceArea = *row_.connected ? problem_->surfaceArea(monitor.stop) : 0;
  const double geodesic = *row_.connected && row_.length ? problem_->meanGeodesic(monitor.stop) : kNoValue;
  if (std::isfinite(geodesic)) row_.tauGeodesic = geodesic / *row_.length;
  monitor.report("Measuring the pores", 0.5);
  row_.largestCavityDiameter = space_->geometry().largestCavityDiameter(monitor.stop);
  row_.poreLimitingDiameter = space_->geometry().poreLimitingDiameter(which, monitor.stop);
  diagnosePoreDiameters(*space_, row_);
}

std::vector<float> PoreSolution::read(Field field) const {
  if (problem_) return problem_->read(field);
  std::vector<float> none(space_->grid().voxelCount() * componentCount(field), static_cast<float>(kNoValue));
  return none;
}

std::shared_ptr<const FieldSnapshot> PoreSolution::snapshot(Field field) const {
  return problem_ ? problem_->snapshot(field) : makeHostSnapshot(read(Field::Potential));
}

}  // namespace meander
