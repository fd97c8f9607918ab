// The settings of what is measured over a whole run.
#include "core/model/catalogue/setting_kinds.hpp"

namespace meander::setting_kinds {

std::vector<Setting> settingsOfRuns() {
  return {number({"smoothing", "R", Setting::Group::Run, kDensity, "Smoothing",
                  "The radius over which each atom's position is spread in the density.",
                  "the one at which blurring and noise together are least"},
                 field<&Settings::run, &RunSettings::smoothing>, requirePositive, "the smoothing radius"),
          number({"frame-time", "PS", Setting::Group::Run, kFilesOfAtoms, "Time per frame",
                  "The time from one frame of the file to the next, in ps, for displacements and diffusivities.",
                  "the file's times, else its timesteps, else frames"},
                 field<&Settings::run, &RunSettings::frameTime>, requirePositive, "the time per frame")};
}

}  // namespace meander::setting_kinds
