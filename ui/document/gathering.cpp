#include "ui/document/gathering.hpp"

#include <algorithm>

#include "core/api/failure.hpp"
#include "core/io/file_names.hpp"
#include "core/io/input.hpp"
#include "core/model/catalogue/setting.hpp"

namespace meander {
namespace {

/// Steps or times rise from file to file. Where the files have neither, the number of atoms stays the same.
bool looksLikeOneRun(const Input& series, const ReadSettings& read, const Progress& progress) {
  bool isRun = true;  // Also where a file cannot tell: its fault is reported when its turn comes.
  std::optional<double> lastStart;
  std::optional<std::size_t> lastCount;
  for (std::size_t k = 0; k < series.members.size() && isRun; ++k) {
    localFailureOf([&] {
      const auto frame = openInput(series.members[k], read, progress)->read(0, progress);
      const std::optional<double> start = frame->timestep ? static_cast<double>(*frame->timestep) : frame->time;
      const std::size_t count = frame->positions.size();
      if (frame->isVolume()) isRun = false;
      if (lastCount && (start && lastStart ? *start < *lastStart : count != *lastCount)) isRun = false;
      if (start && start == lastStart) isRun = false;
      lastStart = start;
      lastCount = count;
    });
  }
  return isRun;
}

/// Named by its pattern alone where that stands for just these files, so that later ones join it.
Project sampleOf(const Input& input, Project sample) {
  sample.dataFile = input.name;
  sample.files.clear();
  std::error_code error;
  if (std::filesystem::exists(input.name, error) || input.kind == Input::Kind::File) return sample;
  std::vector<std::string> files = input.files();
  std::vector<std::string> matches = io::filesMatching(input.name);
  io::sortNumerically(files);
  io::sortNumerically(matches);
  if (files != matches) sample.files = files;
  return sample;
}

}  // namespace

std::vector<Project> gatherSamples(const std::vector<std::string>& words, const Settings& settings,
                                   const Progress& progress) {
  progress.report("Finding the files", 0);
  const Project blank{.settings = settings};
  std::vector<Project> samples;
  for (const Input& input : gatherInputs(words, settings.read, progress)) {
    const bool staysApart = input.kind == Input::Kind::Series && input.members.size() <= kFewFiles &&
                            !looksLikeOneRun(input, settings.read, progress);
    if (!staysApart) {
      samples.push_back(sampleOf(input, blank));
      continue;
    }
    for (const Input& member : input.members) samples.push_back(sampleOf(member, blank));
  }
  // A folder or a pattern that stands for one sample keeps its name.
  std::error_code error;
  if (words.size() == 1 && samples.size() == 1 && !std::filesystem::is_regular_file(samples.front().dataFile, error))
    return {{.dataFile = words.front(), .settings = settings}};
  return samples;
}

std::vector<Project> membersOf(const Project& sample, const Progress& progress) {
  const Input input = onlyInput(gatherInputs(sample.words(), sample.settings.read, progress));
  if (input.kind != Input::Kind::Series) return {sample};
  std::vector<Project> members;
  members.reserve(input.members.size());
  for (const Input& member : input.members)
    members.push_back(sampleOf(member, {.settings = sample.settings, .view = sample.view}));
  return members;
}

std::vector<std::string> filesOf(const Project& sample) {
  std::vector<std::string> files = pathsIn(sample.settings);
  try {
    for (const Input& input : gatherInputs(sample.words(), sample.settings.read))
      std::ranges::move(input.files(), std::back_inserter(files));
  } catch (const Error&) {
    std::ranges::move(sample.words(), std::back_inserter(files));
  }
  return files;
}

NumberedFiles numberedLike(const std::string& file) {
  using io::NumberedName;
  // The digits of "bz2" and "h5" count nothing.
  const auto counts = [](const NumberedName& name, std::size_t field) {
    const std::string& before = name.texts[field];
    return !(name.texts[field + 1].empty() &&
             (before.ends_with(".bz") || before.ends_with(".h") || before.ends_with(".mol")));
  };
  const NumberedName own(file, NumberedName::Numbers::Reals);
  std::size_t fields = own.numbers.size();
  if (fields > 0 && !counts(own, fields - 1)) --fields;
  if (fields == 0) return {};
  NumberedFiles numbered{own.with(fields - 1, "*")};
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::path(file).parent_path();
  for (const auto& entry : std::filesystem::directory_iterator(folder / ".", error)) {
    const NumberedName other(folder / entry.path().filename(), NumberedName::Numbers::Reals);
    if (other.texts == own.texts && other.with(fields - 1, "*") == numbered.pattern && !entry.is_directory(error))
      numbered.files.push_back(folder / entry.path().filename());
  }
  return numbered;
}

}  // namespace meander
