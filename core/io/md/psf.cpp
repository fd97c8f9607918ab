// Chemfiles reads PSF through a VMD plugin, which cuts names short, prints to standard output and trusts the counts.
#include <fmt/format.h>

#include "core/io/md/atom_list.hpp"
#include "core/io/md/topology_reader.hpp"
#include "core/io/parsing/atom_types.hpp"

namespace meander::io {
namespace {

/// Moves past the line such as "12 !NATOM", and gives its count. Empty if there is none.
std::optional<std::int64_t> findPsfSection(Cursor& cursor, std::string_view tag) {
  while (!cursor.atEnd()) {
    std::string_view line = cursor.line({});
    const std::string_view count = popWord(line);
    if (trimmed(line).starts_with(tag)) return cursor.atomCount(count);
  }
  return std::nullopt;
}

/// Number, segment, residue number, residue, name, type, charge, mass and flags. The segment may be blank.
AtomList::Atom psfAtom(Cursor& cursor, std::string_view line) {
  Words words = splitWords(line);
  const bool hasSegment =
      words.size() >= 8 && words[6].find('.') != std::string_view::npos && words[7].find('.') != std::string_view::npos;
  if (!hasSegment && words.size() >= 7 && words[5].find('.') != std::string_view::npos)
    words.insert(words.begin() + 1, "");
  if (words.size() < 8) cursor.failExpecting("an atom's number, segment, residue, name, type, charge and mass", line);
  // An insertion code may follow the residue's number.
  const std::string_view residueNumber = words[2].substr(0, words[2].find_first_not_of("-0123456789"));
  return {.name = words[4],
          .residue = words[3],
          .residueNumber = toInteger(residueNumber).value_or(0),
          .mass = cursor.real(words[7], "a mass"),
          .charge = cursor.real(words[6], "a charge")};
}

void readPsfBonds(Cursor& cursor, Frame& frame) {
  const std::int64_t count = findPsfSection(cursor, "!NBOND").value_or(0);
  const auto atomOf = [&](std::string_view word) {
    const std::int64_t number = cursor.integer(word, "an atom's number");
    if (number < 1 || number > std::ssize(frame.positions)) cursor.failExpecting("the number of a listed atom", word);
    return static_cast<std::int32_t>(number - 1);
  };
  for (std::int64_t found = 0; found < count;) {
    std::string_view line = cursor.filledLine("pairs of bonded atoms");
    for (; !isBlank(line); ++found) {
      const std::array bond{atomOf(popWord(line)), atomOf(popWord(line))};
      if (bond[0] != bond[1]) frame.bonds.push_back(bond);
    }
  }
}

class PsfReader final : public TopologyReader {
 public:
  using TopologyReader::TopologyReader;

  Frame parseAtomList(Cursor& cursor) override {
    const auto count = findPsfSection(cursor, "!NATOM");
    if (!count) throw InputError(cursor.located(0, "expected a section !NATOM, found none"));
    AtomList atoms;
    for (std::int64_t atom = 0; atom < *count; ++atom) atoms.add(psfAtom(cursor, cursor.filledLine("an atom")));
    Frame frame;
    frame.positions.resize(*count);
    finishCoordinates(cursor, {}, frame);
    readPsfBonds(cursor, frame);
    std::move(atoms).moveInto(cursor, frame);
    assignElements(frame);
    return frame;
  }
};

bool looksLikePsf(std::string_view head) {
  return trimmed(head).starts_with("PSF") && (head.find("!NTITLE") != head.npos || head.find("!NATOM") != head.npos);
}

}  // namespace

const Format kPsf{"psf", "CHARMM or NAMD topology", "*.psf", looksLikePsf, makeReader<PsfReader>};

}  // namespace meander::io
