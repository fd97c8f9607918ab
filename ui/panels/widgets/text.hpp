#pragma once

#include <QLabel>
#include <QStringList>

#include <optional>

#include "core/model/catalogue/columns.hpp"

/// Text for widgets. Names from files pass through here, so that none is ever read as markup.
namespace meander {

struct AtomType;
struct LazyColumn;

inline QString qs(std::string_view text) { return QString::fromUtf8(text); }

/// A label that never reads its text as markup. `tone` is "muted", "heading" or empty.
QLabel* plainLabel(const QString& text = {}, const char* tone = "");
/// A tooltip that shows `text` in the window's words, wrapped, under an optional bold title.
QString plainToolTip(const QString& text, const QString& title = {});
/// For menus and buttons, where & would mark a shortcut.
QString withoutMnemonic(QString text);
/// In the window's words, and with a full stop and, unless it begins with a file's name, a capital.
QString asSentence(QString text);

/// With a decimal point in any locale.
QString numberText(double value, int digits = 6);
/// With its thousands set apart.
QString countText(std::int64_t count);
/// Such as "1 atom" or "1,200 atoms".
QString countText(std::int64_t count, const QString& one, const QString& many);
/// Such as "12.5%"; never 0 or 100 for a share that is not quite so.
QString percentText(double share);
/// Such as "64 × 64 × 32".
QString sizeText(const Triple<int>& counts);
QString valueText(const Value& value, int digits = 5);
QString cellText(const LazyColumn& column, std::size_t row);
/// Such as "y, electrodes".
QString caseTitle(Case which);
/// The type's name, with the label that the file gives it.
QString typeTitle(const AtomType& type);
/// Takes a decimal point or a decimal comma. Empty unless the whole text is a finite number.
std::optional<double> parseNumber(QString text);

/// The words of a list, set apart by commas or spaces.
std::vector<std::string> splitWords(const QString& text);
QString joinWords(const std::vector<std::string>& words, const QString& separator = ", ");

}  // namespace meander
