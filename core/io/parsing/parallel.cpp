#include "core/io/parsing/parallel.hpp"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <thread>

#include "core/io/limits.hpp"
#include "core/model/memory.hpp"

namespace meander::io {

void forEachBlock(std::size_t count, const std::function<void(std::size_t)>& work, const Progress& progress) {
  progress.throwIfStopped();
  if (count <= 1) {
    if (count == 1) work(0);
    return;
  }
  const auto caller = std::this_thread::get_id();
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> firstFailed = count;
  std::exception_ptr failure;
  std::mutex failureMutex;
  const auto attempt = [&](std::size_t block) {
    if (block > firstFailed) return;
    progress.throwIfStopped();
    try {
      work(block);
    } catch (const Error&) {
      const std::scoped_lock lock(failureMutex);
      if (block < firstFailed) {
        firstFailed = block;
        failure = std::current_exception();
      }
    }
    const double share = static_cast<double>(++done) / static_cast<double>(count);
    if (std::this_thread::get_id() == caller) progress.report("Reading", share);
  };
  // The caller holds its trajectory's lock, so it must not pick up unrelated tasks while it waits.
  tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, attempt); });
  if (failure) std::rethrow_exception(failure);
}

void forEachRange(std::size_t count, const std::function<void(std::size_t, std::size_t)>& work) {
  constexpr std::size_t kRange = 32768;
  forEachBlock((count + kRange - 1) / kRange,
               [&](std::size_t block) { work(block * kRange, std::min(count, (block + 1) * kRange)); });
}

void prefault(void* memory, std::size_t bytes) {
  constexpr std::size_t kHugePage = 2 * kMebibyte;
  constexpr std::size_t kPage = 4096;
  if (bytes < 2 * kHugePage) return;
  const std::size_t lead = kHugePage - reinterpret_cast<std::uintptr_t>(memory) % kHugePage;
  char* aligned = static_cast<char*>(memory) + lead;
  const std::size_t pages = (bytes - lead) / kHugePage;
  adviseHugePages(memory, bytes);
  forEachBlock(pages, [&](std::size_t page) {
    volatile char* first = aligned + page * kHugePage;
    for (std::size_t offset = 0; offset < kHugePage; offset += kPage) first[offset] = 0;
  });
}

}  // namespace meander::io
