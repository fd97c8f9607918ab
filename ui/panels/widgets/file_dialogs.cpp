#include "ui/panels/widgets/file_dialogs.hpp"

#include <QFileDialog>
#include <QSettings>

namespace meander {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const QString& title, const PathHandler& chosen) {
  auto* dialog = new QFileDialog(parent->window(), title, QSettings().value("folder", QDir::currentPath()).toString());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QFileDialog::fileSelected, parent, [chosen](const QString& path) {
    QSettings().setValue("folder", QFileInfo(path).absolutePath());
    chosen(path);
  });
  return dialog;
}

QString suffixOfFilter(const QString& filter) { return filter.section("*.", 1, 1).section(')', 0, 0).trimmed(); }

}  // namespace

void askToOpen(QWidget* parent, const QString& title, const PathHandler& chosen) {
  // No filter: files are recognised by content, and dumps have names of every kind.
  QFileDialog* dialog = makeFileDialog(parent, title, chosen);
  dialog->setFileMode(QFileDialog::ExistingFile);
  dialog->open();
}

void askForFolder(QWidget* parent, const QString& title, const PathHandler& chosen) {
  QFileDialog* dialog = makeFileDialog(parent, title, chosen);
  dialog->setFileMode(QFileDialog::Directory);
  dialog->open();
}

void askToSave(QWidget* parent, const QString& title, const QString& suggestedName, const QStringList& filters,
               const PathHandler& chosen) {
  QFileDialog* dialog = makeFileDialog(parent, title, chosen);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setNameFilters(filters);
  dialog->setDefaultSuffix(suffixOfFilter(filters.front()));
  dialog->selectFile(suggestedName + '.' + dialog->defaultSuffix());
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                   [dialog](const QString& filter) { dialog->setDefaultSuffix(suffixOfFilter(filter)); });
  dialog->open();
}

QStringList imageFilters() { return {"PNG (*.png)", "JPEG (*.jpg *.jpeg)", "TIFF (*.tif *.tiff)"}; }

}  // namespace meander
