#include "ui/tour/guide.hpp"

#include <QDockWidget>
#include <QMenu>
#include <QSettings>
#include <QToolBar>

#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"
#include "ui/render/view/scene_view.hpp"
#include "ui/tour/panel.hpp"

namespace meander::tour {
namespace {

constexpr const char* kOfferedKey = "tour/offered";

}  // namespace

Guide::Guide(MainWindow& window) : window_(window), borrowedWindow_(std::make_unique<BorrowedWindow>(window)) {
  auto* action = new QAction(themedIcon("play"), tr("Guided &Tour"), &window);
  action->setObjectName("startTour");
  action->setShortcut(tr("Shift+F1"));
  auto* help = window.findChild<QMenu*>("helpMenu");
  help->insertAction(help->actions().front(), action);
  connect(action, &QAction::triggered, this, [this] { start(); });
  connect(&window, &MainWindow::reclaimed, this, &Guide::leave);
  connect(&window.workspace(), &Workspace::changed, this, &Guide::startIfReady);
}

Guide::~Guide() = default;

void Guide::offerOnce() {
  if (QSettings().value(kOfferedKey).toBool()) return;
  QSettings().setValue(kOfferedKey, true);
  offer_ = std::make_unique<QToolBar>();
  offer_->setObjectName("tourOffer");
  offer_->setMovable(false);
  QLabel* words =
      plainLabel(tr("New to tortuosity? A five-minute tour explains it, and ends with your own number and figure."));
  words->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* accept = new QPushButton(tr("Take the tour"));
  accept->setObjectName("acceptTour");
  accept->setProperty("primary", true);
  auto* decline = new QPushButton(tr("Not now"));
  decline->setObjectName("declineTour");
  connect(accept, &QPushButton::clicked, this, [this] { start(); });
  connect(decline, &QPushButton::clicked, this, [this] {
    offer_->hide();
    emit window_.workspace().announced(tr("The tour waits in the Help menu"));
  });
  QWidget* row = sideBySide({words, accept, decline});
  row->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  offer_->addWidget(row);
  window_.addToolBarBreak();
  window_.addToolBar(offer_.get());
}

void Guide::start(bool onOwnFile) {
  if (tour_) return;
  QSettings().setValue(kOfferedKey, true);
  if (offer_) offer_->hide();
  wanted_ = true;
  onOwnFile_ = onOwnFile;
  startIfReady();
}

void Guide::startIfReady() {
  if (!wanted_ || !borrowedWindow_->canBorrow()) return;
  wanted_ = false;
  tour_ = std::make_unique<Tour>(window_, *borrowedWindow_, onOwnFile_, tempo_);
  dock_ = std::make_unique<QDockWidget>();
  dock_->setFeatures(QDockWidget::NoDockWidgetFeatures);
  dock_->setTitleBarWidget(new QWidget);
  dock_->setWidget(new Panel(*tour_, window_, [this] { leave(); }));
  window_.addDockWidget(Qt::LeftDockWidgetArea, dock_.get());
  dock_->widget()->setFocus();
}

void Guide::leave() {
  wanted_ = false;
  if (!tour_) return;
  window_.view().setFocus();
  dock_.reset();
  tour_.reset();
  borrowedWindow_->handBack();
}

}  // namespace meander::tour
