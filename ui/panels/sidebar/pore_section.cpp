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
    addRadii();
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

  bool applies() const override { return showsPores() && !awaitsThreshold(); }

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

  void addRadii() {
    NumberField* all = form.number(
        "radius", [this] { return settings().pores.radius; },
        [this](std::optional<double> radius) {
          edit(tr("radii"), [radius](Settings& next) { next.pores.radius = radius; });
        },
        [] { return tr("by type"); });
    addRow("radius", all);
    form.showLastRowIf([this] { return !showsVolume(); });
    addRow("radii", plainControl(form, binding(), settingNamed("radii")));
    form.showLastRowIf([this] {
      return choices() != nullptr && std::ranges::count(choices()->typeRadii, PoreChoices::Source::Element,
                                                        &PoreChoices::TypeRadius::source) > 0;
    });
    form.addRow({}, formPerType(std::bind_front(&PoreSection::addType, this)));
    form.showLastRowIf([this] { return !showsVolume(); });
  }

  /// The radius in force, or null for a type that takes no part.
  const PoreChoices::TypeRadius* radiusOf(std::size_t index) const {
    if (choices() == nullptr) return nullptr;
    const auto& radii = choices()->typeRadii;
    const auto found = std::ranges::find(radii, index, &PoreChoices::TypeRadius::index);
    return found != radii.end() ? &*found : nullptr;
  }

  void addType(Form& rows, const AtomType& atFirst, std::size_t index) {
    const auto type = std::make_shared<AtomType>(atFirst);
    rows.onRefresh([this, type, index] { *type = structure()->frame->typeTable[index]; });
    const auto given = [this, type] {
      std::optional<double> radius;
      for (const TypeValue& entry : settings().pores.typeRadii) {
        if (type->isCalled(entry.type)) radius = entry.value;
      }
      return radius;
    };
    const auto set = [this, type](std::optional<double> radius) {
      edit(tr("radii"), [&](Settings& next) {
        // An entry for the element may serve other types too, so a radius of the type's own only overrides it.
        std::erase_if(next.pores.typeRadii, [&](const TypeValue& entry) {
          return radius ? entry.type == type->name : type->isCalled(entry.type);
        });
        if (radius) next.pores.typeRadii.push_back({type->name, *radius});
      });
    };
    NumberField* field = rows.number(QString("poreRadius%1").arg(index), given, set, [this, index] {
      const auto* radius = radiusOf(index);
      return radius != nullptr ? numberText(radius->radius, 4) : QString();
    });
    field->setAccessibleName(tr("Radius of type %1 in the pore space").arg(typeTitle(*type)));
    field->keepNarrow();
    QLabel* source = plainLabel({}, "muted");
    source->setObjectName(QString("radiusSource%1").arg(index));
    source->setMinimumWidth(1);
    rows.onRefresh([this, source, index] {
      const auto* radius = radiusOf(index);
      const QStringList sources{tr("as given"), tr("the file's, on average"), tr("van der Waals"),
                                tr("half the spacing")};
      source->setText(radius != nullptr ? sources[static_cast<int>(radius->source)] : QString());
    });
    QLabel* caption = rows.addRow(" ", sideBySide({source, field}));
    caption->setObjectName(QString("radiusType%1").arg(index));
    rows.onRefresh([this, caption, type] {
      const bool nameSuffices = type->element.empty() || type->element == type->name;
      const QString title = nameSuffices ? qs(type->name) : QString("%1 (%2)").arg(qs(type->element), qs(type->name));
      caption->setText(fontMetrics().elidedText("  " + title, Qt::ElideRight, 80));
    });
  }

  Diameters diameters_;
};

}  // namespace

Section* makePoreSection(Workspace& workspace) { return new PoreSection(workspace); }

}  // namespace meander
