#include "core/analysis/pores/pore_solution.hpp"

#include "core/analysis/atoms/diagnostics.hpp"
#include "core/analysis/pores/pore_diagnostics.hpp"
#include "core/analysis/pores/pore_summary.hpp"
#include "core/analysis/pores/pore_tables.hpp"
#include "core/compute/cpu_backend.hpp"
#include "core/model/units.hpp"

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
          .voxelCounts = space.grid().counts,
          .lengthUnit = sample.frame().lengthUnit};
  if (!sample.frame().volume) row.atoms = static_cast<std::int64_t>(sample.nodeCount());
  if (space.grid().cell.periodic[which.axis]) row.wraps = (summary.wrapMask >> which.axis & 1) != 0;
  return row;
}

void addPoreConnectivity(const PoreSpace& space, double connectedVolume, Row& row) {
  row.connected = connectedVolume > 0;
  row.connectedPorosity = connectedVolume / static_cast<double>(space.grid().voxelCount());
  row.connectedFraction = connectedVolume > 0 ? connectedVolume / space.summary().openVolume : 0;
  row.conductivity = 0;
  if (row.which.boundary == Boundary::Electrodes) row.length = space.grid().cell.thickness(row.which.axis);
}

void addPerMass(const PoreSpace& space, Row& row) {
  const std::optional<double> grams = space.geometry().choices().grams;
  if (!grams) return;
  const double centimetres = 1e-8 / *angstromInUnit(row.lengthUnit);
  const double density = row.measures["density"] = *grams / (space.grid().cell.volume() * std::pow(centimetres, 3));
  if (const auto area = row.measure("surface_area"))
    row.measures["surface_area_per_mass"] = *area * std::pow(centimetres / 100, 2) / *grams;
  if (const auto share = row.measure("occupiable_porosity"))
    row.measures["occupiable_volume_per_mass"] = *share / density;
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

bool probePasses(const PoreGeometry& geometry, double probe, Case which, const std::stop_token& stop) {
  return geometry.poreLimitingDiameter(which, stop).value_or(kInfinity) > 2 * probe;
}

PoreSolution::PoreSolution(std::shared_ptr<const PoreSpace> space, Case which, const Monitor& monitor, Columns columns)
    : Solution(startPoreRow(*space, which)), space_(std::move(space)) {
  const Cell& cell = space_->grid().cell;
  if (!admitsCase(cell, row_)) return;
  monitor.report("Finding the way through", 0);
  problem_ = space_->pose(which);
  bool passes = problem_->connectedVolume() > 0;
  if (const PoreGeometry& geometry = space_->geometry(); !geometry.choices().volume) {
    addDiameters(monitor.stop);
    passes = probePasses(geometry, space_->probe(), which, monitor.stop);
    if (!passes && problem_->connectedVolume() > 0) problem_.reset();
    if (row_.wraps) row_.wraps = probePasses(geometry, space_->probe(), {which.axis, Boundary::Periodic}, monitor.stop);
  }
  addPoreConnectivity(*space_, passes ? problem_->connectedVolume() : 0, row_);
  if (*row_.connected) {
    history_ = iterateToEnd(*problem_, which, monitor);
    addSolverState(history_.back(), row_);
    measures_ = problem_->run(op::Measure{}, monitor.stop);
    addPoreMeasures(cell, measures_, row_);
  } else if (passes) {
    row_.connected = true;
    row_.conductivity = row_.connectedPorosity = row_.connectedFraction = std::nullopt;
  }
  if (columns == Columns::All) addShapeColumns(monitor);
}

void PoreSolution::scaleConductivity(double factor) {
  // No pore conducts better than a straight one.
  factor = std::min(factor, *row_.tauConnected);
  for (double* value : {&measures_.current, &measures_.currentIn, &measures_.currentOut, &measures_.fluxMagnitudes})
    *value *= factor;
  measures_.netFlux = measures_.netFlux * factor;
  addPoreMeasures(space_->grid().cell, measures_, row_);
}

void PoreSolution::addDiameters(const std::stop_token& stop) {
  row_.largestCavityDiameter = space_->geometry().largestCavityDiameter(stop);
  row_.poreLimitingDiameter = space_->geometry().poreLimitingDiameter(row_.which, stop);
}

void PoreSolution::addShapeColumns(const Progress& progress) {
  if (!row_.connected) return;
  progress.report("Measuring the pores", 0);
  if (isSolved() || !*row_.connected) {
    const PoreExtent extent = isSolved() ? problem_->run(op::ConnectedExtent{}, progress.stop) : PoreExtent{};
    row_.measures["surface_area"] = extent.surfaceArea;
    row_.measures["occupiable_porosity"] = extent.occupiablePorosity;
  }
  addPerMass(*space_, row_);
  const double geodesic = isSolved() && row_.length ? problem_->run(op::MeanGeodesic{}, progress.stop) : kNoValue;
  if (std::isfinite(geodesic)) row_.tauGeodesic = geodesic / *row_.length;
  progress.report("Measuring the pores", 0.5);
  addDiameters(progress.stop);
  diagnosePoreDiameters(*space_, row_);
}

std::vector<float> PoreSolution::read(Field field) const {
  if (problem_) return problem_->run(op::ReadVoxelField{field});
  std::vector<float> none(space_->grid().voxelCount() * componentCount(field), static_cast<float>(kNoValue));
  return none;
}

std::shared_ptr<const FieldSnapshot> PoreSolution::snapshot(Field field) const {
  return problem_ ? problem_->snapshot(field) : makeHostSnapshot(read(Field::Potential));
}

std::vector<double> PoreSolution::values(const FieldInfo& field, const Progress& progress) const {
  const std::vector<float> stored = field.solved ? read(*field.solved) : space_->geometry().clearances(progress.stop);
  return {stored.begin(), stored.end()};
}

Table PoreSolution::profile() const { return profileTable(*this); }

Table PoreSolution::paths(std::size_t count) const { return pathTable(*this, count); }

std::string PoreSolution::methods(const Settings& settings, const Row& complete) const {
  return methodsParagraph(*space_, settings, complete);
}

}  // namespace meander
