// Plots of the shown frame: g(r), and profiles along the axis.
#include "core/analysis/atoms/tables.hpp"
#include "ui/panels/drawer/plot_page.hpp"
#include "ui/panels/edits.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

using render::Plot;
using render::Series;

/// Means over `count` neighbours each.
std::vector<double> inWiderBins(const std::vector<double>& values, std::size_t count) {
  std::vector<double> means(values.size() / count);
  for (std::size_t bin = 0; bin < means.size() * count; ++bin)
    means[bin / count] += values[bin] / static_cast<double>(count);
  return means;
}

class PairDistributionPage : public PlotPage {
 public:
  explicit PairDistributionPage(Workspace& space) : PlotPage(space, "rdf", "g(r)") {
    connect(&view, &render::PlotView::markerDragged, this, [this](double r, bool finished) {
      editCutoff(workspace, numberText(r, 4).toDouble(), finished ? Pace::Final : Pace::Dragging);
    });
    addNote([this] {
      const auto& structure = workspace.document.structure();
      if (structure && !structure->cutoff) return tr("This bond rule uses no cutoff.");
      return tr("Drag the line to set the cutoff. A result is firmest where g(r) is lowest.");
    });
    addNote([this] {
      const auto& structure = workspace.document.structure();
      if (!structure || structure->summary.atoms == 0) return QString();
      const double mean =
          2.0 * static_cast<double>(structure->summary.edges) / static_cast<double>(structure->summary.atoms);
      return tr("Atoms now have %1 neighbours on average.").arg(numberText(mean, 3));
    });
  }

 private:
  bool applies() const override { return !showsPores(); }

  Table table() const override {
    const auto& structure = workspace.document.structure();
    return structure ? pairDistributionTable(*structure->distribution) : Table();
  }

  Plot plotOf(const Table& numbers) const override {
    const auto& structure = workspace.document.structure();
    // Few atoms leave few pairs in a bin, and the noise would hide the shells.
    const double atoms = structure ? static_cast<double>(structure->positions.size()) : 0;
    const auto merged = static_cast<std::size_t>(std::clamp(std::sqrt(8000 / (atoms + 1)), 1.0, 6.0));
    Plot plot{{withUnit("r")},
              {.title = "g(r)", .low = 0},
              {{.x = inWiderBins(numbersOf(numbers, "r"), merged), .y = inWiderBins(numbersOf(numbers, "g"), merged)}}};
    plot.placeholder = tr("Too few atoms for g(r).");
    auto cutoff = workspace.settings().bonds.cutoff;
    if (!cutoff && structure) cutoff = structure->cutoff;
    if (cutoff) plot.marker = {*cutoff, tr("cutoff %1").arg(numberText(*cutoff, 4)), true};
    return plot;
  }
};

class ProfilePage : public PlotPage {
 public:
  explicit ProfilePage(Workspace& space) : PlotPage(space, "profile", tr("Profile"), 34) {
    Segments* choice = form.segments(
        "profileOf", {tr("Potential"), tr("Density"), tr("Current"), "τ"}, [this] { return quantity_; },
        [this](int index) { quantity_ = index, refresh(); });
    form.onRefresh([this, choice] {
      if (!showsPores() && quantity_ == kLocalTau) choice->display(quantity_ = 0);
      choice->button(kLocalTau)->setVisible(showsPores());
      choice->button(0)->setText(showsPorosity() ? tr("Conc.") : tr("Potential"));
      choice->button(1)->setText(showsPorosity() ? tr("Porosity") : tr("Density"));
    });
    form.addRow({}, choice);
    addNote([this] {
      if (quantity_ == kLocalTau)
        return tr(
            "The tortuosity factor of each layer, from its porosity and the fall of the concentration across it.");
      if (showsPorosity() && quantity_ == 0)
        return tr("The mean concentration in each layer. It is steepest where the pores resist most.");
      if (showsPorosity() && quantity_ == 1)
        return tr("The open share of each layer: all of it, and what is connected.");
      return QStringList{tr("The mean potential at each height. It is steepest where the sample resists most."),
                         tr("Atoms per volume at each height: all of them, and those that are connected."),
                         tr("The current through the plane at each height. It is the same at every height once the "
                            "solve has converged.")}[quantity_];
    });
  }

 private:
  bool showsPorosity() const { return showsPores() && !showsDensity(); }

  Table table() const override {
    const auto& profile = workspace.document.details().profile;
    return profile ? *profile : Table();
  }

  Plot plotOf(const Table& numbers) const override {
    if (numbers.rowCount() == 0 && workspace.document.solving()) return view.plot();
    Plot plot{.x = {withUnit(tr("Height along %1").arg(QChar(axisName(workspace.document.shown().axis))))},
              .placeholder = tr("No profile for this result.")};
    const auto curve = [&](const QString& name, const char* column, Series::Kind kind = Series::Kind::Line) {
      plot.series.push_back({name, kind, numbersOf(numbers, "height"), numbersOf(numbers, column)});
    };
    if (quantity_ == 0) {
      plot.y = {showsPorosity() ? tr("Mean concentration") : tr("Mean potential")};
      curve({}, "potential");
    } else if (quantity_ == 1 && showsPorosity()) {
      plot.y = {.title = tr("Porosity"), .low = 0};
      curve(tr("all"), "porosity");
      curve(tr("connected"), "connected_porosity", Series::Kind::DashedLine);
    } else if (quantity_ == 1) {
      plot.y = {.title = tr("Number density"), .low = 0};
      curve(tr("all"), "density");
      if (!showsDensity()) curve(tr("connected"), "connected_density", Series::Kind::DashedLine);
    } else if (quantity_ == kLocalTau) {
      plot.y = {tr("τ of the layer")};
      curve({}, "tau_local");
    } else {
      plot.y = {.title = tr("Current"), .low = 0};
      curve({}, "current");
    }
    return plot;
  }

  static constexpr int kLocalTau = 3;
  int quantity_ = 0;
};

}  // namespace

Page* makePairDistributionPage(Workspace& workspace) { return new PairDistributionPage(workspace); }
Page* makeProfilePage(Workspace& workspace) { return new ProfilePage(workspace); }

}  // namespace meander
