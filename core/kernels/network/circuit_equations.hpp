#pragma once

#include "core/kernels/network/circuit.hpp"
#include "core/kernels/solver/conjugate_gradients.hpp"

/// A circuit as the solver's equations: one row for each atom that is not fixed.
namespace meander::kernels {

/// The rows of a circuit's unknowns, its conductances multiplied by `scale`.
struct CircuitRows {
  CircuitView circuit;
  const int* atomOf;
  const int* unknownOf;  ///< -1 for a fixed atom.
  double scale;

  MEANDER_KERNEL std::int64_t mostEntries(int row) const {
    return circuit.graph.offsets[atomOf[row] + 1] - circuit.graph.offsets[atomOf[row]];
  }

  template <class Emit>
  MEANDER_KERNEL float operator()(int row, Emit emit) const {
    const int atom = atomOf[row];
    float grounding = 0;
    circuit.graph.forLinks(atom, [&](const Link& link) {
      if (link.atom == atom || !circuit.keeps(atom, link)) return;
      const auto weight = static_cast<float>(circuit.graph.conductance(link) * scale);
      const int column = unknownOf[link.atom];
      if (column >= 0) {
        emit(column, weight);
      } else {
        grounding += weight;
      }
    });
    return grounding;
  }
};

struct AtomPotentials {
  double* potential;
  const int* atomOf;

  MEANDER_KERNEL double& operator[](int row) const { return potential[atomOf[row]]; }
};

template <class Ex>
struct CircuitEquations {
  CircuitView circuit;
  double scale;
  Buffer<Ex, int> atomOf;
  Buffer<Ex, int> unknownOf;
  Matrix<Ex> assembled;

  MatrixView matrix() const { return assembled.view(); }
  AtomPotentials unknowns() const { return {circuit.potential, atomOf.data()}; }

  /// From the graph itself, in double precision.
  TrueResidual measureResidual(Ex& ex, float* residual) const {
    const CircuitView view = circuit;
    const double factor = scale;
    const int* rowOf = unknownOf.data();
    return ex.template reduce<TrueResidual>(
        inWholeWarps(view.graph.atoms), MEANDER_LAMBDA(int atom, TrueResidual& part) {
          const bool counts = atom < view.graph.atoms && view.state[atom].connected;
          const std::int64_t links = counts ? view.graph.offsets[atom + 1] - view.graph.offsets[atom] : 0;
          const auto [inflow, diagonal, dissipation] = sumWithHelp({atom, 0, 1}, links, [&](const Team& team) {
            Vec3 sums{};
            const auto add = [&](const Link& link) {
              if (!view.keeps(team.item, link)) return;
              const double conductance = view.graph.conductance(link) * factor;
              const double rise = view.rise(team.item, link);
              sums += Vec3{conductance * rise, conductance, conductance * rise * rise};
            };
            view.graph.forLinks(team.item, add, team.lane, team.size);
            return sums;
          });
          if (!counts) return;
          part.dissipation += dissipation / 2;
          if (rowOf[atom] < 0) return;
          residual[rowOf[atom]] = static_cast<float>(inflow);
          part.addRow(inflow, diagonal);
        });
  }
};

/// `scale` brings the greatest conductance to 1.
template <class Ex>
CircuitEquations<Ex> circuitEquations(Ex& ex, const CircuitView& circuit, double scale) {
  const int n = circuit.graph.atoms;
  if (fetch(ex, circuit.graph.offsets + n) / 4 + n > std::numeric_limits<std::uint32_t>::max()) {
    throw LimitError("the network has more than the 6,000 million edges that the solver takes");
  }
  CircuitEquations<Ex> equations{circuit, scale, {}, Buffer<Ex, int>(ex, n + 1), {}};
  int* unknownOf = equations.unknownOf.data();
  ex.forEach(n, MEANDER_LAMBDA(int atom) { unknownOf[atom] = circuit.state[atom].fixed ? 0 : 1; });
  const int rows = countsToOffsets(ex, equations.unknownOf);
  equations.atomOf = Buffer<Ex, int>(ex, rows);
  int* atomOf = equations.atomOf.data();
  ex.forEach(
      n, MEANDER_LAMBDA(int atom) {
        if (circuit.state[atom].fixed) {
          unknownOf[atom] = -1;
        } else {
          atomOf[unknownOf[atom]] = atom;
        }
      });
  equations.assembled =
      assemble(ex, rows, circuit.graph.conductances == nullptr, CircuitRows{circuit, atomOf, unknownOf, scale});
  return equations;
}

}  // namespace meander::kernels
