#include "ui/panels/state/crop_box.hpp"

#include <algorithm>

#include "core/analysis/scans/crop.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// Of the atoms' cell: the thinnest box that a drag leaves.
constexpr double kThinnestCrop = 0.02;

/// To the decimal that tells two positions of the pointer apart.
double roundedCoordinate(double coordinate, double extent) {
  const double unit = std::pow(10, std::floor(std::log10(extent / 400)));
  return numberText(std::round(coordinate / unit) * unit, 12).toDouble();
}

}  // namespace

VoxelBox keptVoxels(const ImageData& data, const Settings& settings) {
  try {
    return voxelBoxOf(data.image->counts, settings.scan.crop);
  } catch (const Error&) {
    return {{}, data.image->counts};
  }
}

double cropCoordinate(const Cell& whole, int axis, double fraction) {
  return dot(whole.origin, whole.normal(axis)) + fraction * whole.thickness(axis);
}

render::CropBox cropBoxOf(const StructureData& structure, const Settings& settings) {
  render::CropBox box{structure.uncroppedCell};
  for (int k = 0; k < 3; ++k) {
    if (structure.image) {
      const VoxelBox kept = keptVoxels(*structure.image, settings);
      const double count = structure.image->image->counts[k];
      box.low[k] = kept.low[k] / count;
      box.high[k] = kept.high[k] / count;
    } else {
      const auto fractionOf = [&](double coordinate) {
        return std::clamp((coordinate - cropCoordinate(box.whole, k, 0)) / box.whole.thickness(k), 0.0, 1.0);
      };
      box.low[k] = fractionOf(settings.scan.crop[k].low.value_or(-kInfinity));
      box.high[k] = fractionOf(settings.scan.crop[k].high.value_or(kInfinity));
    }
  }
  return box;
}

void moveCropFace(const StructureData& structure, render::Handle face, double fraction, Settings& settings) {
  const int axis = face.axis;
  const bool isLow = face.kind == render::Handle::Kind::CropLow;
  const render::CropBox box = cropBoxOf(structure, settings);
  const double thinnest = structure.image ? 1.0 / structure.image->image->counts[axis] : kThinnestCrop;
  fraction = isLow ? std::min(fraction, box.high[axis] - thinnest) : std::max(fraction, box.low[axis] + thinnest);

  CropRange& range = settings.scan.crop[axis];
  if (structure.image) {
    // Both ends are written anew, since one that counts from the far side may not pair with the other.
    const double count = structure.image->image->counts[axis];
    const double low = std::round((isLow ? fraction : box.low[axis]) * count);
    const double high = std::round((isLow ? box.high[axis] : fraction) * count);
    range = {low > 0 ? std::optional(low) : std::nullopt, high < count ? std::optional(high) : std::nullopt};
    return;
  }
  std::optional<double>& end = isLow ? range.low : range.high;
  end = roundedCoordinate(cropCoordinate(box.whole, axis, fraction), box.whole.thickness(axis));
  if (isLow ? fraction <= 0 : fraction >= 1) end.reset();
}

}  // namespace meander
