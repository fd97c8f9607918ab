#pragma once

#include "ui/panels/state/workspace.hpp"
#include "ui/render/charts/plot_file.hpp"

namespace meander {

/// Opens a dialog that saves or copies the plot, at a size and in a format of the user's choice.
void exportPlot(QWidget* parent, Workspace& workspace, render::Plot plot, const QString& suggestedName);

/// The last export's choices, or the defaults.
render::PlotOptions rememberedPlotOptions();

}  // namespace meander
