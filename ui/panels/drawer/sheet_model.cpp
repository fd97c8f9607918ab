#include "ui/panels/drawer/sheet_model.hpp"

#include "ui/panels/widgets/text.hpp"

namespace meander {

void SheetModel::setSheet(Sheet sheet) {
  latest_ = std::move(sheet);
  reorder();
}

void SheetModel::setFilter(const QString& condition) {
  order_.condition = condition.toStdString();
  reorder();
}

void SheetModel::sort(int column, Qt::SortOrder order) {
  order_.sortedBy = column >= 0 && column < columnCount() ? shown_.columns[column].name : std::string();
  order_.descending = order == Qt::DescendingOrder;
  reorder();
}

void SheetModel::reorder() {
  problem_.clear();
  runner_.cancel(0);
  if (latest_.rowCount == 0 || (order_.condition.empty() && order_.sortedBy.empty())) return present(latest_, nullptr);
  const auto job = [this, sheet = latest_, order = order_](const JobContext& context) {
    context.post(
        [this, sheet, rows = std::make_shared<const std::vector<std::int32_t>>(orderRows(sheet, order, context))] {
          runner_.cancel(0);
          present(sheet, rows);
        });
  };
  runner_.replace(0, job, [this](const QString& message) {
    problem_ = message;
    present(latest_, nullptr);
  });
  emit stateChanged();
}

void SheetModel::present(const Sheet& sheet, const Rows& rows) {
  // With the same rows and columns, the view keeps its place and its selection.
  const bool sameShape = sheet.rowCount == shown_.rowCount && (rows && rows_ ? *rows == *rows_ : rows == rows_) &&
                         std::ranges::equal(sheet.columns, shown_.columns, {}, &SheetColumn::name, &SheetColumn::name);
  if (!sameShape) beginResetModel();
  shown_ = sheet;
  rows_ = rows;
  if (!sameShape) endResetModel();
  emit stateChanged();
}

int SheetModel::rowOf(std::int32_t sheetRow) const {
  if (!rows_) return sheetRow < rowCount() ? sheetRow : -1;
  const auto found = std::ranges::find(*rows_, sheetRow);
  return found == rows_->end() ? -1 : static_cast<int>(found - rows_->begin());
}

int SheetModel::rowCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(rows_ ? rows_->size() : shown_.rowCount);
}

int SheetModel::columnCount(const QModelIndex& parent) const {
  return parent.isValid() ? 0 : static_cast<int>(shown_.columns.size());
}

QVariant SheetModel::data(const QModelIndex& index, int role) const {
  if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
  return role == Qt::DisplayRole ? cellText(shown_.columns[index.column()], sheetRow(index.row())) : QVariant();
}

QVariant SheetModel::headerData(int section, Qt::Orientation orientation, int role) const {
  if (orientation == Qt::Vertical || section >= columnCount()) return {};
  if (role == Qt::TextAlignmentRole) return static_cast<int>(Qt::AlignRight | Qt::AlignVCenter);
  return role == Qt::DisplayRole ? qs(shown_.columns[section].name) : QVariant();
}

}  // namespace meander
