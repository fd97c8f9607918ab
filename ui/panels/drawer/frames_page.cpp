#include "core/model/catalogue/columns.hpp"
#include "ui/panels/drawer/plot_page.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"

namespace meander {
namespace {

const QStringList kFrameQuantities{"tau_factor",         "tau_connected",     "tau_flux",
                                   "tau_gradient",       "tau_geodesic",      "conductivity",
                                   "connected_fraction", "backbone_fraction", "clusters"};

const QStringList kPoreQuantities{"tau_factor",
                                  "tau_connected",
                                  "tau_flux",
                                  "tau_geodesic",
                                  "conductivity",
                                  "porosity",
                                  "connected_porosity",
                                  "pore_limiting_diameter",
                                  "largest_cavity_diameter",
                                  "surface_area",
                                  "clusters"};

double asNumber(const Value& value) {
  if (const auto* count = std::get_if<std::int64_t>(&value)) return static_cast<double>(*count);
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? 1 : 0;
  return std::holds_alternative<double>(value) ? std::get<double>(value) : kNoValue;
}

class FramesPage : public PlotPage {
 public:
  explicit FramesPage(Workspace& space) : PlotPage(space, "frames", tr("Frames")) {
    Choice* choice = form.choice(
        "framesQuantity", {}, [this] { return static_cast<int>(quantities().indexOf(quantity())); },
        [this](int index) { quantity_ = quantities()[index], refresh(); });
    choice->setAccessibleName(tr("Quantity over frames"));
    form.onRefresh([this, choice] {
      choice->setItems(quantities());
      choice->setCurrentText(quantity());
    });
    form.addRow({}, choice);
    addNote([this] {
      const Document& document = workspace.document;
      return tr("%1 of %2 frames solved for %3. Click the plot to go to a frame.")
          .arg(document.frameRows().size())
          .arg(count())
          .arg(caseTitle(document.shown()));
    });
    connect(&view, &render::PlotView::clicked, this, [this](double x) {
      workspace.document.setFrame(
          static_cast<std::size_t>(std::clamp(std::round(x), 0.0, static_cast<double>(count() - 1))));
    });
  }

 private:
  /// While a file of atoms is being indexed, it stays as it was.
  bool applies() const override {
    if (const auto frames = workspace.document.frameCount())
      hasFrames_ = *frames > 1;
    else if (workspace.document.subject() == kVolumes)
      hasFrames_ = false;
    return hasFrames_;
  }

  QStringList quantities() const {
    if (!showsPores()) return kFrameQuantities;
    return workspace.settings().measure.knudsen ? kPoreQuantities + QStringList{"tau_knudsen"} : kPoreQuantities;
  }
  QString quantity() const { return quantities().contains(quantity_) ? quantity_ : quantities().front(); }
  std::size_t count() const { return workspace.document.frameCount().value_or(1); }

  Table table() const override {
    Table numbers;
    for (const QString& name : QStringList{"frame", "timestep", "connected"} + quantities()) {
      const RowColumn& column = rowColumn(name.toStdString());
      std::vector<double> values;
      for (const Row& row : workspace.document.frameRows()) values.push_back(asNumber(column.value(row)));
      // As reals, large timesteps would be written to ten digits.
      if (name == "timestep" && std::ranges::none_of(values, [](double value) { return std::isnan(value); })) {
        numbers.columns.push_back({column.name, std::vector<std::int64_t>(values.begin(), values.end())});
      } else {
        numbers.columns.push_back({column.name, std::move(values)});
      }
    }
    return numbers;
  }

  render::Plot plotOf(const Table& numbers) const override {
    const QString name = quantity();
    const render::Series curve{
        {}, render::Series::Kind::LineAndPoints, numbersOf(numbers, "frame"), numbersOf(numbers, name.toStdString())};
    render::Plot plot{.x = {tr("Frame"), false, true, -0.25, static_cast<double>(count()) - 0.75},
                      .y = {name},
                      .series = {curve},
                      .marker = render::PlotMarker{static_cast<double>(workspace.document.frame())},
                      .placeholder = workspace.document.solvesAllFrames()
                                         ? tr("No frame has a value yet.")
                                         : tr("Solving the other frames is switched off, under “What to solve”.")};
    // Frames without a path have no τ, so their marks stand at the foot of the curve.
    double foot = kInfinity;
    for (const double value : curve.y) foot = std::fmin(foot, value);
    render::Series broken{tr("no path"), render::Series::Kind::Crosses, {}, {}, themeColour("red")};
    for (const Row& row : workspace.document.frameRows()) {
      if (row.connected != false) continue;
      broken.x.push_back(static_cast<double>(row.frame));
      broken.y.push_back(std::isfinite(foot) ? foot : 1);
    }
    if (!broken.x.empty()) plot.series.push_back(broken);
    return plot;
  }

  QString quantity_;
  mutable bool hasFrames_ = true;
};

}  // namespace

Page* makeFramesPage(Workspace& workspace) { return new FramesPage(workspace); }

}  // namespace meander
