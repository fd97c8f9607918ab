#include "core/analysis/runs/pathways.hpp"

#include <numeric>
#include <ranges>

#include "core/analysis/common/frame_errors.hpp"
#include "core/analysis/common/wording.hpp"
#include "core/model/version.hpp"

namespace meander {
namespace {

double chooseRadius(const RunSurvey& survey, std::optional<double> given, const Progress& progress) {
  const Grid fine = survey.visits->grid();
  const auto [least, most] = smoothingRange(fine);
  if (given && (*given < fine.voxelSize() || *given > 3 * most)) {
    throw InputError(fmt::format("{}: the smoothing radius is {}, but in this cell it must lie from {:.3g} to {:.3g}",
                                 survey.heading.file, *given, 1.005 * fine.voxelSize(), 3 * most));
  }
  if (given) return *given;
  // A kernel that reaches farther than the atoms have moved would join places that none has been between.
  const double reach = survey.displacements.reach;
  if (least > std::max(reach, survey.spacing / 4)) {
    throw LimitError(
        fmt::format("{}: the cell is too large for a density that resolves motion over {:.3g}; crop it (--crop), or "
                    "give --smoothing {} or more",
                    survey.heading.file, reach, least));
  }
  return bestRadius(*survey.visits, reach, progress);
}

double tauIn(std::shared_ptr<const PoreSpace> space, Case which, const Progress& progress) {
  const PoreSolution solution(std::move(space), which, Monitor{{progress.stop}}, PoreSolution::Columns::Transport);
  return solution.row().tauFactor.value_or(kNoValue);
}

}  // namespace

Pathways::Pathways(Backend& backend, std::shared_ptr<const RunSurvey> survey, std::optional<double> smoothing,
                   const Progress& progress)
    : backend_(backend),
      survey_(std::move(survey)),
      smoothed_(smooth(*survey_->visits, chooseRadius(*survey_, smoothing, progress), progress)) {
  const Visits& visits = *survey_->visits;
  const double noise = smoothed_.noise();
  noiseShare_ = noise / (smoothed_.meanSquare() + noise);
  std::vector<Notice> notices = survey_->notices;
  notices.push_back(Notice::info(Notice::Topic::Run,
                                 fmt::format("The density is the mean of {} frames, smoothed over a radius of {}.",
                                             survey_->frames, smoothed_.radius)));
  if (!smoothing && !visits.isAsFineAsWanted() && smoothed_.radius <= smoothingRange(visits.grid())[0]) {
    warn(notices, Notice::Topic::Run,
         "The cell is too large for a finer density, so narrow pathways may be blurred. A crop of it would be resolved "
         "better.");
  }
  auto geometry = geometryOf(smoothed_, smoothed_.whole(), std::move(notices), progress);
  volume_ = geometry->choices().volume;
  grids_.emplace(backend_, std::move(geometry), std::nullopt, true);
}

double Pathways::tauWith(double smoothing, Case which, const Progress& progress) const {
  const SmoothedHalves other = smooth(*survey_->visits, smoothing, progress);
  const auto space =
      std::make_shared<const PoreSpace>(geometryOf(other, other.whole(), {}, progress), std::nullopt, progress.stop);
  return tauIn(space, which, progress);
}

std::shared_ptr<const PoreGeometry> Pathways::geometryOf(const SmoothedHalves& smoothed, std::vector<float> atoms,
                                                         std::vector<Notice> notices, const Progress& progress) const {
  const Grid& grid = smoothed.grid;
  const double mean = std::accumulate(atoms.begin(), atoms.end(), 0.0) / static_cast<double>(atoms.size());
  for (float& value : atoms) value = mean > 0 ? static_cast<float>(value / mean) : 0;
  auto frame = std::make_shared<Frame>(survey_->heading);
  frame->cell = grid.cell;
  frame->notices = std::move(notices);
  frame->volume = std::make_shared<const Volume>(volumeOf(std::make_shared<const Density>(
      grid, std::move(atoms), mean / grid.cell.volume(), smoothed.radius, survey_->frames)));
  const auto sample = std::make_shared<const Sample>(frame, SampleSettings());
  PoreChoices choices = choosePoresOn(backend_, *sample, {}, {});
  return std::make_shared<const PoreGeometry>(backend_, sample, std::move(choices), progress.stop);
}

/// ln(ρ_max / ρ*), where ρ* is the highest level whose region still has a path.
double Pathways::barrier(Case which, const Progress& progress) const {
  std::vector<std::uint8_t> open(volume_->labelOf.size());
  const auto hasPathFrom = [&](int level) {
    std::ranges::transform(volume_->labelOf, open.begin(), [&](std::uint8_t label) { return label >= level ? 1 : 0; });
    const auto region = backend_.voxelise({.grid = smoothed_.grid, .open = open}, progress.stop);
    return region->open(0, progress.stop)->pose(which)->connectedVolume() > 0;
  };
  const auto levels = std::views::iota(2, static_cast<int>(volume_->labels.size()));
  const auto highest = 1 + (std::ranges::partition_point(levels, hasPathFrom) - levels.begin());
  return std::max(0.0, std::log(std::ranges::max(volume_->density->relative) / volume_->labels[highest].conductivity));
}

void Pathways::measure(std::span<const Case> cases, const Progress& progress) {
  std::vector<Outcome> found(cases.size());
  for (int half = 0; half < 2 && !cases.empty(); ++half) {
    const auto space = std::make_shared<const PoreSpace>(geometryOf(smoothed_, smoothed_.halves[half], {}, progress),
                                                         std::nullopt, progress.stop);
    for (std::size_t k = 0; k < cases.size(); ++k) {
      progress.report("Comparing the run's halves",
                      (half + static_cast<double>(k) / static_cast<double>(cases.size())) / 2);
      found[k].halves[half] = tauIn(space, cases[k], progress);
    }
  }
  for (std::size_t k = 0; k < cases.size(); ++k) {
    progress.report("Finding the barrier", static_cast<double>(k) / static_cast<double>(cases.size()));
    found[k].barrier = barrier(cases[k], progress);
    outcomes_[{cases[k].axis, cases[k].boundary}] = found[k];
  }
}

void Pathways::judgeHalves(const Outcome& outcome, Row& row) const {
  constexpr double kLargeError = 0.15;
  constexpr std::string_view kTooShort = "The run is too short to tell";
  const auto [first, second] = outcome.halves;
  if (!row.tauFactor) {
    if (row.connected && noiseShare_ > kLargeError)
      warn(row.notices, Notice::Topic::Run,
           "{}: its halves disagree on where the atoms are. A longer one may find a path.", kTooShort);
  } else if (std::isnan(first) || std::isnan(second)) {
    warn(row.notices, Notice::Topic::Run, "{}: along {} {} of its halves has a path by itself.", kTooShort,
         axisName(row.which.axis), std::isnan(first) && std::isnan(second) ? "neither" : "only one");
  } else {
    // Noise raises τ, and twice as much in a half. So the halves' excess is the whole run's bias.
    const double error = std::hypot(std::log(std::sqrt(first * second) / *row.tauFactor), std::log(first / second) / 2);
    row.tauFactorError = error * *row.tauFactor;
    row.conductivityError = error * *row.conductivity;
    if (error > kLargeError) {
      warn(row.notices, Notice::Topic::Run,
           "{}: along {} its halves give τ = {:.3g} and {:.3g}, and the whole run {:.3g}.", kTooShort,
           axisName(row.which.axis), first, second, *row.tauFactor);
    }
  }
}

void Pathways::complete(std::span<Row> rows, const Progress& progress) {
  std::vector<Case> wanted;
  for (const Row& row : rows) {
    if (row.tauFactor && !outcomes_.contains({row.which.axis, row.which.boundary})) wanted.push_back(row.which);
  }
  namingFrame(survey_->heading, [&] { measure(wanted, progress); });
  const Displacements& moved = survey_->displacements;
  for (Row& row : rows) {
    const int axis = row.which.axis;
    row.porosity = row.connectedPorosity = row.probe = std::nullopt;
    row.atoms = std::llround(survey_->atoms);
    row.measures["frames"] = static_cast<double>(survey_->frames);
    row.measures["smoothing"] = smoothed_.radius;
    const Outcome outcome = row.tauFactor ? outcomes_.at({axis, row.which.boundary}) : Outcome();
    if (outcome.barrier) row.measures["percolation_barrier"] = *outcome.barrier;
    judgeHalves(outcome, row);
    if (moved.isUnwrapped) row.measures["msd"] = moved.firstToLast[axis];
    if (const auto& fit = moved.diffusivities[axis]) {
      row.measures["diffusivity"] = fit->value;
      row.measures["diffusivity_error"] = fit->error;
    }
    row.timeUnit = moved.timeUnit;
    row.notices.push_back(describeDiffusivity(*survey_, axis));
  }
}

std::string describePathways(const Density& density, const Settings& settings, const Row& row) {
  const std::string unit = row.lengthUnit.empty() ? "" : " " + row.lengthUnit;
  const Triple<int>& counts = density.grid.counts;
  std::string text = fmt::format(
      "The pathways of the atoms{} were analysed with Meander {}, in a cell {}. Their density ρ was averaged over {} "
      "frames "
      "and smoothed with the kernel (1 − r²/R²)² of radius R = {}{}, on {} × {} × {} voxels. Steady diffusion along {} "
      "was "
      "solved {}, with ρ as the local conductivity (Smoluchowski's equation).",
      describeSelection(settings.sample), version(), describePeriodicity(density.grid.cell), density.frames,
      density.smoothing, unit, counts.x, counts.y, counts.z, axisName(row.which.axis),
      row.which.boundary == Boundary::Periodic ? "in the periodic cell" : "between the cell's two faces");
  if (!row.tauFactor)
    return text + (row.connected ? " The places that the atoms visited form no path in this direction."
                                 : " No result could be computed with these settings.");
  text +=
      fmt::format(" The tortuosity factor, defined as ⟨ρ⟩ over the effective conductivity, is {:.4g}", *row.tauFactor);
  text += row.tauFactorError ? fmt::format(" ± {:.2g}, with the error from the run's two halves.", *row.tauFactorError)
                             : ", but the run's halves do not both have a path.";
  if (const auto barrier = row.measure("percolation_barrier"))
    text += fmt::format(
        " The percolation barrier, ln(ρ_max / ρ*) at the highest level ρ* that has a path, is {:.3g} kT.", *barrier);
  if (const auto diffusivity = row.measure("diffusivity")) {
    text += fmt::format(
        " The slope of the unwrapped mean squared displacement gives a diffusivity of {:.4g} ± {:.2g} {}²/{}.",
        *diffusivity, *row.measure("diffusivity_error"), row.lengthUnit.empty() ? "length" : row.lengthUnit,
        row.timeUnit);
  }
  return text;
}

}  // namespace meander
