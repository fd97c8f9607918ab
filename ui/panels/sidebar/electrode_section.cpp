#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class ElectrodeSection : public Section {
 public:
  explicit ElectrodeSection(Workspace& space)
      : Section(space, "electrodes", tr("Electrodes"), {Notice::Topic::Electrodes}) {
    form.addRow(tr("Place by"),
                form.segments(
                    "placement", {tr("Slab"), tr("Heights"), tr("Walls")}, [this] { return placement(); },
                    [this](int index) { setPlacement(static_cast<Placement>(index)); }),
                tr("The electrodes are the outermost slabs of the sample, the atoms beyond two given heights, or the "
                   "cell's two faces."));
    NumberSlider* slab =
        form.slider("slab", [this] { return slabState(); }, std::bind_front(&ElectrodeSection::setSlab, this));
    const auto given = [this] { return settings().electrodes.slab.has_value(); };
    const auto reset = [this] { setSlab(std::nullopt, Pace::Final); };
    addRow("slab", withReset(slab, "defaultSlab", tr("Use the default slab"), given, reset));
    form.showLastRowIf([this] { return placement() == BySlab || (placement() == ByWalls && !hasSpheres()); });
    addHeight(1, "topHeight", tr("Top from"), tr("Atoms at or above this height are held at potential 1."));
    addHeight(0, "bottomHeight", tr("Bottom up to"), tr("Atoms at or below this height are held at potential 0."));
    addOtherSettings(Setting::Group::Electrodes, {"slab", "electrodes"});
  }

 private:
  enum Placement { BySlab, ByHeights, ByWalls };

  bool applies() const override { return !showsPores(); }

  QString summary() const override {
    const Row* row = workspace.document.row({workspace.document.shown().axis, Boundary::Electrodes});
    if (row == nullptr || !row->bottomAtoms || !row->topAtoms) return {};
    return tr("%1 and %2 atoms").arg(countText(*row->bottomAtoms), countText(*row->topAtoms));
  }

  bool hasSpheres() const { return structure() != nullptr && structure()->bonds.hasSpheres(); }

  /// The one that was chosen or, failing that, is in force along the shown axis.
  Placement placement() const {
    if (byHeights()) return ByHeights;
    const Row* row = workspace.document.row({workspace.document.shown().axis, Boundary::Electrodes});
    std::optional<ElectrodeKind> kind = settings().electrodes.kind;
    if (!kind && row != nullptr) kind = row->electrodeKind;
    return kind == ElectrodeKind::Walls ? ByWalls : BySlab;
  }

  bool byHeights() const { return settings().electrodes.heights.has_value(); }

  /// The heights of the cell's two faces along the shown axis.
  std::array<double, 2> faces() const {
    if (structure() == nullptr) return {0, 1};
    const int axis = workspace.document.shown().axis;
    const double low = dot(structure()->cell.origin, structure()->cell.normal(axis));
    return {low, low + structure()->cell.thickness(axis)};
  }

  NumberSlider::State slabState() const {
    const double usual = structure() != nullptr ? structure()->defaultSlab / (placement() == ByWalls ? 2 : 1) : 0;
    return {settings().electrodes.slab, usual, usual / 4, std::max(2 * usual, (faces()[1] - faces()[0]) / 4)};
  }

  void setSlab(std::optional<double> slab, Pace pace) {
    edit(tr("slab"), [slab](Settings& next) { next.electrodes = {.slab = slab, .kind = next.electrodes.kind}; }, pace);
  }

  void setPlacement(Placement chosen) {
    if (chosen == placement()) return;
    const auto [low, high] = faces();
    const auto rounded = [](double height) { return numberText(height, 4).toDouble(); };
    const std::array start{rounded(low + 0.1 * (high - low)), rounded(high - 0.1 * (high - low))};
    ElectrodeSettings electrodes;
    if (chosen == ByHeights) electrodes.heights = start;
    if (chosen == ByWalls) electrodes.kind = ElectrodeKind::Walls;
    // Only spheres can have walls by default.
    if (chosen == BySlab && hasSpheres()) electrodes.kind = ElectrodeKind::Slabs;
    edit(tr("electrodes"), [&](Settings& next) { next.electrodes = electrodes; });
  }

  void addHeight(int side, const QString& name, const QString& label, const QString& help) {
    const auto state = [this, side] {
      return NumberSlider::State{settings().electrodes.heights.value_or(faces())[side], 0, faces()[0], faces()[1]};
    };
    const auto set = [this, side](std::optional<double> height, Pace pace) {
      if (height && byHeights())
        edit(tr("electrodes"), [&](Settings& next) { (*next.electrodes.heights)[side] = *height; }, pace);
    };
    form.addRow(label, form.slider(name, state, set), help);
    form.showLastRowIf([this] { return byHeights(); });
  }
};

}  // namespace

Section* makeElectrodeSection(Workspace& workspace) { return new ElectrodeSection(workspace); }

}  // namespace meander
