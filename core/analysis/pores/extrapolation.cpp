#include "core/analysis/pores/extrapolation.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <valarray>
#include <vector>

namespace meander {
namespace {

/// Fits value = limit + Σ cₖ size^powerₖ by least squares, for a scatter that grows as size². The error is the limit's
/// 95% confidence interval, or 0 where the fit leaves no freedom.
Estimate fitLimit(std::span<const double> sizes, std::span<const double> values, std::initializer_list<double> powers) {
  using Vector = std::valarray<double>;
  const Vector size = Vector(sizes.data(), sizes.size()) / sizes.back();
  const Vector weight = 1.0 / (size * size);
  std::vector<Vector> basis;
  const auto withoutBasis = [&](Vector v) {
    for (const Vector& unit : basis) v -= unit * (unit * v).sum();
    return v;
  };
  for (const double power : powers) {
    const Vector term = withoutBasis(weight * std::pow(size, power));
    basis.emplace_back(term / std::sqrt((term * term).sum()));
  }
  const Vector constant = withoutBasis(weight);
  Vector rest = withoutBasis(weight * Vector(values.data(), values.size()));
  const double squaredNorm = (constant * constant).sum();
  const double limit = (constant * rest).sum() / squaredNorm;
  rest -= constant * limit;

  const std::size_t freedom = sizes.size() - powers.size() - 1;
  if (freedom == 0) return {limit, 0};
  constexpr std::array kStudent{12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31};
  const double variance = (rest * rest).sum() / static_cast<double>(freedom) / squaredNorm;
  return {limit, kStudent[std::min(freedom, kStudent.size()) - 1] * std::sqrt(variance)};
}

}  // namespace

Estimate extrapolateOpenShares(std::span<const double> sizes, std::span<const double> values) {
  const Estimate plain = fitLimit(sizes, values, {2});
  const Estimate bent = fitLimit(sizes, values, {2, 3});
  return {plain.value,
          std::max(plain.error + 1.5 * std::abs(bent.value - plain.value), std::abs(plain.value - values.back()) / 3)};
}

Estimate extrapolateStaircase(std::span<const double> sizes, std::span<const double> values) {
  const Estimate line = fitLimit(sizes, values, {1});
  const Estimate parabola = fitLimit(sizes, values, {1, 2});
  // A few points can lie on a line by chance, so the step beyond the finest grid is never trusted to more than a tenth.
  return {line.value,
          std::max(line.error + std::abs(parabola.value - line.value), std::abs(line.value - values.back()) / 10)};
}

Estimate averageScatter(std::span<const double> sizes, std::span<const double> values) {
  return fitLimit(sizes, values, {});
}

Estimate extrapolateSubdivision(std::span<const double> sizes, std::span<const double> values) {
  constexpr double kOrder = 4.0 / 3;
  const double plain = fitLimit(sizes.last(2), values.last(2), {kOrder}).value;
  if (sizes.size() == 2) return {plain, std::abs(fitLimit(sizes, values, {1}).value - plain)};
  const double better = fitLimit(sizes.last(3), values.last(3), {kOrder, 2}).value;
  return {better, std::abs(better - plain)};
}

Estimate extrapolateContrast(std::span<const double> sizes, std::span<const double> values) {
  const Estimate usual = extrapolateSubdivision(sizes, values);
  const auto limitWith = [&](double order) { return fitLimit(sizes.last(2), values.last(2), {order}).value; };
  if (sizes.size() == 2) return {usual.value, std::abs(limitWith(0.75) - usual.value)};
  // The order at which the last three values lie on one curve. The ratio of their two steps rises with it.
  const auto h = sizes.last(3);
  const auto v = values.last(3);
  const double ratio = (v[0] - v[1]) / (v[1] - v[2]);
  if (!(ratio > 0)) return usual;
  double low = 0.05;
  double high = 2;
  while (high - low > 1e-6) {
    const double order = (low + high) / 2;
    const double middle = std::pow(h[1], order);
    ((std::pow(h[0], order) - middle) / (middle - std::pow(h[2], order)) < ratio ? low : high) = order;
  }
  const double observed = limitWith(low);
  return {observed, std::abs(observed - usual.value) + usual.error};
}

}  // namespace meander
