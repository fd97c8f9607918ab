#include "ui/panels/drawer/plot_page.hpp"

#include <QPushButton>
#include <QScrollArea>

#include "core/output/table_csv.hpp"
#include "ui/panels/export/plot_dialog.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {

PlotPage::PlotPage(Workspace& space, const QString& name, const QString& title, int sideWidth)
    : Page(space, name, title), view(*new render::PlotView), form(*new Form) {
  view.setObjectName(name + "Plot");
  view.setAccessibleName(tr("Plot: %1").arg(title));
  auto* image = new QPushButton(themedIcon("figure"), tr(" Figure…"));
  image->setObjectName(name + "Image");
  connect(image, &QPushButton::clicked, this,
          [this, name] { exportPlot(this, workspace, view.plot(), workspace.suggestedName(name)); });
  auto* csv = new QPushButton(themedIcon("table"), tr(" CSV…"));
  csv->setObjectName(name + "Csv");
  connect(csv, &QPushButton::clicked, this, [this, name] {
    askToSave(this, tr("Export plot"), workspace.suggestedName(name), {tr("CSV (*.csv)")},
              [this, numbers = table()](const QString& path) {
                workspace.write(path, [&] { saveCsv(path.toStdString(), numbers); });
              });
  });
  exports_ = {image, csv};

  auto* controls = new QWidget;
  auto* stack = new QVBoxLayout(controls);
  stack->setContentsMargins({});
  stack->addWidget(&form);
  stack->addStretch();
  auto* scroller = new QScrollArea;
  scroller->setWidget(controls);
  scroller->setWidgetResizable(true);
  scroller->setFocusPolicy(Qt::NoFocus);
  scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  scroller->setFixedWidth(fontMetrics().horizontalAdvance('0') * sideWidth);

  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(8, 4, 12, 8);
  grid->setHorizontalSpacing(12);
  grid->addWidget(&view, 0, 0, 2, 1);
  grid->addWidget(scroller, 0, 1);
  grid->addWidget(sideBySide(exports_, true), 1, 1);
  grid->setColumnStretch(0, 1);
}

void PlotPage::refresh() {
  form.refresh();
  const Table numbers = table();
  for (QWidget* button : std::as_const(exports_)) button->setEnabled(numbers.rowCount() > 0);
  view.setPlot(plotOf(numbers));
}

void PlotPage::addNote(const std::function<QString()>& text) {
  QLabel* note = plainLabel({}, "muted");
  note->setWordWrap(true);
  form.onRefresh([note, text] { note->setText(text()); });
  form.addRow({}, note);
}

QString PlotPage::withUnit(const QString& quantity) const {
  const auto& structure = workspace.document.structure();
  if (!structure || structure->frame->lengthUnit.empty()) return quantity;
  return QString("%1 (%2)").arg(quantity, qs(structure->frame->lengthUnit));
}

std::vector<double> PlotPage::numbersOf(const Table& numbers, std::string_view column) {
  const Column* found = numbers.find(column);
  std::vector<double> values(found != nullptr ? found->size() : 0);
  for (std::size_t row = 0; row < values.size(); ++row) values[row] = found->number(row);
  return values;
}

}  // namespace meander
