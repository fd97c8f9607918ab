#pragma once

#include <filesystem>
#include <span>
#include <string>

#include "core/model/row.hpp"
#include "core/model/settings.hpp"

namespace meander {

enum class RowFormat { Table, Csv, Json };

/// CSV for .csv; JSON for .json, .jsonl and .ndjson; else the readable table.
RowFormat rowFormatOf(const std::filesystem::path& path);

/// The line of column names.
std::string csvRowHeader();
std::string csvRow(const Row& row);

/// One object on one line, with `version` and `settings` after the columns, and any `findings` as `check`.
std::string jsonRow(const Row& row, const Settings& settings, std::span<const Notice> findings = {});

/// For people, at most 100 columns wide: a block per frame, with its notes as sentences below.
std::string readableRows(std::span<const Row> rows);

/// Writes a whole file atomically, in the format that its extension names. Throws WriteError.
void saveRows(const std::filesystem::path& path, std::span<const Row> rows, const Settings& settings);

}  // namespace meander
