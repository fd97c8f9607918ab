#pragma once

#include <string>

namespace meander::test {

/// docs/reference.md, from the catalogues.
std::string referencePage();

}  // namespace meander::test
