#pragma once

#include <map>

#include "ui/document/results.hpp"
#include "ui/render/scene/scene.hpp"

namespace meander {

/// How one field's values become colours. Each field keeps its own.
struct FieldStyle {
  enum class Range { Full, Percentile, Fixed };

  render::ColourMap map = render::ColourMap::Viridis;
  bool reversed = false;
  bool logarithmic = false;
  Range range = Range::Full;
  double low = 0;  ///< With `high`, the fixed range.
  double high = 1;

  bool operator==(const FieldStyle&) const = default;
};

/// What is absent comes from the type's element.
struct TypeStyle {
  QColor colour;
  std::optional<double> radius;
  bool visible = true;

  bool operator==(const TypeStyle&) const = default;
};

/// What is absent comes from the label's value and its place among the others.
struct LabelStyle {
  QString name;
  QColor colour;

  bool operator==(const LabelStyle&) const = default;
};

/// The two fields that show a volume's own voxels on three planes, instead of its pores.
inline const QString kImageField = QStringLiteral("image");
inline const QString kLabelField = QStringLiteral("label");

/// All that decides the picture, but for the camera. None of it changes a number.
struct ViewOptions {
  enum class Clusters { All, Largest, AllButLargest };

  QString field = "potential";  ///< A column of `lazyFieldTable`, kImageField or kLabelField.
  std::map<QString, FieldStyle> fieldStyles;
  std::map<QString, TypeStyle> types;  ///< By the type's name.
  QColor noData{176, 176, 182};

  bool showAtoms = true;
  bool showHost = true;  ///< The atoms that are not selected, faintly.
  double atomScale = 1;
  std::optional<bool> showBonds;  ///< Default: unless there are millions.
  double bondScale = 1;
  double occlusion = 0.8;
  Triple<int> copies{1, 1, 1};

  render::Slice slice;
  std::array<bool, 5> roles{true, true, true, true, true};  ///< Those shown, in the order of `Role`.
  Clusters clusters = Clusters::All;
  QString visibleWhere;  ///< A condition on the columns of `lazyAtomTable`, or empty.

  bool showElectrodes = true;
  bool bondCurrents = false;
  bool fluxArrows = false;
  bool descentPaths = false;
  bool shortestPaths = false;
  int pathCount = 12;

  std::optional<bool> poreWalls;  ///< Default: where the pores are so open that their body would hide all else.
  render::Style::Solid solid = render::Style::Solid::Atoms;  ///< A volume has no atoms, and takes the block instead.
  double solidOpacity = 0.25;
  bool closedPores = true;  ///< Whether the pores that have no value are drawn.
  bool streamlines = false;
  int streamlineCount = 80;
  bool walkers = false;
  int walkerCount = 24;
  std::optional<double> densityDepth;  ///< Of the surface: ln(ρ_max / ρ). Default: see `usualDepth`.

  std::map<QString, LabelStyle> labels;   ///< By `labelKey`.
  Triple<bool> planes{true, true, true};  ///< Which planes through the image are shown.
  Triple<int> layers{-1, -1, -1};         ///< Where they lie, in the file's voxels; negative for the crop's middle.
  bool tint = true;                       ///< Whether what conducts is tinted in a greyscale image.
  bool cropBox = false;

  bool showCell = true;
  bool showTripod = true;
  bool showLegend = true;
  bool showScaleBar = true;

  static constexpr int kMostCopies = 5;
  static constexpr int kMostPaths = 200;
  static constexpr int kMostStreamlines = 1000;
  static constexpr int kMostWalkers = 1000;

  bool operator==(const ViewOptions&) const = default;

  bool asksForImage() const { return field == kImageField || field == kLabelField; }
  /// The style chosen for `field`, else one that suits it.
  FieldStyle fieldStyle() const;
  FieldStyle& editableFieldStyle();
  TypeStyle typeStyle(const std::string& name) const;
  /// The results that this look draws.
  OptionalResults optionalResults() const;
};

}  // namespace meander
