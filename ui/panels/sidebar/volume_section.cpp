#include "ui/panels/edits.hpp"
#include "ui/panels/sidebar/label_list.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// How a voxel image is segmented, which of its labels conduct, and how far apart its voxels are.
class VolumeSection : public Section {
 public:
  explicit VolumeSection(Workspace& space) : Section(space, "volume", tr("Volume"), {}, true) {
    addThreshold();
    addLabelList();
    const SettingsBinding ofPores{{}, [this] { return settings(); }, std::bind_front(&VolumeSection::editPores, this)};
    auto* labels = static_cast<QLineEdit*>(plainControl(form, ofPores, settingNamed("labels")));
    form.onRefresh([this, labels] {
      if (workspace.document.shownLabel())
        labels->setPlaceholderText(tr("each by itself"));
      else
        labels->setPlaceholderText(image().isGreyscale ? tr("or a range, such as 128:255") : tr("all but 0"));
    });
    addRow("labels", labels);
    form.showLastRowIf([this] { return !settings().scan.threshold && settings().scan.conductivities.empty(); });
    // Numbered regions are too many for the list.
    addRow("conductivity", plainControl(form, {"given", ofPores.get, ofPores.edit}, settingNamed("conductivity")));
    form.showLastRowIf([this] {
      return image().isGreyscale && !settings().scan.threshold && !settings().scan.conductivities.empty();
    });
    addRow("spacing", sideBySide({spacing(0), spacing(1), spacing(2)}, true));
  }

 private:
  bool applies() const override { return showsVolume(); }

  /// A refusal is explained in the section of the pores, which follows this one.
  bool editPores(const QString& what, const std::function<void(Settings&)>& change) {
    return workspace.editor.editSettings(what, Notice::Topic::Pores, change);
  }

  QString summary() const override { return sizeText(image().image->counts); }
  const ImageData& image() const { return *structure()->image; }

  void addThreshold() {
    const auto isOtsu = [this] { return settings().scan.threshold == Threshold{}; };
    NumberField* level = form.number(
        "threshold", [this] { return settings().scan.threshold.value_or(Threshold{}).value; },
        [this](std::optional<double> value) {
          editThreshold(workspace, value ? std::optional(Threshold{value}) : std::nullopt);
        },
        [this, isOtsu] { return isOtsu() ? numberText(image().otsuLevel) : tr("none"); });
    QCheckBox* otsu = form.check("otsu", tr("Otsu’s"), isOtsu, [this](bool on) {
      if (showsVolume()) editThreshold(workspace, on ? Threshold{} : Threshold{image().otsuLevel});
    });
    QWidget* both = withReset(
        sideBySide({level, otsu}), "noThreshold", tr("Use no threshold"),
        [this] { return settings().scan.threshold.has_value(); }, [this] { editThreshold(workspace, std::nullopt); });
    form.addRow(tr("Threshold"), both,
                tr("Values below it become label 0, and the others label 1. It can also be dragged in the histogram."));
    form.showLastRowIf([this] { return image().isGreyscale || settings().scan.threshold; });
  }

  void addLabelList() {
    auto* list = new LabelList(workspace);
    form.onRefresh([this, list] {
      LabelScheme scheme = labelSchemeOf(workspace.document, viewOptions());
      list->setVisible(!scheme.labels.empty());
      list->setScheme(std::move(scheme));
      list->refresh();
    });
    form.addRow({}, list);
  }

  std::optional<Vec3> givenSpacing() const {
    const PoreSettings& pores = settings().pores;
    return pores.voxel && !pores.spacing ? Vec3{1, 1, 1} * *pores.voxel : pores.spacing;
  }

  Vec3 spacingInForce() const {
    Vec3 lengths{};
    for (int k = 0; k < 3; ++k) lengths[k] = norm(structure()->uncroppedCell.vectors[k]) / image().image->counts[k];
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
