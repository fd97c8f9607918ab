#include "core/io/parsing/fields.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <cmath>

#include "core/io/limits.hpp"
#include "core/io/parsing/label_collector.hpp"
#include "core/io/parsing/parallel.hpp"

namespace meander::io {
namespace {

/// Parses the rows of one block.
class BlockParser {
 public:
  BlockParser(const Cursor& cursor, std::span<const Field> fields, const RowSyntax& syntax,
              std::vector<LabelCollector>& collectors, std::size_t block)
      : cursor_(cursor), fields_(fields), syntax_(syntax), labelBlocks_(fields.size()) {
    for (std::size_t f = 0; f < fields.size(); ++f) {
      if (fields[f].kind == Field::Kind::Text) labelBlocks_[f] = &collectors[f].block(block);
    }
  }

  void parse(const Rows::Block& block, const RowRule& rule) {
    std::string_view text = cursor_.between(block.begin.offset, block.end);
    std::int64_t lineNumber = block.begin.lines;
    for (std::int64_t row = block.firstRow; row < block.firstRow + block.rowCount;) {
      if (text.empty()) throw InputError(cursor_.located(lineNumber, "the file changed while it was being read"));
      const std::string_view line = popLine(text);
      ++lineNumber;
      if (rule.isSkipped(line)) continue;
      if (syntax_.split || !parsePlainRow(line, row)) parseAnyRow(line, row, lineNumber);
      ++row;
    }
  }

 private:
  /// The usual row in one sweep. False for anything unusual, right or wrong.
  bool parsePlainRow(std::string_view line, std::size_t row) {
    const char* next = line.data();
    const char* const end = next + line.size();
    for (std::size_t f = 0; f < fields_.size(); ++f) {
      const Field& field = fields_[f];
      while (next != end && isSpace(*next)) ++next;
      if (next == end || *next == '#') return false;
      const char* const start = next;
      if (field.kind == Field::Kind::Skip || field.kind == Field::Kind::Text) {
        while (next != end && !isSpace(*next)) ++next;
        if (field.kind == Field::Kind::Text) field.labels->index[row] = labelBlocks_[f]->code(row, {start, next});
      } else if (field.kind == Field::Kind::Integer) {
        const auto result = fast_float::from_chars(start, end, (*field.integers)[row]);
        if (result.ec != std::errc{}) return false;
        next = result.ptr;
      } else {
        double value = 0;
        const auto result = fast_float::from_chars(start, end, value);
        if (result.ec != std::errc{} || !field.store(row, value)) return false;
        next = result.ptr;
      }
      if (next != end && !isSpace(*next)) return false;
    }
    while (next != end && isSpace(*next)) ++next;
    return next == end || syntax_.surplus || (syntax_.comments && *next == '#');
  }

  void parseAnyRow(std::string_view line, std::size_t row, std::int64_t lineNumber) {
    cells_.clear();
    if (syntax_.split) {
      syntax_.split(line, cells_);
    } else if (syntax_.touching) {
      splitTouchingNumbers(line, cells_);
    } else {
      std::string_view rest = syntax_.comments ? beforeComment(line) : line;
      for (std::string_view word = popWord(rest); !word.empty(); word = popWord(rest)) cells_.push_back(word);
    }
    if (cells_.size() < fields_.size() || (cells_.size() > fields_.size() && !syntax_.surplus)) {
      const char* hint = std::ranges::count(line, '"') % 2 == 1 ? "; quoted text may not span lines" : "";
      throw InputError(cursor_.located(
          lineNumber, fmt::format("expected {}, found {} in {}{}", counted(std::ssize(fields_), "value"), cells_.size(),
                                  excerpt(line), hint)));
    }
    for (std::size_t f = 0; f < fields_.size(); ++f) {
      if (!storeCell(f, row)) throw InputError(cursor_.located(lineNumber, fields_[f].complaint(cells_[f])));
    }
  }

  bool storeCell(std::size_t f, std::size_t row) {
    const Field& field = fields_[f];
    const std::string_view cell = cells_[f];
    if (field.kind == Field::Kind::Skip) return true;
    if (field.kind == Field::Kind::Text) {
      field.labels->index[row] = labelBlocks_[f]->code(row, cell);
      return true;
    }
    if (syntax_.groupedDigits) {
      if (const auto value = toGroupedReal(cell, syntax_.decimalComma ? ',' : '.')) return field.store(row, *value);
    }
    if (field.kind == Field::Kind::Integer) {
      // Ids may have more digits than a double holds.
      if (const auto whole = toInteger(cell)) {
        (*field.integers)[row] = *whole;
        return true;
      }
    }
    if (cell.empty()) return field.store(row, NAN);
    const auto value = syntax_.decimalComma ? toRealWithComma(cell) : toReal(cell);
    return value && field.store(row, *value);
  }

  const Cursor& cursor_;
  std::span<const Field> fields_;
  const RowSyntax& syntax_;
  std::vector<LabelCollector::Block*> labelBlocks_;
  Words cells_;
};

}  // namespace

bool Field::store(std::size_t row, double value) const {
  if (kind == Kind::Coordinate) {
    (*points)[row][axis] = value;
    return std::isfinite(value);
  }
  if (kind == Kind::Integer) {
    const auto whole = toInteger(value);
    (*integers)[row] = whole.value_or(0);
    return whole.has_value();
  }
  (*reals)[row] = value;
  return kind == Kind::Real || (std::isfinite(value) && value >= 0);
}

std::string Field::complaint(std::string_view found) const {
  const char* expected = kind == Kind::Coordinate ? "a finite number"
                         : kind == Kind::Size     ? "a finite number that is not negative"
                         : kind != Kind::Real     ? "a whole number"
                                                  : "a number";
  const bool comma = !toReal(found) && toRealWithComma(found);
  return fmt::format("expected {} in column {}, found {}{}", expected, excerpt(name), excerpt(found),
                     comma ? "; write it with a decimal point and no comma, nor thousands separators" : "");
}

void allocateFields(const Cursor& cursor, std::span<const Field> fields, std::size_t rowCount) {
  const auto stored = std::ranges::count_if(fields, [](const Field& field) { return field.kind != Field::Kind::Skip; });
  if (rowCount > kMaxAtomsInFile || rowCount * stored * sizeof(double) > maxFrameBytes()) {
    throw LimitError(
        cursor.located(0, fmt::format("{} rows of {} values pass the limit of {} rows or half of this machine's memory",
                                      rowCount, stored, kMaxAtomsInFile)));
  }
  const auto allocate = [&](std::size_t f) {
    const Field& field = fields[f];
    if (field.points != nullptr && field.axis == 0) resizeLarge(*field.points, rowCount);
    if (field.reals != nullptr) resizeLarge(*field.reals, rowCount);
    if (field.integers != nullptr) resizeLarge(*field.integers, rowCount);
    if (field.labels != nullptr) resizeLarge(field.labels->index, rowCount);
  };
  if (rowCount > 100'000) return forEachBlock(fields.size(), allocate);
  for (std::size_t f = 0; f < fields.size(); ++f) allocate(f);
}

void parseRows(const Cursor& cursor, const Rows& rows, std::span<const Field> fields, const RowSyntax& syntax) {
  const auto fill = [&](std::span<const Field> targets) {
    std::vector<LabelCollector> collectors;
    collectors.reserve(targets.size());
    for (const Field& field : targets) collectors.emplace_back(field.labels != nullptr ? rows.blocks.size() : 0);
    forEachBlock(
        rows.blocks.size(),
        [&](std::size_t b) { BlockParser(cursor, targets, syntax, collectors, b).parse(rows.blocks[b], rows.rule); },
        cursor.progress());
    for (std::size_t f = 0; f < targets.size(); ++f) {
      if (targets[f].labels != nullptr) collectors[f].finish(*targets[f].labels);
    }
  };
  // Text too short for its rows and columns must hold a short row: find it before any memory is taken.
  if (rows.byteCount() < rows.count * fields.size()) fill(std::vector<Field>(fields.size()));
  allocateFields(cursor, fields, rows.count);
  fill(fields);
}

}  // namespace meander::io
