#pragma once

#include "ui/panels/state/label_scheme.hpp"

namespace meander {

/// Makes the scene of a volume's own voxels, on three planes. It takes time in proportion to a plane, so it keeps up
/// with a dragged threshold.
class ImageScene {
 public:
  struct Inputs {
    std::shared_ptr<const ImageData> data;
    Cell wholeCell;  ///< Of the file's image.
    VoxelBox kept;   ///< By the crop.
    LabelScheme scheme;
    ViewOptions viewOptions;

    bool operator==(const Inputs&) const = default;
  };

  /// Only what is kept and inside the mask is drawn, except that the rest is drawn pale while the crop box is shown.
  const render::Scene& compose(const Inputs& inputs);

  /// The voxels that the last scene spans.
  const VoxelBox& region() const { return region_; }

 private:
  Inputs inputs_;
  VoxelBox region_;
  Cell cell_;
  render::Scene scene_;
};

}  // namespace meander
