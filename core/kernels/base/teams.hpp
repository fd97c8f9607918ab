#pragma once

#include "core/kernels/base/portable.hpp"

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

}  // namespace meander::kernels
