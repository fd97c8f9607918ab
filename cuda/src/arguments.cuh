#pragma once

#include <cstring>

#include "cuda/src/status.cuh"

/// What the entry points share in taking arguments and giving results. A bad argument throws std::invalid_argument.
namespace meander::gpu {

/// Copies a result to its C twin (see layout.hpp).
template <class C, class Cpp>
void give(C* place, const Cpp& value) {
  static_assert(sizeof(C) == sizeof(Cpp));
  require(place != nullptr, "the place for a result is NULL");
  std::memcpy(place, &value, sizeof(C));
}

inline void requireArray(const void* array, std::int64_t count, std::int64_t needed) {
  require(count == needed && (array != nullptr || needed == 0),
          "an array is NULL, or its length is not the one needed");
}

inline bool isLength(double value) { return value >= 0 && std::isfinite(value); }

inline Cell checkedCell(const meander_cuda_atoms& atoms) {
  Cell cell;
  for (int k = 0; k < 3; ++k) {
    cell.origin[k] = atoms.origin[k];
    cell.vectors[k] = {atoms.vectors[k][0], atoms.vectors[k][1], atoms.vectors[k][2]};
    cell.periodic[k] = atoms.periodic[k] != 0;
  }
  require(isProper(cell), "the cell's vectors must be finite and span a volume");
  return cell;
}

inline Case checkedCase(int32_t axis, int32_t kind, const Cell& cell) {
  require(axis >= 0 && axis < 3, "the axis must be 0, 1 or 2");
  require(kind == MEANDER_CUDA_ELECTRODES || kind == MEANDER_CUDA_PERIODIC, "the kind of boundary is unknown");
  require(kind == MEANDER_CUDA_ELECTRODES || cell.periodic[axis], "the cell is not periodic along that axis");
  return {axis, static_cast<Boundary>(kind)};
}

inline Field checkedField(int32_t field) {
  require(field >= 0 && field <= MEANDER_CUDA_OUTFLOW, "the field is unknown");
  return static_cast<Field>(field);
}

}  // namespace meander::gpu
