#pragma once

#include <memory>
#include <vector>

#include "core/analysis/atoms/structure.hpp"
#include "core/analysis/common/monitor.hpp"
#include "core/model/row.hpp"

namespace meander {

/// One case of a structure, solved. Methods that return per-node or per-edge arrays belong on the pipeline's thread.
class AtomSolution {
 public:
  AtomSolution(std::shared_ptr<const Structure> structure, Case which, const ElectrodeSettings& electrodes,
           const Monitor& monitor);

  const Structure& structure() const { return *structure_; }
  /// Without what needs other solves: the tensor, the dense reference, the comparison of boundaries.
  const Row& row() const { return row_; }
  const Connectivity& connectivity() const { return connectivity_; }
  const Measures& measures() const { return measures_; }
  /// False where rounding hides the current in the best edges. The dissipation still holds; sums of currents do not.
  bool resolvesCurrents() const { return measures_.imbalance <= 1e-4 * measures_.current; }
  /// The solver's state at the start and after each iteration.
  const std::vector<SolverState>& history() const { return history_; }

  /// `componentCount(field)` values per node; NaN where there is none, as in a row that could not be computed.
  std::vector<double> read(Field field) const;
  std::shared_ptr<const FieldSnapshot> snapshot(Field field) const;
  /// For each of the structure's edges; NaN where the edge is cut or not connected.
  std::vector<double> edgeCurrents() const;

 private:
  std::shared_ptr<const Structure> structure_;
  std::unique_ptr<Problem> problem_;
  Row row_;
  Connectivity connectivity_;
  Measures measures_;
  std::vector<SolverState> history_;
};

}  // namespace meander
