#include "ui/panels/drawer/plot_page.hpp"
#include "ui/panels/edits.hpp"
#include "ui/panels/field_choice.hpp"
#include "ui/panels/state/compose_scene.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

using render::Plot;
using render::Series;

/// Of the field that gives the colours; while a volume's image is shown, of its own values, with the threshold.
class HistogramPage : public PlotPage {
 public:
  explicit HistogramPage(Workspace& space) : PlotPage(space, "histogram", tr("Histogram")) {
    form.addRow({}, makeFieldChoice(space));
    form.addRow({}, form.check(
                        "logCounts", tr("Logarithmic counts"), [this] { return logCounts_; },
                        [this](bool on) { logCounts_ = on, refresh(); }));
    connect(&view, &render::PlotView::markerDragged, this, &HistogramPage::moveThreshold);
    addNote([this] {
      if (takesThreshold()) return tr("Drag the line to set the threshold.");
      if (field() == nullptr) return QString();
      QStringList words;
      if (field()->column.kind == LazyColumn::Kind::Text) {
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
    return field() != nullptr && workspace.viewOptions().fieldStyle().logarithmic &&
           field()->statistics.positive.greatest > 0;
  }

  /// Null unless the view shows it.
  const ImageData* image() const {
    const auto& structure = workspace.document.structure();
    return structure && workspace.presenter.parts().showsImage() ? structure->image.get() : nullptr;
  }

  bool takesThreshold() const {
    return image() != nullptr && (image()->isGreyscale || workspace.settings().scan.threshold);
  }

  void moveThreshold(double level, bool finished) {
    if (!takesThreshold()) return;
    // To the decimal that tells two positions of the pointer apart.
    const Statistics& values = image()->statistics;
    double unit = std::pow(10, std::floor(std::log10((values.finite.greatest - values.finite.least) / 200)));
    if (values.whole) unit = std::max(unit, 1.0);
    if (unit > 0) level = numberText(std::round(level / unit) * unit, 12).toDouble();
    editThreshold(workspace, Threshold{level}, finished ? Pace::Final : Pace::Dragging);
  }

  /// The bars of each label take its colour.
  Plot imagePlot(const Table& numbers) const {
    const LabelScheme scheme = labelSchemeOf(workspace.document, workspace.viewOptions());
    Plot plot{.x = {tr("Value in the image")}, .y = {counted(), logCounts_}};
    const std::vector<double> values = numbersOf(numbers, "value");
    const std::vector<double> voxels = numbersOf(numbers, "voxels");
    Series bars{{}, Series::Kind::Bars, values, voxels, QColor(140, 146, 158)};
    for (const double value : values) {
      const ShownLabel* label = scheme.labelOf(value);
      bars.barColours.push_back(label != nullptr ? label->colour : bars.colour);
    }
    plot.series = {bars};
    if (!takesThreshold()) return plot;
    const double level = scheme.level.value_or(image()->otsuLevel);
    const bool isGiven = workspace.settings().scan.threshold.value_or(Threshold{}).value.has_value();
    const QString caption = isGiven ? tr("threshold %1") : scheme.level ? tr("Otsu’s %1") : tr("Otsu’s would be %1");
    plot.marker = {level, caption.arg(numberText(level)), true};
    return plot;
  }

  Table table() const override {
    if (image() != nullptr) return image()->histogram;
    if (field() == nullptr) return {};
    Table numbers = logarithmic() ? field()->logHistogram : field()->histogram;
    numbers.columns.back().name = countColumn();
    return numbers;
  }

  Plot plotOf(const Table& numbers) const override {
    if (image() != nullptr) return imagePlot(numbers);
    const bool whole = field() != nullptr && field()->statistics.whole && !logarithmic();
    return {.x = {fieldTitle(workspace.presenter.parts().viewOptions.field, phase()), logarithmic(), whole},
            .y = {counted(), logCounts_},
            .series = {{{}, Series::Kind::Bars, numbersOf(numbers, "value"), numbersOf(numbers, countColumn())}},
            .placeholder = phase() == Phase::Pores ? tr("No voxel has a value of this field.")
                                                   : tr("No atom has a value of this field.")};
  }

  bool logCounts_ = false;
};

}  // namespace

Page* makeHistogramPage(Workspace& workspace) { return new HistogramPage(workspace); }

}  // namespace meander
