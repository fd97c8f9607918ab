#include <QPushButton>

#include <numbers>

#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

CellParameters parametersOf(const Cell& cell) {
  CellParameters parameters{};
  for (int k = 0; k < 3; ++k) {
    const Vec3 u = cell.vectors[(k + 1) % 3];
    const Vec3 v = cell.vectors[(k + 2) % 3];
    parameters[k] = norm(cell.vectors[k]);
    parameters[k + 3] = std::atan2(norm(cross(u, v)), dot(u, v)) * 180 / std::numbers::pi;
  }
  return parameters;
}

class CellSection : public Section {
 public:
  explicit CellSection(Workspace& space) : Section(space, "cell", tr("Cell"), {Notice::Topic::Cell}) {
    form.addRow("a, b, c", sideBySide({parameter(0), parameter(1), parameter(2)}, true),
                tr("The cell's edge lengths. Type one to give a cell, or to override the file's."));
    form.addRow("α, β, γ", sideBySide({parameter(3), parameter(4), parameter(5)}, true),
                tr("The cell's angles, in degrees."));
    addRow("periodic", sideBySide({periodicCheck(0), periodicCheck(1), periodicCheck(2)}, true));
    addOtherSettings(Setting::Group::Cell, {"cell", "periodic"});
    auto* reset = new QPushButton(tr("Back to what the file says"));
    reset->setObjectName("resetCell");
    connect(reset, &QPushButton::clicked, this, [this] {
      edit(tr("cell"), [](Settings& next) {
        next.sample.cell.reset();
        next.sample.periodic.reset();
      });
    });
    form.addRow({}, reset);
    form.showLastRowIf([this] { return settings().sample.cell || settings().sample.periodic; });
  }

 private:
  QString summary() const override {
    QStringList axes;
    for (int axis = 0; axis < 3; ++axis) {
      if (periodic()[axis]) axes << QChar(axisName(axis));
    }
    const QString words = axes.isEmpty() ? tr("not periodic") : tr("periodic in %1").arg(axes.join(", "));
    return structure()->frame->cell || settings().sample.cell ? words : tr("bounding box, %1").arg(words);
  }

  CellParameters parameters() const {
    return settings().sample.cell.value_or(structure() != nullptr ? parametersOf(structure()->cell) : CellParameters{});
  }

  Triple<bool> periodic() const {
    return settings().sample.periodic.value_or(structure() != nullptr ? structure()->cell.periodic : Triple<bool>{});
  }

  QWidget* parameter(int index) {
    const auto get = [this, index] {
      return settings().sample.cell ? std::optional(parameters()[index]) : std::nullopt;
    };
    const auto set = [this, index](std::optional<double> value) {
      CellParameters given = parameters();
      given[index] = value.value_or(0);
      edit(tr("cell"), [&](Settings& next) { next.sample.cell = value ? std::optional(given) : std::nullopt; });
    };
    NumberField* field =
        form.number(QString("cell%1").arg(index), get, set, [this, index] { return numberText(parameters()[index]); });
    field->setAccessibleName(tr("Cell %1").arg(QString("abcαβγ")[index]));
    return field;
  }

  QWidget* periodicCheck(int axis) {
    return form.check(
        QString("periodic%1").arg(axis), QChar(axisName(axis)), [this, axis] { return periodic()[axis]; },
        [this, axis](bool on) {
          Triple<bool> axes = periodic();
          axes[axis] = on;
          edit(tr("periodic axes"), [&](Settings& next) { next.sample.periodic = axes; });
        });
  }
};

}  // namespace

Section* makeCellSection(Workspace& workspace) { return new CellSection(workspace); }

}  // namespace meander
