#pragma once

#include "core/analysis/common/monitor.hpp"
#include "core/model/catalogue/fields.hpp"
#include "core/model/row.hpp"

namespace meander {

/// One case, solved, of atoms or of pores. Methods that fetch values per atom or voxel belong on the pipeline's thread.
class Solution {
 public:
  virtual ~Solution() = default;

  /// Without what needs other solves: the tensor, the dense reference, the comparison of boundaries, a check.
  const Row& row() const { return row_; }
  const Measures& measures() const { return measures_; }
  /// The solver's state at the start and after each iteration.
  const std::vector<SolverState>& history() const { return history_; }
  /// False where rounding hides the current in the best edges. The dissipation still holds; sums of currents do not.
  virtual bool resolvesCurrents() const { return true; }

  /// A field of this phase: one value or a vector for each selected atom or each voxel; NaN where there is none.
  virtual std::vector<double> values(const FieldInfo& field, const Progress& progress) const = 0;
  /// Doubles for atoms and floats for voxels, which need not leave the GPU. Nothing is placed where nothing was posed.
  virtual void readInto(Field field, const PlaceResult& place) const = 0;
  virtual std::shared_ptr<const FieldSnapshot> snapshot(Field field) const = 0;

  /// These tables begin with `axis` and `boundary`, so that several can be written one after another.
  virtual Table profile() const = 0;
  virtual Table paths(std::size_t count) const = 0;
  Table convergence() const;

  /// A paragraph for a paper, which states every choice behind `complete`, the row with all that it lacks here.
  virtual std::string methods(const Settings& settings, const Row& complete) const = 0;

 protected:
  explicit Solution(Row row) : row_(std::move(row)) {}

  Row row_;
  Measures measures_;
  std::vector<SolverState> history_;
};

}  // namespace meander
