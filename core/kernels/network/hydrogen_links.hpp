#pragma once

#include "core/kernels/network/link_filling.hpp"

/// Hydrogen bonds: the pairs within a cutoff in which a hydrogen of either atom points at the other.
namespace meander::kernels {

struct HydrogenLinks {
  CellListView list;
  BondModel model;
  const int* inputIndex;
  const int* firstArms;  ///< In the input's order.
  const Vec3* arms;
  double cosine;

  /// The angle at a hydrogen H lies between H→donor = −arm and H→acceptor = `toAcceptor` − arm.
  MEANDER_KERNEL bool donates(int donor, const Vec3& toAcceptor) const {
    for (int k = firstArms[inputIndex[donor]]; k < firstArms[inputIndex[donor] + 1]; ++k) {
      const Vec3 onward = toAcceptor - arms[k];
      if (-dot(arms[k], onward) <= (cosine + kTie) * norm(arms[k]) * norm(onward)) return true;
    }
    return false;
  }

  template <class Visit>
  MEANDER_KERNEL void operator()(int atom, Visit visit) const {
    list.forCandidates(atom, model.cutoff, [&](int other, const Shift& shift, double squared) {
      if (!model.joins(atom, other, squared)) return;
      // Both ends must agree to the last bit, so both work from the same end.
      const bool forward = GraphView::isForward(atom, Link{other, shift, 0});
      const int from = forward ? atom : other;
      const int to = forward ? other : atom;
      const Vec3 d = (list.positions[to] - list.positions[from]) + list.lattice.cell.offset(forward ? shift : -shift);
      if (donates(from, d) || donates(to, -d)) visit(other, shift, model.conductance(atom, other, squared));
    });
  }
};

template <class Ex>
void fillHydrogenLinks(Ex& ex, Graph<Ex>& graph, const CellList<Ex>& list, const BondModel& model,
                       const HydrogenInput& hydrogens) {
  const Buffer<Ex, int> firstArms = upload(ex, hydrogens.firstArms);
  const Buffer<Ex, Vec3> arms = upload(ex, hydrogens.arms);
  const HydrogenLinks links{list.view, model, list.inputIndex.data(), firstArms.data(), arms.data(), hydrogens.cosine};
  fillLinks(ex, graph, list.view.atoms, CountedLinks<HydrogenLinks>{links, model.isUniform()});
}

}  // namespace meander::kernels
