#pragma once

#include "core/kernels/solver/aggregation.hpp"

/// What coarsening.hpp does, for a stored matrix on a GPU. An aggregate has hundreds of links, and a hub's has tens of
/// thousands, so a whole warp sums each.
#ifdef __CUDACC__
namespace meander::kernels {

inline constexpr int kWarp = 32;

/// Sums weights by key, in the order in which the keys came. Entry k is held by lane k % 32. All lanes call together.
class WarpTally {
 public:
  __device__ explicit WarpTally(int lane) : lane_(lane) {}

  /// A lane with nothing to add gives a negative key. A full list is drained.
  template <class Emit>
  __device__ void add(int key, float weight, Emit emit) {
    for (unsigned left = __ballot_sync(~0U, key >= 0); left != 0;) {
      const int common = __shfl_sync(~0U, key, lowestBit(left));
      left &= ~__ballot_sync(~0U, key == common);
      const float sum = Team{0, lane_, kWarp}.sum(key == common ? weight : 0);
      bool isHere = false;
#pragma unroll
      for (int k = 0; k < kPerLane; ++k) {
        isHere = isHere || keys_[k] == common;
        sums_[k] += keys_[k] == common ? sum : 0;
      }
      if (__any_sync(~0U, isHere) != 0) continue;
      if (size_ == kPerLane * kWarp) drain(emit);
#pragma unroll
      for (int k = 0; k < kPerLane; ++k) {
        if (k * kWarp + lane_ != size_) continue;
        keys_[k] = common;
        sums_[k] = sum;
      }
      ++size_;
    }
  }

  /// Calls emit(place, key, sum) for each entry, on its lane. Returns how many there have been in all.
  template <class Emit>
  __device__ int drain(Emit emit) {
#pragma unroll
    for (int k = 0; k < kPerLane; ++k) {
      if (keys_[k] >= 0) emit(drained_ + k * kWarp + lane_, keys_[k], sums_[k]);
      keys_[k] = -1;
    }
    drained_ += size_;
    size_ = 0;
    return drained_;
  }

 private:
  static constexpr int kPerLane = 4;

  int lane_;
  int size_ = 0;
  int drained_ = 0;
  int keys_[kPerLane] = {-1, -1, -1, -1};
  float sums_[kPerLane] = {};
};

struct WarpRows {
  struct Summary {
    int entries;
    float grounding;
  };

  MatrixView fine;
  const int* aggregateOf;
  MemberLists lists;

  /// Calls emit(place, column, weight) for each entry of the coarse row.
  template <class Emit>
  __device__ Summary operator()(int row, int lane, Emit emit) const {
    constexpr int kMembersAtOnce = kWarp / 4;
    constexpr std::uint32_t kLongRow = 16;  // Quads.
    WarpTally links(lane);
    float grounding = 0;
    const auto addQuads = [&](std::uint32_t quad, std::uint32_t end, int step) {
      for (; __any_sync(~0U, quad < end) != 0; quad += step) {
        const int other = quad < end ? aggregateOf[fine.columns[quad].at[lane % 4]] : row;
        const float weight = quad < end && fine.weights != nullptr ? fine.weights[quad].at[lane % 4] : 1;
        grounding += other < 0 ? weight : 0;
        links.add(other != row ? other : -1, weight, emit);
      }
    };
    for (int k = lists.firstMember[row], last = lists.firstMember[row + 1]; k < last; k += kMembersAtOnce) {
      const int member = k + lane / 4 < last ? lists.members[k + lane / 4] : -1;
      const std::uint32_t first = member >= 0 ? fine.offsets[member] : 0;
      const std::uint32_t end = member >= 0 ? fine.offsets[member + 1] : 0;
      grounding += member >= 0 && lane % 4 == 0 ? fine.grounding[member] : 0;
      const bool isLong = end - first > kLongRow;
      addQuads(first, isLong ? first : end, 1);
      for (unsigned left = __ballot_sync(~0U, isLong && lane % 4 == 0); left != 0; left &= left - 1)
        addQuads(__shfl_sync(~0U, first, lowestBit(left)) + lane / 4, __shfl_sync(~0U, end, lowestBit(left)),
                 kMembersAtOnce);
    }
    return {links.drain(emit), Team{row, lane, kWarp}.sum(grounding)};
  }
};

/// f(item, lane) for each item, by a warp.
template <class Ex, class F>
void forEachByWarp(Ex& ex, int items, const F& f) {
  const int warps = std::min(items, 1 << 22);
  ex.forEachLight(
      warps * kWarp, MEANDER_LAMBDA(int thread) {
        for (int item = thread / kWarp; item < items; item += warps) f(item, thread % kWarp);
      });
}

inline constexpr int kKept = 28;

struct KeptEntries {
  int entries;
  int columns[kKept];
  float weights[kKept];
};

/// A row's length is needed before its entries, so those of short rows are kept, and long rows are summed twice.
template <class Ex>
Matrix<Ex> coarsen(Ex& ex, const MatrixView& fine, const Aggregates<Ex>& aggregates) {
  const int rows = aggregates.count;
  const WarpRows sumRow{fine, aggregates.aggregateOf.data(), aggregates.rows()};
  Matrix<Ex> coarse{Buffer<Ex, std::uint32_t>(ex, rows + 1), {}, {}, Buffer<Ex, float>(ex, rows)};
  const Buffer<Ex, KeptEntries> keptRows(ex, rows);
  KeptEntries* kept = keptRows.data();
  const MatrixView counted = coarse.view();
  forEachByWarp(
      ex, rows, MEANDER_LAMBDA(int row, int lane) {
        const auto summary = sumRow(row, lane, [&](int place, int column, float weight) {
          if (place >= kKept) return;
          kept[row].columns[place] = column;
          kept[row].weights[place] = weight;
        });
        if (lane != 0) return;
        kept[row].entries = summary.entries;
        counted.offsets[row] = (summary.entries + 3) / 4;
        counted.grounding[row] = summary.grounding;
      });
  const std::uint32_t quads = countsToOffsets(ex, coarse.offsets);
  coarse.columns = Buffer<Ex, Quad<int>>(ex, quads);
  coarse.weights = Buffer<Ex, Quad<float>>(ex, quads);
  const MatrixView view = coarse.view();
  forEachByWarp(
      ex, rows, MEANDER_LAMBDA(int row, int lane) {
        const auto write = [&](int place, int column, float weight) {
          view.columns[view.offsets[row] + place / 4].at[place % 4] = column;
          view.weights[view.offsets[row] + place / 4].at[place % 4] = weight;
        };
        const int entries = kept[row].entries;
        if (entries > kKept) {
          sumRow(row, lane, write);
        } else if (lane < entries) {
          write(lane, kept[row].columns[lane], kept[row].weights[lane]);
        }
        if (lane < (-entries & 3)) write(entries + lane, row, 0);
      });
  return coarse;
}

}  // namespace meander::kernels
#endif
