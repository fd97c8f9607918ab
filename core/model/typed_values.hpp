#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/settings.hpp"

/// Parsers for the words that follow flags, whatever the locale. They throw UsageError.
namespace meander {

double numberValue(std::string_view text);
std::int64_t integerValue(std::string_view text);
/// 1 or more.
std::size_t countValue(std::string_view text);

/// Separated by commas.
std::vector<double> numberValues(std::string_view text);

/// Separated by commas. A backslash makes the next character part of the name.
std::vector<std::string> nameValues(std::string_view text);

/// "A-B=value". A dash that ends a name, as in "Cl--Na+=3", needs no backslash; one inside a name does.
PairValue pairValue(std::string_view text);

/// "A=value".
TypeValue typeValue(std::string_view text);

/// "none", or some of the letters x, y and z.
Triple<bool> periodicValue(std::string_view text);

/// Three lengths, with or without three angles.
CellParameters cellValue(std::string_view text);

/// The place of `text` among `words`.
std::size_t choiceValue(std::string_view text, std::span<const std::string_view> words);

}  // namespace meander
