#include <QPushButton>

#include "core/analysis/checks/grid_check.hpp"
#include "ui/panels/drawer/plot_page.hpp"
#include "ui/panels/widgets/notice_list.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class CheckPage : public PlotPage {
 public:
  explicit CheckPage(Workspace& space) : PlotPage(space, "check", tr("Check"), 54) {
    auto* start = new QPushButton(tr("Check all results"));
    start->setObjectName("startCheck");
    start->setProperty("primary", true);
    connect(start, &QPushButton::clicked, &workspace.document, &Document::startCheck);
    form.onRefresh(
        [this, start] { start->setEnabled(workspace.document.solution() && !workspace.document.checking()); });
    form.addRow({}, start);
    form.showLastRowIf([this] { return !report(); });
    addNote([this] {
      if (showsDensity()) return tr("Solves each case again with less and more smoothing, and tells how far τ moves.");
      if (showsPores())
        return tr(
            "Solves each case again on other grids, and extrapolates τ to a voxel size of 0. The finest grid "
            "takes about eight times as long.");
      return tr(
          "Solves each case again with longer and shorter bonds, other slabs and a shifted cell, and tells how "
          "far τ moves.");
    });
    form.showLastRowIf([this] { return !report(); });

    Segments* varied = form.segments(
        "varied",
        {tr("Cutoff"), tr("Gap"), tr("Tolerance"), tr("Distance"), tr("Angle"), tr("Junctions"), tr("Slab"),
         tr("Origin")},
        [this] {
          return sweep() != nullptr && sweep()->kind < Sweep::Kind::Voxel ? static_cast<int>(sweep()->kind) : -1;
        },
        [this](int index) { kind_ = static_cast<Sweep::Kind>(index), refresh(); });
    form.addRow({}, varied);
    form.showLastRowIf([this] { return sweep() != nullptr && sweep()->kind < Sweep::Kind::Voxel; });
    auto* findings = new NoticeList;
    findings->setObjectName("findings");
    form.addRow({}, findings);
    form.onRefresh([this, varied, findings] {
      QList<Message> messages;
      if (report()) {
        for (int kind = 0; kind < static_cast<int>(Sweep::Kind::Voxel); ++kind) {
          varied->button(kind)->setVisible(
              std::ranges::count(report()->sweeps, static_cast<Sweep::Kind>(kind), &Sweep::kind) > 0);
        }
        for (const Notice& finding : report()->findings) messages << messageOf(finding);
        // The sentence that sums up goes first.
        if (!messages.isEmpty()) messages.move(messages.size() - 1, 0);
      }
      findings->display(messages);
    });
  }

 private:
  const std::optional<CheckReport>& report() const { return workspace.document.check(); }

  const Sweep* sweep() const {
    if (!report() || report()->sweeps.empty()) return nullptr;
    const auto chosen = std::ranges::find(report()->sweeps, kind_, &Sweep::kind);
    return chosen != report()->sweeps.end() ? &*chosen : report()->sweeps.data();
  }

  Table table() const override { return report() ? checkTable(*report()) : Table(); }

  render::Plot plotOf(const Table&) const override {
    render::Plot plot{.y = {tr("τ factor")},
                      .placeholder = workspace.document.checking() ? tr("Checking…")
                                     : report()                    ? tr("No choice gives a path.")
                                     : showsPores()                ? tr("How many digits of τ hold?")
                                                                   : tr("Does τ depend on how it was set up?")};
    if (sweep() == nullptr) return plot;
    const Sweep& shown = *sweep();
    plot.x.title = QStringList{withUnit(tr("Cutoff")),
                               withUnit(tr("Gap")),
                               withUnit(tr("Bond tolerance")),
                               withUnit(tr("Donor to acceptor")),
                               tr("Angle at the hydrogen (°)"),
                               withUnit(tr("Junction cutoff")),
                               withUnit(tr("Slab")),
                               tr("Shift of the origin (cells)"),
                               withUnit(tr("Voxel")),
                               withUnit(tr("Smoothing"))}[static_cast<int>(shown.kind)];
    plot.series = {{{}, render::Series::Kind::LineAndPoints, shown.values, shown.taus}};
    plot.marker = {shown.chosen, tr("in use")};
    if (shown.plateau) {
      render::Series plateau{tr("within 2%"), render::Series::Kind::Points, shown.values, shown.taus};
      for (std::size_t k = 0; k < plateau.x.size(); ++k) {
        if (plateau.x[k] < (*shown.plateau)[0] || plateau.x[k] > (*shown.plateau)[1]) plateau.y[k] = kNoValue;
      }
      plot.series.push_back(plateau);
    }
    if (report()->refinement) addLimit(*report()->refinement, plot);
    return plot;
  }

  /// At a voxel size of 0, with its error as a bar.
  static void addLimit(const Refinement& refinement, render::Plot& plot) {
    using Kind = render::Series::Kind;
    plot.x.low = -0.04 * plot.series.front().x.back();
    if (!refinement.limit) return;
    const auto [tau, error] = refinement.limit->tauFactor;
    const Row& finest = refinement.grids.back();
    const QColor colour = render::distinctColour(1);
    plot.series.push_back(
        {{}, Kind::DashedLine, {0, *finest.voxel}, {tau, finest.tauFactor.value_or(kNoValue)}, colour});
    plot.series.push_back({{}, Kind::Line, {0, 0}, {tau - error, tau + error}, colour});
    plot.series.push_back({qs(withError(refinement.limit->tauFactor)), Kind::Points, {0}, {tau}, colour});
  }

  Sweep::Kind kind_ = Sweep::Kind::Cutoff;
};

}  // namespace

Page* makeCheckPage(Workspace& workspace) { return new CheckPage(workspace); }

}  // namespace meander
