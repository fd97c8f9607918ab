#pragma once

#include "ui/panels/state/workspace.hpp"

/// Changes that more than one panel offers.
namespace meander {

/// Also switches to the cutoff rule.
void editCutoff(Workspace& workspace, std::optional<double> cutoff, Pace pace);

/// A slice that is switched on for the first time starts through the middle of the sample.
void editSliceEnabled(Workspace& workspace, bool enabled);
/// Switches the slice on, through the middle of the sample.
void editSliceNormal(Workspace& workspace, const Vec3& normal);

}  // namespace meander
