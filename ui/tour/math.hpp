#pragma once

#include <QString>

#include <vector>

namespace meander::tour {

/// A formula in the part of TeX that the tour uses, in which \term{name}{…} marks what lights up in the view.
struct Math {
  enum class Kind {
    Row,
    Letter,
    Upright,
    Bold,
    Operator,  ///< Has room on both sides.
    Sum,
    Fraction,  ///< Of two parts.
    Root,
    Scripts,  ///< Base, subscript and superscript; an empty row for one that is absent.
    Term,     ///< `text` names it.
  };

  Kind kind = Kind::Row;
  QString text;
  std::vector<Math> parts;
};

/// Throws std::invalid_argument for a command that it does not know.
Math parseMath(const QString& tex);

/// For a formula within a sentence.
QString inlineHtml(const Math& math);

/// For screen readers.
QString spokenText(const Math& math);

}  // namespace meander::tour
