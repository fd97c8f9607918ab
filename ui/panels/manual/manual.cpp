#include "ui/panels/manual/manual.hpp"

#include <QCoreApplication>
#include <QDialog>
#include <QDir>
#include <QGridLayout>
#include <QListWidget>
#include <QRegularExpression>
#include <QShortcut>

#include "ui/panels/manual/manual_view.hpp"
#include "ui/panels/widgets/controls.hpp"

namespace meander {
namespace {

const QString kFirstPage = "window.md";

struct ManualPage {
  QString path;
  QString text;

  QString title() const {
    return QRegularExpression("^# (.*)", QRegularExpression::MultilineOption).match(text).captured(1);
  }
};

QString textOfFile(const QString& path) {
  QFile file(path);
  return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// In the order of the table in the README beside the folder; any others follow.
std::vector<ManualPage> pagesIn(const QDir& folder) {
  QStringList names;
  const QString readme = textOfFile(QFileInfo(folder.path()).dir().filePath("README.md"));
  for (const auto& link : QRegularExpression(R"(\n\| \[[^\]]*\]\(docs/([\w-]+\.md)\))").globalMatch(readme))
    names << link.captured(1);
  names += folder.entryList({"*.md"}, QDir::Files);
  names.removeDuplicates();
  std::vector<ManualPage> pages;
  for (const QString& name : std::as_const(names)) {
    if (folder.exists(name)) pages.push_back({folder.filePath(name), textOfFile(folder.filePath(name))});
  }
  return pages;
}

class ManualWindow : public QDialog {
 public:
  ManualWindow(QWidget* parent, const QDir& folder) : QDialog(parent, Qt::Window), pages_(pagesIn(folder)) {
    setObjectName("manualWindow");
    setWindowTitle(tr("Meander's Manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    view_->setObjectName("manualPage");
    view_->setAccessibleName(tr("Page"));
    list_->setObjectName("manualPages");
    list_->setAccessibleName(tr("Pages"));
    list_->setFrameShape(QFrame::NoFrame);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const ManualPage& page : pages_) {
      auto* item = new QListWidgetItem(page.title(), list_);
      item->setToolTip(page.title());
      item->setSizeHint({1, fontMetrics().height() + 8});
    }
    search_->setObjectName("manualSearch");
    search_->setAccessibleName(tr("Search the manual"));
    search_->setPlaceholderText(tr("Search"));
    search_->setClearButtonEnabled(true);
    back_->setObjectName("manualBack");

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    QWidget* tools = sideBySide({search_, back_});
    tools->setContentsMargins(8, 8, 8, 8);
    for (QWidget* part : QList<QWidget*>{tools, list_}) part->setFixedWidth(fontMetrics().horizontalAdvance('0') * 32);
    grid->addWidget(tools, 0, 0);
    grid->addWidget(list_, 1, 0);
    grid->addWidget(view_, 0, 1, 2, 1);

    connect(list_, &QListWidget::currentRowChanged, this, &ManualWindow::showPage);
    connect(search_, &QLineEdit::textChanged, this, &ManualWindow::search);
    connect(search_, &QLineEdit::returnPressed, this, [this] { view_->mark(search_->text(), true); });
    new QShortcut(QKeySequence::Find, this, this, [this] {
      search_->setFocus();
      search_->selectAll();
    });
    resize(QSize(1080, 760).boundedTo(parent->size()));
    view_->turnTo(QUrl::fromLocalFile(folder.filePath(kFirstPage)));
  }

 private:
  void followPage() {
    const QSignalBlocker quiet(list_);
    const auto page = std::ranges::find(pages_, view_->pagePath(), &ManualPage::path);
    list_->setCurrentRow(page != pages_.end() ? static_cast<int>(page - pages_.begin()) : -1);
    back_->setEnabled(view_->canTurnBack());
  }

  void showPage(int row) {
    if (row < 0) return;
    view_->turnTo(QUrl::fromLocalFile(pages_[row].path));
    view_->mark(search_->text());
  }

  /// Lists the pages that hold the words. Unless the shown one does, it turns to the one that has them most often.
  void search(const QString& words) {
    std::vector<qsizetype> hits;
    hits.reserve(pages_.size());
    const int shown = list_->currentRow();
    for (const ManualPage& page : pages_) {
      hits.push_back(page.text.simplified().count(words, Qt::CaseInsensitive));
      list_->setRowHidden(static_cast<int>(hits.size()) - 1, hits.back() == 0);
    }
    const auto best = std::ranges::max_element(hits);
    if (*best > 0 && (shown < 0 || hits[shown] == 0)) list_->setCurrentRow(static_cast<int>(best - hits.begin()));
    view_->mark(words);
  }

  std::vector<ManualPage> pages_;
  ManualView* view_ = new ManualView([this] { followPage(); });
  QToolButton* back_ = iconButton("previous", tr("Back"), [this] { view_->turnBack(); });
  QListWidget* list_ = new QListWidget;
  QLineEdit* search_ = new QLineEdit;
};

}  // namespace

QString manualFolder(const QString& programFolder) {
  // A build tree has the same layout as an installed one, with its tests one level further down.
  for (const char* up : {"/", "/../"}) {
    const QDir folder(QDir::cleanPath(programFolder + up + MEANDER_PROGRAMS_TO_MANUAL));
    if (folder.exists(kFirstPage)) return folder.path();
  }
  return {};
}

bool showManual(QWidget* parent) {
  auto* window = parent->findChild<QDialog*>("manualWindow");
  if (window == nullptr || window->isHidden()) {
    const QString folder = manualFolder(QCoreApplication::applicationDirPath());
    if (folder.isEmpty()) return false;
    window = new ManualWindow(parent, folder);
  }
  window->show();
  window->raise();
  window->activateWindow();
  return true;
}

}  // namespace meander
