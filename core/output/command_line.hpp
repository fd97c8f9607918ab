#pragma once

#include <optional>
#include <string>

#include "core/model/settings.hpp"

namespace meander {

/// `meander-cli analyze …`, quoted for a POSIX shell. Without `frame` it analyses every frame.
std::string commandLine(const std::vector<std::string>& files, std::optional<std::size_t> frame,
                        const Settings& settings);

}  // namespace meander
