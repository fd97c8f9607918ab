#include <fmt/format.h>

#include <map>

#include "core/io/formats/format.hpp"
#include "core/io/md/atom_list.hpp"
#include "core/io/md/chemfiles.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/io/parsing/rows.hpp"

namespace meander::io {
namespace {

bool endsSdfRecord(std::string_view line) { return line.starts_with("$$$$"); }
bool endsMolBlock(std::string_view line) { return line.starts_with("M  END") || endsSdfRecord(line); }

bool isV3000(std::string_view counts) { return counts.find("V3000") != std::string_view::npos; }

/// Of atoms and of bonds.
std::pair<std::int64_t, std::int64_t> v2000Counts(Cursor& cursor, std::string_view counts) {
  const std::int64_t atoms = cursor.atomCount(trimmed(counts.substr(0, 3)));
  return {atoms, cursor.atomCount(trimmed(counts.substr(3, 3)))};
}

/// Joins the lines that a closing dash continues, and leaves out their prefix "M  V30".
std::string v3000Line(Cursor& cursor) {
  std::string joined = "-";
  while (joined.ends_with('-')) {
    joined.pop_back();
    const std::string_view line = cursor.line("a line that starts with M  V30");
    if (!line.starts_with("M  V30 ")) cursor.failExpecting("a line that starts with M  V30", line);
    joined += line.substr(7);
  }
  return joined;
}

/// The layout for more than 999 atoms, which chemfiles does not read.
Frame readV3000(Cursor& cursor) {
  Frame frame;
  frame.lengthUnit = "Å";
  AtomList atoms;
  std::map<std::int64_t, std::int32_t> atomOfId;
  const auto atomOf = [&](std::string_view id) {
    const auto found = atomOfId.find(cursor.integer(id, "an atom's number"));
    if (found == atomOfId.end()) cursor.failExpecting("the number of a listed atom", id);
    return found->second;
  };
  std::string block;
  for (std::string line = v3000Line(cursor); trimmed(line) != "END CTAB"; line = v3000Line(cursor)) {
    const Words words = splitWords(line);
    if (words.size() >= 2 && (words[0] == "BEGIN" || words[0] == "END")) {
      block = words[0] == "BEGIN" ? words[1] : std::string_view();
    } else if (block == "ATOM") {
      if (words.size() < 5) cursor.failExpecting("an atom's number, element, x, y and z", line);
      atomOfId[cursor.integer(words[0], "an atom's number")] = static_cast<std::int32_t>(frame.atomCount());
      frame.positions.push_back({cursor.real(words[2], "x"), cursor.real(words[3], "y"), cursor.real(words[4], "z")});
      atoms.add({.name = words[1], .element = words[1]});
    } else if (block == "BOND") {
      if (words.size() < 4) cursor.failExpecting("a bond's number, kind and two atoms", line);
      if (atomOf(words[2]) != atomOf(words[3])) frame.bonds.push_back({atomOf(words[2]), atomOf(words[3])});
    }
  }
  finishCoordinates(cursor, {}, frame);
  std::move(atoms).moveInto(cursor, frame);
  return frame;
}

class SdfReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  /// A MOL file is one record without its closing line.
  void skim(Cursor& cursor, std::size_t) override {
    const std::string_view counts = countsLine(cursor);
    if (isV3000(counts)) {
      if (!skipTo<endsMolBlock>(cursor))
        throw CutOff(cursor.located(cursor.place().lines + 1, "cut off: expected M  END"));
    } else {
      const auto [atoms, bonds] = v2000Counts(cursor, counts);
      for (std::int64_t row = 0; row < atoms + bonds && !endsMolBlock(cursor.peekLine()); ++row)
        cursor.line("an atom or a bond");
    }
    resynchronise(cursor);
  }

  Frame parse(Cursor& cursor, std::size_t) override {
    const std::string_view counts = countsLine(cursor);
    if (isV3000(counts)) return readV3000(cursor);
    const auto [atoms, bonds] = v2000Counts(cursor, counts);
    std::string record = fmt::format("\n\n\n{}\n", counts);
    std::vector<Vec3> positions;
    for (std::int64_t row = 0; row < atoms + bonds; ++row) {
      const std::string_view line = cursor.line(row < atoms ? "an atom" : "a bond");
      if (line.size() < (row < atoms ? 32 : 9) || endsMolBlock(line))
        cursor.failExpecting(row < atoms ? "an atom" : "a bond", line);
      const auto coordinate = [&](std::size_t at) { return cursor.real(trimmed(line.substr(at, 10)), "a coordinate"); };
      if (row < atoms) positions.push_back({coordinate(0), coordinate(10), coordinate(20)});
      record += fmt::format("{:<34}\n", line);
    }
    Frame frame = decodeWithChemfiles(cursor, {"SDF", "Å", true}, {record, "M  END\n$$$$\n"});
    // Chemfiles does not round a decimal to the nearest double, as the other readers do.
    if (frame.atomCount() == positions.size()) frame.positions = std::move(positions);
    return frame;
  }

  bool resynchronise(Cursor& cursor) override {
    if (skipTo<endsSdfRecord>(cursor)) cursor.line({});
    return hasMore(cursor);
  }

 private:
  static std::string_view countsLine(Cursor& cursor) {
    for (int line = 0; line < 3; ++line) cursor.line("the three lines of the header");
    const std::string_view counts = cursor.line("the numbers of atoms and bonds");
    if (counts.size() < 6) cursor.failExpecting("the numbers of atoms and bonds", counts);
    return counts;
  }
};

bool looksLikeSdf(std::string_view head) {
  for (int line = 0; line < 3; ++line) popLine(head);
  const std::string_view counts = trimmed(popLine(head));
  return (counts.ends_with("V2000") || counts.ends_with("V3000")) && isDigit(counts[0]);
}

}  // namespace

const Format kSdf{"sdf", "MDL SDF or MOL", "*.sdf *.mol", looksLikeSdf, makeReader<SdfReader>};

}  // namespace meander::io
