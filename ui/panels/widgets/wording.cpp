#include "ui/panels/widgets/wording.hpp"

#include <QRegularExpression>

#include <map>

#include "core/model/catalogue/columns.hpp"
#include "core/model/catalogue/setting.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

const RowColumn* findRowColumn(std::string_view name) {
  const auto found = std::ranges::find(rowColumns(), name, &RowColumn::name);
  return found != rowColumns().end() ? &*found : nullptr;
}

const Setting* findSetting(const QString& name) {
  const auto found =
      std::ranges::find_if(settingCatalogue(), [&](const Setting& setting) { return qs(setting.about.name) == name; });
  return found != settingCatalogue().end() ? &*found : nullptr;
}

/// As within a sentence.
QString columnWords(std::string_view name) {
  static const std::map<std::string_view, const char*> kIrregular{{"tau_knudsen", "τ Knudsen"},
                                                                  {"knudsen_diffusivity", "Knudsen diffusivity"},
                                                                  {"tpb_density", "triple-phase boundary density"},
                                                                  {"pore_limiting_diameter", "pore-limiting diameter"},
                                                                  {"dead_end_fraction", "dead-end fraction"},
                                                                  {"junction_share", "resistance in junctions"},
                                                                  {"edges", "bonds"},
                                                                  {"msd", "squared displacement"},
                                                                  {"length", "length L"},
                                                                  {"probe", "probe radius"},
                                                                  {"backend", "back end"}};
  if (const auto irregular = kIrregular.find(name); irregular != kIrregular.end()) return irregular->second;
  for (const auto& [suffix, form] :
       {std::pair<std::string_view, QString>{"_error", "error of %1"}, {"_extrapolated", "extrapolated %1"}}) {
    if (name.ends_with(suffix)) return form.arg(columnWords(name.substr(0, name.size() - suffix.size())));
  }
  QStringList words = qs(name).split('_');
  for (QString& word : words) word = word == "tau" ? "τ" : word == "sigma" ? "σ" : word;
  return words.join(' ');
}

/// The match holds a flag's name, and perhaps the word behind it, which need not be its value.
QString flagInWords(const QRegularExpressionMatch& match) {
  static const QRegularExpression kPlaceholder("^[A-Z]+([,:=][A-Z]+)*$");
  static const QRegularExpression kValue("[0-9,:=]|^(otsu|knudsen|electrode|interfaces|none|cpu)$");
  const Setting* setting = findSetting(match.captured(1));
  const QString title = setting != nullptr ? qs(setting->about.title) : match.captured(1).replace('-', ' ');
  const QString word = match.captured(2);
  if (word.isEmpty() || word.contains(kPlaceholder)) return QString("“%1”").arg(title);
  if (setting != nullptr) {
    const auto choice = std::ranges::find(setting->choices, word.toStdString(), &Setting::Choice::word);
    if (choice != setting->choices.end()) return QString("“%1: %2”").arg(title, qs(choice->title));
  }
  return QString(word.contains(kValue) ? "“%1: %2”" : "“%1” %2").arg(title, word);
}

}  // namespace

QString replaceMatches(const QString& text, const QRegularExpression& pattern,
                       const std::function<QString(const QRegularExpressionMatch&)>& replacement) {
  QString result;
  qsizetype done = 0;
  for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
    result += text.mid(done, match.capturedStart() - done) + replacement(match);
    done = match.capturedEnd();
  }
  return result + text.mid(done);
}

QString columnTitle(std::string_view name) {
  QString title = columnWords(name);
  // A capital τ or σ would be another symbol.
  if (!title.isEmpty() && title[0].unicode() < 128) title[0] = title[0].toUpper();
  return title;
}

QString columnUnit(std::string_view name, std::string_view lengthUnit) {
  const RowColumn* column = findRowColumn(name);
  QString unit = column != nullptr ? qs(column->unit) : QString();
  return unit.contains("length") && lengthUnit.empty() ? QString() : unit.replace("length", qs(lengthUnit));
}

QString columnLabel(std::string_view name, std::string_view lengthUnit) {
  const QString unit = columnUnit(name, lengthUnit);
  return unit.isEmpty() ? columnTitle(name) : QString("%1 (%2)").arg(columnTitle(name), unit);
}

QString inWindowWords(QString text) {
  // Each starts a word, so that paths and what is quoted from a file stay as they are.
  static const QRegularExpression kFlag(R"((?<![^ (])--([a-z][a-z-]*)(?![\w/]|\.\w)(?: ([\w:=-]+(?:[.,][\w:=-]+)*))?)");
  static const QRegularExpression kColumn(R"((?<![^ (\n])[a-z]+(?:_[a-z0-9]+)+(?![\w/:-]|\.\w))");
  static const QRegularExpression kQuoted("'([a-z-]+)'");
  text = replaceMatches(text, kFlag, flagInWords);
  text = replaceMatches(text, kColumn, [](const QRegularExpressionMatch& match) {
    const std::string name = match.captured().toStdString();
    return findRowColumn(name) != nullptr ? columnWords(name) : match.captured();
  });
  if (!text.startsWith("The setting")) return text;
  return replaceMatches(text, kQuoted, [](const QRegularExpressionMatch& match) {
    const Setting* setting = findSetting(match.captured(1));
    return setting != nullptr ? QString("“%1”").arg(qs(setting->about.title)) : match.captured();
  });
}

}  // namespace meander
