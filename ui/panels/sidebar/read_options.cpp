#include "ui/panels/sidebar/read_options.hpp"

#include <map>

#include "core/io/trajectory.hpp"
#include "ui/panels/widgets/text.hpp"

namespace meander {
namespace {

QWidget* readControl(Form& form, const SettingsBinding& binding, const Setting& setting) {
  QStringList words{QString()};
  QStringList titles{QObject::tr("From the file")};
  if (setting.about.name == "input-format") {
    for (const FormatInfo& format : readableFormats()) {
      words << qs(format.name);
      titles << qs(format.title);
    }
    return choiceControl(form, binding, setting, words, titles);
  }
  if (setting.about.name == "length-unit") words << "Å" << "pm" << "nm" << "µm" << "mm" << "cm" << "m" << "bohr";
  if (setting.about.name == "atom-style") {
    for (const std::string& style : atomStyleNames()) words << qs(style);
  }
  if (words.size() > 1) return choiceControl(form, binding, setting, words, titles + words.mid(1));
  if (setting.about.name != "columns") return plainControl(form, binding, setting);
  // Spaces part the names too, as they do in a dump's header.
  const auto name = [binding](const QString& text) {
    return binding.edit(QObject::tr("columns"), [&](Settings& next) { next.read.columns = splitWords(text); });
  };
  return form.text(
      binding.prefix + "Columns", QObject::tr("such as id, type, x, y, z"),
      [binding] { return joinWords(binding.get().read.columns); }, name);
}

bool suitsFormat(const Setting& setting, const std::string& format) {
  static const std::map<std::string, QStringList> kOnlyFor{
      {"atom-style", {"lammps-data"}},
      {"columns", {"lammps-dump", "lammps-binary", "lammps-data", "xyz", "table"}},
      {"dataset", {"npz", "hdf5", "matlab", "vtk", "vti"}},
      {"dtype", {"raw"}},
      {"shape", {"raw"}}};
  if (format.empty()) return true;
  if (kOnlyFor.contains(setting.about.name)) return kOnlyFor.at(setting.about.name).contains(qs(format));
  static const std::vector<FormatInfo> kFormats = readableFormats();
  const auto known = std::ranges::find(kFormats, format, &FormatInfo::name);
  const bool isVolume = known == kFormats.end() || known->isVolume;  // A stack of slices is not listed.
  return overlap(setting.about.appliesTo, isVolume ? kVolumes : kFilesOfAtoms);
}

}  // namespace

void addReadOptions(Form& form, const SettingsBinding& binding, const std::function<std::string()>& format) {
  for (const Setting& setting : settingCatalogue()) {
    // Elements and labels stand beside the types and values that they concern.
    if (setting.about.group != Setting::Group::Reading || setting.about.name == "element" ||
        setting.about.name == "labels")
      continue;
    addSettingRow(form, setting, readControl(form, binding, setting));
    form.showLastRowIf([&setting, format] { return suitsFormat(setting, format()); });
  }
}

}  // namespace meander
