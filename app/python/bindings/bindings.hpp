#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/array.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <bit>

#include "app/python/bindings/runner.hpp"
#include "app/python/bindings/text.hpp"
#include "core/model/vec3.hpp"

/// The private module `meander._core`. meander/_core.pyi describes it, and the package's Python gives it its manners.
namespace meander::python {

namespace nb = nanobind;

using Matrix3 = std::array<std::array<double, 3>, 3>;

inline Matrix3 rowsOf(const Triple<Vec3>& vectors) { return std::bit_cast<Matrix3>(vectors); }

void bindCatalogues(nb::module_& module);
void bindArrays(nb::module_& module);
void bindFiles(nb::module_& module);
void bindEngine(nb::module_& module);
void bindRuns(nb::module_& module);
void bindAtomFiles(nb::module_& module);

}  // namespace meander::python
