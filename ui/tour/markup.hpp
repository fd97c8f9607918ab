#pragma once

#include <QColor>

#include "ui/tour/facts.hpp"

/// The marks within a block of the tour's text.
namespace meander::tour {

/// Replaces each @name.
QString fillValues(const QString& text, const std::function<QString(const QString& name)>& value);
/// Replaces each [words](#term).
QString fillTerms(const QString& text, const std::function<QString(const QString& words, const QString& term)>& shown);
QString fillFormula(const QString& tex, const Facts& facts);

QStringList tableCells(const QString& row);

/// A term that the view cannot light has an invalid colour.
using TermColour = std::function<QColor(const QString& term)>;

/// Terms become links to their names. Facts are escaped, so that nothing from a file is read as markup.
QString htmlOf(const QString& text, const Facts& facts, const TermColour& colourOf, const QString& pinnedTerm);
QString termHtml(const QString& html, const QString& term, const QColor& colour, bool pinned);

}  // namespace meander::tour
