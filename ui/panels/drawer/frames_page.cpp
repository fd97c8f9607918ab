#include "core/analysis/common/table_building.hpp"
#include "ui/panels/drawer/plot_page.hpp"
#include "ui/panels/widgets/notice_list.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/theme.hpp"
#include "ui/panels/widgets/wording.hpp"

namespace meander {
namespace {

constexpr std::array kFrameQuantities{"tau_factor",
                                      "tau_connected",
                                      "tau_flux",
                                      "tau_gradient",
                                      "tau_geodesic",
                                      "tau_bulk",
                                      "tau_knudsen",
                                      "conductivity",
                                      "electrical_conductivity",
                                      "thermal_conductivity",
                                      "junction_share",
                                      "porosity",
                                      "connected_porosity",
                                      "pore_limiting_diameter",
                                      "largest_cavity_diameter",
                                      "surface_area",
                                      "connected_fraction",
                                      "backbone_fraction",
                                      "clusters"};

/// One result from frame to frame, along each axis and under the shown boundary, with its mean.
class FramesPage : public PlotPage {
 public:
  explicit FramesPage(Workspace& space) : PlotPage(space, "frames", tr("Frames"), 34) {
    Choice* choice = form.choice(
        "framesQuantity", {},
        [this] { return static_cast<int>(std::ranges::find(quantities_, quantity()) - quantities_.begin()); },
        [this](int index) {
          quantity_ = quantities_[index];
          refresh();
        });
    choice->setAccessibleName(tr("Quantity over frames"));
    form.onRefresh([this, choice] {
      QStringList titles;
      for (const std::string& name : quantities_) titles << columnTitle(name);
      choice->setItems(titles);
      choice->setCurrentText(columnTitle(quantity()));
    });
    form.addRow({}, choice);
    QLabel* means = plainLabel();
    means->setObjectName("framesMeans");
    means->setTextInteractionFlags(Qt::TextSelectableByMouse);
    form.onRefresh([this, means] { means->setText(meansText()); });
    form.addRow({}, means,
                tr("The mean over the frames. Its error allows for their correlation, and is the band in the plot."));
    auto* findings = new NoticeList;
    findings->setObjectName("framesFindings");
    form.onRefresh([this, findings] {
      QList<Message> messages;
      for (const Notice& finding : run().frames() == count() ? summary_.findings() : std::vector<Notice>())
        messages << messageOf(finding);
      findings->display(messages);
    });
    form.addRow({}, findings);
    addNote([this] {
      const bool isPeriodic = workspace.document.shown().boundary == Boundary::Periodic;
      return tr("%1 of %2 frames solved %3. Click the plot to go to a frame.")
          .arg(run().frames())
          .arg(count())
          .arg(isPeriodic ? tr("in the periodic cell") : tr("between electrodes"));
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
    return hasFrames_ && !showsDensity();
  }

  const RunRows& run() const { return workspace.document.runRows(); }
  std::size_t count() const { return workspace.document.frameCount().value_or(1); }
  std::string quantity() const {
    return std::ranges::count(quantities_, quantity_) > 0 ? quantity_ : quantities_.front();
  }
  MeanEstimate estimate(Case which, std::string_view column) const {
    return summary_.estimate(which, column, run().of(which).front().labels);
  }

  void refresh() override {
    cases_.clear();
    for (int axis = 0; axis < 3; ++axis) {
      if (const Case which{axis, workspace.document.shown().boundary}; run().hasResults(which)) cases_.push_back(which);
    }
    summary_ = run().summary(cases_);
    // While the frames are solved anew, the choice stays as it was.
    if (!cases_.empty()) quantities_.resize(1);
    for (const char* name : std::span(kFrameQuantities).subspan(1)) {
      const RowColumn& column = rowColumn(name);
      const auto hasValue = [&](const Row& row) { return std::isfinite(numberOf(column.value(row))); };
      if (std::ranges::any_of(cases_, [&](Case which) { return std::ranges::any_of(run().of(which), hasValue); }))
        quantities_.emplace_back(name);
    }
    PlotPage::refresh();
  }

  QString meansText() const {
    QStringList lines;
    for (const Case which : cases_) {
      const MeanEstimate connected = estimate(which, "connected");
      QString line =
          tr("Mean along %1: %2").arg(QChar(axisName(which.axis)), qs(meanText(estimate(which, quantity()))));
      if (connected.mean < 1) line += tr("\n  with a path in %1 of the frames").arg(percentText(connected.mean));
      lines << line;
    }
    return lines.join('\n');
  }

  Table table() const override {
    std::vector<const Row*> rows;
    Labels axes{{"x", "y", "z"}};
    for (const Case which : cases_) {
      for (const Row& row : run().of(which)) rows.push_back(&row);
      axes.index.resize(rows.size(), which.axis);
    }
    Table numbers = caseTable(workspace.document.shown(), rows.size());
    numbers.columns.front().values = axes;
    std::vector<std::string> names{"frame", "timestep", "connected"};
    names.insert(names.end(), quantities_.begin(), quantities_.end());
    for (const std::string& name : names) {
      const RowColumn& column = rowColumn(name);
      // As reals, large timesteps would be written to ten digits.
      if (name == "timestep" && std::ranges::all_of(rows, [](const Row* row) { return row->timestep.has_value(); })) {
        addColumn(numbers, name, rows, [](const Row* row) { return *row->timestep; });
      } else {
        addColumn(numbers, name, rows, [&](const Row* row) { return numberOf(column.value(*row)); });
      }
    }
    return numbers;
  }

  render::Plot plotOf(const Table&) const override {
    using Kind = render::Series::Kind;
    constexpr std::size_t kMostPoints = 60;
    const Document& document = workspace.document;
    const RowColumn& column = rowColumn(quantity());
    render::Plot plot{
        .x = {tr("Frame"), false, true, -0.25, static_cast<double>(count()) - 0.75},
        .y = {columnLabel(column.name, document.structure() ? document.structure()->frame->lengthUnit : "")},
        .marker = render::PlotMarker{static_cast<double>(document.frame())},
        .placeholder = document.solvesAllFrames()
                           ? tr("No frame has a value yet.")
                           : tr("Solving the other frames is switched off, under “What to solve”.")};
    double foot = kInfinity;
    for (const Case which : cases_) {
      render::Series curve{QChar(axisName(which.axis)), count() <= kMostPoints ? Kind::LineAndPoints : Kind::Line};
      for (const Row& row : run().of(which)) {
        curve.x.push_back(static_cast<double>(row.frame));
        curve.y.push_back(numberOf(column.value(row)));
        foot = std::fmin(foot, curve.y.back());
      }
      if (const MeanEstimate mean = estimate(which, column.name); mean.count > 1)
        plot.levels.push_back({mean.mean, mean.error, plot.series.size()});
      plot.series.push_back(std::move(curve));
    }
    // Frames without a path have no τ, so their marks stand at the foot of the curves.
    render::Series broken{
        tr("no path along %1").arg(QChar(axisName(document.shown().axis))), Kind::Crosses, {}, {}, themeColour("red")};
    for (const Row& row : document.frameRows()) {
      if (row.connected != false) continue;
      broken.x.push_back(static_cast<double>(row.frame));
      broken.y.push_back(std::isfinite(foot) ? foot : 1);
    }
    if (!broken.x.empty()) plot.series.push_back(broken);
    return plot;
  }

  std::vector<Case> cases_;
  RunSummary summary_;
  std::vector<std::string> quantities_{kFrameQuantities.front()};  ///< The first, and those that some frame has.
  std::string quantity_;
  mutable bool hasFrames_ = true;
};

}  // namespace

Page* makeFramesPage(Workspace& workspace) { return new FramesPage(workspace); }

}  // namespace meander
