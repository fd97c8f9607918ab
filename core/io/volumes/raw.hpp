#pragma once

#include "core/io/parsing/samples.hpp"
#include "core/model/settings.hpp"

namespace meander::io {

/// By NumPy's names and codes. Without a mark of byte order, the order is this machine's. Throws UsageError.
SampleType sampleTypeNamed(std::string_view dtype);

/// True if the settings, or a header beside the file, say that it holds bare voxels.
bool isDescribedAsRaw(const std::string& path, const ReadSettings& settings);

/// True if these first bytes hold control characters that no text has.
bool isBinaryData(std::string_view head);

}  // namespace meander::io
