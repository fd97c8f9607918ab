#include "ui/panels/edits.hpp"
#include "ui/panels/sidebar/sections.hpp"

namespace meander {
namespace {

class CurrentSection : public Section {
 public:
  explicit CurrentSection(Workspace& space) : Section(space, "current", tr("Current and paths")) {
    form.addRow({}, viewOptionCheck("showElectrodes", tr("Electrodes and L"), &ViewOptions::showElectrodes));
    form.addRow({}, viewOptionCheck("bondCurrents", tr("Bonds by current"), &ViewOptions::bondCurrents),
                tr("Colours and widens each bond by the current that it carries."));
    form.showLastRowIf([this] { return !showsPores(); });
    form.addRow({}, viewOptionCheck("fluxArrows", tr("Flux arrows"), &ViewOptions::fluxArrows),
                tr("The atoms' flux, averaged over small regions."));
    form.showLastRowIf([this] { return !showsPores(); });
    form.addRow(
        {}, viewOptionCheck("descentPaths", tr("Steepest-descent paths"), &ViewOptions::descentPaths),
        tr("Walks from the top electrode down the potential, drawn in red. Their mean length gives τ gradient."));
    form.showLastRowIf([this] { return !showsPores(); });
    form.addRow({}, viewOptionCheck("shortestPaths", tr("Shortest paths"), &ViewOptions::shortestPaths),
                tr("Shortest ways between the electrodes, drawn in magenta. Their mean length gives τ geodesic."));
    form.showLastRowIf([this] { return !showsPores(); });
    form.addRow(tr("Paths"), countSlider("pathCount", &ViewOptions::pathCount, 60, ViewOptions::kMostPaths),
                tr("How many paths of each kind are drawn and exported."));
    form.showLastRowIf([this] { return showsPaths(); });
    const auto showStreamlines = [this](bool on) {
      editViewOptions(tr("streamlines"), [on](ViewOptions& next) {
        next.streamlines = on;
        if (on) next.walkers = false;
      });
    };
    form.addRow(
        {},
        form.check(
            "streamlines", tr("Streamlines"), [this] { return viewOptions().streamlines; }, showStreamlines),
        tr("Lines along the flux, each standing for the same share of the current. The pores turn pale behind them."));
    form.showLastRowIf([this] { return showsPores(); });
    form.addRow(tr("Lines"),
                countSlider("streamlineCount", &ViewOptions::streamlineCount, 300, ViewOptions::kMostStreamlines),
                tr("How many streamlines are drawn and exported."));
    form.showLastRowIf([this] { return showsPores() && viewOptions().streamlines; });
    form.addRow({},
                form.check(
                    "walkers", tr("Knudsen walkers"), [this] { return viewOptions().walkers; },
                    [this](bool on) { editWalkersShown(workspace, on); }),
                tr("The first flights of some gas molecules from wall to wall, each in a colour of its own."));
    form.showLastRowIf([this] { return showsPores() && !showsDensity(); });
    form.addRow(tr("Walkers"), countSlider("walkerCount", &ViewOptions::walkerCount, 200, ViewOptions::kMostWalkers),
                tr("How many walkers are drawn. The result comes from many more."));
    form.showLastRowIf([this] { return showsPores() && viewOptions().walkers; });
  }

 private:
  bool applies() const override { return !showsImage(); }
  bool showsPaths() const { return !showsPores() && (viewOptions().descentPaths || viewOptions().shortestPaths); }

  /// The slider ends at `usualMost`; more can be typed.
  QWidget* countSlider(const QString& name, int ViewOptions::* member, double usualMost, int most) {
    return form.slider(
        name, [=, this] { return NumberSlider::State{viewOptions().*member, 0, 1, usualMost}; },
        [=, this](std::optional<double> count, Pace pace) {
          const double wanted = std::clamp<double>(count.value_or(ViewOptions{}.*member), 1, most);
          editViewOptions(tr("number of paths"), [&](ViewOptions& next) { next.*member = qRound(wanted); }, pace);
        });
  }

  QString summary() const override {
    if (showsPores() && viewOptions().walkers) return tr("walkers");
    if (showsPores()) return viewOptions().streamlines ? tr("streamlines") : QString();
    QStringList shown;
    if (viewOptions().bondCurrents) shown << tr("bonds");
    if (viewOptions().fluxArrows) shown << tr("arrows");
    if (showsPaths()) shown << tr("paths");
    return shown.join(", ");
  }

  QList<Message> ownMessages() const override {
    if (!showsPaths() || workspace.document.shown().boundary == Boundary::Electrodes) return {};
    return {{Message::Level::Info, tr("Paths run between electrodes, so a periodic result has none.")}};
  }
};

}  // namespace

Section* makeCurrentSection(Workspace& workspace) { return new CurrentSection(workspace); }

}  // namespace meander
