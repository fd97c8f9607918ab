#include "ui/panels/sidebar/label_list.hpp"

#include <algorithm>

#include "core/analysis/scans/histogram.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {

LabelList::LabelList(Workspace& workspace) : workspace_(workspace) {
  auto* lines = new QWidget;
  auto* grid = new QGridLayout(lines);
  grid->setContentsMargins({});
  grid->setHorizontalSpacing(5);
  grid->setVerticalSpacing(3);
  grid->setColumnStretch(2, 1);
  const auto addHeading = [grid](int column, int span, const QString& title, const QString& help) {
    QLabel* heading = plainLabel(title, "muted");
    heading->setToolTip(plainToolTip(help));
    grid->addWidget(heading, 0, column, 1, span, column > 2 ? Qt::AlignRight : Qt::AlignLeft);
  };
  addHeading(0, 2, tr("Conducts"), tr("The ticked labels conduct together. The rest is solid."));
  addHeading(2, 1, tr("Name"), tr("For the legend and the window's tables."));
  addHeading(3, 1, tr("Share"), tr("Of the voxels that are analysed."));
  addHeading(4, 1, "D", tr("The label's conductivity or diffusivity, in any one unit."));
  for (std::size_t index = 0; index < kMostPhases; ++index) addLine(*grid, index);
  addRow({}, lines);
}

void LabelList::addLine(QGridLayout& grid, std::size_t index) {
  auto* conducts = new QCheckBox;
  connect(conducts, &QCheckBox::clicked, this, [this, index](bool on) { setConducts(index, on); });
  auto* colour = new ColourButton([this, index](const QColor& chosen) {
    editStyle(index, tr("label colour"), [&](LabelStyle& next) { next.colour = chosen; });
  });
  auto* name = new TextField([this, index](const QString& text) {
    editStyle(index, tr("label name"), [&](LabelStyle& next) { next.name = text; });
    return true;
  });
  QLabel* share = plainLabel({}, "muted");
  share->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  auto* conductivity = new NumberField([this, index](std::optional<double> value) { setConductivity(index, value); });
  conductivity->setFixedWidth(fontMetrics().horizontalAdvance("0.0001") + 14);

  const QList<QWidget*> parts{conducts, colour, name, share, conductivity};
  const QStringList names{"label", "labelColour", "labelName", "labelShare", "labelConductivity"};
  for (int column = 0; column < parts.size(); ++column) {
    parts[column]->setObjectName(names[column] + QString::number(index));
    parts[column]->hide();
    grid.addWidget(parts[column], static_cast<int>(index) + 1, column);
  }
  onRefresh([=, this] {
    const ShownLabel* label = labelAt(index);
    for (QWidget* part : parts) part->setVisible(label != nullptr);
    if (label == nullptr) return;
    const QString value = numberText(label->value, 7);
    conducts->setText(value);
    conducts->setChecked(isChosen(*label));
    colour->display(label->colour);
    const auto& styles = workspace_.viewOptions().labels;
    const auto style = styles.find(labelKey(label->value));
    name->display(style != styles.end() ? style->second.name : QString(), label->name);
    share->setText(shareText(label->value));
    conductivity->display(givenConductivity(label->value), isChosen(*label) ? "1" : QString());
    // Labels made from ranges of values are none that the settings could name.
    conducts->setEnabled(scheme_.ranges.empty());
    conductivity->setEnabled(scheme_.ranges.empty());
    conducts->setAccessibleName(tr("Label %1 conducts").arg(value));
    colour->setAccessibleName(tr("Colour of label %1").arg(value));
    name->setAccessibleName(tr("Name of label %1").arg(value));
    conductivity->setAccessibleName(tr("Conductivity of label %1").arg(value));
  });
}

const ShownLabel* LabelList::labelAt(std::size_t index) const {
  // A field commits its typing as it is hidden, which may be once another file is open.
  const bool isVolume = workspace_.document.subject() == kVolumes;
  return isVolume && index < scheme_.labels.size() ? &scheme_.labels[index] : nullptr;
}

bool LabelList::isChosen(const ShownLabel& label) const { return label.conducts && !workspace_.document.shownLabel(); }

QString LabelList::shareText(double value) const {
  const auto& structure = workspace_.document.structure();
  if (!structure || !structure->pores) return {};
  double own = 0;
  double all = 0;
  for (const Volume::Label& label : structure->pores->solid->choices.volume->labels) {
    all += static_cast<double>(label.voxels);
    if (label.value == value) own = static_cast<double>(label.voxels);
  }
  return percentText(own / all);
}

std::optional<double> LabelList::givenConductivity(double value) const {
  for (const LabelValue& entry : workspace_.settings().scan.conductivities) {
    // A file in single precision holds a typed 0.1 only nearly.
    if (entry.label == value || static_cast<float>(entry.label) == value) return entry.value;
  }
  return std::nullopt;
}

void LabelList::setConducts(std::size_t index, bool on) {
  if (labelAt(index) == nullptr) return;
  if (!workspace_.settings().scan.conductivities.empty())
    return setConductivity(index, on ? std::optional(1.0) : std::nullopt);
  std::vector<LabelRange> chosen;
  for (const ShownLabel& label : scheme_.labels) {
    if (&label == labelAt(index) ? on : isChosen(label)) chosen.push_back({label.value, label.value});
  }
  // Of two labels, giving up the one can only mean the other. Of more, each is then analysed by itself.
  if (chosen.empty() && scheme_.labels.size() == 2) chosen = {{labelAt(1 - index)->value, labelAt(1 - index)->value}};
  workspace_.editor.editSettings(tr("labels"), Notice::Topic::Pores,
                                 [&](Settings& next) { next.read.labels = chosen; });
}

void LabelList::setConductivity(std::size_t index, std::optional<double> conductivity) {
  if (labelAt(index) == nullptr) return;
  // The labels that conducted so far go on doing so.
  std::vector<LabelValue> entries;
  for (const ShownLabel& label : scheme_.labels) {
    std::optional<double> value = givenConductivity(label.value);
    if (!value && isChosen(label)) value = 1;
    if (&label == labelAt(index)) value = conductivity;
    if (value) entries.push_back({label.value, *value});
  }
  workspace_.editor.editSettings(tr("conductivities"), Notice::Topic::Pores, [&](Settings& next) {
    next.read.labels.clear();
    next.scan.conductivities = entries;
    if (entries.empty() || std::ranges::any_of(entries, [](const LabelValue& entry) { return entry.value != 1; }))
      return;
    // With 1 throughout, this is a plain choice of labels.
    next.scan.conductivities.clear();
    for (const LabelValue& entry : entries) next.read.labels.push_back({entry.label, entry.label});
  });
}

void LabelList::editStyle(std::size_t index, const QString& what, const std::function<void(LabelStyle&)>& change) {
  if (labelAt(index) == nullptr) return;
  const QString key = labelKey(labelAt(index)->value);
  workspace_.editor.editViewOptions(what, [&](ViewOptions& next) { change(next.labels[key]); });
}

}  // namespace meander
