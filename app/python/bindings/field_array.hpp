#pragma once

#include "app/python/bindings/bindings.hpp"
#include "core/api/analyzer.hpp"

namespace meander::python {

/// A field in the shape that the caller expects: a row for each atom of the frame, or the axes x, y and z. A vector has
/// one more axis.
struct FieldArray {
  std::shared_ptr<void> values;
  nb::dlpack::dtype dtype;
  std::vector<std::size_t> shape;
  std::vector<std::int64_t> strides;  ///< In values.
  bool isOnGpu = false;
};

/// Throws UsageError for a name that is no field of this phase.
FieldArray fetchField(Analyzer& analyzer, std::string_view name, Case which, bool onGpu, const Progress& progress);

/// A NumPy array or, on the GPU, an object for `from_dlpack`. Neither copies.
nb::object arrayOf(FieldArray field);

/// Likewise.
template <class T>
nb::object arrayOf(std::vector<T> values) {
  const auto owner = std::make_shared<std::vector<T>>(std::move(values));
  return arrayOf(FieldArray{{owner, owner->data()}, nb::dtype<T>(), {owner->size()}, {1}});
}

}  // namespace meander::python
