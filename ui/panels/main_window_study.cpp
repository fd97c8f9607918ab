// The main window's commands for several samples, and for files that change.
#include <QApplication>
#include <QFileInfo>
#include <QMenuBar>
#include <QVBoxLayout>

#include "core/io/file_names.hpp"
#include "ui/document/gathering.hpp"
#include "ui/panels/banner.hpp"
#include "ui/panels/drawer/drawer.hpp"
#include "ui/panels/main_window.hpp"
#include "ui/panels/study/comparison.hpp"
#include "ui/panels/study/offer_bar.hpp"
#include "ui/panels/study/study_dialogs.hpp"
#include "ui/panels/study/study_page.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/render/view/figure.hpp"

namespace meander {

void MainWindow::addStudyMenu() {
  QMenu* menu = menuBar()->addMenu(tr("S&tudy"));
  const auto isOpen = [this] { return study_.shown() != nullptr && showsUsersWork(); };
  const auto hasSeveral = [this] { return study_.samples().size() > 1 && showsUsersWork(); };
  const auto add = [&](const QString& name, const QString& title, const QString& keys, const QString& icon,
                       const std::function<bool()>& condition, const std::function<void()>& act) {
    // A command is disabled only in the turn after its condition has ceased to hold.
    QAction* action = command(menu, name, title, keys, icon, [condition, act] {
      if (condition()) act();
    });
    enableIf(action, condition);
    return action;
  };
  command(menu, "addSamples", tr("&Add Samples…"), tr("Ctrl+Shift+O"), "add", [this] {
    askForFiles(this, tr("Add Samples"), [this](const std::vector<std::string>& words) { addSamples(words); });
  });
  add("duplicateSample", tr("&Duplicate Sample"), tr("Ctrl+D"), "copy", isOpen, [this] { study_.duplicate(); });
  add("renameSample", tr("Re&name Sample…"), tr("F2"), {}, isOpen,
      [this] { askForSampleName(this, study_, study_.shown()->id); });
  add("removeSample", tr("&Remove Sample"), {}, {}, hasSeveral, [this] { study_.remove(study_.shown()->id); });
  const auto isSeries = [this, isOpen] {
    const Document& document = workspace_.document;
    return isOpen() && document.frameCount() > 1 && document.structure() &&
           document.structure()->frame->file != document.path();
  };
  add("splitSeries", tr("Split Series &into Samples"), {}, {}, isSeries, [this] { study_.split(); });
  menu->addSeparator();
  add("previousSample", tr("&Previous Sample"), tr("Ctrl+PgUp"), "previous", hasSeveral,
      [this] { study_.showNext(-1); });
  add("nextSample", tr("Ne&xt Sample"), tr("Ctrl+PgDown"), "next", hasSeveral, [this] { study_.showNext(1); });
  const auto showBeside = [this](bool on) {
    const std::vector<Study::Sample>& samples = study_.samples();
    if (samples.empty()) return;
    study_.showBeside(on ? &samples[(study_.shown() - samples.data() + 1) % samples.size()] : nullptr);
  };
  enableIf(toggle(
               menu, "sideBySide", tr("&Side by Side"), tr("Ctrl+\\"), {},
               [this] { return study_.beside() != nullptr; }, showBeside),
           hasSeveral);
  const auto exportBoth = [this] {
    askToSave(this, tr("Export Both Views"), "side-by-side", imageFilters(), [this](const QString& path) {
      workspace_.write(path, [&] { render::writeImage(comparison_->figure(), path); });
    });
  };
  add(
      "exportBoth", tr("&Export Both Views…"), {}, "figure", [this] { return comparison_->workspace() != nullptr; },
      exportBoth);
  menu->addSeparator();
  add("applyToAll", tr("Apply Settings to A&ll"), tr("Ctrl+Shift+Return"), {}, hasSeveral, [this] {
    study_.applySettingsToAll([this](const Study::Sample& sample) {
      return results_.of(sample) != nullptr && results_.of(sample)->lacksTopology;
    });
  });
  add("showStudy", tr("&Table and Plot"), tr("Ctrl+Shift+T"), "table", isOpen, [this] { showStudyPage(); });
  menu->addSeparator();
  QAction* undo = add(
      "undoStudy", tr("&Undo"), {}, "undo", [this] { return !study_.undoName().isEmpty() && showsUsersWork(); },
      [this] { study_.undo(); });
  commandUpdates_.emplace_back(
      [this, undo] { undo->setText(tr("&Undo %1").arg(withoutMnemonic(study_.undoName())).trimmed()); });
}

void MainWindow::addReloadCommands(QMenu* file) {
  const auto isOpen = [this] { return workspace_.document.isOpen() && showsUsersWork(); };
  const auto reload = [this] {
    if (!showsUsersWork()) return;
    workspace_.document.reload(Reload::Afresh, [this](const QString& message) { emit workspace_.failed(message); });
    comparison_->reload();
    results_.forget();
  };
  enableIf(command(file, "reload", tr("Re&load"), tr("Ctrl+R"), "again", reload), isOpen);
  enableIf(toggle(
               file, "follow", tr("Follow a Running Simulatio&n"), tr("Ctrl+Shift+R"), {},
               [this] { return follower_.following(); }, [this](bool on) { setFollowing(on); }),
           isOpen);
}

void MainWindow::setFollowing(bool following) {
  follower_.setFollowing(following);
  comparison_->setFollowing(following);
  Document& document = workspace_.document;
  if (following && document.frameCount()) document.setFrame(*document.frameCount() - 1);
  workspace_.tellPanels();
}

void MainWindow::connectStudy() {
  drawer_->addPage(makeStudyPage(study_, results_));
  connect(comparison_, &Comparison::sceneChanged, this, &MainWindow::showScene);
  connect(comparison_, &Comparison::filesRead, &results_, &StudyResults::noteFiles);
  connect(&study_, &Study::gathered, this, &MainWindow::showStudyPage);
  connect(&study_, &Study::replaced, this, [this] { setFollowing(false); });
  connect(&follower_, &Follower::failed, this, [this](const QString& message) {
    emit workspace_.announced(tr("Waiting for the file: %1").arg(asSentence(message)));
  });
  connect(&workspace_.document, &Document::reloaded, this, [this] {
    if (!follower_.following()) emit workspace_.announced(tr("Reloaded %1").arg(study_.shown()->title));
  });
  OfferBar* series = addOfferBar("series");
  connect(&workspace_.document, &Document::opened, series, &QWidget::hide);
  connect(&workspace_.presenter, &Presenter::firstScene, this, [this, series] { offerSeries(*series); });
}

void MainWindow::showStudyPage() {
  // One sample has a table only over its frames.
  if (study_.samples().size() == 1) {
    TableOptions options = study_.tableOptions();
    options.allFrames = true;
    study_.setTableOptions(options);
  }
  drawer_->offerPages();
  drawer_->setPage("study");
  drawer_->setOpen(true);
}

void MainWindow::offerSeries(OfferBar& bar) {
  const std::string& path = workspace_.document.path();
  const bool isOneFile = QFileInfo(qs(path)).isFile() && workspace_.presenter.parts().structure->frame->file == path;
  if (!showsUsersWork() || study_.samples().size() != 1 || !workspace_.projectPath().empty() || !isOneFile) return;
  const NumberedFiles numbered = numberedLike(path);
  if (numbered.files.size() < 2) return;
  const auto openAll = [this, numbered] {
    // The pattern also takes in the files that are yet to be written.
    const bool fits = io::filesMatching(numbered.pattern).size() == numberedLike(numbered.files.front()).files.size();
    const std::vector<std::string> words = fits ? std::vector{numbered.pattern} : numbered.files;
    const auto keepSettings = [settings = workspace_.settings()](Settings& next) { next = settings; };
    whenSaved([this, words, keepSettings] { open({words.front(), keepSettings}, {words.begin() + 1, words.end()}); });
  };
  bar.offer(
      tr("%1 is one of %2 numbered files.").arg(QFileInfo(qs(path)).fileName(), countText(std::ssize(numbered.files))),
      {tr("Open them all"), openAll}, {tr("Not now")});
}

OfferBar* MainWindow::addOfferBar(const QString& name) {
  auto* bar = new OfferBar(name);
  static_cast<QVBoxLayout*>(banner_->parentWidget()->layout())->insertWidget(0, bar);
  return bar;
}

void MainWindow::addSamples(const std::vector<std::string>& words) {
  reclaim();
  study_.add(words);
}

bool MainWindow::mayReload() const {
  // A dialog, such as for a movie, counts on the frames staying as they are.
  return showsUsersWork() && QApplication::activeModalWidget() == nullptr;
}

}  // namespace meander
