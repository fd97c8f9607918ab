#pragma once

#include <QColor>
#include <QIcon>

class QTableView;
class QWidget;

namespace meander {

enum class Theme { System, Light, Dark };

/// The user's last choice.
Theme savedTheme();
/// Styles the whole application, and remembers the choice.
void applyTheme(Theme theme);
bool isDarkTheme();

/// One of the style sheet's colours, such as "muted", in the current theme.
QColor themeColour(const QString& name);

/// One of resources/icons, drawn in a colour of whichever theme is current.
QIcon themedIcon(const QString& name, const QString& colour = "icon");

/// Sets a property that the style sheet tests.
void setStyleFlag(QWidget* widget, const char* property, const QVariant& value);
/// Gives a table the look that all of the window's have.
void styleTable(QTableView& table);

}  // namespace meander
