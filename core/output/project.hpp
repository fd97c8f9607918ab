#pragma once

#include <filesystem>
#include <string>

#include "core/model/settings.hpp"

namespace meander {

inline constexpr std::string_view kProjectExtension = ".meander";

/// Here `dataFile` and the files in `settings` are paths that can be opened; the file holds them relative to itself.
struct Project {
  std::string dataFile;
  std::size_t frame = 0;
  Settings settings;
  std::string view = "{}";    ///< The text of a JSON object that only the window understands.
  std::string checks = "[]";  ///< Likewise, of a JSON list.

  bool operator==(const Project&) const = default;
};

/// By content, or by the extension. False for a pipe, which it leaves unread.
bool isProjectFile(const std::filesystem::path& path);

/// Throws InputError, also for a project of a later version.
Project loadProject(const std::filesystem::path& path);

/// Atomic. Throws WriteError.
void saveProject(const std::filesystem::path& path, const Project& project);

}  // namespace meander
