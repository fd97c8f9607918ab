#pragma once

#include <functional>

#include "core/model/errors.hpp"
#include "cuda/src/device.cuh"
#include "cuda/src/launch_kernels.cuh"

namespace meander::gpu {

/// Runs the kernels of core/kernels on the calling thread's stream.
class Executor {
 public:
  /// A frontier is small, so a round is bound by latency, and several threads share an atom.
  static constexpr int kLanes = 8;
  using Memory = Allocator::Memory;

  /// A CUDA graph: the cycle's many small kernels start without a launch each.
  class Recording {
   public:
    explicit Recording(const std::function<void()>& launches);
    void operator()() const { check(cudaGraphLaunch(graph_.get(), cudaStreamPerThread)); }

   private:
    std::shared_ptr<CUgraphExec_st> graph_;
  };

  template <class T>
  class Mailbox {
   public:
    explicit Mailbox(const Executor& ex) : box_(ex.device_->mailboxes().take()) {
      static_assert(sizeof(T) <= Mailboxes::kBytes);
    }

    T* place() const { return static_cast<T*>(box_.get()); }
    T collect() const {
      check(cudaStreamSynchronize(cudaStreamPerThread));
      return *place();
    }

   private:
    Mailboxes::Box box_;
  };

  /// A call's `should_stop`, with its context.
  struct Stop {
    std::int32_t (*isRequested)(void* context) = nullptr;
    void* context = nullptr;
  };

  explicit Executor(std::shared_ptr<Device> device);

  /// While that stop is requested, a launch throws Cancelled instead. Kernels that were launched run to their end.
  void stopOn(const Stop& stop) { stop_ = stop; }
  void throwIfStopped() const {
    if (stop_.isRequested != nullptr && stop_.isRequested(stop_.context) != 0) throw Cancelled();
  }

  Memory allocateBytes(std::size_t bytes) const { return device_->allocator().allocate(bytes); }
  std::size_t freeBytes() const { return device_->allocator().freeBytes(); }
  void copyIn(void* to, const void* from, std::size_t bytes) const { device_->copyIn(to, from, bytes); }
  void copyOut(void* to, const void* from, std::size_t bytes) const { device_->copyOut(to, from, bytes); }
  void fetchBytes(void* to, const void* from, std::size_t bytes) const;

  template <class F>
  void forEach(int n, const F& f) const {
    launchEach<false>(n, f);
  }

  template <class F>
  void forEachLight(int n, const F& f) const {
    launchEach<true>(n, f);
  }

  template <class F>
  void enqueueChosen(int n, int* items, int* count, const F& choose) const {
    if (n == 0) return;
    throwIfStopped();
    enqueueKernel<<<blocksFor(n), kBlockThreads, 0, cudaStreamPerThread>>>(n, items, count, choose);
    check(cudaGetLastError());
  }

  template <class F>
  void forTasks(int n, const F& f) const {
    forEach(n, f);
  }

  template <int Lanes, class F>
  void forEachQueued(const int* count, const F& f) const {
    constexpr int kBlocks = 1024;
    throwIfStopped();
    forEachQueuedKernel<Lanes><<<kBlocks, kBlockThreads, 0, cudaStreamPerThread>>>(count, f);
    check(cudaGetLastError());
  }

  /// `front` is about the most items in a round.
  template <int Lanes, class Visit>
  void drainInRounds(kernels::RoundQueues queues, int front, int round, int end, Visit visit) const {
    launchTogether(drainKernel<Lanes, Visit>, blocksFor(front * Lanes), kBlockThreads, queues, round, end, visit);
  }

  template <class T, class F, class Finish>
  void reduceThen(int n, const F& f, const Finish& finish) const {
    launchReduce<true, T>(n, f, finish);
  }

  template <class T, class F>
  T reduce(int n, const F& f) const {
    const Mailbox<T> whole(*this);
    launchReduce<false, T>(n, f, StoreIn<T>{whole.place()});
    return whole.collect();
  }

  template <class T>
  T countsToOffsets(T* values, int counts);
  void sortByKey(kernels::Buffer<Executor, kernels::Word>& keys, kernels::Buffer<Executor, int>& values, int bits);

  void invertNetwork(kernels::Buffer<Executor, double>& table, int rows, bool singleSuffices);

  static Recording record(const std::function<void()>& launches) { return Recording(launches); }

 private:
  template <bool IsLight, class F>
  void launchEach(int n, const F& f) const {
    if (n == 0) return;
    throwIfStopped();
    forEachKernel<IsLight><<<blocksFor(n), kBlockThreads, 0, cudaStreamPerThread>>>(n, f);
    check(cudaGetLastError());
  }

  template <bool IsLight, class T, class F, class Finish>
  void launchReduce(int n, const F& f, const Finish& finish) const {
    static_assert(sizeof(T) <= kMaxReduceBytes);
    const int blocks = std::clamp(blocksFor(n), 1, kMaxReduceBlocks);
    throwIfStopped();
    reduceKernel<IsLight, T><<<blocks, kBlockThreads, 0, cudaStreamPerThread>>>(n, f, finish, scratch_.data());
    check(cudaGetLastError());
  }

  /// As many of the wanted blocks as can run at once, so that they may wait for each other.
  template <class... Arguments>
  void launchTogether(void (*function)(Arguments...), int wanted, int threads, Arguments... arguments) const {
    throwIfStopped();
    const auto kernel = reinterpret_cast<const void*>(function);
    const int blocks = std::clamp(wanted, 1, device_->mostCooperatingBlocks(kernel, threads));
    void* places[] = {&arguments...};
    check(blocks > 1 ? cudaLaunchCooperativeKernel(kernel, blocks, threads, places, 0, cudaStreamPerThread)
                     : cudaLaunchKernel(kernel, 1, threads, places, 0, cudaStreamPerThread));
  }

  static int blocksFor(int n) { return (n + kBlockThreads - 1) / kBlockThreads; }

  Stop stop_;
  std::shared_ptr<Device> device_;
  kernels::Buffer<Executor, ReduceScratch> scratch_;
};

}  // namespace meander::gpu
