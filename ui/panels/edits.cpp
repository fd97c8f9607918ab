#include "ui/panels/edits.hpp"

#include "ui/panels/state/crop_box.hpp"

namespace meander {
namespace {

void centreSlice(const Workspace& workspace, render::Slice& slice) {
  const auto [low, high] = render::heightRange(workspace.presenter.scene(), slice.normal);
  slice.offset = (low + high) / 2;
}

}  // namespace

void editCutoff(Workspace& workspace, std::optional<double> cutoff, Pace pace) {
  const auto change = [cutoff](Settings& next) {
    next.bonds.cutoff = cutoff;
    next.bonds.gap = 0;
    next.bonds.tolerance = next.bonds.hydrogenDistance = next.bonds.hydrogenAngle = std::nullopt;
    if (next.bonds.rule) next.bonds.rule = BondRule::Cutoff;
  };
  workspace.editor.editSettings(QObject::tr("cutoff"), Notice::Topic::Bonds, change, pace);
}

void editSliceEnabled(Workspace& workspace, bool enabled) {
  workspace.editor.editViewOptions(QObject::tr("slice"), [&](ViewOptions& next) {
    if (enabled && next.slice == render::Slice{}) centreSlice(workspace, next.slice);
    next.slice.enabled = enabled;
  });
}

void editSliceNormal(Workspace& workspace, const Vec3& normal) {
  workspace.editor.editViewOptions(QObject::tr("slice"), [&](ViewOptions& next) {
    next.slice.enabled = true;
    next.slice.normal = normal;
    centreSlice(workspace, next.slice);
  });
}

void editThreshold(Workspace& workspace, const std::optional<Threshold>& threshold, Pace pace) {
  const auto change = [&threshold](Settings& next) {
    if (next.scan.threshold.has_value() != threshold.has_value()) {
      next.read.labels.clear();
      next.scan.conductivities.clear();
    }
    next.scan.threshold = threshold;
  };
  workspace.editor.editSettings(QObject::tr("threshold"), Notice::Topic::Pores, change, pace);
}

void editHandle(Workspace& workspace, render::Handle handle, double fraction, Pace pace) {
  const auto structure = workspace.presenter.parts().structure;
  if (!structure || !workspace.document.structure()) return;
  if (handle.kind != render::Handle::Kind::Plane) {
    const auto move = [&](Settings& next) { moveCropFace(*structure, handle, fraction, next); };
    workspace.editor.editSettings(QObject::tr("crop"), Notice::Topic::Selection, move, pace);
    return;
  }
  const VoxelBox region = workspace.presenter.imageRegion();
  const int count = region.counts()[handle.axis];
  const int layer = region.low[handle.axis] + std::min(static_cast<int>(fraction * count), count - 1);
  workspace.editor.editViewOptions(
      QObject::tr("slice"), [&](ViewOptions& next) { next.layers[handle.axis] = layer; }, pace);
}

void editImageShown(Workspace& workspace, bool shown) {
  const auto& structure = workspace.document.structure();
  if (!structure || !structure->image) return;
  const QString own = structure->image->isGreyscale ? kImageField : kLabelField;
  workspace.editor.editViewOptions(QObject::tr("colouring"),
                                   [&](ViewOptions& next) { next.field = shown ? own : "potential"; });
}

void editWalkersShown(Workspace& workspace, bool shown) {
  workspace.editor.editViewOptions(QObject::tr("walkers"), [shown](ViewOptions& next) {
    next.walkers = shown;
    if (shown) next.streamlines = false;
    if (shown && next.asksForImage()) next.field = "potential";
  });
}

}  // namespace meander
