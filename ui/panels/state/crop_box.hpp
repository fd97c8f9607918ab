#pragma once

#include "ui/document/results.hpp"
#include "ui/render/scene/scene.hpp"
#include "ui/render/view/handle.hpp"

/// Between the crop of the settings and the box in the view.
namespace meander {

/// The voxels that the crop keeps; all of them while it does not fit the image.
VoxelBox keptVoxels(const ImageData& data, const Settings& settings);

/// What a crop of atoms calls that fraction of their whole cell: a height along the normal of its faces.
double cropCoordinate(const Cell& whole, int axis, double fraction);

render::CropBox cropBoxOf(const StructureData& structure, const Settings& settings);

/// Moves one face to a fraction of the uncropped cell, or as near as leaves something to keep. At the cell's own face,
/// that end of the range is left open.
void moveCropFace(const StructureData& structure, render::Handle face, double fraction, Settings& settings);

}  // namespace meander
