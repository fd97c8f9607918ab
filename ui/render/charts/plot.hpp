#pragma once

#include <QColor>
#include <QStringList>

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
  QStringList names;  ///< Makes a horizontal axis one of categories, which lie at 0, 1, 2 and so on.

  bool operator==(const PlotAxis&) const = default;
};

/// A vertical line. The axis widens to show one that is not draggable.
struct PlotMarker {
  double x = 0;
  QString label;
  bool draggable = false;

  bool operator==(const PlotMarker&) const = default;
};

/// A dashed horizontal line, such as a mean, in a shaded band.
struct PlotLevel {
  double y = 0;
  double error = 0;  ///< The band reaches this far to either side; there is none unless it is positive.
  std::optional<std::size_t> series;  ///< Whose colour it takes; else it is grey.

  bool operator==(const PlotLevel&) const = default;
};

struct Plot {
  PlotAxis x;
  PlotAxis y;
  std::vector<Series> series;
  std::optional<PlotMarker> marker;
  QString placeholder;  ///< Shown while there is no point to draw.
  std::vector<PlotLevel> levels;

  bool operator==(const Plot&) const = default;
};

}  // namespace meander::render
