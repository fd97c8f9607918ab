#include "ui/panels/drawer/lazy_table_model.hpp"

#include "ui/panels/widgets/text.hpp"

namespace meander {

void LazyTableModel::setLazyTable(LazyTable lazyTable) {
  latest_ = std::move(lazyTable);
  reorder();
}

void LazyTableModel::setFilter(const QString& condition) {
  order_.condition = condition.toStdString();
  reorder();
}

void LazyTableModel::sort(int column, Qt::SortOrder order) {
  order_.sortedBy = column >= 0 && column < columnCount() ? shown_.columns[column].name : std::string();
  order_.descending = order == Qt::DescendingOrder;
  reorder();
}

void LazyTableModel::reorder() {
  problem_.clear();
  runner_.cancel(0);
  if (latest_.rowCount == 0 || (order_.condition.empty() && order_.sortedBy.empty())) return present(latest_, nullptr);
  const auto job = [this, lazyTable = latest_, order = order_](const JobContext& context) {
    context.post([this, lazyTable,
                  rows = std::make_shared<const std::vector<std::int32_t>>(orderRows(lazyTable, order, context))] {
      runner_.cancel(0);
      present(lazyTable, rows);
    });
  };
  runner_.replace(0, job, [this](const QString& message) {
    problem_ = message;
    present(latest_, nullptr);
  });
  emit stateChanged();
}

void LazyTableModel::present(const LazyTable& lazyTable, const Rows& rows) {
  // With the same rows and columns, the view keeps its place and its selection.
  const bool sameShape =
      lazyTable.rowCount == shown_.rowCount && (rows && rows_ ? *rows == *rows_ : rows == rows_) &&
      std::ranges::equal(lazyTable.columns, shown_.columns, {}, &LazyColumn::name, &LazyColumn::name);
  if (!sameShape) beginResetModel();
  shown_ = lazyTable;
  rows_ = rows;
  if (!sameShape) endResetModel();
  emit stateChanged();
}

int LazyTableModel::rowOf(std::int32_t sourceRow) const {
  if (!rows_) return sourceRow < rowCount() ? sourceRow : -1;
  const auto found = std::ranges::find(*rows_, sourceRow);
  return found == rows_->end() ? -1 : static_cast<int>(found - rows_->begin());
}

int LazyTableModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_ ? rows_->size() : shown_.rowCount);
}

int LazyTableModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(shown_.columns.size());
}

QVariant LazyTableModel::data(const QModelIndex& index, int role) const {
  if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
  return role == Qt::DisplayRole ? cellText(shown_.columns[index.column()], sourceRow(index.row())) : QVariant();
}

QVariant LazyTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation == Qt::Vertical || section >= columnCount()) return {};
  if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
  return role == Qt::DisplayRole ? qs(shown_.columns[section].name) : QVariant();
}

}  // namespace meander
