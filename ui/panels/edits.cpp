#include "ui/panels/edits.hpp"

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
    next.bonds.tolerance.reset();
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

}  // namespace meander
