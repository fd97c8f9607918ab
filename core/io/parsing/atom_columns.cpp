#include "core/io/parsing/atom_columns.hpp"

#include <fmt/ranges.h>

#include <set>

#include "core/io/limits.hpp"
#include "core/io/parsing/atom_ids.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/io/parsing/parallel.hpp"

namespace meander::io {
namespace {

/// As the box of a 2D simulation is: a thin slab around z = 0.
bool isThinSlab(const std::optional<Cell>& cell) {
  return cell && cell->origin.z <= 0 && cell->origin.z + cell->vectors.z.z >= 0 &&
         4 * cell->thickness(2) <= std::min(cell->thickness(0), cell->thickness(1));
}

std::int64_t lineOfRow(const Cursor& cursor, const Rows* rows, std::size_t row) {
  return rows != nullptr ? rows->at(cursor, static_cast<std::int64_t>(row)).line : 0;
}

}  // namespace

ColumnSpec columnLike(const std::string& name, const Words& row, std::size_t place) {
  return {name, name, place < row.size() && !toReal(row[place]) ? Field::Kind::Text : Field::Kind::Real};
}

std::vector<std::string> chosenColumnNames(Cursor& cursor, std::vector<std::string> fromFile,
                                           const ReadSettings& settings) {
  if (settings.columns.empty()) return fromFile;
  if (settings.columns.size() != fromFile.size()) {
    throw InputError(cursor.located(
        cursor.lineNumber(),
        fmt::format("{} given, but the file has {}", counted(std::ssize(settings.columns), "column name"),
                    counted(std::ssize(fromFile), "column"))));
  }
  return settings.columns;
}

void askForColumnNames(const Cursor& cursor, const ColumnNamesNeeded::Outline& outline) {
  throw ColumnNamesNeeded(
      cursor.located(cursor.lineNumber(),
                     fmt::format("the file does not name its {}; give their names, as in --columns id,type,x,y,z",
                                 counted(static_cast<std::int64_t>(outline.columnCount), "column"))),
      outline);
}

AtomColumns::AtomColumns(Cursor& cursor, Frame& frame, const std::vector<ColumnSpec>& columns, ColumnRules rules)
    : cursor_(cursor), frame_(frame), rules_(rules) {
  if (columns.size() > kMaxColumns) {
    cursor.fail(fmt::format("{} columns pass the limit of {}", columns.size(), kMaxColumns));
  }
  std::vector<std::string> roles;
  for (const ColumnSpec& column : columns) {
    frame.columnNames.push_back(column.name);
    fields_.push_back({column.name});
    roles.push_back(column.role.empty() ? column.name : column.role);
  }
  placePositions(roles);
  const auto has = [&](std::string_view role) { return std::ranges::find(roles, role) != roles.end(); };
  diameters_ = !has("radius");
  const std::string_view sizeRole = diameters_ ? "diameter" : "radius";
  const std::string_view typeRole = has("type") ? "type" : has("typelabel") ? "typelabel" : "element";
  const std::string_view elementRole = has("element") ? "element" : "typelabel";

  frame.extras.columns.reserve(columns.size());  // The fields point into it.
  std::set<std::string_view> seen;
  for (std::size_t c = 0; c < columns.size(); ++c) {
    Field& field = fields_[c];
    if (!seen.insert(roles[c]).second || field.kind == Field::Kind::Coordinate) continue;
    if (roles[c] == "id") {
      field.kind = Field::Kind::Integer;
      field.integers = &frame.ids;
    } else if (roles[c] == typeRole || roles[c] == elementRole) {
      field.kind = Field::Kind::Text;
      field.labels = roles[c] == typeRole ? &types_ : &elements_;
    } else if (roles[c] == sizeRole) {
      field.kind = Field::Kind::Size;
      field.reals = &frame.radii;
    } else if (columns[c].kind != Field::Kind::Skip) {
      auto& values = frame.extras.columns.emplace_back(Column{field.name}).values;
      field.kind = columns[c].kind;
      if (field.kind == Field::Kind::Real) field.reals = &values.emplace<std::vector<double>>();
      if (field.kind == Field::Kind::Integer) field.integers = &values.emplace<std::vector<std::int64_t>>();
      if (field.kind == Field::Kind::Text) field.labels = &values.emplace<Labels>();
    }
  }
}

void AtomColumns::placePositions(const std::vector<std::string>& roles) {
  const auto columnOf = [&](int axis, std::string_view suffix) -> std::size_t {
    return std::ranges::find(roles, axisName(axis) + std::string(suffix)) - roles.begin();
  };
  for (const int axes : {3, 2}) {
    for (const bool scaled : {false, true}) {
      // Wrapped and unwrapped columns may be mixed, since they differ by whole cells.
      std::vector<std::size_t> found;
      for (int axis = 0; axis < axes; ++axis) {
        std::size_t column = columnOf(axis, scaled ? "s" : "");
        if (column == roles.size()) column = columnOf(axis, scaled ? "su" : "u");
        if (column < roles.size()) found.push_back(column);
      }
      const bool hasZ = std::ranges::any_of(std::array{"", "s", "u", "su"},
                                            [&](const char* suffix) { return columnOf(2, suffix) < roles.size(); });
      if (std::ssize(found) < axes || (scaled && !frame_.cell) ||
          (axes == 2 && (hasZ || !(rules_.mayBeFlat || isThinSlab(frame_.cell))))) {
        continue;
      }
      for (int axis = 0; axis < axes; ++axis) {
        Field& field = fields_[found[axis]];
        field = {field.name, Field::Kind::Coordinate, &frame_.positions, axis};
      }
      scaled_ = scaled;
      flat_ = axes == 2;
      return;
    }
  }
  cursor_.fail(fmt::format("no coordinates: expected the columns x y z{}, found {}",
                           frame_.cell ? " (or xs, xu or xsu for all three)" : "",
                           excerpt(fmt::to_string(fmt::join(frame_.columnNames, " ")))));
}

void AtomColumns::read(const Rows& rows, const RowSyntax& syntax) {
  parseRows(cursor_, rows, fields_, syntax);
  finish(&rows);
}

void AtomColumns::finish(const Rows* rows) {
  finishPositions(rows);
  finishIds(rows);
  finishTypes();
  forEachRange(diameters_ ? frame_.radii.size() : 0, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) frame_.radii[i] /= 2;
  });
}

void AtomColumns::finishPositions(const Rows* rows) {
  if (flat_) frame_.notices.push_back(Notice::warning(Notice::Topic::File, "The file has no z column, so z is 0."));
  forEachRange(scaled_ ? frame_.atomCount() : 0, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i) {
      Vec3& position = frame_.positions[i];
      position = frame_.cell->origin + frame_.cell->toCartesian(position);
      if (flat_) position.z = 0;
      if (!std::isfinite(position.x + position.y + position.z)) {
        throw InputError(cursor_.located(lineOfRow(cursor_, rows, i), "the scaled position is too large"));
      }
    }
  });
}

void AtomColumns::finishIds(const Rows* rows) {
  if (frame_.ids.empty()) return numberAtoms(frame_);
  const auto repeated = findRepeatedId(frame_.ids);
  if (!repeated) return;
  // LAMMPS writes 0 for every atom of a run without ids.
  if (std::ranges::count(frame_.ids, 0) == std::ssize(frame_.ids)) return numberAtoms(frame_);
  if (rules_.idsMayRepeat) {
    frame_.notices.push_back(
        Notice::info(Notice::Topic::File,
                     "The file's ids repeat, so the atoms are numbered afresh; the column file_id keeps them."));
    frame_.extras.columns.push_back({"file_id", frame_.ids});
    return numberAtoms(frame_);
  }
  const auto first = std::ranges::find(frame_.ids, *repeated);
  const auto second = std::find(first + 1, frame_.ids.end(), *repeated);
  const std::int64_t firstLine = lineOfRow(cursor_, rows, first - frame_.ids.begin());
  throw InputError(
      cursor_.located(lineOfRow(cursor_, rows, second - frame_.ids.begin()),
                      fmt::format("duplicate atom id {}{}", *repeated,
                                  firstLine > 0 ? fmt::format(", first used on line {}", firstLine) : "")));
}

void AtomColumns::finishTypes() {
  if (types_.index.empty() && frame_.atomCount() > 0) {
    types_.names = {"1"};
    resizeLarge(types_.index, frame_.atomCount());
  }
  setTypes(cursor_, frame_, std::move(types_));
  if (!elements_.index.empty() && !setElements(frame_, elements_)) {
    frame_.extras.columns.push_back({"element", std::move(elements_)});
  }
}

}  // namespace meander::io
