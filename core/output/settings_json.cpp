#include "core/output/settings_json.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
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
  visit("bond_tolerance", settings.bonds.tolerance);
  visit("weight", settings.bonds.weight, kWeightNames);
  visit("pair_factors", settings.bonds.pairFactors);
  visit("slab", settings.electrodes.slab);
  visit("electrodes", settings.electrodes.heights);
  visit("axis", settings.axis, kAxisWords);
  visit("boundary", settings.boundary, kBoundaryNames);
  visit("bulk", settings.bulkFile);
  visit("phase", settings.phase, kPhaseNames);
  visit("probe", settings.pores.probe);
  visit("voxel", settings.pores.voxel);
  visit("spacing", settings.pores.spacing);
  visit("radius", settings.pores.radius);
  visit("type_radii", settings.pores.typeRadii);
  visit("radii", settings.pores.radiusTable, kRadiusTableNames);
  visit("labels", settings.read.labels);
  visit("length_unit", settings.read.lengthUnit);
  visit("topology", settings.read.topology);
  visit("shape", settings.read.shape);
  visit("dtype", settings.read.dtype);
  visit("dataset", settings.read.dataset);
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
template <class T>
Json encoded(const Triple<T>& values) {
  return {values.x, values.y, values.z};
}
Json encoded(const std::vector<TypeValue>& values) {
  Json list = Json::array();
  for (const TypeValue& entry : values) list.push_back({{"type", entry.type}, {"value", entry.value}});
  return list;
}
/// A number, or a pair in which null is an open end.
Json encoded(const std::vector<LabelRange>& labels) {
  const auto end = [](double value) { return std::isinf(value) ? Json() : Json(value); };
  Json list = Json::array();
  for (const auto& [low, high] : labels) list.push_back(low == high ? Json(low) : Json::array({end(low), end(high)}));
  return list;
}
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
template <class T>
void decode(const Json& json, Triple<T>& triple) {
  std::array<T, 3> values{};
  decode(json, values);
  triple = {values[0], values[1], values[2]};
}
void decode(const Json& json, PairValue& pair) {
  pair = {json.at("first").get<std::string>(), json.at("second").get<std::string>(), json.at("value").get<double>()};
}
void decode(const Json& json, TypeValue& entry) {
  entry = {json.at("type").get<std::string>(), json.at("value").get<double>()};
}
void decode(const Json& json, LabelRange& range) {
  if (json.is_number()) {
    range = {json.get<double>(), json.get<double>()};
    return;
  }
  if (!json.is_array() || json.size() != 2) throw InputError("expected a number, or a list of two");
  range = {json[0].is_null() ? -HUGE_VAL : json[0].get<double>(), json[1].is_null() ? HUGE_VAL : json[1].get<double>()};
  if (range.low > range.high) throw InputError("a range must not fall");
}
template <class T>
void decode(const Json& json, std::vector<T>& values) {
  if (!json.is_array()) throw InputError("expected a list");
  for (const Json& item : json) decode(item, values.emplace_back());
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
