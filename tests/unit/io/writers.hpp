#pragma once

#include <functional>
#include <random>
#include <span>

#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

namespace meander::test {

/// One way to write frames whose types are elements. It is written from the format's description, and shares no code
/// with the readers.
struct Dialect {
  std::string name;
  std::string format;
  std::function<std::string(const Frame&)> write;
  bool keepsIds = false;
  bool keepsOrigin = false;
  bool keepsCell = true;
  bool manyFrames = true;
  double unit = 1;           ///< Of the file's lengths, in Å.
  double tolerance = 1e-11;  ///< In Å.
  ReadSettings settings;
};

std::span<const Dialect> dialects();
const Dialect& dialect(std::string_view name);

/// Periodic and tilted, with a along x and b in the xy plane. Atoms are sorted by type, and some lie outside the cell.
Frame randomFrame(std::mt19937_64& random, std::size_t atomCount);

}  // namespace meander::test
