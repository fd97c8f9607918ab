#pragma once

#include <QImage>

#include "ui/render/charts/plot.hpp"

namespace meander::render {

/// A plot on paper. The default fills one column of a journal.
struct PlotOptions {
  QSizeF millimetres{85, 60};
  double textPoints = 8;     ///< Lines and markers scale with the text.
  double dotsPerInch = 600;  ///< Of an image; SVG and PDF have no dots.
  bool dark = false;

  QSize pixels() const;
};

/// Null if there is not enough memory.
QImage plotImage(const Plot& plot, const PlotOptions& options);

/// SVG, PDF, PNG, JPEG or TIFF, by the suffix. In the first two, curves stay paths and text stays text. Atomic.
/// Throws WriteError.
void writePlot(const Plot& plot, const QString& path, const PlotOptions& options);

}  // namespace meander::render
