#pragma once

#include <map>
#include <memory>

#include "core/analysis/atoms/routes.hpp"
#include "core/analysis/common/pair_distribution.hpp"
#include "core/analysis/pores/streamlines.hpp"
#include "core/analysis/pores/walker_paths.hpp"
#include "core/analysis/runs/density.hpp"
#include "ui/document/image_data.hpp"

/// What the worker hands to the window: immutable, and free of anything that must stay on the pipeline's thread.
namespace meander {

/// The solid on its grid: what the probe does not change.
struct SolidData {
  PoreChoices choices;
  std::vector<float> clearances;  ///< Per voxel; of a volume, empty unless they were asked for.
};

struct PoreData {
  std::shared_ptr<const SolidData> solid;
  double probe = 0;
  double porosity = 0;
  PoreSummary summary;
  std::vector<std::uint8_t> open;
  std::shared_ptr<const Table> displacements;  ///< Beside a density.

  const Grid& grid() const { return solid->choices.grid; }
  /// Null unless a run's density takes the place of the pores.
  const Density* density() const { return solid->choices.volume ? solid->choices.volume->density.get() : nullptr; }
};

/// Results that cost time or memory, and so are computed only while something shows them.
struct OptionalResults {
  std::optional<bool> edges;  ///< Default: for up to `kMostAtomsWithEdges` atoms.
  bool currents = false;
  bool fluxVectors = false;
  bool profile = false;
  bool bottlenecks = false;
  std::size_t descentPaths = 0;
  std::size_t shortestPaths = 0;
  Field field = Field::Potential;  ///< The solved field that gives the colours.
  bool atomValues = false;         ///< Something shows more of the atoms' values than the colours of `field`.
  bool poreSizes = false;
  bool clearances = false;  ///< Of a volume; those among atoms are always there.
  bool interfaces = false;
  std::size_t streamlines = 0;
  int walkers = 0;
  bool wayToPath = false;
  bool preview = false;  ///< Of the atoms' values, `field` alone is fetched.

  static constexpr std::size_t kMostAtomsWithEdges = 2'000'000;

  bool operator==(const OptionalResults&) const = default;
  bool wantsEdges(std::size_t atoms) const { return currents || edges.value_or(atoms <= kMostAtomsWithEdges); }
  /// True if both ask for the same `Details`.
  bool sameDetails(OptionalResults other) const;
  /// Voxels have no gradient of their own.
  Field voxelField() const { return field == Field::Gradient ? Field::Potential : field; }
  /// Without what takes longer to fetch than that many atoms take to solve; it waits for the end of the drag.
  OptionalResults duringDrag(std::size_t atoms) const;
};

struct StructureData {
  std::string format;
  std::shared_ptr<const Frame> frame;  ///< As the file gives it.
  std::shared_ptr<const Sample> sample;
  Cell cell;
  Cell uncroppedCell;                          ///< What a crop chooses from.
  std::span<const Vec3> positions;             ///< Wrapped into the cell.
  std::shared_ptr<const void> positionsOwner;  ///< Shared by the structures of one sample.
  std::vector<Notice> notices;
  std::shared_ptr<const PairDistribution> distribution;

  /// Set for a volume, even where the settings give no pores.
  std::shared_ptr<const ImageData> image;
  /// The labels of a volume that are analysed one by one, or none.
  std::vector<double> separateLabels;

  /// Set where the pores conduct. Fields are then per voxel, and the atoms are not joined.
  std::optional<PoreData> pores;

  /// False where the settings gave no network. The members below are then empty.
  bool joined = false;
  BondChoice bonds;
  std::optional<double> cutoff;
  double defaultSlab = 0;
  NetworkSummary summary;
  bool preview = false;  ///< As `OptionalResults::preview`. The next three are then empty.
  std::vector<std::int32_t> clusterLabels;
  std::vector<std::int32_t> coordination;
  Table clusters;
  bool hasEdges = false;
  std::vector<Edge> edges;

  const Density* density() const { return pores ? pores->density() : nullptr; }
  void keepPositions(std::vector<Vec3> wrapped);
  bool fulfils(const OptionalResults& optionalResults) const;
};

/// One float per node or voxel. The view draws `snapshot` where the back end keeps it; tables and ranges read `values`.
struct SolvedField {
  explicit SolvedField(std::shared_ptr<const FieldSnapshot> frozen);

  std::shared_ptr<const FieldSnapshot> snapshot;
  std::vector<float> values;
};

struct SolutionData {
  std::shared_ptr<const StructureData> structure;
  Row row;
  Connectivity connectivity;
  std::vector<SolverState> history;
  std::map<Field, SolvedField> fields;  ///< Of pores, only the potential, the flux and the one that was asked for.
  bool preview = false;                 ///< As `OptionalResults::preview`.

  bool fulfils(const OptionalResults& optionalResults) const;
};

/// A solve under way.
struct LiveState {
  std::shared_ptr<const StructureData> structure;
  Field field = Field::Potential;
  std::shared_ptr<const FieldSnapshot> snapshot;
  std::vector<SolverState> history;
};

/// The optional results of one solution; null where there was none.
struct Details {
  std::shared_ptr<const SolutionData> solution;
  OptionalResults optionalResults;
  std::shared_ptr<const std::vector<float>> currents;
  std::shared_ptr<const std::vector<double>> fluxVectors;
  std::shared_ptr<const Table> profile;
  std::shared_ptr<const std::vector<Bottleneck>> bottlenecks;
  std::shared_ptr<const std::vector<Path>> paths;
  std::shared_ptr<const Table> poreSizes;
  std::shared_ptr<const std::vector<Streamline>> streamlines;
  std::shared_ptr<const std::vector<WalkerPath>> walkers;
  std::shared_ptr<const Table> interfaces;
  std::optional<Remedy> wayToPath;  ///< For atoms without a path: longer bonds that would give one.
};

struct Neighbour {
  std::int32_t node;
  double distance;
};

/// One for each edge at `node`, the nearest first.
std::vector<Neighbour> neighboursOf(std::int32_t node, std::span<const Edge> edges, const StructureData& structure);

}  // namespace meander
