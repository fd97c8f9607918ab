#include "core/analysis/bonds/given_radii.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// Junctions and tunnelling between molecules.
class JunctionSection : public Section {
 public:
  explicit JunctionSection(Workspace& space) : Section(space, "junctions", tr("Junctions"), {Notice::Topic::Bonds}) {
    addRow("junction-cutoff", plainControl(form, binding(), settingNamed("junction-cutoff")));
    for (const char* name : {"junction", "decay-length", "molecules"}) {
      const Setting& setting = settingNamed(name);
      addRow(name, plainControl(form, binding(), setting));
      form.showLastRowIf([this, &setting] { return settings().bonds.hasJunctions() || setting.isGiven(settings()); });
    }
    const auto setRadius = [this](std::optional<double> radius) {
      edit(tr("radii"), [radius](Settings& next) { next.pores.radius = radius; });
    };
    const auto withoutRadius = [this] { return structure() != nullptr && hasRadii() ? tr("the file's") : tr("none"); };
    addRow("radius",
           form.number("junctionRadius", [this] { return settings().pores.radius; }, setRadius, withoutRadius));
    form.showLastRowIf(
        [this] { return structure() != nullptr && bondsTakeGivenRadii(settings().bonds, *structure()->frame); });
  }

 private:
  bool applies() const override { return !showsPores(); }
  /// Its sentences stand with those of the bonds.
  bool concerns(const Notice&) const override { return false; }
  bool hasRadii() const { return !structure()->frame->radii.empty(); }

  QString summary() const override {
    const Row* row = workspace.document.row(workspace.document.shown());
    const std::optional<double> count = row != nullptr ? row->measure("junctions") : std::nullopt;
    if (!count) return {};
    const QString number = countText(static_cast<std::int64_t>(*count));
    const std::optional<double> share = row->measure("junction_share");
    return share ? tr("%1; %2 of the resistance").arg(number, percentText(*share)) : number;
  }
};

}  // namespace

Section* makeJunctionSection(Workspace& workspace) { return new JunctionSection(workspace); }

}  // namespace meander
