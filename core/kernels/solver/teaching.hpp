#pragma once

#include "core/kernels/network/circuit_equations.hpp"

/// What the walk-through shows of the solver: the plain relaxation that it replaces, and its coarse levels.
namespace meander::kernels {

template <class Ex>
void clearUnknowns(Ex& ex, const CircuitView& circuit) {
  ex.forEach(
      circuit.graph.atoms, MEANDER_LAMBDA(int atom) {
        if (!circuit.state[atom].fixed) circuit.potential[atom] = 0;
      });
}

/// Takes Jacobi sweeps, and returns the residual of the field that they leave.
template <class Ex>
TrueResidual relax(Ex& ex, const CircuitEquations<Ex>& equations, int sweeps) {
  const MatrixView matrix = equations.matrix();
  const AtomPotentials unknowns = equations.unknowns();
  const Buffer<Ex, float> residuals(ex, matrix.rows);
  float* residual = residuals.data();
  for (; sweeps > 0; --sweeps) {
    equations.measureResidual(ex, residual);
    ex.forEach(
        matrix.rows, MEANDER_LAMBDA(int row) {
          double diagonal = matrix.leakOf(row);
          matrix.forEntries(row, [&](int, float weight) { diagonal += weight; });
          unknowns[row] += residual[row] / diagonal;
        });
  }
  return equations.measureResidual(ex, residual);
}

/// Per atom in the input's numbering, its row on that coarse level, or -1.
template <class Ex>
Buffer<Ex, int> rowsOnLevel(Ex& ex, const CircuitEquations<Ex>& equations, const int* inputIndex, int level) {
  const int atoms = equations.circuit.graph.atoms;
  Buffer<Ex, int> rows = filled(ex, atoms, -1);
  if (equations.matrix().rows == 0) return rows;
  const auto levels = buildHierarchy(ex, equations.matrix());
  if (level >= static_cast<int>(levels.coarse.size())) return rows;
  int* row = rows.data();
  const int* unknownOf = equations.unknownOf.data();
  ex.forEach(atoms, MEANDER_LAMBDA(int atom) { row[inputIndex[atom]] = unknownOf[atom]; });
  for (int k = 0; k <= level; ++k) {
    const int* aggregateOf = (k == 0 ? levels.finest.aggregates : levels.coarse[k - 1].aggregates).aggregateOf.data();
    ex.forEach(
        atoms, MEANDER_LAMBDA(int atom) {
          if (row[atom] >= 0) row[atom] = aggregateOf[row[atom]];
        });
  }
  return rows;
}

}  // namespace meander::kernels
