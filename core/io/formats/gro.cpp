#include "core/io/formats/format.hpp"
#include "core/io/parsing/atom_columns.hpp"
#include "core/io/parsing/atom_types.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kGroLabelWidth = 5;
constexpr std::size_t kGroNumbersFrom = 4 * kGroLabelWidth;

/// Precision is the writer's choice; the distance between decimal points gives the width. 0 if there is none.
std::size_t groNumberWidth(std::string_view row) {
  const std::size_t first = row.find('.', kGroNumbersFrom);
  const std::size_t second = first == std::string_view::npos ? first : row.find('.', first + 1);
  return second == std::string_view::npos ? 0 : second - first;
}

/// Numbers may touch, so cells are cut by position. One that the line's end cuts short is left out.
void splitGroRow(std::string_view row, std::size_t width, Words& cells) {
  for (std::size_t at = 0, size = kGroLabelWidth; at + size <= row.size();) {
    cells.push_back(trimmed(row.substr(at, size)));
    at += size;
    if (at == kGroNumbersFrom) size = width;
  }
}

/// GROMACS ends its titles with "t= 10.0 step= 5000".
std::string_view groTitleValue(std::string_view title, std::string_view key) {
  for (std::string_view word = popWord(title); !word.empty(); word = popWord(title)) {
    if (word.starts_with(key)) return word == key ? popWord(title) : word.substr(key.size());
  }
  return {};
}

void readGroBox(Cursor& cursor, Frame& frame) {
  std::string line(trimmed(cursor.filledLine("the box")));
  // From 1,000 nm on, the numbers fill their columns and touch. All have as many decimals as the last.
  if (std::ranges::count(line, '.') > std::ssize(splitWords(line))) {
    const std::size_t tail = line.size() - line.rfind('.');
    for (std::size_t point = line.find('.'); point != std::string::npos && point + tail < line.size();
         point = line.find('.', point + tail))
      line.insert(point + tail, " ");
  }
  std::array<double, 9> v{};
  cursor.reals(line, std::span(v).first(splitWords(line).size() > 3 ? 9 : 3), "the box");
  const Cell cell{{}, {{v[0], v[3], v[4]}, {v[5], v[1], v[6]}, {v[7], v[8], v[2]}}, {true, true, true}};
  if (cell.vectors == Triple<Vec3>{}) return;
  if (!isProper(cell)) cursor.failExpecting("a box with a volume", line);
  frame.cell = cell;
}

class GroReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) override {
    Frame frame;
    scan(cursor, frame);
  }

  Frame parse(Cursor& cursor, std::size_t) override {
    Frame frame;
    frame.lengthUnit = "nm";
    const Rows rows = scan(cursor, frame);
    // Atom numbers start again after 99999, so they are no ids.
    std::vector<ColumnSpec> columns{{"residue_number"},
                                    {"residue", {}, Field::Kind::Text},
                                    {"name", "type"},
                                    {"number", {}, Field::Kind::Skip},
                                    {"x"},
                                    {"y"},
                                    {"z"}};
    std::size_t width = 0;
    if (rows.count > 0) {
      const Rows::Row first = rows.at(cursor, 0);
      cursor.moveTo(rows.blocks[0].begin, first.line);
      width = groNumberWidth(first.text);
      if (width == 0) cursor.failExpecting("three decimal numbers from column 21 on", first.text);
      Words cells;
      splitGroRow(first.text, width, cells);
      if (cells.size() >= 10 && toReal(cells[9])) columns.insert(columns.end(), {{"vx"}, {"vy"}, {"vz"}});
    }
    const auto split = [&](std::string_view row, Words& cells) {
      splitGroRow(row, width, cells);
      // In files that were put together, only some atoms have velocities.
      if (cells.size() == 7) cells.resize(columns.size(), "nan");
    };
    AtomColumns(cursor, frame, columns).read(rows, {.split = split, .surplus = true});
    assignElements(frame);
    frame.mayRepeatAtoms = true;
    return frame;
  }

  /// A frame starts on the line before a count.
  bool resynchronise(Cursor& cursor) override {
    cursor.filledLine("a title");
    cursor.line("a count");
    for (Place title = cursor.place();;) {
      const Place next = cursor.place();
      if (isLoneCount(cursor.line("a count")) && !cursor.atEnd()) {
        cursor.moveTo(title);
        return true;
      }
      title = next;
    }
  }

 private:
  static Rows scan(Cursor& cursor, Frame& frame) {
    std::string title(cursor.line("a title"));
    while (isBlank(title) && !isLoneCount(cursor.peekLine())) title = cursor.line("a title");
    cursor.step = frame.timestep = toInteger(groTitleValue(title, "step="));
    if (const auto time = toReal(groTitleValue(title, "t=")); time && std::isfinite(*time)) frame.time = time;
    const std::int64_t count = cursor.atomCount(cursor.filledLine("the number of atoms"));
    Rows rows = scanRows(cursor, {findLoneCount}, count);
    requireRows(cursor, rows, count, 0);
    readGroBox(cursor, frame);
    return rows;
  }
};

bool looksLikeGro(std::string_view head) {
  const std::string_view title = popLine(head);
  if (!isLoneCount(popLine(head))) return false;
  std::string_view row = popLine(head);
  const std::size_t width = groNumberWidth(row);
  Words cells;
  if (width > 0) splitGroRow(row, width, cells);
  if (cells.size() < 7 || !toInteger(cells[0]) || !toReal(cells[4])) return false;
  popWord(row);
  return !(isLoneCount(title) && leadingNumbers(row) >= 3);  // XYZ, with a number for its comment.
}

}  // namespace

const Format kGro{"gro", "GROMACS GRO", "*.gro", looksLikeGro, makeReader<GroReader>};

}  // namespace meander::io
