#pragma once

#include <bit>
#include <cstddef>

namespace meander::io {

/// How an image stores one number.
struct SampleType {
  enum class Kind { Unsigned, Signed, Real };

  Kind kind = Kind::Unsigned;
  int bits = 8;          ///< Integers have 1 to 64; reals 16, 32, 64, or this machine's long double.
  bool swapped = false;  ///< Against this machine's byte order.

  bool operator==(const SampleType&) const = default;

  bool isReadable() const;
  /// Of `count` samples, rounded up to whole bytes.
  std::size_t bytesOf(std::size_t count) const { return (count * bits + 7) / 8; }
  /// Samples that do not fill whole bytes are packed, highest bit first.
  double valueAt(const char* samples, std::size_t index) const;
};

constexpr SampleType littleEndian(SampleType type) {
  type.swapped = std::endian::native != std::endian::little;
  return type;
}

constexpr SampleType bigEndian(SampleType type) {
  type.swapped = std::endian::native != std::endian::big;
  return type;
}

}  // namespace meander::io
