#pragma once

#include <QString>
#include <QSurfaceFormat>

namespace meander::render {

QSurfaceFormat wantedSurfaceFormat();

/// Why this display cannot draw the sample, in words for the user; empty if it can. Makes a trial context.
QString openGlShortfall();

}  // namespace meander::render
