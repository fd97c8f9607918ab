#pragma once

#include <QWidget>

#include <functional>

/// File dialogs that return at once, and start where the last one ended.
namespace meander {

using PathHandler = std::function<void(const QString& path)>;

void askToOpen(QWidget* parent, const QString& title, const PathHandler& chosen);
void askForFolder(QWidget* parent, const QString& title, const PathHandler& chosen);

/// `filters` read like "PNG image (*.png)". A name without a suffix gets that of the chosen filter.
void askToSave(QWidget* parent, const QString& title, const QString& suggestedName, const QStringList& filters,
               const PathHandler& chosen);

QStringList imageFilters();

}  // namespace meander
