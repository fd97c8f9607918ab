// The settings of hydrogen bonds, junctions, physical units and sweeps.
#include "core/model/catalogue/setting_kinds.hpp"
#include "core/model/errors.hpp"
#include "core/model/sweep_plan.hpp"

namespace meander::setting_kinds {
namespace {

using enum Setting::Group;

template <auto member>
constexpr auto ofBonds = field<&Settings::bonds, member>;
template <auto member>
constexpr auto ofUnits = field<&Settings::units, member>;

void requireAngle(std::string_view what, double degrees) {
  if (!(degrees >= 0 && degrees <= 180))
    throw UsageError(fmt::format("{} must be from 0 to 180 degrees, not {}", what, degrees));
}

void requireConductance(std::string_view what, double value) {
  if (!(value >= 1e-100 && value <= 1e100))
    throw UsageError(fmt::format("{} must be from 1e-100 to 1e100, not {}", what, value));
}

Setting sweepSetting() {
  Setting setting =
      text({"sweep", "NAME[=FROM:TO[:N][:log]]", Further, kEverything, "Sweep",
            "Solves again for N values (11) of another setting, and finds the value at which a path first appears. "
            "The values may also be listed between commas. The rows stay as they are.",
            "none"},
           field<&Settings::sweep>);
  setting.validate = [](const Settings& settings) {
    if (!settings.sweep.empty()) sweepPlanOf(settings.sweep);
  };
  return setting;
}

}  // namespace

std::vector<Setting> settingsOfContacts() {
  return {
      number({"hydrogen-distance", "R", Bonds, kAtoms, "Distance",
              "The greatest distance from donor to acceptor in a hydrogen bond.", "3.5 Å"},
             ofBonds<&BondSettings::hydrogenDistance>, requirePositive, "the length of a hydrogen bond"),
      number({"hydrogen-angle", "DEGREES", Bonds, kAtoms, "Angle",
              "The least donor–hydrogen–acceptor angle in a hydrogen bond.", "150°"},
             ofBonds<&BondSettings::hydrogenAngle>, requireAngle, "the angle of a hydrogen bond"),
      number({"junction-cutoff", "R", Bonds, kAtoms, "Junction cutoff",
              "Atoms of different molecules at most this far apart are joined too, by a junction.", "no junctions"},
             ofBonds<&BondSettings::junctionCutoff>, requirePositive, "the junction cutoff"),
      number({"junction", "G", Bonds, kAtoms, "Junction", "A junction's conductance, where a bond of weight 1 has 1.",
              "1"},
             ofBonds<&BondSettings::junction>, requireConductance, "a junction's conductance"),
      number({"decay-length", "XI", Bonds, kAtoms, "Decay length",
              "For tunnelling: multiplies a junction's conductance by exp(−2 gap / XI), where the gap is the distance "
              "less the two atoms' radii.",
              "no decay"},
             ofBonds<&BondSettings::decayLength>, requirePositive, "the decay length"),
      text({"molecules", "COLUMN|clusters", Bonds, kAtoms, "Molecules",
            "The column that tells the molecules apart, for junctions. With clusters, each cluster of the bond rule is "
            "one.",
            "the file's, else clusters"},
           ofBonds<&BondSettings::molecules>),
      number({"bond-conductance", "G", Units, kAtoms, "Bond",
              "The conductance of a bond of weight 1, in S or W/K. With the length unit, it gives the conductivity in "
              "SI units.",
              "none"},
             ofUnits<&UnitSettings::bondConductance>, requirePositive, "a bond's conductance"),
      number({"material-conductivity", "K", Units, Subjects(kAtoms | kPores), "Material",
              "The conductivity of what fills the pores, or of the solid, in S/m or W/(m K). It gives the sample's in "
              "the same unit. For atoms it needs the contact weight or a dense sample.",
              "none"},
             ofUnits<&UnitSettings::materialConductivity>, requirePositive, "the material's conductivity"),
      choice<Transport>({"transport", "", Units, Subjects(kAtoms | kPores), "Transport",
                         "Whether the given conductance or conductivity is that of charge or of heat.", "electrical"},
                        ofUnits<&UnitSettings::transport>, std::array<std::string_view, 2>{"electrical", "thermal"},
                        {"Electrical (S)", "Thermal (W/K)"}),
      sweepSetting()};
}

}  // namespace meander::setting_kinds
