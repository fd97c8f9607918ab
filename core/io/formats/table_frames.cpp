#include "core/io/formats/table_frames.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "core/io/limits.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kTableBlockBytes = kMebibyte / 4;

void appendRow(Rows& rows, Place begin, std::uint64_t end, bool followsLastRow) {
  if (!followsLastRow || end - rows.blocks.back().begin.offset > kTableBlockBytes)
    rows.blocks.push_back({begin, end, rows.count});
  rows.blocks.back().end = end;
  ++rows.blocks.back().rowCount;
  ++rows.count;
}

/// Deals the rows out to their frames.
class TableFrameFinder {
 public:
  TableFrameFinder(char delimiter, const std::vector<Heading>& headings, std::size_t column)
      : delimiter_(delimiter),
        column_(column),
        idColumn_(std::ranges::find(headings, "id", &Heading::role) - headings.begin()),
        hasIds_(idColumn_ < headings.size()) {}

  void readRow(Cursor& cursor) {
    const Place begin = cursor.place();
    const std::string_view line = cursor.line({});
    if (isEmptyTableLine(line)) return;
    cells_.clear();
    splitCells(line, delimiter_, cells_);
    const bool hasValue = column_ < cells_.size() && !cells_[column_].empty();
    const std::size_t previous = current_;
    if (!hasValue || cells_[column_] != currentText_) {
      if (isSummaryRow(line, delimiter_)) {
        follows_ = false;
        return;
      }
      // A row that stops short is an error of the frame before it.
      if (hasValue || frames.empty()) current_ = frameOf(cursor, hasValue ? cells_[column_] : std::string_view());
    }
    appendRow(frames[current_].rows, begin, cursor.place().offset, follows_ && current_ == previous);
    follows_ = true;
    if (current_ < 2 && hasIds_ && idColumn_ < cells_.size() && !idsRecur_) {
      ids_[current_].emplace(cells_[idColumn_]);
      idsRecur_ = ids_[1 - current_].contains(cells_[idColumn_]);
    }
  }

  /// False where a time looks like a property of each particle.
  bool timesMakeFrames() const {
    constexpr std::int64_t kFewestRows = 3;
    std::int64_t rows = 0;
    for (const TableFrame& frame : frames) rows += frame.rows.count;
    const bool areEqual =
        std::ranges::all_of(frames, [&](const TableFrame& frame) { return frame.rows.count == frames[0].rows.count; });
    return idsRecur_ || (rows >= kFewestRows * std::ssize(frames) && (areEqual || !hasIds_));
  }

  std::vector<TableFrame> frames;

 private:
  std::size_t frameOf(const Cursor& cursor, std::string_view text) {
    currentText_ = text;
    std::optional<double> value = toReal(text);
    if (!value) value = toRealWithComma(text);
    if (value && !std::isfinite(*value)) value.reset();
    const auto [entry, isNew] =
        frameOfValue_.try_emplace(value ? fmt::to_string(*value + 0.0) : currentText_, frames.size());
    if (isNew && frames.size() == kMaxFrames)
      throw LimitError(cursor.located(cursor.lineNumber(), "this frame is past the limit on frames"));
    if (isNew) frames.push_back({value});
    return entry->second;
  }

  char delimiter_;
  std::size_t column_;
  std::size_t idColumn_;
  bool hasIds_;
  Words cells_;
  std::map<std::string, std::size_t> frameOfValue_;
  std::size_t current_ = 0;
  std::string currentText_;
  bool follows_ = false;  ///< Only empty lines lie between the latest row and the next.
  std::array<std::set<std::string, std::less<>>, 2> ids_;  ///< Of the first two frames, until one stands in both.
  bool idsRecur_ = false;
};

}  // namespace

bool isSummaryRow(std::string_view line, char delimiter) {
  Words cells;
  splitCells(line, delimiter, cells);
  const auto first = std::ranges::find_if(cells, [](std::string_view cell) { return !cell.empty(); });
  if (first == cells.end()) return false;
  static constexpr std::string_view kNames[] = {"total", "totals", "grand total", "sum", "mean", "average"};
  return std::ranges::count(kNames, lowercase(first->substr(0, first->find(':')))) > 0;
}

std::optional<std::size_t> frameColumnOf(const std::vector<Heading>& headings) {
  for (const char* role : {"step", "time"}) {
    const auto found = std::ranges::find(headings, role, &Heading::role);
    if (found != headings.end()) return found - headings.begin();
  }
  return std::nullopt;
}

std::vector<TableFrame> findTableFrames(const Cursor& cursor, char delimiter, const std::vector<Heading>& headings) {
  const auto column = frameColumnOf(headings);
  if (!column) return {};
  TableFrameFinder finder(delimiter, headings, *column);
  // A cursor holds all that it has passed, so each takes only a stretch.
  for (Place place = cursor.place();;) {
    Cursor stretch(cursor.source(), cursor.path(), place, cursor.progress());
    if (stretch.atEnd()) break;
    while (!stretch.atEnd() && stretch.place().offset < place.offset + 2 * kMebibyte) finder.readRow(stretch);
    place = stretch.place();
  }
  if (finder.frames.size() < 2 || (headings[*column].role == "time" && !finder.timesMakeFrames())) return {};
  if (cursor.source().endsEarly()) throw CutOff(cursor.located(0, "the compressed data is cut off"));
  std::ranges::stable_sort(finder.frames, {}, &TableFrame::value);
  return std::move(finder.frames);
}

}  // namespace meander::io
