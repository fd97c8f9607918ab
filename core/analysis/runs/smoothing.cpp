#include "core/analysis/runs/smoothing.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "core/model/rounding.hpp"

namespace meander {
namespace {

constexpr double kVoxelsPerRadius = 2.5;

/// Shares each voxel's content among those of a coarser grid by their overlap, along one axis.
std::vector<float> rebinned(const std::vector<float>& values, const Triple<int>& counts, int axis, int count) {
  const std::size_t inner = Grid{{}, counts}.indexOf({axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0});
  const std::size_t outer = values.size() / inner / counts[axis];
  const double ratio = static_cast<double>(counts[axis]) / count;
  std::vector<float> result(outer * count * inner);
  tbb::parallel_for(std::size_t{0}, outer * count, [&](std::size_t line) {
    const double low = static_cast<double>(line % count) * ratio;
    for (auto fine = static_cast<int>(low); fine < counts[axis] && fine < low + ratio; ++fine) {
      const auto overlap = static_cast<float>(std::min(low + ratio, fine + 1.0) - std::max<double>(low, fine));
      const float* from = &values[(line / count * counts[axis] + fine) * inner];
      float* to = &result[line * inner];
      for (std::size_t k = 0; k < inner; ++k) to[k] += overlap * from[k];
    }
  });
  return result;
}

/// The kernel's weights along one line of voxels.
struct KernelLine {
  int y, z;
  std::vector<std::pair<int, float>> weights;  ///< By the offset along x.
};

struct SmoothingKernel {
  Triple<int> reach{};
  std::vector<KernelLine> lines;
  double total = 0;
};

SmoothingKernel kernelOn(const Grid& grid, double radius) {
  SmoothingKernel kernel;
  for (int k = 0; k < 3; ++k)
    kernel.reach[k] = grid.counts[k] == 1 ? 0 : static_cast<int>(radius / grid.cell.thickness(k) * grid.counts[k]);
  for (int z = -kernel.reach.z; z <= kernel.reach.z; ++z) {
    for (int y = -kernel.reach.y; y <= kernel.reach.y; ++y) {
      KernelLine line{y, z};
      for (int x = -kernel.reach.x; x <= kernel.reach.x; ++x) {
        const Vec3 offset = (grid.step(0) * x + grid.step(1) * y + grid.step(2) * z) / radius;
        const double root = 1 - dot(offset, offset);
        if (root > 0) kernel.total += line.weights.emplace_back(x, static_cast<float>(root * root)).second;
      }
      if (!line.weights.empty()) kernel.lines.push_back(std::move(line));
    }
  }
  return kernel;
}

/// The voxel that stands for one beyond the cell: its periodic image, or its mirror image in a wall.
int foldedInto(const Grid& grid, int axis, int index) {
  const int count = grid.counts[axis];
  const int period = grid.cell.periodic[axis] ? count : 2 * count;
  const int folded = (index % period + period) % period;
  return folded < count ? folded : period - 1 - folded;
}

std::vector<float> convolved(const std::vector<float>& values, const Grid& grid, const SmoothingKernel& kernel,
                             float factor) {
  const int width = grid.counts.x;
  const int reach = kernel.reach.x;
  std::vector<float> result(values.size());
  tbb::parallel_for(
      tbb::blocked_range<int>(0, grid.counts.y * grid.counts.z), [&](const tbb::blocked_range<int>& lines) {
        std::vector<float> padded(width + 2 * reach);
        for (int line = lines.begin(); line < lines.end(); ++line) {
          float* to = &result[static_cast<std::size_t>(line) * width];
          for (const KernelLine& part : kernel.lines) {
            const float* from = &values[grid.indexOf({0, foldedInto(grid, 1, line % grid.counts.y + part.y),
                                                      foldedInto(grid, 2, line / grid.counts.y + part.z)})];
            std::copy_n(from, width, padded.begin() + reach);
            for (int x = 1; x <= reach; ++x) {
              padded[reach - x] = from[foldedInto(grid, 0, -x)];
              padded[reach + width - 1 + x] = from[foldedInto(grid, 0, width - 1 + x)];
            }
            for (const auto& [offset, weight] : part.weights) {
              const float* shifted = &padded[reach + offset];
              const float scaled = factor * weight;
              for (int x = 0; x < width; ++x) to[x] += scaled * shifted[x];
            }
          }
        }
      });
  return result;
}

template <class Combine>
double meanOverVoxels(const std::array<std::vector<float>, 2>& halves, Combine combine) {
  return std::inner_product(halves[0].begin(), halves[0].end(), halves[1].begin(), 0.0, std::plus(), combine) /
         static_cast<double>(halves[0].size());
}

}  // namespace

std::vector<float> SmoothedHalves::whole() const {
  std::vector<float> mean(halves[0].size());
  std::ranges::transform(halves[0], halves[1], mean.begin(),
                         [&](float first, float second) { return first + secondShare * (second - first); });
  return mean;
}

double SmoothedHalves::meanSquare() const {
  return meanOverVoxels(halves, [](double first, double second) { return first * second; });
}

double SmoothedHalves::noise() const {
  return meanOverVoxels(halves, [](double first, double second) { return (first - second) * (first - second) / 4; });
}

double SmoothedHalves::relativeNoise() const {
  const auto sum = [](double first, double second) { return first + second; };
  const auto chiSquared = [](double first, double second) {
    return first + second > 0 ? (first - second) * (first - second) / (first + second) : 0;
  };
  return meanOverVoxels(halves, chiSquared) / meanOverVoxels(halves, sum);
}

std::array<double, 2> smoothingRange(const Grid& fine) {
  return {roundToDigits(kVoxelsPerRadius * fine.voxelSize(), 2), roundToDigits(meanEdge(fine) / 6, 2)};
}

SmoothedHalves smooth(const Visits& visits, double radius, const Progress& progress) {
  constexpr double kFewestVoxelsAcross = 32;
  const Grid fine = visits.grid();
  SmoothedHalves smoothed{coarsened(fine, std::min(radius / kVoxelsPerRadius, meanEdge(fine) / kFewestVoxelsAcross)),
                          radius};
  smoothed.secondShare = static_cast<float>(visits.frames(1) / (visits.frames(0) + visits.frames(1)));
  const Grid& grid = smoothed.grid;
  const SmoothingKernel kernel = kernelOn(grid, radius);
  for (int half = 0; half < 2; ++half) {
    progress.throwIfStopped();
    std::vector<float> counts = rebinned(visits.counts(half), fine.counts, 2, grid.counts.z);
    counts = rebinned(counts, {fine.counts.x, fine.counts.y, grid.counts.z}, 1, grid.counts.y);
    counts = rebinned(counts, {fine.counts.x, grid.counts.y, grid.counts.z}, 0, grid.counts.x);
    const double factor = static_cast<double>(grid.voxelCount()) / (kernel.total * std::max(visits.frames(half), 1.0));
    smoothed.halves[half] = convolved(counts, grid, kernel, static_cast<float>(factor));
  }
  return smoothed;
}

double bestRadius(const Visits& visits, double largest, const Progress& progress) {
  // A smaller radius costs more voxels, and must gain at least this share of ⟨ρ²⟩.
  constexpr double kWorthwhile = 0.001;
  // Where the two biases cancel in cages joined by necks; see docs/validation.md.
  constexpr double kMostRelativeNoise = 0.15;
  constexpr int kStepsPerOctave = 3;
  struct Trial {
    double radius, score, relativeNoise;
  };
  const auto [least, most] = smoothingRange(visits.grid());
  const int steps = static_cast<int>(kStepsPerOctave * std::log2(std::max(1.0, std::min(most, largest) / least)));
  if (steps == 0) return least;
  // All are tried, from the widest on, since a lattice looks uniform under every kernel that is wider than its spacing.
  std::vector<Trial> trials;
  std::size_t best = 0;
  for (int step = steps; step >= 0; --step) {
    progress.report("Smoothing the density", std::exp2(-step - 1));
    const double radius = roundToDigits(least * std::exp2(1.0 * step / kStepsPerOctave), 2);
    const SmoothedHalves smoothed = smooth(visits, radius, progress);
    // Variance changes ln τ by a third of it where it is isotropic, as noise is, and by all of it in layers.
    const double score = smoothed.meanSquare() - smoothed.noise() / 3;
    trials.push_back({radius, score, smoothed.relativeNoise()});
    if (score > trials[best].score + kWorthwhile * std::abs(trials[best].score)) best = trials.size() - 1;
  }
  // That score sees mostly the dense sites, but the resistance lies in the sparse necks between them.
  for (int widened = 0; widened < kStepsPerOctave && best > 0 && trials[best].relativeNoise > kMostRelativeNoise;
       ++widened)
    --best;
  return trials[best].radius;
}

}  // namespace meander
