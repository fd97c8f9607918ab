#include "ui/tour/markup.hpp"

#include "ui/tour/math.hpp"

#include "ui/panels/widgets/wording.hpp"

namespace meander::tour {

QString fillValues(const QString& text, const std::function<QString(const QString&)>& value) {
  static const QRegularExpression name("@([A-Za-z]+)");
  return replaceMatches(text, name, [&](const auto& match) { return value(match.captured(1)); });
}

QString fillTerms(const QString& text, const std::function<QString(const QString&, const QString&)>& shown) {
  static const QRegularExpression link(R"(\[([^\]]+)\]\(#(\w+)\))");
  return replaceMatches(text, link, [&](const auto& match) { return shown(match.captured(1), match.captured(2)); });
}

QString fillFormula(const QString& tex, const Facts& facts) {
  return fillValues(tex, [&](const QString& name) {
    const Facts::Fact* fact = facts.find(name);
    return "\\text{" + (fact != nullptr ? fact->text : "…") + '}';
  });
}

QStringList tableCells(const QString& row) { return row.mid(2).chopped(2).split(" | "); }

QString termHtml(const QString& html, const QString& term, const QColor& colour, bool pinned) {
  if (!colour.isValid()) return html;
  return QString("<a href='%1' style='color:%2; text-decoration:%3'>%4</a>")
      .arg(term, colour.name(), pinned ? "underline" : "none", html);
}

QString htmlOf(const QString& text, const Facts& facts, const TermColour& colourOf, const QString& pinnedTerm) {
  static const QRegularExpression formula(R"(\$([^$]+)\$)");
  static const QRegularExpression bold(R"(\*\*([^*]+)\*\*)");
  static const QRegularExpression italic(R"(\*([^*]+)\*)");
  static const QRegularExpression code("`([^`]+)`");
  QString html = text.toHtmlEscaped().replace("$ = ", "$&nbsp;=&nbsp;");
  html = replaceMatches(html, formula, [](const auto& match) { return inlineHtml(parseMath(match.captured(1))); });
  html.replace(bold, "<b>\\1</b>").replace(italic, "<i>\\1</i>").replace(code, "<code>\\1</code>");
  html = fillTerms(html, [&](const QString& words, const QString& term) {
    return termHtml("<span style='font-weight:600'>" + words + "</span>", term, colourOf(term), term == pinnedTerm);
  });
  return fillValues(html, [&](const QString& name) { return facts.text(name).toHtmlEscaped(); });
}

}  // namespace meander::tour
