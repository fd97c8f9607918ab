#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/model/plural.hpp"

/// Words and numbers. Nothing here depends on the locale.
namespace meander::io {

using Words = std::vector<std::string_view>;

constexpr bool isSpace(char c) { return c > 0 && c <= ' '; }
constexpr bool isDigit(char c) { return c >= '0' && c <= '9'; }
constexpr bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

/// NUL counts as blank here: a crash can leave a file padded with it.
inline bool isBlank(std::string_view line) {
  return std::ranges::all_of(line, [](unsigned char c) { return c <= ' '; });
}

/// Removes the first line from `text`, and returns it without its line feed.
inline std::string_view popLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

/// Removes the first word from `text` and returns it; empty if there is none.
std::string_view popWord(std::string_view& text);
std::string_view trimmed(std::string_view text);
Words splitWords(std::string_view text);
std::string lowercase(std::string_view text);
inline std::string_view beforeComment(std::string_view line) { return line.substr(0, line.find('#')); }

/// Also takes a leading plus, Fortran's exponents (1.5D+03, 1.5-103), nan and inf.
std::optional<double> toReal(std::string_view word);
/// As `toReal`, for a word that may have a comma in place of the point.
std::optional<double> toRealWithComma(std::string_view word);
/// As `toReal`, for a word such as "1,234.5", "1.234,5" or "1'234" whose digits are grouped by thousands.
std::optional<double> toGroupedReal(std::string_view word, char decimalMark);
/// Also takes a whole number that is written as a real one.
std::optional<std::int64_t> toInteger(std::string_view word);
std::optional<std::int64_t> toInteger(double value);

/// True for a line that holds nothing but digits between spaces, such as a count.
bool isLoneCount(std::string_view line);
/// How many of the line's first words are numbers.
std::size_t leadingNumbers(std::string_view line);

/// Appends the line's words, and parts numbers that fill their fixed width and so touch: "0.25-0.50".
void splitTouchingNumbers(std::string_view line, Words& words);

/// True for text that opens an object with a key, or an array of arrays, objects or numbers.
bool isJson(std::string_view head);

/// For messages: in quotes, shortened, with control characters escaped; or the words "binary data".
std::string excerpt(std::string_view text);

}  // namespace meander::io
