#include "core/io/parsing/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <charconv>
#include <cmath>

namespace meander::io {
namespace {

std::string_view withoutPlus(std::string_view word) {
  return word.size() > 1 && word[0] == '+' && word[1] != '-' ? word.substr(1) : word;
}

}  // namespace

std::string_view popWord(std::string_view& text) {
  const auto begin = std::find_if_not(text.begin(), text.end(), [](char c) { return isSpace(c); });
  const auto end = std::find_if(begin, text.end(), [](char c) { return isSpace(c); });
  text = {end, text.end()};
  return {begin, end};
}

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && isSpace(text.front())) text.remove_prefix(1);
  while (!text.empty() && isSpace(text.back())) text.remove_suffix(1);
  return text;
}

Words splitWords(std::string_view text) {
  Words words;
  for (std::string_view word = popWord(text); !word.empty(); word = popWord(text)) words.push_back(word);
  return words;
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = isLetter(c) ? static_cast<char>(c | 0x20) : c;
  return lower;
}

std::optional<double> toReal(std::string_view word) {
  word = withoutPlus(word);
  double value = 0;
  const auto [stop, error] = fast_float::from_chars(word.data(), word.data() + word.size(), value);
  if (error == std::errc::invalid_argument) return std::nullopt;
  const std::string_view mantissa = word.substr(0, stop - word.data());
  std::string_view exponent = word.substr(mantissa.size());
  if (exponent.empty()) return value;  // Out of range, it is 0 or infinite.
  if (exponent[0] == 'D' || exponent[0] == 'd') {
    exponent.remove_prefix(1);
  } else if (exponent.size() != 4 || (exponent[0] != '-' && exponent[0] != '+') ||
             mantissa.find('.') == std::string_view::npos) {
    return std::nullopt;  // Fortran drops the letter only before three digits.
  }
  const std::string usual = fmt::format("{}e{}", mantissa, exponent);
  const char* end = usual.data() + usual.size();
  return fast_float::from_chars(usual.data(), end, value).ptr == end ? std::optional(value) : std::nullopt;
}

std::optional<double> toRealWithComma(std::string_view word) {
  if (word.find('.') != std::string_view::npos) return std::nullopt;
  std::string pointed(word);
  std::ranges::replace(pointed, ',', '.');
  return toReal(pointed);
}

std::optional<std::int64_t> toInteger(std::string_view word) {
  word = withoutPlus(word);
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (error == std::errc{} && stop == word.data() + word.size()) return value;
  const auto real = toReal(word);
  return real ? toInteger(*real) : std::nullopt;
}

std::optional<std::int64_t> toInteger(double value) {
  if (!(std::abs(value) <= 0x1p53) || value != std::trunc(value)) return std::nullopt;
  return static_cast<std::int64_t>(value);
}

bool isLoneCount(std::string_view line) {
  line = trimmed(line);
  return !line.empty() && std::ranges::all_of(line, isDigit);
}

std::size_t leadingNumbers(std::string_view line) {
  std::size_t count = 0;
  while (toReal(popWord(line))) ++count;
  return count;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kShown = 60;
  text = trimmed(text);
  if (text.empty()) return "nothing";
  return fmt::format("{:?}{}", text.substr(0, kShown), text.size() > kShown ? "…" : "");
}

}  // namespace meander::io
