#pragma once

#include <QColor>
#include <QString>

#include <optional>
#include <vector>

namespace meander::render {

/// The first five rise evenly in lightness. `CoolWarm` diverges from its middle.
enum class ColourMap { Viridis, Plasma, Inferno, Magma, Cividis, CoolWarm, Grey };

std::vector<ColourMap> colourMaps();
/// In lower case, and fit to be saved: "viridis".
QString colourMapName(ColourMap map);
std::optional<ColourMap> colourMapNamed(const QString& name);
/// `fraction` runs from 0 to 1.
QColor colourAt(ColourMap map, double fraction);
/// Well separated colours for clusters, types and curves. They repeat after `kDistinctColours`.
QColor distinctColour(std::size_t index);
inline constexpr std::size_t kDistinctColours = 20;

struct Category {
  QString label;  ///< Empty keeps it out of the legend.
  QColor colour;

  bool operator==(const Category&) const = default;
};

/// How values become colours, and what the legend says.
struct Colouring {
  enum class Kind {
    ByType,       ///< By `Style::types`; needs no field.
    Continuous,   ///< By `map` from `low` to `high`. Values beyond them take the end colours.
    Categorical,  ///< Value v takes `categories[v - firstCategory]`; past their end, the unlabelled ones in turn.
  };

  Kind kind = Kind::ByType;
  QString title;

  ColourMap map = ColourMap::Viridis;
  bool reversed = false;
  double low = 0;
  double high = 1;
  bool logarithmic = false;  ///< Needs `low` > 0; otherwise the scale is linear.

  std::vector<Category> categories;
  int firstCategory = 0;

  QColor noData{176, 176, 182};  ///< For NaN.
  QString noDataLabel;           ///< Such as "not connected". Empty keeps the swatch out of the legend.

  bool operator==(const Colouring&) const = default;
};

}  // namespace meander::render
