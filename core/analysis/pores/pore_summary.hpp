#pragma once

#include <string>

#include "core/analysis/pores/pore_space.hpp"
#include "core/model/row.hpp"

namespace meander {

/// A paragraph for a paper's methods section, stating every choice behind `row`, and its extrapolation if it has one.
std::string methodsParagraph(const PoreSpace& space, const Settings& settings, const Row& row);

}  // namespace meander
