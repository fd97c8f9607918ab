#include "core/output/command_line.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/model/label_ranges.hpp"

namespace meander {
namespace {

/// A backslash keeps a flag from splitting a name at one of its `separators`.
std::string escapedName(std::string_view name, std::string_view separators) {
  std::string escaped;
  for (const char c : name) {
    if (c == '\\' || separators.find(c) != std::string_view::npos) escaped += '\\';
    escaped += c;
  }
  return escaped;
}

std::string nameList(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ",") + escapedName(name, ",");
  return list;
}

std::string pairWord(const PairValue& pair) {
  return fmt::format("{}-{}={}", escapedName(pair.first, "-"), escapedName(pair.second, "-"), pair.value);
}

std::string periodicWord(const Triple<bool>& periodic) {
  std::string axes;
  for (int axis = 0; axis < 3; ++axis) {
    if (periodic[axis]) axes += axisName(axis);
  }
  return axes.empty() ? "none" : axes;
}

std::string shellQuoted(std::string_view word) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_+-.,/:=@%";
  if (!word.empty() && word[0] != '=' && word.find_first_not_of(kPlain) == std::string_view::npos)
    return std::string(word);
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? "'\\''" : std::string(1, c);
  return quoted + '\'';
}

/// The flags that give `settings`, word by word and not quoted. Defaults are left out.
std::vector<std::string> settingsFlags(const Settings& settings) {
  std::vector<std::string> words;
  const auto add = [&](const char* flag, const auto& value) {
    std::string text = fmt::to_string(value);
    if (!text.empty()) words.insert(words.end(), {flag, std::move(text)});
  };
  const auto& [read, sample, bonds, electrodes, axis, boundary, bulkFile, phase, pores] = settings;
  add("--input-format", read.format);
  add("--columns", nameList(read.columns));
  add("--atom-style", read.atomStyle);
  for (const auto& [type, symbol] : read.elements) add("--element", fmt::format("{}={}", type, symbol));
  add("--labels", labelRangesText(read.labels));
  add("--length-unit", read.lengthUnit);
  add("--topology", read.topology);
  add("--shape", fmt::join(read.shape, ","));
  add("--dtype", read.dtype);
  add("--dataset", read.dataset);
  add("--types", nameList(sample.types));
  for (const std::string& condition : sample.where) add("--where", condition);
  if (sample.cell) add("--cell", fmt::format("{}", fmt::join(*sample.cell, ",")));
  if (sample.periodic) add("--periodic", periodicWord(*sample.periodic));
  if (bonds.rule) add("--bonds", nameOf(*bonds.rule));
  if (bonds.cutoff) add("--cutoff", *bonds.cutoff);
  for (const PairValue& pair : bonds.pairCutoffs) add("--cutoff", pairWord(pair));
  if (bonds.gap != 0) add("--gap", bonds.gap);
  if (bonds.tolerance) add("--bond-tolerance", *bonds.tolerance);
  if (bonds.weight != Weight::Uniform) add("--weight", nameOf(bonds.weight));
  for (const PairValue& pair : bonds.pairFactors) add("--pair-factor", pairWord(pair));
  if (phase) add("--phase", nameOf(*phase));
  if (pores.probe) add("--probe", *pores.probe);
  if (pores.voxel) add("--voxel", *pores.voxel);
  if (pores.spacing) add("--spacing", fmt::format("{},{},{}", pores.spacing->x, pores.spacing->y, pores.spacing->z));
  if (pores.radius) add("--radius", *pores.radius);
  for (const TypeValue& radius : pores.typeRadii) add("--radius", fmt::format("{}={}", radius.type, radius.value));
  if (pores.radiusTable != RadiusTable::Bondi) add("--radii", nameOf(pores.radiusTable));
  if (electrodes.slab) add("--slab", *electrodes.slab);
  if (electrodes.heights) add("--electrodes", fmt::format("{}", fmt::join(*electrodes.heights, ",")));
  if (axis) add("--axis", axisName(*axis));
  if (boundary) add("--boundary", nameOf(*boundary));
  add("--bulk", bulkFile);
  return words;
}

}  // namespace

std::string commandLine(const std::string& file, std::optional<std::size_t> frame, const Settings& settings) {
  std::string line = "meander-cli analyze " + shellQuoted(file.starts_with('-') ? "./" + file : file);
  if (frame) line += fmt::format(" --frames {}", *frame);
  for (const std::string& word : settingsFlags(settings)) line += ' ' + shellQuoted(word);
  return line;
}

}  // namespace meander
