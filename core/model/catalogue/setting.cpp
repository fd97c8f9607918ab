#include "core/model/catalogue/setting.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/model/errors.hpp"

namespace meander {

std::string Setting::valueName() const {
  std::string name(about.value);
  for (const Choice& choice : choices) name.append(name.empty() ? "" : "|").append(choice.word);
  return name;
}

std::string Setting::explanation() const {
  if (about.byDefault.empty()) return std::string(about.help);
  return fmt::format("{} Default: {}.", about.help, about.byDefault);
}

bool Setting::isGiven(const Settings& settings) const {
  return !std::ranges::all_of(members, [&](const Member& member) { return member.isDefault(settings); });
}

Setting::Words Setting::words(const Settings& settings) const {
  Words all;
  for (const Member& member : members) {
    if (!member.isDefault(settings)) std::ranges::move(member.words(settings), std::back_inserter(all));
  }
  return all;
}

void Setting::set(const Words& words, Settings& settings) const {
  for (const Member& member : members) member.reset(settings);
  if (!words.empty()) parse(words, settings);
}

const Setting& settingNamed(std::string_view name) {
  std::string dashed(name);
  std::ranges::replace(dashed, '_', '-');
  for (const Setting& setting : settingCatalogue()) {
    if (setting.about.name == dashed) return setting;
  }
  throw UsageError(fmt::format("no setting is named '{}'", name));
}

void applyRemedy(const Remedy& remedy, Settings& settings) {
  // An empty word goes back to the default.
  for (const Remedy::Change& change : remedy.changes)
    settingNamed(change.setting).set(Setting::Words(change.word.empty() ? 0 : 1, change.word), settings);
}

void changePaths(Settings& settings, const std::function<std::string(const std::string&)>& change) {
  for (const Setting& setting : settingCatalogue()) {
    if (setting.control != Setting::Control::File || !setting.isGiven(settings)) continue;
    const std::string path = setting.words(settings).front();
    const bool isKeyword = std::ranges::count(setting.choices, path, &Setting::Choice::word) > 0;
    if (!isKeyword) setting.parse({change(path)}, settings);
  }
}

std::vector<std::string> pathsIn(Settings settings) {
  std::vector<std::string> paths;
  changePaths(settings, [&](const std::string& path) { return paths.emplace_back(path); });
  return paths;
}

}  // namespace meander
