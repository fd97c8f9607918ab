#pragma once

#include "core/model/settings.hpp"

namespace meander::io {

/// True if the settings, or a header beside the file, say that it holds bare voxels.
bool isDescribedAsRaw(const std::string& path, const ReadSettings& settings);

/// True if these first bytes hold control characters that no text has.
bool isBinaryData(std::string_view head);

}  // namespace meander::io
