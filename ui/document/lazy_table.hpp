#pragma once

#include <functional>

#include "core/model/catalogue/fields.hpp"
#include "core/model/progress.hpp"
#include "ui/document/results.hpp"

namespace meander {

/// A column that is read in place, cell by cell. It keeps alive what it reads, and is safe on any thread.
struct LazyColumn {
  enum class Kind { Real, Integer, Text };

  std::string name;
  Kind kind = Kind::Real;
  /// NaN where there is no value; for text, the index of its label.
  std::function<double(std::size_t row)> number;
  std::vector<std::string> labels;
  /// The same values where the back end keeps them, or null.
  std::shared_ptr<const FieldSnapshot> snapshot;
};

/// A table that copies nothing, so that it costs the same at ten rows and at ten million.
struct LazyTable {
  std::size_t rowCount = 0;
  std::vector<LazyColumn> columns;

  /// The first column of that name, or null.
  const LazyColumn* find(std::string_view name) const;
  /// 1 for each row that passes `condition`, written as for --where. Throws UsageError or InputError.
  std::vector<std::uint8_t> passing(std::string_view condition) const;
};

LazyTable lazyTableOf(const std::shared_ptr<const Table>& table);

/// A row for each node: what the file says of it, and what the analysis found. `solution` may be null.
LazyTable lazyAtomTable(const std::shared_ptr<const StructureData>& structure,
                        const std::shared_ptr<const SolutionData>& solution);

/// What can colour the view: `lazyAtomTable`, or for pores a row for each voxel.
LazyTable lazyFieldTable(const std::shared_ptr<const StructureData>& structure,
                         const std::shared_ptr<const SolutionData>& solution);

struct RowOrder {
  std::string condition;  ///< Empty: every row.
  std::string sortedBy;   ///< A column's name, or empty.
  bool descending = false;
};

/// The rows that pass, in order; those without a value come last. Throws as `LazyTable::passing`, and Cancelled.
std::vector<std::int32_t> orderRows(const LazyTable& lazyTable, const RowOrder& order, const Progress& progress = {});

}  // namespace meander
