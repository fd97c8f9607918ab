#pragma once

#include "ui/panels/state/workspace.hpp"
#include "ui/render/view/handle.hpp"

/// Changes that more than one panel offers.
namespace meander {

/// Also switches to the cutoff rule.
void editCutoff(Workspace& workspace, std::optional<double> cutoff, Pace pace);

/// A slice that is switched on for the first time starts through the middle of the sample.
void editSliceEnabled(Workspace& workspace, bool enabled);
/// Switches the slice on, through the middle of the sample.
void editSliceNormal(Workspace& workspace, const Vec3& normal);

/// Labels that were chosen among the file's own values mean nothing after a threshold, nor the other way round, so
/// setting or removing one forgets them.
void editThreshold(Workspace& workspace, const std::optional<Threshold>& threshold, Pace pace = Pace::Final);
/// Moves a face of the crop box, or a plane through the image, as the view reports it.
void editHandle(Workspace& workspace, render::Handle handle, double fraction, Pace pace);
/// Turns from a volume's pores to its own voxels, or back.
void editImageShown(Workspace& workspace, bool shown);
/// Walkers take the place of streamlines, and of a volume's image.
void editWalkersShown(Workspace& workspace, bool shown);

}  // namespace meander
