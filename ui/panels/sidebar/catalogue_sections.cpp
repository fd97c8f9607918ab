// The sections that hold nothing but plain rows for one group of the catalogue.
#include "ui/panels/sidebar/sections.hpp"
#include "ui/panels/widgets/text.hpp"
#include "ui/panels/widgets/wording.hpp"

namespace meander {
namespace {

class CatalogueSection : public Section {
 public:
  CatalogueSection(Workspace& space, const QString& name, Setting::Group group, std::vector<Notice::Topic> topics = {})
      : Section(space, name, qs(headingOf(group)), std::move(topics)), group_(group) {
    addOtherSettings(group, {});
  }

 private:
  bool applies() const override {
    const Document& document = workspace.document;
    const bool isRun = document.frameCount() > 1 || document.subject() == kDensity;
    if (group_ == Setting::Group::Run && !isRun) return false;
    return std::ranges::any_of(settingCatalogue(), [&](const Setting& setting) {
      return setting.about.group == group_ && overlap(setting.about.appliesTo, document.subject());
    });
  }

  QString summary() const override {
    // The result stands on another tab.
    if (const Row* row = workspace.document.row(workspace.document.shown()); row && group_ == Setting::Group::Units) {
      for (const char* name : {"electrical_conductivity", "thermal_conductivity"}) {
        if (const auto value = row->measure(name)) return numberText(*value, 4) + ' ' + columnUnit(name, {});
      }
    }
    QStringList given;
    for (const Setting& setting : settingCatalogue()) {
      if (setting.about.group == group_ && setting.isGiven(settings())) given << joinWords(setting.words(settings()));
    }
    return given.join(", ");
  }

  Setting::Group group_;
};

}  // namespace

Section* makeUnitSection(Workspace& workspace) {
  return new CatalogueSection(workspace, "units", Setting::Group::Units);
}

Section* makeRunSection(Workspace& workspace) {
  return new CatalogueSection(workspace, "run", Setting::Group::Run, {Notice::Topic::Run});
}

}  // namespace meander
