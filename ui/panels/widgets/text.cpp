#include "ui/panels/widgets/text.hpp"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

#include "core/model/catalogue/columns.hpp"
#include "ui/document/lazy_table.hpp"
#include "ui/panels/widgets/wording.hpp"

namespace meander {

QLabel* plainLabel(const QString& text, const char* tone) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setProperty("tone", tone);
  label->setText(text);
  return label;
}

QString plainToolTip(const QString& text, const QString& title) {
  if (text.isEmpty() && title.isEmpty()) return {};
  const QString heading = title.isEmpty() ? QString() : "<b>" + title.toHtmlEscaped() + "</b><br>";
  return "<qt>" + heading + inWindowWords(text).toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString withoutMnemonic(QString text) { return text.replace('&', "&&"); }

QString asSentence(QString text) {
  text = inWindowWords(std::move(text));
  static const QRegularExpression plainWord("^[a-z]+ ");
  if (text.contains(plainWord)) text[0] = text[0].toUpper();
  return text.isEmpty() || text.endsWith('.') || text.endsWith('?') ? text : text + '.';
}

QString numberText(double value, int digits) { return std::isnan(value) ? "–" : QString::number(value, 'g', digits); }

QString countText(std::int64_t count) { return QLocale(QLocale::English).toString(static_cast<qlonglong>(count)); }

QString countText(std::int64_t count, const QString& one, const QString& many) {
  return countText(count) + ' ' + (count == 1 ? one : many);
}

QString percentText(double share) {
  if (share > 0 && share < 0.001) return "<0.1%";
  return share > 0.999 && share < 1 ? ">99.9%" : numberText(std::round(1000 * share) / 10) + '%';
}

QString sizeText(const Triple<int>& counts) {
  return QString("%1 × %2 × %3").arg(counts.x).arg(counts.y).arg(counts.z);
}

QString valueText(const Value& value, int digits) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? QObject::tr("yes") : QObject::tr("no");
  if (const auto* count = std::get_if<std::int64_t>(&value)) return countText(*count);
  if (const auto* number = std::get_if<double>(&value)) return numberText(*number, digits);
  if (const auto* text = std::get_if<std::string>(&value)) return qs(*text);
  return "–";
}

QString cellText(const LazyColumn& column, std::size_t row) {
  const double value = column.number(row);
  if (std::isnan(value) || column.kind == LazyColumn::Kind::Real) return numberText(value, 5);
  return column.kind == LazyColumn::Kind::Text ? qs(column.labels[static_cast<std::size_t>(value)])
                                               : QString::number(value, 'f', 0);
}

std::optional<double> parseNumber(QString text) {
  bool valid = false;
  const double value = text.replace(',', '.').replace(u'−', '-').toDouble(&valid);
  return valid && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::vector<std::string> splitWords(const QString& text) {
  static const QRegularExpression separators("[,\\s]+");
  std::vector<std::string> words;
  for (const QString& word : text.split(separators, Qt::SkipEmptyParts)) words.push_back(word.toStdString());
  return words;
}

QString joinWords(const std::vector<std::string>& words, const QString& separator) {
  QStringList list;
  for (const std::string& word : words) list << qs(word);
  return list.join(separator);
}

QString caseTitle(Case which) { return QString("%1, %2").arg(QChar(axisName(which.axis)), qs(nameOf(which.boundary))); }

QString typeTitle(const AtomType& type) {
  return type.label.empty() || type.label == type.name ? qs(type.name)
                                                       : QString("%1 (%2)").arg(qs(type.name), qs(type.label));
}

}  // namespace meander
