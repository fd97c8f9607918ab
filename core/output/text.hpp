#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/notice.hpp"
#include "core/model/table.hpp"
#include "core/output/output_file.hpp"

/// How values become text, whatever the locale.
namespace meander {

/// With ten significant digits.
void appendNumber(std::string& text, double value);
void appendNumber(std::string& text, std::int64_t value);

/// Quoted where needed. Text that a spreadsheet would run as a formula gets an apostrophe in front.
std::string csvField(std::string_view text);

/// With '?' for each control character, so that a name cannot steer a terminal.
std::string printable(std::string_view text);

/// Such as "warning: …", with its newline.
std::string noticeLine(const Notice& notice, std::string_view place = {});

/// Breaks at spaces into lines of at most `width` columns; all but the first are indented. Ends with a newline.
std::string wrapped(std::string_view text, std::size_t indent, std::size_t width = 100);

/// Appends one row's value.
using FieldWriter = std::function<void(std::string& text, std::size_t row)>;

/// Writes `missing` for NaN, and labels as `spell` gives them. Refers to `column`.
FieldWriter columnWriter(const Column& column, std::string_view missing,
                         const std::function<std::string(std::string_view)>& spell);

/// Formats in parallel, a bounded number of lines at a time.
void writeLines(OutputFile& file, std::size_t rowCount, std::span<const FieldWriter> fields, char separator);

}  // namespace meander
