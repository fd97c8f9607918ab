#pragma once

#include <span>
#include <string>

#include "core/analysis/atoms/structure.hpp"
#include "core/model/row.hpp"

namespace meander {

/// Such as "Percolates along y and z, not x." It tells spanning from wrapping where they differ.
std::string percolationSentence(std::span<const Row> rows);

/// A paragraph for a paper's methods section, stating every choice behind `row`.
std::string methodsParagraph(const Structure& structure, const Settings& settings, const Row& row);

}  // namespace meander
