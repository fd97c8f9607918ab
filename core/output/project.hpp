#pragma once

#include <filesystem>
#include <string>

#include "core/model/settings.hpp"

namespace meander {

inline constexpr std::string_view kProjectExtension = ".meander";

/// One sample with all that was chosen for it. Here every file is named by a path that can be opened; a project file
/// holds them relative to itself.
struct Project {
  std::string dataFile;  ///< A file, a folder or a pattern.
  std::size_t frame = 0;
  Settings settings;
  std::string view = "{}";         ///< The text of a JSON object that only the window understands.
  std::string checks = "[]";       ///< Likewise, of a JSON list.
  std::vector<std::string> files;  ///< Those to read, where the pattern `dataFile` would match others too.
  std::string name;                ///< Empty: the file's.

  bool operator==(const Project&) const = default;
  /// What `gatherInputs` makes the sample of.
  std::vector<std::string> words() const { return files.empty() ? std::vector{dataFile} : files; }
};

/// All that a project file holds.
struct StudyProject {
  std::vector<Project> samples;  ///< At least one.
  std::size_t shown = 0;
  std::string view = "{}";  ///< As a sample's, of the whole study.

  bool operator==(const StudyProject&) const = default;
};

/// By content, or by the extension. False for a pipe, which it leaves unread.
bool isProjectFile(const std::filesystem::path& path);

/// Throws InputError, also for a project of a later version.
StudyProject loadStudy(const std::filesystem::path& path);
/// Also throws for a project of several samples.
Project loadProject(const std::filesystem::path& path);

/// Atomic. It writes version 1, which every release reads, where that can hold it all. Throws WriteError.
void saveStudy(const std::filesystem::path& path, const StudyProject& study);
void saveProject(const std::filesystem::path& path, const Project& project);

}  // namespace meander
