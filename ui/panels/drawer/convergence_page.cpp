#include "ui/panels/drawer/plot_page.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

class ConvergencePage : public PlotPage {
 public:
  ConvergencePage(Workspace& space, const QList<QAction*>& solverActions)
      : PlotPage(space, "convergence", tr("Convergence")) {
    QList<QWidget*> buttons;
    for (QAction* action : solverActions) {
      auto* button = new QToolButton;
      button->setObjectName(action->objectName() + "Button");
      button->setDefaultAction(action);
      button->setIconSize({20, 20});
      button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
      button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
      buttons << button;
    }
    form.addRow({}, sideBySide(buttons, true));
    addNote([this] {
      if (history().empty()) return QString();
      const SolverState& last = history().back();
      const QString state = !last.finished   ? tr("Iteration %1, residual %2.")
                            : last.converged ? tr("Converged in %1 iterations, residual %2.")
                                             : tr("Not converged after %1 iterations, residual %2.");
      return state.arg(last.iterations).arg(numberText(last.residual, 2));
    });
  }

 private:
  std::span<const SolverState> history() const {
    const Document& document = workspace.document;
    if (document.live()) return document.live()->history;
    return document.solution() ? document.solution()->history : std::span<const SolverState>();
  }

  Table table() const override {
    std::vector<std::int64_t> iterations;
    std::vector<double> residuals;
    std::vector<double> currents;
    for (const SolverState& state : history()) {
      iterations.push_back(state.iterations);
      residuals.push_back(state.residual);
      currents.push_back(state.current);
    }
    return {{{"iteration", iterations}, {"residual", residuals}, {"current", currents}}};
  }

  render::Plot plotOf(const Table& numbers) const override {
    render::Plot plot{
        .x = {.title = tr("Iteration"), .wholeNumbers = true, .low = 0},
        .y = {tr("Residual"), true},
        .series = {{{},
                    render::Series::Kind::LineAndPoints,
                    numbersOf(numbers, "iteration"),
                    numbersOf(numbers, "residual")}},
        .placeholder = workspace.document.solving() ? tr("Setting up…") : tr("There was nothing to iterate.")};
    // Room for the steps to come, so that the axes hold still.
    if (workspace.document.live() && !history().empty()) {
      plot.x.high = std::max(20, (history().back().iterations / 10 + 1) * 10);
      if (history().back().residual > 1e-7) plot.y.low = 1e-7;
    }
    return plot;
  }
};

}  // namespace

Page* makeConvergencePage(Workspace& workspace, const QList<QAction*>& solverActions) {
  return new ConvergencePage(workspace, solverActions);
}

}  // namespace meander
