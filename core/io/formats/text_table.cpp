#include <fmt/ranges.h>

#include "core/io/formats/format.hpp"
#include "core/io/formats/table_frames.hpp"
#include "core/io/formats/table_numbers.hpp"
#include "core/io/limits.hpp"
#include "core/io/parsing/atom_columns.hpp"
#include "core/io/parsing/atom_types.hpp"

namespace meander::io {
namespace {

/// The rows from the cursor on, without the summaries that close them.
Rows scanTableRows(Cursor& cursor, char delimiter, Frame& frame) {
  constexpr std::int64_t kMostSummaries = 6;
  const Place start = cursor.place();
  Rows rows = scanRows(cursor, {.isSkipped = isEmptyTableLine});
  std::int64_t kept = rows.count;
  while (kept > 1 && rows.count - kept < kMostSummaries && isSummaryRow(rows.at(cursor, kept - 1).text, delimiter))
    --kept;
  if (kept == rows.count) return rows;
  const Rows::Row summary = rows.at(cursor, kept);
  frame.notices.push_back(Notice::info(Notice::Topic::File, fmt::format("The summary from line {} on is left out: {}.",
                                                                        summary.line, excerpt(summary.text))));
  cursor.moveTo(start);
  return scanRows(cursor, rows.rule, kept);
}

bool isLengthRole(std::string_view role) { return role.size() == 1 || role == "radius" || role == "diameter"; }

std::string commonLengthUnit(Cursor& cursor, const std::vector<Heading>& headings) {
  std::string unit;
  for (const Heading& heading : headings) {
    if (!isLengthRole(heading.role) || heading.unit.empty()) continue;
    if (!unit.empty() && unit != heading.unit) {
      cursor.fail(
          fmt::format("expected one unit for all lengths, found {} and {}", excerpt(unit), excerpt(heading.unit)));
    }
    unit = heading.unit;
  }
  const std::string lower = lowercase(unit);
  if (lower == "a" || lower.starts_with("ang")) return "Å";
  if (lower == "um" || lower.starts_with("micro")) return "µm";
  static constexpr std::string_view kUnits[] = {"Å", "pm", "nm", "µm", "μm", "mm", "cm", "m", "bohr"};
  return std::ranges::count(kUnits, lower) > 0 ? lower : "";
}

/// From the columns that have one value throughout the frame.
void setStepAndTime(const std::vector<Heading>& headings, Frame& frame) {
  for (const Heading& heading : headings) {
    const Column* column = heading.role == "step" || heading.role == "time" ? frame.extras.find(heading.name) : nullptr;
    const auto* values = column != nullptr ? std::get_if<std::vector<double>>(&column->values) : nullptr;
    if (values == nullptr || values->empty() || !std::isfinite(values->front())) continue;
    if (std::ranges::count(*values, values->front()) < std::ssize(*values)) {
      frame.notices.push_back(Notice::info(
          Notice::Topic::File, fmt::format("Column {} is read as a property of each particle, not as frames.", excerpt(heading.name))));
    } else if (heading.role == "time") {
      frame.time = values->front();
    } else {
      frame.timestep = toInteger(values->front());
    }
  }
}

/// Within quotes, CSV writes a quote twice.
void undoubleQuotes(std::string& text) {
  for (std::size_t at = text.find("\"\""); at != std::string::npos; at = text.find("\"\"", at + 1)) text.erase(at, 1);
}

class TableReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t index) override {
    skimmed_ = index + 1;
    if (index > 0) return;
    const Place start = cursor.place();
    const auto dialect = findTableDialect(cursor.peek(kMebibyte / 4));
    if (!dialect) throw InputError(cursor.located(1, "no coordinates: expected a header with the columns x, y and z"));
    dialect_ = *dialect;
    skipHeader(cursor);
    const std::string given = fmt::to_string(fmt::join(settings().columns, ","));
    frames_ = findTableFrames(cursor, dialect_.delimiter,
                              given.empty() ? readHeadings(dialect_.header, dialect_.delimiter) : readHeadings(given, ','));
    if (!frames_.empty()) return;
    Cursor whole(cursor.source(), cursor.path(), start, cursor.progress());
    whole.skipToEnd();
    cursor.moveTo(whole.place());
  }

  Frame parse(Cursor& cursor, std::size_t index) override {
    Frame frame;
    if (frames_.empty()) {
      skipHeader(cursor);
      const Place start = cursor.place();
      const Rows rows = scanTableRows(cursor, dialect_.delimiter, frame);
      if (rows.count == 0) cursor.fail("expected rows under the header, found the end of the file");
      cursor.moveTo(start, std::max<std::int64_t>(dialect_.firstRow, 1));
      readRows(cursor, rows, frame);
      return frame;
    }
    const Rows& rows = frames_[index].rows;
    const Place start = rows.blocks.front().begin;
    Cursor own(cursor.source(), cursor.path(), start, cursor.progress(), rows.byteCount());
    own.frame = cursor.frame;
    own.moveTo(start, std::max<std::int64_t>(dialect_.firstRow, 1));
    readRows(own, rows, frame);
    return frame;
  }

  bool hasMore(Cursor&) override { return skimmed_ < frames_.size(); }

 private:
  void skipHeader(Cursor& cursor) const {
    for (std::int64_t line = 0; line < dialect_.firstRow; ++line) cursor.line("the header");
  }

  void readRows(Cursor& cursor, const Rows& rows, Frame& frame) const {
    std::vector<Words> sample;
    for (const std::string_view line : rows.sample(cursor)) splitCells(line, dialect_.delimiter, sample.emplace_back());
    splitCells(rows.at(cursor, rows.count - 1).text, dialect_.delimiter, sample.emplace_back());

    const std::vector<Heading> headings = chooseHeadings(cursor, dialect_, sample, rows, frame);
    frame.lengthUnit = commonLengthUnit(cursor, headings);
    Words lengths;
    for (const Words& row : sample) {
      for (std::size_t c = 0; c < std::min(row.size(), headings.size()); ++c) {
        if (isLengthRole(headings[c].role)) lengths.push_back(row[c]);
      }
    }
    RowSyntax syntax = numberSyntaxOf(cursor, lengths, dialect_.delimiter);
    if (syntax.groupedDigits)
      frame.notices.push_back(Notice::info(Notice::Topic::File, "Numbers are read with thousands separators."));
    if (syntax.decimalComma) {
      frame.notices.push_back(Notice::info(Notice::Topic::File, "Commas in numbers are read as decimal marks."));
    }
    std::vector<ColumnSpec> columns;
    for (std::size_t c = 0; c < headings.size(); ++c) {
      const bool text = std::ranges::any_of(
          sample, [&](const Words& row) { return c < row.size() && !row[c].empty() && !isNumberIn(syntax, row[c]); });
      const auto kind = headings[c].name.empty() ? Field::Kind::Skip : text ? Field::Kind::Text : Field::Kind::Real;
      columns.push_back({headings[c].name, text && headings[c].role == "id" ? "name" : headings[c].role, kind});
    }
    syntax.split = [&](std::string_view line, Words& cells) {
      splitCells(line, dialect_.delimiter, cells);
      while (cells.size() > columns.size() && cells.back().empty()) cells.pop_back();
    };
    AtomColumns(cursor, frame, columns, {.mayBeFlat = true}).read(rows, syntax);
    for (AtomType& type : frame.typeTable) undoubleQuotes(type.name);
    for (Column& column : frame.extras.columns) {
      if (auto* labels = std::get_if<Labels>(&column.values)) std::ranges::for_each(labels->names, undoubleQuotes);
    }
    setStepAndTime(headings, frame);
    assignElements(frame);
    frame.mayRepeatAtoms = true;
  }

  std::vector<Heading> chooseHeadings(Cursor& cursor, const TableDialect& dialect, const std::vector<Words>& sample,
                                      const Rows& rows, Frame& frame) const {
    std::size_t width = sample[0].size();
    while (width > 1 && sample[0][width - 1].empty()) --width;
    std::vector<Heading> headings = readHeadings(dialect.header, dialect.delimiter);
    while (!headings.empty() && headings.back().name.empty()) headings.pop_back();
    // YADE does not name a sphere's further attributes.
    if (!headings.empty() && headings.back().name == "attrs") {
      headings.pop_back();
      for (int k = 1; headings.size() < width; ++k)
        headings.push_back({fmt::format("attr{}", k), fmt::format("column attr{}", k)});
    }
    if (!settings().columns.empty()) {
      const std::vector<std::string> unnamed(dialect.hasCoordinates ? headings.size() : width);
      headings.clear();
      for (const std::string& name : chosenColumnNames(cursor, unnamed, settings())) headings.push_back({name, name});
    } else if (dialect.header.empty() && width == 3) {
      frame.notices.push_back(Notice::info(Notice::Topic::File, "The three unnamed columns are read as x, y and z."));
      headings = {{"x", "x"}, {"y", "y"}, {"z", "z"}};
    } else if (dialect.header.empty()) {
      ColumnNamesNeeded::Outline outline{static_cast<std::size_t>(rows.count), width};
      for (std::int64_t row = 0; row < std::min({rows.count, kPreviewRows, std::ssize(sample)}); ++row) {
        outline.firstRows.emplace_back(sample[row].begin(), sample[row].end()).resize(width);
      }
      askForColumnNames(cursor, outline);
    } else if (!dialect.hasCoordinates) {
      cursor.fail(fmt::format("no coordinates: expected the columns x, y and z, found {}; --columns renames them",
                              excerpt(dialect.header)));
    }
    return headings;
  }

  TableDialect dialect_;
  std::vector<TableFrame> frames_;  ///< Empty where the table is one structure.
  std::size_t skimmed_ = 0;
};

bool looksLikeTable(std::string_view head) { return !isJson(head) && findTableDialect(head).has_value(); }

}  // namespace

const Format kTextTable{"table", "CSV or text table", "*.csv *.tsv *.txt *.dat", looksLikeTable,
                        makeReader<TableReader>};

}  // namespace meander::io
