#include <algorithm>

#include "cuda/src/handles.cuh"
#include "cuda/src/run.cuh"

using namespace meander;
using namespace meander::gpu;

namespace {

NetworkInput checkedAtoms(const meander_cuda_atoms* atoms) {
  require(atoms != nullptr && atoms->positions != nullptr && atoms->count > 0, "there must be at least one atom");
  NetworkInput input;
  input.positions = {reinterpret_cast<const Vec3*>(atoms->positions), static_cast<std::size_t>(atoms->count)};
  input.cell = checkedCell(*atoms);
  return input;
}

std::span<const double> checkedTable(const double* values, std::size_t rows) {
  if (values == nullptr) return {};
  for (std::size_t k = 0; k < rows * rows; ++k) {
    require(isLength(values[k]) && values[k] == values[k % rows * rows + k / rows],
            "a pair table must be symmetric, finite and not negative");
  }
  return {values, rows * rows};
}

void addCheckedBonds(NetworkInput& input, const meander_cuda_bonds* bonds) {
  require(bonds != nullptr, "the bonds are NULL");
  require(bonds->rule >= 0 && bonds->rule <= MEANDER_CUDA_RULE_CONTACTS, "the bond rule is unknown");
  require(bonds->weight >= 0 && bonds->weight <= MEANDER_CUDA_WEIGHT_CONTACT, "the weight is unknown");
  require(isLength(bonds->gap), "the gap must be 0 or more");
  const std::size_t atoms = input.positions.size();
  const auto allBelow = [](const std::int32_t* values, std::size_t count, std::int64_t limit) {
    return values != nullptr &&
           std::all_of(values, values + count, [limit](std::int32_t k) { return k >= 0 && k < limit; });
  };
  input.rule = static_cast<BondRule>(bonds->rule);
  input.weight = static_cast<Weight>(bonds->weight);
  input.cutoff = bonds->cutoff;
  input.gap = bonds->gap;
  if (input.rule == BondRule::Cutoff && bonds->pair_cutoffs == nullptr) {
    require(isLength(input.cutoff) && input.cutoff > 0, "the cutoff must be greater than 0");
  }
  if (input.rule == BondRule::Contacts || input.weight == Weight::Contact) {
    require(bonds->radii != nullptr && std::all_of(bonds->radii, bonds->radii + atoms, isLength),
            "every atom needs a radius of 0 or more");
    input.radii = {bonds->radii, atoms};
  }
  if (bonds->pair_cutoffs != nullptr || bonds->pair_factors != nullptr) {
    require(allBelow(bonds->types, atoms, bonds->type_count), "every atom needs a type from 0 to type_count - 1");
    input.types = {bonds->types, atoms};
    input.typeCount = bonds->type_count;
    input.pairCutoffs = checkedTable(bonds->pair_cutoffs, bonds->type_count);
    input.pairFactors = checkedTable(bonds->pair_factors, bonds->type_count);
  }
  if (bonds->listed_count != 0) {
    require(bonds->listed_count > 0 && allBelow(bonds->listed, 2 * bonds->listed_count, atoms),
            "a listed bond names no atom");
    input.bonds = {reinterpret_cast<const std::array<std::int32_t, 2>*>(bonds->listed),
                   static_cast<std::size_t>(bonds->listed_count)};
    if (bonds->listed_conductances != nullptr)
      input.bondConductances = {bonds->listed_conductances, input.bonds.size()};
    require(std::ranges::all_of(input.bondConductances, isLength), "a conductance must be finite and not negative");
  }
}

void addCheckedHydrogens(NetworkInput& input, const meander_cuda_hydrogens& hydrogens) {
  if (hydrogens.first_arms == nullptr) return;
  require(input.rule == BondRule::Cutoff && input.pairCutoffs.empty(), "hydrogen bonds need one cutoff");
  const std::span<const std::int32_t> first(hydrogens.first_arms, input.positions.size() + 1);
  require(first.front() == 0 && std::is_sorted(first.begin(), first.end()), "the first arms must rise from 0");
  require(first.back() == 0 || hydrogens.arms != nullptr, "the arms are NULL");
  input.hydrogens = {
      first, {reinterpret_cast<const Vec3*>(hydrogens.arms), static_cast<std::size_t>(first.back())}, hydrogens.cosine};
}

void addCheckedJunctions(NetworkInput& input, const meander_cuda_junctions& junctions) {
  require(isLength(junctions.conductance) && isLength(junctions.cutoff) && isLength(junctions.decay_length),
          "a junction's conductance, cutoff and decay length must be 0 or more");
  const std::size_t atoms = input.positions.size();
  input.junctions = {junctions.conductance,
                     junctions.cutoff,
                     junctions.decay_length,
                     junctions.takes_rule_edges != 0,
                     {junctions.molecules, junctions.molecules != nullptr ? atoms : 0},
                     {junctions.radii, junctions.radii != nullptr ? atoms : 0}};
  require(std::ranges::all_of(input.junctions.radii, isLength), "a radius must be 0 or more");
}

}  // namespace

meander_cuda_status meander_cuda_count_pairs(meander_cuda_device* device, const meander_cuda_atoms* atoms, double limit,
                                             int32_t centres, meander_cuda_pair_counts* counts) {
  return guarded([&] {
    const NetworkInput input = checkedAtoms(atoms);
    require(isLength(limit), "the limit must be 0 or more");
    Executor ex(enter(device).device);
    give(counts, kernels::countPairs(ex, input.cell, input.positions, limit, centres));
  });
}

meander_cuda_status meander_cuda_network_create(meander_cuda_device* device, const meander_cuda_atoms* atoms,
                                                const meander_cuda_bonds* bonds, meander_cuda_network** network,
                                                meander_cuda_summary* summary) {
  return guarded([&] {
    require(network != nullptr, "the place for the network is NULL");
    NetworkInput input = checkedAtoms(atoms);
    addCheckedBonds(input, bonds);
    addCheckedHydrogens(input, bonds->hydrogens);
    addCheckedJunctions(input, bonds->junctions);
    auto engine = std::make_shared<kernels::NetworkEngine<Executor>>(Executor(enter(device).device));
    engine->build(input);
    give(summary, engine->topology.summary);
    *network = new meander_cuda_network{device->device, std::move(engine)};
  });
}

meander_cuda_status meander_cuda_network_run(meander_cuda_network* network, const meander_cuda_call* call) {
  return runOn(network, call);
}

double meander_cuda_network_graph_seconds(const meander_cuda_network* network) {
  return network != nullptr ? network->engine->graphSeconds : 0;
}

void meander_cuda_network_destroy(meander_cuda_network* network) { destroy(network); }
