#pragma once

#include <string>

namespace meander {

/// The path of the sample inside the program: nanoporous gold, stretched in six frames. It is copied to the user's
/// cache, so that projects and copied command lines can name it. Throws WriteError.
std::string builtInSample();

}  // namespace meander
