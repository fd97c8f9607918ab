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

/// A dash for each page, grouped by step. A click goes there.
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
    for (const auto& [place, area] : dashes()) {
      const double inset = place == tour_.place() ? 2 : 5;
      painter.setBrush(themeColour(place <= tour_.place() ? "accent" : "outline"));
      painter.drawRoundedRect(area.adjusted(0, inset, -1, -inset), 1.5, 1.5);
    }
  }

  void mousePressEvent(QMouseEvent* event) override { tour_.goTo(placeAt(event->position().x())); }

  bool event(QEvent* event) override {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const Place place = placeAt(help->x());
    const Step& step = tour_.script().steps[place.step];
    QToolTip::showText(help->globalPos(), plainToolTip(step.pages[place.page].title, step.title), this);
    return true;
  }

 private:
  std::map<Place, QRectF> dashes() const {
    constexpr double kGap = 4;
    const std::vector<Step>& steps = tour_.script().steps;
    double pages = 0;
    for (const Step& step : steps) pages += static_cast<double>(step.pages.size());
    const double each = (width() - kGap * static_cast<double>(steps.size() - 1)) / pages;
    std::map<Place, QRectF> all;
    double left = 0;
    for (int step = 0; step < std::ssize(steps); ++step, left += kGap) {
      for (int page = 0; page < std::ssize(steps[step].pages); ++page, left += each) {
        all[{step, page}] = QRectF(left, 0, each, height());
      }
    }
    return all;
  }

  Place placeAt(double x) const {
    const auto all = dashes();
    return std::ranges::min_element(all, {}, [x](const auto& dash) { return std::abs(dash.second.center().x() - x); })
        ->first;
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
  for (const Step& step : tour_.script().steps) titles << QString("%1. %2").arg(titles.size() + 1).arg(step.title);
  steps_->setObjectName("tourSteps");
  steps_->setAccessibleName(tr("Step"));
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
  if (const QString name = tour_.ownFileName(); !name.isEmpty()) {
    const QString own = withoutMnemonic(fontMetrics().elidedText(name, Qt::ElideMiddle, sizeHint().width() / 2));
    source_ =
        new Segments("tourSource", {tr("Tour's samples"), own}, [this](int index) { tour_.setOnOwnFile(index == 1); });
    source_->setToolTip(
        plainToolTip(tr("What the tour runs on. Your own work is set aside, and comes back untouched.")));
    layout->addWidget(source_);
  }
  return frame;
}

QWidget* Panel::footer(const std::function<void()>& leave) {
  back_->setObjectName("tourBack");
  back_->setToolTip(tr("Back (Ctrl+Page Up)"));
  replay_->setObjectName("tourReplay");
  replay_->setToolTip(tr("Run this page again"));
  next_->setObjectName("tourNext");
  next_->setToolTip(tr("Go on (Ctrl+Page Down)"));
  next_->setProperty("primary", true);
  next_->setMinimumWidth(fontMetrics().horizontalAdvance('0') * 13);
  connect(back_, &QPushButton::clicked, &tour_, &Tour::back);
  connect(replay_, &QPushButton::clicked, &tour_, &Tour::replay);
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
  layout->addWidget(next_);
  return frame;
}

void Panel::refresh() {
  steps_->setCurrentIndex(tour_.place().step);
  progress_->update();
  if (source_ != nullptr) source_->display(tour_.showsOwnFile() ? 1 : 0);
  page_->refresh();
  back_->setEnabled(tour_.place() != Place{});
  replay_->setVisible(tour_.pageContent().animated);
  next_->setText(tour_.asking() ? tr("Show me") : tour_.atEnd() ? tr("Finish") : tr("Next"));
}

void Panel::changeEvent(QEvent* event) {
  // The text holds the theme's colours.
  if (event->type() == QEvent::StyleChange) QTimer::singleShot(0, this, &Panel::refresh);
  QFrame::changeEvent(event);
}

}  // namespace meander::tour
