#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/settings.hpp"

/// The words that follow flags, whatever the locale. The parsers throw UsageError, and each `…Text` is the inverse of
/// one.
namespace meander {

double numberValue(std::string_view text);
std::int64_t integerValue(std::string_view text);
/// 1 or more.
std::size_t countValue(std::string_view text);

/// Separated by commas.
std::vector<double> numberValues(std::string_view text);
std::vector<std::int64_t> integerValues(std::string_view text);
std::array<double, 2> heightsValue(std::string_view text);
Vec3 lengthsValue(std::string_view text);

/// Separated by commas. A backslash makes the next character part of the name.
std::vector<std::string> nameValues(std::string_view text);
std::string namesText(const std::vector<std::string>& names);

/// "A-B=value". A dash that ends a name, as in "Cl--Na+=3", needs no backslash; one inside a name does.
PairValue pairValue(std::string_view text);
std::string pairText(const PairValue& pair);

/// "A=value".
TypeValue typeValue(std::string_view text);
std::string typeText(const TypeValue& entry);

/// "TYPE=SYMBOL".
std::pair<std::string, std::string> elementValue(std::string_view text);

/// "none", or some of the letters x, y and z.
Triple<bool> periodicValue(std::string_view text);
std::string periodicText(const Triple<bool>& periodic);

/// Three lengths, with or without three angles.
CellParameters cellValue(std::string_view text);

/// The place of `text` among `words`.
std::size_t choiceValue(std::string_view text, std::span<const std::string_view> words);

/// These throw UsageError, which calls the value `what`, unless it is finite and in range.
void requirePositive(std::string_view what, double value);
void requireNotNegative(std::string_view what, double value);

}  // namespace meander
