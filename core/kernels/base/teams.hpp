#pragma once

#include "core/kernels/base/portable.hpp"
#include "core/model/vec3.hpp"

/// Neighbouring threads of a GPU can share an item, so that its loads overlap. On the CPU every team is one thread.
namespace meander::kernels {

#ifdef __CUDACC__
inline constexpr int kLargestTeam = 32;
#else
inline constexpr int kLargestTeam = 1;
#endif

/// One thread's place in the team of an item.
struct Team {
  int item;
  int lane;
  int size;

  /// Every thread of the team must call it, and each gets the sum.
  template <class T>
  MEANDER_KERNEL T sum(T value) const {
#ifdef __CUDACC__
    for (int distance = size / 2; distance > 0; distance /= 2) value += __shfl_xor_sync(members(), value, distance);
#endif
    return value;
  }
  MEANDER_KERNEL Vec3 sum(const Vec3& value) const { return {sum(value.x), sum(value.y), sum(value.z)}; }

  /// Likewise.
  MEANDER_KERNEL bool any(bool holds) const {
#ifdef __CUDACC__
    holds = __any_sync(members(), holds) != 0;
#endif
    return holds;
  }

#ifdef __CUDACC__
 private:
  __device__ unsigned members() const { return ~0U >> (32 - size) << (threadIdx.x & 31 & -size); }
#endif
};

class Teams {
 public:
  Teams() = default;
  /// As large as `wanted`, rounded down to a power of two, while the launch stays within `mostThreads`.
  Teams(int items, double wanted, std::int64_t mostThreads = kMaxAtomsInNetwork) {
    const double most = std::min({wanted, double{kLargestTeam}, static_cast<double>(mostThreads) / std::max(items, 1)});
    while (2 << shift_ <= most) ++shift_;
  }

  MEANDER_HD int size() const { return 1 << shift(); }
  int threads(int items) const { return items << shift(); }
  MEANDER_KERNEL Team of(int thread) const { return {thread >> shift(), thread & (size() - 1), size()}; }

 private:
  MEANDER_HD int shift() const { return kLargestTeam > 1 ? shift_ : 0; }

  int shift_ = 0;
};

/// The threads of a launch that calls `sumWithHelp`.
inline int inWholeWarps(int threads) { return (threads + kLargestTeam - 1) / kLargestTeam * kLargestTeam; }

/// The sum of share(team) over the team, whose item has `length` terms. A launch is as slow as its slowest thread, so
/// the whole warp sums the terms of a hub. All its threads must call this; those without an item give a length of 0.
template <class Share>
MEANDER_KERNEL auto sumWithHelp(const Team& team, std::int64_t length, Share share) {
  using Sum = decltype(share(team));
  const bool isHub = kLargestTeam > 1 && length > std::int64_t{48} * team.size;
  Sum sum = team.sum(length > 0 && !isHub ? share(team) : Sum{});
#ifdef __CUDACC__
  const int lane = threadIdx.x % kLargestTeam;
  for (unsigned hubs = __ballot_sync(~0U, isHub && team.lane == 0); hubs != 0; hubs &= hubs - 1) {
    const Team warp{__shfl_sync(~0U, team.item, lowestBit(hubs)), lane, kLargestTeam};
    const Sum ofHub = warp.sum(share(warp));
    if (warp.item == team.item) sum = ofHub;
  }
#endif
  return sum;
}

}  // namespace meander::kernels
