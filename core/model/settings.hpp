#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/cell.hpp"
#include "core/model/choices.hpp"

namespace meander {

/// The values from `low` to `high`, both included.
struct LabelRange {
  double low = 0;
  double high = 0;

  bool operator==(const LabelRange&) const = default;
};

/// A number for one value of a volume.
struct LabelValue {
  double label = 0;
  double value = 0;

  bool operator==(const LabelValue&) const = default;
};

/// As `ReadSettings::topology`: all atoms are of one type.
inline constexpr std::string_view kNoTopology = "none";

/// Overrides for what a reader would otherwise guess, or cannot know.
struct ReadSettings {
  std::string format;                           ///< Empty: recognised by content.
  std::vector<std::string> columns;             ///< Column names, for files that give none.
  std::string atomStyle;                        ///< Of a LAMMPS data file.
  std::map<std::string, std::string> elements;  ///< Type name to chemical symbol.
  std::vector<LabelRange> labels;               ///< The values of a volume that conduct. Empty: see `Volume`.
  std::string lengthUnit;                       ///< As `lengthUnitNamed` gives it. Empty: the file's.
  std::string topology;                         ///< The file that names a trajectory's atoms. Empty: one beside it.
  std::vector<std::int64_t> shape;              ///< Voxels along x, y and perhaps z of a raw file.
  std::string dtype;                            ///< How a raw file stores a voxel, such as "uint16".
  std::string dataset;                          ///< The array to read, of a file that holds several.

  bool operator==(const ReadSettings&) const = default;
  /// True if a file gives the same frames under both. Labels are applied later, when an image is prepared.
  bool readsLike(ReadSettings other) const {
    other.labels = labels;
    return *this == other;
  }
};

/// A value for two types, in either order. Each is a type's name, label or element. Later entries win.
struct PairValue {
  std::string first;
  std::string second;
  double value = 0;

  bool operator==(const PairValue&) const = default;
};

/// Which atoms take part, and in what cell.
struct SampleSettings {
  std::vector<std::string> types;  ///< Empty: all.
  std::vector<std::string> where;  ///< Conditions such as "c_pe < -3 and z > 10"; all must hold.
  std::optional<CellParameters> cell;
  std::optional<Triple<bool>> periodic;

  bool operator==(const SampleSettings&) const = default;
};

/// As `BondSettings::molecules`: each cluster of the bond rule is one, whatever the file says.
inline constexpr std::string_view kClustersAsMolecules = "clusters";

/// How atoms are joined. Lengths are in the file's unit.
struct BondSettings {
  std::optional<BondRule> rule;  ///< Default: the one that the values below imply, else the one that suits the atoms.
  std::optional<double> cutoff;  ///< Default: the first minimum of g(r); beside `pairCutoffs`, other pairs do not bond.
  std::vector<PairValue> pairCutoffs;
  double gap = 0;
  Weight weight = Weight::Uniform;
  std::vector<PairValue> pairFactors;      ///< Multiply the conductance; 0 removes the edge.
  std::optional<double> tolerance;         ///< What a covalent bond may exceed the two radii by. Default: 0.45 Å.
  std::optional<double> hydrogenDistance;  ///< From donor to acceptor, at most. Default: 3.5 Å.
  std::optional<double> hydrogenAngle;     ///< Donor–H–acceptor, at least; in degrees. Default: 150.
  std::optional<double> junctionCutoff;    ///< Atoms of different molecules at most this far apart are joined too.
  std::optional<double> junction;          ///< The conductance of such a junction. Default: 1.
  std::optional<double> decayLength;       ///< ξ: a junction is multiplied by exp(−2 gap / ξ).
  std::string molecules;  ///< The column that numbers them, or kClustersAsMolecules. Empty: the file's.

  bool operator==(const BondSettings&) const = default;
  bool hasCutoff() const { return cutoff || !pairCutoffs.empty(); }
  bool hasJunctions() const { return junctionCutoff || junction || decayLength; }
  /// The rule that is named, or that a given value belongs to.
  std::optional<BondRule> givenRule() const;
};

/// Electrodes that a caller of the C library has chosen atom by atom.
struct NamedElectrodes {
  std::vector<Role> roles;  ///< Per node: Bottom, Top or Floating.
  double length = 0;        ///< L; 0 takes it from the heights.

  bool operator==(const NamedElectrodes&) const = default;
};

struct ElectrodeSettings {
  std::optional<double> slab;                    ///< Default: the cutoff, or the longest edge.
  std::optional<std::array<double, 2>> heights;  ///< Bottom atoms lie at or below [0], top atoms at or above [1].
  std::optional<NamedElectrodes> named;          ///< Instead of both. No flag or project file holds it.
  std::optional<ElectrodeKind> kind;             ///< Default: walls where spheres touch both fixed faces, else slabs.

  bool operator==(const ElectrodeSettings&) const = default;
};

/// A value for a type's name, label or element. Later entries win.
struct TypeValue {
  std::string type;
  double value = 0;

  bool operator==(const TypeValue&) const = default;
};

/// How the pore space is put on a grid. Lengths are in the file's unit; `PoreChoices` has the defaults.
struct PoreSettings {
  std::optional<double> probe;   ///< Its radius.
  std::optional<double> voxel;   ///< The edge to aim at; for a volume, the spacing along all three axes.
  std::optional<Vec3> spacing;   ///< Of a volume, per axis, instead of `voxel`.
  std::optional<double> radius;  ///< Of every atom that `typeRadii` does not name.
  std::vector<TypeValue> typeRadii;
  RadiusTable radiusTable = RadiusTable::Bondi;

  bool operator==(const PoreSettings&) const = default;
};

/// Splits a greyscale image: values below it become label 0, the others 1.
struct Threshold {
  std::optional<double> value;  ///< Empty: Otsu's.

  bool operator==(const Threshold&) const = default;
};

/// From `low` up to, but not including, `high`: a Python slice of voxels, or coordinates of atoms. An end may be open.
struct CropRange {
  std::optional<double> low, high;

  bool operator==(const CropRange&) const = default;
};

/// From a file's values to the sample that is solved.
struct ScanSettings {
  std::optional<Threshold> threshold;
  Triple<CropRange> crop{};                ///< Of atoms too.
  std::string mask;                        ///< "cylinder-x", "cylinder-y", "cylinder-z", a volume's file, or empty.
  std::vector<LabelValue> conductivities;  ///< Labels without one insulate. Empty: the chosen labels conduct with 1.

  bool operator==(const ScanSettings&) const = default;
};

/// The results that are computed only on request.
struct MeasureSettings {
  bool electrode = false;
  bool interfaces = false;
  bool knudsen = false;
  std::optional<double> meanFreePath;  ///< Between collisions in the gas. Default: there are none.
  std::int64_t seed = 1;               ///< Of the walkers.

  bool operator==(const MeasureSettings&) const = default;
};

/// What turns a conductivity into S/m or W/(m K).
struct UnitSettings {
  std::optional<double> bondConductance;       ///< Of a bond of weight 1, in S or W/K.
  std::optional<double> materialConductivity;  ///< Of the conducting material, in S/m or W/(m K).
  Transport transport = Transport::Electrical;

  bool operator==(const UnitSettings&) const = default;
};

/// For what is measured over all frames of a run.
struct RunSettings {
  std::optional<double> smoothing;  ///< The radius of the density's kernel, in the file's unit.
  std::optional<double> frameTime;  ///< From one frame of the file to the next, in ps. Default: the file's.

  bool operator==(const RunSettings&) const = default;
};

/// All that decides the numbers. Each member is described in catalogue/.
struct Settings {
  ReadSettings read;
  SampleSettings sample;
  BondSettings bonds;
  ElectrodeSettings electrodes;
  std::optional<int> axis;           ///< Default: all three.
  std::optional<Boundary> boundary;  ///< Default: electrodes, and periodic where the axis is.
  std::string bulkFile;              ///< A dense sample to refer to, or empty.
  std::optional<Phase> phase;        ///< Default: pores for a volume, else atoms.
  PoreSettings pores;
  ScanSettings scan;
  MeasureSettings measure;
  UnitSettings units;
  RunSettings run;
  std::string sweep;  ///< The setting to vary and its range, as `sweepPlanOf` reads them. It changes no row.

  bool operator==(const Settings&) const = default;
};

/// Throws UsageError for a value that no file could make right.
void validate(const Settings& settings);

/// The words of the flags and columns, in the order of each enum.
inline constexpr std::array<std::string_view, 3> kPhaseNames{"atoms", "pores", "density"};
inline constexpr std::array<std::string_view, 5> kBondRuleNames{"cutoff", "file", "contacts", "covalent", "hydrogen"};
inline constexpr std::array<std::string_view, 3> kWeightNames{"uniform", "inverse-length", "contact"};
inline constexpr std::array<std::string_view, 2> kRadiusTableNames{"bondi", "zeo++"};
inline constexpr std::array<std::string_view, 2> kElectrodeKindNames{"slabs", "walls"};
inline constexpr std::array<std::string_view, 2> kBoundaryNames{"electrodes", "periodic"};
inline constexpr std::array<std::string_view, 5> kRoleNames{"bottom", "top", "backbone", "dead_end", "floating"};

constexpr std::string_view nameOf(Phase phase) { return kPhaseNames[static_cast<std::size_t>(phase)]; }
constexpr std::string_view nameOf(BondRule rule) { return kBondRuleNames[static_cast<std::size_t>(rule)]; }
constexpr std::string_view nameOf(Weight weight) { return kWeightNames[static_cast<std::size_t>(weight)]; }
constexpr std::string_view nameOf(RadiusTable table) { return kRadiusTableNames[static_cast<std::size_t>(table)]; }
constexpr std::string_view nameOf(ElectrodeKind kind) { return kElectrodeKindNames[static_cast<std::size_t>(kind)]; }
constexpr std::string_view nameOf(Boundary boundary) { return kBoundaryNames[static_cast<std::size_t>(boundary)]; }
constexpr std::string_view nameOf(Role role) { return kRoleNames[static_cast<std::size_t>(role)]; }

}  // namespace meander
