#include "core/io/formats/table_dialect.hpp"

#include <array>

namespace meander::io {
namespace {

/// A semicolon or a tab is tried before the comma, which may then be a decimal mark.
constexpr std::string_view kDelimiters = ";\t|, ";
constexpr std::size_t kMaxTitleLines = 200;

std::string tableRole(std::string_view name) {
  std::string key;
  for (const char c : lowercase(name)) {
    if (std::string_view(" _.-:").find(c) == std::string_view::npos) key += c;
  }
  for (const std::string axis : {"x", "y", "z"}) {
    for (const std::string word : {"", "pos", "position", "coord", "coordinate", "center", "centre", "centroid"}) {
      if (key == word + axis || key == axis + word) return axis;
    }
  }
  static constexpr std::pair<std::string_view, std::string_view> kRoles[] = {
      {"x", "points0"},
      {"y", "points1"},
      {"z", "points2"},
      {"id", "id atomid particleid particleidentifier"},
      {"type", "type atomtype particletype"},
      {"element", "element species symbol"},
      {"radius", "radius"},
      {"diameter", "diameter"},
      {"step", "step timestep frame iteration iter"},
      {"time", "time t positiont"}};
  if (name == "T") return "column T";  // A temperature.
  for (const auto& [role, spellings] : kRoles) {
    if (std::ranges::count(splitWords(spellings), key) > 0) return std::string(role);
  }
  return "column " + std::string(name);
}

bool namesCoordinates(const std::vector<Heading>& headings) {
  return std::ranges::all_of(std::array{"x", "y", "z"},
                             [&](const char* axis) { return std::ranges::count(headings, axis, &Heading::role) > 0; });
}

/// x and y, and no column that could be z under another name.
bool namesPlane(const std::vector<Heading>& headings) {
  return std::ranges::count(headings, "x", &Heading::role) > 0 &&
         std::ranges::count(headings, "y", &Heading::role) > 0 &&
         std::ranges::none_of(headings, [](const Heading& heading) {
           return !heading.name.empty() && heading.role.starts_with("column ");
         });
}

/// YADE opens its export with "#format x_y_z_r", or the like.
std::optional<TableDialect> findYadeTable(std::string_view line) {
  const Words words = splitWords(line);
  if (words.size() != 2 || words[0] != "#format" || words[1].find("x_y_z_r") == std::string_view::npos)
    return std::nullopt;
  std::string header(words[1]);
  header.replace(header.find("x_y_z_r"), 7, "x y z radius");
  std::ranges::replace(header, '_', ' ');
  return TableDialect{' ', 1, header, true};
}

/// 0 unless the line has at least three numbers.
std::size_t numericRowWidth(std::string_view line, char delimiter) {
  Words cells;
  splitCells(line, delimiter, cells);
  const auto isNumber = [](std::string_view cell) {
    return toReal(cell) || toRealWithComma(cell) || toGroupedReal(cell, '.') || toGroupedReal(cell, ',');
  };
  return std::ranges::count_if(cells, isNumber) >= 3 ? cells.size() : 0;
}

/// Rows of equal width, with at most a line of names above them.
std::optional<TableDialect> findUnnamedTable(const Words& lines, char delimiter) {
  TableDialect dialect{delimiter};
  std::size_t width = 0;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    if (isEmptyTableLine(lines[i])) continue;
    const std::size_t found = numericRowWidth(lines[i], delimiter);
    if (width == 0 && found == 0 && dialect.header.empty()) {
      dialect.header = lines[i];
    } else if (found == 0 || (width != 0 && found != width)) {
      return std::nullopt;
    } else if (width == 0) {
      width = found;
      dialect.firstRow = static_cast<std::int64_t>(i);
    }
  }
  return width > 0 ? std::optional(dialect) : std::nullopt;
}

}  // namespace

void splitCells(std::string_view line, char delimiter, Words& cells) {
  const auto isDelimiter = [&](char c) { return delimiter == ' ' ? isSpace(c) : c == delimiter; };
  if (delimiter == ' ') line = trimmed(line);
  for (std::size_t at = 0; at <= line.size(); ++at) {
    while (at < line.size() && (delimiter == ' ' ? isSpace(line[at]) : line[at] == ' ')) ++at;
    const std::size_t begin = at;
    const bool opensWithQuote = at < line.size() && line[at] == '"';
    for (bool quoted = false; at < line.size() && (quoted || !isDelimiter(line[at])); ++at) {
      if (opensWithQuote && line[at] == '"') quoted = !quoted;
    }
    const std::string_view cell = trimmed(line.substr(begin, at - begin));
    cells.push_back(opensWithQuote && cell.size() > 1 && cell.back() == '"' ? trimmed(cell.substr(1, cell.size() - 2))
                                                                            : cell);
  }
}

bool isEmptyTableLine(std::string_view line) {
  const auto first = std::ranges::find_if(
      line, [](unsigned char c) { return c > ' ' && c != ',' && c != ';' && c != '|' && c != '"'; });
  if (first == line.end() || *first != '#') return first == line.end();
  // "#DIV/0!" and "#ff0000" are values: such a row must be read, or refused.
  return popWord(line).find_first_not_of('#') == std::string_view::npos;
}

std::vector<Heading> readHeadings(std::string_view header, char delimiter) {
  if (trimmed(header).starts_with('#')) header.remove_prefix(header.find('#') + 1);
  Words cells;
  splitCells(header, delimiter, cells);
  std::vector<Heading> headings;
  for (const std::string_view cell : cells) {
    const std::size_t open = cell.find_first_of("([");
    const bool hasUnit = open != std::string_view::npos && (cell.back() == ')' || cell.back() == ']');
    const std::string unit(hasUnit ? trimmed(cell.substr(open + 1, cell.size() - open - 2)) : "");
    if (hasUnit && open == 0 && delimiter == ' ' && !headings.empty()) {
      headings.back().unit = unit;
      continue;
    }
    std::string role = tableRole(hasUnit ? cell.substr(0, open) : cell);
    if (role.starts_with("column ")) role = "column " + std::string(cell);
    headings.push_back({std::string(cell), role, unit});
  }
  return headings;
}

std::optional<TableDialect> findTableDialect(std::string_view head) {
  Words lines;
  while (!head.empty() && lines.size() < kMaxTitleLines) lines.push_back(popLine(head));
  if (auto yade = lines.empty() ? std::nullopt : findYadeTable(lines[0])) return yade;
  std::optional<TableDialect> named;
  std::optional<TableDialect> plane;
  for (std::size_t i = 0; i < lines.size(); ++i) {
    // A title may mention x, y and z too, so the header is the last such line above the data.
    if (named && !isEmptyTableLine(lines[i]) && numericRowWidth(lines[i], named->delimiter) > 0) break;
    for (const char delimiter : kDelimiters) {
      const std::vector<Heading> headings = readHeadings(lines[i], delimiter);
      if (!plane && namesPlane(headings))
        plane = {delimiter, static_cast<std::int64_t>(i + 1), std::string(lines[i]), true};
      if (!namesCoordinates(headings)) continue;
      named = {delimiter, static_cast<std::int64_t>(i + 1), std::string(lines[i]), true};
      break;
    }
  }
  if (named) return named;
  if (plane) return plane;
  lines.resize(std::min<std::size_t>(lines.size(), 50));
  for (const char delimiter : kDelimiters) {
    if (auto dialect = findUnnamedTable(lines, delimiter)) return dialect;
  }
  return std::nullopt;
}

}  // namespace meander::io
