#include "ui/document/lazy_table.hpp"

#include <algorithm>

#include "core/analysis/common/condition.hpp"

namespace meander {
namespace {

using Kind = LazyColumn::Kind;

/// Without its `number`.
LazyColumn shapeOf(const Column& column) {
  if (const auto* text = std::get_if<Labels>(&column.values)) return {column.name, Kind::Text, {}, text->names};
  return {column.name, std::holds_alternative<std::vector<double>>(column.values) ? Kind::Real : Kind::Integer};
}

Column copyOf(const LazyColumn& column, std::size_t rowCount) {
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
LazyColumn solvedColumn(std::string_view name, Field field, const std::shared_ptr<const SolutionData>& solution) {
  LazyColumn column{std::string(name), Kind::Real, [](std::size_t) { return kNoValue; }};
  if (field == Field::Role) {
    column.kind = Kind::Text;
    column.labels = {kRoleNames.begin(), kRoleNames.end()};
  }
  if (solution && solution->fields.contains(field)) {
    const SolvedField& solved = solution->fields.at(field);
    column.number = [solution, &solved](std::size_t node) { return solved.values[node]; };
    column.snapshot = solved.snapshot;
  }
  return column;
}

void addSolvedColumns(std::vector<LazyColumn>& columns, Subjects subjects,
                      const std::shared_ptr<const SolutionData>& solution) {
  for (const FieldInfo& field : fieldCatalogue()) {
    if (field.solved && overlap(field.appliesTo, subjects))
      columns.push_back(solvedColumn(field.name, *field.solved, solution));
  }
}

void addIdentity(std::vector<LazyColumn>& columns, const std::shared_ptr<const StructureData>& data) {
  columns.push_back({"id", Kind::Integer, [data](std::size_t node) {
                       return static_cast<double>(data->frame->ids[data->sample->atomOf(node)]);
                     }});
  LazyColumn type{"type", Kind::Text, [data](std::size_t node) { return data->sample->types()[node]; }};
  LazyColumn element{"element", Kind::Text, type.number};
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

const LazyColumn* LazyTable::find(std::string_view name) const {
  const auto found = std::ranges::find(columns, name, &LazyColumn::name);
  return found == columns.end() ? nullptr : &*found;
}

std::vector<std::uint8_t> LazyTable::passing(std::string_view condition) const {
  return evaluateCondition(condition, rowCount, [this](std::string_view name) {
    const LazyColumn* column = find(name);
    return column != nullptr ? std::optional(copyOf(*column, rowCount)) : std::nullopt;
  });
}

LazyTable lazyTableOf(const std::shared_ptr<const Table>& table) {
  LazyTable lazyTable{table->rowCount()};
  for (const Column& column : table->columns) {
    lazyTable.columns.push_back(shapeOf(column));
    lazyTable.columns.back().number = [table, &column](std::size_t row) { return column.number(row); };
  }
  return lazyTable;
}

LazyTable lazyAtomTable(const std::shared_ptr<const StructureData>& structure,
                        const std::shared_ptr<const SolutionData>& solution) {
  LazyTable lazyTable{structure->positions.size()};
  auto& columns = lazyTable.columns;
  addIdentity(columns, structure);
  if (structure->joined) {
    for (const auto& [name, values] :
         {std::pair{"cluster", &structure->clusterLabels}, {"coordination", &structure->coordination}}) {
      columns.push_back({name, Kind::Integer, [structure, values](std::size_t node) {
                           return structure->preview ? kNoValue : (*values)[node];
                         }});
    }
  }
  addSolvedColumns(columns, kAtoms, solution);
  for (const Column& extra : structure->frame->extras.columns) {
    LazyColumn column = shapeOf(extra);
    while (lazyTable.find(column.name) != nullptr) column.name = "file_" + column.name;
    column.number = [structure, &extra](std::size_t node) { return extra.number(structure->sample->atomOf(node)); };
    columns.push_back(column);
  }
  return lazyTable;
}

LazyTable lazyFieldTable(const std::shared_ptr<const StructureData>& structure,
                         const std::shared_ptr<const SolutionData>& solution) {
  if (!structure->pores) return lazyAtomTable(structure, solution);
  const std::shared_ptr<const SolidData>& solid = structure->pores->solid;
  LazyTable lazyTable{structure->pores->open.size()};
  addSolvedColumns(lazyTable.columns, kPores, solution);
  const auto clearance = [solid](std::size_t voxel) {
    return solid->clearances.empty() ? kNoValue : solid->clearances[voxel];
  };
  if (const Density* density = structure->density()) {
    const auto atomsPerVolume = [solid, density](std::size_t voxel) {
      return density->mean * density->relative[voxel];
    };
    lazyTable.columns.push_back({"density", Kind::Real, atomsPerVolume});
  } else {
    lazyTable.columns.push_back({"clearance", Kind::Real, clearance});
  }
  for (int axis = 0; axis < 3; ++axis) {
    const auto coordinate = [grid = solid->choices.grid, axis](std::size_t voxel) {
      return grid.centreOf(voxelWithIndex(grid.counts, static_cast<std::int64_t>(voxel)))[axis];
    };
    lazyTable.columns.push_back({std::string(1, axisName(axis)), Kind::Real, coordinate});
  }
  return lazyTable;
}

std::vector<std::int32_t> orderRows(const LazyTable& lazyTable, const RowOrder& order, const Progress& progress) {
  const auto passes = order.condition.empty() ? std::vector<std::uint8_t>() : lazyTable.passing(order.condition);
  std::vector<std::int32_t> rows;
  for (std::size_t row = 0; row < lazyTable.rowCount; ++row) {
    if (passes.empty() || passes[row] != 0) rows.push_back(static_cast<std::int32_t>(row));
  }
  const LazyColumn* column = lazyTable.find(order.sortedBy);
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
