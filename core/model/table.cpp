#include "core/model/table.hpp"

#include <algorithm>

namespace meander {

std::size_t Column::size() const {
  return std::visit([](const auto& list) { return list.size(); }, values);
}

double Column::number(std::size_t row) const {
  if (const auto* reals = std::get_if<std::vector<double>>(&values)) return (*reals)[row];
  if (const auto* labels = std::get_if<Labels>(&values)) return labels->index[row];
  return static_cast<double>(std::get<std::vector<std::int64_t>>(values)[row]);
}

const Column* Table::find(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &Column::name);
  return found == columns.end() ? nullptr : &*found;
}

}  // namespace meander
