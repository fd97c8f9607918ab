#pragma once

#include <QAbstractTableModel>

#include "ui/document/job_runner.hpp"
#include "ui/document/lazy_table.hpp"

namespace meander {

/// Shows a LazyTable, reading only the cells in view. Sorting and filtering run on a thread of their own.
class LazyTableModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  using QAbstractTableModel::QAbstractTableModel;

  void setLazyTable(LazyTable lazyTable);
  /// A condition as for --where, or empty.
  void setFilter(const QString& condition);
  void sort(int column, Qt::SortOrder order) override;

  const LazyTable& lazyTable() const { return shown_; }
  std::int32_t sourceRow(int row) const { return rows_ ? (*rows_)[row] : row; }
  /// -1 if the filter leaves it out.
  int rowOf(std::int32_t sourceRow) const;
  bool busy() const { return runner_.busy(); }
  /// Why the filter is ignored; else empty.
  const QString& problem() const { return problem_; }

  int rowCount(const QModelIndex& parent = {}) const override;
  int columnCount(const QModelIndex& parent = {}) const override;
  QVariant data(const QModelIndex& index, int role) const override;
  QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

 signals:
  /// The rows, `busy` or `problem` have changed.
  void stateChanged();

 private:
  using Rows = std::shared_ptr<const std::vector<std::int32_t>>;

  void reorder();
  void present(const LazyTable& lazyTable, const Rows& rows);

  LazyTable latest_;
  LazyTable shown_;
  RowOrder order_;
  Rows rows_;  ///< Null: every row, in the table's order.
  QString problem_;
  JobRunner runner_;
};

}  // namespace meander
