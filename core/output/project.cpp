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

using nlohmann::ordered_json;

constexpr std::string_view kProjectTag = "meander-project";
constexpr int kProjectVersion = 2;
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

void changeAllPaths(Project& sample, const std::function<std::string(const std::string&)>& change) {
  sample.dataFile = change(sample.dataFile);
  for (std::string& file : sample.files) file = change(file);
  changePaths(sample.settings, change);
}

Project parseSample(const ordered_json& json) {
  Project sample{.dataFile = json.at("data").get<std::string>()};
  if (sample.dataFile.empty()) throw InputError("it names no data file");
  if (json.contains("frame")) {
    if (!json["frame"].is_number_unsigned()) throw InputError("its frame is not a whole number from 0");
    sample.frame = json["frame"].get<std::size_t>();
  }
  if (json.contains("settings")) sample.settings = settingsFromJson(json["settings"]);
  if (json.contains("view") && json["view"].is_object()) sample.view = jsonText(json["view"]);
  if (json.contains("checks") && json["checks"].is_array()) sample.checks = jsonText(json["checks"]);
  sample.files = json.value("files", std::vector<std::string>());
  sample.name = json.value("name", "");
  return sample;
}

ordered_json sampleToJson(const Project& sample) {
  ordered_json json;
  if (!sample.name.empty()) json["name"] = sample.name;
  json["data"] = sample.dataFile;
  if (!sample.files.empty()) json["files"] = sample.files;
  json["frame"] = sample.frame;
  json["settings"] = settingsToJson(sample.settings);
  json["view"] = ordered_json::parse(sample.view);
  json["checks"] = ordered_json::parse(sample.checks);
  return json;
}

/// Version 2 lists its samples.
StudyProject parseSamples(const ordered_json& json) {
  const ordered_json& samples = json.at("samples");
  if (!samples.is_array() || samples.empty()) throw InputError("it lists no samples");
  StudyProject study;
  for (const ordered_json& sample : samples) {
    try {
      study.samples.push_back(parseSample(sample));
    } catch (const std::exception& error) {
      throw InputError(fmt::format("sample {}: {}", study.samples.size(), jsonReason(error)));
    }
  }
  if (json.contains("shown")) {
    if (!json["shown"].is_number_unsigned() || json["shown"].get<std::size_t>() >= samples.size())
      throw InputError("the shown sample is not among its samples");
    study.shown = json["shown"].get<std::size_t>();
  }
  if (json.contains("view") && json["view"].is_object()) study.view = jsonText(json["view"]);
  return study;
}

StudyProject parseStudy(std::istream& stream) {
  const auto json = ordered_json::parse(stream, [](int depth, ordered_json::parse_event_t, ordered_json&) {
    if (depth > kDeepestNesting) throw InputError(fmt::format("it nests more than {} levels deep", kDeepestNesting));
    return true;
  });
  if (!json.is_object() || json.value("format", "") != kProjectTag) throw InputError("it is not a Meander project");
  if (!json.at("version").is_number_unsigned()) throw InputError("its version is not a whole number");
  const auto version = json.at("version").get<std::uint64_t>();
  if (version > kProjectVersion) {
    throw InputError(
        fmt::format("it has version {}, and this Meander reads up to version {}", version, kProjectVersion));
  }
  return version == 2 ? parseSamples(json) : StudyProject{{parseSample(json)}};
}

ordered_json studyToJson(const StudyProject& study) {
  ordered_json json{{"format", kProjectTag}, {"version", 1}};
  const Project& first = study.samples.at(0);
  if (study.samples.size() == 1 && study.view == StudyProject().view && first.files.empty() && first.name.empty()) {
    json.update(sampleToJson(first));
    return json;
  }
  json["version"] = kProjectVersion;
  json["shown"] = study.shown;
  json["view"] = ordered_json::parse(study.view);
  for (const Project& sample : study.samples) json["samples"].push_back(sampleToJson(sample));
  return json;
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

StudyProject loadStudy(const std::filesystem::path& path) {
  try {
    std::ifstream stream(path, std::ios::binary);
    if (!stream) throw InputError(std::generic_category().message(errno));
    StudyProject study = parseStudy(stream);
    for (Project& sample : study.samples)
      changeAllPaths(sample, [&](const std::string& file) { return besideProject(file, path); });
    return study;
  } catch (const std::exception& error) {
    throw InputError(fmt::format("cannot open the project {}: {}", path.string(), jsonReason(error)));
  }
}

Project loadProject(const std::filesystem::path& path) {
  const StudyProject study = loadStudy(path);
  if (study.samples.size() > 1) {
    throw InputError(fmt::format("{}: the project holds {} samples; the window and meander-cli analyze read them all",
                                 path.string(), study.samples.size()));
  }
  return study.samples.front();
}

void saveStudy(const std::filesystem::path& path, const StudyProject& study) {
  std::string text;
  try {
    StudyProject relative = study;
    for (Project& sample : relative.samples)
      changeAllPaths(sample, [&](const std::string& file) { return relativeToProject(file, path); });
    text = studyToJson(relative).dump(2) + '\n';  // Strict: a name that is not UTF-8 could not be opened again.
  } catch (const std::exception& error) {
    throw WriteError(fmt::format("cannot write {}: {}", path.string(), jsonReason(error)));
  }
  for (const Project& sample : study.samples) {
    for (const std::string& file : sample.words()) {
      if (isSameFile(path, file))
        throw WriteError(fmt::format("cannot write {}: it is the project's data", path.string()));
    }
  }
  saveFile(path, text);
}

void saveProject(const std::filesystem::path& path, const Project& project) { saveStudy(path, {{project}}); }

}  // namespace meander
