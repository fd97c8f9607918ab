#include "core/analysis/common/physical_units.hpp"

#include "core/analysis/common/wording.hpp"
#include "core/model/units.hpp"

namespace meander {
namespace {

struct TransportWords {
  const char* column;
  std::string_view conductance;
  std::string_view conductivity;
};

const TransportWords& wordsOf(Transport transport) {
  static constexpr std::array<TransportWords, 2> kWords{
      {{"electrical_conductivity", "S", "S/m"}, {"thermal_conductivity", "W/K", "W/(m K)"}}};
  return kWords[static_cast<std::size_t>(transport)];
}

bool scalesByBond(const Settings& settings, const Row& row) {
  return row.phase == Phase::Atoms && settings.units.bondConductance;
}

/// σ = G × conductivity / (metres in the unit of length).
std::optional<double> fromBondConductance(double conductance, Row& row) {
  constexpr double kMetresInAngstrom = 1e-10;
  const std::optional<double> angstrom = angstromInUnit(row.lengthUnit);
  if (angstrom) return conductance * *row.conductivity * *angstrom / kMetresInAngstrom;
  row.notices.push_back(Notice::warning(
      Notice::Topic::Solver,
      "The length unit is not known, so a bond's conductance gives no conductivity in SI units. Give --length-unit."));
  return std::nullopt;
}

/// The sample's conductivity over its material's.
std::optional<double> shareOfMaterial(const Settings& settings, Row& row) {
  if (row.phase != Phase::Atoms) return row.conductivity;
  if (!settings.bulkFile.empty()) return row.relativeConductivity;
  // Heat or charge passes a contact of diameter d between spheres of conductivity k with the conductance k d.
  if (settings.bonds.weight == Weight::Contact) return row.conductivity;
  warn(row.notices, Notice::Topic::Solver,
       "The material's conductivity does not tell a bond's. Give a dense sample (--bulk), --weight contact for "
       "spheres, or --bond-conductance.");
  return std::nullopt;
}

}  // namespace

void addPhysicalConductivity(const Settings& settings, Row& row) {
  const UnitSettings& units = settings.units;
  if (!row.conductivity || settings.phase == Phase::Density) return;
  std::optional<double> value;
  if (scalesByBond(settings, row)) {
    value = fromBondConductance(*units.bondConductance, row);
    if (units.materialConductivity) {
      row.notices.push_back(Notice::info(Notice::Topic::Solver,
                                         "A bond's conductance is given, so the material's conductivity is not used."));
    }
  } else if (units.materialConductivity) {
    if (const auto share = shareOfMaterial(settings, row)) value = *units.materialConductivity * *share;
  }
  if (value) row.measures[wordsOf(units.transport).column] = *value;
}

std::string describePhysicalConductivity(const Settings& settings, const Row& row) {
  const UnitSettings& units = settings.units;
  const TransportWords& words = wordsOf(units.transport);
  const std::optional<double> value = row.measure(words.column);
  if (!value) return {};
  const std::string given =
      scalesByBond(settings, row)
          ? fmt::format("{:.6g} {} for a conductance of 1", *units.bondConductance, words.conductance)
          : fmt::format("{:.6g} {} for the material", *units.materialConductivity, words.conductivity);
  return fmt::format(" With {}, the sample's conductivity is {:.4g} {}.", given, *value, words.conductivity);
}

}  // namespace meander
