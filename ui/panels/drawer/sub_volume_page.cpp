#include <QPushButton>

#include "ui/panels/drawer/plot_page.hpp"
#include "ui/panels/widgets/notice_list.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// Whether the sample is large enough: results over sub-volumes of growing size, with their scatter.
class SubVolumePage : public PlotPage {
 public:
  explicit SubVolumePage(Workspace& space) : PlotPage(space, "subVolumes", tr("Sample size"), 54) {
    auto* start = new QPushButton(tr("Solve the sub-volumes"));
    start->setObjectName("startSubVolumes");
    start->setProperty("primary", true);
    connect(start, &QPushButton::clicked, &workspace.document, &Document::startSubVolumes);
    form.onRefresh(
        [this, start] { start->setEnabled(workspace.document.solution() && !workspace.document.solvingSubVolumes()); });
    form.addRow({}, start);
    form.showLastRowIf([this] { return !study(); });
    addNote([] {
      return tr("Cuts the sample into ever smaller parts, solves each, and tells how their results scatter.");
    });
    form.showLastRowIf([this] { return !study(); });

    Segments* choice = form.segments(
        "subVolumesOf", {tr("τ factor"), tr("Porosity"), tr("Conductivity")}, [this] { return quantity_; },
        [this](int index) {
          quantity_ = index;
          refresh();
        });
    form.onRefresh([this, choice] { choice->button(1)->setText(quantityTitle(1)); });
    form.addRow({}, choice);
    form.showLastRowIf([this] { return table().rowCount() > 0; });

    auto* findings = new NoticeList;
    findings->setObjectName("subVolumeFindings");
    form.addRow({}, findings);
    form.onRefresh([this, findings] {
      QList<Message> messages;
      if (study()) std::ranges::transform(study()->findings, std::back_inserter(messages), messageOf);
      if (messages.size() == 3) messages = {messages[workspace.document.shown().axis]};  // There is one for each axis.
      findings->display(messages);
    });
  }

 private:
  bool applies() const override { return !showsDensity(); }

  const std::optional<SubVolumeStudy>& study() const { return workspace.document.subVolumes(); }
  Table table() const override { return study() ? study()->table : Table(); }

  QString quantityTitle(int quantity) const {
    return QStringList{tr("τ factor"), showsPores() ? tr("Porosity") : tr("Number density"),
                       tr("Conductivity")}[quantity];
  }

  render::Plot plotOf(const Table& numbers) const override {
    const int axis = workspace.document.shown().axis;
    render::Plot plot{.x = {.title = withUnit(tr("Size of a sub-volume")), .low = 0},
                      .y = {quantityTitle(quantity_)},
                      .placeholder = workspace.document.solvingSubVolumes() ? tr("Solving the sub-volumes…")
                                     : study() ? tr("No sub-volume has a value along %1.").arg(QChar(axisName(axis)))
                                               : tr("Is the sample large enough?")};
    if (numbers.rowCount() == 0) return plot;
    const std::string column =
        std::array{"tau_factor", showsPores() ? "porosity" : "number_density", "conductivity"}[quantity_];
    const Labels& axes = std::get<Labels>(numbers.find("axis")->values);
    render::Series curve{tr("along %1: mean and standard deviation").arg(QChar(axisName(axis))),
                         render::Series::Kind::LineAndPoints};
    for (std::size_t line = 0; line < numbers.rowCount(); ++line) {
      if (axes.names[axes.index[line]] != std::string(1, axisName(axis))) continue;
      curve.x.push_back(numbers.find("size")->number(line));
      curve.y.push_back(numbers.find(column)->number(line));
      curve.errors.push_back(numbers.find(column + "_sd")->number(line));
    }
    // None of the quantities can be negative, however wide its scatter.
    for (std::size_t point = 0; point < curve.y.size(); ++point) {
      if (curve.errors[point] > curve.y[point]) plot.y.low = 0;
    }
    plot.series = {curve};
    return plot;
  }

  int quantity_ = 0;
};

}  // namespace

Page* makeSubVolumePage(Workspace& workspace) { return new SubVolumePage(workspace); }

}  // namespace meander
