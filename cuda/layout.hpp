#pragma once

#include <cstddef>

#include "core/model/pore_values.hpp"
#include "cuda/include/meander_cuda.h"

/// The C header's result structs and codes are laid out as core's, so both sides of the boundary copy them as bytes.
/// This holds the two to that. An operation's parameters and result need no such twin: a call carries their sizes.
namespace meander {

#define MEANDER_SAME_SIZE(Cpp, C) static_assert(sizeof(Cpp) == sizeof(C))
#define MEANDER_SAME_PLACE(Cpp, cppMember, C, cMember) static_assert(offsetof(Cpp, cppMember) == offsetof(C, cMember))
#define MEANDER_SAME_CODE(cpp, c) static_assert(static_cast<int>(cpp) == (c))

MEANDER_SAME_SIZE(PairCounts, meander_cuda_pair_counts);
MEANDER_SAME_PLACE(PairCounts, centres, meander_cuda_pair_counts, centres);
MEANDER_SAME_PLACE(PairCounts, counts, meander_cuda_pair_counts, counts);

MEANDER_SAME_SIZE(NetworkSummary, meander_cuda_summary);
MEANDER_SAME_PLACE(NetworkSummary, edges, meander_cuda_summary, edges);
MEANDER_SAME_PLACE(NetworkSummary, clusters, meander_cuda_summary, clusters);
MEANDER_SAME_PLACE(NetworkSummary, coincidentEdges, meander_cuda_summary, coincident_edges);
MEANDER_SAME_PLACE(NetworkSummary, strayAtoms, meander_cuda_summary, stray_atoms);
MEANDER_SAME_PLACE(NetworkSummary, largestCluster, meander_cuda_summary, largest_cluster);
MEANDER_SAME_PLACE(NetworkSummary, longestEdge, meander_cuda_summary, longest_edge);
MEANDER_SAME_PLACE(NetworkSummary, cutoffSensitivity, meander_cuda_summary, cutoff_sensitivity);
MEANDER_SAME_PLACE(NetworkSummary, densityBesideCutoff, meander_cuda_summary, density_beside_cutoff);
MEANDER_SAME_PLACE(NetworkSummary, nearMisses, meander_cuda_summary, near_misses);
MEANDER_SAME_PLACE(NetworkSummary, vacuum, meander_cuda_summary, vacuum);
MEANDER_SAME_PLACE(NetworkSummary, dimensionality, meander_cuda_summary, dimensionality);
MEANDER_SAME_PLACE(NetworkSummary, wrapMask, meander_cuda_summary, wrap_mask);

MEANDER_SAME_SIZE(Connectivity, meander_cuda_connectivity);
MEANDER_SAME_PLACE(Connectivity, topAtoms, meander_cuda_connectivity, top_atoms);
MEANDER_SAME_PLACE(Connectivity, connectedAtoms, meander_cuda_connectivity, connected_atoms);
MEANDER_SAME_PLACE(Connectivity, backboneAtoms, meander_cuda_connectivity, backbone_atoms);
MEANDER_SAME_PLACE(Connectivity, deadEndAtoms, meander_cuda_connectivity, dead_end_atoms);
MEANDER_SAME_PLACE(Connectivity, bottomHeight, meander_cuda_connectivity, bottom_height);
MEANDER_SAME_PLACE(Connectivity, topHeight, meander_cuda_connectivity, top_height);
MEANDER_SAME_PLACE(Connectivity, lowestHeight, meander_cuda_connectivity, lowest_height);
MEANDER_SAME_PLACE(Connectivity, highestHeight, meander_cuda_connectivity, highest_height);
MEANDER_SAME_PLACE(Connectivity, cutHeight, meander_cuda_connectivity, cut_height);
MEANDER_SAME_PLACE(Connectivity, atomsWithinLength, meander_cuda_connectivity, atoms_within_length);
MEANDER_SAME_PLACE(Connectivity, givenLength, meander_cuda_connectivity, given_length);

MEANDER_SAME_SIZE(SolverState, meander_cuda_solver_state);
MEANDER_SAME_PLACE(SolverState, converged, meander_cuda_solver_state, converged);
MEANDER_SAME_PLACE(SolverState, finished, meander_cuda_solver_state, finished);
MEANDER_SAME_PLACE(SolverState, residual, meander_cuda_solver_state, residual);
MEANDER_SAME_PLACE(SolverState, current, meander_cuda_solver_state, current);

MEANDER_SAME_SIZE(PoreSummary, meander_cuda_pore_summary);
MEANDER_SAME_PLACE(PoreSummary, openVolume, meander_cuda_pore_summary, open_volume);
MEANDER_SAME_PLACE(PoreSummary, clusters, meander_cuda_pore_summary, clusters);
MEANDER_SAME_PLACE(PoreSummary, dimensionality, meander_cuda_pore_summary, dimensionality);
MEANDER_SAME_PLACE(PoreSummary, wrapMask, meander_cuda_pore_summary, wrap_mask);

MEANDER_SAME_CODE(BondRule::File, MEANDER_CUDA_RULE_LISTED);
MEANDER_SAME_CODE(BondRule::Contacts, MEANDER_CUDA_RULE_CONTACTS);
MEANDER_SAME_CODE(Weight::InverseLength, MEANDER_CUDA_WEIGHT_INVERSE_LENGTH);
MEANDER_SAME_CODE(Weight::Contact, MEANDER_CUDA_WEIGHT_CONTACT);
MEANDER_SAME_CODE(Boundary::Periodic, MEANDER_CUDA_PERIODIC);
MEANDER_SAME_CODE(Role::Bottom, 0);
MEANDER_SAME_CODE(Role::Top, 1);

#undef MEANDER_SAME_SIZE
#undef MEANDER_SAME_PLACE
#undef MEANDER_SAME_CODE

}  // namespace meander
