#include "app/python/bindings/tables.hpp"

#include "app/python/bindings/field_array.hpp"
#include "core/model/typed_values.hpp"

namespace meander::python {
namespace {

nb::dict dictOf(Table table) {
  const auto convert = []<class T>(T& values) -> nb::object {
    if constexpr (std::is_same_v<T, Labels>) {
      nb::list names;
      for (const std::string& name : values.names) names.append(strOf(name));
      return nb::make_tuple(names, arrayOf(std::move(values.index)));
    } else {
      return arrayOf(std::move(values));
    }
  };
  nb::dict columns;
  for (Column& column : table.columns) columns[strOf(column.name)] = std::visit(convert, column.values);
  return columns;
}

}  // namespace

Case caseOf(const RowKey& row) {
  const auto& [axis, boundary, labels] = row;
  constexpr std::array<std::string_view, 3> kAxes{"x", "y", "z"};
  return {static_cast<int>(choiceValue(axis, kAxes)), static_cast<Boundary>(choiceValue(boundary, kBoundaryNames))};
}

nb::list listOf(std::span<const Notice> notices) {
  nb::list all;
  for (const Notice& notice : notices)
    all.append(nb::make_tuple(notice.level == Notice::Level::Warning, strOf(notice.text)));
  return all;
}

nb::tuple tupleOf(std::vector<Table> tables, std::span<const Notice> findings) {
  nb::list all;
  for (Table& table : tables) all.append(dictOf(std::move(table)));
  return nb::make_tuple(all, listOf(findings));
}

}  // namespace meander::python
