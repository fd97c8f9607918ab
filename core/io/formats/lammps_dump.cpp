#include <fmt/format.h>

#include <map>

#include "core/io/formats/format.hpp"
#include "core/io/formats/lammps_common.hpp"
#include "core/io/parsing/atom_columns.hpp"

namespace meander::io {
namespace {

constexpr std::string_view kItem = "ITEM:";

/// Also in mid-line: a run that is restarted after a crash appends its header to a broken row. The end of a
/// file may cut the word itself.
std::size_t findItem(std::string_view line) {
  return !line.empty() && line[0] == 'I' && kItem.starts_with(line) ? 0 : line.find(kItem);
}

constexpr RowRule kDumpRows{findItem};

/// A running simulation's file may stop inside its last number, and 5.5e-05 must not pass for 5.5. An editor may have
/// dropped the last line feed too, so the number is judged by the others in its column.
void requireWholeLastNumber(Cursor& cursor, const Rows& rows) {
  constexpr std::size_t kFewestToJudgeBy = 8;
  if (rows.count == 0 || !cursor.atEnd()) return;
  const std::string_view text = cursor.between(rows.blocks.back().begin.offset, rows.blocks.back().end);
  if (text.back() <= ' ' || cursor.place().offset != rows.blocks.back().end) return;
  const auto lastWord = [](std::string_view line) {
    line = trimmed(line);
    return line.substr(line.find_last_of(" \t\n") + 1);
  };
  const std::string_view last = lastWord(text);
  const auto value = toReal(last);
  if (!value) return;
  std::size_t others = 0;
  bool isShortest = true;
  bool isFarLarger = true;
  for (const std::string_view line : rows.sample(cursor)) {
    const std::string_view word = lastWord(line);
    const double size = std::abs(toReal(word).value_or(0));
    if (word.data() == last.data()) continue;
    others += size > 0 ? 1 : 0;
    isShortest = isShortest && last.size() + (word.starts_with('-') ? 1 : 0) < word.size();
    isFarLarger = isFarLarger && std::abs(*value) > 1000 * size;
  }
  // C writes two digits of an exponent at least.
  const bool hasHalfExponent = last.size() > 3 && last[last.size() - 3] == 'e' && last.ends_with('0');
  if (hasHalfExponent || (others >= kFewestToJudgeBy && (isShortest || isFarLarger))) {
    throw CutOff(cursor.located(cursor.place().lines + 1,
                                fmt::format("cut off: the file stops at {} without a line feed, and that number is "
                                            "unlike the others in its column",
                                            excerpt(last))));
  }
}

/// Removes `name` from the front of `item`, if it is there as whole words.
bool takeItemName(std::string_view& item, std::string_view name) {
  std::string_view rest = item;
  for (std::string_view word = popWord(name); !word.empty(); word = popWord(name)) {
    if (popWord(rest) != word) return false;
  }
  item = rest;
  return true;
}

void readDumpBox(Cursor& cursor, std::string_view flags, Frame& frame) {
  const bool general = takeItemName(flags, "abc origin");
  bool tilted = false;
  std::vector<bool> periodic;
  for (const std::string_view word : splitWords(flags)) {
    if (word == "xy" || word == "xz" || word == "yz") {
      tilted = true;
    } else if (word.size() <= 2 && word.find_first_not_of("pfsm") == std::string_view::npos) {
      const auto followsAtoms = [](char flag) { return flag == 's' || flag == 'm'; };
      if (periodic.size() < 3)
        frame.shrinkWrapped[periodic.size()] = {followsAtoms(word.front()), followsAtoms(word.back())};
      periodic.push_back(word == "pp" || word == "p");
    } else {
      cursor.failExpecting("a boundary flag such as pp or ff", word);
    }
  }
  if (periodic.empty()) {
    periodic.assign(3, true);
    noteMissingBoundaries(frame);
  }
  if (periodic.size() != 3) cursor.failExpecting("three boundary flags", flags);

  std::array<std::array<double, 4>, 3> rows{};
  for (auto& row : rows) {
    const std::size_t count = general ? 4 : tilted ? 3 : 2;
    cursor.reals(cursor.filledLine("the box bounds"), std::span(row).first(count), "the box bounds");
  }
  const auto column = [&](int k) { return Vec3{rows[0][k], rows[1][k], rows[2][k]}; };
  const auto edge = [&](int k) { return Vec3{rows[k][0], rows[k][1], rows[k][2]}; };
  Cell cell = general ? Cell{.origin = column(3), .vectors = {edge(0), edge(1), edge(2)}}
                      : LammpsBox{column(0), column(1), rows[0][2], rows[1][2], rows[2][2]}.enclosedCell(cursor);
  cell.periodic = {periodic[0], periodic[1], periodic[2]};
  setCell(cursor, frame, cell);
}

struct DumpHeader {
  Frame frame;
  std::int64_t atomCount = -1;
  std::vector<std::string> columns;
};

DumpHeader readDumpHeader(Cursor& cursor) {
  DumpHeader header;
  Frame& frame = header.frame;
  while (true) {
    const std::string_view line = cursor.filledLine("ITEM: ATOMS");
    std::string_view item = trimmed(line);
    if (item.starts_with('#')) continue;
    if (!item.starts_with(kItem)) cursor.failExpecting("a line that starts with ITEM:", line);
    item.remove_prefix(kItem.size());
    if (findItem(item) != std::string_view::npos) cursor.failExpecting("one ITEM: on the line", line);
    if (takeItemName(item, "TIMESTEP")) {
      if (frame.timestep) cursor.failExpecting("ITEM: ATOMS before the next frame", line);
      std::string_view value = cursor.filledLine("the timestep");
      cursor.step = frame.timestep = cursor.integer(popWord(value), "the timestep");
    } else if (takeItemName(item, "TIME")) {
      frame.time = cursor.real(trimmed(cursor.filledLine("the time")), "the time");
    } else if (takeItemName(item, "UNITS")) {
      frame.units = trimmed(cursor.filledLine("the unit style"));
    } else if (takeItemName(item, "NUMBER OF ATOMS")) {
      header.atomCount = cursor.atomCount(cursor.filledLine("the number of atoms"));
    } else if (takeItemName(item, "BOX BOUNDS")) {
      readDumpBox(cursor, item, frame);
    } else if (takeItemName(item, "ATOMS")) {
      if (header.atomCount < 0) cursor.failExpecting("ITEM: NUMBER OF ATOMS", line);
      if (!frame.cell) cursor.failExpecting("ITEM: BOX BOUNDS", line);
      for (const std::string_view name : splitWords(item)) header.columns.emplace_back(name);
      return header;
    } else if (takeItemName(item, "NUMBER OF") || takeItemName(item, "DIMENSION")) {
      cursor.failExpecting("a dump of atoms, not of bonds, pairs or grid cells", line);
    } else {
      scanRows(cursor, kDumpRows);  // An item that another code added.
    }
  }
}

class DumpReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t index) override {
    const DumpHeader header = readDumpHeader(cursor);
    if (!header.frame.units.empty()) unitsFrom_[index] = header.frame.units;
    const Rows rows = scanRows(cursor, kDumpRows);
    requireRows(cursor, rows, header.atomCount, header.columns.size());
    requireWholeLastNumber(cursor, rows);
  }

  Frame parse(Cursor& cursor, std::size_t index) override {
    DumpHeader header = readDumpHeader(cursor);
    Frame frame = std::move(header.frame);
    setUnitStyle(frame, std::prev(unitsFrom_.upper_bound(index))->second);
    const std::int64_t headerLine = cursor.lineNumber();
    const Rows rows = scanRows(cursor, kDumpRows);
    requireRows(cursor, rows, header.atomCount, header.columns.size());
    cursor.moveTo(rows.blocks.empty() ? cursor.place() : rows.blocks[0].begin, headerLine);

    const Words sample = rows.count > 0 ? splitWords(rows.at(cursor, 0).text) : Words{};
    if (header.columns.empty()) header.columns = unnamedColumns(cursor, frame, rows);
    std::vector<ColumnSpec> columns;
    for (const std::string& name : chosenColumnNames(cursor, header.columns, settings())) {
      columns.push_back(columnLike(name, sample, columns.size()));
    }
    AtomColumns(cursor, frame, columns).read(rows);
    finishDumpFrame(frame);
    return frame;
  }

  /// A frame starts with the first of its items UNITS, TIME and TIMESTEP.
  bool resynchronise(Cursor& cursor) override {
    int reached = -1;
    while (true) {
      scanRows(cursor, kDumpRows);
      if (cursor.atEnd()) return false;
      std::string_view item = cursor.peekLine();
      const std::size_t mark = std::min(item.size(), kItem.size());
      item.remove_prefix(mark);
      const std::string_view name = popWord(item);
      const int rank = name == "UNITS" ? 0 : name == "TIME" ? 1 : name == "TIMESTEP" ? 2 : 3;
      if (rank < 3 && rank <= reached) return true;
      reached = rank;
      cursor.bytes(mark, kItem);
    }
  }

 private:
  /// The oldest dumps do not name their columns.
  std::vector<std::string> unnamedColumns(const Cursor& cursor, const Frame& frame, const Rows& rows) const {
    if (rows.count == 0)
      return settings().columns.empty() ? std::vector<std::string>{"x", "y", "z"} : settings().columns;
    ColumnNamesNeeded::Outline outline{static_cast<std::size_t>(rows.count), 0, frame.timestep, frame.cell};
    for (std::int64_t row = 0; row < std::min(rows.count, kPreviewRows); ++row) {
      const Words words = splitWords(rows.at(cursor, row).text);
      outline.firstRows.emplace_back(words.begin(), words.end());
    }
    outline.columnCount = outline.firstRows[0].size();
    if (settings().columns.empty()) askForColumnNames(cursor, outline);
    return std::vector<std::string>(outline.columnCount);
  }

  std::map<std::size_t, std::string> unitsFrom_{{0, ""}};  ///< The style is written once, and holds from then on.
};

bool looksLikeDump(std::string_view head) {
  while (!head.empty()) {
    const std::string_view line = trimmed(popLine(head));
    if (!line.empty() && !line.starts_with('#')) return line.starts_with(kItem);
  }
  return false;
}

}  // namespace

const Format kLammpsDump{"lammps-dump", "LAMMPS text dump", "*.dump *.lammpstrj *.liggghts dump.*", looksLikeDump,
                         makeReader<DumpReader>};

}  // namespace meander::io
