#include <algorithm>

#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// The three planes that show a volume's own voxels.
class PlaneSection : public Section {
 public:
  explicit PlaneSection(Workspace& space) : Section(space, "planes", tr("Slices"), {}, true) {
    for (int axis = 0; axis < 3; ++axis) addPlane(axis);
    form.addRow({}, viewOptionCheck("tint", tr("Tint what conducts"), &ViewOptions::tint));
    form.showLastRowIf([this] {
      return viewOptions().field == kImageField && showsVolume() &&
             (structure()->image->isGreyscale || settings().scan.threshold);
    });
  }

 private:
  bool applies() const override { return showsImage() && slices() != nullptr; }
  const render::ImageSlices* slices() const { return workspace.presenter.scene().slices.get(); }

  void addPlane(int axis) {
    const QChar name(axisName(axis));
    QCheckBox* shown = form.check(
        QString("plane%1").arg(axis), name, [this, axis] { return viewOptions().planes[axis]; },
        [this, axis](bool on) { editViewOptions(tr("slices"), [&](ViewOptions& next) { next.planes[axis] = on; }); });
    shown->setAccessibleName(tr("Show the slice across %1").arg(name));
    shown->setFixedWidth(fontMetrics().horizontalAdvance('x') + 32);
    const auto state = [this, axis] {
      const VoxelBox& region = workspace.presenter.imageRegion();
      return NumberSlider::State{region.low[axis] + slices()->layers[axis], 0, static_cast<double>(region.low[axis]),
                                 region.high[axis] - 1.0};
    };
    const auto move = [this, axis](std::optional<double> layer, Pace pace) {
      const int wanted = layer ? qRound(std::clamp(*layer, 0.0, 1e9)) : -1;
      editViewOptions(tr("slice"), [&](ViewOptions& next) { next.layers[axis] = wanted; }, pace);
    };
    NumberSlider* slider = form.slider(QString("layer%1").arg(axis), state, move);
    for (QWidget* part : slider->findChildren<QWidget*>()) part->setAccessibleName(tr("Slice across %1").arg(name));
    form.addRow({}, sideBySide({shown, slider}, true),
                tr("The layer of voxels, counted from 0. Its handle in the view moves it too."));
    form.showLastRowIf([this] { return std::min({slices()->size.x, slices()->size.y, slices()->size.z}) > 1; });
  }
};

}  // namespace

Section* makePlaneSection(Workspace& workspace) { return new PlaneSection(workspace); }

}  // namespace meander
