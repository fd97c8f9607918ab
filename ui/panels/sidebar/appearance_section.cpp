#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/state/host.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class AppearanceSection : public Section {
 public:
  explicit AppearanceSection(Workspace& space) : Section(space, "appearance", tr("Appearance")) {
    form.addRow({}, formPerType(std::bind_front(&AppearanceSection::addType, this)));
    form.showLastRowIf([this] { return !showsPores() || (solid() == Solid::Atoms && !showsWalls()); });
    addSolid();
    const auto showBonds = [this](bool on) {
      editViewOptions(tr("bonds shown"), [&](ViewOptions& next) { next.showBonds = on; });
    };
    form.addRow(tr("Draw"), sideBySide({viewOptionCheck("showAtoms", tr("Atoms"), &ViewOptions::showAtoms),
                                        form.check(
                                            "showBonds", tr("Bonds"), [this] { return drawsBonds(); }, showBonds)},
                                       true));
    form.showLastRowIf([this] { return !showsPores(); });
    form.addRow(" ", viewOptionCheck("showHost", tr("Other atoms, faintly"), &ViewOptions::showHost),
                tr("The atoms that are not among those that conduct."));
    form.showLastRowIf([this] { return structure() != nullptr && hasHost(*structure()); });
    addFactor("atomScale", tr("Atom size"), &ViewOptions::atomScale, 0.1, 2.5,
              tr("Multiplies every radius. Smaller atoms reveal the bonds."));
    form.showLastRowIf([this] { return !showsPores() || (solid() == Solid::Atoms && !showsWalls()); });
    addFactor("bondScale", tr("Bond width"), &ViewOptions::bondScale, 0.1, 3, {});
    form.showLastRowIf([this] { return !showsPores(); });
    addFactor("occlusion", tr("Shading"), &ViewOptions::occlusion, 0, 1,
              tr("Ambient occlusion: darkens hollows, so that depth can be read."));
    form.showLastRowIf([this] { return !showsImage(); });
    form.addRow(tr("Copies"), sideBySide({copies(0), copies(1), copies(2)}, true),
                tr("Periodic copies along each cell vector."));
    form.showLastRowIf([this] { return !showsImage(); });
    form.addRow(tr("Guides"), sideBySide({viewOptionCheck("showCell", tr("Cell"), &ViewOptions::showCell),
                                          viewOptionCheck("showTripod", tr("Axes"), &ViewOptions::showTripod)},
                                         true));
    form.addRow(" ", sideBySide({viewOptionCheck("showLegend", tr("Legend"), &ViewOptions::showLegend),
                                 viewOptionCheck("showScaleBar", tr("Scale bar"), &ViewOptions::showScaleBar)},
                                true));
  }

 private:
  using Solid = render::Style::Solid;

  Solid solid() const {
    if (!showsVolume() || viewOptions().solid != Solid::Atoms) return viewOptions().solid;
    return structure()->image->isMasked() ? Solid::Hidden : Solid::Block;
  }

  bool showsBody() const { return showsPores() && !showsDensity() && !showsWalls() && !showsImage(); }
  bool showsWalls() const { return workspace.presenter.scene().style.walls; }

  void addSolid() {
    const auto setWalls = [this](int index) {
      editViewOptions(tr("pore style"), [index](ViewOptions& next) { next.poreWalls = index == 1; });
    };
    form.addRow(tr("Pores as"),
                form.segments(
                    "poresAs", {tr("A body"), tr("Walls")}, [this] { return showsWalls() ? 1 : 0; }, setWalls),
                tr("The pores filled, inside a ghost of the solid; or empty, with the field on the solid's walls."));
    form.showLastRowIf([this] { return showsPores() && !showsDensity() && !showsImage(); });
    Segments* choice = form.segments(
        "solid", {tr("Atoms"), tr("Block"), tr("Hidden")}, [this] { return static_cast<int>(solid()); },
        [this](int index) {
          editViewOptions(tr("solid"), [&](ViewOptions& next) { next.solid = static_cast<Solid>(index); });
        });
    form.onRefresh([this, choice] { choice->button(0)->setEnabled(!showsVolume()); });
    form.addRow(tr("Solid"), choice, tr("The ghost around the pores: the atoms, or a block that fills the cell."));
    form.showLastRowIf([this] { return showsBody(); });
    addFactor("solidOpacity", tr("Opacity"), &ViewOptions::solidOpacity, 0, 1, tr("Of the solid."));
    form.showLastRowIf([this] { return showsBody() && solid() != Solid::Hidden; });
  }

  bool hasOwnRadii() const { return showsPores() || !structure()->frame->radii.empty(); }

  bool drawsBonds() const { return workspace.presenter.scene().style.showBonds; }

  void addFactor(const QString& name, const QString& label, double ViewOptions::* member, double low, double high,
                 const QString& help) {
    const auto set = [=, this](std::optional<double> value, Pace pace) {
      editViewOptions(
          label.toLower(),
          [&](ViewOptions& next) { next.*member = std::clamp(value.value_or(ViewOptions{}.*member), low, high); },
          pace);
    };
    form.addRow(
        label,
        form.slider(name, [=, this] { return NumberSlider::State{viewOptions().*member, 0, low, high}; }, set), help);
  }

  QWidget* copies(int axis) {
    QStringList counts;
    for (int count = 1; count <= ViewOptions::kMostCopies; ++count)
      counts << QString("%1 × %2").arg(QChar('a' + axis)).arg(count);
    Choice* choice = form.choice(
        QString("copies%1").arg(axis), counts, [this, axis] { return viewOptions().copies[axis] - 1; },
        [this, axis](int index) {
          editViewOptions(tr("copies"), [&](ViewOptions& next) { next.copies[axis] = index + 1; });
        });
    choice->setAccessibleName(tr("Copies along %1").arg(QChar('a' + axis)));
    choice->setMinimumWidth(60);
    return choice;
  }

  void addType(Form& rows, const AtomType& type, std::size_t index) {
    const std::string name = type.name;
    const auto editType = [this, name](const QString& what, const std::function<void(TypeStyle&)>& change) {
      editViewOptions(what, [&](ViewOptions& next) { change(next.types[qs(name)]); });
    };
    const auto drawn = [this, index] {
      const auto& styles = workspace.presenter.scene().style.types;
      return index < styles.size() ? styles[index] : render::TypeStyle{};
    };
    QCheckBox* visible = rows.check(
        QString("typeShown%1").arg(index), {}, [this, name] { return viewOptions().typeStyle(name).visible; },
        [editType](bool on) { editType(tr("types shown"), [&](TypeStyle& next) { next.visible = on; }); });
    visible->setMinimumWidth(1);
    auto* colour = new ColourButton([editType](const QColor& chosen) {
      editType(tr("type colour"), [&](TypeStyle& next) { next.colour = chosen; });
    });
    colour->setObjectName(QString("typeColour%1").arg(index));
    colour->setAccessibleName(tr("Colour of type %1").arg(typeTitle(type)));
    colour->setToolTip(plainToolTip(tr("The colour, when atoms are coloured by type.")));
    const auto setRadius = [editType](std::optional<double> radius) {
      editType(tr("type radius"), [&](TypeStyle& next) { next.radius = radius > 0 ? radius : std::nullopt; });
    };
    NumberField* radius = rows.number(
        QString("typeRadius%1").arg(index), [this, name] { return viewOptions().typeStyle(name).radius; }, setRadius,
        [this, drawn] {
          const auto& geometry = workspace.presenter.scene().geometry;
          if (!geometry || hasOwnRadii()) return tr("own");
          return numberText(drawn().radius > 0 ? drawn().radius : render::automaticRadius(*geometry), 3);
        });
    radius->setAccessibleName(tr("Radius of type %1").arg(typeTitle(type)));
    radius->setToolTip(plainToolTip(tr("The radius that it is drawn with.")));
    radius->keepNarrow();
    rows.onRefresh([=, this] {
      visible->setText(withoutMnemonic(drawn().label));
      colour->display(drawn().colour);
      radius->setEnabled(!hasOwnRadii());
    });
    rows.addRow({}, sideBySide({visible, colour, radius}));
  }
};

}  // namespace

Section* makeAppearanceSection(Workspace& workspace) { return new AppearanceSection(workspace); }

}  // namespace meander
