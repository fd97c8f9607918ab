#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// How large the atoms around the pores are.
class RadiusSection : public Section {
 public:
  explicit RadiusSection(Workspace& space) : Section(space, "radii", tr("Atom radii")) {
    NumberField* all = form.number(
        "radius", [this] { return settings().pores.radius; },
        [this](std::optional<double> radius) {
          edit(tr("radii"), [radius](Settings& next) { next.pores.radius = radius; });
        },
        [] { return tr("by type"); });
    addRow("radius", all);
    addRow("radii", plainControl(form, binding(), settingNamed("radii")));
    form.showLastRowIf([this] {
      return choices() != nullptr && std::ranges::count(choices()->typeRadii, PoreChoices::Source::Element,
                                                        &PoreChoices::TypeRadius::source) > 0;
    });
    form.addRow({}, formPerType(std::bind_front(&RadiusSection::addType, this)));
  }

 private:
  bool applies() const override { return workspace.document.subject() == kPoresBetweenAtoms; }

  QString summary() const override {
    if (choices() == nullptr || choices()->typeRadii.empty()) return {};
    const auto [least, greatest] = std::ranges::minmax(choices()->typeRadii, {}, &PoreChoices::TypeRadius::radius);
    const QString largest = numberText(greatest.radius, 3) + unitSuffix();
    return least.radius == greatest.radius ? largest : tr("%1 to %2").arg(numberText(least.radius, 3), largest);
  }

  const PoreChoices* choices() const {
    return structure() != nullptr && structure()->pores ? &structure()->pores->solid->choices : nullptr;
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
};

}  // namespace

Section* makeRadiusSection(Workspace& workspace) { return new RadiusSection(workspace); }

}  // namespace meander
