#include "core/analysis/pores/pore_solution.hpp"

#include "core/analysis/atoms/diagnostics.hpp"
#include "core/analysis/common/wording.hpp"
#include "core/analysis/pores/knudsen.hpp"
#include "core/analysis/pores/pore_diagnostics.hpp"
#include "core/analysis/pores/pore_summary.hpp"
#include "core/analysis/pores/pore_tables.hpp"
#include "core/analysis/runs/pathways.hpp"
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
          .phase = space.geometry().density() != nullptr ? Phase::Density : Phase::Pores,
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
  row.connectedPorosity = connectedVolume / space.sampleVoxels();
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

void scaleCurrents(Measures& measures, double factor) {
  for (double* value :
       {&measures.current, &measures.currentIn, &measures.currentOut, &measures.fluxMagnitudes, &measures.imbalance})
    *value *= factor;
  measures.netFlux = measures.netFlux * factor;
}

}  // namespace

bool probePasses(const PoreGeometry& geometry, double probe, Case which, const std::stop_token& stop) {
  return geometry.poreLimitingDiameter(which, stop).value_or(kInfinity) > 2 * probe;
}

PoreSolution::PoreSolution(std::shared_ptr<const PoreSpace> space, Case which, const Monitor& monitor, Columns columns)
    : Solution(startPoreRow(*space, which)), space_(std::move(space)) {
  if (!admitsCase(space_->grid().cell, row_) || !admitsMask(space_->phases(), row_)) return;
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
    scaleCurrents(measures_, 1 / space_->phases().insideShare);
    meanConductivity_ = problem_->run(op::MeanConductivities{}, monitor.stop);
    addTransport();
    if (!resolvesCurrents()) {
      warn(row_.notices, Notice::Topic::Solver, "The currents in the best conductor are not resolved, so {} left out.",
           which.boundary == Boundary::Periodic ? "the tensor is" : "tau_flux is");
    }
  } else if (passes) {
    row_.connected = true;
    row_.conductivity = row_.connectedPorosity = row_.connectedFraction = std::nullopt;
  }
  if (columns == Columns::All) addShapeColumns(monitor);
}

void PoreSolution::scaleConductivity(double factor) {
  // No pore conducts better than a straight one.
  scaleCurrents(measures_, std::min(factor, *row_.tauConnected));
  addTransport();
}

bool PoreSolution::resolvesCurrents() const {
  return space_->phases().conductivities.empty() || measures_.imbalance <= 1e-4 * measures_.current;
}

void PoreSolution::addTransport() {
  const Cell& cell = space_->grid().cell;
  const int axis = row_.which.axis;
  row_.conductivity = measures_.current * cell.thickness(axis) / cell.faceArea(axis);
  row_.tauFactor = *row_.porosity * meanConductivity_.ofOpen / *row_.conductivity;
  row_.tauConnected = *row_.connectedPorosity * meanConductivity_.ofConnected / *row_.conductivity;
  if (row_.which.boundary == Boundary::Periodic) return;
  if (resolvesCurrents()) row_.tauFlux = measures_.fluxMagnitudes / std::abs(dot(measures_.netFlux, cell.normal(axis)));
  row_.currentMismatch = std::abs(measures_.currentIn - measures_.currentOut) / measures_.current;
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
    row_.measures["occupiable_porosity"] = std::min(1.0, extent.occupiablePorosity / space_->phases().insideShare);
  }
  addPerMass(*space_, row_);
  const double geodesic = isSolved() && row_.length ? problem_->run(op::MeanGeodesic{}, progress.stop) : kNoValue;
  if (std::isfinite(geodesic)) row_.tauGeodesic = geodesic / *row_.length;
  progress.report("Measuring the pores", 0.5);
  addDiameters(progress.stop);
  diagnosePoreDiameters(*space_, row_);
}

void PoreSolution::addRequestedMeasures(const MeasureSettings& wanted, const Progress& progress) {
  if (!row_.connected) return;
  if (wanted.electrode) addElectrodeTortuosity(progress);
  if (wanted.knudsen) addKnudsenColumns(*space_, solvedProblem(), wanted, progress, row_);
}

void PoreSolution::addElectrodeTortuosity(const Progress& progress) {
  constexpr auto kTopic = Notice::Topic::Pores;
  if (!space_->geometry().choices().volume) {
    warn(row_.notices, kTopic, "tau_electrode is measured only in volumes, not between atoms.");
    return;
  }
  if (row_.which.boundary == Boundary::Periodic) {
    row_.notices.push_back(Notice::info(kTopic, "A periodic cell has no face to enter by, and so no tau_electrode."));
    return;
  }
  progress.report("Charging the electrode", 0);
  const ElectrodeResult result = problem_->run(op::ElectrodeTortuosity{}, progress.stop);
  if (result.state.converged) {
    row_.measures["tau_electrode"] = result.tau;
  } else if (result.state.finished) {
    warn(row_.notices, Notice::Topic::Solver,
         "The solve for tau_electrode did not converge in {} iterations, so it is left out.", result.state.iterations);
  } else {
    warn(row_.notices, kTopic, "No pore with a wall reaches the lower face along {}, so there is no tau_electrode.",
         axisName(row_.which.axis));
  }
}

std::vector<float> PoreSolution::read(Field field) const {
  if (problem_) return problem_->run(op::ReadVoxelField{field});
  std::vector<float> none(space_->grid().voxelCount() * componentCount(field), static_cast<float>(kNoValue));
  return none;
}

void PoreSolution::readInto(Field field, const PlaceResult& place) const {
  if (problem_) problem_->runInto(op::ReadVoxelField{field}, place);
}

std::shared_ptr<const FieldSnapshot> PoreSolution::snapshot(Field field) const {
  return problem_ ? problem_->snapshot(field) : makeHostSnapshot(read(Field::Potential));
}

std::vector<double> PoreSolution::values(const FieldInfo& field, const Progress& progress) const {
  const std::vector<float> stored = field.solved ? read(*field.solved) : ownField(space_->geometry(), progress).values;
  return {stored.begin(), stored.end()};
}

std::vector<WalkerPath> PoreSolution::walkerPaths(const MeasureSettings& measure, int walkers, int flights,
                                                  const std::stop_token& stop) const {
  return traceWalkers(*space_, solvedProblem(), measure, walkers, flights, stop);
}

Table PoreSolution::profile() const { return profileTable(*this); }

Table PoreSolution::paths(std::size_t count) const { return pathTable(*this, count); }

std::string PoreSolution::methods(const Settings& settings, const Row& complete) const {
  if (const Density* density = space_->geometry().density()) return describePathways(*density, settings, complete);
  return methodsParagraph(*space_, settings, complete) + describeKnudsen(*space_, settings.measure, complete);
}

}  // namespace meander
