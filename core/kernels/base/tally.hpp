#pragma once

#include <array>

#include "core/kernels/base/portable.hpp"

/// Tally<Capacity> sums weights by key, which is not negative. add(key, weight) is false if the key is new and the list
/// is full. forEach(visit) calls visit(key, sum) in the order in which the keys came.
namespace meander::kernels {

#ifdef __CUDACC__

/// Every loop takes the whole capacity, which keeps the list in registers.
template <int Capacity>
class Tally {
 public:
  __device__ Tally() {
#pragma unroll
    for (int k = 0; k < Capacity; ++k) keys_[k] = -1;
  }

  __device__ bool add(int key, float weight) {
    bool placed = false;
#pragma unroll
    for (int k = 0; k < Capacity; ++k) {
      const bool here = !placed && (keys_[k] == key || keys_[k] < 0);
      keys_[k] = here ? key : keys_[k];
      sums_[k] += here ? weight : 0;
      placed = placed || here;
    }
    return placed;
  }

  template <class Visit>
  __device__ void forEach(Visit visit) const {
#pragma unroll
    for (int k = 0; k < Capacity; ++k) {
      if (keys_[k] >= 0) visit(keys_[k], sums_[k]);
    }
  }

 private:
  int keys_[Capacity];
  float sums_[Capacity]{};
};

#else

/// A small hash table, in which the first probe nearly always settles it.
template <int Capacity>
class Tally {
 public:
  bool add(int key, float weight) {
    std::size_t slot = static_cast<std::uint32_t>(key) * 0x9E3779B1U >> (32 - kSlotBits);
    for (; places_[slot] != 0; slot = (slot + 1) % places_.size()) {
      if (keys_[places_[slot]] != key) continue;
      sums_[places_[slot]] += weight;
      return true;
    }
    if (size_ == Capacity) return false;
    places_[slot] = static_cast<std::uint16_t>(++size_);
    keys_[size_] = key;
    sums_[size_] = weight;
    return true;
  }

  template <class Visit>
  void forEach(Visit visit) const {
    for (int k = 1; k <= size_; ++k) visit(keys_[k], sums_[k]);
  }

 private:
  static constexpr int kSlotBits = std::bit_width(4U * Capacity - 1);

  int size_ = 0;
  std::array<std::uint16_t, 1 << kSlotBits> places_{};  ///< From 1; 0 in a free slot.
  std::array<int, Capacity + 1> keys_;
  std::array<float, Capacity + 1> sums_;
};

#endif

}  // namespace meander::kernels
