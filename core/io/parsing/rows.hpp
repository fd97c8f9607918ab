#pragma once

#include "core/io/parsing/cursor.hpp"

namespace meander::io {

/// Which lines are rows.
struct RowRule {
  /// Where in the line something other than rows begins, or npos.
  std::size_t (*findStop)(std::string_view line) = nullptr;
  bool (*isSkipped)(std::string_view line) = isBlank;
};

/// For `RowRule::findStop`, where the next frame opens with its count.
inline std::size_t findLoneCount(std::string_view line) { return isLoneCount(line) ? 0 : std::string_view::npos; }

/// A run of rows, in blocks of whole lines that threads can take one each.
struct Rows {
  struct Block {
    Place begin;
    std::uint64_t end = 0;
    std::int64_t firstRow = 0;
    std::int64_t rowCount = 0;
  };

  RowRule rule;
  std::vector<Block> blocks;
  std::int64_t count = 0;

  std::uint64_t byteCount() const { return blocks.empty() ? 0 : blocks.back().end - blocks.front().begin.offset; }

  struct Row {
    std::string_view text;
    std::int64_t line = 0;
  };
  /// Searches one block: for samples and messages, not for loops over all rows.
  Row at(const Cursor& cursor, std::int64_t row) const;
  /// Some thousand rows from all over, the first among them.
  Words sample(const Cursor& cursor) const;
};

/// Counts rows in parallel, and moves to the rule's stop, the end of the data or the end of row number `most`.
Rows scanRows(Cursor& cursor, const RowRule& rule, std::int64_t most = std::numeric_limits<std::int64_t>::max());

/// Moves, in parallel, to the next line that passes `test`. False if there is none.
template <bool (*test)(std::string_view)>
bool skipTo(Cursor& cursor) {
  scanRows(cursor, {[](std::string_view line) { return test(line) ? 0 : std::string_view::npos; }});
  return !cursor.atEnd();
}

/// Throws unless `rows`, just scanned, are `declared` whole rows; CutOff if there are too few. A last row without a
/// line feed is whole if it has `wordsPerRow` words.
void requireRows(Cursor& cursor, const Rows& rows, std::int64_t declared, std::size_t wordsPerRow,
                 std::string_view noun = "atom");

}  // namespace meander::io
