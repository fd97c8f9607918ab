#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <type_traits>

#include "core/model/network_values.hpp"
#include "core/model/settings.hpp"
#include "core/model/table.hpp"

namespace meander {

/// Adds a column that holds `value(item)` for each item, as integers or as doubles.
template <class Items, class Projection = std::identity>
void addColumn(Table& table, std::string name, const Items& items, Projection value = {}) {
  using Result = std::decay_t<std::invoke_result_t<Projection, decltype(*std::begin(items))>>;
  std::vector<std::conditional_t<std::is_integral_v<Result>, std::int64_t, double>> values;
  values.reserve(std::size(items));
  for (const auto& item : items) values.push_back(std::invoke(value, item));
  table.columns.push_back({std::move(name), std::move(values)});
}

/// A table of `rows` rows, with the columns `axis` and `boundary`.
inline Table caseTable(Case which, std::size_t rows) {
  const std::vector<std::int32_t> same(rows);
  return {{{"axis", Labels{{std::string(1, axisName(which.axis))}, same}},
           {"boundary", Labels{{std::string(nameOf(which.boundary))}, same}}}};
}

/// Such as "_y_electrodes".
inline std::string suffixOf(Case which) {
  return std::string{'_', axisName(which.axis), '_'}.append(nameOf(which.boundary));
}

}  // namespace meander
