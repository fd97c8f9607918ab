#include "ui/panels/widgets/controls.hpp"

#include <QColorDialog>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QPainter>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QToolTip>

#include <cmath>

#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {
namespace {

constexpr int kSliderSteps = 400;

}  // namespace

TextField::TextField(std::function<bool(const QString&)> commit) {
  connect(this, &QLineEdit::editingFinished, this, [this, commit = std::move(commit)] {
    if (!isModified()) return;
    setModified(false);
    const bool accepted = commit(text().trimmed());
    setModified(!accepted);
  });
}

void TextField::display(const QString& text, const QString& placeholder) {
  setPlaceholderText(placeholder);
  const bool moved = std::exchange(shown_, text) != text;
  if ((isModified() && (hasFocus() || !moved)) || text == this->text()) return;
  setText(text);
  if (!hasFocus()) setCursorPosition(0);
}

void TextField::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape && isModified()) return takeBack();
  QLineEdit::keyPressEvent(event);
  // Enter commits this field, and no dialog around it.
  if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) event->accept();
}

NumberField::NumberField(std::function<void(std::optional<double>)> commit)
    : TextField([this, commit = std::move(commit)](const QString& text) {
        const auto value = parseNumber(text);
        if (value || text.isEmpty()) {
          commit(value);
          return true;
        }
        QToolTip::showText(mapToGlobal(rect().bottomLeft()), plainToolTip(tr("“%1” is not a number.").arg(text)), this);
        takeBack();
        return true;
      }) {}

void NumberField::display(std::optional<double> value, const QString& placeholder) {
  TextField::display(value ? numberText(*value, 8) : QString(), placeholder);
}

void NumberField::keepNarrow() { setFixedWidth(fontMetrics().horizontalAdvance("0.0001234") + 14); }

Choice::Choice() {
  setFocusPolicy(Qt::StrongFocus);
  setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
  setMinimumContentsLength(4);
  setMaxVisibleItems(20);
  setItemDelegate(new QStyledItemDelegate(this));
}

void Choice::setItems(const QStringList& items) {
  QStringList present;
  for (int index = 0; index < count(); ++index) present << itemText(index);
  if (present == items) return;
  clear();
  addItems(items);
}

void Choice::wheelEvent(QWheelEvent* event) { hasFocus() ? QComboBox::wheelEvent(event) : event->ignore(); }

Slider::Slider(std::function<void(int, Pace)> moved) : QSlider(Qt::Horizontal) {
  setFocusPolicy(Qt::StrongFocus);
  connect(this, &QSlider::valueChanged, this,
          [this, moved](int position) { moved(position, isSliderDown() ? Pace::Dragging : Pace::Final); });
  connect(this, &QSlider::sliderReleased, this, [this, moved = std::move(moved)] { moved(value(), Pace::Final); });
}

void Slider::display(int position) {
  const QSignalBlocker quiet(this);
  if (!isSliderDown()) setValue(position);
}

void Slider::setMark(std::optional<double> share) {
  if (std::exchange(mark_, share) != share) update();
}

void Slider::paintEvent(QPaintEvent* event) {
  QSlider::paintEvent(event);
  if (!mark_) return;
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(themeColour("amber"));
  const QPointF tip(kHandleWidth / 2.0 + *mark_ * (width() - kHandleWidth), height() / 2.0 + 2);
  painter.drawPolygon(QPolygonF({tip, tip + QPointF(4.5, 8), tip + QPointF(-4.5, 8)}));
}

void Slider::wheelEvent(QWheelEvent* event) { hasFocus() ? QSlider::wheelEvent(event) : event->ignore(); }

void Slider::mousePressEvent(QMouseEvent* event) {
  // A press beside the handle brings the handle there, and the drag goes on from it.
  const int span = width() - kHandleWidth;
  const int x = qRound(event->position().x()) - kHandleWidth / 2;
  const int before = value();
  if (event->button() == Qt::LeftButton &&
      std::abs(x - QStyle::sliderPositionFromValue(minimum(), maximum(), before, span)) > kHandleWidth / 2) {
    display(QStyle::sliderValueFromPosition(minimum(), maximum(), x, span));
  }
  QSlider::mousePressEvent(event);
  if (value() != before) emit valueChanged(value());
}

NumberSlider::NumberSlider(const QString& name, const std::function<void(std::optional<double>, Pace)>& commit)
    : slider_(new Slider([this, commit](int position, Pace pace) {
        // To the decimal that tells two positions apart.
        const double step = (state_.high - state_.low) / kSliderSteps;
        const double unit = std::pow(10, std::floor(std::log10(step)));
        commit(numberText(std::round((state_.low + position * step) / unit) * unit, 10).toDouble(), pace);
      })),
      field_(new NumberField([commit](std::optional<double> value) { commit(value, Pace::Final); })) {
  slider_->setRange(0, kSliderSteps);
  slider_->setSingleStep(4);
  slider_->setPageStep(40);
  slider_->setMinimumHeight(22);  // With room for a mark.
  slider_->setObjectName(name + "Slider");
  field_->setObjectName(name);
  field_->keepNarrow();

  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(8);
  layout->addWidget(slider_);
  layout->addWidget(field_);
}

void NumberSlider::display(const State& state) {
  if (!slider_->isSliderDown()) state_ = state;
  const bool usable = state_.high > state_.low;
  slider_->setEnabled(usable);
  const double share = usable ? (state.value.value_or(state.fallback) - state_.low) / (state_.high - state_.low) : 0;
  slider_->display(qRound(std::clamp(share, 0.0, 1.0) * kSliderSteps));
  slider_->setMark(usable && state_.mark ? std::optional((*state_.mark - state_.low) / (state_.high - state_.low))
                                         : std::nullopt);
  field_->display(state.value, state.fallback != 0 || state.zeroIsDefault ? numberText(state.fallback, 4) : QString());
}

Segments::Segments(const QString& name, const QStringList& titles, std::function<void(int)> chosen) {
  setObjectName("segments");
  auto* layout = new QHBoxLayout(this);
  layout->setContentsMargins(2, 2, 2, 2);
  layout->setSpacing(0);
  for (int index = 0; index < titles.size(); ++index) {
    auto* segment = new QToolButton;
    segment->setObjectName(name + QString::number(index));
    segment->setText(titles[index]);
    segment->setCheckable(true);
    segment->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    segment->setMinimumHeight(20);
    group_.addButton(segment, index);
    layout->addWidget(segment);
  }
  connect(&group_, &QButtonGroup::idClicked, this, std::move(chosen));
}

void Segments::display(int index) {
  group_.setExclusive(false);
  for (QAbstractButton* segment : group_.buttons()) segment->setChecked(group_.id(segment) == index);
  group_.setExclusive(true);
}

QIcon swatchIcon(const QColor& colour) {
  QPixmap image(48, 48);
  image.fill(Qt::transparent);
  QPainter painter(&image);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colour.darker(135), 2.5));
  painter.setBrush(colour);
  painter.drawEllipse(image.rect().adjusted(4, 4, -4, -4));
  painter.end();
  return image;
}

ColourButton::ColourButton(std::function<void(const QColor&)> chosen) {
  connect(this, &QToolButton::clicked, this, [this, chosen = std::move(chosen)] {
    auto* dialog = new QColorDialog(colour_, window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    connect(dialog, &QColorDialog::colorSelected, this, chosen);
    dialog->open();
  });
}

void ColourButton::display(const QColor& colour) {
  if (std::exchange(colour_, colour) != colour) setIcon(swatchIcon(colour));
}

QToolButton* iconButton(const QString& icon, const QString& title, const std::function<void()>& clicked) {
  auto* button = new QToolButton;
  button->setIcon(themedIcon(icon));
  button->setText(title);
  button->setToolTip(title);
  button->setAccessibleName(title);
  QObject::connect(button, &QToolButton::clicked, button, clicked);
  return button;
}

QWidget* sideBySide(const QList<QWidget*>& widgets, bool even) {
  auto* row = new QWidget;
  auto* layout = new QHBoxLayout(row);
  layout->setContentsMargins({});
  layout->setSpacing(6);
  for (QWidget* widget : widgets) layout->addWidget(widget, even || widget == widgets.front() ? 1 : 0);
  return row;
}

}  // namespace meander
