#pragma once

#include "core/kernels/matrix.hpp"

namespace meander::kernels {

/// The inverse of a small matrix, row by row, computed on the host. Elimination works on weights and leaks, as a
/// star-mesh transform does, so nothing is ever subtracted and no contrast of conductances costs accuracy.
template <class Ex>
Buffer<Ex, double> denseInverse(Ex& ex, const Matrix<Ex>& matrix) {
  const std::size_t n = matrix.rows();
  const std::vector<std::uint32_t> offsets = download(ex, matrix.offsets);
  const std::vector<Quad<int>> columns = download(ex, matrix.columns);
  const std::vector<Quad<float>> weights = download(ex, matrix.weights);
  const std::vector<float> leaks = download(ex, matrix.leak);
  std::vector<double> leak(leaks.begin(), leaks.end());
  std::vector<double> weight(n * n);  // Only the upper triangle is read.
  std::vector<double> inverse(n * n);
  for (std::size_t row = 0; row < n; ++row) {
    inverse[row * n + row] = 1;
    for (std::uint32_t q = offsets[row]; q < offsets[row + 1]; ++q) {
      for (int k = 0; k < 4; ++k) weight[row * n + columns[q].at[k]] += weights[q].at[k];
    }
  }

  std::vector<double> pivot(n);
  for (std::size_t k = 0; k < n; ++k) {
    pivot[k] = leak[k];
    for (std::size_t j = k + 1; j < n; ++j) pivot[k] += weight[k * n + j];
    for (std::size_t i = k + 1; i < n; ++i) {
      const double share = weight[k * n + i] / pivot[k];
      if (share == 0) continue;
      leak[i] += share * leak[k];
      for (std::size_t j = i + 1; j < n; ++j) weight[i * n + j] += share * weight[k * n + j];
      for (std::size_t j = 0; j <= k; ++j) inverse[i * n + j] += share * inverse[k * n + j];
    }
  }
  for (std::size_t k = n; k-- > 0;) {
    for (std::size_t i = k + 1; i < n; ++i) {
      const double link = weight[k * n + i];
      if (link == 0) continue;
      for (std::size_t j = 0; j < n; ++j) inverse[k * n + j] += link * inverse[i * n + j];
    }
    for (std::size_t j = 0; j < n; ++j) inverse[k * n + j] /= pivot[k];
  }
  return upload<Ex, double>(ex, inverse);
}

}  // namespace meander::kernels
