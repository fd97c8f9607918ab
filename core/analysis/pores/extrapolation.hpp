#pragma once

#include <span>

/// Values measured at several voxel sizes, taken to a size of 0. Sizes are distinct and fall.
namespace meander {

struct Estimate {
  double value = 0;
  double error = 0;  ///< The true limit should lie within it about 19 times in 20.
};

/// For spheres, among which faces conduct by their open share: the error is of second order. Needs four values.
Estimate extrapolateOpenShares(std::span<const double> sizes, std::span<const double> values);

/// For smooth bodies that each grid turns into whole voxels. The staircase on their surface gives an error of first
/// order, with scatter of second order. Needs four values.
Estimate extrapolateStaircase(std::span<const double> sizes, std::span<const double> values);

/// For a quantity that has only the scatter, such as the porosity. Needs two values.
Estimate averageScatter(std::span<const double> sizes, std::span<const double> values);

/// For one image whose voxels are subdivided. Its edges give an error of order 4/3, without scatter. Needs two values.
Estimate extrapolateSubdivision(std::span<const double> sizes, std::span<const double> values);

/// The same where conductivities differ. The order then depends on their contrast, and falls towards 0 where good
/// conductors touch along edges, so it is read from the last three values.
Estimate extrapolateContrast(std::span<const double> sizes, std::span<const double> values);

}  // namespace meander
