#pragma once

#include <string>
#include <string_view>

namespace meander::test {

/// A version 1 file. `shape` is the inside of a Python tuple.
inline std::string npyBytes(std::string_view type, std::string_view shape, std::string_view data,
                            bool fortranOrder = false) {
  const std::string header = "{'descr': '" + std::string(type) +
                             "', 'fortran_order': " + (fortranOrder ? "True" : "False") + ", 'shape': (" +
                             std::string(shape) + "), }\n";
  return std::string("\x93NUMPY\x01\0", 8) + static_cast<char>(header.size()) + '\0' + header + std::string(data);
}

}  // namespace meander::test
