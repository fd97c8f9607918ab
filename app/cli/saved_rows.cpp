#include "app/cli/saved_rows.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/model/catalogue/columns.hpp"
#include "core/model/errors.hpp"
#include "core/model/typed_text.hpp"
#include "core/output/settings_json.hpp"

namespace meander::cli {
namespace {

constexpr std::string_view kSettingPrefix = "the setting ";
constexpr std::array kDecidingColumns{"timestep",
                                      "axis",
                                      "boundary",
                                      "cutoff",
                                      "atoms",
                                      "edges",
                                      "slab",
                                      "bottom_atoms",
                                      "top_atoms",
                                      "length",
                                      "wraps",
                                      "conductivity",
                                      "tau_factor",
                                      "tau_bulk",
                                      "phase",
                                      "probe",
                                      "voxel",
                                      "porosity",
                                      "tau_factor_extrapolated",
                                      "labels",
                                      "frames"};

std::string plainText(const nlohmann::ordered_json& value) {
  return value.is_null() ? "" : value.is_string() ? value.get<std::string>() : jsonText(value);
}

std::optional<SavedRow> readJsonRow(std::istream& stream, std::uint64_t& offset) {
  std::string line;
  if (!std::getline(stream, line) || stream.eof()) return std::nullopt;
  offset += line.size() + 1;
  const auto json = nlohmann::ordered_json::parse(line, nullptr, false);
  if (!json.is_object() || !json.contains("settings")) throw InputError("a line is not one of Meander's JSON rows");
  SavedRow row;
  for (const auto& [key, value] : json.items()) row[key] = plainText(value);
  for (const auto& [key, value] : json["settings"].items()) row[std::string(kSettingPrefix) + key] = plainText(value);
  return row;
}

std::optional<SavedRow> readCsvRow(std::istream& stream, std::uint64_t& offset) {
  const auto fields = readCsvLine(stream, offset);
  if (!fields) return std::nullopt;
  const auto columns = rowColumns();
  if (fields->size() != columns.size() + 1) {
    throw InputError(fmt::format("a line has {} fields, not {}", fields->size(), columns.size() + 1));
  }
  SavedRow row{{std::string(kDigestColumn), fields->back()}};
  for (std::size_t k = 0; k < columns.size(); ++k) row[columns[k].name] = (*fields)[k];
  return row;
}

bool nearlyEqualNumbers(const std::string& first, const std::string& second) {
  constexpr double kRounding = 1e-7;
  const auto a = typedNumber<double>(first);
  const auto b = typedNumber<double>(second);
  return a && b && std::abs(*a - *b) <= kRounding * std::abs(*a);
}

std::string textIn(const SavedRow& row, const std::string& key) {
  return row.contains(key) && !row.at(key).empty() ? row.at(key) : "none";
}

std::optional<std::string> differenceIn(const std::string& key, const SavedRow& saved, const SavedRow& fresh) {
  if (textIn(saved, key) == textIn(fresh, key)) return std::nullopt;
  return fmt::format("{} is {} there, and would be {} now", key, textIn(saved, key), textIn(fresh, key));
}

}  // namespace

std::optional<std::vector<std::string>> readCsvLine(std::istream& stream, std::uint64_t& offset) {
  std::vector<std::string> fields(1);
  std::uint64_t length = 0;
  bool quoted = false;
  char previous = 0;
  for (std::istreambuf_iterator<char> at(stream), end; at != end;) {
    const char c = *at++;
    ++length;
    if (c == '"') {
      quoted = !quoted;
      if (quoted && previous == '"') fields.back() += c;
    } else if (c == ',' && !quoted) {
      fields.emplace_back();
    } else if (c == '\n' && !quoted) {
      offset += length;
      return fields;
    } else {
      fields.back() += c;
    }
    previous = c;
  }
  return std::nullopt;
}

std::optional<SavedRow> readSavedRow(std::istream& stream, RowFormat format, std::uint64_t& offset) {
  return format == RowFormat::Csv ? readCsvRow(stream, offset) : readJsonRow(stream, offset);
}

std::vector<SavedRow> savedRowsOf(const std::string& text, RowFormat format) {
  std::istringstream stream(text);
  std::uint64_t offset = 0;
  std::vector<SavedRow> rows;
  while (auto row = readSavedRow(stream, format, offset)) rows.push_back(std::move(*row));
  return rows;
}

RowValues savedValuesOf(const SavedRow& row) {
  const std::size_t axis = std::string_view("xyz").find(textIn(row, "axis"));
  const auto boundary = std::ranges::find(kBoundaryNames, textIn(row, "boundary")) - kBoundaryNames.begin();
  if (axis == std::string::npos || boundary == std::ssize(kBoundaryNames))
    throw InputError("a row has no axis or no boundary");
  RowValues found{{static_cast<int>(axis), static_cast<Boundary>(boundary)}};
  if (row.contains("labels")) found.labels = row.at("labels");
  // CSV guards text such as "-1,2" from spreadsheets.
  if (found.labels.starts_with('\'')) found.labels.erase(0, 1);
  for (const RowColumn* column : summarisedColumns()) {
    const std::string text = textIn(row, column->name);
    if (text == "true" || text == "false") {
      found.values.push_back(text == "true" ? 1 : 0);
    } else {
      found.values.push_back(typedNumber<double>(text).value_or(kNoValue));
    }
  }
  return found;
}

std::optional<std::string> settingsDifferenceOf(const SavedRow& saved, const SavedRow& fresh) {
  const std::string digest(kDigestColumn);
  if (textIn(saved, digest) == textIn(fresh, digest)) return std::nullopt;
  // JSON has them spelt out, and so can tell which it is.
  for (const auto& [key, text] : fresh) {
    if (key != "version" && !key.starts_with(kSettingPrefix)) continue;
    if (auto difference = differenceIn(key, saved, fresh)) return difference;
  }
  return "its rows come from other settings, --check, --bottleneck-count or --path-count, or from another version";
}

std::optional<std::string> differenceOf(const SavedRow& saved, const SavedRow& fresh) {
  for (const std::string key : kDecidingColumns) {
    const bool isComputed = key == "length" || key == "conductivity" || key.starts_with("tau_");
    if (isComputed && nearlyEqualNumbers(textIn(saved, key), textIn(fresh, key))) continue;
    if (auto difference = differenceIn(key, saved, fresh)) return difference;
  }
  return std::nullopt;
}

}  // namespace meander::cli
