#include "ui/panels/dialogs.hpp"

#include <QAction>
#include <QClipboard>
#include <QDialog>
#include <QFileInfo>
#include <QGuiApplication>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTableWidget>
#include <QVBoxLayout>

#include "core/model/version.hpp"
#include "ui/panels/graphics_report.hpp"
#include "ui/panels/sidebar/read_options.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {
namespace {

QDialog* makeDialog(QWidget* parent, const QString& name, const QString& title) {
  auto* dialog = new QDialog(parent);
  dialog->setObjectName(name);
  dialog->setWindowTitle(title);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* layout = new QVBoxLayout(dialog);
  layout->setContentsMargins(16, 16, 16, 16);
  layout->setSpacing(12);
  return dialog;
}

QTableWidget* makeTextTable(const QStringList& headers, const QList<QStringList>& lines) {
  auto* table = new QTableWidget(static_cast<int>(lines.size()), static_cast<int>(headers.size()));
  styleTable(*table);
  table->setSelectionMode(QAbstractItemView::NoSelection);
  table->setHorizontalHeaderLabels(headers);
  table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  for (int row = 0; row < lines.size(); ++row) {
    for (int column = 0; column < std::min(headers.size(), lines[row].size()); ++column) {
      table->setItem(row, column, new QTableWidgetItem(lines[row][column]));
    }
  }
  return table;
}

/// The file's first rows, under the names given so far.
void addFirstRows(Form& form, const DetailsNeeded::Outline& outline, const std::shared_ptr<ReadSettings>& read) {
  QList<QStringList> lines;
  for (const auto& row : outline.firstRows) {
    lines.emplace_back();
    for (const std::string& cell : row) lines.back() << qs(cell);
  }
  QTableWidget* table = makeTextTable(QStringList(static_cast<qsizetype>(outline.columnCount), "?"), lines);
  table->setAccessibleName(QObject::tr("The file's first rows"));
  table->setFixedHeight(static_cast<int>(lines.size() + 2) * table->verticalHeader()->defaultSectionSize());
  form.onRefresh([table, read] {
    for (int column = 0; column < table->columnCount(); ++column) {
      const bool named = column < static_cast<int>(read->columns.size());
      table->horizontalHeaderItem(column)->setText(named ? qs(read->columns[column])
                                                         : QObject::tr("column %1").arg(column + 1));
    }
  });
  form.addRow({}, table);
}

QString requestFor(const OpenFailure& failure) {
  if (!failure.unnamed) return asSentence(failure.message);
  if (failure.unnamed->columnCount == 0) {
    return QObject::tr(
               "This trajectory holds only the positions of its %L1 atoms. Choose the file that names them: a "
               "structure such as GRO, PDB or LAMMPS data, or a PSF, TPR or Amber topology. Or type “none” to "
               "take all atoms as one type.")
        .arg(failure.unnamed->atomCount);
  }
  return QObject::tr(
             "This file does not name its %1 columns. Name each of them, in order; x, y and z must be among them.")
      .arg(failure.unnamed->columnCount);
}

}  // namespace

void askForReadOptions(QWidget* parent, Workspace& workspace, const Opening& opening, const OpenFailure& failure) {
  QDialog* dialog =
      makeDialog(parent, "readOptions", QObject::tr("Open %1").arg(QFileInfo(qs(opening.path)).fileName()));
  dialog->setMinimumWidth(560);
  Settings given;
  if (opening.adjust) opening.adjust(given);
  const auto read = std::make_shared<ReadSettings>(given.read);

  const bool needsColumns = failure.unnamed && failure.unnamed->columnCount > 0;
  QLabel* reason = plainLabel(requestFor(failure));
  reason->setWordWrap(true);
  auto* form = new Form;
  const auto edit = [read, form, reason](const QString&, const std::function<void(Settings&)>& change) {
    Settings next{.read = *read};
    try {
      change(next);
      validate(next);
    } catch (const UsageError& error) {
      reason->setText(asSentence(qs(error.what())));
      return false;
    }
    *read = next.read;
    form->refresh();
    return true;
  };
  const SettingsBinding binding{"open", [read] { return Settings{.read = *read}; }, edit};
  if (needsColumns) addFirstRows(*form, *failure.unnamed, read);
  if (failure.unnamed && !needsColumns) {
    const Setting& topology = settingNamed("topology");
    addSettingRow(*form, topology, plainControl(*form, binding, topology));
  } else {
    addReadOptions(*form, binding, [needsColumns] { return needsColumns ? "table" : ""; });
  }
  form->refresh();
  auto* cancel = new QPushButton(QObject::tr("Cancel"));
  auto* open = new QPushButton(QObject::tr("Open"));
  open->setObjectName("openWithOptions");
  open->setProperty("primary", true);
  open->setDefault(true);
  for (QWidget* part : QList<QWidget*>{reason, form, sideBySide({new QWidget, cancel, open})})
    dialog->layout()->addWidget(part);

  if (failure.unnamed) {
    auto* needed = form->findChild<QLineEdit*>(needsColumns ? "openColumns" : "openTopology");
    if (!needsColumns) needed->setPlaceholderText(QObject::tr("a file, or none"));
    needed->setFocus();
    QObject::connect(needed, &QLineEdit::returnPressed, dialog, &QDialog::accept, Qt::QueuedConnection);
  }
  QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
  QObject::connect(open, &QPushButton::clicked, dialog, &QDialog::accept);
  QObject::connect(dialog, &QDialog::accepted, &workspace, [&workspace, opening, read, form] {
    // A field hands its text over only when it is left.
    for (QLineEdit* field : form->findChildren<QLineEdit*>()) emit field->editingFinished();
    Opening again = opening;
    again.adjust = [earlier = opening.adjust, chosen = *read](Settings& settings) {
      if (earlier) earlier(settings);
      settings.read = chosen;
    };
    workspace.open(again);
  });
  // Left alone, it takes the height of the text when wrapped to a narrower width.
  dialog->resize(dialog->minimumWidth(), dialog->heightForWidth(dialog->minimumWidth()));
  dialog->open();
}

void showShortcuts(QWidget* parent, const QList<QAction*>& commands) {
  QList<QStringList> lines{{QObject::tr("Turn"), QObject::tr("Drag, or the arrow keys")},
                           {QObject::tr("Pan"), QObject::tr("The same with Shift, or right drag")},
                           {QObject::tr("Zoom"), QObject::tr("Wheel, or + and −")},
                           {QObject::tr("Inspect an atom"), QObject::tr("Click; Ctrl+click adds")},
                           {QObject::tr("Centre an atom"), QObject::tr("Double click")}};
  for (const QAction* command : commands) {
    if (!command->shortcut().isEmpty())
      lines.push_back(
          {command->text().remove('&').remove(u'…'), command->shortcut().toString(QKeySequence::NativeText)});
  }
  QTableWidget* table = makeTextTable({QObject::tr("To"), QObject::tr("Use")}, lines);
  table->setAccessibleName(QObject::tr("Shortcuts"));
  table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  QDialog* dialog = makeDialog(parent, "shortcuts", QObject::tr("Mouse and Keys"));
  dialog->layout()->setContentsMargins({});
  dialog->layout()->addWidget(table);
  dialog->resize(520, 600);
  dialog->show();
}

void showAbout(QWidget* parent, const QString& systemReport, Backend& backend) {
  QDialog* dialog = makeDialog(parent, "aboutDialog", QObject::tr("About Meander"));
  auto* icon = new QLabel;
  icon->setPixmap(parent->windowIcon().pixmap(64));
  auto* blurb = new QLabel(
      QObject::tr("<b>Meander %1</b><br>Connectivity, conductivity and tortuosity of atomic structures and pores."
                  "<br>Free software under the MIT licence. Built with Qt (LGPL 3) and VTK (BSD).")
          .arg(qs(version())));
  auto* heading = new QHBoxLayout;
  heading->setSpacing(14);
  heading->addWidget(icon);
  heading->addWidget(blurb, 1);

  const QString report = systemReport + graphicsReport(backend);
  auto* lines = new QPlainTextEdit(report.trimmed());
  lines->setObjectName("systemReport");
  lines->setAccessibleName(QObject::tr("This machine"));
  lines->setReadOnly(true);
  auto* copy = new QPushButton(QObject::tr("Copy for a bug report"));
  copy->setObjectName("copyReport");
  auto* close = new QPushButton(QObject::tr("Close"));
  close->setDefault(true);
  QObject::connect(copy, &QPushButton::clicked, dialog, [report] { QGuiApplication::clipboard()->setText(report); });
  QObject::connect(close, &QPushButton::clicked, dialog, &QDialog::accept);

  static_cast<QVBoxLayout*>(dialog->layout())->addLayout(heading);
  dialog->layout()->addWidget(lines);
  dialog->layout()->addWidget(sideBySide({new QWidget, copy, close}));
  dialog->resize(640, 420);
  dialog->open();
}

}  // namespace meander
