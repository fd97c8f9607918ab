#pragma once

#include "core/kernels/network/hydrogen_links.hpp"
#include "core/kernels/network/junctions.hpp"
#include "core/kernels/network/listed_links.hpp"

/// From positions and a bond rule to the graph.
namespace meander::kernels {

template <class Ex>
CellList<Ex> binAtoms(Ex& ex, const WrappedAtoms<Ex>& atoms, const NetworkInput& input, double radius) {
  if (radius == 0) {
    const double spacing = meanSpacing(atoms);
    return sortIntoBins(ex, atoms, spacing > 0 ? spacing : 1);
  }
  if (input.rule == BondRule::Contacts)
    return sortIntoBins(ex, atoms, radius, binningBySize(ex, input.radii, input.gap));
  if (!input.pairCutoffs.empty()) return sortIntoBins(ex, atoms, radius, binningByType(ex, input, radius));
  return sortIntoBins(ex, atoms, radius);
}

/// `atoms` are those of `input`.
template <class Ex>
Graph<Ex> buildGraph(Ex& ex, const NetworkInput& input, WrappedAtoms<Ex> atoms) {
  const bool listed = input.rule == BondRule::File;
  const double radius = listed ? 0 : searchRadius(input);
  refuseIfTooManyImages(input.cell, radius);
  CellList<Ex> list = binAtoms(ex, atoms, input, radius);
  atoms.positions = {};
  const BondTables<Ex> tables = uploadBondTables(ex, input, list.inputIndex, std::move(list.types));

  if (!listed) {
    refuseIfTooLarge(ex, estimateSearch(ex, list.view, tables.model, radius), list.view.atoms, tables.model.isUniform(),
                     radius);
  }

  Graph<Ex> graph{input.cell};
  if (listed) {
    fillLinks(ex, graph, list.view.atoms,
              sortListedBonds(ex, list, tables.model, input.bonds, input.bondConductances).links);
  } else if (!input.hydrogens.firstArms.empty()) {
    fillHydrogenLinks(ex, graph, list, tables.model, input.hydrogens);
  } else {
    const NearbySearch<Ex> search = prepareSearch(ex, list.view, atoms.extents, tables.model, radius);
    if (input.bonds.empty()) {
      fillLinks(ex, graph, list.view.atoms, search.links);
    } else {
      const ListedBonds<Ex> further = sortListedBonds(ex, list, tables.model, input.bonds, {});
      fillLinks(ex, graph, list.view.atoms, NearbyAndListedLinks{search.links, further.links});
    }
    graph.nearCutoff = samplePairsNearCutoff(ex, list.view, tables.model, radius);
  }
  graph.positions = std::move(list.positions);
  graph.inputIndex = std::move(list.inputIndex);
  if (input.junctions.conductance > 0) addJunctions(ex, graph, atoms.extents, tables.model, input.junctions);
  return graph;
}

}  // namespace meander::kernels
