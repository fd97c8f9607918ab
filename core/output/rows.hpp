#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "core/model/row.hpp"
#include "core/model/settings.hpp"

namespace meander {

enum class RowFormat { Table, Csv, Json };

/// CSV for .csv; JSON for .json, .jsonl and .ndjson; else the readable table.
RowFormat rowFormatOf(const std::filesystem::path& path);

/// What shapes a run's outputs besides its settings. A count is empty where it is the default or has no effect.
struct RunOptions {
  bool check = false;
  std::optional<std::size_t> bottleneckCount;
  std::optional<std::size_t> pathCount;
};

/// The last column of CSV and JSON. It differs between rows whose version, settings or options differ.
inline constexpr std::string_view kDigestColumn = "settings_digest";

/// The line of column names.
std::string csvRowHeader();
std::string csvRow(const Row& row, const Settings& settings, const RunOptions& options = {});

/// In quotes, and escaped.
std::string jsonString(std::string_view text);

/// One object on one line, with `version` and `settings` after the columns, and any `findings` as `check`.
std::string jsonRow(const Row& row, const Settings& settings, const RunOptions& options = {},
                    std::span<const Notice> findings = {});

/// For people, at most 100 columns wide: a block per frame and label, with its notes as sentences below.
std::string readableRows(std::span<const Row> rows);

/// Writes a whole file atomically, in the format that its extension names. Throws WriteError.
void saveRows(const std::filesystem::path& path, std::span<const Row> rows, const Settings& settings);

}  // namespace meander
