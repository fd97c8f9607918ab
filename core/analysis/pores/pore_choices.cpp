#include "core/analysis/pores/pore_choices.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>
#include <numeric>

#include "core/analysis/pores/pore_radii.hpp"
#include "core/analysis/rounding.hpp"
#include "core/model/errors.hpp"

namespace meander {
namespace {

/// Distances and one exported field; then the solver, and six solved cases.
constexpr double kBytesPerVoxel = 24;
constexpr double kBytesPerOpenVoxel = 130;

double voxelsThatFit(std::size_t freeBytes, double porosity) {
  const double byMemory = static_cast<double>(freeBytes) / (kBytesPerVoxel + kBytesPerOpenVoxel * porosity);
  return std::min({byMemory, static_cast<double>(kMaxVoxels), 1e9 / porosity});
}

/// Voxel counts for atoms, in double precision since a careless voxel size can overflow any integer.
struct VoxelCounter {
  Cell cell;
  bool flat = false;

  Vec3 counts(double voxel) const {
    const auto along = [&](int k) { return std::max(1.0, std::round(norm(cell.vectors[k]) / voxel)); };
    return {along(0), along(1), flat ? 1 : along(2)};
  }
  double total(double voxel) const { return counts(voxel).x * counts(voxel).y * counts(voxel).z; }

  /// The finest size of two digits, from `voxel` up, that gives at most that many voxels.
  double coarsenedTo(double voxel, double most) const {
    // A size of 0, or just above, would never grow by 1%.
    voxel = roundToDigits(std::max(voxel, 1e-300), 2);
    for (double trial = voxel; total(voxel) > std::max(most, 1.0); trial *= 1.01) voxel = roundToDigits(trial, 2);
    return voxel;
  }
};

/// An eighth of the mean radius, but enough to resolve a small cell, and few enough for a laptop.
double defaultVoxel(const VoxelCounter& counter, std::span<const double> radii) {
  constexpr double kMostByDefault = 4e6;
  const Triple<Vec3>& edges = counter.cell.vectors;
  const double area = norm(edges.x) * norm(edges.y);
  double voxel = counter.flat ? std::sqrt(area) / 512 : std::cbrt(area * norm(edges.z)) / 64;
  const double sum = std::reduce(radii.begin(), radii.end());
  if (sum > 0) voxel = std::min(voxel, sum / static_cast<double>(radii.size()) / 8);
  return counter.coarsenedTo(voxel, kMostByDefault);
}

/// What the porosity would be if the spheres were placed at random; a packing's is lower.
double likelyPorosity(const Cell& cell, std::span<const double> radii) {
  const double cubes =
      std::transform_reduce(radii.begin(), radii.end(), 0.0, std::plus(), [](double r) { return r * r * r; });
  // Where atoms overlap and crowd together, their volume says little about the space that they leave.
  return std::max(0.6, std::exp(-4 * std::numbers::pi / 3 * cubes / cell.volume()));
}

void chooseAtomGrid(const Sample& sample, const PoreSettings& settings, std::size_t freeBytes, PoreChoices& choices) {
  VoxelCounter counter{sample.cell()};
  Cell& cell = counter.cell;
  counter.flat =
      sample.mayBeFlat() && (!sample.frame().cell || cell.thickness(2) <= 3 * std::ranges::max(choices.radii));
  if (counter.flat) {
    cell.periodic.z = false;
    cell.origin += cell.vectors.z * dot(sample.positions().front() - cell.centre(), cell.reciprocal(2));
    choices.notices.push_back(Notice::info(
        Notice::Topic::Cell, "All atoms lie at one z, so they are taken as discs in a 2D system, one voxel thick."));
  }
  choices.defaultVoxel = defaultVoxel(counter, choices.radii);
  const double voxel = settings.voxel.value_or(choices.defaultVoxel);
  const double most = voxelsThatFit(freeBytes, likelyPorosity(cell, choices.radii));
  const Vec3 counts = counter.counts(voxel);
  if (counter.total(voxel) > most) {
    // A tenth is kept in hand, since the free memory changes.
    throw MemoryError(
        fmt::format("a voxel size of {} makes a grid of {:.6g} × {:.6g} × {:.6g}, but {:.3g} GB of free memory take "
                    "at most {:.3g} voxels; a voxel size of {} would fit",
                    voxel, counts.x, counts.y, counts.z, static_cast<double>(freeBytes) / 1e9, most,
                    counter.coarsenedTo(voxel, 0.9 * most)));
  }
  choices.grid = {cell, tripleCast<int>(counts)};
  if (!settings.voxel) {
    choices.notices.push_back(Notice::info(
        Notice::Topic::Pores,
        fmt::format("The default voxel size, {}, gives a grid of {} × {} × {}.", voxel, counts.x, counts.y, counts.z)));
  }
}

void chooseVolumeGrid(const Sample& sample, const PoreSettings& settings, std::size_t freeBytes, PoreChoices& choices) {
  choices.volume = sample.frame().volume;
  Grid& grid = choices.grid = {sample.cell(), choices.volume->counts};
  choices.defaultVoxel = grid.voxelSize();
  for (int k = 0; k < 3 && (settings.spacing || settings.voxel); ++k) {
    const double spacing = settings.spacing ? (*settings.spacing)[k] : *settings.voxel;
    grid.cell.vectors[k] = grid.cell.vectors[k] / norm(grid.cell.vectors[k]) * (spacing * grid.counts[k]);
  }
  const auto voxels = static_cast<double>(grid.voxelCount());
  if (voxels <= voxelsThatFit(freeBytes, 1)) return;
  const double most =
      voxelsThatFit(freeBytes, static_cast<double>(std::ranges::count(choices.volume->open, 1)) / voxels);
  if (voxels <= most) return;
  throw MemoryError(fmt::format(
      "the volume has {:.3g} voxels, but {:.3g} GB of free memory take at most {:.3g}; crop it, or bin it by {}",
      voxels, static_cast<double>(freeBytes) / 1e9, most,
      std::ceil(std::pow(voxels / most, grid.counts.z == 1 ? 0.5 : 1.0 / 3))));
}

/// Distances are squared in single precision, and one voxel's conductances must differ by less than the solver takes.
void requireSoundVoxels(const Grid& grid) {
  const auto [shortest, longest] = std::minmax({norm(grid.step(0)), norm(grid.step(1)), norm(grid.step(2))});
  if (isProper(grid.cell) && shortest >= 1e-15 &&
      grid.voxelSize() * std::max({grid.counts.x, grid.counts.y, grid.counts.z}) <= 1e15 &&
      grid.voxelSize() <= 1e4 * shortest && longest <= 1e12 * shortest) {
    return;
  }
  throw LimitError(
      fmt::format("a voxel's edges run from {:.3g} to {:.3g}, but lengths must lie from 1e-15 to 1e15, and the "
                  "edges differ by a factor of at most 1e4",
                  shortest, longest));
}

}  // namespace

Phase effectivePhase(const Settings& settings, const Frame& frame) {
  return frame.volume ? Phase::Pores : settings.phase.value_or(Phase::Atoms);
}

PoreChoices choosePores(const Sample& sample, const PoreSettings& settings, std::size_t freeBytes,
                        const std::function<std::optional<double>()>& neighbourDistance) {
  PoreChoices choices;
  if (sample.frame().volume) {
    chooseVolumeGrid(sample, settings, freeBytes, choices);
  } else {
    chooseRadii(sample, settings, neighbourDistance, choices);
    chooseAtomGrid(sample, settings, freeBytes, choices);
  }
  requireSoundVoxels(choices.grid);
  return choices;
}

std::int64_t mostVoxels(std::size_t freeBytes) { return static_cast<std::int64_t>(voxelsThatFit(freeBytes, 1)); }

}  // namespace meander
