#include <QHeaderView>
#include <QTableWidget>
#include <QVBoxLayout>

#include "core/model/catalogue/columns.hpp"
#include "ui/panels/drawer/page.hpp"
#include "ui/panels/sidebar/doubts.hpp"
#include "ui/panels/state/label_scheme.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"
#include "ui/panels/widgets/wording.hpp"

namespace meander {
namespace {

/// Every column of the exported rows that has a value, with the cases and labels side by side.
class ResultsPage : public Page {
 public:
  explicit ResultsPage(Workspace& space) : Page(space, "results", tr("Results")), table_(new QTableWidget) {
    table_->setObjectName("resultsTable");
    table_->setAccessibleName(tr("Results"));
    styleTable(*table_);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    const auto show = [this](int column) {
      if (column < 1 || column > std::ssize(cases_)) return;
      const auto [label, which] = cases_[column - 1];
      if (label) workspace.document.setShownLabel(*label);
      workspace.editor.showCase(which);
    };
    connect(table_->horizontalHeader(), &QHeaderView::sectionClicked, this, show);
    connect(table_, &QTableWidget::cellClicked, this, [show](int, int column) { show(column); });
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(table_);
  }

 private:
  void refresh() override {
    const Document& document = workspace.document;
    const bool stale = !document.rowsComplete() && (document.solvingRows() || document.dragging());
    table_->setEnabled(!stale);
    if (stale) return;
    std::vector<Row> rows;
    QStringList headers{""};
    cases_.clear();
    const LabelScheme scheme = labelSchemeOf(document, workspace.viewOptions());
    const auto addRows = [&](std::optional<double> label, const std::vector<Row>& more) {
      for (const Row& row : more) {
        rows.push_back(row);
        cases_.emplace_back(label, row.which);
        headers << (label ? scheme.titleOf(*label) + '\n' : QString()) + caseTitle(row.which);
      }
    };
    if (!document.shownLabel()) addRows(std::nullopt, document.rows());
    for (const auto& [label, ofLabel] : document.labelRows()) addRows(label, ofLabel);
    // Many columns scroll, and keep a width that can be read.
    table_->horizontalHeader()->setMinimumSectionSize(fontMetrics().horizontalAdvance(caseTitle({})) + 16);
    table_->setColumnCount(static_cast<int>(headers.size()));
    table_->setHorizontalHeaderLabels(headers);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const bool isMarked = cases_[index].first == document.shownLabel() && rows[index].tauFactor;
      const Doubts doubts = isMarked ? doubtsAbout(rows[index], document) : Doubts();
      QTableWidgetItem* header = table_->horizontalHeaderItem(static_cast<int>(index) + 1);
      header->setText(header->text() + (doubts.sentences.isEmpty() ? "" : " ⚠"));
      header->setToolTip(plainToolTip(doubts.text()));
    }
    table_->horizontalHeader()->setSectionResizeMode(0, QHeaderView::ResizeToContents);
    const std::vector<const RowColumn*> columns = listedColumns(rows);
    table_->setRowCount(static_cast<int>(columns.size()));
    for (int line = 0; line < table_->rowCount(); ++line) {
      const RowColumn& column = *columns[line];
      const QString help = plainToolTip(qs(column.definition), tr("Exported as %1").arg(qs(column.name)));
      setCell(line, 0, columnLabel(column.name, rows.front().lengthUnit), help)->setForeground(themeColour("muted"));
      for (std::size_t index = 0; index < rows.size(); ++index) {
        const QString value = valueText(column.value(rows[index]), 7);
        const QString text = column.name == "note" ? inWindowWords(value) : value;
        QTableWidgetItem* cell =
            setCell(line, static_cast<int>(index) + 1, text, column.name == "note" ? plainToolTip(text) : help);
        cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        if (cases_[index] == std::pair(document.shownLabel(), document.shown()))
          cell->setBackground(themeColour("tint"));
      }
    }
  }

  /// The tortuosities first.
  static std::vector<const RowColumn*> listedColumns(const std::vector<Row>& rows) {
    const QStringList saidElsewhere{"file", "phase", "axis", "boundary"};
    std::vector<const RowColumn*> columns;
    for (const RowColumn& column : rowColumns()) {
      const auto hasValue = [&](const Row& row) { return column.value(row).index() != 0; };
      if (!saidElsewhere.contains(qs(column.name)) && std::ranges::any_of(rows, hasValue)) columns.push_back(&column);
    }
    std::ranges::stable_partition(columns, [](const RowColumn* column) {
      return column->name.starts_with("tau_") || column->name == "conductivity";
    });
    return columns;
  }

  QTableWidgetItem* setCell(int line, int column, const QString& text, const QString& help) {
    auto* cell = new QTableWidgetItem(text);
    cell->setToolTip(help);
    table_->setItem(line, column, cell);
    return cell;
  }

  QTableWidget* table_;
  std::vector<std::pair<std::optional<double>, Case>> cases_;  ///< Of each column, with its label.
};

}  // namespace

Page* makeResultsPage(Workspace& workspace) { return new ResultsPage(workspace); }

}  // namespace meander
