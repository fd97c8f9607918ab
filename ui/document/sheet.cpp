#include "ui/document/sheet.hpp"

#include <algorithm>

#include "core/analysis/common/condition.hpp"

namespace meander {
namespace {

using Kind = SheetColumn::Kind;

constexpr std::array<std::pair<std::string_view, Field>, 5> kSolvedFields{{{"role", Field::Role},
                                                                           {"potential", Field::Potential},
                                                                           {"gradient", Field::Gradient},
                                                                           {"flux", Field::Flux},
                                                                           {"distance", Field::Distance}}};

/// Without its `number`.
SheetColumn shapeOf(const Column& column) {
  if (const auto* text = std::get_if<Labels>(&column.values)) return {column.name, Kind::Text, {}, text->names};
  return {column.name, std::holds_alternative<std::vector<double>>(column.values) ? Kind::Real : Kind::Integer};
}

Column copyOf(const SheetColumn& column, std::size_t rowCount) {
  if (column.kind == Kind::Text) {
    Labels text{column.labels, std::vector<std::int32_t>(rowCount)};
    text.names.emplace_back();
    for (std::size_t row = 0; row < rowCount; ++row) {
      const double index = column.number(row);
      text.index[row] =
          static_cast<std::int32_t>(std::isnan(index) ? static_cast<double>(column.labels.size()) : index);
    }
    return {column.name, std::move(text)};
  }
  std::vector<double> numbers(rowCount);
  for (std::size_t row = 0; row < rowCount; ++row) numbers[row] = column.number(row);
  return {column.name, std::move(numbers)};
}

/// Without values where `solution` is null or lacks the field.
SheetColumn solvedColumn(std::string_view name, Field field, const std::shared_ptr<const SolutionData>& solution) {
  SheetColumn column{std::string(name), Kind::Real, [](std::size_t) { return kNoValue; }};
  if (field == Field::Role) column.kind = Kind::Text, column.labels = {kRoleNames.begin(), kRoleNames.end()};
  if (solution && solution->fields.contains(field)) {
    const SolvedField& solved = solution->fields.at(field);
    column.number = [solution, &solved](std::size_t node) { return solved.values[node]; };
    column.snapshot = solved.snapshot;
  }
  return column;
}

void addIdentity(std::vector<SheetColumn>& columns, const std::shared_ptr<const StructureData>& data) {
  columns.push_back({"id", Kind::Integer, [data](std::size_t node) {
                       return static_cast<double>(data->frame->ids[data->sample->atomOf(node)]);
                     }});
  SheetColumn type{"type", Kind::Text, [data](std::size_t node) { return data->sample->types()[node]; }};
  SheetColumn element{"element", Kind::Text, type.number};
  for (const AtomType& entry : data->frame->typeTable) {
    type.labels.push_back(entry.name);
    element.labels.push_back(entry.element);
  }
  columns.push_back(type);
  if (std::ranges::any_of(element.labels, std::not_fn(&std::string::empty))) columns.push_back(element);
  for (int axis = 0; axis < 3; ++axis) {
    columns.push_back({std::string(1, axisName(axis)), Kind::Real,
                       [data, axis](std::size_t node) { return data->positions[node][axis]; }});
  }
  if (!data->sample->radii().empty()) {
    columns.push_back({"radius", Kind::Real, [data](std::size_t node) { return data->sample->radii()[node]; }});
  }
}

}  // namespace

const SheetColumn* Sheet::find(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &SheetColumn::name);
  return found == columns.end() ? nullptr : &*found;
}

std::vector<std::uint8_t> Sheet::passing(std::string_view condition) const {
  return evaluateCondition(condition, rowCount, [this](std::string_view name) {
    const SheetColumn* column = find(name);
    return column != nullptr ? std::optional(copyOf(*column, rowCount)) : std::nullopt;
  });
}

Sheet sheetOf(const std::shared_ptr<const Table>& table) {
  Sheet sheet{table->rowCount()};
  for (const Column& column : table->columns) {
    sheet.columns.push_back(shapeOf(column));
    sheet.columns.back().number = [table, &column](std::size_t row) { return column.number(row); };
  }
  return sheet;
}

Sheet atomSheet(const std::shared_ptr<const StructureData>& structure,
                const std::shared_ptr<const SolutionData>& solution) {
  Sheet sheet{structure->positions.size()};
  auto& columns = sheet.columns;
  addIdentity(columns, structure);
  if (structure->joined) {
    for (const auto& [name, values] :
         {std::pair{"cluster", &structure->clusterLabels}, {"coordination", &structure->coordination}}) {
      columns.push_back({name, Kind::Integer, [structure, values](std::size_t node) {
                           return structure->preview ? kNoValue : (*values)[node];
                         }});
    }
  }
  for (const auto& [name, field] : kSolvedFields) columns.push_back(solvedColumn(name, field, solution));
  for (const Column& extra : structure->frame->extras.columns) {
    SheetColumn column = shapeOf(extra);
    while (sheet.find(column.name) != nullptr) column.name = "file_" + column.name;
    column.number = [structure, &extra](std::size_t node) { return extra.number(structure->sample->atomOf(node)); };
    columns.push_back(column);
  }
  return sheet;
}

Sheet fieldSheet(const std::shared_ptr<const StructureData>& structure,
                 const std::shared_ptr<const SolutionData>& solution) {
  if (!structure->pores) return atomSheet(structure, solution);
  const std::shared_ptr<const SolidData>& solid = structure->pores->solid;
  Sheet sheet{structure->pores->open.size()};
  for (const std::string_view name : {"potential", "flux", "distance", "role"}) {
    sheet.columns.push_back(solvedColumn(name, *solvedFieldNamed(name), solution));
  }
  if (!solid->clearances.empty()) {
    sheet.columns.push_back({"clearance", Kind::Real, [solid](std::size_t voxel) { return solid->clearances[voxel]; }});
  }
  for (int axis = 0; axis < 3; ++axis) {
    const auto coordinate = [grid = solid->choices.grid, axis](std::size_t voxel) {
      return grid.centreOf(voxelWithIndex(grid.counts, static_cast<std::int64_t>(voxel)))[axis];
    };
    sheet.columns.push_back({std::string(1, axisName(axis)), Kind::Real, coordinate});
  }
  return sheet;
}

std::optional<Field> solvedFieldNamed(std::string_view name) {
  for (const auto& [known, field] : kSolvedFields) {
    if (known == name) return field;
  }
  return std::nullopt;
}

std::vector<std::int32_t> orderRows(const Sheet& sheet, const RowOrder& order, const Progress& progress) {
  const auto passes = order.condition.empty() ? std::vector<std::uint8_t>() : sheet.passing(order.condition);
  std::vector<std::int32_t> rows;
  for (std::size_t row = 0; row < sheet.rowCount; ++row) {
    if (passes.empty() || passes[row] != 0) rows.push_back(static_cast<std::int32_t>(row));
  }
  const SheetColumn* column = sheet.find(order.sortedBy);
  if (column == nullptr) return rows;

  std::vector<std::pair<double, std::int32_t>> keyed;
  keyed.reserve(rows.size());
  for (const std::int32_t row : rows) {
    const double value = column->number(row);
    keyed.emplace_back(std::isnan(value) ? kInfinity : order.descending ? -value : value, row);
  }
  std::ranges::sort(keyed, [&progress](const auto& a, const auto& b) {
    progress.throwIfStopped();
    return a < b;
  });
  std::ranges::transform(keyed, rows.begin(), [](const auto& entry) { return entry.second; });
  return rows;
}

}  // namespace meander
