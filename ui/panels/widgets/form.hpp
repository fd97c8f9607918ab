#pragma once

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>

#include "ui/panels/widgets/controls.hpp"

namespace meander {

/// Labelled rows of controls. Each control is given a way to read its value and one to change it; `refresh` reads all
/// of them again. A `name` becomes the control's object name.
class Form : public QWidget {
 public:
  template <class T>
  using Getter = std::function<T()>;

  Form();

  void refresh();
  void onRefresh(std::function<void()> update) { updates_.push_back(std::move(update)); }

  /// Without a label, `control` takes the whole width. The label also names it for screen readers. Returns
  /// the label's widget, or null.
  QLabel* addRow(const QString& label, QWidget* control, const QString& help = {});
  /// The last row is shown only while `condition` holds.
  void showLastRowIf(Getter<bool> condition);

  QCheckBox* check(const QString& name, const QString& title, Getter<bool> get, const std::function<void(bool)>& set);
  Choice* choice(const QString& name, const QStringList& items, Getter<int> get, const std::function<void(int)>& set);
  Segments* segments(const QString& name, const QStringList& titles, Getter<int> get, std::function<void(int)> set);
  TextField* text(const QString& name, const QString& placeholder, Getter<QString> get,
                  std::function<bool(const QString&)> set);
  NumberField* number(const QString& name, Getter<std::optional<double>> get,
                      std::function<void(std::optional<double>)> set, Getter<QString> placeholder = {});
  NumberSlider* slider(const QString& name, Getter<NumberSlider::State> get,
                       const std::function<void(std::optional<double>, Pace)>& set);

 private:
  QGridLayout* grid_;
  QList<QWidget*> lastRow_;
  std::vector<std::function<void()>> updates_;
};

}  // namespace meander
