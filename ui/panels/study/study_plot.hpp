#pragma once

#include "ui/panels/study/study_table.hpp"
#include "ui/render/charts/plot.hpp"

namespace meander {

/// What the quantity can be plotted against, by key; the first suits the table best.
QStringList abscissasOf(const StudyTable& table);
QString abscissaTitle(const QString& key, const StudyTable& table);

/// A curve for each axis. Over the frames of several samples there is one for each sample instead, along `axis`.
render::Plot studyPlot(const StudyTable& table, const QString& abscissa, int axis);

}  // namespace meander
