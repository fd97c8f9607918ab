#include <fmt/format.h>

#include "core/io/formats/format.hpp"
#include "core/io/formats/xyz_comment.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/model/elements.hpp"

namespace meander::io {
namespace {

constexpr RowRule kXyzRows{findLoneCount};

/// Words, of which a quoted one may hold spaces.
void splitQuotedWords(std::string_view line, Words& cells) {
  for (line = trimmed(line); !line.empty(); line = trimmed(line)) {
    const std::size_t close = line[0] == '"' ? line.find('"', 1) : std::string_view::npos;
    if (close == std::string_view::npos) {
      cells.push_back(popWord(line));
    } else {
      cells.push_back(line.substr(1, close - 1));
      line.remove_prefix(close + 1);
    }
  }
}

/// A slab or a wire may have a zero vector where it is not periodic. That side then spans the atoms.
void completeCell(Frame& frame) {
  Cell& cell = *frame.cell;
  const std::vector<Vec3>& positions = frame.positions;
  for (int axis = 0; axis < 3; ++axis) {
    if (cell.vectors[axis] != Vec3{} || cell.periodic[axis]) continue;
    const Vec3 next = cell.vectors[(axis + 1) % 3];
    const Vec3 last = cell.vectors[(axis + 2) % 3];
    Vec3 direction = cross(next, last);
    if (direction == Vec3{}) {
      const Vec3 along = (next + last) / norm(next + last);
      direction[axis] = 1;
      direction = direction - along * along[axis];
    }
    direction = direction / norm(direction);
    double low = positions.empty() ? 0 : dot(positions[0] - cell.origin, direction);
    double high = low;
    for (const Vec3& position : positions) {
      low = std::min(low, dot(position - cell.origin, direction));
      high = std::max(high, dot(position - cell.origin, direction));
    }
    cell.origin += direction * (high > low ? low : low - 0.5);
    cell.vectors[axis] = direction * (high > low ? high - low : 1);
    frame.shrinkWrapped[axis] = {true, true};
  }
}

/// Extended XYZ may give atomic numbers, as the property Z, in place of species.
void takeTypesFromAtomicNumbers(const Cursor& cursor, Frame& frame) {
  const Column* column = frame.extras.find("Z");
  const auto* numbers = column != nullptr ? std::get_if<std::vector<std::int64_t>>(&column->values) : nullptr;
  if (numbers == nullptr) return;
  Labels symbols;
  std::array<std::int32_t, 119> labelOfNumber{};
  labelOfNumber.fill(-1);
  for (const std::int64_t number : *numbers) {
    if (number < 1 || number >= std::ssize(labelOfNumber)) return;
    if (labelOfNumber[number] < 0) {
      labelOfNumber[number] = static_cast<std::int32_t>(symbols.names.size());
      symbols.names.emplace_back(elementWithNumber(static_cast<int>(number))->symbol);
    }
    symbols.index.push_back(labelOfNumber[number]);
  }
  setTypes(cursor, frame, std::move(symbols));
}

/// The format has no NaN, so Meander's exports flag the gaps of a column NAME in another, NAME_missing.
void restoreGaps(Table& extras) {
  for (Column& column : extras.columns) {
    auto* values = std::get_if<std::vector<double>>(&column.values);
    const Column* flags = values != nullptr ? extras.find(column.name + "_missing") : nullptr;
    if (flags == nullptr || !std::holds_alternative<std::vector<std::int64_t>>(flags->values)) continue;
    for (std::size_t row = 0; row < values->size(); ++row) {
      if (flags->number(row) == 1) (*values)[row] = NAN;
    }
  }
}

bool isVectorLine(std::string_view line) {
  const std::string_view name = popWord(line);
  return name.size() == 4 && name.starts_with("VEC") && name[3] >= '1' && name[3] <= '3';
}

/// A name or none, and then numbers. One that is broken off after x and y counts too.
bool looksLikeAtomRow(std::string_view line) {
  if (isVectorLine(line)) return false;
  popWord(line);
  return leadingNumbers(line) >= 2;
}

/// Moves past text such as a program's energies, up to the next frame, and returns the cell of any lines "VEC1 x y z".
/// Stays if atoms come first: the text is then a frame whose count is damaged.
std::optional<Cell> readXyzTrailer(Cursor& cursor) {
  const Place start = cursor.place();
  Place end = start;
  std::optional<Cell> cell;
  while (cursor.skipBlankLines() && !toInteger(trimmed(beforeComment(cursor.peekLine())))) {
    std::string_view line = cursor.line({});
    if (looksLikeAtomRow(line)) {
      cursor.moveTo(start);
      return std::nullopt;
    }
    end = cursor.place();
    if (!isVectorLine(line)) continue;
    const int axis = popWord(line)[3] - '1';
    std::array<double, 3> vector{};
    cursor.reals(line, vector, "a cell vector");
    if (!cell) cell = Cell{.vectors = {}, .periodic = {}};
    cell->vectors[axis] = {vector[0], vector[1], vector[2]};
    cell->periodic[axis] = true;
  }
  cursor.moveTo(end);
  return cell;
}

class XyzReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) override { scan(cursor); }

  Frame parse(Cursor& cursor, std::size_t) override {
    auto [comment, commentLine, rows] = scan(cursor);
    cursor.moveTo(rows.blocks.empty() ? cursor.place() : rows.blocks[0].begin, commentLine);
    Frame frame;
    frame.timestep = comment.timestep;
    frame.time = comment.time;
    const Words first = rows.count > 0 ? splitWords(rows.at(cursor, 0).text) : Words{};
    RowSyntax syntax;
    std::vector<ColumnSpec>& columns = comment.columns;
    if (!settings().columns.empty()) {
      columns.clear();
      for (const std::string& name : settings().columns) columns.push_back(columnLike(name, first, columns.size()));
    } else if (columns.empty()) {
      columns = {{"species", "element"}, {"x"}, {"y"}, {"z"}};
      if (first.size() == 3 && toReal(first[0])) columns.erase(columns.begin());
      syntax.surplus = columns.size() == 4;
      if (first.size() > 4) {
        frame.notices.push_back(Notice::info(
            Notice::Topic::File,
            fmt::format("Of the file's {} unnamed columns, the first four are read as species, x, y and z.",
                        first.size())));
      }
    } else if (!rows.blocks.empty() && hasQuotes(cursor, rows)) {
      syntax.split = splitQuotedWords;
    }
    // ASE copies the ids when it repeats a cell.
    AtomColumns(cursor, frame, columns, {.idsMayRepeat = true}).read(rows, syntax);
    if (std::ranges::none_of(columns, [](const ColumnSpec& c) { return c.role == "element" || c.role == "type"; })) {
      takeTypesFromAtomicNumbers(cursor, frame);
    }
    restoreGaps(frame.extras);
    frame.cell = comment.cell;
    if (frame.cell) completeCell(frame);
    if (frame.cell && !isProper(*frame.cell)) cursor.fail("the vectors of Lattice span no volume");
    assignElements(frame);
    frame.mayRepeatAtoms = true;
    return frame;
  }

  bool resynchronise(Cursor& cursor) override {
    // A comment, too, may be a lone number.
    if (isLoneCount(cursor.filledLine("a count"))) cursor.line("a comment");
    scanRows(cursor, kXyzRows);
    const Place next = cursor.place();
    cursor.line("a count");
    const bool found = !cursor.atEnd();
    cursor.moveTo(next);
    return found;
  }

 private:
  struct Scan {
    XyzComment comment;
    std::int64_t commentLine = 0;
    Rows rows;
  };

  static bool hasQuotes(const Cursor& cursor, const Rows& rows) {
    return cursor.between(rows.blocks.front().begin.offset, rows.blocks.back().end).find('"') != std::string_view::npos;
  }

  static Scan scan(Cursor& cursor) {
    const std::string_view countLine = beforeComment(cursor.filledLine("the number of atoms"));
    if (!toInteger(trimmed(countLine))) {
      throw CutOff(cursor.located(cursor.lineNumber(), "expected the number of atoms, found " + excerpt(countLine)));
    }
    const std::int64_t count = cursor.atomCount(countLine);
    Scan result{readXyzComment(cursor), cursor.lineNumber()};
    cursor.step = result.comment.timestep;
    const Place firstRow = cursor.place();
    result.rows = scanRows(cursor, kXyzRows);
    // What follows the declared rows is this frame's fault only if it is one more of them.
    if (result.rows.count > count && !looksLikeAtomRow(result.rows.at(cursor, count).text)) {
      cursor.moveTo(firstRow);
      result.rows = scanRows(cursor, kXyzRows, count);
    }
    const std::size_t plainWords = result.rows.count > 0 ? splitWords(result.rows.at(cursor, 0).text).size() : 0;
    const std::size_t words = result.rows.count > 1 && plainWords == 3 ? 3 : 4;
    requireRows(cursor, result.rows, count, result.comment.columns.empty() ? words : result.comment.columns.size());
    if (const auto cell = readXyzTrailer(cursor); !result.comment.cell) result.comment.cell = cell;
    return result;
  }
};

bool looksLikeXyz(std::string_view head) {
  head = trimmed(head);
  return isLoneCount(beforeComment(popLine(head)));
}

}  // namespace

const Format kXyz{"xyz", "XYZ or extended XYZ", "*.xyz *.extxyz", looksLikeXyz, makeReader<XyzReader>};

}  // namespace meander::io
