#include "ui/tour/facts.hpp"

#include <QLocale>

#include <cmath>

#include "ui/panels/widgets/text.hpp"
#include "ui/render/charts/ticks.hpp"

namespace meander::tour {

QString significant(double value, int digits) {
  if (!std::isfinite(value)) return "–";
  if (value == 0) return "0";
  const QStringList parts = QString::number(value, 'e', digits - 1).split('e');
  const int power = parts[1].toInt();
  if (power >= -3 && power < 6) {
    return QLocale(QLocale::English).toString(parts.join('e').toDouble(), 'f', std::max(0, digits - 1 - power));
  }
  return parts[0] + "\u00a0×\u00a0" + render::powerOfTenText(power);
}

Facts::Fact& Facts::number(const QString& name, std::optional<double> value, int digits) {
  return set(name, value ? significant(*value, digits) : "–");
}

Facts::Fact& Facts::count(const QString& name, std::int64_t value) { return set(name, countText(value)); }

Facts::Fact& Facts::percent(const QString& name, std::optional<double> share) {
  return set(name, share ? QString::number(100 * *share, 'f', 1) + '%' : "–");
}

Facts::Fact& Facts::length(const QString& name, double value, int digits) {
  return values_[name] = {significant(value, digits), lengthUnit_};
}

Facts::Fact& Facts::seconds(const QString& name, double value) {
  return values_[name] = {significant(value < 1 ? 1000 * value : value, 2), value < 1 ? "ms" : "s", true};
}

void Facts::add(Facts other) {
  values_.merge(other.values_);
  flags_.merge(other.flags_);
}

const Facts::Fact* Facts::find(const QString& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? nullptr : &found->second;
}

std::optional<bool> Facts::flag(const QString& name) const {
  const auto found = flags_.find(name);
  return found == flags_.end() ? std::nullopt : std::optional(found->second);
}

QString Facts::text(const QString& name) const {
  const Fact* fact = find(name);
  if (fact == nullptr) return "…";
  return fact->unit.isEmpty() ? fact->text : fact->text + u'\u00a0' + fact->unit;
}

}  // namespace meander::tour
