#include "core/io/md/tpr_topology.hpp"

#include "core/io/md/tpr_interactions.hpp"
#include "core/model/elements.hpp"

namespace meander::io {
namespace {

constexpr std::int32_t kTprWithBornRadii = 60;
constexpr std::int32_t kTprWithResidueNumbers = 63;
constexpr std::int32_t kTprWithCorrectionMaps = 65;
constexpr std::int32_t kTprWithIntermolecularBonds = 103;
constexpr std::int32_t kTprWithoutImplicitSolvent = 113;
constexpr std::int32_t kTprWithExclusionGroup = 120;
constexpr std::int32_t kTprWithoutAtomTypes = 128;

/// Atoms are grouped for thermostats, for freezing, for output and so on.
constexpr int kTprGroupings = 10;

std::vector<std::string_view> readTprSymbols(const TprFields& fields) {
  std::vector<std::string_view> symbols(fields.count(8, "names"));
  for (std::string_view& symbol : symbols) symbol = fields.text("a name");
  return symbols;
}

TprTopology::Atom readTprAtom(const TprFields& fields, std::size_t residueCount) {
  TprTopology::Atom atom{.mass = fields.real("a mass"), .charge = fields.real("a charge")};
  fields.skipReals(2, "the mass and charge of state B");
  fields.cursor.bytes(2 * fields.padded(sizeof(std::uint16_t)), "an atom's types");
  fields.skipIntegers(1, "the kind of particle");
  atom.residue = fields.index(residueCount, "an atom's residue");
  if (const auto element = elementWithNumber(fields.next<std::int32_t>("an atomic number")))
    atom.element = element->symbol;
  return atom;
}

TprTopology::Molecule readTprMolecule(const TprFields& fields, std::span<const std::string_view> symbols) {
  const auto name = [&] { return symbols[fields.index(symbols.size(), "the index of a name")]; };
  fields.skipIntegers(1, "a molecule's name");
  TprTopology::Molecule molecule;
  molecule.atoms.resize(fields.count(4 * fields.realBytes + 28, "atoms"));
  const std::size_t residueCount = fields.count(4, "residues");
  for (TprTopology::Atom& atom : molecule.atoms) atom = readTprAtom(fields, residueCount);
  for (TprTopology::Atom& atom : molecule.atoms) atom.name = name();
  fields.skipIntegers(2 * molecule.atoms.size(), "the names of the atoms' types");
  for (std::int32_t place = 0; molecule.residues.size() < residueCount; ++place) {
    TprTopology::Residue& residue = molecule.residues.emplace_back(TprTopology::Residue{name(), place + 1});
    if (fields.version < kTprWithResidueNumbers) continue;
    residue.number = fields.next<std::int32_t>("a residue's number");
    fields.cursor.bytes(fields.padded(1), "an insertion code");
  }
  molecule.bonds = readTprBonds(fields, molecule.atoms.size());
  // Both are ranges, stored as their starts and one end.
  fields.skipIntegers(fields.count(4, "charge groups") + 1, "charge groups");
  const std::size_t exclusionLists = fields.count(4, "lists of exclusions");
  fields.skipIntegers(exclusionLists + 1 + fields.count(4, "exclusions"), "exclusions");
  return molecule;
}

std::vector<TprTopology::Block> readTprBlocks(const TprFields& fields, std::span<const TprTopology::Molecule> molecules,
                                              std::size_t atomCount) {
  std::vector<TprTopology::Block> blocks;
  std::size_t atomsLeft = atomCount;
  for (std::size_t left = fields.count(20, "molecule blocks"); left > 0; --left) {
    const std::int32_t molecule = fields.index(molecules.size(), "a type of molecule");
    const std::size_t atoms = molecules[molecule].atoms.size();
    const std::size_t most = atoms > 0 ? atomsLeft / atoms : std::numeric_limits<std::int32_t>::max();
    const std::size_t copies =
        fields.within(0, static_cast<std::int32_t>(most), "a number of molecules that the system has atoms for");
    fields.skipIntegers(1, "a molecule's number of atoms");
    fields.skipList(3 * fields.realBytes, "restrained positions");
    fields.skipList(3 * fields.realBytes, "restrained positions of state B");
    atomsLeft -= copies * atoms;
    if (atoms > 0) blocks.push_back({molecule, copies});
  }
  if (atomsLeft > 0) {
    throw InputError(fields.cursor.located(
        0, fmt::format("the molecules have only {} of the system's {} atoms", atomCount - atomsLeft, atomCount)));
  }
  fields.expect(static_cast<std::int32_t>(atomCount), "the system's number of atoms");
  return blocks;
}

void skipTprAtomTypes(const TprFields& fields) {
  std::size_t reals = 0;
  if (fields.version < kTprWithoutImplicitSolvent) reals = fields.version < kTprWithBornRadii ? 3 : 5;
  fields.skipList(4 + reals * fields.realBytes, "atom types");
}

void skipTprCorrectionMaps(const TprFields& fields) {
  const std::size_t maps = fields.count(1, "CMAP grids");
  // Without grids, old versions leave any number here.
  if (maps == 0) return fields.skipIntegers(1, "the width of a CMAP grid");
  const std::size_t width = fields.within(0, 1 << 16, "the width of a CMAP grid");
  for (std::size_t map = 0; map < maps; ++map) fields.skipReals(4 * width * width, "a CMAP grid");
}

void skipTprGroups(const TprFields& fields, std::size_t atomCount) {
  for (int grouping = 0; grouping < kTprGroupings; ++grouping) fields.skipList(4, "groups");
  fields.skipList(4, "names of groups");
  for (int grouping = 0; grouping < kTprGroupings; ++grouping) fields.skipList(fields.padded(1), "grouped atoms");
  if (fields.version < kTprWithExclusionGroup) return;
  fields.skipIntegers(fields.within<std::uint64_t>(0, atomCount, "a number of excluded atoms"), "excluded atoms");
}

}  // namespace

TprTopology readTprTopology(const TprFields& fields, std::size_t atomCount) {
  const std::vector<std::string_view> symbols = readTprSymbols(fields);
  fields.skipIntegers(1, "the system's name");
  skipTprForceField(fields);
  TprTopology topology;
  for (std::size_t left = fields.count(4, "types of molecule"); left > 0; --left)
    topology.molecules.push_back(readTprMolecule(fields, symbols));
  topology.blocks = readTprBlocks(fields, topology.molecules, atomCount);
  if (fields.version >= kTprWithIntermolecularBonds && fields.flag("whether molecules are bonded to each other"))
    topology.intermolecularBonds = readTprBonds(fields, atomCount);
  if (fields.version < kTprWithoutAtomTypes) skipTprAtomTypes(fields);
  if (fields.version >= kTprWithCorrectionMaps) skipTprCorrectionMaps(fields);
  skipTprGroups(fields, atomCount);
  return topology;
}

}  // namespace meander::io
