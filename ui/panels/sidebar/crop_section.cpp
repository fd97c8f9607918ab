#include <QFileInfo>

#include "core/model/scan_values.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/state/crop_box.hpp"
#include "ui/panels/widgets/file_dialogs.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// The part of the file that is analysed.
class CropSection : public Section {
 public:
  explicit CropSection(Workspace& space) : Section(space, "crop", tr("Crop"), {Notice::Topic::Selection}) {
    form.addRow({}, withReset(
                        viewOptionCheck("cropBox", tr("Box with handles"), &ViewOptions::cropBox), "noCrop",
                        tr("Keep everything"), [this] { return isCropped(); },
                        [this] { editScan(tr("crop"), [](ScanSettings& next) { next.crop = {}; }); }));
    for (int axis = 0; axis < 3; ++axis) {
      form.addRow(tr("%1 from, to").arg(QChar(axisName(axis))),
                  sideBySide({end(axis, &CropRange::low), end(axis, &CropRange::high)}, true),
                  tr("Coordinates of atoms, or voxels counted from 0; the last is not kept, and a negative one counts "
                     "from the far side. A cropped axis is not periodic."));
    }
    addMask();
    addOtherSettings(Setting::Group::Scan, {"threshold", "crop", "mask", "conductivity"});
  }

 private:
  QString title() const override { return showsVolume() ? tr("Crop and mask") : Section::title(); }
  /// Among atoms, the section before this one has the sentences on what is selected.
  bool concerns(const Notice& notice) const override { return showsVolume() && Section::concerns(notice); }
  bool isCropped() const { return settings().scan.crop != Triple<CropRange>{}; }

  QString summary() const override {
    QStringList words;
    if (isCropped())
      words << (showsVolume() ? sizeText(keptVoxels(*structure()->image, settings()).counts()) : tr("cropped"));
    if (showsVolume() && !settings().scan.mask.empty()) words << tr("masked");
    return words.join(", ");
  }

  void editScan(const QString& what, const std::function<void(ScanSettings&)>& change) {
    edit(what, [&](Settings& next) { change(next.scan); });
  }

  QWidget* end(int axis, std::optional<double> CropRange::* member) {
    const bool isLow = member == &CropRange::low;
    const auto limit = [this, axis, isLow] {
      if (structure() == nullptr) return QString();
      if (showsVolume()) return QString::number(isLow ? 0 : structure()->image->image->counts[axis]);
      return numberText(cropCoordinate(structure()->uncroppedCell, axis, isLow ? 0 : 1), 5);
    };
    NumberField* field = form.number(
        QString(isLow ? "cropFrom%1" : "cropTo%1").arg(axis), [=, this] { return settings().scan.crop[axis].*member; },
        [=, this](std::optional<double> value) {
          editScan(tr("crop"), [&](ScanSettings& next) { next.crop[axis].*member = value; });
        },
        limit);
    field->setAccessibleName((isLow ? tr("Crop from, along %1") : tr("Crop to, along %1")).arg(QChar(axisName(axis))));
    return field;
  }

  void addMask() {
    constexpr int kFromFile = 1 + std::ssize(kCylinderMasks);
    const auto setMask = [this](std::string_view mask) {
      editScan(tr("mask"), [mask](ScanSettings& next) { next.mask = mask; });
    };
    const auto chosen = [this] {
      const std::string& mask = settings().scan.mask;
      return mask.empty() ? 0 : 1 + cylinderAxisOf(mask).value_or(kFromFile - 1);
    };
    const auto choose = [this, setMask](int index) {
      if (index < kFromFile) return setMask(index == 0 ? std::string_view() : kCylinderMasks[index - 1]);
      askToOpen(this, tr("Choose a Mask"), [setMask](const QString& path) { setMask(path.toStdString()); });
      form.refresh();
    };
    Choice* choice =
        form.choice("mask", {tr("None"), tr("Cylinder along x"), tr("Cylinder along y"), tr("Cylinder along z"), {}},
                    chosen, choose);
    form.onRefresh([this, choice, chosen] {
      choice->setItemText(kFromFile,
                          chosen() == kFromFile ? QFileInfo(qs(settings().scan.mask)).fileName() : tr("From a file…"));
    });
    addRow("mask", choice);
    form.showLastRowIf([this] { return showsVolume(); });
  }
};

}  // namespace

Section* makeCropSection(Workspace& workspace) { return new CropSection(workspace); }

}  // namespace meander
