#include "ui/tour/math.hpp"

#include <QStringList>

#include <map>
#include <stdexcept>

namespace meander::tour {
namespace {

const std::map<QString, Math>& mathSymbols() {
  using enum Math::Kind;
  static const std::map<QString, Math> symbols{
      {"tau", {Letter, "τ"}},     {"phi", {Letter, "φ"}},     {"sigma", {Letter, "σ"}},
      {"chi", {Letter, "χ"}},     {"epsilon", {Letter, "ε"}}, {"Delta", {Upright, "Δ"}},
      {"nabla", {Upright, "∇"}},  {"langle", {Upright, "⟨"}}, {"rangle", {Upright, "⟩"}},
      {"le", {Operator, "≤"}},    {"ge", {Operator, "≥"}},    {"approx", {Operator, "≈"}},
      {"times", {Operator, "×"}}, {"cdot", {Operator, "·"}},  {"pm", {Operator, "±"}},
      {"sum", {Sum, "∑"}},        {",", {Upright, "\u2009"}}, {"qquad", {Upright, "\u2003\u2003"}}};
  return symbols;
}

class MathParser {
  using enum Math::Kind;

 public:
  explicit MathParser(QStringView tex) : rest_(tex) {}

  /// Up to a closing brace or the end.
  Math row() {
    Math all;
    while (!atEnd() && !skip('}')) all.parts.push_back(withScripts(atom()));
    return all;
  }

 private:
  bool atEnd() {
    rest_ = rest_.trimmed();
    return rest_.isEmpty();
  }

  bool skip(char sign) {
    if (atEnd() || rest_.front() != sign) return false;
    take(1);
    return true;
  }

  QString take(qsizetype count) {
    const QString taken = rest_.left(count).toString();
    rest_ = rest_.mid(taken.size());
    return taken;
  }

  QString wordsInBraces() {
    skip('{');
    const QString words = take(rest_.indexOf('}'));
    skip('}');
    return words;
  }

  Math withScripts(Math base) {
    Math scripts{Scripts, {}, {std::move(base), {}, {}}};
    const bool lowered = skip('_');
    if (lowered) scripts.parts[1] = atom();
    const bool raised = skip('^');
    if (raised) scripts.parts[2] = atom();
    return lowered || raised ? scripts : scripts.parts[0];
  }

  Math atom() {
    if (skip('{')) return row();
    if (skip('\\')) return command();
    if (skip('-')) return {Operator, "−"};
    const QString sign = take(1);
    if (sign == "=" || sign == "+") return {Operator, sign};
    return {!sign.isEmpty() && sign[0].isLetter() ? Letter : Upright, sign};
  }

  Math command() {
    qsizetype letters = 0;
    while (letters < rest_.size() && rest_[letters].isLetter()) ++letters;
    const QString name = take(std::max<qsizetype>(letters, 1));
    if (name == "frac") return {Fraction, {}, {atom(), atom()}};
    if (name == "sqrt") return {Root, {}, {atom()}};
    if (name == "text") return {Upright, wordsInBraces()};
    if (name == "mathbf") return {Bold, wordsInBraces()};
    if (name == "term") return {Term, wordsInBraces(), {atom()}};
    if (!mathSymbols().contains(name)) throw std::invalid_argument("unknown in a formula: \\" + name.toStdString());
    return mathSymbols().at(name);
  }

  QStringView rest_;
};

}  // namespace

Math parseMath(const QString& tex) { return MathParser(tex).row(); }

QString inlineHtml(const Math& math) {
  using enum Math::Kind;
  QStringList parts;
  for (const Math& part : math.parts) parts << inlineHtml(part);
  QString text = math.text.toHtmlEscaped();
  switch (math.kind) {
    case Letter:
      return "<i>" + text + "</i>";
    case Bold:
      return "<b>" + text + "</b>";
    case Operator:
      return "&nbsp;" + text + "&nbsp;";
    case Fraction:
      return parts.join('/');
    case Root:
      return "√" + parts[0];
    case Scripts:
      return QString("%1<sub>%2</sub><sup>%3</sup>").arg(parts[0], parts[1], parts[2]);
    case Row:
    case Term:
      return parts.join("");
    default:
      return text;
  }
}

QString spokenText(const Math& math) {
  using enum Math::Kind;
  QStringList parts;
  for (const Math& part : math.parts) parts << spokenText(part);
  if (math.kind == Fraction) return QString("(%1) / (%2)").arg(parts[0], parts[1]);
  if (math.kind == Root) return "√" + parts[0];
  if (math.kind == Scripts && !parts[2].isEmpty()) parts[2].prepend('^');
  return parts.isEmpty() ? math.text : parts.join(' ').simplified();
}

}  // namespace meander::tour
