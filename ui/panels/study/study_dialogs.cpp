#include "ui/panels/study/study_dialogs.hpp"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QPushButton>
#include <QSettings>
#include <QVBoxLayout>

#include "core/io/file_names.hpp"
#include "ui/document/gathering.hpp"
#include "ui/panels/widgets/controls.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

QString lastFolder() { return QSettings().value("folder", QDir::currentPath()).toString(); }

void rememberFolderOf(const QString& path) { QSettings().setValue("folder", QFileInfo(path).absolutePath()); }

QString absolutePattern(const QString& typed, const QDir& folder) {
  const QString pattern = typed.trimmed();
  return pattern.startsWith("~/") ? QDir::home().filePath(pattern.mid(2)) : folder.absoluteFilePath(pattern);
}

/// No filter: files are recognised by content, and dumps have names of every kind.
class FilesDialog : public QFileDialog {
 public:
  FilesDialog(QWidget* parent, const QString& title, WordsHandler chosen)
      : QFileDialog(parent, title, lastFolder()), chosen_(std::move(chosen)) {
    setAttribute(Qt::WA_DeleteOnClose);
    setFileMode(ExistingFiles);
    connect(this, &QFileDialog::filesSelected, this, &FilesDialog::choose);
    // A desktop's own dialog has no such parts.
    name_ = findChild<QLineEdit*>("fileNameEdit");
    const auto* buttons = findChild<QDialogButtonBox*>();
    if (name_ == nullptr || buttons == nullptr) return;
    name_->setPlaceholderText(tr("Files, or a pattern such as dump.*"));
    connect(name_, &QLineEdit::textChanged, this, [this, open = buttons->button(QDialogButtonBox::Open)] {
      if (!typedPattern().isEmpty()) open->setEnabled(true);
    });
  }

  void accept() override {
    const QString pattern = typedPattern();
    if (pattern.isEmpty()) return QFileDialog::accept();
    reject();
    choose({pattern});
  }

 private:
  /// Empty unless it is one that matches something.
  QString typedPattern() const {
    if (name_ == nullptr || !name_->text().contains(QRegularExpression(R"([*?%\[])"))) return {};
    const QString pattern = absolutePattern(name_->text(), directory());
    return QFileInfo::exists(pattern) || io::filesMatching(pattern.toStdString()).empty() ? QString() : pattern;
  }

  void choose(const QStringList& paths) {
    if (paths.isEmpty()) return;
    rememberFolderOf(paths.front());
    std::vector<std::string> words;
    for (const QString& path : paths) words.push_back(path.toStdString());
    chosen_(words);
  }

  WordsHandler chosen_;
  QLineEdit* name_ = nullptr;
};

QString matchesSentence(const std::vector<std::string>& files) {
  const auto nameOfFile = [](const std::string& path) { return QFileInfo(qs(path)).fileName(); };
  if (files.empty()) return QObject::tr("No file matches.");
  if (files.size() == 1) return QObject::tr("One file matches: %1").arg(nameOfFile(files.front()));
  return QObject::tr("%1 files match, from %2 to %3.")
      .arg(countText(std::ssize(files)), nameOfFile(files.front()), nameOfFile(files.back()));
}

}  // namespace

void askForFiles(QWidget* parent, const QString& title, const WordsHandler& chosen) {
  (new FilesDialog(parent->window(), title, chosen))->open();
}

void askForPattern(QWidget* parent, const std::string& file, const WordsHandler& chosen) {
  auto* dialog = new QDialog(parent->window());
  dialog->setObjectName("patternDialog");
  dialog->setWindowTitle(QObject::tr("Open a Pattern"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setMinimumWidth(560);
  QLabel* help = plainLabel(QObject::tr(
      "A * stands for any part of a name, as in dump.* or runs/*/final.data. The numbered files of one run become its "
      "frames, and other files become samples of their own."));
  help->setWordWrap(true);
  auto* field = new QLineEdit;
  field->setObjectName("pattern");
  field->setAccessibleName(QObject::tr("Pattern"));
  QLabel* matches = plainLabel({}, "muted");
  matches->setObjectName("patternMatches");
  matches->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* cancel = new QPushButton(QObject::tr("Cancel"));
  auto* open = new QPushButton(QObject::tr("Open"));
  open->setProperty("primary", true);
  auto* layout = new QVBoxLayout(dialog);
  layout->setContentsMargins(16, 16, 16, 16);
  layout->setSpacing(12);
  for (QWidget* part : QList<QWidget*>{help, field, sideBySide({matches, cancel, open})}) layout->addWidget(part);
  open->setDefault(true);

  const auto pattern = [field] { return absolutePattern(field->text(), lastFolder()); };
  QObject::connect(field, &QLineEdit::textChanged, dialog, [=] {
    std::vector<std::string> files = io::filesMatching(pattern().toStdString());
    io::sortNumerically(files);
    matches->setText(matchesSentence(files));
    open->setEnabled(!files.empty());
  });
  QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
  QObject::connect(open, &QPushButton::clicked, dialog, &QDialog::accept);
  QObject::connect(dialog, &QDialog::accepted, parent, [pattern, chosen] { chosen({pattern().toStdString()}); });
  const NumberedFiles numbered = numberedLike(file);
  field->setText(numbered.files.size() > 1 ? QFileInfo(qs(numbered.pattern)).absoluteFilePath()
                                           : QDir(lastFolder()).filePath("*"));
  dialog->open();
}

void askForSampleName(QWidget* parent, Study& study, int id) {
  if (study.find(id) == nullptr) return;
  auto* dialog = new QInputDialog(parent->window());
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->setWindowTitle(QObject::tr("Rename the Sample"));
  dialog->setLabelText(QObject::tr("Its name in the table and the plot; the file keeps its own:"));
  dialog->setTextValue(study.find(id)->title);
  dialog->findChild<QLineEdit*>()->setObjectName("sampleName");
  QObject::connect(dialog, &QInputDialog::textValueSelected, &study,
                   [&study, id](const QString& name) { study.rename(id, name); });
  dialog->open();
}

}  // namespace meander
