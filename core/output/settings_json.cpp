#include "core/output/settings_json.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/model/catalogue/setting.hpp"
#include "core/model/errors.hpp"

namespace meander {
namespace {

using Json = nlohmann::ordered_json;

const Setting::Member& memberWithKey(std::string_view key) {
  for (const Setting& setting : settingCatalogue()) {
    for (const Setting::Member& member : setting.members) {
      if (member.key == key) return member;
    }
  }
  throw InputError(fmt::format("no setting is named '{}'", key));
}

}  // namespace

nlohmann::ordered_json settingsToJson(const Settings& settings) {
  Json json;
  for (const Setting& setting : settingCatalogue()) {
    for (const Setting::Member& member : setting.members) json[member.key] = member.encode(settings);
  }
  return json;
}

Settings settingsFromJson(const nlohmann::ordered_json& json) {
  if (!json.is_object()) throw InputError("the settings must be a JSON object");
  Settings settings;
  for (const auto& entry : json.items()) {
    const Setting::Member& member = memberWithKey(entry.key());
    try {
      if (!entry.value().is_null()) member.decode(entry.value(), settings);
    } catch (const std::exception& error) {
      throw InputError(fmt::format("the setting '{}' cannot be {}: {}", entry.key(),
                                   entry.value().is_primitive() ? jsonText(entry.value()) : "as given",
                                   jsonReason(error)));
    }
  }
  try {
    validate(settings);
  } catch (const UsageError& error) {
    throw InputError(error.what());
  }
  return settings;
}

std::string jsonText(const nlohmann::ordered_json& json, int indent) {
  return json.dump(indent, ' ', false, Json::error_handler_t::replace);
}

std::string_view jsonReason(const std::exception& error) {
  const std::string_view message = error.what();
  return message.starts_with("[json.") ? message.substr(message.find("] ") + 2) : message;
}

}  // namespace meander
