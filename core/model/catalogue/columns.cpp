#include "core/model/catalogue/columns.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/cell.hpp"
#include "core/model/errors.hpp"

namespace meander {
namespace {

using Getter = std::function<Value(const Row&)>;

template <class T>
Getter member(std::optional<T> Row::* pointer) {
  return [pointer](const Row& row) { return row.*pointer ? Value(*(row.*pointer)) : Value(); };
}

Getter measureNamed(const std::string& name) {
  return [name](const Row& row) { return row.measures.contains(name) ? Value(row.measures.at(name)) : Value(); };
}

Getter ofTensor(const std::function<double(const ConductivityTensor&)>& part) {
  return [part](const Row& row) { return row.tensor ? Value(part(*row.tensor)) : Value(); };
}

Value note(const Row& row) {
  std::string text;
  for (const Notice& notice : row.notices) text += (text.empty() ? "" : " ") + notice.text;
  return text.empty() ? Value() : Value(text);
}

void addTensorColumns(std::vector<RowColumn>& columns) {
  for (const auto& [a, b] : {std::pair{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}}) {
    columns.push_back(
        {fmt::format("sigma_{}{}", axisName(a), axisName(b)), kEverything, "",
         "A Cartesian component of the periodic cell's conductivity tensor, once every periodic axis is solved.",
         ofTensor([a, b](const ConductivityTensor& tensor) { return tensor.components[a][b]; })});
  }
  for (int k = 0; k < 3; ++k) {
    columns.push_back({fmt::format("sigma_{}", k + 1), kEverything, "",
                       "A principal conductivity; sigma_1 is the greatest.",
                       ofTensor([k](const ConductivityTensor& tensor) { return tensor.principalValues[k]; })});
    for (int a = 0; a < 3; ++a) {
      columns.push_back({fmt::format("sigma_{}_{}", k + 1, axisName(a)), kEverything, "",
                         "A component of the unit vector along that principal conductivity.",
                         ofTensor([k, a](const ConductivityTensor& tensor) { return tensor.principalAxes[k][a]; })});
    }
  }
}

void addPoreColumns(std::vector<RowColumn>& columns) {
  columns.insert(
      columns.end(),
      {{"porosity", kPores, "", "The share of the volume that is open to the probe's centre.", member(&Row::porosity)},
       {"connected_porosity", kPores, "", "The share of the volume that is open and spans or wraps.",
        member(&Row::connectedPorosity)},
       {"probe", kPores, "length", "The radius of the sphere that moves through the pores.", member(&Row::probe)},
       {"voxel", kVoxels, "length", "The longest edge of a voxel.", member(&Row::voxel)}});
  for (int axis = 0; axis < 3; ++axis) {
    columns.push_back(
        {fmt::format("voxels_{}", axisName(axis)), kVoxels, "", "The number of voxels along that cell vector.",
         [axis](const Row& row) { return row.voxelCounts ? Value(std::int64_t{(*row.voxelCounts)[axis]}) : Value(); }});
  }
  columns.insert(
      columns.end(),
      {{"pore_limiting_diameter", kPores, "length",
        "The largest sphere that passes from face to face or, in a periodic row, wraps along the axis.",
        member(&Row::poreLimitingDiameter)},
       {"largest_cavity_diameter", kPores, "length", "Twice the greatest distance from any point to the solid.",
        member(&Row::largestCavityDiameter)},
       {"surface_area", kPores, "length²",
        "The area of the surface that the probe's centre can touch, over the connected pores."},
       {"conductivity_extrapolated", kPores, "", "The conductivity at a voxel size of 0, from the grid check.",
        member(&Row::conductivityExtrapolated)},
       {"conductivity_error", kVoxels, "",
        "The estimated error that the grid leaves in conductivity or, after a check, in conductivity_extrapolated. For "
        "a density, the error that the run's length leaves.",
        member(&Row::conductivityError)},
       {"tau_factor_extrapolated", kPores, "", "tau_factor at a voxel size of 0, from the grid check.",
        member(&Row::tauFactorExtrapolated)},
       {"tau_factor_error", kVoxels, "",
        "The estimated error that the grid leaves in tau_factor or, after a check, in tau_factor_extrapolated. For a "
        "density, the error that the run's length leaves.",
        member(&Row::tauFactorError)}});
}

void addScanColumns(std::vector<RowColumn>& columns) {
  columns.insert(
      columns.end(),
      {{"labels", kVolumes, "", "The labels of the volume that conduct.",
        [](const Row& row) { return row.labels.empty() ? Value() : Value(row.labels); }},
       {"tau_electrode", kPores, "",
        "The electrode tortuosity factor: of the current that enters at the lower face and charges the pores' walls, "
        "at low frequency. Measured on request."},
       {"tpb_density", kVolumes, "1/length²",
        "The length of the lines where three labels meet, per volume. Measured on request."},
       {"tau_knudsen", kPores, "",
        "A third of the walkers' speed times their mean flight, over their diffusivity in the connected pores. A long "
        "tube gives 1. Measured on request."},
       {"tau_knudsen_error", kPores, "", "The standard error that sampling leaves in tau_knudsen."},
       {"mean_chord", kPores, "length", "The mean length of a straight flight from wall to wall."},
       {"knudsen_diffusivity", kPores, "length",
        "The walkers' diffusivity along the axis in the connected pores, over their speed."}});
}

void addContactColumns(std::vector<RowColumn>& columns) {
  columns.insert(
      columns.end(),
      {{"electrode_kind", kAtoms, "", "Whether the electrodes are slabs of atoms or the cell's walls.",
        [](const Row& row) { return row.electrodeKind ? Value(std::string(nameOf(*row.electrodeKind))) : Value(); }},
       {"junctions", kAtoms, "", "How many of the edges are junctions between molecules.",
        [](const Row& row) {
          const std::optional<double> count = row.measure("junctions");
          return count ? Value(static_cast<std::int64_t>(*count)) : Value();
        }},
       {"junction_share", kAtoms, "",
        "The share of the dissipation, and so of the resistance, that lies in the junctions."},
       {"electrical_conductivity", Subjects(kAtoms | kPores), "S/m",
        "The conductivity in SI units, from a bond's conductance or the material's conductivity."},
       {"thermal_conductivity", Subjects(kAtoms | kPores), "W/(m K)", "The same, where the transport is thermal."}});
}

void addDensityColumns(std::vector<RowColumn>& columns) {
  const auto frames = [](const Row& row) {
    const auto count = row.measure("frames");
    return count ? Value(static_cast<std::int64_t>(*count)) : Value();
  };
  columns.insert(columns.end(),
                 {{"frames", kDensity, "", "The number of frames that the density is the mean of.", frames},
                  {"smoothing", kDensity, "length", "The radius of the kernel that smoothed the density."},
                  {"percolation_barrier", kDensity, "kT",
                   "The logarithm of the greatest density over the highest level whose region still has a path."},
                  {"msd", kDensity, "length²",
                   "The mean squared displacement along the axis, unwrapped, from the first frame to the last."},
                  {"diffusivity", kDensity, "length²/time",
                   "Half the slope of the mean squared displacement along the axis, where that is linear in time."},
                  {"diffusivity_error", kDensity, "length²/time",
                   "The standard error of the diffusivity, from its scatter among groups of atoms."},
                  {"time_unit", kDensity, "", "The unit of time: the file's, else a timestep or a frame.",
                   [](const Row& row) { return row.timeUnit.empty() ? Value() : Value(row.timeUnit); }}});
}

std::vector<RowColumn> makeColumns() {
  std::vector<RowColumn> columns{
      {"file", kEverything, "", "The file that holds the frame.", [](const Row& row) { return Value(row.file); }},
      {"frame", kEverything, "", "The frame's index in its trajectory, from 0.",
       [](const Row& row) { return Value(static_cast<std::int64_t>(row.frame)); }},
      {"timestep", kEverything, "", "The frame's timestep, where the file gives one.", member(&Row::timestep)},
      {"phase", kEverything, "", "What conducts: the atoms, the pores between them, or their density over the run.",
       [](const Row& row) { return Value(std::string(nameOf(row.phase))); }},
      {"axis", kEverything, "",
       "The normal of the cell face that the first (x), second (y) or third (z) cell vector leaves.",
       [](const Row& row) { return Value(std::string(1, axisName(row.which.axis))); }},
      {"boundary", kEverything, "", "Between electrodes, or in the periodic cell.",
       [](const Row& row) { return Value(std::string(nameOf(row.which.boundary))); }},
      {"cutoff", kAtoms, "length", "Atoms at most this far apart are joined. With cutoffs per pair, the largest.",
       member(&Row::cutoff)},
      {"atoms", kFilesOfAtoms, "", "The number of atoms that take part.", member(&Row::atoms)},
      {"edges", kAtoms, "", "The number of bonds and junctions, each periodic image counted once.",
       member(&Row::edges)},
      {"clusters", kEverything, "",
       "The number of connected groups of atoms, single atoms included; for pores, of open voxels.",
       member(&Row::clusters)},
      {"dimensionality", kEverything, "",
       "The most independent directions, 0 to 3, in which one cluster reaches its periodic copies.",
       member(&Row::dimensionality)},
      {"connected", kEverything, "",
       "Whether a cluster spans the electrodes or, in a periodic row, wraps along the axis.", member(&Row::connected)},
      {"wraps", kEverything, "",
       "Whether a cluster reaches its own periodic copy along the axis. Touching both faces is not enough.",
       member(&Row::wraps)},
      {"connected_fraction", kEverything, "",
       "The share of the atoms, or of the open volume, in clusters that span or wrap.",
       member(&Row::connectedFraction)},
      {"length", kEverything, "length",
       "L: the lowest top atom's height less the highest bottom atom's. Between walls and for pores, the cell's "
       "thickness.",
       member(&Row::length)},
      {"conductivity", kEverything, "",
       "Current times length over area, per unit of potential: bond conductance per length; under the contact weight, "
       "the packing's over the solid's. For pores or a density, the effective over the free diffusivity; with a "
       "conductivity per "
       "label, the effective one, in their unit.",
       member(&Row::conductivity)},
      {"tau_factor", kEverything, "",
       "The current that the bonds would carry in a uniform field, over the true current. For pores, porosity over "
       "conductivity; with a conductivity per label, their mean over the volume takes the porosity's place. For a "
       "density, the free over the effective diffusivity. Never "
       "below 1.",
       member(&Row::tauFactor)},
      {"tau_connected", kEverything, "",
       "As tau_factor, counting only the bonds or voxels of clusters that span or wrap.", member(&Row::tauConnected)},
      {"tau_gradient", kAtoms, "",
       "The current-weighted mean length of steepest-descent walks from top to bottom, over L. Includes the "
       "lattice's zigzag (√2 in perfect FCC).",
       member(&Row::tauGradient)},
      {"tau_geodesic", kEverything, "",
       "The mean shortest path from the bottom to the top atoms, over L. Includes the lattice's zigzag (√2 in "
       "perfect FCC, √3 in BCC), so a porous crystal can score below the dense one. For pores, from the inlet to the "
       "outlet's voxels, free of the grid's directions.",
       member(&Row::tauGeodesic)},
      {"tau_shortest", kAtoms, "", "The shortest path from bottom to top, over L. Includes the lattice's zigzag.",
       member(&Row::tauShortest)},
      {"tau_flux", kEverything, "",
       "The sum of the atoms' or voxels' flux magnitudes over the net flux along the axis. Free of the zigzag.",
       member(&Row::tauFlux)},
      {"relative_conductivity", kAtoms, "", "The conductivity over that of the dense sample.",
       member(&Row::relativeConductivity)},
      {"solid_fraction", kAtoms, "", "The number density over that of the dense sample.", member(&Row::solidFraction)},
      {"tau_bulk", kAtoms, "", "solid_fraction over relative_conductivity.", member(&Row::tauBulk)},
      {"electrode_fraction", kAtoms, "", "The share of the atoms in the two electrodes.",
       member(&Row::electrodeFraction)},
      {"backbone_fraction", kAtoms, "", "The share of the atoms on a self-avoiding way through.",
       member(&Row::backboneFraction)},
      {"dead_end_fraction", kAtoms, "", "The share of the atoms that are connected but on no way through.",
       member(&Row::deadEndFraction)},
      {"floating_fraction", kAtoms, "",
       "The share of the atoms, electrodes aside, in clusters that neither span nor wrap.",
       member(&Row::floatingFraction)}};
  addTensorColumns(columns);
  addPoreColumns(columns);
  columns.insert(
      columns.end(),
      {{"slab", kAtoms, "length", "The electrodes' thickness.", member(&Row::slab)},
       {"bottom_atoms", kAtoms, "", "The number of atoms held at potential 0, or touching that wall.",
        member(&Row::bottomAtoms)},
       {"top_atoms", kAtoms, "", "The number of atoms held at potential 1, or touching that wall.",
        member(&Row::topAtoms)},
       {"converged", kEverything, "", "Whether the solve met its tolerances.", member(&Row::converged)},
       {"iterations", kEverything, "", "Conjugate-gradient steps taken.", member(&Row::iterations)},
       {"residual", kEverything, "", "The true residual over its starting value.", member(&Row::residual)},
       {"current_mismatch", kEverything, "", "The difference between the currents in and out, over the current.",
        member(&Row::currentMismatch)},
       {"backend", kEverything, "", "Where it was computed: cpu or cuda.",
        [](const Row& row) { return Value(row.backend); }},
       {"note", kEverything, "", "What was assumed, and reasons for doubt.", note},
       {"bond_rule", kAtoms, "", "What joins the atoms: file, covalent, cutoff, contacts or hydrogen.",
        [](const Row& row) { return row.bondRule ? Value(std::string(nameOf(*row.bondRule))) : Value(); }},
       {"density", kPoresBetweenAtoms, "g/cm³",
        "The mass of the atoms around the pores, over the cell's volume. It needs the elements and the length unit."},
       {"surface_area_per_mass", kPoresBetweenAtoms, "m²/g", "surface_area over the atoms' mass."},
       {"occupiable_porosity", kPores, "",
        "The share of the volume that some part of a probe in the connected pores can cover."},
       {"occupiable_volume_per_mass", kPoresBetweenAtoms, "cm³/g",
        "The volume that the probe can cover, over the atoms' mass."},
       {"length_unit", kEverything, "", "The unit of the row's lengths, where it is known.",
        [](const Row& row) { return row.lengthUnit.empty() ? Value() : Value(row.lengthUnit); }}});
  addScanColumns(columns);
  addContactColumns(columns);
  addDensityColumns(columns);
  for (RowColumn& column : columns) {
    if (!column.value) column.value = measureNamed(column.name);
  }
  return columns;
}

}  // namespace

std::span<const RowColumn> rowColumns() {
  static const std::vector<RowColumn> columns = makeColumns();
  return columns;
}

const RowColumn& rowColumn(std::string_view name) {
  const auto columns = rowColumns();
  const auto found = std::ranges::find(columns, name, &RowColumn::name);
  if (found == columns.end()) throw UsageError(fmt::format("no column is named '{}'", name));
  return *found;
}

}  // namespace meander
