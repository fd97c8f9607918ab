#pragma once

#include <QStringList>

#include <vector>

class QFontMetricsF;
class QSize;

namespace meander::render {

/// Maps a range of values onto 0 to 1. Any two numbers give a usable one.
struct Scale {
  /// Linear unless `low` is positive; a range that is empty is widened about its value.
  Scale(double low, double high, bool logarithmic);

  double fractionOf(double value) const;
  double valueAt(double fraction) const;

  bool isLogarithmic;
  double start;  ///< Of the values, or of their logarithms to base 10.
  double length;
};

struct Tick {
  double fraction;
  QString label;  ///< Empty for a minor tick.
};

/// At round values, with about `count` labels or fewer.
std::vector<Tick> ticksOf(const Scale& scale, int count, bool wholeNumbers = false);

/// For a horizontal axis of that width: as many as leave room between their labels.
std::vector<Tick> ticksAcross(const Scale& scale, const QFontMetricsF& font, double width, bool wholeNumbers);

struct NamedTicks {
  std::vector<Tick> ticks;
  bool upright = false;  ///< Whether the labels must be turned by 90° to fit.
};

/// For categories at 0, 1, 2 and so on along the width of `room`. Upright names are shortened to 40% of its height,
/// and some are left out where they would touch.
NamedTicks namedTicks(const QStringList& names, const Scale& scale, const QFontMetricsF& font, const QSize& room);

/// The greatest of 1, 2 and 5 times a power of ten that does not exceed `limit`.
double roundBelow(double limit);

/// Such as 10⁻³.
QString powerOfTenText(int exponent);

/// Typeset, with a true minus, and with a power of ten where it is very large or small.
QString typesetNumber(double value, int significantDigits);

}  // namespace meander::render
