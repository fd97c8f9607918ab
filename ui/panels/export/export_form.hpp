#pragma once

#include <QVariant>

#include "ui/panels/widgets/form.hpp"

namespace meander {

/// What the forms for figures, movies and plots share: a size whose shape may be locked, and a memory of the last
/// export.
class ExportForm : public Form {
 public:
  /// Why nothing can be drawn with these choices; else empty.
  virtual QString problem() const = 0;
  /// The file dialog's, with the chosen format first.
  virtual QStringList filters() const = 0;
  /// Makes the choices the next export's defaults.
  virtual void remember() const;

 protected:
  /// Remembered values are kept under `group`.
  ExportForm(QString group, const QSizeF& defaultSize, std::function<void()> changed);

  /// Rows for the width, the height and the lock. A side is typed and shown as `scale` times its length, with a
  /// decimal if it is in millimetres.
  void addSides(const Getter<double>& scale, const Getter<bool>& inMillimetres);
  /// A row for a number that is kept within bounds.
  template <class Number>
  void addNumber(const QString& name, const QString& label, Number& value, Number low, Number high) {
    const auto set = [this, &value, low, high](std::optional<double> typed) {
      value = static_cast<Number>(std::clamp<double>(typed.value_or(value), low, high));
      edited();
    };
    addRow(label, number(name, [&value] { return value; }, set));
  }
  /// A function for a control that chooses one of several.
  std::function<void(int)> setterOf(int& index);
  void edited();

  QVariant remembered(const char* name, const QVariant& fallback) const;
  void store(const char* name, const QVariant& value) const;
  /// Empty if an image of that size can be made.
  static QString problemWithPixels(const QSize& pixels);

  QSizeF sides;  ///< Not rounded, so that they keep the digits that were typed, in any unit.

 private:
  void setSide(bool isWidth, double length);

  QString group_;
  std::function<void()> changed_;
  bool locked_;
  double aspect_;  ///< Width over height. Kept apart from the sides, so that it survives a side of 0.
};

}  // namespace meander
