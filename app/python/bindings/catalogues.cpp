// The settings, and the lists of all that can be set and asked for.
#include <fmt/format.h>

#include "app/python/bindings/bindings.hpp"
#include "core/analysis/common/condition.hpp"
#include "core/api/outputs.hpp"
#include "core/model/catalogue/columns.hpp"
#include "core/model/catalogue/setting.hpp"
#include "core/model/catalogue/setting_kinds.hpp"
#include "core/output/project.hpp"

namespace meander::python {
namespace {

using Words = std::vector<Text>;

Settings settingsFrom(const nb::dict& given) {
  Settings settings;
  for (const auto& [name, texts] : given) {
    const Setting& setting = settingNamed(nb::cast<std::string_view>(name));
    Setting::Words words;
    for (Text& text : nb::cast<Words>(texts)) words.push_back(std::move(text.bytes));
    try {
      setting.set(words, settings);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", setting_kinds::keyOf(setting.about), error.what()));
    }
  }
  validate(settings);
  for (const std::string& condition : settings.sample.where) checkConditionSyntax(condition);
  return settings;
}

nb::dict wordsOf(const Settings& settings) {
  nb::dict given;
  for (const Setting& setting : settingCatalogue()) {
    nb::list words;
    for (const std::string& word : setting.words(settings)) words.append(strOf(word));
    if (!words.empty()) given[strOf(setting_kinds::keyOf(setting.about))] = words;
  }
  return given;
}

template <class Item, class Describe>
nb::list described(std::span<const Item> catalogue, Describe describe) {
  nb::list all;
  for (const Item& item : catalogue) all.append(describe(item));
  return all;
}

nb::tuple describeSetting(const Setting& setting) {
  constexpr std::array kKinds{"text", "number", "choice", "file"};
  nb::list choices;
  for (const Setting::Choice& choice : setting.choices) choices.append(choice.word);
  return nb::make_tuple(setting_kinds::keyOf(setting.about), kKinds[static_cast<std::size_t>(setting.control)],
                        setting.valueName(), choices, setting.explanation(),
                        setting.about.group == Setting::Group::Reading);
}

}  // namespace

void bindCatalogues(nb::module_& module) {
  nb::class_<Settings>(module, "Settings")
      .def("__init__", [](Settings* self, const nb::dict& words) { new (self) Settings(settingsFrom(words)); })
      .def("reads_like", [](const Settings& self, const Settings& other) { return self.read.readsLike(other.read); })
      .def("with_paths_under", [](Settings self, const Text& folder) {
        changePaths(self, [&](const std::string& path) { return std::filesystem::path(folder.bytes) / path; });
        return wordsOf(self);
      });

  module.def("read_project", [](const Text& path) -> nb::object {
    if (!isProjectFile(path.bytes)) return nb::none();
    const Project project = loadProject(path.bytes);
    // The project's frame is the one on view, which has no bearing on a density.
    const auto frame = project.settings.phase == Phase::Density ? std::nullopt : std::optional(project.frame);
    return nb::make_tuple(Text{project.dataFile}, frame, wordsOf(project.settings));
  });

  module.def("settings", [] { return described(settingCatalogue(), describeSetting); });
  module.def("columns", [] {
    return described(rowColumns(), [](const RowColumn& column) {
      return nb::make_tuple(column.name, column.unit, column.definition);
    });
  });
  module.def("fields", [] {
    return described(fieldCatalogue(), [](const FieldInfo& field) {
      return nb::make_tuple(field.name, field.titleFor(Phase::Pores), field.definition);
    });
  });
  module.def("tables", [] {
    nb::list names;
    for (const Output& output : outputCatalogue()) {
      if (output.kind != Output::Kind::Voxels) names.append(output.name);
    }
    return names;
  });
}

}  // namespace meander::python
