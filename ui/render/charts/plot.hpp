#pragma once

#include <QColor>
#include <QString>

#include <optional>
#include <vector>

namespace meander::render {

struct Series {
  enum class Kind {
    Line,
    DashedLine,
    LineAndPoints,
    Points,
    Crosses,  ///< Marks points apart from the rest, such as frames that do not percolate.
    Bars,     ///< A histogram: `x` holds the bins' centres.
  };

  QString name;  ///< Empty keeps it out of the legend.
  Kind kind = Kind::Line;
  std::vector<double> x;
  std::vector<double> y;           ///< A value that is not finite, or not positive on a log axis, leaves a gap.
  QColor colour;                   ///< Invalid takes the theme's next.
  std::vector<QColor> barColours;  ///< Empty, or one for each bar.
  std::vector<double> errors;      ///< Empty, or for each point the length of an error bar to either side of `y`.

  bool operator==(const Series&) const = default;
};

struct PlotAxis {
  QString title;
  bool logarithmic = false;
  bool wholeNumbers = false;  ///< Ticks only at integers, as for frames and iterations.
  std::optional<double> low;  ///< Absent, from the data; likewise the next.
  std::optional<double> high;

  bool operator==(const PlotAxis&) const = default;
};

/// A vertical line.
struct PlotMarker {
  double x = 0;
  QString label;
  bool draggable = false;

  bool operator==(const PlotMarker&) const = default;
};

struct Plot {
  PlotAxis x;
  PlotAxis y;
  std::vector<Series> series;
  std::optional<PlotMarker> marker;
  QString placeholder;  ///< Shown while there is no point to draw.

  bool operator==(const Plot&) const = default;
};

}  // namespace meander::render
