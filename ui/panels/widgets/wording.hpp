#pragma once

#include <QRegularExpression>

#include <functional>
#include <string_view>

/// The window's words for what the command line calls by flags and column names.
namespace meander {

/// Such as "τ factor" for tau_factor. It takes any name, also of a table's column.
QString columnTitle(std::string_view name);

/// Such as "Å²". Empty for a pure number, for a name that no row has, and where the length's unit is not known.
QString columnUnit(std::string_view name, std::string_view lengthUnit);

/// For an axis or a header: "Surface area (Å²)".
QString columnLabel(std::string_view name, std::string_view lengthUnit);

/// A sentence for the command line, with titles in place of its flags and column names.
QString inWindowWords(QString text);

QString replaceMatches(const QString& text, const QRegularExpression& pattern,
                       const std::function<QString(const QRegularExpressionMatch&)>& replacement);

}  // namespace meander
