#include <QGridLayout>

#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

constexpr std::size_t kMostLabelBoxes = 12;

/// How a voxel image is read: which of its values conduct, and how far apart its voxels are.
class VolumeSection : public Section {
 public:
  explicit VolumeSection(Workspace& space) : Section(space, "volume", tr("Volume"), {}, true) {
    addLabelBoxes();
    const SettingsBinding ofPores{{}, [this] { return settings(); }, std::bind_front(&VolumeSection::editPores, this)};
    addRow("labels", plainControl(form, ofPores, settingNamed("labels")));
    addRow("spacing", sideBySide({spacing(0), spacing(1), spacing(2)}, true));
  }

 private:
  bool applies() const override { return showsVolume(); }

  /// A refusal is explained in the section of the pores, which follows this one.
  bool editPores(const QString& what, const std::function<void(Settings&)>& change) {
    return workspace.editor.editSettings(what, Notice::Topic::Pores, change);
  }

  QString summary() const override { return sizeText(volume().counts); }
  const Volume& volume() const { return *structure()->frame->volume; }
  bool hasFewLabels() const { return !volume().hasMoreLabels && volume().labels.size() <= kMostLabelBoxes; }

  bool conducts(double value) const {
    const std::vector<LabelRange>& ranges = settings().read.labels;
    if (ranges.empty()) return value != 0;
    return std::ranges::any_of(ranges,
                               [value](const LabelRange& range) { return value >= range.low && value <= range.high; });
  }

  void setConducts(std::size_t index, bool on) {
    if (!showsVolume() || index >= volume().labels.size()) return;
    std::vector<LabelRange> chosen;
    for (std::size_t other = 0; other < volume().labels.size(); ++other) {
      const double value = volume().labels[other].value;
      if (other == index ? on : conducts(value)) chosen.push_back({value, value});
    }
    // Of two labels, giving up the one can only mean the other.
    if (chosen.empty() && volume().labels.size() == 2) {
      chosen = {{volume().labels[1 - index].value, volume().labels[1 - index].value}};
    }
    editPores(tr("labels"), [&](Settings& next) {
      if (chosen.empty()) throw UsageError(tr("at least one label must conduct").toStdString());
      next.read.labels = chosen;
    });
  }

  void addLabelBoxes() {
    auto* boxes = new QWidget;
    auto* grid = new QGridLayout(boxes);
    grid->setContentsMargins(0, 2, 0, 0);
    grid->setVerticalSpacing(2);
    for (std::size_t index = 0; index < kMostLabelBoxes; ++index) {
      const auto exists = [this, index] { return index < volume().labels.size(); };
      QCheckBox* box = form.check(
          QString("label%1").arg(index), {},
          [this, index, exists] { return exists() && conducts(volume().labels[index].value); },
          [this, index](bool on) { setConducts(index, on); });
      box->setMinimumWidth(1);
      grid->addWidget(box, static_cast<int>(index / 2), static_cast<int>(index % 2));
      form.onRefresh([this, index, exists, box] {
        box->setVisible(exists());
        if (!exists()) return;
        const Volume::Label& label = volume().labels[index];
        const double share = static_cast<double>(label.voxels) / static_cast<double>(volume().open.size());
        box->setText(QString("%1 (%2)").arg(numberText(label.value), percentText(share)));
        box->setAccessibleName(tr("Label %1 conducts").arg(numberText(label.value)));
      });
    }
    form.addRow(tr("Conducting"), boxes,
                tr("The values in the file, each with its share of the voxels. The rest is solid."));
    form.showLastRowIf([this] { return hasFewLabels(); });
  }

  std::optional<Vec3> givenSpacing() const {
    const PoreSettings& pores = settings().pores;
    return pores.voxel && !pores.spacing ? Vec3{1, 1, 1} * *pores.voxel : pores.spacing;
  }

  Vec3 spacingInForce() const {
    Vec3 lengths{};
    for (int k = 0; k < 3; ++k) lengths[k] = norm(structure()->cell.vectors[k]) / volume().counts[k];
    return givenSpacing().value_or(lengths);
  }

  QWidget* spacing(int axis) {
    const auto set = [this, axis](std::optional<double> length) {
      if (!showsVolume()) return;
      Vec3 lengths = spacingInForce();
      lengths[axis] = length.value_or(0);
      editPores(tr("spacing"), [&](Settings& next) {
        next.pores.voxel.reset();
        next.pores.spacing = length ? std::optional(lengths) : std::nullopt;
      });
    };
    NumberField* field = form.number(
        QString("spacing%1").arg(axis),
        [this, axis] { return givenSpacing() ? std::optional((*givenSpacing())[axis]) : std::nullopt; }, set,
        [this, axis] { return numberText(spacingInForce()[axis]); });
    field->setAccessibleName(tr("Spacing along %1").arg(QChar(axisName(axis))));
    return field;
  }
};

}  // namespace

Section* makeVolumeSection(Workspace& workspace) { return new VolumeSection(workspace); }

}  // namespace meander
