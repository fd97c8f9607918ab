#pragma once

#include <limits>
#include <optional>
#include <span>

#include "core/io/bytes/byte_source.hpp"
#include "core/io/parsing/text.hpp"

namespace meander::io {

/// A frame stops short. If nothing follows it, the file is merely unfinished.
class CutOff : public InputError {
 public:
  using InputError::InputError;
};

struct Place {
  std::uint64_t offset = 0;
  std::int64_t lines = 0;  ///< Line feeds before `offset`.
};

/// Reads through one frame, and words the errors in it. While a file is being indexed, any call that reads may
/// invalidate the views that earlier calls returned.
class Cursor {
 public:
  static constexpr std::size_t kUnbounded = std::numeric_limits<std::size_t>::max();

  /// With a `length`, it loads that much at once and sees no further, and its views stay valid.
  Cursor(ByteSource& source, const std::string& path, Place begin, const Progress& progress,
         std::size_t length = kUnbounded);

  /// For messages.
  std::optional<std::size_t> frame;
  std::optional<std::int64_t> step;

  const std::string& path() const { return path_; }
  const Progress& progress() const { return progress_; }
  /// Reading from it invalidates the cursor's views.
  ByteSource& source() const { return source_; }
  Place place() const { return place_; }
  /// To a place within what has been loaded. `line` is the line that errors then name.
  void moveTo(Place place, std::int64_t line = 0);
  /// The bytes between two offsets that have been loaded.
  std::string_view between(std::uint64_t begin, std::uint64_t end) const;
  /// Up to `length` bytes, without moving; fewer only at the end.
  std::string_view peek(std::size_t length);
  bool atEnd() { return peek(1).empty(); }
  /// True if the latest line or row runs to the end of the data without a line feed.
  bool lineIsOpen();

  /// Moves past the rest of the file, without counting lines. Throws CutOff if a compressed stream breaks off.
  void skipToEnd();
  /// Returns false if only blank lines were left.
  bool skipBlankLines();
  /// Empty at the end.
  std::string_view peekLine();
  /// Throws CutOff at the end. `what` says what the line should hold.
  std::string_view line(std::string_view what);
  std::string_view filledLine(std::string_view what);
  /// Throws CutOff if there are too few.
  std::string_view bytes(std::size_t count, std::string_view what);

  /// These fail on the latest line unless the words are finite numbers.
  double real(std::string_view word, std::string_view what);
  std::int64_t integer(std::string_view word, std::string_view what);
  std::int64_t atomCount(std::string_view word);
  /// `text` must hold exactly as many numbers as `values`.
  void reals(std::string_view text, std::span<double> values, std::string_view what);

  std::int64_t lineNumber() const { return line_; }
  /// `cause` behind the file, the line (unless 0) and the frame.
  std::string located(std::int64_t line, std::string_view cause) const;
  /// On the latest line. Throws CutOff if that line is open, else InputError.
  [[noreturn]] void fail(std::string_view cause);
  [[noreturn]] void failExpecting(std::string_view what, std::string_view found);
  [[noreturn]] void failOnLongLine(std::int64_t line, std::string_view text) const;

 private:
  ByteSource& source_;
  const std::string& path_;
  const Progress& progress_;
  std::uint64_t begin_;
  std::string_view loaded_;  ///< From `begin_`.
  bool loadedAll_;
  Place place_;
  std::int64_t line_ = 0;
};

}  // namespace meander::io
