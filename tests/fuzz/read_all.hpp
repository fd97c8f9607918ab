#pragma once

#include <cstddef>

namespace meander::test {

/// Reads every frame of the bytes as `format`, or as "any". Aborts on a frame that breaks the rules of `Frame`, and
/// lets any exception escape that is not a message for the user.
void readAll(const char* data, std::size_t size, const char* format);

}  // namespace meander::test
