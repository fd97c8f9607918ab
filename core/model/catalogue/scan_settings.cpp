// The settings that prepare a scan, and those of the further measures.
#include "core/model/catalogue/setting_kinds.hpp"
#include "core/model/scan_values.hpp"

namespace meander::setting_kinds {
namespace {

using json_values::Json;
using enum Setting::Group;

template <auto member>
constexpr auto ofScan = field<&Settings::scan, member>;
template <auto member>
constexpr auto ofMeasure = field<&Settings::measure, member>;

Setting conductivitySetting() {
  constexpr auto at = ofScan<&ScanSettings::conductivities>;
  return {.about = {"conductivity", "LABEL=D", Scan, kVolumes, "Conductivities",
                    "The conductivity or diffusivity of one label. Repeatable. Labels without one insulate.",
                    "1 for the labels that conduct"},
          .members = {memberAt("conductivities", at, wordForEach(labelValueText))},
          .parse = [at](const Words& words, Settings& settings) {
            at(settings) = labelValues(fmt::to_string(fmt::join(words, ",")));
          }};
}

constexpr std::array<std::string_view, 3> kMeasureNames{"electrode", "interfaces", "knudsen"};
constexpr std::array kMeasureSwitches{&MeasureSettings::electrode, &MeasureSettings::interfaces,
                                      &MeasureSettings::knudsen};

std::vector<std::string> measureNames(const Settings& settings) {
  std::vector<std::string> names;
  for (std::size_t k = 0; k < kMeasureNames.size(); ++k) {
    if (settings.measure.*kMeasureSwitches[k]) names.emplace_back(kMeasureNames[k]);
  }
  return names;
}

void chooseMeasures(const std::vector<std::string>& names, Settings& settings) {
  for (const auto isOn : kMeasureSwitches) settings.measure.*isOn = false;
  for (const std::string& name : names) settings.measure.*kMeasureSwitches[choiceValue(name, kMeasureNames)] = true;
}

/// One list of words stands for three switches.
Setting measureSetting() {
  const Setting::Member member{
      .key = "measure",
      .encode = [](const Settings& settings) { return Json(measureNames(settings)); },
      .decode = [](const Json& json, Settings& settings) { chooseMeasures(json.get<Words>(), settings); },
      .isDefault = [](const Settings& settings) { return measureNames(settings).empty(); },
      .reset = [](Settings& settings) { chooseMeasures({}, settings); },
      .words = [](const Settings& settings) { return Words{namesText(measureNames(settings))}; }};
  return {.about = {"measure", "A,B", Further, kPores, "Also measure",
                    "Further results: electrode for the electrode tortuosity factor, interfaces for the areas between "
                    "labels and their triple-phase boundaries, and knudsen for Knudsen flow.",
                    "none"},
          .members = {member},
          .parse = [](const Words& words, Settings& settings) {
            chooseMeasures(nameValues(fmt::to_string(fmt::join(words, ","))), settings);
          }};
}

}  // namespace

std::vector<Setting> settingsOfScans() {
  return {
      single({"threshold", "VALUE|otsu", Scan, kVolumes, "Threshold",
              "Segments a greyscale image: values below it become label 0, and the others label 1. With otsu, the "
              "level is found by Otsu's method.",
              "none"},
             ofScan<&ScanSettings::threshold>, thresholdValue, [](const auto& level) { return thresholdText(*level); }),
      single({"crop", "X0:X1,Y0:Y1,Z0:Z1", Scan, kEverything, "Crop",
              "The box that is analysed: Python slices of a volume's voxels, or ranges of the atoms' coordinates. An "
              "end may be left out. A cropped axis is not periodic.",
              "everything"},
             ofScan<&ScanSettings::crop>, cropValue, cropText),
      file({"mask", "cylinder-x|cylinder-y|cylinder-z|FILE", Scan, kVolumes, "Mask",
            "The cylinder inscribed in the cropped volume, or an image that is 0 outside the sample. What lies outside "
            "is neither pore nor solid.",
            "none"},
           ofScan<&ScanSettings::mask>,
           {{kCylinderMasks[0], "Cylinder along x"},
            {kCylinderMasks[1], "Cylinder along y"},
            {kCylinderMasks[2], "Cylinder along z"}}),
      conductivitySetting(),
      measureSetting(),
      number({"mean-free-path", "L", Further, kPores, "Mean free path",
              "For Knudsen flow, the mean distance between collisions in the gas.", "no collisions in the gas"},
             ofMeasure<&MeasureSettings::meanFreePath>, requirePositive, "the mean free path"),
      single({"seed", "N", Further, kPores, "Seed", "For Knudsen flow, the seed of the walkers' random numbers.", "1"},
             ofMeasure<&MeasureSettings::seed>, integerValue, [](std::int64_t seed) { return fmt::to_string(seed); })};
}

}  // namespace meander::setting_kinds
