#include "ui/panels/widgets/form.hpp"

#include "ui/panels/widgets/text.hpp"

namespace meander {

Form::Form() : grid_(new QGridLayout(this)) {
  grid_->setContentsMargins({});
  grid_->setHorizontalSpacing(8);
  grid_->setVerticalSpacing(6);
  grid_->setColumnMinimumWidth(0, fontMetrics().horizontalAdvance("Dense sample") + 2);
  grid_->setColumnStretch(1, 1);
}

void Form::refresh() {
  for (const auto& update : updates_) update();
}

QLabel* Form::addRow(const QString& label, QWidget* control, const QString& help) {
  const int row = grid_->rowCount();
  lastRow_ = {control};
  QLabel* caption = label.isEmpty() ? nullptr : plainLabel(label, "muted");
  if (caption == nullptr) {
    grid_->addWidget(control, row, 0, 1, 2);
  } else {
    caption->setFixedHeight(std::max(24, fontMetrics().height() + 8));
    grid_->addWidget(caption, row, 0, Qt::AlignTop);
    const bool narrow = control->sizePolicy().horizontalPolicy() == QSizePolicy::Fixed;
    grid_->addWidget(control, row, 1, narrow ? Qt::AlignLeft : Qt::Alignment());
    lastRow_ << caption;
  }
  for (QWidget* widget : std::as_const(lastRow_)) {
    if (!help.isEmpty()) widget->setToolTip(plainToolTip(help));
  }
  for (QWidget* part : control->findChildren<QWidget*>() + QList{control}) {
    if (label.isEmpty() || part->focusPolicy() == Qt::NoFocus || !part->accessibleName().isEmpty()) continue;
    const auto* button = qobject_cast<QAbstractButton*>(part);
    part->setAccessibleName(button != nullptr && !button->text().isEmpty() ? label + ": " + button->text() : label);
    part->setAccessibleDescription(help);
  }
  return caption;
}

void Form::showLastRowIf(Getter<bool> condition) {
  onRefresh([row = lastRow_, condition = std::move(condition)] {
    for (QWidget* widget : row) widget->setVisible(condition());
  });
}

QCheckBox* Form::check(const QString& name, const QString& title, Getter<bool> get,
                       const std::function<void(bool)>& set) {
  auto* box = new QCheckBox(title);
  box->setObjectName(name);
  connect(box, &QCheckBox::clicked, this, set);
  onRefresh([box, get = std::move(get)] { box->setChecked(get()); });
  return box;
}

Choice* Form::choice(const QString& name, const QStringList& items, Getter<int> get,
                     const std::function<void(int)>& set) {
  auto* box = new Choice;
  box->setObjectName(name);
  box->addItems(items);
  connect(box, &QComboBox::activated, this, set);
  onRefresh([box, get = std::move(get)] { box->setCurrentIndex(get()); });
  return box;
}

Segments* Form::segments(const QString& name, const QStringList& titles, Getter<int> get,
                         std::function<void(int)> set) {
  auto* row = new Segments(name, titles, std::move(set));
  onRefresh([row, get = std::move(get)] { row->display(get()); });
  return row;
}

TextField* Form::text(const QString& name, const QString& placeholder, Getter<QString> get,
                      std::function<bool(const QString&)> set) {
  auto* field = new TextField(std::move(set));
  field->setObjectName(name);
  onRefresh([field, placeholder, get = std::move(get)] { field->display(get(), placeholder); });
  return field;
}

NumberField* Form::number(const QString& name, Getter<std::optional<double>> get,
                          std::function<void(std::optional<double>)> set, Getter<QString> placeholder) {
  auto* field = new NumberField(std::move(set));
  field->setObjectName(name);
  onRefresh([field, get = std::move(get), placeholder = std::move(placeholder)] {
    field->display(get(), placeholder ? placeholder() : QString());
  });
  return field;
}

NumberSlider* Form::slider(const QString& name, Getter<NumberSlider::State> get,
                           const std::function<void(std::optional<double>, Pace)>& set) {
  auto* control = new NumberSlider(name, set);
  onRefresh([control, get = std::move(get)] { control->display(get()); });
  return control;
}

}  // namespace meander
