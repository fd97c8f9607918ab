// The main window's tool bar, which shows commands of the menus.
#include <QPushButton>
#include <QToolBar>

#include "ui/panels/field_choice.hpp"
#include "ui/panels/main_window.hpp"
#include "ui/panels/widgets/controls.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {

void MainWindow::addTools() {
  QToolBar* bar = addToolBar(tr("Tools"));
  bar->setMovable(false);
  bar->setIconSize({20, 20});
  const auto addCommands = [this, bar](const QStringList& names) {
    for (const QString& name : names) {
      auto* action = findChild<QAction*>(name);
      bar->addAction(action);
      bar->widgetForAction(action)->setObjectName(name + "Button");
    }
    bar->addSeparator();
  };
  addCommands({"open", "save"});
  addCommands({"undo", "redo"});
  addCommands({"fit", "homeView", "along_x", "along_y", "along_z", "parallel", "slice", "showImage", "showCropBox"});

  bar->addWidget(plainLabel(tr("Colour by"), "muted"));
  QComboBox* field = makeFieldChoice(workspace_);
  field->setObjectName("field");
  field->setMinimumContentsLength(10);
  bar->addWidget(field);
  bar->addSeparator();
  bar->addWidget(plainLabel(tr("Axis"), "muted"));
  auto* axis = new Segments("axis", {"x", "y", "z"}, [this](int chosen) {
    workspace_.editor.showCase({chosen, workspace_.document.shown().boundary});
  });
  axis->setToolTip(plainToolTip(tr("The direction of the current that is shown.")));
  for (int k = 0; k < 3; ++k) axis->button(k)->setAccessibleName(tr("Axis %1").arg(QChar(axisName(k))));
  commandUpdates_.emplace_back([this, axis] { axis->display(workspace_.document.shown().axis); });
  bar->addWidget(axis);

  auto* gap = new QWidget;
  gap->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  bar->addWidget(gap);
  auto* figure = new QPushButton(themedIcon("figure", "white"), tr(" Export figure"));
  figure->setObjectName("exportFigureButton");
  figure->setProperty("primary", true);
  connect(figure, &QPushButton::clicked, findChild<QAction*>("exportFigure"), &QAction::trigger);
  enableIf(bar->addWidget(figure), [this] { return workspace_.document.isOpen(); });
}

}  // namespace meander
