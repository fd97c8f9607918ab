#pragma once

#include <span>
#include <vector>

#include "core/model/table.hpp"

namespace meander {

/// The least and greatest of some values, and their 2nd and 98th percentiles. All 0 where there are none.
struct Spread {
  double least = 0;
  double low = 0;
  double high = 0;
  double greatest = 0;
};

struct Statistics {
  Spread finite;
  /// For log scales: of the values above a millionth of the greatest, since the solver leaves noise below that.
  Spread positive;
  std::size_t count = 0;    ///< Of finite values.
  std::size_t missing = 0;  ///< The others.
  bool whole = true;        ///< Every finite value is an integer.
};

/// Percentiles come from an even sample of at most 50,000 values.
Statistics statisticsOf(std::span<const float> values);

/// `value` (a bin's centre) and `atoms`. Integers with a short range get a bin each.
Table histogramOf(std::span<const float> values, const Statistics& statistics, bool logarithmic);

}  // namespace meander
