#include "core/io/parsing/cursor.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/io/limits.hpp"

namespace meander::io {

Cursor::Cursor(ByteSource& source, const std::string& path, Place begin, const Progress& progress, std::size_t length)
    : source_(source),
      path_(path),
      progress_(progress),
      begin_(begin.offset),
      loadedAll_(length != kUnbounded),
      place_(begin) {
  if (loadedAll_) loaded_ = source.view(begin_, length, progress);
}

void Cursor::moveTo(Place place, std::int64_t line) {
  place_ = place;
  line_ = line;
}

std::string_view Cursor::between(std::uint64_t begin, std::uint64_t end) const {
  return loaded_.substr(begin - begin_, end - begin);
}

std::string_view Cursor::peek(std::size_t length) {
  const std::size_t used = place_.offset - begin_;
  if (!loadedAll_ && loaded_.size() < used + length) {
    const std::size_t wanted = used + length + std::min(used, kMebibyte);
    loaded_ = {};
    loaded_ = source_.view(begin_, wanted, progress_);
    loadedAll_ = loaded_.size() < wanted;
    if (used > kMebibyte) progress_.report("Indexing", source_.shareBefore(place_.offset));
  }
  return loaded_.substr(std::min(used, loaded_.size()), length);
}

bool Cursor::lineIsOpen() {
  return atEnd() && place_.offset > begin_ && between(place_.offset - 1, place_.offset) != "\n";
}

void Cursor::skipToEnd() {
  while (!atEnd()) place_.offset += peek(16 * kMebibyte).size();
  if (source_.endsEarly()) throw CutOff(located(0, "the compressed data is cut off"));
}

bool Cursor::skipBlankLines() {
  for (std::size_t length = 256;; length = std::min(8 * length, 2 * kMaxLineBytes)) {
    const std::string_view text = peek(length);
    const auto filled = std::ranges::find_if(text, [](unsigned char c) { return c > ' '; });
    const bool found = filled != text.end();
    std::string_view blank(text.begin(), filled);
    // Stop at the start of a line, unless the blank space is too long to be part of one.
    if (found || (text.size() == length && (length <= kMaxLineBytes || blank.find('\n') != blank.npos)))
      blank = blank.substr(0, blank.rfind('\n') + 1);
    place_ = {place_.offset + blank.size(), place_.lines + std::ranges::count(blank, '\n')};
    if (found || text.size() < length) return found;
  }
}

std::string_view Cursor::peekLine() {
  for (std::size_t length = 256;; length *= 8) {
    std::string_view text = peek(length);
    const bool last = text.size() < length;
    const std::string_view first = popLine(text);
    if (first.size() > kMaxLineBytes) failOnLongLine(place_.lines + 1, first);
    if (last || first.size() < length) return first;
  }
}

std::string_view Cursor::line(std::string_view what) {
  line_ = place_.lines + 1;
  if (atEnd()) throw CutOff(located(line_, fmt::format("expected {}, found the end of the file", what)));
  const std::size_t length = peekLine().size();
  const std::string_view whole = peek(length + 1);
  place_.offset += whole.size();
  if (whole.size() > length) ++place_.lines;
  std::string_view text = whole.substr(0, length);
  if (text.ends_with('\r')) text.remove_suffix(1);
  return text;
}

std::string_view Cursor::filledLine(std::string_view what) {
  skipBlankLines();
  return line(what);
}

std::string_view Cursor::bytes(std::size_t count, std::string_view what) {
  const std::string_view found = peek(count);
  if (found.size() < count) {
    throw CutOff(located(0, fmt::format("expected {} at byte {}, found the end of the file", what, place_.offset)));
  }
  place_.offset += count;
  return found;
}

double Cursor::real(std::string_view word, std::string_view what) {
  const auto value = toReal(word);
  if (!value || !std::isfinite(*value)) failExpecting(fmt::format("a finite number for {}", what), word);
  return *value;
}

std::int64_t Cursor::integer(std::string_view word, std::string_view what) {
  const auto value = toInteger(trimmed(word));
  if (!value) failExpecting(fmt::format("a whole number for {}", what), word);
  return *value;
}

std::int64_t Cursor::atomCount(std::string_view word) {
  const std::int64_t count = integer(word, "the number of atoms");
  if (count < 0) failExpecting("a number of atoms that is not negative", word);
  if (count > kMaxAtomsInFile) fail(fmt::format("{} atoms are declared, but the limit is {}", count, kMaxAtomsInFile));
  return count;
}

void Cursor::reals(std::string_view text, std::span<double> values, std::string_view what) {
  const Words words = splitWords(text);
  for (std::size_t i = 0; i < std::min(words.size(), values.size()); ++i) values[i] = real(words[i], what);
  if (words.size() != values.size()) {
    fail(fmt::format("expected {} for {}, found {} in {}", counted(std::ssize(values), "number"), what, words.size(),
                     excerpt(text)));
  }
}

std::string Cursor::located(std::int64_t line, std::string_view cause) const {
  std::string text = path_;
  if (line > 0) text += fmt::format(", line {}", line);
  if (frame) text += fmt::format(", frame {}", *frame);
  if (frame && step) text += fmt::format(" (step {})", *step);
  return fmt::format("{}: {}", text, cause);
}

void Cursor::fail(std::string_view cause) {
  const std::string message = located(line_, cause);
  if (lineIsOpen()) throw CutOff(message);
  throw InputError(message);
}

void Cursor::failExpecting(std::string_view what, std::string_view found) {
  fail(fmt::format("expected {}, found {}", what, excerpt(found)));
}

void Cursor::failOnLongLine(std::int64_t line, std::string_view text) const {
  throw LimitError(located(line, fmt::format("the line is longer than the limit of {} MiB; it starts with {}",
                                             kMaxLineBytes / kMebibyte, excerpt(text))));
}

}  // namespace meander::io
