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

std::optional<double> toGroupedReal(std::string_view word, char decimalMark) {
  std::string plain;
  const auto takeDigits = [&] {
    const std::size_t count = std::min(word.find_first_not_of("0123456789"), word.size());
    plain += word.substr(0, count);
    word.remove_prefix(count);
    return count;
  };
  if (word.starts_with('-') || word.starts_with('+')) {
    plain += word[0];
    word.remove_prefix(1);
  }
  if (word.starts_with('0')) return std::nullopt;
  if (const std::size_t leading = takeDigits(); leading < 1 || leading > 3) return std::nullopt;
  for (const std::string_view mark : {decimalMark == '.' ? "," : ".", " ", "'", "\u2019", "\u00A0", "\u202F"}) {
    if (!word.starts_with(mark)) continue;
    while (word.starts_with(mark)) {
      word.remove_prefix(mark.size());
      if (takeDigits() != 3) return std::nullopt;
    }
    if (word.starts_with(decimalMark)) {
      plain += '.';
      word.remove_prefix(1);
      takeDigits();
    }
    return word.empty() ? toReal(plain) : std::nullopt;
  }
  return std::nullopt;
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

void splitTouchingNumbers(std::string_view line, Words& words) {
  for (std::string_view word = popWord(line); !word.empty(); word = popWord(line)) {
    for (std::size_t at = 1; at < word.size(); ++at) {
      // Without a point behind it, the sign opens an exponent of Fortran's.
      if (word[at] != '-' || !isDigit(word[at - 1])) continue;
      const std::size_t next = word.find_first_not_of("0123456789", at + 1);
      if (next == std::string_view::npos || word[next] != '.') continue;
      words.push_back(word.substr(0, at));
      word.remove_prefix(at);
      at = 0;
    }
    words.push_back(word);
  }
}

bool isJson(std::string_view head) {
  head = trimmed(head);
  const std::string_view inside = trimmed(head.substr(std::min<std::size_t>(1, head.size())));
  if (inside.empty()) return false;
  if (head[0] == '{') return inside[0] == '"';
  return head[0] == '[' && (inside[0] == '[' || inside[0] == '{' || inside[0] == '-' || isDigit(inside[0]));
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kShown = 60;
  text = trimmed(text);
  if (text.empty()) return "nothing";
  // A character of several bytes is not cut in two.
  std::size_t length = std::min(kShown, text.size());
  while (length < text.size() && length > kShown - 3 && (text[length] & 0xC0) == 0x80) --length;
  const std::string shown = fmt::format("{:?}", text.substr(0, length));
  std::size_t escapes = 0;
  for (std::size_t at = shown.find("\\x"); at != std::string::npos; at = shown.find("\\x", at + 1)) ++escapes;
  if (escapes > 3) return "binary data";
  return shown + (text.size() > length ? "…" : "");
}

}  // namespace meander::io
