#pragma once

#include <QSize>

#include "ui/panels/state/workspace.hpp"

namespace meander {

struct BatchFigure {
  Row row;  ///< Of the case that was drawn.
  std::vector<Notice> notices;
};

/// Opens a file, solves the shown case and writes the figure that the window would, without showing one. It runs an
/// event loop of its own. Throws Error.
BatchFigure writeBatchFigure(std::shared_ptr<Backend> backend, const Opening& opening, const QString& path,
                             const QSize& size);

}  // namespace meander
