#include "core/output/rows.hpp"

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/model/catalogue/columns.hpp"
#include "core/model/version.hpp"
#include "core/output/digest.hpp"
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

std::string settingsDigest(const Settings& settings, const RunOptions& options) {
  nlohmann::ordered_json all{{"version", version()}, {"settings", settingsToJson(settings)}, {"check", options.check}};
  if (options.bottleneckCount) all["bottleneck_count"] = *options.bottleneckCount;
  if (options.pathCount) all["path_count"] = *options.pathCount;
  return digestOf(jsonText(all));
}

}  // namespace

RowFormat rowFormatOf(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".csv") return RowFormat::Csv;
  return extension == ".json" || extension == ".jsonl" || extension == ".ndjson" ? RowFormat::Json : RowFormat::Table;
}

std::string csvRowHeader() {
  std::string line;
  for (const RowColumn& column : rowColumns()) line += column.name + ',';
  return fmt::format("{}{}\n", line, kDigestColumn);
}

std::string csvRow(const Row& row, const Settings& settings, const RunOptions& options) {
  std::string line;
  for (const RowColumn& column : rowColumns()) {
    appendValue(line, column.value(row), "", csvField);
    line += ',';
  }
  return line + settingsDigest(settings, options) + '\n';
}

std::string jsonString(std::string_view text) { return jsonText(text); }

std::string jsonRow(const Row& row, const Settings& settings, const RunOptions& options,
                    std::span<const Notice> findings) {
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
  line += fmt::format(R"("version":{},"settings":{},"{}":"{}")", jsonString(version()),
                      jsonText(settingsToJson(settings)), kDigestColumn, settingsDigest(settings, options));
  return line + "}\n";
}

void saveRows(const std::filesystem::path& path, std::span<const Row> rows, const Settings& settings) {
  const RowFormat format = rowFormatOf(path);
  if (format == RowFormat::Table) return saveFile(path, readableRows(rows));
  std::string text = format == RowFormat::Csv ? csvRowHeader() : "";
  for (const Row& row : rows) text += format == RowFormat::Csv ? csvRow(row, settings) : jsonRow(row, settings);
  saveFile(path, text);
}

}  // namespace meander
