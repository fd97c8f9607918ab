#include "core/io/input.hpp"

#include <fmt/ranges.h>

#include <map>

#include "core/io/file_names.hpp"
#include "core/io/indexed_trajectory.hpp"
#include "core/io/series/parts.hpp"
#include "core/io/series/series.hpp"
#include "core/io/slice_stack.hpp"

namespace meander {
namespace {

using io::NumberedName;

std::vector<Input> fileInputs(const std::vector<std::string>& files) {
  std::vector<Input> inputs;
  inputs.reserve(files.size());
  for (const std::string& file : files) inputs.push_back({file});
  return inputs;
}

/// Tables are left out, as a folder's are more often results. So are topologies, which have no positions.
std::vector<std::string> structuresInFolder(const std::string& folder) {
  std::string patterns;
  for (const FormatInfo& format : readableFormats()) {
    if (!format.isVolume && format.name != "table" && format.name != "psf" && format.name != "prmtop")
      patterns += fmt::format("{} ", fmt::join(format.patterns, " "));
  }
  return io::filesNamedLike(folder, patterns);
}

/// Among names that share their texts, the last number that varies counts the frames, and the others tell the runs
/// apart. Numbers that vary together, as a step and its strain do, make one series.
std::vector<std::vector<std::size_t>> seriesAmong(const std::vector<NumberedName>& names) {
  std::size_t counter = 0;
  for (const NumberedName& name : names) {
    for (std::size_t field = counter; field < name.numbers.size(); ++field) {
      if (name.numbers[field] != names.front().numbers[field]) counter = field;
    }
  }
  std::map<std::string, std::vector<std::size_t>> runs;
  for (std::size_t k = 0; k < names.size(); ++k) runs[names[k].with(counter, "*")].push_back(k);
  std::vector<std::vector<std::size_t>> series(runs.size() == names.size() ? 1 : 0);
  for (auto& [pattern, members] : runs) {
    if (runs.size() < names.size()) series.emplace_back();
    series.back().insert(series.back().end(), members.begin(), members.end());
  }
  for (std::vector<std::size_t>& members : series) std::ranges::sort(members);
  return series;
}

/// A scanner leaves a preview or two beside its numbered slices. Without such a majority, all images count.
std::vector<std::string> slicesAmong(std::vector<std::string> images) {
  for (const auto& [places, names] : io::familiesAmong(images, NumberedName::Numbers::Digits)) {
    if (places.size() < 2 || 5 * places.size() < 4 * images.size()) continue;
    std::vector<std::string> slices;
    slices.reserve(places.size());
    for (const std::size_t place : places) slices.push_back(images[place]);
    return slices;
  }
  return images;
}

/// Two series, such as a scan and its mask, are not slices of one volume.
void requireOneSeries(const std::string& folder, const std::vector<std::string>& slices) {
  std::vector<std::string> firsts;
  for (const auto& [places, names] : io::familiesAmong(slices, NumberedName::Numbers::Reals)) {
    if (places.size() < 2) continue;
    for (const std::vector<std::size_t>& series : seriesAmong(names))
      firsts.push_back(std::filesystem::path(slices[places[series.front()]]).filename());
  }
  if (firsts.size() < 2) return;
  throw InputError(
      fmt::format("{}: the folder holds {} series of images, such as those from {} and from {}; open one by a pattern "
                  "with * for its numbers, or give it a folder of its own",
                  folder, firsts.size(), firsts[0], firsts[1]));
}

/// Adds the folder's files to `files`, or the folder to `stacks` if it holds the slices of a volume.
void expandFolder(const std::string& folder, std::vector<std::string>& files, std::vector<Input>& stacks) {
  const std::vector<std::string> structures = structuresInFolder(folder);
  const std::vector<std::string> images = io::filesNamedLike(folder, "*.tif *.tiff *.png");
  if (structures.empty() && images.empty()) {
    throw InputError(fmt::format(
        "{}: the folder holds no file that is named as a structure or an image is, such as *.cif, *.xyz or *.tif",
        folder));
  }
  const std::vector<std::string> slices = slicesAmong(images);
  // Pictures of its structures do not make a folder a volume, nor does a stray structure among many slices.
  if (slices.size() > 10 * structures.size() && slices.size() > 1 && io::isSliceImage(slices.front())) {
    requireOneSeries(folder, slices);
    stacks.push_back({folder, Input::Kind::Slices, fileInputs(slices)});
    return;
  }
  const std::vector<std::string>& chosen = structures.empty() ? images : structures;
  files.insert(files.end(), chosen.begin(), chosen.end());
}

/// The pattern of names that share their texts, with * for each number that varies.
std::string patternOf(const std::vector<NumberedName>& names) {
  NumberedName pattern = names.front();
  for (const NumberedName& name : names) {
    for (std::size_t field = 0; field < name.numbers.size(); ++field) {
      if (name.numbers[field] != pattern.numbers[field]) pattern.numbers[field] = "*";
    }
  }
  return pattern.with(pattern.numbers.size(), {});
}

/// Empty if numbered files are samples of their own.
std::optional<Input::Kind> kindOfNumbered(const std::vector<Input>& members, const ReadSettings& settings,
                                          const Progress& progress) {
  if (members.size() < 2) return std::nullopt;
  if (io::isSliceImage(members.front().name)) return Input::Kind::Slices;
  if (io::areSeparateSamples(members[0], members[1], settings, progress)) return std::nullopt;
  return Input::Kind::Series;
}

/// A series takes the place of its first member.
std::vector<Input> joinNumbered(std::vector<Input> inputs, const ReadSettings& settings, const Progress& progress) {
  std::vector<std::string> paths;
  paths.reserve(inputs.size());
  for (const Input& input : inputs) paths.push_back(input.name);
  for (const auto& [places, names] : io::familiesAmong(paths, NumberedName::Numbers::Reals)) {
    for (const std::vector<std::size_t>& series : seriesAmong(names)) {
      std::vector<Input> members;
      std::vector<NumberedName> memberNames;
      for (const std::size_t k : series) {
        members.push_back(inputs[places[k]]);
        memberNames.push_back(names[k]);
      }
      const auto kind = kindOfNumbered(members, settings, progress);
      if (!kind) continue;
      for (const std::size_t k : series) inputs[places[k]].name.clear();
      inputs[places[series.front()]] = {patternOf(memberNames), *kind, std::move(members)};
    }
  }
  std::erase_if(inputs, [](const Input& input) { return input.name.empty(); });
  return inputs;
}

}  // namespace

std::vector<std::string> Input::files() const {
  if (kind == Kind::File) return {name};
  std::vector<std::string> all;
  for (const Input& member : members) std::ranges::move(member.files(), std::back_inserter(all));
  return all;
}

std::vector<Input> gatherInputs(const std::vector<std::string>& words, const ReadSettings& settings,
                                const Progress& progress) {
  std::vector<std::string> files;
  std::vector<Input> stacks;
  for (const std::string& word : words) {
    std::error_code error;
    if (word.empty()) throw InputError("a file's name is empty");
    if (std::filesystem::is_directory(word, error)) {
      expandFolder(word, files, stacks);
      continue;
    }
    // A word that names a file, or matches none, stays as it is.
    std::vector<std::string> matches;
    if (!std::filesystem::exists(word, error)) matches = io::filesMatching(word);
    if (matches.empty()) matches = {word};
    files.insert(files.end(), matches.begin(), matches.end());
  }
  // Even where the shell expanded the pattern, since it puts dump.100 before dump.20.
  io::sortNumerically(files);
  std::vector<Input> inputs = joinNumbered(io::joinParts(files, settings, progress), settings, progress);
  std::ranges::move(stacks, std::back_inserter(inputs));
  return inputs;
}

const Input& onlyInput(const std::vector<Input>& inputs) {
  if (inputs.size() == 1) return inputs.front();
  throw InputError(fmt::format("{}, {}{}: these are {} separate samples; open one of them", inputs.at(0).name,
                               inputs.at(1).name, inputs.size() > 2 ? " and more" : "", inputs.size()));
}

std::shared_ptr<Trajectory> openInput(const Input& input, const ReadSettings& settings, const Progress& progress) {
  switch (input.kind) {
    case Input::Kind::Parts:
      return io::openParts(input, settings, progress);
    case Input::Kind::Series:
      return io::openSeries(input, settings, progress);
    case Input::Kind::Slices:
      return io::openSliceStack(input.name, input.files(), settings, progress);
    case Input::Kind::File:
      break;
  }
  return io::openSource(io::mapFile(input.name, progress), input.name, settings, progress);
}

std::shared_ptr<Trajectory> openTrajectory(const std::string& path, const ReadSettings& settings,
                                           const Progress& progress) {
  return openInput(onlyInput(gatherInputs({path}, settings, progress)), settings, progress);
}

}  // namespace meander
