#pragma once

#include <fmt/format.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/model/errors.hpp"
#include "core/model/settings.hpp"

/// How the values of settings stand in JSON. Project files keep these forms.
namespace meander::json_values {

using Json = nlohmann::ordered_json;

template <class T>
Json encoded(const T& value) {
  return value;
}

inline Json encoded(const std::string& text) { return text.empty() ? Json() : Json(text); }

inline Json encoded(const Threshold& threshold) { return threshold.value ? Json(*threshold.value) : Json("otsu"); }

/// A pair for each axis, in which null is an open end.
inline Json encoded(const Triple<CropRange>& crop) {
  if (crop == Triple<CropRange>{}) return {};
  const auto end = [](std::optional<double> value) { return value ? Json(*value) : Json(); };
  Json ranges = Json::array();
  for (int axis = 0; axis < 3; ++axis) ranges.push_back(Json::array({end(crop[axis].low), end(crop[axis].high)}));
  return ranges;
}

inline Json encoded(const LabelValue& entry) { return {{"label", entry.label}, {"value", entry.value}}; }

template <class T>
Json encoded(const Triple<T>& values) {
  return {values.x, values.y, values.z};
}

inline Json encoded(const TypeValue& entry) { return {{"type", entry.type}, {"value", entry.value}}; }

inline Json encoded(const PairValue& pair) {
  return {{"first", pair.first}, {"second", pair.second}, {"value", pair.value}};
}

/// A number, or a pair in which null is an open end.
inline Json encoded(const LabelRange& range) {
  const auto end = [](double value) { return std::isinf(value) ? Json() : Json(value); };
  return range.low == range.high ? Json(range.low) : Json::array({end(range.low), end(range.high)});
}

inline Json encoded(const std::vector<std::string>& names) { return names; }

template <class T>
Json encoded(const std::vector<T>& values) {
  Json list = Json::array();
  for (const T& value : values) list.push_back(encoded(value));
  return list;
}

template <class T>
Json encoded(const std::optional<T>& value) {
  return value ? encoded(*value) : Json();
}

template <class T>
void decode(const Json& json, T& value) {
  json.get_to(value);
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

inline void decode(const Json& json, PairValue& pair) {
  pair = {json.at("first").get<std::string>(), json.at("second").get<std::string>(), json.at("value").get<double>()};
}

inline void decode(const Json& json, TypeValue& entry) {
  entry = {json.at("type").get<std::string>(), json.at("value").get<double>()};
}

inline void decode(const Json& json, LabelValue& entry) {
  entry = {json.at("label").get<double>(), json.at("value").get<double>()};
}

inline void decode(const Json& json, Threshold& threshold) {
  threshold.value = json == "otsu" ? std::nullopt : std::optional(json.get<double>());
}

inline void decode(const Json& json, Triple<CropRange>& crop) {
  const auto end = [](const Json& value) {
    return value.is_null() ? std::nullopt : std::optional(value.get<double>());
  };
  if (!json.is_array() || json.size() != 3) throw InputError("expected a list of 3 ranges");
  for (int axis = 0; axis < 3; ++axis) {
    if (!json[axis].is_array() || json[axis].size() != 2) throw InputError("expected two ends for each range");
    crop[axis] = {end(json[axis][0]), end(json[axis][1])};
  }
}

inline void decode(const Json& json, LabelRange& range) {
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

template <class T>
void decode(const Json& json, std::optional<T>& value) {
  decode(json, value.emplace());
}

}  // namespace meander::json_values
