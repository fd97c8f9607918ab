#pragma once

#include <QWidget>

#include "ui/document/data_export.hpp"
#include "ui/panels/state/workspace.hpp"

namespace meander {

/// These ask for a file's name, then write it on the worker thread.
void askToExport(QWidget* parent, Workspace& workspace, const Output& output);
void askToExport(QWidget* parent, Workspace& workspace, const RunOutput& output);
void askToExportRows(QWidget* parent, Workspace& workspace);
void askToExportRowsOfAllFrames(QWidget* parent, Workspace& workspace);

void copyMethods(Workspace& workspace);
void copyCommandLine(Workspace& workspace);

}  // namespace meander
