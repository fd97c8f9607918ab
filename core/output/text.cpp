#include "core/output/text.hpp"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace meander {
namespace {

bool looksLikeFormula(std::string_view text) {
  const std::size_t start = text.find_first_not_of(" \t\r\n");
  if (start == std::string_view::npos || std::string_view("=+-@").find(text[start]) == std::string_view::npos) {
    return false;
  }
  const bool negativeInteger =
      text[0] == '-' && text.size() > 1 && text.find_first_not_of("0123456789", 1) == std::string_view::npos;
  return !negativeInteger;
}

std::size_t displayWidth(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return (static_cast<unsigned char>(c) & 0xC0) != 0x80; });
}

}  // namespace

void appendNumber(std::string& text, double value) {
  std::array<char, 32> digits;
  const double withoutNegativeZero = value + 0.0;
  text.append(digits.data(),
              std::to_chars(digits.begin(), digits.end(), withoutNegativeZero, std::chars_format::general, 10).ptr);
}

void appendNumber(std::string& text, std::int64_t value) {
  std::array<char, 24> digits;
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

std::string csvField(std::string_view text) {
  // Semicolons and tabs are quoted too: some spreadsheets split at them.
  const bool quoted = text.find_first_of(",\"\r\n;\t") != std::string_view::npos;
  std::string field = quoted ? "\"" : "";
  if (looksLikeFormula(text)) field += '\'';
  for (const char c : text) field.append(c == '"' ? 2 : 1, c);
  if (quoted) field += '"';
  return field;
}

std::string printable(std::string_view text) {
  std::string clean(text);
  std::ranges::replace_if(clean, [](char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7f'; }, '?');
  return clean;
}

std::string noticeLine(const Notice& notice, std::string_view place) {
  return fmt::format("{}: {}{}{}\n", notice.level == Notice::Level::Warning ? "warning" : "note", printable(place),
                     place.empty() ? "" : ": ", printable(notice.text));
}

std::string wrapped(std::string_view text, std::size_t indent, std::size_t width) {
  std::string lines;
  std::size_t used = 0;
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (used > indent && used + 1 + displayWidth(word) > width) {
      lines.append("\n").append(indent, ' ');
      used = indent;
    } else if (used > 0) {
      lines += ' ';
      ++used;
    }
    lines += printable(word);
    used += displayWidth(word);
  }
  return lines + '\n';
}

FieldWriter columnWriter(const Column& column, std::string_view missing,
                         const std::function<std::string(std::string_view)>& spell) {
  if (const auto* reals = std::get_if<std::vector<double>>(&column.values)) {
    return [reals, missing = std::string(missing)](std::string& text, std::size_t row) {
      if (std::isnan((*reals)[row])) {
        text += missing;
      } else {
        appendNumber(text, (*reals)[row]);
      }
    };
  }
  if (const auto* integers = std::get_if<std::vector<std::int64_t>>(&column.values)) {
    return [integers](std::string& text, std::size_t row) { appendNumber(text, (*integers)[row]); };
  }
  const auto* labels = &std::get<Labels>(column.values);
  std::vector<std::string> spelt(labels->names.size());
  std::ranges::transform(labels->names, spelt.begin(), spell);
  return [labels, spelt = std::move(spelt)](std::string& text, std::size_t row) { text += spelt[labels->index[row]]; };
}

void writeLines(OutputFile& file, std::size_t rowCount, std::span<const FieldWriter> fields, char separator) {
  constexpr std::size_t kLinesPerBlock = 2048;
  std::vector<std::string> blocks(32);
  for (std::size_t start = 0; start < rowCount; start += blocks.size() * kLinesPerBlock) {
    tbb::parallel_for(std::size_t{0}, blocks.size(), [&](std::size_t block) {
      std::string text = std::move(blocks[block]);  // Neighbouring strings share a cache line.
      text.clear();
      const std::size_t first = start + block * kLinesPerBlock;
      for (std::size_t row = first; row < std::min(rowCount, first + kLinesPerBlock); ++row) {
        for (const FieldWriter& field : fields) {
          field(text, row);
          text += &field == &fields.back() ? '\n' : separator;
        }
      }
      blocks[block] = std::move(text);
    });
    for (const std::string& text : blocks) file.write(text);
  }
}

}  // namespace meander
