#include "core/io/formats/lammps_data_sections.hpp"

#include <fmt/ranges.h>

#include <set>

#include "core/io/formats/lammps_common.hpp"

namespace meander::io {
namespace {

bool startsWithLetter(std::string_view line) {
  line = trimmed(line);
  return !line.empty() && isLetter(line[0]);
}

bool isBlankOrComment(std::string_view line) {
  const auto first = std::ranges::find_if(line, [](unsigned char c) { return c > ' '; });
  return first == line.end() || *first == '#';
}

std::string singleSpaced(std::string_view line) {
  return fmt::to_string(fmt::join(splitWords(beforeComment(line)), " "));
}

std::size_t findAnyKeyword(std::string_view line) { return startsWithLetter(line) ? 0 : std::string_view::npos; }

/// Other sections cannot be skipped by their length, since fixes add their own and Bodies records span lines.
std::size_t findWantedKeyword(std::string_view line) {
  if (!startsWithLetter(line)) return std::string_view::npos;
  const std::string name = singleSpaced(line);
  const bool wanted =
      name == "Atoms" || name == "Bonds" || name == "Masses" || name == "Atom Type Labels" || name == "Velocities";
  return wanted ? 0 : std::string_view::npos;
}

/// Moves to the next line that holds more than a comment.
bool skipComments(Cursor& cursor) {
  while (!cursor.atEnd() && isBlankOrComment(cursor.peekLine())) cursor.line({});
  return !cursor.atEnd();
}

/// write_data ends its title with "timestep = 100, units = metal".
void readDataTitle(std::string_view line, Frame& frame) {
  // A title that was pasted may have other blanks, and must not lose its units for that.
  std::string plain(line);
  std::ranges::replace_if(plain, [](unsigned char c) { return c < ' ' || c > '~'; }, ' ');
  const std::string spaced = fmt::to_string(fmt::join(splitWords(plain), " "));
  const std::string_view title = spaced;
  const auto valueOf = [&](std::string_view key) {
    const std::size_t at = title.find(key);
    std::string_view rest = at == std::string_view::npos ? "" : title.substr(at + key.size());
    rest = rest.substr(0, rest.find(','));
    return popWord(rest);
  };
  frame.timestep = toInteger(valueOf("timestep ="));
  setUnitStyle(frame, valueOf("units ="));
}

void readDataHeader(Cursor& cursor, DataSections& sections, Frame& frame) {
  LammpsBox box;
  Cell general{.vectors = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  bool isGeneral = false;
  Triple<bool> given{};
  while (skipComments(cursor)) {
    const std::string line = singleSpaced(cursor.peekLine());
    const auto numbersBefore = [&](std::string_view keyword, std::initializer_list<double*> targets) {
      if (!line.ends_with(keyword)) return false;
      cursor.line({});
      std::vector<double> values(targets.size());
      cursor.reals(line.substr(0, line.size() - keyword.size()), values, keyword);
      for (std::size_t k = 0; k < values.size(); ++k) *targets.begin()[k] = values[k];
      return true;
    };
    bool known = numbersBefore("xy xz yz", {&box.xy, &box.xz, &box.yz}) ||
                 numbersBefore("abc origin", {&general.origin.x, &general.origin.y, &general.origin.z});
    for (int axis = 0; axis < 3 && !known; ++axis) {
      Vec3& edge = general.vectors[axis];
      const bool isEdge = numbersBefore(std::array{"avec", "bvec", "cvec"}[axis], {&edge.x, &edge.y, &edge.z});
      known =
          isEdge || numbersBefore(std::array{"xlo xhi", "ylo yhi", "zlo zhi"}[axis], {&box.low[axis], &box.high[axis]});
      isGeneral = isGeneral || isEdge;
      given[axis] = given[axis] || known;
    }
    if (known) continue;
    if (startsWithLetter(line)) break;
    cursor.line({});
    std::string_view keyword = line;
    const std::string_view count = popWord(keyword);
    keyword = trimmed(keyword);
    if (keyword.empty() || !startsWithLetter(keyword))
      cursor.failExpecting("a count or the box, with its keyword", line);
    const std::int64_t declared = keyword == "atoms" ? cursor.atomCount(count) : cursor.integer(count, keyword);
    if (declared < 0) cursor.failExpecting("a count of 0 or more", line);
    sections.counts[std::string(keyword)] = declared;
  }
  if (!sections.counts.contains("atoms")) cursor.fail("expected a header line such as \"100 atoms\", found none");
  Cell cell = isGeneral ? general : box.cell(cursor);
  cell.periodic = {true, true, true};
  setCell(cursor, frame, cell);
  noteMissingBoundaries(frame);
  for (int axis = 0; axis < 3; ++axis) {
    if (given[axis]) continue;
    frame.notices.push_back(Notice::warning(
        Notice::Topic::Cell, fmt::format("The file gives no {} bounds, so the box is 1 wide there.", axisName(axis))));
  }
}

/// Rows of a type and its value. A type may be a label, so such a row can start with a letter as a keyword does.
void readMasses(Cursor& cursor, DataSections& sections) {
  while (skipComments(cursor)) {
    const Words ahead = splitWords(beforeComment(cursor.peekLine()));
    if (ahead.empty() || (isLetter(ahead[0][0]) && (ahead.size() < 2 || !toReal(ahead[1])))) return;
    const std::string_view line = cursor.line({});
    const double mass = cursor.real(ahead.size() > 1 ? ahead[1] : "", "the mass");
    const Words remark = splitWords(line.substr(std::min(beforeComment(line).size() + 1, line.size())));
    sections.masses[std::string(ahead[0])] = {mass, remark.size() == 1 ? std::string(remark[0]) : ""};
  }
}

void readTypeLabels(Cursor& cursor, DataSections& sections) {
  while (skipComments(cursor) && !startsWithLetter(cursor.peekLine())) {
    const std::string_view line = cursor.line({});
    const Words words = splitWords(beforeComment(line));
    if (words.size() != 2) cursor.failExpecting("a type number and its label", line);
    sections.numberOfLabel[std::string(words[1])] = std::to_string(cursor.integer(words[0], "the type"));
  }
}

Rows readNumberedRows(Cursor& cursor, std::int64_t declared, std::string_view noun) {
  // LAMMPS skips the line after a keyword whatever it holds.
  if (declared > 0 && startsWithLetter(cursor.peekLine())) cursor.line({});
  Rows rows = scanRows(cursor, {findAnyKeyword, isBlankOrComment});
  const std::size_t words = rows.count > 0 ? splitWords(beforeComment(rows.at(cursor, 0).text)).size() : 0;
  requireRows(cursor, rows, declared, words, noun);
  return rows;
}

}  // namespace

std::int64_t DataSections::count(std::string_view keyword) const {
  const auto entry = counts.find(keyword);
  return entry != counts.end() ? entry->second : 0;
}

std::optional<std::string> DataSections::typeNumber(std::string_view word) const {
  if (const auto label = numberOfLabel.find(std::string(word)); label != numberOfLabel.end()) return label->second;
  const auto number = toInteger(word);
  const std::int64_t typeCount = count("atom types");
  if (!number || *number < 1 || (typeCount > 0 && *number > typeCount)) return std::nullopt;
  return std::to_string(*number);
}

DataSections readDataSections(Cursor& cursor, Frame& frame) {
  DataSections sections;
  readDataTitle(cursor.line("a title"), frame);
  readDataHeader(cursor, sections, frame);
  std::set<std::string> seen;
  for (scanRows(cursor, {findWantedKeyword}); !cursor.atEnd(); scanRows(cursor, {findWantedKeyword})) {
    const std::string_view line = cursor.line({});
    const std::string name = singleSpaced(line);
    if (!seen.insert(name).second) cursor.fail(fmt::format("a second {} section begins", name));
    if (name == "Atoms") {
      sections.styleHint = trimmed(line.substr(std::min(beforeComment(line).size() + 1, line.size())));
      sections.atoms = readNumberedRows(cursor, sections.count("atoms"), "atom");
    }
    if (name == "Bonds") sections.bonds = readNumberedRows(cursor, sections.count("bonds"), "bond");
    if (name == "Velocities" && skipComments(cursor) && !startsWithLetter(cursor.peekLine()))
      sections.velocityWidth = splitWords(beforeComment(cursor.peekLine())).size();
    if (name == "Masses") readMasses(cursor, sections);
    if (name == "Atom Type Labels") readTypeLabels(cursor, sections);
  }
  for (const char* name : {"Atoms", "Bonds"}) {
    const std::int64_t declared = sections.count(lowercase(name));
    if (declared > 0 && !seen.contains(name)) {
      throw InputError(cursor.located(
          cursor.place().lines + 1,
          fmt::format("cut off: {} {} declared, but no {} section found", declared, lowercase(name), name)));
    }
  }
  std::map<std::string, DataSections::Mass> byNumber;
  for (const auto& [type, mass] : sections.masses) byNumber[sections.typeNumber(type).value_or("")] = mass;
  sections.masses = std::move(byNumber);
  return sections;
}

bool looksLikeDataFile(std::string_view head) {
  popLine(head);
  bool counts = false;
  bool more = false;
  while (!head.empty()) {
    const std::string line = singleSpaced(popLine(head));
    counts = counts || line.ends_with(" atoms");
    more = more || line.ends_with(" atom types") || line.ends_with(" xlo xhi") || line.ends_with(" avec");
    if (startsWithLetter(line)) break;
  }
  return counts && more;
}

}  // namespace meander::io
