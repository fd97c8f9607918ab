#include "ui/panels/export/export_form.hpp"

#include <QSettings>

#include "ui/panels/widgets/text.hpp"
#include "ui/render/view/figure.hpp"

namespace meander {

ExportForm::ExportForm(QString group, const QSizeF& defaultSize, std::function<void()> changed)
    : group_(std::move(group)), changed_(std::move(changed)), locked_(remembered("locked", true).toBool()) {
  sides = remembered("size", defaultSize).toSizeF();
  if (sides.isEmpty()) sides = defaultSize;
  aspect_ = sides.width() / sides.height();
}

void ExportForm::remember() const {
  store("size", sides);
  store("locked", locked_);
}

void ExportForm::addSides(const Getter<double>& scale, const Getter<bool>& inMillimetres) {
  for (const bool isWidth : {true, false}) {
    const auto get = [=, this] {
      const double length = scale() * (isWidth ? sides.width() : sides.height());
      return inMillimetres() ? std::round(10 * length) / 10 : std::round(length);
    };
    const auto set = [=, this](std::optional<double> length) {
      if (length) setSide(isWidth, std::clamp(*length / scale(), 0.0, 1e6));
      edited();
    };
    const QString title = isWidth ? tr("Width") : tr("Height");
    QLabel* label = addRow(title, number(isWidth ? "figureWidth" : "figureHeight", get, set));
    onRefresh([=] { label->setText(inMillimetres() ? tr("%1 (mm)").arg(title) : title); });
  }
  const auto lock = [this](bool locked) {
    locked_ = locked;
    edited();
  };
  addRow(tr("Aspect ratio"),
         check(
             "lockAspect", tr("Locked"), [this] { return locked_; }, lock),
         tr("While it is locked, the height follows the width, and the width the height."));
}

void ExportForm::setSide(bool isWidth, double length) {
  if (locked_) {
    sides = isWidth ? QSizeF(length, length / aspect_) : QSizeF(length * aspect_, length);
    return;
  }
  (isWidth ? sides.rwidth() : sides.rheight()) = length;
  if (!sides.isEmpty()) aspect_ = sides.width() / sides.height();
}

std::function<void(int)> ExportForm::setterOf(int& index) {
  return [this, &index](int chosen) {
    index = chosen;
    edited();
  };
}

void ExportForm::edited() {
  refresh();
  changed_();
}

QVariant ExportForm::remembered(const char* name, const QVariant& fallback) const {
  return QSettings().value(group_ + '/' + name, fallback);
}

void ExportForm::store(const char* name, const QVariant& value) const {
  QSettings().setValue(group_ + '/' + name, value);
}

QString ExportForm::problemWithPixels(const QSize& pixels) {
  const auto [least, most] = std::minmax({pixels.width(), pixels.height()});
  if (least >= render::kSmallestFigureSide && most <= render::kLargestFigureSide) return {};
  return tr("Each side must be between %1 and %2 pixels.")
      .arg(render::kSmallestFigureSide)
      .arg(countText(render::kLargestFigureSide));
}

}  // namespace meander
