#include <QPainter>

#include "ui/panels/field_choice.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/state/compose_scene.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

constexpr QSize kRampSize{44, 12};

QIcon rampIcon(render::ColourMap map) {
  QPixmap ramp(kRampSize * 2);
  QPainter painter(&ramp);
  for (int x = 0; x < ramp.width(); ++x) {
    painter.fillRect(x, 0, 1, ramp.height(), render::colourAt(map, x / (ramp.width() - 1.0)));
  }
  painter.end();
  return ramp;
}

class ColourSection : public Section {
 public:
  explicit ColourSection(Workspace& space) : Section(space, "colour", tr("Colour")) {
    form.addRow(tr("Colour by"), makeFieldChoice(space));
    addMap();
    addForScale(tr("Range"),
                form.segments(
                    "range", {tr("Full"), tr("2–98%"), tr("Fixed")}, [this] { return static_cast<int>(style().range); },
                    [this](int index) { setRange(static_cast<FieldStyle::Range>(index)); }),
                tr("From the least value to the greatest, between two percentiles, or fixed for all frames. Each field "
                   "keeps its own."));
    addForScale(tr("From, to"), sideBySide({limit("rangeLow", false), limit("rangeHigh", true)}, true),
                tr("Type a value to fix the range."));
    addForScale(tr("Scale"),
                sideBySide({styleCheck("logarithmic", tr("Logarithmic"), &FieldStyle::logarithmic),
                            styleCheck("reversed", tr("Reversed"), &FieldStyle::reversed)}),
                {});
    auto* noData = new ColourButton([this](const QColor& colour) {
      editViewOptions(tr("no-data colour"), [&](ViewOptions& next) { next.noData = colour; });
    });
    form.onRefresh([this, noData] { noData->display(viewOptions().noData); });
    form.addRow(tr("No data"), noData,
                tr("The colour of atoms or pores without a value, such as those that no current can reach."));
  }

 private:
  QString summary() const override { return fieldTitle(viewOptions().field, workspace.document.phase()); }

  QList<Message> ownMessages() const override {
    const SceneParts& parts = workspace.presenter.parts();
    if (parts.structure && !parts.field && !parts.showsImage() && parts.viewOptions.field == viewOptions().field) {
      if (parts.phase() != workspace.document.phase()) return {};
      if (parts.pores)
        return {{Message::Level::Warning, tr("Pores have no “%1”, so they take one colour.").arg(viewOptions().field)}};
      return {{Message::Level::Warning,
               tr("These atoms have no “%1”, so they are coloured by type.").arg(viewOptions().field)}};
    }
    if (hasScale() && style().range == FieldStyle::Range::Fixed && !(style().low < style().high)) {
      return {{Message::Level::Warning, tr("The range must rise, so the full range is shown instead.")}};
    }
    if (hasScale() && style().logarithmic && colouring().low <= 0) {
      return {{Message::Level::Warning, tr("A logarithmic scale needs a range above 0, so this one is linear.")}};
    }
    return {};
  }

  FieldStyle style() const { return viewOptions().fieldStyle(); }
  const render::Colouring& colouring() const { return workspace.presenter.scene().colouring; }
  bool hasScale() const { return colouring().kind == render::Colouring::Kind::Continuous; }

  void editStyle(const QString& what, const std::function<void(FieldStyle&)>& change) {
    editViewOptions(what, [&](ViewOptions& next) { change(next.editableFieldStyle()); });
  }

  void addForScale(const QString& label, QWidget* control, const QString& help) {
    form.addRow(label, control, help);
    form.showLastRowIf([this] { return hasScale(); });
  }

  void addMap() {
    const std::vector<render::ColourMap> maps = render::colourMaps();
    Choice* choice = form.choice(
        "colourMap", {}, [this, maps] { return static_cast<int>(std::ranges::find(maps, style().map) - maps.begin()); },
        [this, maps](int index) { editStyle(tr("colour map"), [&](FieldStyle& next) { next.map = maps[index]; }); });
    choice->setIconSize(kRampSize);
    for (const render::ColourMap map : maps) choice->addItem(rampIcon(map), render::colourMapName(map));
    addForScale(tr("Map"), choice, {});
  }

  /// A range that becomes fixed starts as the one in view.
  void fixAsShown(FieldStyle& next) const {
    if (next.range == FieldStyle::Range::Fixed) return;
    next.range = FieldStyle::Range::Fixed;
    next.low = numberText(colouring().low, 4).toDouble();
    next.high = numberText(colouring().high, 4).toDouble();
  }

  void setRange(FieldStyle::Range range) {
    editStyle(tr("colour range"), [&](FieldStyle& next) {
      if (range == FieldStyle::Range::Fixed) fixAsShown(next);
      next.range = range;
    });
  }

  QWidget* limit(const QString& name, bool high) {
    const auto get = [this, high] {
      return style().range == FieldStyle::Range::Fixed ? std::optional(high ? style().high : style().low)
                                                       : std::nullopt;
    };
    const auto set = [this, high](std::optional<double> value) {
      if (!value) return setRange(FieldStyle::Range::Full);
      editStyle(tr("colour range"), [&](FieldStyle& next) {
        fixAsShown(next);
        (high ? next.high : next.low) = *value;
      });
    };
    NumberField* field =
        form.number(name, get, set, [this, high] { return numberText(high ? colouring().high : colouring().low, 4); });
    field->setAccessibleName(high ? tr("Top of the colour range") : tr("Bottom of the colour range"));
    return field;
  }

  QWidget* styleCheck(const QString& name, const QString& title, bool FieldStyle::* member) {
    return form.check(
        name, title, [this, member] { return style().*member; },
        [this, member](bool on) { editStyle(tr("colour scale"), [&](FieldStyle& next) { next.*member = on; }); });
  }
};

}  // namespace

Section* makeColourSection(Workspace& workspace) { return new ColourSection(workspace); }

}  // namespace meander
