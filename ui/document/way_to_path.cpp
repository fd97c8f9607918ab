#include "ui/document/way_to_path.hpp"

#include <fmt/format.h>

#include "core/model/catalogue/setting.hpp"

namespace meander {
namespace {

constexpr std::int64_t kMostAtomsToTry = 100'000;
constexpr std::int64_t kMostEdgesPerAtom = 20;
constexpr int kMostWidenings = 10;
constexpr int kHalvings = 3;

Remedy longerBonds(const StructureData& structure, double length) {
  const std::string word = fmt::format("{:.3g}", length);
  const std::string& unit = structure.frame->lengthUnit;
  const std::string typed = unit.empty() ? word : word + ' ' + unit;
  if (structure.bonds.rule == BondRule::Contacts) return {"Let contacts bridge a gap of " + typed, {{"gap", word}}};
  Remedy remedy{"Join all atoms within " + typed};
  // The other rules' settings would contradict a cutoff.
  for (const Setting& setting : settingCatalogue()) {
    const std::string& name = setting.about.name;
    if (name == "gap" || name == "bond-tolerance" || name.starts_with("hydrogen-"))
      remedy.changes.push_back({name, ""});
  }
  remedy.changes.insert(remedy.changes.end(), {{"bonds", "cutoff"}, {"cutoff", word}});
  return remedy;
}

}  // namespace

std::optional<Remedy> findWayToPath(Analyzer& analyzer, const StructureData& structure, const Progress& progress) {
  const NetworkSummary& summary = structure.summary;
  if (summary.atoms < 2 || summary.atoms > kMostAtomsToTry) return std::nullopt;
  Pipeline trial(analyzer.backends().current());
  bool isCrowded = false;
  const auto givesPath = [&](double length) {
    Settings settings = analyzer.settings();
    applyRemedy(longerBonds(structure, length), settings);
    const auto network = trial.structure(structure.frame, settings, progress);
    isCrowded = network->summary().edges > kMostEdgesPerAtom * summary.atoms;
    return std::ranges::any_of(requestedCases(settings, network->cell().periodic), [&](Case which) {
      return trial.solve(structure.frame, settings, which, Monitor{progress})->row().connected == true;
    });
  };

  const bool ofSpheres = structure.bonds.rule == BondRule::Contacts;
  const double growth = ofSpheres ? 2 : 1.2;
  double enough = std::max(summary.longestEdge, structure.distribution->firstPeak.value_or(0));
  if (ofSpheres)
    enough = std::max(structure.bonds.gap, std::ranges::max(structure.bonds.sphereRadii(*structure.sample)) / 256);
  if (!(enough > 0)) return std::nullopt;
  try {
    bool found = false;
    for (int step = 0; step < kMostWidenings && !found && !isCrowded; ++step) {
      enough *= growth;
      found = givesPath(enough);
    }
    if (!found) return std::nullopt;
    double tooShort = enough / growth;
    for (int step = 0; step < kHalvings; ++step) {
      const double middle = (tooShort + enough) / 2;
      (givesPath(middle) ? enough : tooShort) = middle;
    }
  } catch (const DeviceError&) {
    throw;
  } catch (const Error&) {
    return std::nullopt;  // Such as a cutoff that the cell is too small for.
  }
  return longerBonds(structure, enough);
}

}  // namespace meander
