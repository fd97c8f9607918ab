#pragma once

#include <QWidget>

#include "ui/document/data_export.hpp"
#include "ui/panels/state/workspace.hpp"

namespace meander {

struct DataExport {
  DataKind kind;
  QString name;  ///< For object and file names.
  QString title;
  QStringList filters;
  std::optional<Phase> onlyFor;
};

std::vector<DataExport> dataExports();

/// Asks for a file's name, then writes it on the worker thread.
void askToExport(QWidget* parent, Workspace& workspace, DataKind kind);

void copyMethods(Workspace& workspace);
void copyCommandLine(Workspace& workspace);

}  // namespace meander
