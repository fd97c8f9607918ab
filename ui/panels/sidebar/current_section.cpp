#include "ui/panels/sidebar/sections.hpp"

namespace meander {
namespace {

class CurrentSection : public Section {
 public:
  explicit CurrentSection(Workspace& space) : Section(space, "current", tr("Current and paths")) {
    form.addRow({}, lookCheck("showElectrodes", tr("Electrodes and L"), &Look::showElectrodes));
    form.addRow({}, lookCheck("bondCurrents", tr("Bonds by current"), &Look::bondCurrents),
                tr("Colours and widens each bond by the current that it carries."));
    form.addRow({}, lookCheck("fluxArrows", tr("Flux arrows"), &Look::fluxArrows),
                tr("The atoms' flux, averaged over small regions."));
    form.addRow(
        {}, lookCheck("descentPaths", tr("Steepest-descent paths"), &Look::descentPaths),
        tr("Walks from the top electrode down the potential, drawn in red. Their mean length gives tau_gradient."));
    form.addRow({}, lookCheck("shortestPaths", tr("Shortest paths"), &Look::shortestPaths),
                tr("Shortest ways between the electrodes, drawn in magenta. Their mean length gives tau_geodesic."));
    form.addRow(tr("Paths"),
                form.slider(
                    "pathCount", [this] { return NumberSlider::State{look().pathCount, 0, 1, 60}; },
                    [this](std::optional<double> count, Pace pace) {
                      const double wanted = std::clamp<double>(count.value_or(Look{}.pathCount), 1, Look::kMostPaths);
                      editLook(tr("number of paths"), [&](Look& next) { next.pathCount = qRound(wanted); }, pace);
                    }),
                tr("How many paths of each kind are drawn and exported."));
    form.showLastRowIf([this] { return showsPaths(); });
  }

 private:
  bool showsPaths() const { return look().descentPaths || look().shortestPaths; }

  QString summary() const override {
    QStringList shown;
    if (look().bondCurrents) shown << tr("bonds");
    if (look().fluxArrows) shown << tr("arrows");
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
