#include "core/analysis/common/unused_settings.hpp"

#include "core/analysis/bonds/given_radii.hpp"
#include "core/analysis/common/wording.hpp"
#include "core/model/catalogue/setting.hpp"

namespace meander {

std::vector<Notice> unusedSettings(const Settings& settings, const Frame& frame) {
  const Subjects subject = subjectOf(settings, frame);
  // The readers tell of their own settings.
  std::vector<const Setting::Description*> unused;
  for (const Setting& setting : settingCatalogue()) {
    const Setting::Description& about = setting.about;
    const bool isIdleRadius =
        subject == kAtoms && about.name == "radius" && !bondsTakeGivenRadii(settings.bonds, frame);
    if ((isIdleRadius || !overlap(about.appliesTo, subject)) && about.group != Setting::Group::Reading &&
        setting.isGiven(settings))
      unused.push_back(&about);
  }
  // Each of these takes the settings that its sentence covers off the list.
  const auto take = [&](const auto& covers) { return std::erase_if(unused, covers) > 0; };
  const auto placesElectrodes = [](const auto* about) {
    return about->group == Setting::Group::Electrodes || about->name == "bulk";
  };
  const auto describesAtoms = [](const auto* about) { return overlap(about->appliesTo, kPoresBetweenAtoms); };
  const auto describesPores = [](const auto* about) { return about->group == Setting::Group::Pores; };

  std::vector<Notice> notices;
  const auto add = [&](Notice::Level level, std::string text) {
    notices.push_back({level, Notice::Topic::Pores, std::move(text)});
  };
  if (take(placesElectrodes) || (subject != kAtoms && settings.electrodes.named))
    add(Notice::Level::Info, subject == kDensity
                                 ? "For a density the electrodes lie on the cell's faces, and no dense sample is used."
                                 : "For pores the electrodes lie on the cell's faces, and no dense sample is used.");
  if (subject == kVolumes && (take(describesAtoms) || settings.phase.value_or(Phase::Pores) != Phase::Pores))
    add(Notice::Level::Warning,
        "A volume has only pores, so settings for atoms have no effect; --labels chooses what conducts.");
  if (subject != kDensity && take(describesPores)) {
    // Where the phase is named they are no mistake: the window and its projects keep the settings of both phases.
    if (!settings.phase) {
      add(Notice::Level::Warning, "The probe, voxel size and radii have no effect without --phase pores.");
    } else if (settings.pores.spacing) {
      add(Notice::Level::Warning, "A spacing has an effect only on a volume; for atoms, give --voxel.");
    }
  }
  // Labels are listed with the settings of reading, but no reader looks at them.
  if (subject != kVolumes && !settings.read.labels.empty())
    notices.push_back(Notice::warning(Notice::Topic::File, "Labels have no effect: the file is not a volume."));
  if (subject != kAtoms && settings.measure.meanFreePath && !settings.measure.knudsen)
    add(Notice::Level::Info, "The mean free path changes no column without --measure knudsen.");
  if (subject == kAtoms && !settings.bonds.molecules.empty() && !settings.bonds.hasJunctions())
    notices.push_back(Notice::info(Notice::Topic::Bonds, "The molecules have no effect without junctions."));
  if (const UnitSettings& units = settings.units;
      units.transport != UnitSettings().transport && !units.bondConductance && !units.materialConductivity) {
    notices.push_back(
        Notice::info(Notice::Topic::Solver,
                     "The kind of transport has no effect without a bond's conductance or a material's conductivity."));
  }
  std::vector<std::string> names;
  names.reserve(unused.size());
  for (const Setting::Description* about : unused) names.push_back(fmt::format("'{}'", about->name));
  if (!names.empty()) {
    add(Notice::Level::Info,
        fmt::format("The setting{} {} {} no effect on the {}.", names.size() > 1 ? "s" : "", listInWords(names, "and"),
                    names.size() > 1 ? "have" : "has",
                    nameOf(subject == kDensity ? Phase::Density : effectivePhase(settings, frame))));
  }
  return notices;
}

}  // namespace meander
