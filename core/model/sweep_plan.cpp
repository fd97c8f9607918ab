#include "core/model/sweep_plan.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "core/model/errors.hpp"
#include "core/model/rounding.hpp"
#include "core/model/typed_text.hpp"
#include "core/model/typed_values.hpp"

namespace meander {
namespace {

constexpr std::size_t kMostSweptValues = 10'000;

bool takesNumberPerKey(const Setting& setting) {
  return setting.about.value.find('=') != std::string_view::npos && setting.about.name != "element" &&
         setting.about.name != "sweep";
}

/// What stands before a word's equals sign, or nothing.
std::string_view keyOfWord(std::string_view word) {
  const std::size_t sign = word.rfind('=');
  return sign == std::string_view::npos ? std::string_view() : word.substr(0, sign);
}

void readSweptName(std::string_view name, SweepPlan& plan) {
  const std::size_t colon = name.find(':');
  plan.setting = &settingNamed(name.substr(0, colon));
  if (colon != std::string_view::npos) plan.key = name.substr(colon + 1);
  if (plan.key.empty() ? takesOneNumber(*plan.setting) : takesNumberPerKey(*plan.setting)) return;
  if (takesNumberPerKey(*plan.setting)) {
    const std::string_view value = plan.setting->about.value;
    throw UsageError(fmt::format("say which to sweep, as in {}:{}=0.01:1", plan.setting->about.name, keyOfWord(value)));
  }
  std::vector<std::string_view> names;
  for (const Setting& setting : settingCatalogue()) {
    if (takesOneNumber(setting) || takesNumberPerKey(setting)) names.emplace_back(setting.about.name);
  }
  throw UsageError(
      fmt::format("'{}' is no number, so it cannot be swept; these can: {}", name, fmt::join(names, ", ")));
}

void readSweptRange(std::string_view text, SweepPlan& plan) {
  std::vector<std::string_view> parts = partsBetween(text, ':');
  plan.isLogarithmic = parts.back() == "log";
  if (plan.isLogarithmic) parts.pop_back();
  if (parts.size() < 2 || parts.size() > 3)
    throw UsageError(fmt::format("expected a sweep's range as FROM:TO[:N][:log], found '{}'", text));
  const std::size_t count = parts.size() == 3 ? countValue(parts[2]) : SweepPlan::kUsualCount;
  if (count < 2 || count > kMostSweptValues)
    throw UsageError(fmt::format("a sweep takes 2 to {} values, not {}", kMostSweptValues, count));
  const double from = numberValue(parts[0]);
  const double to = numberValue(parts[1]);
  if (plan.isLogarithmic && !(from > 0 && to > 0)) throw UsageError("a logarithmic sweep needs ends above 0");
  plan.spread(from, to, count);
}

}  // namespace

bool takesOneNumber(const Setting& setting) {
  return setting.control == Setting::Control::Number || setting.about.name == "threshold";
}

std::string SweepPlan::name() const { return setting->about.name + (key.empty() ? "" : ":" + key); }

Settings SweepPlan::appliedTo(Settings settings, double value) const {
  Setting::Words words = setting->words(settings);
  std::erase_if(words, [this](const std::string& word) { return keyOfWord(word) == key; });
  words.push_back(key.empty() ? fmt::to_string(value) : fmt::format("{}={}", key, value));
  setting->set(words, settings);
  settings.sweep.clear();
  return settings;
}

std::optional<double> SweepPlan::valueIn(const Settings& settings) const {
  std::optional<double> value;
  for (const std::string& word : setting->words(settings)) {
    if (keyOfWord(word) == key) value = typedNumber<double>(word.substr(key.empty() ? 0 : key.size() + 1));
  }
  return value;
}

void SweepPlan::spread(double from, double to, std::size_t count) {
  values.clear();
  for (std::size_t k = 0; k < count; ++k) {
    const double share = static_cast<double>(k) / static_cast<double>(count - 1);
    const double value = isLogarithmic ? from * std::pow(to / from, share) : std::lerp(from, to, share);
    // Without the noise of the arithmetic, so that a value can be typed in again.
    values.push_back(value == 0 ? 0 : roundToDigits(value, 12));
  }
}

SweepPlan sweepPlanOf(std::string_view word) {
  SweepPlan plan;
  const std::size_t sign = word.rfind('=');
  readSweptName(word.substr(0, sign), plan);
  if (sign == std::string_view::npos) return plan;
  const std::string_view range = word.substr(sign + 1);
  if (range.find(':') != std::string_view::npos) {
    readSweptRange(range, plan);
  } else {
    plan.values = numberValues(range);
  }
  if (!std::ranges::all_of(plan.values, [](double value) { return std::isfinite(value); }))
    throw UsageError("a sweep's values must be finite");
  std::ranges::sort(plan.values);
  plan.values.erase(std::unique(plan.values.begin(), plan.values.end()), plan.values.end());
  if (plan.values.size() < 2) throw UsageError(fmt::format("a sweep needs two different values, not '{}'", range));
  for (const double end : {plan.values.front(), plan.values.back()}) validate(plan.appliedTo({}, end));
  return plan;
}

}  // namespace meander
