#include "core/output/text.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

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
  text.append(digits.data(), fmt::format_to(digits.data(), FMT_COMPILE("{:.10g}"), withoutNegativeZero));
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
  // A block is written while later ones are formatted. Each in flight has a text of its own, which keeps its room.
  std::vector<std::string> texts(4 * static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
  std::size_t dealt = 0;
  const auto deal = [&](tbb::flow_control& flow) {
    if (dealt * kLinesPerBlock >= rowCount) flow.stop();
    return dealt++;
  };
  const auto format = [&](std::size_t block) {
    std::string text = std::move(texts[block % texts.size()]);  // Neighbouring strings share a cache line.
    text.clear();
    for (std::size_t row = block * kLinesPerBlock; row < std::min(rowCount, (block + 1) * kLinesPerBlock); ++row) {
      for (const FieldWriter& field : fields) {
        field(text, row);
        text += &field == &fields.back() ? '\n' : separator;
      }
    }
    texts[block % texts.size()] = std::move(text);
    return block;
  };
  const auto write = [&](std::size_t block) { file.write(texts[block % texts.size()]); };
  tbb::parallel_pipeline(texts.size(),
                         tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, deal) &
                             tbb::make_filter<std::size_t, std::size_t>(tbb::filter_mode::parallel, format) &
                             tbb::make_filter<std::size_t, void>(tbb::filter_mode::serial_in_order, write));
}

}  // namespace meander
