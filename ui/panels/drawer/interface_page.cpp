#include <QHeaderView>
#include <QPushButton>
#include <QTableWidget>
#include <QVBoxLayout>

#include "core/api/outputs.hpp"
#include "ui/panels/drawer/page.hpp"
#include "ui/panels/export/data_exports.hpp"
#include "ui/panels/state/label_scheme.hpp"
#include "ui/panels/widgets/controls.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {
namespace {

/// The area between each pair of a volume's labels.
class InterfacePage : public Page {
 public:
  explicit InterfacePage(Workspace& space)
      : Page(space, "interfaces", tr("Interfaces")), table_(new QTableWidget(0, 4)) {
    table_->setObjectName("interfacesTable");
    table_->setAccessibleName(tr("Interfaces"));
    styleTable(*table_);
    table_->setSelectionMode(QAbstractItemView::NoSelection);
    table_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    table_->horizontalHeader()->setDefaultAlignment(Qt::AlignRight | Qt::AlignVCenter);
    auto* csv = new QPushButton(themedIcon("table"), tr(" CSV…"));
    csv->setObjectName("interfacesCsv");
    connect(csv, &QPushButton::clicked, this, [this] { askToExport(this, workspace, outputNamed("interfaces")); });
    QWidget* bar = sideBySide({plainLabel(tr("The area between each pair of labels."), "muted"), csv});
    bar->setContentsMargins(12, 0, 12, 0);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(bar);
    layout->addWidget(table_);
  }

 private:
  bool applies() const override {
    return workspace.document.subject() == kVolumes && workspace.settings().measure.interfaces;
  }

  void refresh() override {
    const Document& document = workspace.document;
    const auto& areas = document.details().interfaces;
    table_->setEnabled(areas != nullptr);
    if (!areas) {
      if (!document.solving()) table_->setRowCount(0);
      return;
    }
    const QString unit = qs(document.structure()->frame->lengthUnit);
    table_->setHorizontalHeaderLabels({tr("Label"), tr("and label"),
                                       unit.isEmpty() ? tr("Area") : tr("Area (%1²)").arg(unit),
                                       unit.isEmpty() ? tr("Per volume") : tr("Per volume (1/%1)").arg(unit)});
    const LabelScheme scheme = labelSchemeOf(document, workspace.viewOptions());
    table_->setRowCount(static_cast<int>(areas->rowCount()));
    for (int line = 0; line < table_->rowCount(); ++line) {
      const auto number = [&](const char* column) { return areas->find(column)->number(line); };
      const QStringList cells{scheme.titleOf(number("label_a")), scheme.titleOf(number("label_b")),
                              numberText(number("area")), numberText(number("area_per_volume"))};
      for (int column = 0; column < cells.size(); ++column) {
        auto* cell = new QTableWidgetItem(cells[column]);
        cell->setTextAlignment(Qt::AlignRight | Qt::AlignVCenter);
        table_->setItem(line, column, cell);
      }
    }
  }

  QTableWidget* table_;
};

}  // namespace

Page* makeInterfacePage(Workspace& workspace) { return new InterfacePage(workspace); }

}  // namespace meander
