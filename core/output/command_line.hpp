#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/settings.hpp"

namespace meander {

/// The flags that give `settings`, word by word and not quoted. Defaults are left out.
std::vector<std::string> settingsFlags(const Settings& settings);

/// `meander-cli analyze …`, quoted for a POSIX shell. Without `frame` it analyses every frame.
std::string commandLine(const std::string& file, std::optional<std::size_t> frame, const Settings& settings);

}  // namespace meander
