#pragma once

#include <filesystem>
#include <string_view>

namespace meander {

inline constexpr const char* kOverwriteHelp = "Replace a structure, volume or project that is in an output's place";

/// Throws UsageError if writing `path` would replace a project, or what may be a structure or a volume that Meander did
/// not write. A pattern after an output's flag does that, once the shell has expanded it. `action` follows "cannot".
void refuseToReplaceData(const std::filesystem::path& path, std::string_view action = "write");

}  // namespace meander
