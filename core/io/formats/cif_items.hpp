#pragma once

#include <string>
#include <string_view>

namespace meander::io {

/// A CIF with only the items that tell the cell, the symmetry and the sites, in ASCII, and each on its former line.
/// Published files have slips in their citations and remarks, for which a strict parser would refuse them.
std::string neededCifItems(std::string_view text);

}  // namespace meander::io
