#pragma once

#include "app/python/bindings/bindings.hpp"
#include "core/model/notice.hpp"
#include "core/model/settings.hpp"
#include "core/model/table.hpp"

/// Tables, notices and the names of rows, between the core and Python.
namespace meander::python {

/// A row's axis, boundary and labels.
using RowKey = std::tuple<std::string, std::string, std::string>;

Case caseOf(const RowKey& row);

/// For each: whether it is a warning, and its text.
nb::list listOf(std::span<const Notice> notices);

/// A list with a dict of arrays for each table, and the list of the findings.
nb::tuple tupleOf(std::vector<Table> tables, std::span<const Notice> findings);

}  // namespace meander::python
