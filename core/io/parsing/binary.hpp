#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "core/io/parsing/cursor.hpp"

namespace meander::io {

/// The number at the start of `bytes`, which must be long enough.
template <class T>
T loadNumber(std::string_view bytes, std::endian order) {
  std::array<char, sizeof(T)> raw{};
  std::copy_n(bytes.begin(), sizeof(T), raw.begin());
  if (order != std::endian::native) std::ranges::reverse(raw);
  return std::bit_cast<T>(raw);
}

/// Reads a binary file's numbers one after another. `what` names a number for messages.
struct BinaryFields {
  Cursor& cursor;
  std::endian order;

  template <class T>
  T next(std::string_view what) const {
    return loadNumber<T>(cursor.bytes(sizeof(T), what), order);
  }

  /// Throws InputError unless the number lies from `least` to `most`.
  template <class T>
  T within(T least, T most, std::string_view what) const {
    const std::uint64_t offset = cursor.place().offset;
    const T value = next<T>(what);
    if (value >= least && value <= most) return value;
    throw InputError(cursor.located(0, fmt::format("expected {} at byte {}, found {}", what, offset, value)));
  }

  template <class T>
  void expect(T value, std::string_view what) const {
    within(value, value, what);
  }
};

/// Moves past the cursor's byte to the next place where `signature` stands. False if there is none.
bool skipToSignature(Cursor& cursor, std::string_view signature);

}  // namespace meander::io
