#pragma once

#include <cstring>

#include "cuda/src/status.cuh"

/// What the entry points share in taking arguments and giving results. A bad argument throws std::invalid_argument.
namespace meander::gpu {

using kernels::isLength;

/// Copies a result to its C twin (see layout.hpp).
template <class C, class Cpp>
void give(C* place, const Cpp& value) {
  static_assert(sizeof(C) == sizeof(Cpp));
  require(place != nullptr, "the place for a result is NULL");
  std::memcpy(place, &value, sizeof(C));
}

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
  const Case which{axis, static_cast<Boundary>(kind)};
  kernels::requireKnown(which);
  require(which.boundary == Boundary::Electrodes || cell.periodic[axis], "the cell is not periodic along that axis");
  return which;
}

}  // namespace meander::gpu
