#include <fmt/format.h>

#include "core/io/formats/format.hpp"
#include "core/io/formats/table_dialect.hpp"
#include "core/io/limits.hpp"
#include "core/io/parsing/atom_columns.hpp"
#include "core/io/parsing/atom_types.hpp"

namespace meander::io {
namespace {

/// What a sample of the rows shows about one column.
struct ColumnSurvey {
  bool points = false;
  bool commas = false;
  bool text = false;
};

std::vector<ColumnSurvey> surveyColumns(const std::vector<Words>& rows, std::size_t width) {
  std::vector<ColumnSurvey> columns(width);
  for (const Words& row : rows) {
    for (std::size_t c = 0; c < std::min(row.size(), width); ++c) {
      if (toReal(row[c])) {
        columns[c].points = columns[c].points || row[c].find('.') != std::string_view::npos;
      } else if (!row[c].empty()) {
        (toRealWithComma(row[c]) ? columns[c].commas : columns[c].text) = true;
      }
    }
  }
  return columns;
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

/// Rows of several frames would otherwise pass for one crowded structure.
void requireOneFrame(Cursor& cursor, const std::vector<Heading>& headings, const std::vector<Words>& rows) {
  const std::size_t column = std::ranges::find(headings, "frame", &Heading::role) - headings.begin();
  for (const Words& row : rows) {
    if (column < headings.size() && column < std::min(row.size(), rows[0].size()) && row[column] != rows[0][column]) {
      cursor.fail(fmt::format("a table holds one structure, but column {} has both {} and {}",
                              excerpt(headings[column].name), excerpt(rows[0][column]), excerpt(row[column])));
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

  void skim(Cursor& cursor, std::size_t) override { cursor.skipToEnd(); }

  Frame parse(Cursor& cursor, std::size_t) override {
    const auto dialect = findTableDialect(cursor.peek(kMebibyte / 4));
    if (!dialect) throw InputError(cursor.located(1, "no coordinates: expected a header with the columns x, y and z"));
    for (std::int64_t line = 0; line < dialect->firstRow; ++line) cursor.line("the header");
    const Place start = cursor.place();
    const Rows rows = scanRows(cursor, {.isSkipped = isEmptyTableLine});
    if (rows.count == 0) cursor.fail("expected rows under the header, found the end of the file");
    cursor.moveTo(start, std::max<std::int64_t>(dialect->firstRow, 1));
    std::vector<Words> sample;
    for (const std::string_view line : rows.sample(cursor)) splitCells(line, dialect->delimiter, sample.emplace_back());
    splitCells(rows.at(cursor, rows.count - 1).text, dialect->delimiter, sample.emplace_back());

    Frame frame;
    const std::vector<Heading> headings = chooseHeadings(cursor, *dialect, sample, rows, frame);
    frame.lengthUnit = commonLengthUnit(cursor, headings);
    requireOneFrame(cursor, headings, sample);
    const std::vector<ColumnSurvey> survey = surveyColumns(sample, headings.size());
    ColumnSurvey lengths;
    for (std::size_t c = 0; c < headings.size(); ++c) {
      if (isLengthRole(headings[c].role))
        lengths = {lengths.points || survey[c].points, lengths.commas || survey[c].commas};
    }
    RowSyntax syntax{.decimalComma = lengths.commas && !lengths.points};
    if (syntax.decimalComma) {
      frame.notices.push_back(Notice::info(Notice::Topic::File, "Commas in numbers are read as decimal marks."));
    }
    std::vector<ColumnSpec> columns;
    for (std::size_t c = 0; c < headings.size(); ++c) {
      const bool text = survey[c].text || (syntax.decimalComma ? survey[c].points : survey[c].commas);
      const auto kind = headings[c].name.empty() ? Field::Kind::Skip : text ? Field::Kind::Text : Field::Kind::Real;
      columns.push_back({headings[c].name, text && headings[c].role == "id" ? "name" : headings[c].role, kind});
    }
    syntax.split = [&](std::string_view line, Words& cells) {
      splitCells(line, dialect->delimiter, cells);
      while (cells.size() > columns.size() && cells.back().empty()) cells.pop_back();
    };
    AtomColumns(cursor, frame, columns).read(rows, syntax);
    for (AtomType& type : frame.typeTable) undoubleQuotes(type.name);
    for (Column& column : frame.extras.columns) {
      if (auto* labels = std::get_if<Labels>(&column.values)) std::ranges::for_each(labels->names, undoubleQuotes);
    }
    assignElements(frame);
    frame.mayRepeatAtoms = true;
    return frame;
  }

 private:
  std::vector<Heading> chooseHeadings(Cursor& cursor, const TableDialect& dialect, const std::vector<Words>& sample,
                                      const Rows& rows, Frame& frame) const {
    std::size_t width = sample[0].size();
    while (width > 1 && sample[0][width - 1].empty()) --width;
    std::vector<Heading> headings = readHeadings(dialect.header, dialect.delimiter);
    while (!headings.empty() && headings.back().name.empty()) headings.pop_back();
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
};

bool looksLikeTable(std::string_view head) { return findTableDialect(head).has_value(); }

}  // namespace

const Format kTextTable{"table", "CSV or text table", "*.csv *.tsv *.txt *.dat", looksLikeTable,
                        makeReader<TableReader>};

}  // namespace meander::io
