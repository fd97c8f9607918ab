#include "core/output/settings_json.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/model/errors.hpp"

namespace meander {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array<std::string_view, 3> kAxisWords{"x", "y", "z"};

/// Pairs a member with its key, once for both directions. `words` spell an enum.
template <class SettingsType, class Visitor>
void forEachSetting(SettingsType& settings, const Visitor& visit) {
  visit("input_format", settings.read.format);
  visit("columns", settings.read.columns);
  visit("atom_style", settings.read.atomStyle);
  visit("elements", settings.read.elements);
  visit("types", settings.sample.types);
  visit("where", settings.sample.where);
  visit("cell", settings.sample.cell);
  visit("periodic", settings.sample.periodic);
  visit("bonds", settings.bonds.rule, kBondRuleNames);
  visit("cutoff", settings.bonds.cutoff);
  visit("pair_cutoffs", settings.bonds.pairCutoffs);
  visit("gap", settings.bonds.gap);
  visit("weight", settings.bonds.weight, kWeightNames);
  visit("pair_factors", settings.bonds.pairFactors);
  visit("slab", settings.electrodes.slab);
  visit("electrodes", settings.electrodes.heights);
  visit("axis", settings.axis, kAxisWords);
  visit("boundary", settings.boundary, kBoundaryNames);
  visit("bulk", settings.bulkFile);
}

using Words = std::span<const std::string_view>;

template <class T>
Json encoded(const T& value) {
  return value;
}
template <class T>
Json encoded(const T& value, Words words) {
  return words[static_cast<std::size_t>(value)];
}
Json encoded(const std::string& text) { return text.empty() ? Json() : Json(text); }
Json encoded(const Triple<bool>& flags) { return {flags.x, flags.y, flags.z}; }
Json encoded(const std::vector<PairValue>& pairs) {
  Json list = Json::array();
  for (const PairValue& pair : pairs)
    list.push_back({{"first", pair.first}, {"second", pair.second}, {"value", pair.value}});
  return list;
}
template <class T, class... Spelling>
Json encodedMember(const T& value, const Spelling&... words) {
  if constexpr (requires { value.has_value(); }) {
    return value ? encoded(*value, words...) : Json();
  } else {
    return encoded(value, words...);
  }
}

template <class T>
void decode(const Json& json, T& value) {
  json.get_to(value);
}
template <class T>
void decode(const Json& json, T& value, Words words) {
  const auto found = std::ranges::find(words, json.get<std::string>());
  if (found == words.end()) throw InputError(fmt::format("expected one of {}", fmt::join(words, ", ")));
  value = static_cast<T>(found - words.begin());
}
template <class T, std::size_t N>
void decode(const Json& json, std::array<T, N>& values) {
  if (!json.is_array() || json.size() != N) throw InputError(fmt::format("expected a list of {} values", N));
  json.get_to(values);
}
void decode(const Json& json, Triple<bool>& flags) {
  std::array<bool, 3> values{};
  decode(json, values);
  flags = {values[0], values[1], values[2]};
}
void decode(const Json& json, std::vector<PairValue>& pairs) {
  if (!json.is_array()) throw InputError("expected a list");
  for (const Json& pair : json) {
    pairs.push_back(
        {pair.at("first").get<std::string>(), pair.at("second").get<std::string>(), pair.at("value").get<double>()});
  }
}
template <class T, class... Spelling>
void decodeMember(const Json& json, T& value, const Spelling&... words) {
  if constexpr (requires { value.has_value(); }) {
    decode(json, value.emplace(), words...);
  } else {
    decode(json, value, words...);
  }
}

}  // namespace

nlohmann::ordered_json settingsToJson(const Settings& settings) {
  Json json;
  forEachSetting(settings, [&](const char* key, const auto& member, const auto&... words) {
    json[key] = encodedMember(member, words...);
  });
  return json;
}

Settings settingsFromJson(const nlohmann::ordered_json& json) {
  if (!json.is_object()) throw InputError("the settings must be a JSON object");
  Settings settings;
  for (const auto& entry : json.items()) {
    bool known = false;
    try {
      forEachSetting(settings, [&](const char* key, auto& member, const auto&... words) {
        if (entry.key() != key) return;
        known = true;
        if (!entry.value().is_null()) decodeMember(entry.value(), member, words...);
      });
    } catch (const std::exception& error) {
      throw InputError(fmt::format("the setting '{}' cannot be {}: {}", entry.key(),
                                   entry.value().is_primitive() ? jsonText(entry.value()) : "as given",
                                   jsonReason(error)));
    }
    if (!known) throw InputError(fmt::format("no setting is named '{}'", entry.key()));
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
