#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/runs/run_summary.hpp"
#include "core/output/rows.hpp"

/// Reads back what an earlier run wrote. A last line without its end does not count.
namespace meander::cli {

/// The next line's fields, unquoted. Adds its length to `offset`.
std::optional<std::vector<std::string>> readCsvLine(std::istream& stream, std::uint64_t& offset);

/// Column to text. What does not apply is empty.
using SavedRow = std::map<std::string, std::string>;

/// Of one line of rows, written in `format` without a header. Throws InputError if it is no such line.
std::optional<SavedRow> readSavedRow(std::istream& stream, RowFormat format, std::uint64_t& offset);

/// All the rows of such a text.
std::vector<SavedRow> savedRowsOf(const std::string& text, RowFormat format);

/// Throws InputError for a row that names no case.
RowValues savedValuesOf(const SavedRow& row);

/// What tells the version, settings or options behind the rows apart; nothing if they agree.
std::optional<std::string> settingsDifferenceOf(const SavedRow& saved, const SavedRow& fresh);

/// What tells the rows' results apart, beyond the rounding in which back ends differ; nothing if they agree.
std::optional<std::string> differenceOf(const SavedRow& saved, const SavedRow& fresh);

}  // namespace meander::cli
