#include "ui/tour/panel.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QShortcut>
#include <QToolTip>
#include <QVBoxLayout>

#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander::tour {
namespace {

/// A dash for each page of the step. A click goes there.
class PageStrip : public QWidget {
 public:
  explicit PageStrip(Tour& tour) : tour_(tour) {
    setObjectName("tourProgress");
    setFixedHeight(14);
    setCursor(Qt::PointingHandCursor);
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (int page = 0; page < std::ssize(pages()); ++page) {
      const double inset = page == tour_.place().page ? 3 : 5;
      painter.setBrush(themeColour(page <= tour_.place().page ? "accent" : "outline"));
      painter.drawRoundedRect(QRectF(page * dashWidth(), inset, dashWidth() - 4, height() - 2 * inset), 2, 2);
    }
  }

  void mousePressEvent(QMouseEvent* event) override { tour_.goTo({tour_.place().step, pageAt(event->position().x())}); }

  bool event(QEvent* event) override {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(pages()[pageAt(help->x())].title), this);
    return true;
  }

 private:
  const std::vector<Page>& pages() const { return tour_.script().steps[tour_.place().step].pages; }
  double dashWidth() const { return width() / static_cast<double>(pages().size()); }
  int pageAt(double x) const {
    return std::clamp(static_cast<int>(x / dashWidth()), 0, static_cast<int>(pages().size()) - 1);
  }

  Tour& tour_;
};

}  // namespace

Panel::Panel(Tour& tour, const QObject& commands, const std::function<void()>& leave)
    : tour_(tour),
      steps_(new Choice),
      progress_(new PageStrip(tour)),
      page_(new PageView(tour, commands)),
      back_(new QPushButton(tr("Back"))),
      replay_(new QPushButton(themedIcon("again"), tr("Again"))),
      finish_(new QPushButton(tr("Finish"))),
      next_(new QPushButton) {
  setObjectName("tourPanel");
  setAccessibleName(tr("Guided tour"));
  setMinimumWidth(sizeHint().width() * 9 / 10);
  const auto leaveSoon = [this, leave] { QTimer::singleShot(0, window(), leave); };
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(header(leaveSoon));
  layout->addWidget(page_, 1);
  layout->addWidget(footer(leaveSoon));
  connect(&tour, &Tour::changed, this, &Panel::refresh);
  refresh();
  setFocusProxy(next_);
}

QSize Panel::sizeHint() const { return {fontMetrics().horizontalAdvance('0') * 53, 400}; }

QWidget* Panel::header(const std::function<void()>& leave) {
  QStringList titles;
  for (const Step& step : tour_.script().steps) titles << step.title;
  steps_->setObjectName("tourSteps");
  steps_->setAccessibleName(tr("Chapter"));
  steps_->setItems(titles);
  steps_->setMaxVisibleItems(static_cast<int>(titles.size()));
  connect(steps_, &QComboBox::activated, this, [this](int step) { tour_.goTo({step, 0}); });
  QToolButton* close = iconButton("close", tr("Leave the tour"), leave);
  close->setObjectName("tourLeave");

  auto* frame = new QFrame;
  frame->setObjectName("tourHeader");
  auto* layout = new QVBoxLayout(frame);
  layout->setContentsMargins(16, 10, 12, 8);
  layout->addWidget(sideBySide({steps_, close}));
  layout->addWidget(progress_);
  source_ = new Segments("tourSource", {tr("Tour's samples"), tr("Your file")},
                         [this](int index) { tour_.setOnOwnFile(index == 1); });
  source_->setToolTip(
      plainToolTip(tr("What the chapters run on. Your own work is set aside, and comes back untouched.")));
  layout->addWidget(source_);
  return frame;
}

QWidget* Panel::footer(const std::function<void()>& leave) {
  back_->setObjectName("tourBack");
  back_->setToolTip(tr("Back (Ctrl+Page Up)"));
  replay_->setObjectName("tourReplay");
  replay_->setToolTip(tr("Run this page again"));
  finish_->setObjectName("tourFinish");
  next_->setObjectName("tourNext");
  next_->setToolTip(tr("Go on (Ctrl+Page Down)"));
  next_->setProperty("primary", true);
  next_->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 13);
  connect(back_, &QPushButton::clicked, &tour_, &Tour::back);
  connect(replay_, &QPushButton::clicked, &tour_, &Tour::replay);
  connect(finish_, &QPushButton::clicked, this, leave);
  connect(next_, &QPushButton::clicked, this, [this, leave] { tour_.atEnd() ? leave() : tour_.next(); });
  new QShortcut(tr("Ctrl+PgUp"), back_, back_, &QPushButton::click);
  new QShortcut(tr("Ctrl+PgDown"), next_, next_, &QPushButton::click);

  auto* frame = new QFrame;
  frame->setObjectName("tourFooter");
  auto* layout = new QHBoxLayout(frame);
  layout->setContentsMargins(16, 8, 16, 8);
  layout->addWidget(back_);
  layout->addStretch();
  layout->addWidget(replay_);
  layout->addWidget(finish_);
  layout->addWidget(next_);
  return frame;
}

void Panel::refresh() {
  steps_->setCurrentIndex(tour_.place().step);
  progress_->update();
  const bool inChapter = tour_.place().step > Script::kMenu;
  const QString own = fontMetrics().elidedText(tour_.ownFileName(), Qt::ElideMiddle, sizeHint().width() / 2);
  progress_->setVisible(!tour_.atEnd());
  source_->setVisible(inChapter && !own.isEmpty());
  source_->button(1)->setText(withoutMnemonic(own));
  source_->display(tour_.showsOwnFile() ? 1 : 0);
  page_->refresh();
  back_->setEnabled(tour_.place() != Place{});
  replay_->setVisible(tour_.pageContent().animated);
  next_->setText(nextTitle());
  finish_->setVisible(!inChapter && !tour_.atEnd() && tour_.atEndOfStep());
}

QString Panel::nextTitle() const {
  if (tour_.asking()) return tr("Show me");
  if (tour_.atEnd()) return tr("Finish");
  if (!tour_.atEndOfStep()) return tr("Next");
  return tour_.place().step == Script::kRoute ? tr("Learn more") : tr("Chapters");
}

void Panel::changeEvent(QEvent* event) {
  // The text holds the theme's colours.
  if (event->type() == QEvent::StyleChange) QTimer::singleShot(0, this, &Panel::refresh);
  QFrame::changeEvent(event);
}

}  // namespace meander::tour
