#include "core/model/catalogue/columns.hpp"
#include "ui/panels/edits.hpp"
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

/// The results that are computed only on request.
class MeasureSection : public Section {
 public:
  explicit MeasureSection(Workspace& space) : Section(space, "measures", tr("Further measures")) {
    addMeasure("measureElectrode", tr("Electrode tortuosity factor"), &MeasureSettings::electrode,
               qs(rowColumn("tau_electrode").definition));
    form.showLastRowIf([this] { return showsVolume() || settings().measure.electrode; });
    addMeasure("measureInterfaces", tr("Interfaces and triple-phase boundaries"), &MeasureSettings::interfaces,
               tr("The area between each pair of labels, and the length of the lines where three meet."));
    form.showLastRowIf([this] { return showsVolume() || settings().measure.interfaces; });
    addMeasure("measureKnudsen", tr("Knudsen flow"), &MeasureSettings::knudsen,
               qs(rowColumn("tau_knudsen").definition));

    const SettingsBinding ofPores{
        {}, [this] { return settings(); }, std::bind_front(&MeasureSection::editMeasures, this)};
    for (const char* name : {"mean-free-path", "seed"}) {
      const Setting& setting = settingNamed(name);
      addRow(name, plainControl(form, ofPores, setting));
      form.showLastRowIf([this, &setting] { return settings().measure.knudsen || setting.isGiven(settings()); });
    }
    addOtherSettings(Setting::Group::Further, {"measure", "mean-free-path", "seed", "sweep"});
    form.addRow({}, form.check(
                        "showWalkers", tr("Show the walkers"), [this] { return viewOptions().walkers; },
                        [this](bool on) { editWalkersShown(workspace, on); }));
    form.showLastRowIf([this] { return settings().measure.knudsen; });
  }

 private:
  bool applies() const override { return showsPores() && !showsDensity(); }

  QString summary() const override {
    QStringList words;
    if (settings().measure.electrode) words << tr("electrode");
    if (settings().measure.interfaces) words << tr("interfaces");
    if (settings().measure.knudsen) words << tr("Knudsen");
    return words.join(", ");
  }

  bool editMeasures(const QString& what, const std::function<void(Settings&)>& change) {
    return workspace.editor.editSettings(what, Notice::Topic::Pores, change);
  }

  void addMeasure(const QString& name, const QString& title, bool MeasureSettings::* member, const QString& help) {
    const auto set = [this, member](bool on) {
      editMeasures(tr("measures"), [&](Settings& next) { next.measure.*member = on; });
    };
    form.addRow({}, form.check(name, title, [this, member] { return settings().measure.*member; }, set), help);
  }
};

}  // namespace

Section* makeMeasureSection(Workspace& workspace) { return new MeasureSection(workspace); }

}  // namespace meander
