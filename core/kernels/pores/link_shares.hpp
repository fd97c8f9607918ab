#pragma once

#include "core/kernels/base/reductions.hpp"
#include "core/kernels/pores/labels.hpp"
#include "core/kernels/pores/voxel_set.hpp"

/// The policies for how well a link between voxels conducts. Each offers:
///
///   of<Real>(row, direction, other)   the factor, at most 1, on the stencil's conductance; `other` is the row that the
///                                     link leads to, or `row` itself for an electrode
///   kAreWhole                         whether each voxel is open or closed as a whole
namespace meander::kernels {

/// For an image with one conductivity.
struct WholeLinks {
  static constexpr bool kAreWhole = true;

  template <class Real>
  MEANDER_KERNEL Real of(int, int, int) const {
    return 1;
  }
};

/// Among spheres. A facet on a face of the cell has its share too, for an electrode there.
struct OpenShares {
  static constexpr bool kAreWhole = false;

  float* values;
  int directions;

  MEANDER_KERNEL float& operator()(int row, int direction) const {
    return values[static_cast<std::size_t>(row) * directions + direction];
  }
  template <class Real>
  MEANDER_KERNEL Real of(int row, int direction, int) const {
    return (*this)(row, direction);
  }
};

/// For an image with a conductivity per label. A link is two halves in series, and so takes the harmonic mean.
struct LabelLinks {
  static constexpr bool kAreWhole = true;

  const std::uint8_t* labelOf;  ///< Per row.
  const double* means;          ///< Per pair of labels.
  const float* roundedMeans;

  template <class Real>
  MEANDER_KERNEL Real of(int row, int, int other) const {
    const int pair = labelOf[row] * kLabelCodes + labelOf[other];
    if constexpr (std::is_same_v<Real, float>) {
      return roundedMeans[pair];
    } else {
      return means[pair];
    }
  }
};

template <class Ex>
struct LabelTables {
  Buffer<Ex, std::uint8_t> labelOfRow;  ///< Empty where rows are voxels.
  Buffer<Ex, double> means;
  Buffer<Ex, float> roundedMeans;
  LabelLinks links{};
};

/// `labelOf` is per voxel, and must outlive the tables. `conductivities` are per label, and at most 1.
template <class Ex>
LabelTables<Ex> tabulateLabels(Ex& ex, const VoxelSetView& set, const std::uint8_t* labelOf,
                               std::vector<double> conductivities) {
  constexpr int kPairs = kLabelCodes * kLabelCodes;
  LabelTables<Ex> tables{Buffer<Ex, std::uint8_t>(ex, set.isFull() ? 0 : set.rows), Buffer<Ex, double>(ex, kPairs),
                         Buffer<Ex, float>(ex, kPairs)};
  conductivities.resize(kLabelCodes);
  const auto uploaded = upload<Ex, double>(ex, conductivities);
  const double* conductivity = uploaded.data();
  double* means = tables.means.data();
  float* rounded = tables.roundedMeans.data();
  ex.forEach(
      kPairs, MEANDER_LAMBDA(int pair) {
        const double a = conductivity[pair / kLabelCodes];
        const double b = conductivity[pair % kLabelCodes];
        means[pair] = a == b ? a : 2 * (a * b) / (a + b);
        rounded[pair] = static_cast<float>(means[pair]);
      });
  std::uint8_t* ofRow = tables.labelOfRow.data();
  ex.forEach(
      static_cast<int>(tables.labelOfRow.size()), MEANDER_LAMBDA(int row) { ofRow[row] = labelOf[set.voxelOf[row]]; });
  tables.links = {set.isFull() ? labelOf : ofRow, means, rounded};
  return tables;
}

/// Of an image: the sum of the relative conductivities of the rows for which `counts(row)` holds.
template <class Ex, class Shares, class Counts>
double sumOfConductivities(Ex& ex, int rows, const Shares& shares, const Counts& counts) {
  const auto addRow = MEANDER_LAMBDA(int row, Total<double>& part) {
    if (counts(row)) part.value += shares.template of<double>(row, 0, row);
  };
  return ex.template reduce<Total<double>>(rows, addRow).value;
}

struct AnyRow {
  MEANDER_KERNEL bool operator()(int) const { return true; }
};

}  // namespace meander::kernels
