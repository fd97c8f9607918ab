#pragma once

#include "core/io/parsing/binary.hpp"
#include "core/model/frame.hpp"

namespace meander::io {

/// Reads the values of a TPR file, whose widths depend on the GROMACS that wrote it. The cursor must hold the whole
/// file. `what` names a value for messages.
struct TprFields : BinaryFields {
  std::int32_t version = 0;  ///< Of the file's layout, not of GROMACS.
  std::size_t realBytes = sizeof(float);
  /// XDR pads every value to four bytes. Since GROMACS 2020, only the header is XDR.
  bool isXdr = true;

  /// What a value of that many bytes takes in the file.
  std::size_t padded(std::size_t bytes) const { return isXdr ? (bytes + 3) / 4 * 4 : bytes; }
  std::size_t bytesLeft() const { return cursor.peek(Cursor::kUnbounded).size(); }

  /// Throws InputError unless it is finite.
  double real(std::string_view what) const;
  Vec3 vector(std::string_view what) const { return {real(what), real(what), real(what)}; }
  bool flag(std::string_view what) const;
  std::string_view text(std::string_view what) const;
  /// Throws InputError unless it lies below `size`.
  std::int32_t index(std::size_t size, std::string_view what) const;
  /// The number of `items` to come. Throws InputError unless the rest of the file has `itemBytes` for each.
  std::size_t count(std::size_t itemBytes, std::string_view items) const;

  void skipIntegers(std::size_t number, std::string_view what) const { cursor.bytes(4 * number, what); }
  void skipReals(std::size_t number, std::string_view what) const { cursor.bytes(realBytes * number, what); }
  /// Moves past a count and as many items.
  void skipList(std::size_t itemBytes, std::string_view items) const {
    cursor.bytes(count(itemBytes, items) * itemBytes, items);
  }
};

}  // namespace meander::io
