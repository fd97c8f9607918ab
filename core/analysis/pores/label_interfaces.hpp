#pragma once

#include "core/analysis/pores/pore_space.hpp"
#include "core/model/progress.hpp"

namespace meander {

/// Where the labels of a volume meet. It does not depend on which of them conduct, nor on the probe.
struct LabelInterfaces {
  struct Pair {
    double lower = 0;  ///< The labels' values.
    double higher = 0;
    double area = 0;
  };

  std::vector<Pair> pairs;  ///< Every pair that touches, by rising labels.
  double tripleLineLength = 0;
  double volume = 0;  ///< Inside the mask.
};

/// The geometry must be a volume's.
LabelInterfaces measureLabelInterfaces(Backend& backend, const PoreGeometry& geometry, const Progress& progress);

}  // namespace meander
