#include "ui/panels/drawer/table_page.hpp"

#include <QHeaderView>
#include <QPushButton>
#include <QScopedValueRollback>

#include "ui/panels/export/data_exports.hpp"
#include "ui/panels/widgets/controls.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {

TablePage::TablePage(Workspace& space, const QString& name, const QString& title, const QString& filterExample)
    : Page(space, name, title),
      model(*new LazyTableModel(this)),
      table(*new QTableView),
      bar_(new QHBoxLayout),
      state_(plainLabel({}, "muted")) {
  table.setObjectName(name + "Table");
  table.setAccessibleName(title);
  table.setModel(&model);
  styleTable(table);
  table.setSelectionBehavior(QAbstractItemView::SelectRows);
  table.horizontalHeader()->setDefaultSectionSize(fontMetrics().horizontalAdvance("dimensionality") + 16);
  table.horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
  table.horizontalHeader()->setSortIndicatorClearable(true);
  table.setSortingEnabled(true);

  auto* filter = new TextField([this](const QString& condition) {
    model.setFilter(condition);
    return true;
  });
  filter->setObjectName(name + "Filter");
  filter->setAccessibleName(tr("Filter the table"));
  filter->setPlaceholderText(tr("Filter, such as %1").arg(filterExample));
  filter->setFixedWidth(fontMetrics().horizontalAdvance('0') * 40);
  state_->setObjectName(name + "State");
  state_->setMinimumWidth(1);
  bar_->setContentsMargins(12, 2, 12, 6);
  bar_->setSpacing(8);
  bar_->addWidget(filter);
  bar_->addWidget(state_, 1);
  auto* save = new QPushButton(themedIcon("table"), tr(" Export…"));
  connect(save, &QPushButton::clicked, this,
          [this, name] { askToExport(this, workspace, outputNamed(name.toStdString())); });
  bar_->addWidget(save);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addLayout(bar_);
  layout->addWidget(&table);

  connect(&model, &LazyTableModel::stateChanged, this, &TablePage::showState);
  connect(&workspace, &Workspace::opened, this, [this, filter] {
    model.setLazyTable({});
    filter->clear();
    model.setFilter({});
    table.sortByColumn(-1, Qt::AscendingOrder);
  });
  connect(table.selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
    showState();
    if (!quiet_) rowsChosen(chosenRows());
  });
}

void TablePage::showState() {
  const auto all = static_cast<std::int64_t>(model.lazyTable().rowCount);
  QString text = countText(all, tr("row"), tr("rows"));
  if (model.rowCount() != all) text = tr("%1 of %2").arg(countText(model.rowCount()), text);
  if (!model.problem().isEmpty()) text = asSentence(model.problem());
  state_->setText(model.busy() ? tr("Sorting…") : text);
  state_->setToolTip(plainToolTip(model.problem()));
  setStyleFlag(state_, "tone", model.problem().isEmpty() ? "muted" : "error");
  for (QWidget* button : std::as_const(rowButtons_)) button->setEnabled(table.selectionModel()->hasSelection());
  table.viewport()->update();
}

void TablePage::showRow(std::int32_t sourceRow) {
  const int row = sourceRow < 0 ? -1 : model.rowOf(sourceRow);
  const QScopedValueRollback quietly(quiet_, true);
  row < 0 ? table.clearSelection() : table.selectRow(row);
}

std::vector<std::int32_t> TablePage::chosenRows() const {
  std::vector<std::int32_t> rows;
  for (const QItemSelectionRange& range : table.selectionModel()->selection()) {
    for (int row = range.top(); row <= range.bottom(); ++row) rows.push_back(model.sourceRow(row));
  }
  return rows;
}

void TablePage::addRowButton(const QString& name, const QString& title, const std::function<void()>& clicked) {
  auto* button = new QPushButton(title);
  button->setObjectName(name);
  button->setEnabled(false);
  connect(button, &QPushButton::clicked, this, clicked);
  bar_->insertWidget(bar_->count() - 1, button);
  rowButtons_ << button;
}

}  // namespace meander
