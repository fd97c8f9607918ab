#pragma once

#include <QHBoxLayout>
#include <QLabel>
#include <QTableView>

#include "ui/document/data_export.hpp"
#include "ui/panels/drawer/lazy_table_model.hpp"
#include "ui/panels/drawer/page.hpp"

namespace meander {

/// A sortable table with a filter above it.
class TablePage : public Page {
 public:
  /// `name` is also that of the output that it exports.
  TablePage(Workspace& space, const QString& name, const QString& title, const QString& filterExample);
  bool applies() const override { return !showsPores(); }

 protected:
  /// The user has selected these rows of the whole table.
  virtual void rowsChosen(const std::vector<std::int32_t>& rows) = 0;

  /// Selects a row of the whole table without calling `rowsChosen`; -1 selects none.
  void showRow(std::int32_t sourceRow);
  std::vector<std::int32_t> chosenRows() const;
  /// A button beside the filter that is enabled while rows are selected.
  void addRowButton(const QString& name, const QString& title, const std::function<void()>& clicked);

  LazyTableModel& model;
  QTableView& table;

 private:
  void showState();

  QHBoxLayout* bar_;
  QLabel* state_;
  QList<QWidget*> rowButtons_;
  bool quiet_ = false;
};

}  // namespace meander
