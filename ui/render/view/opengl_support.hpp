#pragma once

#include <QString>
#include <QSurfaceFormat>

namespace meander::render {

/// Sets the surface format and context sharing. Call it before the QApplication is made.
void prepareOpenGl();

QSurfaceFormat wantedSurfaceFormat();

/// Why this display cannot draw the sample, in words for the user; empty if it can. Makes a trial context.
QString openGlShortfall();

}  // namespace meander::render
