// Chemfiles 0.10 is not used here: it trusts a TPR file's counts, and stops at GROMACS 2024. The layout is that of
// GROMACS's src/gromacs/fileio/tpxio.cpp.
#include "core/io/formats/format.hpp"
#include "core/io/limits.hpp"
#include "core/io/md/atom_list.hpp"
#include "core/io/md/tpr_topology.hpp"
#include "core/io/parsing/atom_types.hpp"

namespace meander::io {
namespace {

constexpr std::int32_t kOldestTpr = 58;  // GROMACS 4.0
constexpr std::int32_t kTprWithoutStep = 62;
constexpr std::int32_t kTprWithOneThermostatValue = 69;
constexpr std::int32_t kTprWithLambdaState = 79;
constexpr std::int32_t kTprWithBodySize = 119;
constexpr std::int32_t kTprGenerationWithBodySize = 27;
constexpr std::int32_t kNewestTpr = 138;  // GROMACS 2026

constexpr std::string_view kTprAdvice =
    "use the run's GRO file, or write one with 'gmx editconf -f FILE.tpr -o FILE.gro'";

struct TprHeader {
  std::size_t atomCount = 0;
  std::size_t thermostatCount = 0;
  bool hasBox = false;
};

void checkTprBodySize(const TprFields& fields) {
  const auto declared = fields.next<std::uint64_t>("the size of the body");
  const std::size_t found = fields.bytesLeft();
  if (declared > found) {
    throw CutOff(
        fields.cursor.located(0, fmt::format("the file is cut off: its body has {} of {} bytes", found, declared)));
  }
  // They wrote four bytes for each, and no release reads that.
  if (4 * declared == found) {
    throw InputError(
        fields.cursor.located(0, fmt::format("the files of GROMACS 2020's betas are not read; {}", kTprAdvice)));
  }
}

/// Starts behind the version, and sets `fields` to the encoding of the body.
TprHeader readTprHeader(TprFields& fields) {
  // Versions 77 to 79 have the tag of the branch before the generation.
  if (fields.version >= 77 && fields.version <= 79) fields.text("the tag");
  const auto generation = fields.next<std::int32_t>("the generation");
  if (fields.version >= 81) fields.text("the tag");
  TprHeader header{.atomCount = fields.count(3 * fields.realBytes, "atoms"),
                   .thermostatCount = fields.count(fields.realBytes, "thermostats")};
  if (fields.version < kTprWithoutStep) fields.cursor.bytes(4 + fields.realBytes, "the step and the time");
  if (fields.version >= kTprWithLambdaState) fields.skipIntegers(1, "the state of lambda");
  fields.skipReals(1, "lambda");
  fields.flag("whether there are run parameters");
  if (!fields.flag("whether there is a topology") || !fields.flag("whether there are positions"))
    throw InputError(fields.cursor.located(0, "the file lacks a topology or positions"));
  fields.flag("whether there are velocities");
  fields.flag("whether there are forces");
  header.hasBox = fields.flag("whether there is a box");
  fields.isXdr = fields.version < kTprWithBodySize || generation < kTprGenerationWithBodySize;
  if (!fields.isXdr) checkTprBodySize(fields);
  return header;
}

/// Copies of a molecule take no room for their bonds, so the file's size does not bound these.
void addTprBonds(const Cursor& cursor, const TprTopology& topology, Frame& frame) {
  std::size_t count = topology.intermolecularBonds.size();
  for (const auto& [molecule, copies] : topology.blocks) count += copies * topology.molecules[molecule].bonds.size();
  if (count > kMaxCopiedBondsPerAtom * frame.atomCount()) {
    throw LimitError(cursor.located(0, fmt::format("{} bonds among {} atoms pass the limit of {} for each atom", count,
                                                   frame.atomCount(), kMaxCopiedBondsPerAtom)));
  }
  frame.bonds = topology.intermolecularBonds;
  frame.bonds.reserve(count);
  std::int32_t start = 0;
  for (const TprTopology::Block& block : topology.blocks) {
    const TprTopology::Molecule& molecule = topology.molecules[block.molecule];
    for (std::size_t copy = 0; copy < block.copies; ++copy) {
      for (const auto& [first, second] : molecule.bonds) frame.bonds.push_back({start + first, start + second});
      start += static_cast<std::int32_t>(molecule.atoms.size());
    }
  }
}

/// Residues get the numbers of the run's GRO file: those that are whole molecules count on behind all others.
AtomList listTprAtoms(const TprTopology& topology) {
  const bool isOneMolecule = topology.blocks.size() == 1 && topology.blocks[0].copies == 1;
  const auto isRenumbered = [&](const auto& molecule) { return !isOneMolecule && molecule.residues.size() == 1; };
  std::int64_t lastNumber = 0;
  for (const TprTopology::Molecule& molecule : topology.molecules) {
    if (isRenumbered(molecule)) continue;
    for (const auto& residue : molecule.residues) lastNumber = std::max<std::int64_t>(lastNumber, residue.number);
  }
  AtomList atoms;
  for (const TprTopology::Block& block : topology.blocks) {
    const TprTopology::Molecule& molecule = topology.molecules[block.molecule];
    for (std::size_t copy = 0; copy < block.copies; ++copy) {
      if (isRenumbered(molecule)) ++lastNumber;
      for (const TprTopology::Atom& atom : molecule.atoms) {
        const TprTopology::Residue& residue = molecule.residues[atom.residue];
        atoms.add({.name = atom.name,
                   .element = atom.element,
                   .residue = residue.name,
                   .residueNumber = isRenumbered(molecule) ? lastNumber : residue.number,
                   .mass = atom.mass,
                   .charge = atom.charge});
      }
    }
  }
  return atoms;
}

/// From 1, in the column that LAMMPS has for them.
void addTprMolecules(const TprTopology& topology, Frame& frame) {
  std::vector<std::int64_t> numbers;
  std::int64_t number = 0;
  for (const auto& [molecule, copies] : topology.blocks) {
    for (std::size_t copy = 0; copy < copies; ++copy)
      numbers.insert(numbers.end(), topology.molecules[molecule].atoms.size(), ++number);
  }
  frame.columnNames.emplace_back("mol");
  frame.extras.columns.push_back({"mol", std::move(numbers)});
}

/// Stops behind the positions. The run's parameters, which change with every release, come later.
Frame readTprSystem(TprFields& fields) {
  const TprHeader header = readTprHeader(fields);
  Triple<Vec3> box{};
  if (header.hasBox) {
    for (int axis = 0; axis < 3; ++axis) box[axis] = fields.vector("a vector of the box");
    fields.skipReals(18, "the box's shape and velocity");
  }
  fields.skipReals((fields.version < kTprWithOneThermostatValue ? 2 : 1) * header.thermostatCount, "the thermostats");
  const TprTopology topology = readTprTopology(fields, header.atomCount);

  Frame frame;
  frame.lengthUnit = "nm";
  frame.positions.resize(header.atomCount);
  for (Vec3& position : frame.positions) position = fields.vector("a position");
  finishCoordinates(fields.cursor, box, frame);
  addTprBonds(fields.cursor, topology, frame);
  listTprAtoms(topology).moveInto(fields.cursor, frame);
  addTprMolecules(topology, frame);
  assignElements(frame);
  return frame;
}

class TprReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) override { cursor.skipToEnd(); }

  Frame parse(Cursor& cursor, std::size_t) override {
    TprFields fields{{cursor, std::endian::big}};
    const std::string writer = excerpt(fields.text("the version of GROMACS"));
    fields.realBytes = fields.next<std::uint32_t>("the precision");
    if (fields.realBytes != sizeof(float) && fields.realBytes != sizeof(double))
      throw InputError(cursor.located(0, fmt::format("expected reals of 4 or 8 bytes, found {}", fields.realBytes)));
    fields.version = fields.next<std::int32_t>("the version");
    if (fields.version < kOldestTpr) {
      throw InputError(
          cursor.located(0, fmt::format("the file is of {}, older than GROMACS 4.0; {}", writer, kTprAdvice)));
    }
    try {
      return readTprSystem(fields);
    } catch (const InputError& error) {
      // Most releases leave the topology's layout alone, so a newer file is worth a try.
      if (fields.version <= kNewestTpr) throw;
      throw InputError(
          fmt::format("{}. The file is of {}, newer than GROMACS 2026; {}", error.what(), writer, kTprAdvice));
    }
  }
};

bool looksLikeTpr(std::string_view head) {
  return head.size() > 16 && head.starts_with(std::string_view("\0\0\0", 3)) && head.substr(8, 8) == "VERSION ";
}

}  // namespace

const Format kTpr{"tpr", "GROMACS TPR", "*.tpr", looksLikeTpr, makeReader<TprReader>, true};

}  // namespace meander::io
