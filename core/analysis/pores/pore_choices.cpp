#include "core/analysis/pores/pore_choices.hpp"

#include <fmt/format.h>
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>

#include <algorithm>
#include <bitset>
#include <numbers>
#include <numeric>

#include "core/analysis/pores/pore_radii.hpp"
#include "core/model/elements.hpp"
#include "core/model/errors.hpp"
#include "core/model/plural.hpp"
#include "core/model/rounding.hpp"
#include "core/model/units.hpp"

namespace meander {
namespace {

double sphereVoxelsThatFit(std::size_t freeBytes, double porosity) {
  return std::min(static_cast<double>(freeBytes) / bytesOfSphereGrid(1, porosity), static_cast<double>(kMaxOpenVoxels));
}

struct OpenCensus {
  double voxels = 0;
  double runs = 0;  ///< Stretches of them along x.
};

/// Of a large volume, from lines at uneven steps, so that no lattice falls into step with them.
OpenCensus countOpenVoxels(const Volume& volume) {
  constexpr double kSampledVoxels = 4e6;
  const std::size_t length = volume.counts.x;
  const std::size_t lines = volume.open.size() / length;
  const auto samples = std::clamp<std::size_t>(static_cast<std::size_t>(kSampledVoxels) / length, 1, lines);
  std::int64_t open = 0;
  std::int64_t runs = 0;
  for (std::size_t k = 0; k < samples; ++k) {
    const double within = samples < lines ? std::fmod(static_cast<double>(k) * std::numbers::phi, 1) : 0;
    const auto line = static_cast<std::size_t>((static_cast<double>(k) + within) * static_cast<double>(lines) /
                                               static_cast<double>(samples));
    const std::uint8_t* isOpen = &volume.open[std::min(line, lines - 1) * length];
    open += std::count(isOpen, isOpen + length, 1);
    runs += std::transform_reduce(isOpen + 1, isOpen + length, isOpen, int{isOpen[0]}, std::plus(), std::greater());
  }
  const double scale = static_cast<double>(lines) / static_cast<double>(samples);
  return {static_cast<double>(open) * scale, static_cast<double>(runs) * scale};
}

/// The finest size of two digits, from `voxel` up, that gives at most that many voxels.
double coarsenedTo(const PoreChoices& choices, double voxel, double most) {
  // A size of 0, or just above, would never grow by 1%.
  voxel = roundToDigits(std::max(voxel, 1e-300), 2);
  for (double trial = voxel; choices.totalWith(voxel) > std::max(most, 1.0); trial *= 1.01)
    voxel = roundToDigits(trial, 2);
  return voxel;
}

/// What the porosity would be if the spheres were placed at random; a packing's is lower.
double likelyPorosity(const Cell& cell, std::span<const double> radii) {
  const double cubes =
      std::transform_reduce(radii.begin(), radii.end(), 0.0, std::plus(), [](double r) { return r * r * r; });
  // Where atoms overlap and crowd together, their volume says little about the space that they leave.
  return std::max(0.6, std::exp(-4 * std::numbers::pi / 3 * cubes / cell.volume()));
}

/// Along an axis that is not periodic, atoms outside the cell would leave their part of it empty. The cell moves to
/// hold them, and grows if it must. A few that have flown off do not count.
void encloseAtoms(std::span<const Vec3> positions, PoreChoices& choices) {
  Cell& cell = choices.grid.cell;
  for (int k = 0; k < 3; ++k) {
    if (cell.periodic[k] || positions.empty()) continue;
    std::vector<double> fractions;
    fractions.reserve(positions.size());
    const Vec3 gradient = cell.reciprocal(k);
    for (const Vec3& position : positions) fractions.push_back(dot(position - cell.origin, gradient));
    // An atom that a soft wall lets through a little way is where it belongs.
    const double slack = choices.meanRadius / cell.thickness(k) + 1e-9;
    const auto outside = std::ranges::count_if(fractions, [&](double f) { return f < -slack || f > 1 + slack; });
    if (outside == 0) continue;
    if (200 * outside < std::ssize(fractions)) {
      choices.notices.push_back(
          Notice::info(Notice::Topic::Cell, fmt::format("Beyond the cell along {}, and so no part of the solid: {}.",
                                                        axisName(k), counted(outside, "stray atom"))));
      continue;
    }
    std::ranges::sort(fractions);
    const std::size_t strays = fractions.size() / 1000;
    const double low = fractions[strays];
    const double high = fractions[fractions.size() - 1 - strays];
    const double growth = std::max(1.0, high - low);
    cell.origin += cell.vectors[k] * ((low + high - growth) / 2);
    cell.vectors[k] = cell.vectors[k] * growth;
    choices.notices.push_back(
        Notice::info(Notice::Topic::Cell, fmt::format("Along {} atoms lie outside the cell, so it is {} to hold them.",
                                                      axisName(k), growth > 1 ? "enlarged" : "moved")));
  }
}

/// To a thousandth of the cell.
double widestEmptyLayer(const Cell& cell, std::span<const Vec3> positions, int axis) {
  constexpr int kBins = 1024;
  using Bins = std::bitset<kBins>;
  const Vec3 gradient = cell.reciprocal(axis);
  const auto mark = [&](const tbb::blocked_range<const Vec3*>& range, Bins bins) {
    for (const Vec3& position : range) {
      double fraction = dot(position - cell.origin, gradient);
      if (cell.periodic[axis]) fraction -= std::floor(fraction);
      bins.set(static_cast<std::size_t>(std::clamp(fraction * kBins, 0.0, kBins - 1.0)));
    }
    return bins;
  };
  const tbb::blocked_range all(positions.data(), positions.data() + positions.size(), 1 << 16);
  const Bins occupied = tbb::parallel_reduce(all, Bins(), mark, std::bit_or());
  int widest = 0;
  for (int bin = 0, run = 0; bin < (cell.periodic[axis] ? 2 : 1) * kBins; ++bin) {
    run = occupied[bin % kBins] ? 0 : run + 1;
    widest = std::max(widest, run);
  }
  return cell.thickness(axis) * widest / kBins;
}

/// The file's masses come first, since a united atom weighs more than its element.
std::optional<double> gramsOf(const Sample& sample) {
  constexpr double kGramsPerDalton = 1.66053907e-24;
  const Frame& frame = sample.frame();
  if (!angstromInUnit(frame.lengthUnit) || !frame.radii.empty() || sample.nodeCount() == 0) return std::nullopt;
  const auto realsOf = [&](std::string_view name) {
    const Column* column = frame.extras.find(name);
    return column != nullptr ? std::get_if<std::vector<double>>(&column->values) : nullptr;
  };
  const auto* masses = realsOf("mass");
  const auto* occupancies = realsOf("occupancy");
  std::vector<double> weights;
  weights.reserve(frame.typeTable.size());
  for (const AtomType& type : frame.typeTable)
    weights.push_back(findElement(type.element).value_or(Element{.mass = kNoValue}).mass);
  double daltons = 0;
  const std::span<const std::int32_t> types = sample.types();
  for (std::size_t node = 0; node < types.size() && std::isfinite(daltons); ++node) {
    const std::size_t atom = sample.atomOf(node);
    const double weight = weights[types[node]];
    const double occupancy =
        occupancies != nullptr && (*occupancies)[atom] > 0 ? std::min((*occupancies)[atom], 1.0) : 1;
    daltons += occupancy * (masses != nullptr && (*masses)[atom] > 0 && !std::isnan(weight) ? (*masses)[atom] : weight);
  }
  return std::isfinite(daltons) ? std::optional(daltons * kGramsPerDalton) : std::nullopt;
}

void chooseAtomGrid(const Sample& sample, const PoreSettings& settings, std::size_t freeBytes, PoreChoices& choices) {
  Cell& cell = choices.grid.cell = sample.cell();
  choices.isSection =
      sample.mayBeFlat() && (!sample.frame().cell || cell.thickness(2) <= 3 * std::ranges::max(choices.radii));
  if (choices.isSection) {
    cell.periodic.z = false;
    cell.origin += cell.vectors.z * dot(sample.positions().front() - cell.centre(), cell.reciprocal(2));
    choices.notices.push_back(Notice::info(
        Notice::Topic::Cell, "All atoms lie at one z, so they are taken as discs in a 2D system, one voxel thick."));
  }
  encloseAtoms(sample.positions(), choices);
  // Among a few spheres, an empty layer is simply the gap between them.
  for (int k = 0; k < 3 && sample.nodeCount() >= 100; ++k)
    choices.emptyLayers[k] = widestEmptyLayer(cell, sample.positions(), k);
  const double voxel = settings.voxel.value_or(choices.voxelFor(1e4));
  const double most = sphereVoxelsThatFit(freeBytes, likelyPorosity(cell, choices.radii));
  const Vec3 counts = choices.countsWith(voxel);
  if (choices.totalWith(voxel) > most) {
    // A tenth is kept in hand, since the free memory changes.
    throw MemoryError(
        fmt::format("a voxel size of {} makes a grid of {:.6g} × {:.6g} × {:.6g}, but {:.3g} GB of free memory take "
                    "at most {:.3g} voxels; a voxel size of {} would fit",
                    voxel, counts.x, counts.y, counts.z, static_cast<double>(freeBytes) / 1e9, most,
                    coarsenedTo(choices, voxel, 0.9 * most)));
  }
  choices.grid.counts = tripleCast<int>(counts);
}

void chooseVolumeGrid(const Sample& sample, const PoreSettings& settings, std::size_t freeBytes, PoreChoices& choices) {
  choices.volume = sample.frame().volume;
  choices.phases = phasesOf(*choices.volume);
  Grid& grid = choices.grid = {sample.cell(), choices.volume->counts};
  for (int k = 0; k < 3 && (settings.spacing || settings.voxel); ++k) {
    const double spacing = settings.spacing ? (*settings.spacing)[k] : *settings.voxel;
    grid.cell.vectors[k] = grid.cell.vectors[k] / norm(grid.cell.vectors[k]) * (spacing * grid.counts[k]);
  }
  const auto voxels = static_cast<double>(grid.voxelCount());
  const OpenCensus open = countOpenVoxels(*choices.volume);
  const bool hasContrast = !choices.phases.conductivities.empty();
  choices.volumeBytes =
      bytesOfImage(open.voxels, open.runs, hasContrast || choices.phases.hasMask(), hasContrast, grid);
  const double excess = choices.volumeBytes / static_cast<double>(freeBytes);
  if (excess <= 1) return;
  throw MemoryError(
      fmt::format("the volume has {:.3g} voxels and takes about {:.3g} GB, but {:.3g} GB of memory is free; crop it, "
                  "or bin it by {}",
                  voxels, choices.volumeBytes / 1e9, static_cast<double>(freeBytes) / 1e9,
                  std::ceil(std::pow(excess, grid.counts.z == 1 ? 0.5 : 1.0 / 3))));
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

Vec3 PoreChoices::countsWith(double voxel) const {
  const auto along = [&](int k) { return std::max(1.0, std::round(norm(grid.cell.vectors[k]) / voxel)); };
  return {along(0), along(1), isSection ? 1 : along(2)};
}

double PoreChoices::totalWith(double voxel) const {
  const Vec3 counts = countsWith(voxel);
  return counts.x * counts.y * counts.z;
}

double PoreChoices::voxelFor(double total) const {
  std::array edges{norm(grid.cell.vectors.x), norm(grid.cell.vectors.y), isSection ? 0 : norm(grid.cell.vectors.z)};
  std::ranges::sort(edges, std::greater());
  // An edge that is shorter than a voxel still has one.
  return std::max(
      {edges[0] / total, std::sqrt(edges[0] * edges[1] / total), std::cbrt(edges[0] * edges[1] * edges[2] / total)});
}

PoreChoices choosePores(const Sample& sample, const PoreSettings& settings, std::size_t freeBytes,
                        const std::function<std::optional<double>()>& neighbourDistance) {
  PoreChoices choices;
  if (sample.frame().volume) {
    chooseVolumeGrid(sample, settings, freeBytes, choices);
  } else {
    chooseRadii(sample, settings, neighbourDistance, choices);
    if (!choices.radii.empty())
      choices.meanRadius =
          std::reduce(choices.radii.begin(), choices.radii.end()) / static_cast<double>(choices.radii.size());
    choices.grams = gramsOf(sample);
    chooseAtomGrid(sample, settings, freeBytes, choices);
  }
  requireSoundVoxels(choices.grid);
  return choices;
}

std::int64_t mostVoxels(const PoreChoices& choices, std::size_t freeBytes) {
  const double ofVolume =
      static_cast<double>(choices.grid.voxelCount()) * static_cast<double>(freeBytes) / choices.volumeBytes;
  // A finer grid of spheres is solved for one case, and so takes less than the usual six.
  const double most = choices.volume ? ofVolume : sphereVoxelsThatFit(freeBytes, 0.7);
  return static_cast<std::int64_t>(std::min(most, static_cast<double>(kMaxOpenVoxels)));
}

}  // namespace meander
