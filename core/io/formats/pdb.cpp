#include <fmt/format.h>

#include <gemmi/pdb.hpp>
#include <map>
#include <unordered_map>

#include "core/io/formats/crystal_sites.hpp"
#include "core/io/formats/format.hpp"
#include "core/io/formats/pdb_ending.hpp"
#include "core/io/formats/space_group.hpp"
#include "core/io/parsing/rows.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kPdbCoordinatesEnd = 54;

bool isPdbEnd(std::string_view line) {
  const std::string_view record = popWord(line);
  return record == "END" || record == "ENDMDL";
}

bool isPdbAtomOrCell(std::string_view line) { return isPdbAtom(line) || line.starts_with("CRYST1"); }
bool isPdbLandmark(std::string_view line) {
  return line.starts_with("CRYST1") || line.starts_with("MODEL") || isPdbEnd(line);
}

/// Anything but what may follow the end of a model and still belong to it.
bool opensPdbFrame(std::string_view line) {
  return !(isBlank(line) || isPdbEnd(line) || line.starts_with("CONECT") || line.starts_with("MASTER") ||
           line.starts_with("TER"));
}

/// Columns `first` to `last`, counted from 1 as in the specification.
std::string_view pdbField(std::string_view line, std::size_t first, std::size_t last) {
  return trimmed(line.substr(std::min(first - 1, line.size()), last - first + 1));
}

struct PdbCrystal {
  CellParameters parameters{};
  std::optional<Cell> cell;
  std::string spaceGroup;
};

PdbCrystal readCryst1(Cursor& cursor, std::string_view line) {
  constexpr std::size_t kStarts[] = {7, 16, 25, 34, 41, 48, 55};
  PdbCrystal crystal{.spaceGroup = std::string(pdbField(line, 56, 66))};
  for (std::size_t k = 0; k < 6; ++k) {
    const std::string_view field = pdbField(line, kStarts[k], kStarts[k + 1] - 1);
    crystal.parameters[k] = k >= 3 && field.empty() ? 90 : cursor.real(field, "the cell in CRYST1");
  }
  crystal.cell = crystalCell(cursor, crystal.parameters);
  return crystal;
}

/// Of full width, and in ASCII.
std::string plainPdbRecord(std::string_view line) {
  std::string record(line.substr(0, 78));
  if (record.ends_with('\r')) record.pop_back();
  record.resize(78, ' ');
  std::ranges::replace_if(record, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return record;
}

/// The frame's atoms and bonds, made fit for gemmi. That reads a bad number as 0, so numbers are checked here; and it
/// regroups atoms by residue, so residues are blanked to keep the file's order. They go to `sites`, as do the elements,
/// which gemmi would guess where they are missing. A model without bonds takes `sharedBonds`.
std::string pdbRecords(Cursor& cursor, std::string_view sharedBonds, Sites& sites, Frame& frame) {
  std::string records;
  char conformer = ' ';
  bool otherConformers = false;
  bool copies = false;
  bool takesSharedBonds = true;
  while (!cursor.atEnd()) {
    const std::string_view line = cursor.line({});
    if (cursor.lineNumber() % 65536 == 0) cursor.progress().throwIfStopped();
    if (trimmed(line) == "END") takesSharedBonds = false;  // What follows is another entry.
    copies = copies || (line.starts_with("MTRIX") && pdbField(line, 60, 60).empty());
    if (!isPdbAtom(line) && !line.starts_with("CONECT")) {
      // Records start with a capital. Anything else near the atoms may be one of them, damaged.
      const bool record = isBlank(line) || line[0] == '#' || (line[0] >= 'A' && line[0] <= 'Z');
      if (!record && (!records.empty() || line.find("ATOM ") != line.npos || line.find("HETATM") != line.npos)) {
        cursor.failExpecting("a record such as ATOM", line);
      }
      continue;
    }
    std::string record = plainPdbRecord(line);
    takesSharedBonds = takesSharedBonds && isPdbAtom(line);
    if (isPdbAtom(line)) {
      if (line.size() < kPdbCoordinatesEnd) cursor.failExpecting("an atom's x, y and z in columns 31 to 54", line);
      for (std::size_t first = 31; first < kPdbCoordinatesEnd; first += 8) {
        const std::string_view field = pdbField(line, first, first + 7);
        cursor.real(field, "a coordinate");
        if (field.find_first_of("dD") != field.npos) cursor.failExpecting("a plain decimal coordinate", field);
      }
      if (conformer == ' ') conformer = record[16];
      if (record[16] != ' ' && record[16] != conformer && toReal(pdbField(line, 55, 60)).value_or(1) < 1) {
        otherConformers = true;
        continue;
      }
      sites.residues.emplace_back(pdbField(record, 18, 21));
      sites.symbols.emplace_back(pdbField(record, 77, 78));
      record.replace(17, 10, "UNK A   1 ").replace(72, 4, 4, ' ');
    }
    records.append(record).push_back('\n');
  }
  while (takesSharedBonds && !sharedBonds.empty()) records.append(plainPdbRecord(popLine(sharedBonds))).push_back('\n');
  if (otherConformers) {
    frame.notices.push_back(
        Notice::info(Notice::Topic::File, fmt::format("Of alternate locations, only {} is read.", conformer)));
  }
  if (copies) {
    frame.notices.push_back(
        Notice::warning(Notice::Topic::File, "The copies that MTRIX records describe are not made."));
  }
  return records;
}

Sites pdbSites(Cursor& cursor, std::string_view sharedBonds, Frame& frame) {
  Sites sites;
  const gemmi::Structure structure =
      gemmi::read_pdb_string(pdbRecords(cursor, sharedBonds, sites, frame), cursor.path());
  constexpr std::int32_t kAmbiguous = -1;
  std::unordered_map<int, std::int32_t> siteOfSerial;
  for (const gemmi::const_CRA entry : structure.models[0].all()) {
    const gemmi::Atom& atom = *entry.atom;
    if (!structure.conect_map.empty()) {
      const auto [known, isNew] = siteOfSerial.emplace(atom.serial, static_cast<std::int32_t>(sites.positions.size()));
      if (!isNew) known->second = kAmbiguous;
    }
    sites.positions.push_back({atom.pos.x, atom.pos.y, atom.pos.z});
    sites.names.push_back(atom.name);
    sites.occupancies.push_back(std::round(atom.occ * 1e4) / 1e4);
  }
  const auto siteOf = [&](int serial) { return siteOfSerial.contains(serial) ? siteOfSerial[serial] : kAmbiguous; };
  bool lost = false;
  for (const auto& [serial, partners] : structure.conect_map) {
    for (const int partner : partners) {
      const std::array bond{siteOf(serial), siteOf(partner)};
      const bool known = bond[0] != kAmbiguous && bond[1] != kAmbiguous;
      if (known && bond[0] != bond[1]) sites.bonds.push_back(bond);
      lost = lost || !known;
    }
  }
  if (lost) {
    frame.notices.push_back(Notice::warning(
        Notice::Topic::Bonds, "CONECT records that name a missing or repeated atom number are left out."));
  }
  return sites;
}

class PdbReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void survey(ByteSource& source, const Progress& progress) override { ending_ = readPdbEnding(source, progress); }

  /// A frame runs past its END or ENDMDL, which CONECT records may follow, up to what opens the next.
  void skim(Cursor& cursor, std::size_t index) override {
    bool hasAtoms = false;
    bool ended = false;
    while (!ended && (hasAtoms ? skipTo<isPdbLandmark>(cursor) : skipTo<isPdbAtomOrCell>(cursor))) {
      if (cursor.peekLine().starts_with("MODEL")) break;
      const std::string_view line = cursor.line({});
      if (line.starts_with("CRYST1")) setCrystal(index, readCryst1(cursor, line));
      hasAtoms = hasAtoms || isPdbAtom(line);
      ended = isPdbEnd(line);
    }
    if (ended) skipTo<opensPdbFrame>(cursor);
    if (index == 0 && crystalFrom_[0].parameters == CellParameters{} && !ending_.cell.empty()) {
      cellsFollow_ = true;
      setCrystal(0, readCryst1(cursor, ending_.cell));
    }
    while (ended && cellsFollow_ && cursor.peekLine().starts_with("CRYST1")) {
      setCrystal(index, readCryst1(cursor, cursor.line({})));
      skipTo<opensPdbFrame>(cursor);
    }
    if (!hasAtoms || (!ended && framesEnd_)) {
      throw CutOff(cursor.located(cursor.place().lines + 1, hasAtoms ? "cut off: expected END or ENDMDL after the atoms"
                                                                     : "expected ATOM or HETATM records, found none"));
    }
    if (!ended && cursor.atEnd()) cursor.skipToEnd();
    framesEnd_ = ended;
  }

  Frame parse(Cursor& cursor, std::size_t index) override {
    Frame frame;
    const PdbCrystal& crystal = std::prev(crystalFrom_.upper_bound(index))->second;
    frame.cell = crystal.cell;
    std::vector<SymmetryOperation> operations;
    if (frame.cell && !crystal.spaceGroup.empty()) {
      operations = operationsOfSpaceGroup(crystal.spaceGroup, "", crystal.parameters, frame);
      if (operations.empty()) {
        frame.notices.push_back(Notice::warning(
            Notice::Topic::File, fmt::format("The space group {} is unknown, so only the listed atoms are read.",
                                             excerpt(crystal.spaceGroup))));
      }
    }
    expandSites(cursor, pdbSites(cursor, ending_.bonds, frame), operations, frame);
    frame.bondsArePartial = true;
    return frame;
  }

  Frame parseAtomList(Cursor& cursor) override {
    Frame frame;
    frame.cell = crystalFrom_[0].cell;
    Sites sites = pdbSites(cursor, ending_.bonds, frame);
    sites.areDistinct = true;
    expandSites(cursor, sites, {}, frame);
    frame.bondsArePartial = true;
    return frame;
  }

  bool resynchronise(Cursor& cursor) override {
    while (!isPdbAtom(cursor.line("an atom"))) continue;
    while (!cursor.peekLine().starts_with("MODEL") && !isPdbEnd(cursor.line("END"))) continue;
    return hasMore(cursor);
  }

  bool hasMore(Cursor& cursor) override {
    const Place start = cursor.place();
    const bool more = !(ending_.isClosed && start.offset >= ending_.offset) && skipTo<opensPdbFrame>(cursor);
    cursor.moveTo(start);
    return more;
  }

 private:
  void setCrystal(std::size_t index, const PdbCrystal& crystal) {
    const PdbCrystal& before = crystalFrom_.rbegin()->second;
    if (crystal.parameters != before.parameters || crystal.spaceGroup != before.spaceGroup)
      crystalFrom_[index] = crystal;
  }

  PdbEnding ending_;
  bool cellsFollow_ = false;  ///< The writer puts CRYST1 behind the model that it belongs to.
  std::map<std::size_t, PdbCrystal> crystalFrom_{{0, {}}};
  bool framesEnd_ = false;  ///< The writer closes its frames, so one that is left open is unfinished.
};

bool looksLikePdb(std::string_view head) {
  const bool archived = head.starts_with("HEADER    ");  // Its remarks can fill the whole head.
  while (!head.empty()) {
    const std::string_view line = popLine(head);
    if (line.starts_with("CRYST1") || (archived && line.starts_with("REMARK"))) return true;
    if (isPdbAtom(line) && toReal(pdbField(line, 31, 38))) return true;
  }
  return false;
}

}  // namespace

const Format kPdb{"pdb", "Protein Data Bank", "*.pdb *.ent", looksLikePdb, makeReader<PdbReader>};

}  // namespace meander::io
