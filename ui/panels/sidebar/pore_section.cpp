#include "core/model/catalogue/columns.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// The pore space between atoms, or in a volume: the probe, and how the solid is put on a grid.
class PoreSection : public Section {
 public:
  explicit PoreSection(Workspace& space) : Section(space, "pores", tr("Pores"), {Notice::Topic::Pores}, true) {
    addProbe();
    addVoxel();
    addOtherSettings(Setting::Group::Pores, {"phase", "probe", "voxel", "spacing", "radius", "radii"});
  }

 private:
  /// What the probe does not change. It outlasts the rows, so that the slider holds still while it is dragged.
  struct Diameters {
    std::weak_ptr<const Sample> sample;
    PoreSettings settings;  ///< Without the probe.
    Case which;
    std::optional<double> limiting;
    std::optional<double> cavity;
  };

  bool applies() const override { return showsPores() && !showsDensity() && !awaitsThreshold(); }

  QString summary() const override {
    return pores() != nullptr ? tr("%1 open").arg(percentText(pores()->porosity)) : QString();
  }

  const PoreData* pores() const {
    return structure() != nullptr && structure()->pores ? &*structure()->pores : nullptr;
  }
  const PoreChoices* choices() const { return pores() != nullptr ? &pores()->solid->choices : nullptr; }

  void followDiameters() {
    const Document& document = workspace.document;
    if (pores() == nullptr) {
      diameters_ = {};
      return;
    }
    PoreSettings solid = settings().pores;
    solid.probe.reset();
    const Row* row = document.draft() ? &*document.draft() : document.row(document.shown());
    if (row != nullptr) {
      diameters_ = {structure()->sample, solid, row->which, row->poreLimitingDiameter, row->largestCavityDiameter};
    } else if (diameters_.sample.lock() != structure()->sample || diameters_.settings != solid) {
      diameters_ = {};
    } else if (diameters_.which != document.shown()) {
      diameters_.limiting.reset();
    }
  }

  NumberSlider::State probeState() const {
    if (choices() == nullptr) return {settings().pores.probe, 0, 0, 0};
    const double usual = choices()->defaultProbe;
    const double widest = diameters_.cavity ? *diameters_.cavity / 2 : 8 * choices()->grid.voxelSize();
    NumberSlider::State state{settings().pores.probe, usual, 0, 1.05 * std::max(widest, usual)};
    state.zeroIsDefault = true;
    if (diameters_.limiting) state.mark = *diameters_.limiting / 2;
    return state;
  }

  QWidget* withDefault(QWidget* control, const QString& name, const QString& title,
                       std::optional<double> PoreSettings::* member) {
    const auto given = [this, member] { return (settings().pores.*member).has_value(); };
    const auto reset = [=, this] { edit(title, [member](Settings& next) { (next.pores.*member).reset(); }); };
    return withReset(control, name, tr("Use the default %1").arg(title), given, reset);
  }

  void addProbe() {
    form.onRefresh([this] { followDiameters(); });
    const auto set = [this](std::optional<double> probe, Pace pace) {
      edit(tr("probe"), [probe](Settings& next) { next.pores.probe = probe; }, pace);
    };
    NumberSlider* slider = form.slider("probe", [this] { return probeState(); }, set);
    addRow("probe", withDefault(slider, "defaultProbe", tr("probe"), &PoreSettings::probe));
    QLabel* limit = plainLabel({}, "muted");
    limit->setObjectName("probeLimit");
    limit->setMinimumWidth(1);
    form.onRefresh([this, limit] {
      const auto& diameter = diameters_.limiting;
      limit->setText(!diameter ? QString()
                     : *diameter <= 0
                         ? tr("Nothing passes along %1").arg(QChar(axisName(diameters_.which.axis)))
                         : tr("▲ limiting ⌀ %1, radius %2")
                               .arg(numberText(*diameter, 3) + unitSuffix(), numberText(*diameter / 2, 3)));
    });
    form.addRow(" ", limit,
                qs(rowColumn("pore_limiting_diameter").definition) + tr(" The slider’s mark is at half of it."));
  }

  void addVoxel() {
    NumberField* field = form.number(
        "voxel", [this] { return settings().pores.voxel; },
        [this](std::optional<double> voxel) {
          edit(tr("voxel"), [voxel](Settings& next) { next.pores.voxel = voxel; });
        },
        [this] { return choices() != nullptr ? numberText(choices()->grid.voxelSize(), 3) : QString(); });
    field->keepNarrow();
    QLabel* counts = plainLabel({}, "muted");
    counts->setObjectName("voxelCounts");
    counts->setMinimumWidth(1);
    form.onRefresh(
        [this, counts] { counts->setText(choices() != nullptr ? sizeText(choices()->grid.counts) : QString()); });
    QWidget* both = sideBySide({counts, field});
    both->layout()->setSpacing(8);
    addRow("voxel", withDefault(both, "defaultVoxel", tr("voxel"), &PoreSettings::voxel));
    form.showLastRowIf([this] { return !showsVolume(); });
  }

  Diameters diameters_;
};

}  // namespace

Section* makePoreSection(Workspace& workspace) { return new PoreSection(workspace); }

}  // namespace meander
