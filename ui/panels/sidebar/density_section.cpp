#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/state/density_surface.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// The level at which a run's density is drawn.
class DensitySection : public Section {
 public:
  explicit DensitySection(Workspace& space) : Section(space, "density", tr("Surface"), {}, true) {
    const auto set = [this](std::optional<double> depth, Pace pace) {
      editViewOptions(tr("level"), [depth](ViewOptions& next) { next.densityDepth = depth; }, pace);
    };
    form.addRow(
        tr("Level (kT)"),
        form.slider(
            "densityLevel", [this] { return levelState(); }, set),
        tr("The surface encloses the places whose free energy is at most this far above that of the densest. It "
           "changes no number."));
    QLabel* mark = plainLabel({}, "muted");
    mark->setObjectName("densityBarrier");
    form.onRefresh([this, mark] {
      mark->setText(barrier() ? tr("▲ a path opens at %1 kT").arg(numberText(*barrier(), 3)) : QString());
    });
    form.addRow(" ", mark);
  }

 private:
  bool applies() const override { return showsDensity(); }

  std::optional<double> barrier() const {
    const Row* row = workspace.document.row(workspace.document.shown());
    return row != nullptr ? row->measure("percolation_barrier") : std::nullopt;
  }

  NumberSlider::State levelState() const {
    if (structure() == nullptr || structure()->density() == nullptr) return {viewOptions().densityDepth, 0, 0, 0};
    const PoreData& pores = *structure()->pores;
    const double deepest = std::max(depthHolding(0.9995, pores), barrier().value_or(0));
    return {
        .value = viewOptions().densityDepth, .fallback = usualDepth(pores), .high = 1.1 * deepest, .mark = barrier()};
  }
};

}  // namespace

Section* makeDensitySection(Workspace& workspace) { return new DensitySection(workspace); }

}  // namespace meander
