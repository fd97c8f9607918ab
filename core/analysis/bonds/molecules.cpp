#include "core/analysis/bonds/molecules.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "core/model/errors.hpp"
#include "core/model/network_values.hpp"

namespace meander {
namespace {

struct MoleculeColumn {
  std::string_view name;
  double none;  ///< The value of an atom outside all molecules.
};

/// As LAMMPS, HOOMD-blue, ASE, OVITO and extended XYZ files name them. A residue is none: a polymer has many.
constexpr auto kMoleculeColumns = std::to_array<MoleculeColumn>({{"mol", 0},
                                                                 {"body", -1},
                                                                 {"mol-id", 0},
                                                                 {"molecule_identifier", 0},
                                                                 {"molecule", kNoValue},
                                                                 {"molecule_id", kNoValue},
                                                                 {"mol_id", kNoValue},
                                                                 {"molID", kNoValue}});

/// A file that does not use its molecule numbers gives all atoms the same.
bool tellsAtomsApart(const Column& column) {
  for (std::size_t atom = 1; atom < column.size(); ++atom) {
    if (column.number(atom) != column.number(0)) return true;
  }
  return false;
}

/// Each molecule gets the index of its first atom.
void numberByColumn(const Column& column, std::vector<std::int32_t>& molecules) {
  const auto known = std::ranges::find(kMoleculeColumns, column.name, &MoleculeColumn::name);
  const bool hasNone = known != kMoleculeColumns.end() && !std::holds_alternative<Labels>(column.values);
  std::unordered_map<double, std::int32_t> firstAtoms;
  for (std::int32_t atom = 0; atom < std::ssize(molecules); ++atom) {
    const double value = column.number(atom);
    if (std::isnan(value) || (hasNone && value == known->none)) continue;
    molecules[atom] = firstAtoms.try_emplace(value, atom).first->second;
  }
}

/// Among the atoms that have no number yet.
void numberByBonds(const Frame& frame, std::vector<std::int32_t>& molecules) {
  std::vector<std::int32_t> parents(molecules.size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto rootOf = [&](std::int32_t atom) {
    while (parents[atom] != atom) atom = parents[atom] = parents[parents[atom]];
    return atom;
  };
  std::vector<bool> bonded(molecules.size());
  for (const auto& [first, second] : frame.bonds) {
    if (molecules[first] >= 0 || molecules[second] >= 0) continue;
    bonded[first] = bonded[second] = true;
    const std::int32_t root = rootOf(second);
    parents[rootOf(first)] = root;
  }
  for (std::int32_t atom = 0; atom < std::ssize(molecules); ++atom) {
    if (bonded[atom]) molecules[atom] = rootOf(atom);
  }
}

}  // namespace

std::string MoleculeSource::words() const {
  if (!column.empty()) return fmt::format("the column '{}'", column);
  return takesFileBonds ? "the file's bonds" : "the bond rule's clusters";
}

MoleculeSource chooseMolecules(const Frame& frame, const std::string& given, std::vector<Notice>& notices) {
  if (given == kClustersAsMolecules) return {};
  if (!given.empty()) {
    const std::vector<std::string> names = atomColumnNames(frame);
    if (std::ranges::count(names, given) > 0) return {given};
    throw InputError(fmt::format("{}: there is no column '{}' to tell the molecules by; its columns are {}", frame.file,
                                 given, fmt::join(names, ", ")));
  }
  MoleculeSource source{.takesFileBonds = !frame.bonds.empty() && !frame.bondsArePartial};
  for (const MoleculeColumn& known : kMoleculeColumns) {
    const Column* column = frame.extras.find(known.name);
    if (source.column.empty() && column != nullptr && tellsAtomsApart(*column)) source.column = known.name;
  }
  Notice notice = Notice::info(Notice::Topic::Bonds, fmt::format("Molecules are told apart by {}.", source.words()));
  if (source == MoleculeSource() && frame.extras.find("residue_number") != nullptr)
    notice.text += " If each residue is one, give --molecules residue_number.";
  notices.push_back(std::move(notice));
  return source;
}

std::vector<std::int32_t> moleculesOfNodes(const Sample& sample, const MoleculeSource& source) {
  if (source == MoleculeSource()) return {};
  const Frame& frame = sample.frame();
  std::vector<std::int32_t> ofAtoms(frame.atomCount(), -1);
  if (const auto column = atomColumn(frame, source.column)) numberByColumn(*column, ofAtoms);
  if (source.takesFileBonds) numberByBonds(frame, ofAtoms);
  std::vector<std::int32_t> ofNodes(sample.nodeCount());
  for (std::size_t node = 0; node < ofNodes.size(); ++node) ofNodes[node] = ofAtoms[sample.atomOf(node)];
  return ofNodes;
}

}  // namespace meander
