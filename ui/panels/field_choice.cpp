#include "ui/panels/field_choice.hpp"

#include "ui/panels/state/compose_scene.hpp"
#include "ui/panels/widgets/controls.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

QStringList fieldNames(const Workspace& workspace) {
  const auto& structure = workspace.document.structure();
  const Subjects subjects = structure && (structure->pores || structure->image) ? kPores : kAtoms;
  QStringList names{"potential", "flux"};
  if (structure && structure->image) names = QStringList{kImageField, kLabelField} + names;
  for (const FieldInfo& field : fieldCatalogue()) {
    if (field.solved && overlap(field.appliesTo, subjects)) names << qs(field.name);
  }
  if (subjects == kAtoms) names << "cluster" << "coordination" << "type";
  if (structure && (structure->pores || !structure->image)) {
    for (const LazyColumn& column : lazyFieldTable(structure, nullptr).columns) names << qs(column.name);
  }
  names << workspace.viewOptions().field;
  names.removeDuplicates();
  return names;
}

}  // namespace

QComboBox* makeFieldChoice(Workspace& workspace) {
  auto* choice = new Choice;
  choice->setAccessibleName(QObject::tr("Colour by"));
  QObject::connect(&workspace, &Workspace::changed, choice, [choice, &workspace] {
    const QStringList names = fieldNames(workspace);
    QStringList titles;
    const Phase phase = workspace.document.subject() == kDensity ? Phase::Density : workspace.document.phase();
    for (const QString& name : names) titles << fieldTitle(name, phase);
    choice->setItems(titles);
    for (int index = 0; index < names.size(); ++index) choice->setItemData(index, names[index]);
    if (choice->currentData() != workspace.viewOptions().field)
      choice->setCurrentIndex(choice->findData(workspace.viewOptions().field));
  });
  QObject::connect(choice, &QComboBox::activated, choice, [choice, &workspace] {
    workspace.editor.editViewOptions(QObject::tr("colouring"),
                                     [choice](ViewOptions& next) { next.field = choice->currentData().toString(); });
  });
  return choice;
}

}  // namespace meander
