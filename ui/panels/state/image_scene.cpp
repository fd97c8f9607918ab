#include "ui/panels/state/image_scene.hpp"

#include <algorithm>

#include "ui/panels/state/compose_scene.hpp"
#include "ui/render/charts/ticks.hpp"

namespace meander {
namespace {

// In percent.
constexpr int kTintShare = 45;
constexpr int kPaleShare = 70;
constexpr QRgb kPale = 0xFFE8EAEE;

QRgb blended(QRgb from, QRgb to, int percent) {
  const auto mix = [&](int (*channel)(QRgb)) { return channel(from) + (channel(to) - channel(from)) * percent / 100; };
  return qRgb(mix(qRed), mix(qGreen), mix(qBlue));
}

/// The colours of a volume's values, and the legend that explains them.
class VoxelColours {
 public:
  explicit VoxelColours(const ImageScene::Inputs& inputs) : scheme_(inputs.scheme) {
    ViewOptions viewOptions = inputs.viewOptions;
    byLabel_ = !scheme_.labels.empty() &&
               (viewOptions.field == kLabelField || (viewOptions.field != kImageField && !inputs.data->isGreyscale));
    tints_ = viewOptions.tint && (scheme_.level || !scheme_.ranges.empty());
    viewOptions.field = kImageField;
    legend_ = byLabel_ ? render::Colouring{render::Colouring::Kind::Categorical, fieldTitle(kLabelField)}
                       : continuousColouring(kImageField, viewOptions.fieldStyle(), inputs.data->statistics);
    legend_.noData = viewOptions.noData;
    scale_ = render::Scale(legend_.low, legend_.high, legend_.logarithmic);
    for (std::size_t step = 0; step < ramp_.size(); ++step) {
      const double fraction = static_cast<double>(step) / static_cast<double>(ramp_.size() - 1);
      ramp_[step] = render::colourAt(legend_.map, legend_.reversed ? 1 - fraction : fraction).rgb();
    }
    for (const ShownLabel& label : scheme_.labels) {
      if (byLabel_ || (tints_ && label.conducts)) legend_.categories.push_back({label.title(), label.colour});
    }
  }

  const render::Colouring& legend() const { return legend_; }

  QRgb of(double value) const {
    const ShownLabel* label = scheme_.labelOf(value);
    if (std::isnan(value) || (byLabel_ && label == nullptr)) return legend_.noData.rgb();
    if (byLabel_) return label->colour.rgb();
    const double fraction = scale_.fractionOf(value);
    const QRgb grey = ramp_[fraction > 0 ? qRound(std::min(fraction, 1.0) * static_cast<double>(ramp_.size() - 1)) : 0];
    return tints_ && label->conducts ? blended(grey, label->colour.rgb(), kTintShare) : grey;
  }

 private:
  const LabelScheme& scheme_;
  bool byLabel_;
  bool tints_;
  render::Colouring legend_;
  render::Scale scale_{0, 1, false};
  std::array<QRgb, 256> ramp_{};
};

QImage planePicture(const ImageScene::Inputs& inputs, const VoxelColours& colours, const VoxelBox& region, int axis,
                    int layer) {
  const Image& image = *inputs.data->image;
  const int across = (axis + 1) % 3;
  const int down = (axis + 2) % 3;
  QImage picture(region.counts()[across], region.counts()[down], QImage::Format_ARGB32);
  Triple<int> voxel{};
  voxel[axis] = layer;
  for (int row = 0; row < picture.height(); ++row) {
    auto* pixels = reinterpret_cast<QRgb*>(picture.scanLine(row));
    voxel[down] = region.low[down] + row;
    for (int column = 0; column < picture.width(); ++column) {
      voxel[across] = region.low[across] + column;
      const QRgb colour = colours.of(image.at(image.indexOf(voxel.x, voxel.y, voxel.z)));
      const QRgb leftOut = inputs.viewOptions.cropBox ? blended(colour, kPale, kPaleShare) : 0;
      pixels[column] = contains(inputs.kept, voxel) && !inputs.data->isMaskedOut(voxel) ? colour : leftOut;
    }
  }
  return std::move(picture).convertToFormat(QImage::Format_RGBA8888);
}

Cell cellOfRegion(const Cell& whole, const Triple<int>& counts, const VoxelBox& region) {
  const Grid grid{whole, counts};
  Cell cell{whole.origin};
  for (int k = 0; k < 3; ++k) {
    cell.origin += grid.step(k) * region.low[k];
    cell.vectors[k] = grid.step(k) * region.counts()[k];
  }
  return cell;
}

}  // namespace

const render::Scene& ImageScene::compose(const Inputs& inputs) {
  if (std::exchange(inputs_, inputs) == inputs) return scene_;
  const ViewOptions& viewOptions = inputs.viewOptions;
  const Triple<int> counts = inputs.data->image->counts;
  region_ = viewOptions.cropBox ? VoxelBox{{}, counts} : inputs.kept;
  const Cell cell = cellOfRegion(inputs.wholeCell, counts, region_);
  if (std::exchange(cell_, cell) != cell) scene_.geometry = render::prepareGeometry({cell});

  const VoxelColours colours(inputs);
  auto slices = std::make_shared<render::ImageSlices>(region_.counts());
  const bool isFlat = std::min({slices->size.x, slices->size.y, slices->size.z}) == 1;
  for (int axis = 0; axis < 3; ++axis) {
    const int middle = (inputs.kept.low[axis] + inputs.kept.high[axis]) / 2;
    const int wanted = viewOptions.layers[axis];
    const int layer = wanted < 0 ? middle : std::clamp(wanted, region_.low[axis], region_.high[axis] - 1);
    slices->layers[axis] = layer - region_.low[axis];
    if (isFlat ? slices->size[axis] == 1 : viewOptions.planes[axis])
      slices->pictures[axis] = planePicture(inputs, colours, region_, axis, layer);
  }
  scene_.slices = std::move(slices);
  scene_.colouring = colours.legend();
  scene_.style = {.showCell = viewOptions.showCell,
                  .showTripod = viewOptions.showTripod,
                  .showLegend = viewOptions.showLegend,
                  .showScaleBar = viewOptions.showScaleBar};
  return scene_;
}

}  // namespace meander
