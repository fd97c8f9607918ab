#pragma once

#include "ui/document/document.hpp"
#include "ui/panels/state/view_options.hpp"

namespace meander {

/// A label's value as `ViewOptions::labels` knows it.
QString labelKey(double value);

struct ShownLabel {
  double value = 0;
  QString name;  ///< The user's, else one that suits it, or empty.
  QColor colour;
  bool conducts = false;

  bool operator==(const ShownLabel&) const = default;
  /// The name, or else the value.
  QString title() const;
};

/// How the values of the open image become labels, and what those are called. It follows the settings at once, while
/// the volume that is solved may take seconds to.
struct LabelScheme {
  std::optional<double> level;     ///< The threshold: values below it are label 0, and the others label 1.
  std::vector<LabelRange> ranges;  ///< Of a greyscale image without a threshold: these are label 1, and the rest 0.
  std::vector<ShownLabel> labels;  ///< Rising. Empty while a greyscale image is not segmented.

  bool operator==(const LabelScheme&) const = default;
  /// The label of a voxel with that value, or null.
  const ShownLabel* labelOf(double value) const;
  /// The label with that value, or null.
  const ShownLabel* find(double label) const;
  QString titleOf(double label) const;
};

/// Empty unless the document's structure is a volume's.
LabelScheme labelSchemeOf(const Document& document, const ViewOptions& viewOptions);

}  // namespace meander
