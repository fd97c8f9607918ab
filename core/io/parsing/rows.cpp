#include "core/io/parsing/rows.hpp"

#include <fmt/format.h>

#include <atomic>

#include "core/io/limits.hpp"
#include "core/io/parsing/parallel.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kRowBlockBytes = kMebibyte / 4;
constexpr std::size_t kRowWindowBytes = 32 * kMebibyte;

struct Tally {
  std::size_t bytes = 0;
  std::int64_t lines = 0;
  std::int64_t rows = 0;
  bool stopped = false;
  bool tooLong = false;
};

Tally tallyRows(std::string_view text, const RowRule& rule, std::int64_t most) {
  Tally tally;
  while (tally.bytes < text.size() && tally.rows < most) {
    std::string_view rest = text.substr(tally.bytes);
    std::string_view line = popLine(rest);
    const std::size_t stop = rule.findStop != nullptr ? rule.findStop(line) : std::string_view::npos;
    line = line.substr(0, stop);
    tally.tooLong = line.size() > kMaxLineBytes;
    tally.stopped = tally.tooLong || stop != std::string_view::npos;
    if (tally.tooLong) break;
    if (!rule.isSkipped(line)) ++tally.rows;
    tally.bytes += line.size();
    if (tally.stopped || tally.bytes == text.size()) break;
    ++tally.bytes;
    ++tally.lines;
  }
  return tally;
}

/// Whole lines from the cursor on, about `length` bytes of them.
std::string_view wholeLines(Cursor& cursor, std::size_t length) {
  const std::string_view text = cursor.peek(length);
  if (text.size() < length) return text;
  const std::size_t last = text.rfind('\n');
  return last != std::string_view::npos ? text.substr(0, last + 1) : cursor.peek(cursor.peekLine().size() + 1);
}

std::vector<std::string_view> splitIntoBlocks(std::string_view text) {
  std::vector<std::string_view> blocks;
  while (!text.empty()) {
    const std::size_t lineFeed = text.find('\n', kRowBlockBytes);
    blocks.push_back(text.substr(0, lineFeed == std::string_view::npos ? lineFeed : lineFeed + 1));
    text.remove_prefix(blocks.back().size());
  }
  return blocks;
}

bool isWholeRow(std::string_view row, std::size_t wordsPerRow) {
  const Words words = splitWords(row);
  // A number that stops after its sign or exponent letter becomes one with a digit more.
  return words.size() >= wordsPerRow &&
         (words.empty() || toReal(words.back()) || !toReal(std::string(words.back()) + '0'));
}

}  // namespace

Rows::Row Rows::at(const Cursor& cursor, std::int64_t row) const {
  const Block& block = *std::prev(std::ranges::upper_bound(blocks, row, {}, &Block::firstRow));
  std::string_view text = cursor.between(block.begin.offset, block.end);
  Row found{.line = block.begin.lines};
  for (std::int64_t next = block.firstRow; next <= row && !text.empty();) {
    found = {popLine(text), found.line + 1};
    if (!rule.isSkipped(found.text)) ++next;
  }
  return found;
}

Words Rows::sample(const Cursor& cursor) const {
  Words lines;
  for (std::size_t b = 0; b < blocks.size(); b += blocks.size() / 16 + 1) {
    std::string_view text = cursor.between(blocks[b].begin.offset, blocks[b].end);
    for (const std::size_t enough = lines.size() + 250; lines.size() < enough && !text.empty();) {
      const std::string_view line = popLine(text);
      if (!rule.isSkipped(line)) lines.push_back(line);
    }
  }
  return lines;
}

Rows scanRows(Cursor& cursor, const RowRule& rule, std::int64_t most) {
  Rows rows{rule};
  // The window grows, so that a small frame costs little and a large one is counted by all threads.
  for (std::size_t window = 4096; rows.count < most && !cursor.atEnd();
       window = std::min(4 * window, kRowWindowBytes)) {
    const std::vector<std::string_view> blocks = splitIntoBlocks(wholeLines(cursor, window));
    std::vector<Tally> tallies(blocks.size());
    std::atomic<std::size_t> lastNeeded = blocks.size();  // Only ever a block that stops: those before it all run.
    const auto count = [&](std::size_t b) {
      if (b > lastNeeded) return;
      tallies[b] = tallyRows(blocks[b], rule, most - rows.count);
      if (tallies[b].stopped && b < lastNeeded) lastNeeded = b;
    };
    forEachBlock(blocks.size(), count, {.stop = cursor.progress().stop});

    for (std::size_t b = 0; b < blocks.size() && rows.count < most; ++b) {
      const bool last = b > 0 && rows.count + tallies[b].rows >= most;
      const Tally tally = last ? tallyRows(blocks[b], rule, most - rows.count) : tallies[b];
      const Place begin = cursor.place();
      const Place end{begin.offset + tally.bytes, begin.lines + tally.lines};
      if (tally.tooLong) cursor.failOnLongLine(end.lines + 1, blocks[b].substr(tally.bytes));
      if (tally.rows > 0) rows.blocks.push_back({begin, end.offset, rows.count, tally.rows});
      rows.count += tally.rows;
      cursor.moveTo(end, end.lines + 1);
      if (tally.stopped) return rows;
    }
  }
  return rows;
}

void requireRows(Cursor& cursor, const Rows& rows, std::int64_t declared, std::size_t wordsPerRow,
                 std::string_view noun) {
  if (rows.count > declared) {
    const Rows::Row surplus = rows.at(cursor, declared);
    throw InputError(cursor.located(
        surplus.line, fmt::format("{} declared, but {} found; the first extra one is {}", counted(declared, noun),
                                  counted(rows.count, "row"), excerpt(surplus.text))));
  }
  std::int64_t whole = rows.count;
  const std::int64_t line = cursor.place().lines + 1;
  if (whole > 0 && !cursor.between(rows.blocks.back().begin.offset, rows.blocks.back().end).ends_with('\n')) {
    const Rows::Row last = rows.at(cursor, whole - 1);
    // A row that runs straight into the next header was broken off, however whole it looks.
    if (last.line == line && (!isWholeRow(last.text, wordsPerRow) || !cursor.atEnd())) --whole;
  }
  if (whole < declared) {
    throw CutOff(cursor.located(
        line, fmt::format("cut off: {} declared, but {} found", counted(declared, noun), counted(whole, "whole row"))));
  }
}

}  // namespace meander::io
