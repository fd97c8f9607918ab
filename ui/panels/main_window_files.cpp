// How the main window opens, saves and lets go of the user's work.
#include <QCloseEvent>
#include <QFileInfo>
#include <QMenu>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QSettings>
#include <QStatusBar>
#include <QStyle>

#include <algorithm>

#include "ui/panels/banner.hpp"
#include "ui/panels/dialogs.hpp"
#include "ui/panels/main_window.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/render/view/scene_view.hpp"

namespace meander {
namespace {

constexpr int kRecentFiles = 10;

void rememberRecent(const QString& path) {
  if (path.isEmpty()) return;
  QStringList recent = QSettings().value("recent").toStringList();
  recent.prepend(QFileInfo(path).absoluteFilePath());
  recent.removeDuplicates();
  QSettings().setValue("recent", recent.mid(0, kRecentFiles));
}

/// Accepts local files, as copies so that their source leaves them in place. Returns their paths.
std::vector<std::string> acceptFiles(QDropEvent& event) {
  std::vector<std::string> paths;
  for (const QUrl& url : event.mimeData()->urls()) {
    if (!url.toLocalFile().isEmpty()) paths.push_back(url.toLocalFile().toStdString());
  }
  event.setDropAction(Qt::CopyAction);
  event.setAccepted(!paths.empty());
  return paths;
}

QString lossSentence(const Study& study) {
  const Workspace& workspace = study.workspace;
  if (study.hasUnsavedSamples()) return QObject::tr("Otherwise your changes to the study and its samples are lost.");
  if (std::ranges::all_of(workspace.document.checks(), &FinishedCheck::saved)) {
    return QObject::tr("Otherwise your changes to the settings and the picture are lost.");
  }
  if (!workspace.editor.hasChanges()) return QObject::tr("Otherwise your finished checks are lost.");
  return QObject::tr("Otherwise your finished checks and your changes to the settings and the picture are lost.");
}

QMessageBox* makeSaveQuestion(QWidget* parent, const Study& study) {
  const Workspace& workspace = study.workspace;
  const auto nameOfFile = [](const std::string& path) { return QFileInfo(qs(path)).fileName(); };
  const QString subject = study.samples().size() > 1 ? QObject::tr("these %1 samples").arg(study.samples().size())
                                                     : nameOfFile(workspace.document.path());
  const QString text = workspace.projectPath().empty()
                           ? QObject::tr("Save your work on %1 as a project?").arg(subject)
                           : QObject::tr("Save the changes to %1?").arg(nameOfFile(workspace.projectPath()));
  auto* question = new QMessageBox(QMessageBox::Question, "Meander", text,
                                   QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, parent);
  question->setAttribute(Qt::WA_DeleteOnClose);
  question->setTextFormat(Qt::PlainText);
  question->setInformativeText(lossSentence(study));
  question->setDefaultButton(QMessageBox::Save);
  question->button(QMessageBox::Save)->setProperty("primary", true);
  for (QAbstractButton* button : question->buttons()) {
    button->setIcon({});
    question->style()->unpolish(button);  // The style sheet reads properties only when it polishes.
    question->style()->polish(button);
  }
  // Some desktops word it "Close without Saving", which is wrong where a file is being opened.
  question->button(QMessageBox::Discard)->setText(QObject::tr("&Discard"));
  return question;
}

}  // namespace

void MainWindow::reclaim() {
  if (showsUsersWork()) return;
  emit reclaimed();
  refresh();
}

void MainWindow::open(const Opening& opening, const std::vector<std::string>& more) {
  reclaim();
  study_.open(opening, more);
}

void MainWindow::openWords(const std::vector<std::string>& words) {
  open({words.front()}, {words.begin() + 1, words.end()});
}

void MainWindow::openSample(Opening opening, Example example) {
  try {
    opening.path = builtInSample(example);
  } catch (const Error& error) {
    return banner_->display(qs(error.what()));
  }
  if (!opening.adjust) opening.adjust = [example](Settings& settings) { adjustForExample(example, settings); };
  open(opening);
}

void MainWindow::addRecentMenu(QMenu* file) {
  QMenu* recent = file->addMenu(tr("Open &Recent"));
  recent->setObjectName("recentFiles");
  connect(&workspace_, &Workspace::opened, this, rememberRecent);
  connect(&workspace_, &Workspace::projectSaved, this, rememberRecent);
  connect(file, &QMenu::aboutToShow, this, [this, recent] {
    recent->clear();
    for (const QString& path : QSettings().value("recent").toStringList()) {
      recent->addAction(withoutMnemonic(fontMetrics().elidedText(path, Qt::ElideMiddle, 520)), this,
                        [this, path] { whenSaved([this, path] { open({path.toStdString()}); }); });
    }
    recent->setEnabled(!recent->isEmpty());
  });
}

void MainWindow::showOpenFailure(const Opening& opening, const OpenFailure& failure) {
  const auto ask = [this, opening, failure] { askForReadOptions(this, workspace_, opening, failure); };
  if (failure.unnamed) return ask();
  const QFileInfo file(qs(opening.path));
  const bool mayHelp = file.isFile() && file.size() > 0 && file.suffix() != "meander";
  // The banner waits while the user works on.
  const std::function<void()> askLater = [this, ask, switches = opening.switches] {
    switches ? ask() : whenSaved(ask);
  };
  banner_->display(failure.message, tr("Reading options…"), mayHelp ? askLater : nullptr);
}

void MainWindow::saveProject(bool asNew, const std::function<void()>& then) {
  const auto save = [this, then](const QString& path) {
    if (workspace_.write(path, [&] { study_.save(path.toStdString()); }) && then) then();
  };
  if (!asNew && !workspace_.projectPath().empty()) return save(qs(workspace_.projectPath()));
  askToSave(this, tr("Save Project"), study_.samples().size() > 1 ? "study" : workspace_.suggestedName({}),
            {tr("Meander project (*.meander)")}, save);
}

void MainWindow::whenSaved(const std::function<void()>& proceed) {
  reclaim();
  if (!study_.hasUnsavedWork()) return proceed();
  QMessageBox* question = makeSaveQuestion(this, study_);
  connect(question, &QMessageBox::finished, this, [this, proceed](int answer) {
    if (answer == QMessageBox::Save) saveProject(false, proceed);
    if (answer == QMessageBox::Discard) proceed();
  });
  question->open();
}

void MainWindow::closeEvent(QCloseEvent* event) {
  event->ignore();
  reclaim();
  if (workspace_.document.hasTasks()) {
    closesAfterExports_ = true;
    workspace_.document.setPaused(false);
    statusBar()->showMessage(tr("Closing once the export has finished…"));
  } else if (study_.hasUnsavedWork() && !mayClose_) {
    closesAfterExports_ = false;
    whenSaved([this] {
      mayClose_ = true;
      close();
    });
  } else {
    closesAfterExports_ = false;
    workspace_.document.cancel();
    saveLayout();
    event->accept();
  }
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) { acceptFiles(*event); }

void MainWindow::dropEvent(QDropEvent* event) {
  const std::vector<std::string> paths = acceptFiles(*event);
  if (paths.empty()) return;
  if (study_.samples().size() > 1 && std::ranges::none_of(paths, isProjectFile)) return addSamples(paths);
  whenSaved([this, paths] { openWords(paths); });
}

}  // namespace meander
