#pragma once

#include <QString>

#include <optional>
#include <string>

#include "core/model/choices.hpp"

namespace meander {

/// What the table and the plot over all samples show. None of it changes a number.
struct TableOptions {
  bool allFrames = false;            ///< Else each sample's own frame.
  QString quantity = "tau_factor";   ///< A column of the rows.
  QString against;                   ///< The plot's horizontal axis; empty for the one that suits the table.
  std::optional<Boundary> boundary;  ///< Default: electrodes, where any sample has them.
  QString sortedBy;                  ///< A key of the table's columns; empty for the samples' own order.
  bool descending = false;

  bool operator==(const TableOptions&) const = default;
};

/// The window's part of a project that concerns no one sample.
struct StudyView {
  std::optional<std::size_t> beside;  ///< The place of the sample that stands beside the shown one.
  TableOptions table;

  bool operator==(const StudyView&) const = default;
};

/// "{}" for the defaults.
std::string studyViewToJson(const StudyView& view);
/// What is missing or unknown keeps its default.
StudyView studyViewFromJson(const std::string& text);

}  // namespace meander
