#include "ui/document/checks_json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/output/settings_json.hpp"

namespace meander {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array<std::string_view, 3> kSavedAxisNames{"x", "y", "z"};

/// The words of the check table's column `varied`, in the order of `Sweep::Kind`.
std::vector<std::string> sweepKindNames() { return std::get<Labels>(checkTable({}).find("varied")->values).names; }

template <class Choice, class Names>
Choice choiceNamed(const Json& json, const Names& names) {
  const auto found = std::ranges::find(names, json.get<std::string>());
  if (found == names.end()) throw InputError("an unknown name");
  return static_cast<Choice>(found - names.begin());
}

template <class T>
Json valueOrNull(const std::optional<T>& value) {
  return value ? Json(*value) : Json();
}

template <class T>
std::optional<T> optionalFrom(const Json& json) {
  return json.is_null() ? std::nullopt : std::optional(json.get<T>());
}

/// NaN is written as null.
Json sweepToJson(const Sweep& sweep) {
  return {{"varied", sweepKindNames().at(static_cast<std::size_t>(sweep.kind))},
          {"values", sweep.values},
          {"tau_factors", sweep.taus},
          {"chosen", sweep.chosen},
          {"plateau", valueOrNull(sweep.plateau)}};
}

Sweep sweepFromJson(const Json& json) {
  Sweep sweep{.kind = choiceNamed<Sweep::Kind>(json.at("varied"), sweepKindNames()),
              .values = json.at("values").get<std::vector<double>>(),
              .chosen = json.at("chosen").get<double>(),
              .plateau = optionalFrom<std::array<double, 2>>(json.at("plateau"))};
  for (const Json& tau : json.at("tau_factors")) sweep.taus.push_back(optionalFrom<double>(tau).value_or(kNoValue));
  if (sweep.values.empty() || sweep.values.size() != sweep.taus.size()) throw InputError("a sweep is incomplete");
  return sweep;
}

/// Of each grid's row, only what the check's table and plot show.
Json refinementToJson(const Refinement& refinement) {
  Json json{{"grids", Json::array()}, {"fitted", refinement.fitted}, {"cut_short", refinement.cutShort}};
  for (const Row& grid : refinement.grids) {
    const Triple<int> counts = grid.voxelCounts.value_or(Triple<int>{});
    json["grids"].push_back({{"voxel", valueOrNull(grid.voxel)},
                             {"voxels", {counts.x, counts.y, counts.z}},
                             {"porosity", valueOrNull(grid.porosity)},
                             {"conductivity", valueOrNull(grid.conductivity)},
                             {"tau_factor", valueOrNull(grid.tauFactor)}});
  }
  if (const auto& limit = refinement.limit) {
    const auto pair = [](const Estimate& estimate) { return Json::array({estimate.value, estimate.error}); };
    json["limit"] = {{"porosity", pair(limit->porosity)},
                     {"conductivity", pair(limit->conductivity)},
                     {"tau_factor", pair(limit->tauFactor)}};
  }
  return json;
}

Refinement refinementFromJson(const Json& json) {
  Refinement refinement{.fitted = json.at("fitted").get<std::size_t>(), .cutShort = json.at("cut_short").get<bool>()};
  for (const Json& grid : json.at("grids")) {
    const auto [x, y, z] = grid.at("voxels").get<std::array<int, 3>>();
    Row& row = refinement.grids.emplace_back();
    row.voxel = grid.at("voxel").get<double>();
    row.voxelCounts = Triple<int>{x, y, z};
    row.porosity = optionalFrom<double>(grid.at("porosity"));
    row.conductivity = optionalFrom<double>(grid.at("conductivity"));
    row.tauFactor = optionalFrom<double>(grid.at("tau_factor"));
  }
  if (json.contains("limit")) {
    if (refinement.grids.empty()) throw InputError("a limit has no grids");
    const auto estimate = [&json](const char* key) {
      const auto [value, error] = json.at("limit").at(key).get<std::array<double, 2>>();
      if (error < 0) throw InputError("an error is negative");
      return Estimate{value, error};
    };
    refinement.limit = Refinement::Limit{estimate("porosity"), estimate("conductivity"), estimate("tau_factor")};
  }
  return refinement;
}

/// Only those that were given, and no path to the dense sample, which plays no part in a check.
Json givenSettings(Settings settings) {
  settings.bulkFile.clear();
  const Json all = settingsToJson(settings);
  const Json defaults = settingsToJson({});
  Json given = Json::object();
  for (const auto& [key, value] : all.items()) {
    if (value != defaults.at(key)) given[key] = value;
  }
  return given;
}

Json checkToJson(const FinishedCheck& check) {
  const CheckReport& report = check.report;
  Json json{{"frame", check.frame},
            {"frame_digest", check.frameDigest},
            {"settings", givenSettings(check.settings)},
            {"axis", kSavedAxisNames.at(report.which.axis)},
            {"boundary", nameOf(report.which.boundary)},
            {"tau_factor", valueOrNull(check.tauFactor)},
            {"findings", Json::array()},
            {"sweeps", Json::array()}};
  for (const Notice& finding : report.findings) {
    json["findings"].push_back({{"warning", finding.level == Notice::Level::Warning}, {"text", finding.text}});
  }
  for (const Sweep& sweep : report.sweeps) json["sweeps"].push_back(sweepToJson(sweep));
  if (!report.labels.empty()) json["labels"] = report.labels;
  if (report.refinement) json["refinement"] = refinementToJson(*report.refinement);
  return json;
}

FinishedCheck checkFromJson(const Json& json) {
  CheckReport report{.which = {choiceNamed<int>(json.at("axis"), kSavedAxisNames),
                               choiceNamed<Boundary>(json.at("boundary"), kBoundaryNames)}};
  for (const Json& finding : json.at("findings")) {
    const auto level = finding.at("warning").get<bool>() ? Notice::Level::Warning : Notice::Level::Info;
    report.findings.push_back({level, Notice::Topic::Solver, finding.at("text").get<std::string>()});
  }
  for (const Json& sweep : json.at("sweeps")) report.sweeps.push_back(sweepFromJson(sweep));
  report.labels = json.value("labels", "");
  if (json.contains("refinement")) report.refinement = refinementFromJson(json.at("refinement"));
  return {.frame = json.at("frame").get<std::size_t>(),
          .frameDigest = json.at("frame_digest").get<std::string>(),
          .settings = settingsFromJson(json.at("settings")),
          .tauFactor = optionalFrom<double>(json.at("tau_factor")),
          .report = std::move(report),
          .saved = true};
}

std::optional<FinishedCheck> checkIfSound(const Json& json) {
  try {
    return checkFromJson(json);
  } catch (const InputError&) {
    return std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace

std::string checksToJson(std::span<const FinishedCheck> checks) {
  Json list = Json::array();
  for (const FinishedCheck& check : checks) list.push_back(checkToJson(check));
  return jsonText(list);
}

std::vector<FinishedCheck> checksFromJson(const std::string& text) {
  std::vector<FinishedCheck> checks;
  for (const Json& json : Json::parse(text)) {
    if (auto check = checkIfSound(json)) checks.push_back(std::move(*check));
  }
  return checks;
}

}  // namespace meander
