#pragma once

#include <vector>

#include "core/io/parsing/cursor.hpp"
#include "core/io/parsing/samples.hpp"

namespace meander::io {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

struct NpyHeader {
  SampleType type;
  bool fortranOrder = false;  ///< The first axis is the fastest.
  std::vector<std::int64_t> shape;
};

/// Moves to the array's data. Throws InputError for a header that is damaged or names no plain number type.
NpyHeader readNpyHeader(Cursor& cursor);

}  // namespace meander::io
