#pragma once

#include "core/io/parsing/cursor.hpp"
#include "core/io/parsing/samples.hpp"

namespace meander::io {

/// Walks through the variables of a MATLAB file of version 5 to 7, and counts them. `word` is 32 bits in the file's
/// byte order. Throws InputError unless the file holds all that they declare: matio allocates whatever is declared,
/// takes what is missing as zeros, and does not test all checksums.
std::size_t checkMatlabVariables(const Cursor& cursor, std::string_view variables, const SampleType& word);

}  // namespace meander::io
