#include "core/analysis/common/unused_settings.hpp"

#include "core/analysis/pores/pore_choices.hpp"

namespace meander {

std::vector<Notice> unusedSettings(const Settings& settings, const Frame& frame) {
  std::vector<Notice> notices;
  const auto add = [&](Notice::Level level, const char* text) {
    notices.push_back({level, Notice::Topic::Pores, text});
  };
  if (effectivePhase(settings, frame) == Phase::Pores &&
      (settings.electrodes != ElectrodeSettings{} || !settings.bulkFile.empty())) {
    add(Notice::Level::Info, "For pores the electrodes lie on the cell's faces, and no dense sample is used.");
  }

  const PoreSettings& pores = settings.pores;
  if (frame.volume) {
    if (settings.phase == Phase::Atoms || !settings.sample.types.empty() || !settings.sample.where.empty() ||
        pores.radius || !pores.typeRadii.empty()) {
      add(Notice::Level::Warning,
          "A volume has only pores, so settings for atoms have no effect; --labels chooses what conducts.");
    }
  } else if (!settings.phase && pores != PoreSettings()) {
    // Not where the phase is named: the window and its projects keep the settings of both.
    add(Notice::Level::Warning, "The probe, voxel size and radii have no effect without --phase pores.");
  } else if (pores.spacing) {
    add(Notice::Level::Warning, "A spacing has an effect only on a volume; for atoms, give --voxel.");
  }
  return notices;
}

}  // namespace meander
