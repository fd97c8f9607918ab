#include "core/output/rows.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/model/version.hpp"
#include "core/output/settings_json.hpp"
#include "core/output/text.hpp"

namespace meander {
namespace {

void appendValue(std::string& text, const Value& value, std::string_view missing,
                 std::string (*quote)(std::string_view)) {
  if (const auto* truth = std::get_if<bool>(&value)) {
    text += *truth ? "true" : "false";
  } else if (const auto* integer = std::get_if<std::int64_t>(&value)) {
    appendNumber(text, *integer);
  } else if (const auto* real = std::get_if<double>(&value); real != nullptr && std::isfinite(*real)) {
    appendNumber(text, *real);
  } else if (const auto* words = std::get_if<std::string>(&value)) {
    text += quote(*words);
  } else {
    text += missing;
  }
}

std::string jsonString(std::string_view text) { return jsonText(text); }

}  // namespace

RowFormat rowFormatOf(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".csv") return RowFormat::Csv;
  return extension == ".json" || extension == ".jsonl" || extension == ".ndjson" ? RowFormat::Json : RowFormat::Table;
}

std::string csvRowHeader() {
  std::string line;
  for (const RowColumn& column : rowColumns()) line += column.name + ',';
  line.back() = '\n';
  return line;
}

std::string csvRow(const Row& row) {
  std::string line;
  for (const RowColumn& column : rowColumns()) {
    appendValue(line, column.value(row), "", csvField);
    line += ',';
  }
  line.back() = '\n';
  return line;
}

std::string jsonRow(const Row& row, const Settings& settings, std::span<const Notice> findings) {
  std::string line = "{";
  for (const RowColumn& column : rowColumns()) {
    line += '"' + column.name + "\":";
    appendValue(line, column.value(row), "null", jsonString);
    line += ',';
  }
  if (!findings.empty()) {
    line += "\"check\":[";
    for (const Notice& finding : findings)
      line += jsonString(finding.text) + (&finding == &findings.back() ? "]," : ",");
  }
  return line + "\"version\":" + jsonString(version()) + ",\"settings\":" + jsonText(settingsToJson(settings)) + "}\n";
}

void saveRows(const std::filesystem::path& path, std::span<const Row> rows, const Settings& settings) {
  const RowFormat format = rowFormatOf(path);
  if (format == RowFormat::Table) return saveFile(path, readableRows(rows));
  std::string text = format == RowFormat::Csv ? csvRowHeader() : "";
  for (const Row& row : rows) text += format == RowFormat::Csv ? csvRow(row) : jsonRow(row, settings);
  saveFile(path, text);
}

}  // namespace meander
