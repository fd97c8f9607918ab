#pragma once

#include <numbers>

#include "core/kernels/network/bond_model.hpp"
#include "core/kernels/network/cell_list.hpp"
#include "core/kernels/network/graph.hpp"

/// Statistics of pair distances, from a fixed pseudo-random sample of the atoms.
namespace meander::kernels {

/// One atom from each of `samples` equal stretches of the sorted order; all of them if there are no more.
MEANDER_KERNEL inline int sampledAtom(int sample, int samples, int atoms) {
  if (samples == atoms) return sample;
  const std::int64_t begin = std::int64_t{sample} * atoms / samples;
  const std::int64_t end = (sample + 1LL) * atoms / samples;
  return static_cast<int>(begin + scramble(sample) % (end - begin));
}

/// Calls visit(atom, other, squared distance, times) for a superset of the pairs within `radius` of a sample's atom.
/// Where every atom is sampled, a pair is visited from one of its ends, and counts two times.
template <class Visit>
MEANDER_KERNEL void forSampledPairs(const CellListView& list, int sample, int samples, double radius, Visit visit) {
  const bool takesAll = samples == list.atoms;
  const int atom = sampledAtom(sample, samples, list.atoms);
  const Vec3 centre = list.positions[atom];
  list.forRuns(atom, radius, [&](int begin, int end, const Shift& shift) {
    if (takesAll && end <= atom) return;
    const Vec3 offset = list.lattice.cell.offset(shift);
    const int itself = shift == Shift{} ? atom : -1;
    for (int other = takesAll && begin < atom ? atom : begin; other < end; ++other) {
      const Vec3 d = (list.positions[other] - centre) + offset;
      if (other != itself) visit(atom, other, dot(d, d), takesAll && other != atom ? 2 : 1);
    }
  });
}

/// Per atom.
struct SearchEstimate {
  double candidates = 0;
  double links = 0;
  double crossingLinks = 0;

  MEANDER_HD void merge(const SearchEstimate& other) {
    candidates += other.candidates;
    links += other.links;
    crossingLinks += other.crossingLinks;
  }
};

/// Tests only a few atoms of each run, so it is quick however large the radius.
template <class Ex>
SearchEstimate estimateSearch(Ex& ex, const CellListView& list, const BondModel& model, double radius) {
  constexpr int kTestsPerRun = 16;
  const int samples = std::min(list.atoms, std::clamp(list.atoms / 8, 16, 512));
  return ex.template reduce<SearchEstimate>(
      samples, MEANDER_LAMBDA(int sample, SearchEstimate& part) {
        const int atom = sampledAtom(sample, samples, list.atoms);
        list.forRuns(atom, radius, [&](int begin, int end, const Shift& shift) {
          const int tests = end - begin < kTestsPerRun ? end - begin : kTestsPerRun;
          if (tests == 0) return;
          const Vec3 offset = list.lattice.cell.offset(shift);
          const double share = static_cast<double>(end - begin) / tests / samples;
          const bool home = shift == Shift{};
          for (int test = 0; test < tests; ++test) {
            const int other = begin + sampledAtom(test, tests, end - begin);
            const Vec3 d = (list.positions[other] - list.positions[atom]) + offset;
            const bool joined = (other != atom || !home) && model.joins(atom, other, dot(d, d));
            part.merge({share, joined ? share : 0, joined && !home ? share : 0});
          }
        });
      });
}

/// Pairs within the cutoff, and in thin shells at 0.9, 1 and 1.1 times it.
struct ShellCounts {
  double within = 0;
  double justOutside = 0;
  Vec3 shells{};

  MEANDER_HD void merge(const ShellCounts& other) {
    within += other.within;
    justOutside += other.justOutside;
    shells += other.shells;
  }
};

template <class Ex>
PairsNearCutoff samplePairsNearCutoff(Ex& ex, const CellListView& list, const BondModel& model, double radius) {
  constexpr double kHalfWidth = 0.02;
  const int samples = std::min(list.atoms, 4096);
  const auto counts = ex.template reduce<ShellCounts>(
      samples, MEANDER_LAMBDA(int sample, ShellCounts& part) {
        const auto addPair = [&](int atom, int other, double squared, int times) {
          const double reach = model.reach(atom, other);
          if (squared > 1.3 * reach * reach) return;  // Beyond the last shell.
          const double share = std::sqrt(squared) / reach;
          const bool within = squared <= reach * reach;
          part.within += within ? times : 0;
          part.justOutside += !within && share <= 1 + 1e-5 ? times : 0;
          for (int k = 0; k < 3; ++k) part.shells[k] += std::abs(share - (0.9 + 0.1 * k)) <= kHalfWidth ? times : 0;
        };
        forSampledPairs(list, sample, samples, radius * (1.1 + kHalfWidth), addPair);
      });
  // Less two standard errors (each pair is seen twice), so that a small sample raises no false alarm.
  const double surelyNear = counts.shells.y - 2 * std::sqrt(2 * counts.shells.y);
  const double nearMisses = counts.justOutside / std::max(1.0, counts.within + counts.justOutside);
  if (surelyNear <= 0) return {0, 1, nearMisses};
  return {surelyNear / std::max(counts.within, counts.shells.y / 2) / (2 * kHalfWidth),
          std::min(counts.shells.x / (0.9 * 0.9), counts.shells.z / (1.1 * 1.1)) / surelyNear, nearMisses};
}

/// The spacing of the atoms if they filled their extent evenly; 0 if they all coincide in a cell with no period.
template <class Ex>
double meanSpacing(const WrappedAtoms<Ex>& atoms) {
  double logVolume = 0;
  int dimensions = 0;
  for (int k = 0; k < 3; ++k) {
    const double width = atoms.lattice.cell.periodic[k] ? atoms.lattice.cell.thickness(k) : atoms.width(k);
    if (width > 0) {
      logVolume += std::log(width);
      ++dimensions;
    }
  }
  return dimensions > 0 ? std::exp((logVolume - std::log(atoms.size())) / dimensions) : 0;
}

struct SearchRadius {
  double radius = 0;
  double candidates = kNoValue;  ///< Per atom, where they were estimated on the way.
};

/// A radius within which an atom has about 80 neighbours, or most of the other atoms if they are fewer. It follows the
/// atoms' own density, which in a mostly empty box is far above the cell's.
template <class Ex>
SearchRadius radiusOfManyNeighbours(Ex& ex, const WrappedAtoms<Ex>& atoms) {
  const Cell& cell = atoms.lattice.cell;
  const bool endless = cell.periodic.x || cell.periodic.y || cell.periodic.z;
  const double wanted = endless ? 80 : std::min(80.0, atoms.size() - 1.0);
  double radius = meanSpacing(atoms) * std::cbrt(wanted * 3 / (4 * std::numbers::pi));
  double enough = kInfinity;  // The least radius seen to hold too many.
  double tooFew = 0;
  for (int attempt = 0; attempt < 60 && radius > 0; ++attempt) {
    double found = 8 * wanted;
    double candidates = kNoValue;
    if (imagesWithin(cell, radius) <= kMaxImages) {
      const auto estimate = estimateSearch(ex, sortIntoBins(ex, atoms, radius).view, BondModel::within(radius), radius);
      found = estimate.links;
      candidates = estimate.candidates;
    }
    if (found >= 0.6 * wanted && found <= 2.5 * wanted) {
      if (wanted < 80) break;
      return {radius, candidates};
    }
    (found > wanted ? enough : tooFew) = radius;
    if (enough < 1.05 * tooFew) return {tooFew};
    const bool bracketed = tooFew > 0 && enough < kInfinity;
    radius = bracketed ? std::sqrt(tooFew * enough) : radius * std::cbrt(wanted / std::max(found, 0.1));
  }
  // Few atoms without a period: go past the farthest, so that a minimum can follow the first peak.
  return {wanted < 80 ? 2 * radius : radius};
}

template <class Ex>
PairCounts countPairs(Ex& ex, const Cell& cell, std::span<const Vec3> positions, double limit, int centres) {
  constexpr int kBins = PairCounts::kBins;
  const WrappedAtoms<Ex> atoms = wrapAtoms(ex, cell, positions);
  const SearchRadius search = centres > 0 ? SearchRadius{limit} : radiusOfManyNeighbours(ex, atoms);
  const double range = search.radius;
  if (!(range > 0) || imagesWithin(cell, range) > kMaxImages) return {};
  const double reach = limit > 0 ? std::min(limit, range) : range;

  CellList<Ex> sorted = sortIntoBins(ex, atoms, range);
  double candidates = search.candidates;
  if (std::isnan(candidates)) candidates = estimateSearch(ex, sorted.view, BondModel::within(range), range).candidates;
  const int samples =
      static_cast<int>(std::min<double>(atoms.size(), std::clamp(3e7 / candidates, 1.0, centres > 0 ? centres : 5e4)));
  // The sorted order chooses the sample, and the limit must not change that.
  if (reach < range && samples == atoms.size()) sorted = sortIntoBins(ex, atoms, reach);
  const CellListView list = sorted.view;
  const int copies = std::clamp(samples / 128, 1, 64);  // Of the histogram, so that threads seldom meet.
  const Buffer<Ex, Word> histograms = filled(ex, copies * kBins, Word{0});
  Word* bins = histograms.data();
  ex.forEach(
      samples, MEANDER_LAMBDA(int sample) {
        Word* own = bins + std::int64_t{sample} * copies / samples * kBins;
        forSampledPairs(list, sample, samples, reach, [&](int, int, double squared, int times) {
          if (squared >= reach * reach) return;
          const int bin = std::min(static_cast<int>(std::sqrt(squared) / range * kBins), kBins - 1);
          atomic::add(own + bin, static_cast<Word>(times));
        });
      });
  PairCounts result{range, samples};
  const std::vector<Word> counts = download(ex, histograms);
  for (std::size_t k = 0; k < counts.size(); ++k) result.counts[k % kBins] += counts[k];
  return result;
}

}  // namespace meander::kernels
