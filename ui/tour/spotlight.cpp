#include "ui/tour/spotlight.hpp"

#include <QPainter>
#include <QScrollArea>

#include "ui/panels/sidebar/section.hpp"
#include "ui/render/scene/appearance.hpp"

namespace meander::tour {
namespace {

constexpr int kHalo = 5;

}  // namespace

Spotlight::Spotlight(QWidget& window) : QWidget(&window) {
  setObjectName("tourSpotlight");
  setAttribute(Qt::WA_TransparentForMouseEvents);
  hide();
  timer_.setInterval(100);
  connect(&timer_, &QTimer::timeout, this, &Spotlight::follow);
}

void Spotlight::aimAt(QWidget* control) {
  target_ = control;
  scrolled_ = false;
  hide();
  control != nullptr ? timer_.start() : timer_.stop();
  for (QWidget* outer = control; outer != nullptr; outer = outer->parentWidget()) {
    if (auto* section = dynamic_cast<Section*>(outer)) section->setOpen(true);
  }
}

void Spotlight::follow() {
  if (target_ == nullptr || !target_->isVisible()) return hide();
  QRect seen(target_->mapTo(parentWidget(), QPoint()), target_->size());
  for (QWidget* outer = target_->parentWidget(); outer != parentWidget(); outer = outer->parentWidget()) {
    auto* scroller = qobject_cast<QScrollArea*>(outer);
    if (scroller != nullptr && !std::exchange(scrolled_, true)) return scroller->ensureWidgetVisible(target_, 0, 80);
    seen &= QRect(outer->mapTo(parentWidget(), QPoint()), outer->size());
  }
  setGeometry(seen.adjusted(-kHalo, -kHalo, kHalo, kHalo) & parentWidget()->rect());
  setVisible(!seen.isEmpty());
  raise();
}

void Spotlight::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  QColor glow = render::kAccent;
  glow.setAlpha(55);
  for (const QPen& pen : {QPen(glow, kHalo), QPen(render::kAccent, 1.8)}) {
    painter.setPen(pen);
    painter.drawRoundedRect(QRectF(rect()).adjusted(2.5, 2.5, -2.5, -2.5), 7, 7);
  }
}

QWidget* findControl(const QWidget& window, const QString& name) {
  if (name.isEmpty()) return nullptr;
  for (const char* suffix : {"Slider", "0"}) {
    if (const auto* part = window.findChild<QWidget*>(name + suffix)) return part->parentWidget();
  }
  return window.findChild<QWidget*>(name);
}

}  // namespace meander::tour
