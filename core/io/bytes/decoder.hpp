#pragma once

#include <span>

#include "core/io/bytes/byte_source.hpp"

namespace meander::io {

/// One pass through compressed data.
class Decoder {
 public:
  enum class State { Running, Finished, Truncated, Corrupt };

  virtual ~Decoder() = default;
  /// Returns how many bytes it wrote. Call only while running.
  virtual std::size_t decode(std::span<char> out) = 0;
  /// Compressed bytes used so far.
  virtual std::uint64_t consumed() const = 0;

  State state = State::Running;
  std::string complaint;  ///< The library's words, once corrupt.
};

bool isCompressed(std::string_view head);

std::unique_ptr<Decoder> makeDecoder(ByteSource& packed);

}  // namespace meander::io
