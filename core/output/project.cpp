#include "core/output/project.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/model/catalogue/setting.hpp"
#include "core/model/errors.hpp"
#include "core/output/output_file.hpp"
#include "core/output/settings_json.hpp"

namespace meander {
namespace {

constexpr std::string_view kProjectTag = "meander-project";
constexpr int kProjectVersion = 1;
constexpr int kDeepestNesting = 64;

/// Only the folders' links are followed: a data file that is a link keeps its name.
std::string relativeToProject(const std::filesystem::path& file, const std::filesystem::path& project) {
  if (file.empty()) return {};
  const auto folderOf = [](const std::filesystem::path& path) {
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path).parent_path());
  };
  return (folderOf(file) / file.filename()).lexically_relative(folderOf(project)).generic_string();
}

std::string besideProject(const std::string& file, const std::filesystem::path& project) {
  if (file.empty()) return {};
  const std::filesystem::path joined = project.parent_path() / file;
  // "a/../b" is not "b" where a is a link.
  const std::filesystem::path tidy = joined.lexically_normal();
  return isSameFile(tidy, joined) ? tidy : joined;
}

Project parseProject(std::istream& stream) {
  using nlohmann::ordered_json;
  const auto json = ordered_json::parse(stream, [](int depth, ordered_json::parse_event_t, ordered_json&) {
    if (depth > kDeepestNesting) throw InputError(fmt::format("it nests more than {} levels deep", kDeepestNesting));
    return true;
  });
  if (!json.is_object() || json.value("format", "") != kProjectTag) throw InputError("it is not a Meander project");
  if (!json.at("version").is_number_unsigned()) throw InputError("its version is not a whole number");
  if (const auto version = json.at("version").get<std::uint64_t>(); version > kProjectVersion) {
    throw InputError(
        fmt::format("it has version {}, and this Meander reads up to version {}", version, kProjectVersion));
  }
  Project project{.dataFile = json.at("data").get<std::string>()};
  if (project.dataFile.empty()) throw InputError("it names no data file");
  if (json.contains("frame")) {
    if (!json["frame"].is_number_unsigned()) throw InputError("its frame is not a whole number from 0");
    project.frame = json["frame"].get<std::size_t>();
  }
  if (json.contains("settings")) project.settings = settingsFromJson(json["settings"]);
  if (json.contains("view") && json["view"].is_object()) project.view = jsonText(json["view"]);
  if (json.contains("checks") && json["checks"].is_array()) project.checks = jsonText(json["checks"]);
  return project;
}

}  // namespace

bool isProjectFile(const std::filesystem::path& path) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(path, error)) return false;
  if (extensionOf(path) == kProjectExtension) return true;
  std::string start(4096, ' ');
  std::ifstream(path, std::ios::binary).read(start.data(), std::ssize(start));
  const std::size_t first = start.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
  return first != std::string::npos && start[first] == '{' && start.find(kProjectTag) != std::string::npos;
}

Project loadProject(const std::filesystem::path& path) {
  try {
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw InputError(std::generic_category().message(errno));
    Project project = parseProject(stream);
    project.dataFile = besideProject(project.dataFile, path);
    changePaths(project.settings, [&](const std::string& file) { return besideProject(file, path); });
    return project;
  } catch (const std::exception& error) {
    throw InputError(fmt::format("cannot open the project {}: {}", path.string(), jsonReason(error)));
  }
}

void saveProject(const std::filesystem::path& path, const Project& project) {
  std::string text;
  try {
    Settings settings = project.settings;
    changePaths(settings, [&](const std::string& file) { return relativeToProject(file, path); });
    const nlohmann::ordered_json json{{"format", kProjectTag},
                                      {"version", kProjectVersion},
                                      {"data", relativeToProject(project.dataFile, path)},
                                      {"frame", project.frame},
                                      {"settings", settingsToJson(settings)},
                                      {"view", nlohmann::ordered_json::parse(project.view)},
                                      {"checks", nlohmann::ordered_json::parse(project.checks)}};
    text = json.dump(2) + '\n';  // Strict: a name that is not UTF-8 could not be opened again.
  } catch (const std::exception& error) {
    throw WriteError(fmt::format("cannot write {}: {}", path.string(), jsonReason(error)));
  }
  if (isSameFile(path, project.dataFile))
    throw WriteError(fmt::format("cannot write {}: it is the project's data", path.string()));
  saveFile(path, text);
}

}  // namespace meander
