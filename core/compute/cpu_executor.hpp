#pragma once

#include <cstdlib>
#include <functional>
#include <numeric>
#include <stop_token>
#include <vector>

#include "core/kernels/base/buffer.hpp"

namespace meander {

/// Runs the kernels on oneTBB. Work is cut into chunks that depend on its size alone, so sums do not depend on the
/// number of threads.
class CpuExecutor {
 public:
  static constexpr int kLanes = 1;
  using Recording = std::function<void()>;
  using Stop = std::stop_token;

  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };
  using Memory = std::unique_ptr<void, Free>;

  template <class T>
  class Mailbox {
   public:
    explicit Mailbox(const CpuExecutor&) {}

    T* place() { return &value_; }
    T collect() const { return value_; }

   private:
    T value_;
  };

  /// While that token is stopped, work throws Cancelled.
  void stopOn(Stop stop) { stop_ = std::move(stop); }
  void throwIfStopped() const;

  static Memory allocateBytes(std::size_t bytes);
  static std::size_t freeBytes();
  void copyIn(void* to, const void* from, std::size_t bytes) const;
  void copyOut(void* to, const void* from, std::size_t bytes) const { copyIn(to, from, bytes); }
  static void fetchBytes(void* to, const void* from, std::size_t bytes) { std::memcpy(to, from, bytes); }

  /// For a few long pieces of work.
  void forTasks(int count, const std::function<void(int task)>& body) const;
  void forChunks(int n, const std::function<void(int chunk, int begin, int end)>& body) const;

  template <class F>
  void forEach(int n, const F& f) const {
    forChunks(n, [&f](int, int begin, int end) MEANDER_FLAT {
      const F local = f;  // A copy cannot alias what the kernel writes, so its pointers stay in registers.
      for (int i = begin; i < end; ++i) local(i);
    });
  }

  template <class F>
  void forEachLight(int n, const F& f) const {
    forEach(n, f);
  }

  template <class T, class F>
  T reduce(int n, const F& f) const {
    std::vector<T> parts(chunkCount(n));
    forChunks(n, [&](int chunk, int begin, int end) MEANDER_FLAT {
      const F local = f;
      T part;
      for (int i = begin; i < end; ++i) local(i, part);
      parts[chunk] = part;
    });
    T whole;
    for (const T& part : parts) whole.merge(part);
    return whole;
  }

  template <class T, class F, class Finish>
  void reduceThen(int n, const F& f, const Finish& finish) const {
    finish(reduce<T>(n, f));
  }

  template <class T>
  T countsToOffsets(T* values, int counts) const {
    const int n = counts + 1;
    values[counts] = 0;
    std::vector<T> before(chunkCount(n));
    forChunks(n, [&](int chunk, int begin, int end) { before[chunk] = std::reduce(values + begin, values + end); });
    std::exclusive_scan(before.begin(), before.end(), before.begin(), T{});
    forChunks(n, [&](int chunk, int begin, int end) {
      std::exclusive_scan(values + begin, values + end, values + begin, before[chunk]);
    });
    return values[counts];
  }

  void sortByKey(kernels::Buffer<CpuExecutor, kernels::Word>& keys, kernels::Buffer<CpuExecutor, int>& values,
                 int bits);

  /// Always in double precision.
  static void invertNetwork(kernels::Buffer<CpuExecutor, double>& table, int rows, bool singleSuffices);

  static Recording record(Recording launches) { return launches; }

 private:
  static int chunkSize(int n) { return std::clamp(n / 64, 512, 4096); }
  static int chunkCount(int n) { return (n + chunkSize(n) - 1) / chunkSize(n); }

  Stop stop_;
};

}  // namespace meander
