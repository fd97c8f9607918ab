#include "core/analysis/pores/refinement.hpp"

#include <algorithm>
#include <numeric>

namespace meander {
namespace {

constexpr int kStaircaseGrids = 7;
constexpr std::size_t kFewestStaircaseGrids = 4;
/// An image is subdivided more than once only up to this size.
constexpr std::int64_t kMostSubdividedVoxels = 30'000'000;

/// An axis with a single voxel is not resolved, and stays so. Empty where the grid would have more than `most` voxels.
std::optional<Triple<int>> scaledCounts(const Grid& grid, double factor, std::int64_t most) {
  Vec3 counts{};
  for (int k = 0; k < 3; ++k) counts[k] = grid.counts[k] == 1 ? 1 : std::max(2.0, std::round(grid.counts[k] * factor));
  if (counts.x * counts.y * counts.z > static_cast<double>(most)) return std::nullopt;
  return tripleCast<int>(counts);
}

/// Each has twice the voxels of the one before.
std::vector<Triple<int>> staircaseSeries(const Grid& grid, std::int64_t most, bool& cutShort) {
  std::vector<Triple<int>> series;
  for (int step = kStaircaseGrids / 2; step >= -kStaircaseGrids && std::ssize(series) < kStaircaseGrids; --step) {
    const auto counts = scaledCounts(grid, std::exp2(step / 3.0), most);
    cutShort = cutShort || !counts;
    if (counts && (series.empty() || series.front() != *counts)) series.insert(series.begin(), *counts);
  }
  return series;
}

std::vector<Triple<int>> subdivisionSeries(const Grid& grid, std::int64_t most, bool& cutShort) {
  std::vector<Triple<int>> series{grid.counts};
  for (const int parts : {2, 3, 4}) {
    const auto counts = scaledCounts(grid, parts, parts == 2 ? most : std::min(most, kMostSubdividedVoxels));
    if (counts && *counts != series.back()) series.push_back(*counts);
    cutShort = cutShort || (!counts && parts == 2);
  }
  return series;
}

std::shared_ptr<const Volume> subdivided(const Volume& volume, const Triple<int>& counts) {
  const Grid coarse{{}, volume.counts};
  const Shift parts{counts.x / volume.counts.x, counts.y / volume.counts.y, counts.z / volume.counts.z};
  const auto subdivide = [&](const std::vector<std::uint8_t>& values) {
    std::vector<std::uint8_t> copies;
    if (values.empty()) return copies;
    copies.reserve(Grid{{}, counts}.voxelCount());
    for (int z = 0; z < counts.z; ++z) {
      for (int y = 0; y < counts.y; ++y) {
        const std::uint8_t* row = &values[coarse.indexOf({0, y / parts.y, z / parts.z})];
        for (int x = 0; x < counts.x; ++x) copies.push_back(row[x / parts.x]);
      }
    }
    return copies;
  };
  Volume fine{counts, subdivide(volume.open), volume.labels, subdivide(volume.labelOf)};
  return std::make_shared<const Volume>(std::move(fine));
}

/// Spheres that sit symmetrically on a grid err alike, which makes the scatter larger. So each grid is moved by another
/// odd part of a voxel, along the axes where that changes nothing else.
Vec3 oddOffset(const Grid& grid, Case which, std::size_t ordinal) {
  constexpr Vec3 kIrrationals{0.8191725134, 0.6710436067, 0.5497004779};
  Vec3 offset{};
  for (int k = 0; k < 3; ++k) {
    const bool placesElectrodes = k == which.axis && which.boundary == Boundary::Electrodes;
    if (!grid.cell.periodic[k] || placesElectrodes || grid.counts[k] == 1) continue;
    offset += grid.step(k) * std::remainder(kIrrationals[k] * static_cast<double>(ordinal + 1), 1.0);
  }
  return offset;
}

Row solveOnGrid(Backend& backend, const PoreSolution& solution, const Triple<int>& counts, std::size_t ordinal,
                const std::stop_token& stop) {
  const PoreGeometry& original = solution.space().geometry();
  const Case which = solution.row().which;
  PoreChoices choices = original.choices();
  if (choices.volume && counts == choices.grid.counts) return solution.row();
  choices.grid.counts = counts;
  if (choices.volume) {
    choices.volume = subdivided(*choices.volume, counts);
    choices.phases = phasesOf(*choices.volume);
  } else {
    choices.grid.cell.origin += oddOffset(choices.grid, which, ordinal);
  }
  auto geometry = std::make_shared<const PoreGeometry>(backend, original, std::move(choices), stop);
  auto space = std::make_shared<const PoreSpace>(std::move(geometry), solution.space().probe(), stop);
  return PoreSolution(std::move(space), which, Monitor{{stop}}, PoreSolution::Columns::Transport).row();
}

Refinement::Limit limitOf(std::span<const Row> grids, bool ofImage, bool keepsItsShape, bool hasContrast) {
  // The conductivity follows each grid's error in the porosity, about as Bruggeman's rule has it. Without that part it
  // scatters far less.
  constexpr double kPorosityPower = 1.5;
  constexpr double kSolverError = 1e-6;
  std::vector<double> sizes;
  std::vector<double> porosities;
  std::vector<double> ratios;
  for (const Row& row : grids) {
    const Grid grid{{}, *row.voxelCounts};
    const int resolved = (grid.counts.x > 1 ? 1 : 0) + (grid.counts.y > 1 ? 1 : 0) + (grid.counts.z > 1 ? 1 : 0);
    sizes.push_back(std::pow(static_cast<double>(grid.voxelCount()), -1.0 / resolved));
    porosities.push_back(*row.porosity);
    ratios.push_back(*row.conductivity / std::pow(*row.porosity, kPorosityPower));
  }
  const Estimate porosity = keepsItsShape ? Estimate{porosities.front()} : averageScatter(sizes, porosities);
  const auto extrapolate = keepsItsShape ? (hasContrast ? extrapolateContrast : extrapolateSubdivision)
                           : ofImage     ? extrapolateStaircase
                                         : extrapolateOpenShares;
  const Estimate ratio = extrapolate(sizes, ratios);
  const auto estimate = [&](double value, double porosityPower) {
    const double share = std::hypot(ratio.error / ratio.value, porosityPower * porosity.error / porosity.value);
    return Estimate{value, value * std::max(share, kSolverError)};
  };
  const double conductivity = ratio.value * std::pow(porosity.value, kPorosityPower);
  const Row& finest = grids.back();
  const double meanConductivity = *finest.tauFactor * *finest.conductivity / *finest.porosity;
  return {porosity, estimate(conductivity, kPorosityPower),
          estimate(porosity.value * meanConductivity / conductivity, kPorosityPower - 1)};
}

}  // namespace

Refinement refineGrid(Backend& backend, const PoreSolution& solution, const Progress& progress) {
  const Grid& grid = solution.space().grid();
  const bool ofImage = solution.space().geometry().choices().volume != nullptr;
  Refinement result;
  const auto series = (ofImage ? subdivisionSeries : staircaseSeries)(
      grid, mostVoxels(solution.space().geometry().choices(), backend.freeBytes()), result.cutShort);
  const auto voxelsOf = [](const Triple<int>& counts) { return static_cast<double>(Grid{{}, counts}.voxelCount()); };
  const double work = std::transform_reduce(series.begin(), series.end(), 0.0, std::plus(), voxelsOf);
  for (double done = 0; const Triple<int>& counts : series) {
    progress.report("Refining the grid", done / work);
    const Row& row =
        result.grids.emplace_back(solveOnGrid(backend, solution, counts, result.grids.size(), progress.stop));
    result.fitted = row.tauFactor && row.converged != false ? result.fitted + 1 : 0;
    done += voxelsOf(counts);
  }
  // A probe rounds an image's corners, and each grid samples those anew.
  const bool keepsItsShape = ofImage && solution.space().probe() == 0;
  if (result.fitted < (keepsItsShape ? 2 : kFewestStaircaseGrids)) return result;
  const Refinement::Limit limit = limitOf(std::span(result.grids).last(result.fitted), ofImage, keepsItsShape,
                                          !solution.space().phases().conductivities.empty());
  if (limit.conductivity.value > 0) result.limit = limit;
  return result;
}

}  // namespace meander
