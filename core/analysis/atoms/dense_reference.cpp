#include "core/analysis/atoms/dense_reference.hpp"

#include <fmt/format.h>

#include "core/analysis/bonds/hydrogen_bonds.hpp"
#include "core/io/trajectory.hpp"

namespace meander {
namespace {

/// The sample's cell, conditions and heights describe the sample alone.
Settings denseSettings(const Settings& settings, BondSettings bonds) {
  // Bonds that the sample's file happens to list ask nothing of the dense one.
  if (bonds.rule == BondRule::File) bonds = settings.bonds;
  return {.read = {.elements = settings.read.elements, .lengthUnit = settings.read.lengthUnit},
          .sample = {.types = settings.sample.types},
          .bonds = bonds,
          .electrodes = {.slab = settings.electrodes.slab, .kind = settings.electrodes.kind},
          .bulkFile = settings.bulkFile,
          .pores = {.radius = settings.pores.radius, .typeRadii = settings.pores.typeRadii}};
}

/// Between the electrodes, or in the periodic cell.
double numberDensity(const AtomSolution& solution) {
  const Connectivity& connectivity = solution.connectivity();
  return connectivity.atomsWithinLength /
         (connectivity.length() * solution.structure().cell().faceArea(solution.row().which.axis));
}

}  // namespace

DenseReference::DenseReference(Backend& backend, const Settings& settings, const BondSettings& bonds,
                               const Progress& progress)
    : settings_(denseSettings(settings, bonds)) {
  auto frame = openTrajectory(settings_.bulkFile, settings_.read, progress)->read(0, progress);
  auto sample = std::make_shared<const Sample>(std::move(frame), settings_.sample);
  if (bonds.rule == BondRule::Hydrogen) sample = std::make_shared<const Sample>(donorsAndAcceptorsOf(*sample));
  std::vector<Notice> notices;
  const auto ownCutoff = [&] { return chooseCutoff(measurePairDistribution(backend, *sample), "frame 0"); };
  BondChoice choice = chooseBonds(backend, *sample, settings_, ownCutoff, notices);
  structure_ = std::make_shared<Structure>(backend, sample, std::move(choice), std::move(notices), progress.stop);
  if (structure_->summary().edges == 0) {
    throw InputError(
        fmt::format("{}: the sample's types and bond rule join no atoms of this dense sample", settings_.bulkFile));
  }
}

bool DenseReference::matches(const Settings& settings, const BondSettings& bonds) const {
  return settings_ == denseSettings(settings, bonds);
}

const DenseReference::Values& DenseReference::valuesFor(Case which, const Progress& progress) {
  const std::pair key(which.axis, which.boundary);
  if (!solved_.contains(key)) {
    const AtomSolution dense(structure_, which, settings_.electrodes, Monitor{progress});
    solved_[key] = dense.row().converged == true
                       ? Values{*dense.row().conductivity, numberDensity(dense), dense.row().notices}
                       : Values{};
  }
  return solved_.at(key);
}

void DenseReference::refer(const AtomSolution& solution, Row& row, const Progress& progress) {
  if (!row.conductivity) return;
  const auto tell = [&](Notice::Level level, std::string text) {
    row.notices.push_back({level, Notice::Topic::Bulk, std::move(text)});
  };
  Case which = row.which;
  if (valuesFor(which, progress).conductivity == 0) {
    which.boundary = which.boundary == Boundary::Periodic ? Boundary::Electrodes : Boundary::Periodic;
  }
  const Values& dense = valuesFor(which, progress);
  if (dense.conductivity == 0) {
    tell(Notice::Level::Warning, fmt::format("The dense sample has no path along {}.", axisName(which.axis)));
    return;
  }
  if (which != row.which) {
    tell(Notice::Level::Info,
         fmt::format("The dense sample gives no result with this boundary, so its '{}' result is used.",
                     nameOf(which.boundary)));
  }
  row.relativeConductivity = *row.conductivity / dense.conductivity;
  row.solidFraction = numberDensity(solution) / dense.numberDensity;
  if (*row.conductivity > 0) row.tauBulk = *row.solidFraction / *row.relativeConductivity;
  if (*row.solidFraction > 1.05) tell(Notice::Level::Warning, "The sample is denser than its dense reference.");
  for (const Notice& notice : dense.notices) {
    if (notice.level == Notice::Level::Warning) tell(notice.level, "In the dense sample: " + notice.text);
  }
}

}  // namespace meander
