#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace meander {

/// As many of a file's first bytes as it takes to tell what it holds. Nothing if it cannot be read.
std::optional<std::string> headOf(const std::filesystem::path& path);

/// Whether a file that begins so is one of Meander's outputs, of this or an earlier version. They carry no mark, since
/// other programs read them, so their columns tell. A project or a figure does not count.
bool isOwnOutput(std::string_view head);

}  // namespace meander
