#pragma once

#include <QWidget>

namespace meander {

/// The folder of the manual's pages that came with the program in `programFolder`, or empty.
QString manualFolder(const QString& programFolder);

/// Opens the manual in a window of its own, or raises it. It needs no network. False if the pages are missing.
bool showManual(QWidget* parent);

}  // namespace meander
