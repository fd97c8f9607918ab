#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/model/network_values.hpp"

/// The mean of a series whose neighbouring values are correlated, as a run's frames are.
namespace meander {

struct MeanEstimate {
  std::size_t count = 0;
  double mean = kNoValue;
  double standardDeviation = kNoValue;  ///< Of the values. It and the error need two.
  double error = kNoValue;              ///< The true mean lies within two of these about 95 times in 100.
  double correlationLength = 1;         ///< About how many values in a row act as one.
};

MeanEstimate estimateMean(std::span<const double> series);

/// How much the series changes from its start to its end, if that is more than its fluctuations explain.
std::optional<double> driftOf(std::span<const double> series);

/// A series in bounded memory. Only the means of its blocks are kept, and the blocks double as it grows.
class BlockedSeries {
 public:
  void add(double value);
  std::size_t count() const { return count_; }
  double mean() const { return count_ > 0 ? total_ / static_cast<double>(count_) : kNoValue; }
  double error() const;

 private:
  std::vector<double> blocks_;
  std::size_t blockLength_ = 1;
  std::size_t count_ = 0;
  double total_ = 0;
  double unfinished_ = 0;  ///< The sum of the values after the last whole block.
};

}  // namespace meander
