#pragma once

#include "core/model/catalogue/setting.hpp"

namespace meander {

/// The setting that a sweep varies, and its values.
struct SweepPlan {
  static constexpr std::size_t kUsualCount = 11;

  const Setting* setting = nullptr;
  std::string key;             ///< The type, pair or label, of a setting that takes a value for each. Else empty.
  std::vector<double> values;  ///< Rising. Empty: they are chosen to suit the sample.
  bool isLogarithmic = false;

  /// Such as "cutoff" or "pair-factor:C-O".
  std::string name() const;
  /// With that value, and without a sweep. Throws UsageError.
  Settings appliedTo(Settings settings, double value) const;
  /// What the settings give it, if anything.
  std::optional<double> valueIn(const Settings& settings) const;
  /// Fills in `count` values in equal steps or, if it is logarithmic, equal ratios.
  void spread(double from, double to, std::size_t count = kUsualCount);
};

/// True for a setting that takes one number.
bool takesOneNumber(const Setting& setting);

/// From NAME, NAME=FROM:TO[:N][:log] or NAME=A,B,..., where NAME may end in :KEY. Throws UsageError.
SweepPlan sweepPlanOf(std::string_view word);

}  // namespace meander
