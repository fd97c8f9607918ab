#include "ui/render/charts/ticks.hpp"

#include <QFontMetricsF>

#include <algorithm>
#include <cmath>

namespace meander::render {
namespace {

int decadeOf(double value) { return static_cast<int>(std::floor(std::log10(std::abs(value)) + 1e-9)); }

bool isPlainDecade(int decade) { return decade >= -3 && decade <= 5; }

QString fixedText(double value, int decimals) {
  return QString::number(value, 'f', std::max(decimals, 0)).replace(u'-', u'−');
}

bool isWithinScale(double fraction) { return fraction > -1e-6 && fraction < 1 + 1e-6; }

std::vector<Tick> evenTicks(const Scale& scale, int count, bool wholeNumbers) {
  const double low = scale.valueAt(0);
  const double high = scale.valueAt(1);
  double step = roundBelow(2.2 * (high - low) / std::max(count, 2));
  if (wholeNumbers) step = std::max(step, 1.0);
  const int decade = decadeOf(std::max(std::abs(low), std::abs(high)));
  const int exponent = isPlainDecade(decade) ? 0 : decade;
  std::vector<Tick> ticks;
  for (int index = 0; index < 100; ++index) {
    const double multiple = std::ceil(low / step - 1e-6) + index;
    const double fraction = scale.fractionOf(multiple * step);
    if (!isWithinScale(fraction)) break;
    QString label = fixedText(multiple * step / std::pow(10.0, exponent), exponent - decadeOf(step));
    if (exponent != 0) label += QStringLiteral("×") + powerOfTenText(exponent);
    ticks.push_back({fraction, multiple == 0 ? QStringLiteral("0") : label});
  }
  return ticks;
}

std::vector<Tick> decadeTicks(const Scale& scale, int count) {
  const int every = static_cast<int>(std::ceil(scale.length / std::max(count, 2)));
  const bool labelsBetween = 3 * scale.length <= count + 1 || scale.length < 2;
  const auto first = static_cast<int>(std::floor(scale.start));
  const auto last = static_cast<int>(std::floor(scale.start + scale.length + 1e-6));
  const bool plain = first >= -3 && last <= 3;
  std::vector<Tick> ticks;
  for (int decade = first; decade <= last; ++decade) {
    for (int digit = 1; digit <= (every == 1 ? 9 : 1); ++digit) {
      const double value = digit * std::pow(10.0, decade);
      if (!isWithinScale(scale.fractionOf(value))) continue;
      QString label;
      if (digit == 1 ? decade % every == 0 : labelsBetween && (digit == 2 || digit == 5)) {
        const QString factor = digit == 1 ? QString() : QString::number(digit) + QStringLiteral("×");
        label = plain ? fixedText(value, -decade) : factor + powerOfTenText(decade);
      }
      ticks.push_back({scale.fractionOf(value), label});
    }
  }
  return ticks;
}

}  // namespace

Scale::Scale(double low, double high, bool logarithmic) {
  if (!std::isfinite(high - low)) {
    low = 0;
    high = 1;
  }
  if (low > high) std::swap(low, high);
  isLogarithmic = logarithmic && low > 0;
  start = isLogarithmic ? std::log10(low) : low;
  length = (isLogarithmic ? std::log10(high) : high) - start;
  if (length <= 1e-12 * std::abs(start)) {
    length = isLogarithmic || start == 0 ? 2 : std::abs(start) / 5;
    start -= length / 2;
  }
}

double Scale::fractionOf(double value) const { return ((isLogarithmic ? std::log10(value) : value) - start) / length; }

double Scale::valueAt(double fraction) const {
  return isLogarithmic ? std::pow(10.0, start + fraction * length) : start + fraction * length;
}

std::vector<Tick> ticksOf(const Scale& scale, int count, bool wholeNumbers) {
  return scale.isLogarithmic && scale.length >= 0.8 ? decadeTicks(scale, count) : evenTicks(scale, count, wholeNumbers);
}

std::vector<Tick> ticksAcross(const Scale& scale, const QFontMetricsF& font, double width, bool wholeNumbers) {
  const auto isCrowded = [&](const std::vector<Tick>& ticks) {
    double end = -width;
    for (const Tick& tick : ticks) {
      if (tick.label.isEmpty()) continue;
      const double half = font.horizontalAdvance(tick.label) / 2;
      if (tick.fraction * width - half < end + font.height()) return true;
      end = tick.fraction * width + half;
    }
    return false;
  };
  int count = 8;
  while (count > 2 && isCrowded(ticksOf(scale, count, wholeNumbers))) --count;
  return ticksOf(scale, count, wholeNumbers);
}

NamedTicks namedTicks(const QStringList& names, const Scale& scale, const QFontMetricsF& font, const QSize& room) {
  const double spacing = std::max(room.width(), 1) / scale.length;
  NamedTicks named;
  named.upright =
      std::ranges::any_of(names, [&](const QString& name) { return font.horizontalAdvance(name) + 8 > spacing; });
  const auto every = static_cast<qsizetype>(named.upright ? std::ceil(font.height() / spacing) : 1);
  for (qsizetype index = 0; index < names.size(); index += every) {
    // The names of a series differ at their ends.
    const QString label =
        named.upright ? font.elidedText(names[index], Qt::ElideMiddle, 0.4 * room.height()) : names[index];
    named.ticks.push_back({scale.fractionOf(static_cast<double>(index)), label});
  }
  return named;
}

QString powerOfTenText(int exponent) {
  const QString digits = QStringLiteral("⁰¹²³⁴⁵⁶⁷⁸⁹");
  QString text = QStringLiteral("10");
  for (const QChar sign : QString::number(exponent)) text += sign == u'-' ? QChar(u'⁻') : digits[sign.digitValue()];
  return text;
}

double roundBelow(double limit) {
  const double power = std::pow(10.0, decadeOf(limit));
  const double leading = limit / power + 1e-9;
  return power * (leading >= 5 ? 5 : leading >= 2 ? 2 : 1);
}

QString typesetNumber(double value, int significantDigits) {
  if (value == 0 || !std::isfinite(value)) return QString::number(std::abs(value));
  const int decade = decadeOf(value);
  const int exponent = isPlainDecade(decade) ? 0 : decade;
  QString text = fixedText(value / std::pow(10.0, exponent), significantDigits - 1 - (decade - exponent));
  while (text.contains(u'.') && (text.endsWith(u'0') || text.endsWith(u'.'))) text.chop(1);
  return exponent == 0 ? text : text + QStringLiteral("×") + powerOfTenText(exponent);
}

}  // namespace meander::render
