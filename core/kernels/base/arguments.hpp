#pragma once

#include <stdexcept>

#include "core/model/network_values.hpp"

/// Checks of what an engine is asked. A failure is a mistake of the calling code, and throws std::invalid_argument.
namespace meander::kernels {

inline void require(bool holds, const char* otherwise) {
  if (!holds) throw std::invalid_argument(otherwise);
}

inline bool isLength(double value) { return value >= 0 && std::isfinite(value); }

inline void requireKnown(NetworkField field) {
  require(field >= NetworkField{} && field <= kLastNetworkField, "the field is unknown");
}

inline void requireKnown(Field field) { require(field >= Field{} && field <= kLastField, "the field is unknown"); }

inline void requireKnown(Case which) {
  require(which.axis >= 0 && which.axis < 3, "the axis must be 0, 1 or 2");
  require(which.boundary == Boundary::Electrodes || which.boundary == Boundary::Periodic,
          "the kind of boundary is unknown");
}

}  // namespace meander::kernels
