#pragma once

#include <map>

#include "core/analysis/pores/label_interfaces.hpp"
#include "core/analysis/pores/pore_solution.hpp"

namespace meander {

/// The grids of one solid and one probe, and the cases solved on them. Between atoms, two coarser grids tell each
/// case's error. Unless the voxel size is given, they also extrapolate the result to a size of 0, and the grid is
/// refined until the error that is left is under 1%. A case's grids do not depend on which other cases are solved.
/// Serves one thread at a time.
class PoreGrids {
 public:
  /// `isFixed`: results are wanted on the grid of `base`.
  PoreGrids(Backend& backend, std::shared_ptr<const PoreGeometry> base, std::optional<double> probe, bool isFixed);

  const Cell& cell() const { return base_->grid().cell; }
  double probe() const { return probe_.value_or(base_->choices().defaultProbe); }

  /// For the rows to come. After a change, each case is solved again on the grid that it has reached.
  void setMeasures(const MeasureSettings& wanted);

  /// On the grid that the case has reached. That starts coarse, for a first answer.
  std::shared_ptr<const PoreSpace> space(Case which, const Progress& progress);
  /// On that grid. Unless it is the last, the row has only the columns of transport, and may lack its error.
  std::shared_ptr<const PoreSolution> draft(Case which, const Monitor& monitor);
  /// Moves on from a draft to the next grid. False if that was the last.
  bool refine(Case which);
  /// On the last grid.
  std::shared_ptr<const PoreSolution> solve(Case which, const Monitor& monitor);

  /// The cases, all on the finest grid that any of them needs.
  std::vector<std::shared_ptr<const PoreSolution>> solveOnOneGrid(std::span<const Case> cases, const Monitor& monitor);
  /// A grid for pore sizes, which are only as fine as its voxels.
  std::shared_ptr<const PoreGeometry> geometryForSizes(const Progress& progress);
  /// Measured once. Throws UsageError between atoms.
  const LabelInterfaces& interfaces(const Progress& progress);

 private:
  struct Course {
    int level = 0;
    int start = 0;  ///< The first level that is fine enough for an estimate.
    std::optional<int> next;
    std::shared_ptr<const PoreSolution> solution;  ///< On `level`.
    std::map<int, Row> rows;                       ///< Of the levels that were solved.
  };

  /// From a grid's conductivity to that at a voxel size of 0.
  struct Correction {
    double factor = 1;
    double error = kInfinity;  ///< That is left after it; relative.
  };

  /// Each level has twice the voxels of the one before.
  double voxelAt(int level) const;
  int levelFor(double voxel) const;
  std::shared_ptr<const PoreGeometry> geometryAt(int level, const Progress& progress);
  std::shared_ptr<const PoreSpace> spaceAt(int level, const Progress& progress);
  double bytesAt(int level) const;
  /// The finest level up to `wanted` that memory allows. Throws DeviceMemoryError if another back end would do better.
  int finestThatFits(int wanted) const;

  Course& courseOf(Case which, const Progress& progress);
  Correction extrapolate(Course& course, Case which, const Progress& progress);
  std::optional<int> nextLevel(const Course& course, double error) const;
  void reportError(const Course& course, double error, Row& row) const;
  void addInterfaces(Row& row, const Progress& progress);

  Backend& backend_;
  std::shared_ptr<const PoreGeometry> base_;
  std::optional<double> probe_;
  bool isFixed_;
  std::size_t freeBytes_;  ///< Before any grid is made.
  double openShare_ = 1;   ///< Of the voxels of the finest grid so far; it falls as they shrink.
  std::map<int, std::shared_ptr<const PoreSpace>> spaces_;
  std::map<std::pair<int, Boundary>, Course> courses_;
  MeasureSettings wanted_;
  std::optional<LabelInterfaces> interfaces_;
};

}  // namespace meander
