#pragma once

#include <map>

#include "core/io/parsing/cursor.hpp"
#include "core/io/parsing/samples.hpp"

namespace meander::io {

/// The header of a NetCDF file in one of the classic layouts: CDF-1, CDF-2 or CDF-5.
struct NetcdfHeader {
  struct Attributes {
    std::map<std::string, std::string> texts;
    std::map<std::string, double> numbers;  ///< The first of each.
  };

  struct Variable {
    SampleType type;
    std::uint64_t count = 1;  ///< Of values, in each record if it has records.
    bool hasRecords = false;
    std::uint64_t offset = 0;  ///< In the file, of its first value.
    Attributes attributes;
  };

  Attributes attributes;
  std::map<std::string, std::uint64_t> dimensions;
  std::map<std::string, Variable> variables;
  std::uint64_t records = 0;
  std::uint64_t recordBytes = 0;
};

/// Throws InputError or CutOff.
NetcdfHeader readNetcdfHeader(Cursor& cursor);

}  // namespace meander::io
