#pragma once

#include <QObject>

#include "core/analysis/atoms/routes.hpp"
#include "ui/tour/sketch.hpp"
#include "ui/tour/study.hpp"

/// What lessons build their pictures from.
namespace meander::tour {

// The colours of terms: legible on light and dark ground.
inline constexpr QColor kRed{217, 72, 59};
inline constexpr QColor kBlue{47, 111, 208};
inline constexpr QColor kGreen{26, 140, 100};
inline constexpr QColor kOrange{200, 104, 16};
inline constexpr QColor kPink{214, 51, 132};
inline constexpr QColor kViolet{132, 84, 214};
inline constexpr QColor kPale{205, 207, 213};

using Mask = std::vector<std::uint8_t>;

template <class Test>
Mask maskOf(std::size_t count, Test test) {
  Mask mask(count);
  for (std::size_t node = 0; node < count; ++node) mask[node] = test(node) ? 1 : 0;
  return mask;
}

template <class Value>
std::vector<float> valuesOf(std::size_t count, Value value) {
  std::vector<float> values(count);
  for (std::size_t node = 0; node < count; ++node) values[node] = static_cast<float>(value(node));
  return values;
}

/// The value that this share of the finite values lies below; 0 if there is none.
float quantile(std::vector<float> values, double share);

/// From an angle, with the shown axis upwards; a flat sample face on.
render::Camera overview(const Subject& subject);
/// Without perspective, with the shown axis upwards.
render::Camera sideView(const Subject& subject);

render::Colouring scale(const QString& title, double low = 0, double high = 1,
                        render::ColourMap map = render::ColourMap::Viridis);
render::Colouring potentialScale(Phase phase = Phase::Atoms);

Picture coloured(std::shared_ptr<const FieldSnapshot> field, const render::Colouring& colouring);
Picture coloured(std::vector<float> values, const render::Colouring& colouring);
/// Each value is an index into `categories`; NaN is pale.
Picture sorted(std::vector<float> values, std::vector<render::Category> categories);
std::vector<render::Category> distinctCategories();
/// The rest turns pale.
Picture tinted(const Mask& mask, const QColor& colour);
Picture only(Mask mask);
Picture captioned(const QString& text);
/// Takes away arrows and paths, which leaves the atoms their full colour.
Picture withoutFlow();
Picture withPaths(const std::vector<Path>& paths, const QColor& colour, double thickness = 1);
/// False for a path that leaves through a periodic side.
bool staysInCell(const Study& study, const Path& path);
/// Points downhill or along the current; three values per atom.
Picture withArrows(const Subject& subject, const std::vector<double>& vectors);

Picture byPotential(const Study& study);
Picture byFlux(const Study& study);
/// The potential if it fell evenly between the electrodes.
std::vector<float> rampOf(Study& study);
/// Only the twentieth of the atoms with the most flux.
Picture necksOf(const Study& study);

/// The plane across the cell at a height r·n along `axis`.
Picture planeAt(const Cell& cell, int axis, double height, const QColor& colour, const QString& text = {});
/// A dimension line along `axis`. `across` places it, from -1 at the cell's left side to 1 at its right.
Picture spanning(const Cell& cell, int axis, std::array<double, 2> heights, double across, const QColor& colour,
                 const QString& text);
/// L, through the middle of the cell. Sets the fact `length`.
Light lengthLight(Study& study);

/// Two copies of the sample along `axis`, `gap` cells apart and joined if that is 0. Per-atom values are then those of
/// the first copy, followed by those of the second.
Picture doubled(Study& study, int axis, double gap = 0);
std::vector<float> joined(std::vector<float> first, const std::vector<float>& second);

}  // namespace meander::tour
