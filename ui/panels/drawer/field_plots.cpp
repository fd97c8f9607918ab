// Plots of the shown frame: g(r), profiles along the axis, and the histogram of the colouring field.
#include "core/analysis/atoms/tables.hpp"
#include "ui/panels/drawer/plot_page.hpp"
#include "ui/panels/edits.hpp"
#include "ui/panels/field_choice.hpp"
#include "ui/panels/state/compose_scene.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

using render::Plot;
using render::Series;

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
  std::optional<Phase> onlyFor() const override { return Phase::Atoms; }

  Table table() const override {
    const auto& structure = workspace.document.structure();
    return structure ? pairDistributionTable(*structure->distribution) : Table();
  }

  Plot plotOf(const Table& numbers) const override {
    Plot plot{
        {withUnit("r")}, {.title = "g(r)", .low = 0}, {{.x = numbersOf(numbers, "r"), .y = numbersOf(numbers, "g")}}};
    plot.placeholder = tr("Too few atoms for g(r).");
    const auto& structure = workspace.document.structure();
    auto cutoff = workspace.settings().bonds.cutoff;
    if (!cutoff && structure) cutoff = structure->cutoff;
    if (cutoff) plot.marker = {*cutoff, tr("cutoff %1").arg(numberText(*cutoff, 4)), true};
    return plot;
  }
};

class ProfilePage : public PlotPage {
 public:
  explicit ProfilePage(Workspace& space) : PlotPage(space, "profile", tr("Profile")) {
    Segments* choice = form.segments(
        "profileOf", {tr("Potential"), tr("Density"), tr("Current")}, [this] { return quantity_; },
        [this](int index) { quantity_ = index, refresh(); });
    form.onRefresh([this, choice] {
      choice->button(0)->setText(showsPores() ? tr("Conc.") : tr("Potential"));
      choice->button(1)->setText(showsPores() ? tr("Porosity") : tr("Density"));
    });
    form.addRow({}, choice);
    addNote([this] {
      if (showsPores() && quantity_ == 0)
        return tr("The mean concentration in each layer. It is steepest where the pores resist most.");
      if (showsPores() && quantity_ == 1) return tr("The open share of each layer: all of it, and what is connected.");
      return QStringList{tr("The mean potential at each height. It is steepest where the sample resists most."),
                         tr("Atoms per volume at each height: all of them, and those that are connected."),
                         tr("The current through the plane at each height. It is the same at every height once the "
                            "solve has converged.")}[quantity_];
    });
  }

 private:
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
      plot.y = {showsPores() ? tr("Mean concentration") : tr("Mean potential")};
      curve({}, "potential");
    } else if (quantity_ == 1 && showsPores()) {
      plot.y = {.title = tr("Porosity"), .low = 0};
      curve(tr("all"), "porosity");
      curve(tr("connected"), "connected_porosity", Series::Kind::DashedLine);
    } else if (quantity_ == 1) {
      plot.y = {.title = tr("Number density"), .low = 0};
      curve(tr("all"), "density");
      curve(tr("connected"), "connected_density", Series::Kind::DashedLine);
    } else {
      plot.y = {.title = tr("Current"), .low = 0};
      curve({}, "current");
    }
    return plot;
  }

  int quantity_ = 0;
};

class HistogramPage : public PlotPage {
 public:
  explicit HistogramPage(Workspace& space) : PlotPage(space, "histogram", tr("Histogram")) {
    form.addRow({}, makeFieldChoice(space));
    form.addRow({}, form.check(
                        "logCounts", tr("Logarithmic counts"), [this] { return logCounts_; },
                        [this](bool on) { logCounts_ = on, refresh(); }));
    addNote([this] {
      if (field() == nullptr) return QString();
      QStringList words;
      if (field()->column.kind == SheetColumn::Kind::Text) {
        for (const std::string& label : field()->column.labels) {
          if (words.size() < 12) words << QString("%1: %2").arg(words.size()).arg(qs(label));
        }
        return words.join(", ");
      }
      const Statistics& values = field()->statistics;
      if (values.count > 0)
        words << tr("From %1 to %2.").arg(numberText(values.finite.least, 4), numberText(values.finite.greatest, 4));
      if (values.missing > 0)
        words << tr("%1 without a value: %2.").arg(counted(), countText(static_cast<std::int64_t>(values.missing)));
      return words.join(' ');
    });
  }

 private:
  Phase phase() const { return workspace.presenter.parts().phase(); }
  QString counted() const { return phase() == Phase::Pores ? tr("Voxels") : tr("Atoms"); }
  std::string countColumn() const { return phase() == Phase::Pores ? "voxels" : "atoms"; }
  const ShownField* field() const { return workspace.presenter.parts().field.get(); }
  bool logarithmic() const {
    return field() != nullptr && workspace.look().fieldStyle().logarithmic && field()->statistics.positive.greatest > 0;
  }

  Table table() const override {
    if (field() == nullptr) return {};
    Table numbers = logarithmic() ? field()->logHistogram : field()->histogram;
    numbers.columns.back().name = countColumn();
    return numbers;
  }

  Plot plotOf(const Table& numbers) const override {
    const bool whole = field() != nullptr && field()->statistics.whole && !logarithmic();
    return {.x = {fieldTitle(workspace.presenter.parts().look.field, phase()), logarithmic(), whole},
            .y = {counted(), logCounts_},
            .series = {{{}, Series::Kind::Bars, numbersOf(numbers, "value"), numbersOf(numbers, countColumn())}},
            .placeholder = phase() == Phase::Pores ? tr("No voxel has a value of this field.")
                                                   : tr("No atom has a value of this field.")};
  }

  bool logCounts_ = false;
};

}  // namespace

Page* makePairDistributionPage(Workspace& workspace) { return new PairDistributionPage(workspace); }
Page* makeProfilePage(Workspace& workspace) { return new ProfilePage(workspace); }
Page* makeHistogramPage(Workspace& workspace) { return new HistogramPage(workspace); }

}  // namespace meander
