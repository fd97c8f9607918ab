#pragma once

#include <QWidget>

#include "ui/panels/state/workspace.hpp"

/// Small dialogs. Each returns at once.
namespace meander {

/// Asks how to read a file that did not open, such as for the names of its columns, and then tries again.
void askForReadOptions(QWidget* parent, Workspace& workspace, const Opening& opening, const OpenFailure& failure);

/// Lists the mouse's gestures, and the shortcuts of `commands`.
void showShortcuts(QWidget* parent, const QList<QAction*>& commands);

/// With the lines of `systemReport` and those on the graphics, to copy into a bug report.
void showAbout(QWidget* parent, const QString& systemReport, Backend& backend);

}  // namespace meander
