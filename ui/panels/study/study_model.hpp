#pragma once

#include <QAbstractTableModel>

#include "ui/panels/study/study_table.hpp"

namespace meander {

/// A StudyTable for a table view, with the quantity in a column for each axis.
class StudyModel : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  /// The lines of the shown sample's `shownFrame` stand out.
  void display(StudyTable table, int shownSample, std::size_t shownFrame);
  const StudyTable& table() const { return table_; }
  /// One for each column, as in `TableOptions::sortedBy`.
  const QStringList& keys() const { return keys_; }
  /// -1 for a column that is of no axis.
  int axisOf(int column) const { return static_cast<int>(QStringList{"x", "y", "z"}.indexOf(keys_.value(column))); }

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 private:
  QString textOf(const StudyLine& line, int column) const;
  QString helpOf(const StudyLine& line, int column) const;
  bool holdsText(int column) const;

  StudyTable table_;
  QStringList keys_;
  int shownSample_ = 0;
  std::size_t shownFrame_ = 0;
};

}  // namespace meander
