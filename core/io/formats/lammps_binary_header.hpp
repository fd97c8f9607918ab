#pragma once

#include <optional>
#include <string>

#include "core/io/formats/lammps_common.hpp"
#include "core/io/parsing/binary.hpp"

namespace meander::io {

/// How the LAMMPS that wrote a binary dump was built, and for what machine.
struct BinaryLayout {
  std::endian order = std::endian::little;
  bool wideCounts = true;  ///< Step and atom count have 64 bits.
  bool boundaryCodes = true;

  /// From the start of `bytes`, which must be long enough.
  template <class T>
  T load(std::string_view bytes) const {
    return loadNumber<T>(bytes, order);
  }
};

struct BinaryHeader {
  std::size_t size = 0;  ///< In bytes.
  std::string magic;     ///< The new header's opening bytes, the same in each frame. Empty for the old header.
  std::int64_t step = 0;
  std::int64_t atomCount = 0;
  Triple<bool> periodic{true, true, true};
  FaceFlags shrinkWrapped{};
  LammpsBox bounds;
  std::optional<Cell> generalCell;  ///< In place of `bounds`.
  std::int32_t columnCount = 0;
  std::int32_t chunkCount = 0;
  std::string units;
  std::optional<double> time;
  std::string columnNames;

  /// If not empty, what was expected and found; the other members are then incomplete.
  std::string fault;
  bool cutOff = false;  ///< The fault is that the bytes ran out.
};

BinaryHeader readBinaryHeader(std::string_view bytes, const BinaryLayout& layout);

/// The layout under which `head` starts with a sound header and first chunk.
std::optional<BinaryLayout> findBinaryLayout(std::string_view head);

}  // namespace meander::io
