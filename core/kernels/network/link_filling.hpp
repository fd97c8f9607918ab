#pragma once

#include <charconv>
#include <limits>
#include <string>

#include "core/kernels/network/graph.hpp"
#include "core/kernels/network/pair_sampling.hpp"
#include "core/model/errors.hpp"

/// From a source of links to a graph's rows, and the limits of a search.
namespace meander::kernels {

/// Makes a source for `fillLinks` of one that can only list an atom's links.
template <class Listing>
struct CountedLinks {
  Listing listing;
  bool uniform;

  bool isUniform() const { return uniform; }

  template <class Visit>
  MEANDER_KERNEL void operator()(int atom, Visit visit) const {
    listing(atom, visit);
  }

  template <class Visit>
  MEANDER_KERNEL void count(int atom, Visit visit) const {
    listing(atom, [&](int, const Shift& shift, double) { visit(1, shift); });
  }
};

/// Counts each atom's links, then writes them: no cap on their number, and the same order on every run.
template <class Ex, class Source>
void fillLinks(Ex& ex, Graph<Ex>& graph, int atoms, const Source& source) {
  graph.offsets = Buffer<Ex, std::int64_t>(ex, atoms + 1);
  const Buffer<Ex, std::int64_t> crossingOffsets(ex, atoms + 1);
  std::int64_t* offsets = graph.offsets.data();
  std::int64_t* firstCrossing = crossingOffsets.data();
  ex.forEach(
      atoms, MEANDER_LAMBDA(int atom) {
        std::int64_t links = 0;
        std::int64_t crossing = 0;
        source.count(atom, [&](std::uint32_t count, const Shift& shift) {
          links += count;
          crossing += shift == Shift{} ? 0 : count;
        });
        offsets[atom] = links;
        firstCrossing[atom] = crossing;
      });
  const std::int64_t entries = countsToOffsets(ex, graph.offsets);
  const std::int64_t crossingCount = countsToOffsets(ex, crossingOffsets);
  if (crossingCount > std::numeric_limits<int>::max()) {
    throw LimitError("more than 1,000 million edges cross the cell's faces; choose a shorter cutoff");
  }

  graph.targets = Buffer<Ex, int>(ex, entries);
  graph.crossings = Buffer<Ex, Crossing>(ex, crossingCount);
  graph.conductances = Buffer<Ex, double>(ex, source.isUniform() ? 0 : entries);
  int* targets = graph.targets.data();
  Crossing* crossings = graph.crossings.data();
  double* conductances = graph.conductances.data();
  ex.forEach(
      atoms, MEANDER_LAMBDA(int atom) {
        std::int64_t entry = offsets[atom];
        int crossing = static_cast<int>(firstCrossing[atom]);
        source(atom, [&](int other, const Shift& shift, double conductance) {
          if (conductances != nullptr) conductances[entry] = conductance;
          if (shift == Shift{}) {
            targets[entry++] = other;
          } else {
            crossings[crossing] = {atom, other, shift};
            targets[entry++] = ~crossing++;
          }
        });
      });
}

inline std::string roughly(double value) {
  std::array<char, 32> text{};
  const auto end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, 3).ptr;
  return {text.data(), end};
}

template <class Ex>
void refuseIfTooLarge(Ex& ex, const SearchEstimate& perAtom, int atoms, bool uniform, double radius) {
  constexpr double kTrifle = 1e5;  // Bytes. Asking for the free memory takes longer than building such a graph.
  constexpr double kMaxPairTests = 1e11;
  const std::string search = "joining atoms up to " + roughly(radius) + " apart would ";
  // The graph and the solver's matrix, each with or without conductances.
  const double bytes = atoms * (perAtom.links * (uniform ? 8 : 20) + perAtom.crossingLinks * sizeof(Crossing));
  const double freeBytes = bytes > kTrifle ? static_cast<double>(ex.freeBytes()) : kInfinity;
  if (bytes > 0.8 * freeBytes) {
    throw MemoryError(search + "make about " + roughly(atoms * perAtom.links / 2) + " edges and take " +
                      roughly(bytes / 1e9) + " GB, but " + roughly(freeBytes / 1e9) +
                      " GB is free; check the cutoff against the file's length unit");
  }
  if (atoms * perAtom.candidates > kMaxPairTests) {
    throw LimitError(search + "test about " + roughly(atoms * perAtom.candidates) + " pairs, and the limit is " +
                     roughly(kMaxPairTests) + "; leave out the largest particles, or shorten the longest cutoff");
  }
}

inline void refuseIfTooManyImages(const Cell& cell, double radius) {
  if (!(imagesWithin(cell, radius) <= kMaxImages)) {
    throw LimitError("joining atoms up to " + roughly(radius) + " apart would reach " +
                     roughly(imagesWithin(cell, radius)) + " images of the cell, and the limit is " +
                     roughly(kMaxImages) + "; check the cutoff against the file's length unit");
  }
}

}  // namespace meander::kernels
