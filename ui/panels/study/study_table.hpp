#pragma once

#include <array>

#include "ui/panels/study/study_results.hpp"

namespace meander {

/// One frame and label of a sample, under one boundary condition.
struct StudyLine {
  int sample = 0;  ///< Its id.
  QString title;
  std::size_t frame = 0;
  QString label;                           ///< Only where each label of a volume is analysed by itself.
  std::array<std::optional<Row>, 3> rows;  ///< By axis.
  bool otherSettings = false;              ///< Than the shown sample's.
  bool pending = false;                    ///< Its rows are still to come.
  QString failure;

  /// Of a column of the rows: NaN where there is none. After a check, it is the limit that the check has found.
  double value(const QString& column, int axis) const;
  /// The ± of that value, or NaN.
  double error(const QString& column, int axis) const;
  /// Of a column that is the same for every axis.
  double value(const QString& column) const;
  /// Whether the row of that axis says that there is no path.
  bool lacksPath(int axis) const { return rows[axis] && rows[axis]->connected == false; }
  /// The failure, or else the rows' warnings.
  QStringList doubts() const;
};

/// What the table and the plot over all samples are made from.
struct StudyTable {
  StudyTable() = default;
  StudyTable(const Study& study, const StudyResults& results);

  /// The keys of columns that are no columns of the rows. The quantity along an axis has that axis's name.
  static inline const QString kSample = "sample", kLabel = "labels", kSettings = "settings", kNote = "note";

  std::vector<StudyLine> lines;  ///< Sorted as the options say.
  /// The options' own where the rows have them; else the nearest that they have.
  QString quantity = "tau_factor";
  Boundary boundary = Boundary::Electrodes;

  QStringList quantities;   ///< The results that any line has.
  QStringList descriptors;  ///< The columns that describe a sample and differ between the lines, such as the porosity.
  bool hasFrames = false;   ///< Some line is of another frame than the first.
  bool hasLabels = false;
  bool hasBothBoundaries = false;
  /// Of the lines whose unit is known; empty if there are none, or if they differ.
  QString lengthUnit;
  bool mixesUnits = false;

  /// The samples' ids, as they first come in the lines.
  std::vector<int> order() const;
  /// The title, with the frame and the label where they are needed to tell lines apart.
  QString nameOf(const StudyLine& line) const;
};

}  // namespace meander
