#pragma once

#include "core/kernels/base/portable.hpp"
#include "core/model/network_values.hpp"

/// What an executor can reduce: a value that starts neutral and has `merge`.
namespace meander::kernels {

template <class T>
struct Total {
  T value{};

  MEANDER_HD void merge(const Total& other) { value += other.value; }
};

using Count = Total<std::int64_t>;

struct Extent {
  double low = kInfinity;
  double high = -kInfinity;

  MEANDER_HD void include(double value) { merge({value, value}); }
  MEANDER_HD void merge(const Extent& other) {
    low = std::min(low, other.low);
    high = std::max(high, other.high);
  }
};

}  // namespace meander::kernels
