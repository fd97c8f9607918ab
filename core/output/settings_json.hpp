#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/model/settings.hpp"

namespace meander {

/// Every setting, under its flag's name; null where it is left to its default.
nlohmann::ordered_json settingsToJson(const Settings& settings);

/// A missing key keeps its default. Throws InputError for an unknown key or a value that does not fit.
Settings settingsFromJson(const nlohmann::ordered_json& json);

/// On one line unless `indent` is given. Bytes that are not UTF-8 become U+FFFD.
std::string jsonText(const nlohmann::ordered_json& json, int indent = -1);

/// The message, without the tag that the JSON library puts in front.
std::string_view jsonReason(const std::exception& error);

}  // namespace meander
