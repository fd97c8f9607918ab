#include "ui/panels/drawer/plot_page.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class DisplacementPage : public PlotPage {
 public:
  explicit DisplacementPage(Workspace& space) : PlotPage(space, "displacements", tr("Displacement")) {
    form.addRow({}, form.segments(
                        "displacementScale", {tr("Linear"), tr("Logarithmic")}, [this] { return logarithmic_ ? 1 : 0; },
                        [this](int index) {
                          logarithmic_ = index == 1;
                          refresh();
                        }));
    addNote([this] { return diffusivities(); });
  }

 private:
  bool applies() const override { return showsDensity(); }

  QString diffusivities() const {
    QStringList lines;
    for (const Row& row : workspace.document.rows()) {
      if (row.which.boundary != workspace.document.shown().boundary || row.timeUnit.empty()) continue;
      const QChar axis(axisName(row.which.axis));
      if (const auto value = row.measure("diffusivity")) {
        lines << tr("D along %1: %2 ± %3 %4²/%5")
                     .arg(axis, numberText(*value, 3), numberText(*row.measure("diffusivity_error"), 2),
                          row.lengthUnit.empty() ? tr("length") : qs(row.lengthUnit), qs(row.timeUnit));
      } else {
        lines << tr("No diffusivity along %1").arg(axis);
      }
    }
    lines << tr("The diffusivity D is half the slope, where the curve is a straight line.");
    return lines.join('\n');
  }

  Table table() const override {
    const auto& structure = workspace.document.structure();
    return structure && structure->density() != nullptr ? *structure->pores->displacements : Table();
  }

  render::Plot plotOf(const Table& numbers) const override {
    render::Plot plot{.placeholder = tr("The atoms have not been followed yet.")};
    if (numbers.rowCount() == 0) return plot;
    const std::string& length = workspace.document.structure()->frame->lengthUnit;
    plot.x = {tr("Time apart (%1)").arg(qs(std::get<Labels>(numbers.find("time_unit")->values)[0])), logarithmic_};
    plot.y = {length.empty() ? tr("Mean square") : tr("Mean square (%1²)").arg(qs(length)), logarithmic_};
    for (int axis = 0; axis < 3; ++axis) {
      plot.series.push_back({QChar(axisName(axis)), render::Series::Kind::Line, numbersOf(numbers, "time"),
                             numbersOf(numbers, std::string("msd_") + axisName(axis))});
    }
    return plot;
  }

  bool logarithmic_ = false;
};

}  // namespace

Page* makeDisplacementPage(Workspace& workspace) { return new DisplacementPage(workspace); }

}  // namespace meander
