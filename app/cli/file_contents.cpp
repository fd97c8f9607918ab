#include "app/cli/file_contents.hpp"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>
#include <ranges>

#include "core/analysis/scans/empty_margins.hpp"
#include "core/analysis/scans/label_choice.hpp"
#include "core/analysis/scans/segmentation.hpp"
#include "core/model/version.hpp"
#include "core/output/settings_json.hpp"
#include "core/output/text.hpp"

namespace meander::cli {
namespace {

constexpr std::size_t kMostListedLabels = 256;

ImageContents imageContentsOf(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                              const Progress& progress, std::vector<Notice>& notices) {
  const Scan scan(frame, settings, progress);
  const Histogram& histogram = scan.histogram();
  ImageContents image{.lowest = histogram.lowest, .highest = histogram.highest};
  const auto bins = histogram.isExact ? histogram.bins : lowestValues(scan.region(), kMostListedLabels, progress);
  for (const Histogram::Bin& bin : bins | std::views::take(kMostListedLabels))
    image.labels.push_back({bin.value, bin.voxels});
  image.hasMoreLabels = !histogram.isExact || bins.size() > kMostListedLabels;
  if (hasManyValues(histogram)) image.otsuLevel = otsuLevel(histogram);
  try {
    const Segmentation segmentation(scan, settings);
    const Volume volume = segmentation.volume(progress);
    for (const auto& more : {segmentation.notices(), noticeEmptyMargins(scan, volume)})
      notices.insert(notices.end(), more.begin(), more.end());
    if (!separateLabels(scan, settings).empty()) {
      for (Volume::Label& label : image.labels) label.conducts = true;
      notices.push_back(Notice::info(
          Notice::Topic::File,
          "Each label conducts in rows of its own, unless --labels or --conductivity chooses among them."));
      return image;
    }
    for (Volume::Label& label : image.labels) label.conducts = segmentation.conducts(label.value);
    image.porosity = static_cast<double>(std::ranges::count(volume.open, 1)) / static_cast<double>(volume.open.size());
  } catch (const ChoiceNeeded& refusal) {
    notices.push_back(Notice::warning(Notice::Topic::File, fmt::format("{}.", refusal.what())));
  }
  return image;
}

void addVolumeKeys(const FileContents& contents, nlohmann::ordered_json& json) {
  for (const char* key : {"voxels", "porosity", "labels", "more_labels", "value_range", "otsu"}) json[key] = nullptr;
  if (!contents.image) return;
  const ImageContents& image = *contents.image;
  const Triple<int> counts = contents.frame->image->counts;
  json["voxels"] = {counts.x, counts.y, counts.z};
  if (image.porosity) json["porosity"] = *image.porosity;
  json["labels"] = nlohmann::ordered_json::array();
  for (const Volume::Label& label : image.labels)
    json["labels"].push_back({{"value", label.value}, {"voxels", label.voxels}, {"conducts", label.conducts}});
  json["more_labels"] = image.hasMoreLabels;
  json["value_range"] = {image.lowest, image.highest};
  if (image.otsuLevel) json["otsu"] = *image.otsuLevel;
}

std::string typeList(const FileContents& contents) {
  std::vector<std::string> entries;
  for (const AtomType& type : contents.frame->typeTable) {
    std::string names = type.name;
    if (!type.label.empty()) names += " " + type.label;
    if (!type.element.empty() && type.element != type.name && type.element != type.label) names += " " + type.element;
    entries.push_back(fmt::format("{} ({})", names, contents.typeCounts[entries.size()]));
  }
  return fmt::format("{}", fmt::join(entries, ", "));
}

std::string labelList(const ImageContents& image) {
  constexpr std::size_t kShown = 16;
  std::vector<std::string> entries;
  for (const Volume::Label& label : image.labels | std::views::take(kShown))
    entries.push_back(fmt::format("{:.10g} ({}{})", label.value, label.voxels, label.conducts ? ", conducts" : ""));
  if (image.labels.size() > kShown) entries.emplace_back("and more");
  return fmt::format("{}", fmt::join(entries, ", "));
}

}  // namespace

FileContents readContents(Trajectory& trajectory, const FrameRange& frames, const ReadSettings& read,
                          const Progress& progress) {
  const std::size_t index = frames.first(trajectory, progress);
  FileContents contents{trajectory.format()};
  try {
    contents.frame = trajectory.read(index, progress);
    contents.atoms = contents.frame->atomCount();
  } catch (const DetailsNeeded& unnamed) {
    const auto& outline = unnamed.outline();
    contents.atoms = outline.atomCount;
    contents.frame = std::make_shared<Frame>(Frame{.file = trajectory.fileOf(index),
                                                   .index = index,
                                                   .timestep = outline.timestep,
                                                   .cell = outline.cell,
                                                   .columnNames = std::vector<std::string>(outline.columnCount),
                                                   .notices = {Notice::info(Notice::Topic::File, unnamed.what())}});
  }
  contents.typeCounts.resize(contents.frame->typeTable.size());
  for (const std::int32_t type : contents.frame->types) ++contents.typeCounts[type];
  contents.frames = trajectory.frameCount(progress);
  contents.notices = trajectory.notices();
  contents.notices.insert(contents.notices.end(), contents.frame->notices.begin(), contents.frame->notices.end());
  if (contents.frame->image)
    contents.image = imageContentsOf(contents.frame, {.read = read}, progress, contents.notices);
  return contents;
}

std::string contentsAsJson(const FileContents& contents) {
  using nlohmann::ordered_json;
  const Frame& frame = *contents.frame;
  const auto textOrNull = [](const std::string& text) { return text.empty() ? ordered_json() : ordered_json(text); };
  const auto listOf = [&](const auto& items, const auto& part) {
    ordered_json list = ordered_json::array();
    for (const auto& item : items) list.push_back(textOrNull(std::invoke(part, item)));
    return list;
  };
  const auto triple = [](const auto& v) { return ordered_json::array({v.x, v.y, v.z}); };
  const Cell cell = frame.cell.value_or(Cell());
  std::string note;
  for (const Notice& notice : contents.notices) note += (note.empty() ? "" : " ") + notice.text;

  ordered_json json;
  json["file"] = frame.file;
  json["format"] = contents.format;
  json["frames"] = contents.frames;
  json["frame"] = frame.index;
  json["atoms"] = contents.atoms;
  json["timestep"] = frame.timestep ? ordered_json(*frame.timestep) : ordered_json();
  json["time"] = frame.time ? ordered_json(*frame.time) : ordered_json();
  json["units"] = textOrNull(frame.units);
  json["length_unit"] = textOrNull(frame.lengthUnit);
  json["cell"] = frame.cell
                     ? ordered_json::array({triple(cell.vectors.x), triple(cell.vectors.y), triple(cell.vectors.z)})
                     : ordered_json();
  json["origin"] = frame.cell ? triple(cell.origin) : ordered_json();
  json["periodic"] = triple(cell.periodic);
  json["types"] = listOf(frame.typeTable, &AtomType::name);
  json["type_labels"] = listOf(frame.typeTable, &AtomType::label);
  json["type_elements"] = listOf(frame.typeTable, &AtomType::element);
  json["type_counts"] = contents.typeCounts;
  json["columns"] = listOf(frame.columnNames, std::identity());
  json["column_count"] = frame.columnNames.size();
  json["bonds"] = frame.bonds.size();
  addVolumeKeys(contents, json);
  json["note"] = textOrNull(note);
  json["version"] = version();
  return jsonText(json) + '\n';
}

std::string contentsAsText(const FileContents& contents) {
  constexpr std::size_t kLabelWidth = 10;
  const Frame& frame = *contents.frame;
  std::string text;
  const auto add = [&](std::string_view label, const auto& value) {
    const std::string words = fmt::to_string(value);
    if (!words.empty()) text += wrapped(fmt::format("{:<{}}{}", label, kLabelWidth, words), kLabelWidth);
  };
  const auto triple = [](const Vec3& v) { return fmt::format("({:.10g}, {:.10g}, {:.10g})", v.x, v.y, v.z); };
  add("File", frame.file);
  add("Format", contents.format);
  add("Frames", contents.frames);
  add("Frame", frame.index);
  if (frame.timestep) add("Timestep", *frame.timestep);
  if (frame.time) add("Time", *frame.time);
  add("Units", frame.units);
  add("Lengths", frame.lengthUnit);
  if (const auto& image = contents.image) {
    add("Voxels", fmt::format("{} × {} × {}", frame.image->counts.x, frame.image->counts.y, frame.image->counts.z));
    add("Labels", labelList(*image));
    if (image->otsuLevel)
      add("Values", fmt::format("{:.7g} to {:.7g}, with Otsu's threshold at {}", image->lowest, image->highest,
                                *image->otsuLevel));
    if (image->porosity) add("Porosity", fmt::format("{:.7g}", *image->porosity));
  } else {
    add("Atoms", contents.atoms);
    add("Types", typeList(contents));
    add("Bonds", frame.bonds.size());
  }
  const bool unnamed = !frame.columnNames.empty() && frame.columnNames.front().empty();
  add("Columns", unnamed ? fmt::format("{}, without names", frame.columnNames.size())
                         : fmt::format("{}", fmt::join(frame.columnNames, " ")));
  if (!frame.cell) {
    add("Cell", std::string("none"));
    return text;
  }
  for (int axis = 0; axis < 3; ++axis) {
    add(fmt::format("Cell {}", axisName(axis)),
        triple(frame.cell->vectors[axis]) + (frame.cell->periodic[axis] ? ", periodic" : ", not periodic"));
  }
  add("Origin", triple(frame.cell->origin));
  return text;
}

}  // namespace meander::cli
