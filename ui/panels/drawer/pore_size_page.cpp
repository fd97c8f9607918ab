#include "ui/panels/drawer/plot_page.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class PoreSizePage : public PlotPage {
 public:
  explicit PoreSizePage(Workspace& space) : PlotPage(space, "poreSizes", tr("Pore sizes")) {
    form.addRow({}, form.segments(
                        "poreSizesAs", {tr("Share"), tr("Cumulative")}, [this] { return cumulative_ ? 1 : 0; },
                        [this](int index) { cumulative_ = index == 1, refresh(); }));
    addNote([] {
      return tr("For each point that the probe can cover, the diameter of the largest empty sphere that contains it.");
    });
  }

 private:
  bool applies() const override { return showsPores() && !showsDensity(); }

  Table table() const override {
    const auto& sizes = workspace.document.details().poreSizes;
    return sizes ? *sizes : Table();
  }

  render::Plot plotOf(const Table& numbers) const override {
    const Document& document = workspace.document;
    if (numbers.rowCount() == 0 && document.solving() && !view.plot().series.empty()) return view.plot();
    using Kind = render::Series::Kind;
    render::Plot plot{.x = {.title = withUnit(tr("Diameter")), .low = 0},
                      .y = {.title = tr("Share of the volume"), .low = 0},
                      .placeholder = document.solving() ? tr("Measuring…") : tr("There is no pore to measure.")};
    if (numbers.rowCount() == 0) return plot;
    plot.series = {{{},
                    cumulative_ ? Kind::Line : Kind::Bars,
                    numbersOf(numbers, "diameter"),
                    numbersOf(numbers, cumulative_ ? "cumulative" : "fraction")}};
    if (const Row* row = document.row(document.shown()); row != nullptr && row->poreLimitingDiameter > 0) {
      plot.marker = {*row->poreLimitingDiameter, tr("limiting %1").arg(numberText(*row->poreLimitingDiameter, 3))};
    }
    return plot;
  }

  bool cumulative_ = false;
};

}  // namespace

Page* makePoreSizePage(Workspace& workspace) { return new PoreSizePage(workspace); }

}  // namespace meander
