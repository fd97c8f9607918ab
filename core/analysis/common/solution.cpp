#include "core/analysis/common/solution.hpp"

#include "core/analysis/common/table_building.hpp"

namespace meander {

Table Solution::convergence() const {
  Table table = caseTable(row_.which, history_.size());
  addColumn(table, "iteration", history_, &SolverState::iterations);
  addColumn(table, "residual", history_, &SolverState::residual);
  addColumn(table, "current", history_, &SolverState::current);
  return table;
}

}  // namespace meander
