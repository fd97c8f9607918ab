#pragma once

#include <QString>

#include <cstdint>
#include <map>
#include <optional>

namespace meander::tour {

/// The values that a page's text names as @name, and the flags that choose its paragraphs.
class Facts {
 public:
  struct Fact {
    QString text;
    QString unit;         ///< Left out in formulas.
    bool varies = false;  ///< It depends on the machine or on the solver's tuning, not on the sample alone.
  };

  Fact& set(const QString& name, const QString& text) { return values_[name] = {text}; }
  Fact& number(const QString& name, std::optional<double> value, int digits = 3);
  Fact& count(const QString& name, std::int64_t value);
  Fact& percent(const QString& name, std::optional<double> share);
  Fact& length(const QString& name, double value, int digits = 3);
  Fact& seconds(const QString& name, double value);
  void setFlag(const QString& name, bool value) { flags_[name] = value; }
  void setLengthUnit(const QString& unit) { lengthUnit_ = unit; }
  /// Keeps its own where both have a name.
  void add(Facts other);

  /// Null until it is known; likewise the next.
  const Fact* find(const QString& name) const;
  std::optional<bool> flag(const QString& name) const;
  /// With its unit, or an ellipsis until it is known.
  QString text(const QString& name) const;

 private:
  std::map<QString, Fact> values_;
  std::map<QString, bool> flags_;
  QString lengthUnit_;
};

/// With exactly that many significant digits, and a power of ten only where it is needed.
QString significant(double value, int digits = 3);

}  // namespace meander::tour
