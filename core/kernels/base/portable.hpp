#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>

#include "core/model/vec3.hpp"

/// The algorithms in this folder are templates over an executor `Ex`, which g++ instantiates for oneTBB and nvcc for
/// CUDA. An executor offers:
///
///   Memory, allocateBytes, copyIn, copyOut, fetchBytes, freeBytes    its memory (see Buffer)
///   forEach(n, f)                    f(i) for each i, in any order
///   forEachLight(n, f)               the same for an f that mostly waits for memory; a GPU runs more of them at once
///   forEachQueued<Lanes>(count, f)   GPU: f(team) for each item below *count, a number in its memory
///   drainInRounds<Lanes>(…)          GPU: see flood.hpp
///   enqueueChosen(n, items, end, f)  GPU: see queue.hpp
///   forTasks(n, f)                   f(i) for each i, where those are few and long
///   forChunks(n, f)                  CPU: f(chunk, begin, end) for stretches that cover the numbers below n
///   reduce<T>(n, f)                  f(i, T& part), the parts merged in a fixed order; returns the whole
///   reduceThen<T>(n, f, finish)      the same, but calls finish(whole) once in its own memory, without waiting; light
///   countsToOffsets(values, n)       in place; the total goes to values[n], and is returned
///   Mailbox<T>                       a value that a kernel writes to `place()`, and that the host can `collect()`
///   sortByKey(keys, values, bits)    stable
///   invertNetwork(table, rows, …)    see dense_inverse.hpp
///   record(f)                        a callable that repeats the launches that f makes
///   stopOn(stop)                     once that `Ex::Stop` is requested, launches and `throwIfStopped` throw Cancelled
///
/// nvcc allows kernel lambdas only in free or public functions with a stated return type, and not in constructors.
/// It also misplaces designated initialisers that skip a member, so none are used here.
#ifdef __CUDACC__
#define MEANDER_KERNEL __device__
#define MEANDER_LAMBDA [=] __device__
#else
#define MEANDER_KERNEL
#define MEANDER_LAMBDA [=]
/// For the loop around a kernel: all that it calls is inlined, as nvcc does.
#define MEANDER_FLAT __attribute__((flatten))
#endif

/// Relaxed atomics: they order nothing, so results pass between threads only at the end of a launch.
namespace meander::kernels::atomic {

/// May return an older value, from the GPU's first-level cache.
template <class T>
MEANDER_KERNEL T peek(T* place) {
#ifdef __CUDACC__
  return *place;
#else
  return std::atomic_ref(*place).load(std::memory_order_relaxed);
#endif
}

template <class T>
MEANDER_KERNEL T load(T* place) {
#ifdef __CUDACC__
  return *static_cast<volatile T*>(place);
#else
  return peek(place);
#endif
}

template <class T>
MEANDER_KERNEL void store(T* place, T value) {
#ifdef __CUDACC__
  *place = value;
#else
  std::atomic_ref(*place).store(value, std::memory_order_relaxed);
#endif
}

/// On the CPU, what a thread stored before it published is there for the thread that receives.
template <class T>
MEANDER_KERNEL void publish(T* place, T value) {
#ifdef __CUDACC__
  *place = value;
#else
  std::atomic_ref(*place).store(value, std::memory_order_release);
#endif
}

template <class T>
MEANDER_KERNEL T receive(T* place) {
#ifdef __CUDACC__
  return *place;
#else
  return std::atomic_ref(*place).load(std::memory_order_acquire);
#endif
}

/// This and the rest return the value that was there.
template <class T>
MEANDER_KERNEL T compareExchange(T* place, T expected, T desired) {
#ifdef __CUDACC__
  return atomicCAS(place, expected, desired);
#else
  std::atomic_ref(*place).compare_exchange_strong(expected, desired, std::memory_order_relaxed);
  return expected;
#endif
}

template <class T>
MEANDER_KERNEL T add(T* place, T amount) {
#ifdef __CUDACC__
  return atomicAdd(place, amount);
#else
  return std::atomic_ref(*place).fetch_add(amount, std::memory_order_relaxed);
#endif
}

/// Replaces the value by `change(value)`. Writes nothing if that is the same, so `change` must be monotonic.
template <class T, class Change>
MEANDER_KERNEL T update(T* place, Change change) {
  T seen = peek(place);
  while (change(seen) != seen) {
    const T found = compareExchange(place, seen, change(seen));
    if (found == seen) break;
    seen = found;
  }
  return seen;
}

template <class T>
MEANDER_KERNEL T lower(T* place, T value) {
#ifdef __CUDACC__
  const T seen = peek(place);
  return value < seen ? atomicMin(place, value) : seen;
#else
  return update(place, [value](T seen) { return std::min(seen, value); });
#endif
}

template <class T>
MEANDER_KERNEL T raise(T* place, T value) {
#ifdef __CUDACC__
  const T seen = peek(place);
  return value > seen ? atomicMax(place, value) : seen;
#else
  return update(place, [value](T seen) { return std::max(seen, value); });
#endif
}

MEANDER_KERNEL inline void setBits(int* place, int bits) {
  update(place, [bits](int seen) { return seen | bits; });
}

}  // namespace meander::kernels::atomic

namespace meander::kernels {

#ifndef __CUDACC__
/// One vector register, on any x86-64 or 64-bit Arm processor.
using FourFloats [[gnu::vector_size(16)]] = float;
using FourInts [[gnu::vector_size(16)]] = int;
#endif

/// The type that CUDA's 64-bit atomics take.
using Word = unsigned long long;

/// The bits of a double that is not negative; they order as the numbers do.
MEANDER_HD inline Word toBits(double value) {
  Word bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

MEANDER_HD inline double fromBits(Word bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

/// A fixed pseudo-random permutation of the numbers below 2^30.
MEANDER_HD inline std::uint32_t scramble(std::uint32_t x) {
  constexpr std::uint32_t kMask = (1U << 30) - 1;
  x = (x * 0x2C1B3C6DU + 0x1234567U) & kMask;
  x = ((x ^ (x >> 15)) * 0x297A2D39U) & kMask;
  x = ((x ^ (x >> 14)) * 0x1B56C4E9U) & kMask;
  return x ^ (x >> 15);
}

/// `low` for a NaN. On the CPU, fmin and fmax would be calls.
MEANDER_HD inline double clamped(double value, double low, double high) {
  const double raised = value > low ? value : low;
  return raised < high ? raised : high;
}

MEANDER_KERNEL inline int countBits(std::uint32_t bits) {
#ifdef __CUDACC__
  return __popc(bits);
#else
#if defined(__x86_64__) && !defined(__POPCNT__)
  // The first x86-64 processors lack the instruction, so the compiler would call a function that is ten times slower.
  if (__builtin_cpu_supports("popcnt") != 0) [[likely]] {
    asm volatile("popcnt %0, %0" : "+r"(bits) : : "cc");
    return static_cast<int>(bits);
  }
#endif
  return std::popcount(bits);
#endif
}

/// The place of the lowest set bit.
MEANDER_KERNEL inline int lowestBit(std::uint32_t bits) {
#ifdef __CUDACC__
  return __ffs(static_cast<int>(bits)) - 1;
#else
  return std::countr_zero(bits);
#endif
}

/// Asks the CPU for memory that will soon be read. A GPU hides the wait by running other threads.
MEANDER_KERNEL inline void prefetch([[maybe_unused]] const void* place) {
#ifndef __CUDACC__
  __builtin_prefetch(place);
#endif
}

inline constexpr int kMaxAtomsInNetwork = 1 << 30;

}  // namespace meander::kernels
