#pragma once

#include "core/analysis/runs/mean_estimate.hpp"
#include "core/model/catalogue/columns.hpp"
#include "core/model/table.hpp"

namespace meander {

/// The columns that are averaged: all but those that name a row, hold text, or tell how it was computed.
std::span<const RowColumn* const> summarisedColumns();

/// 1 for true, and NaN for a text or for nothing.
double numberOf(const Value& cell);

/// Such as "1.155 ± 0.008".
std::string meanText(const MeanEstimate& estimate);

/// What a row adds to the summary of its run.
struct RowValues {
  Case which;
  std::string labels;
  std::vector<double> values;  ///< For each of `summarisedColumns`.
};

RowValues rowValuesOf(const Row& row);

/// The mean of each result over the frames of one run.
class RunSummary {
 public:
  RunSummary() = default;
  explicit RunSummary(std::span<const Row> rows);

  /// In the order of the frames. Values are rounded as in a file of rows, so that a resumed run has the same summary.
  void add(const RowValues& row);

  std::size_t frames() const;
  /// Over the frames that have a value.
  MeanEstimate estimate(Case which, std::string_view column, std::string_view labels = {}) const;

  /// axis, boundary, column, frames, mean, standard_deviation and error; and labels, if a volume has several.
  Table table() const;
  /// Warnings of a drift, and of a run too short for its errors.
  std::vector<Notice> findings() const;
  /// For people: a heading, and a line for each case.
  std::string readable() const;
  /// Sentences for a methods paragraph, each with its leading space. Empty for a single frame.
  std::string methods(Case which, std::string_view labels = {}) const;

 private:
  struct CaseSeries {
    Case which;
    std::string labels;
    std::size_t frames = 0;
    std::vector<std::vector<double>> columns;  ///< Without the frames that have no value.

    std::span<const double> operator[](std::string_view column) const;
  };

  const CaseSeries* find(Case which, std::string_view labels) const;
  bool hasSeveralLabels() const;
  std::string titleOf(const CaseSeries& series) const;
  static std::optional<std::string> doubtAbout(const CaseSeries& series);

  std::vector<CaseSeries> cases_;
};

}  // namespace meander
