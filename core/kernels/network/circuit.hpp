#pragma once

#include "core/kernels/network/graph.hpp"
#include "core/model/network_values.hpp"

/// A graph under one boundary condition. The potential rises by 1 from the bottom electrode to the top or, in a
/// periodic cell, from each image of the cell to the next; one set of formulas then serves both.
namespace meander::kernels {

struct alignas(4) AtomState {
  Role role;
  bool connected;  ///< In a cluster that spans or wraps.
  bool fixed;      ///< Not an unknown: an electrode atom, one not connected, or the atom that pins a cluster.
};

struct CircuitView {
  GraphView graph;
  int axis;
  bool periodic;
  Vec3 normal;
  double period;
  double rampStart;  ///< Heights here are relative to the cell's origin.
  double rampLength;
  /// Where the cell is opened in a vacuum gap: the periods that each atom is moved by. Else null.
  const std::int8_t* lift;
  AtomState* state;
  double* potential;

  MEANDER_KERNEL double height(int atom) const {
    return dot(graph.positions[atom], normal) + (lift != nullptr ? lift[atom] * period : 0);
  }

  /// False for an edge that was cut to open the cell.
  MEANDER_KERNEL bool keeps(int atom, const Link& link) const {
    return periodic || link.shift[axis] == (lift != nullptr ? lift[link.atom] - lift[atom] : 0);
  }

  /// What a link gains by entering the next image.
  MEANDER_KERNEL double jump(const Link& link) const { return periodic ? link.shift[axis] : 0; }

  /// The potential if the field were uniform.
  MEANDER_KERNEL double ramp(int atom) const {
    const double share = (height(atom) - rampStart) / rampLength;
    return periodic ? share : clamped(share, 0, 1);
  }

  MEANDER_KERNEL double rise(int atom, const Link& link) const {
    const double difference = potential[link.atom] - potential[atom];
    return link.shift == Shift{} ? difference : difference + jump(link);
  }
};

struct KeptLinks {
  CircuitView circuit;

  MEANDER_KERNEL bool operator()(int atom, const Link& link) const { return circuit.keeps(atom, link); }
};

template <class Ex>
struct Circuit {
  Buffer<Ex, std::int8_t> lift;
  Buffer<Ex, AtomState> state;
  Buffer<Ex, double> potential;
  CircuitView view{};
  Verdict verdict;
  bool posed = false;
};

}  // namespace meander::kernels
