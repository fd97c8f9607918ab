#include "core/compute/cpu_executor.hpp"

#include <tbb/parallel_for.h>

#include <utility>

#include "core/model/errors.hpp"
#include "core/model/memory.hpp"

namespace meander {

CpuExecutor::Memory CpuExecutor::allocateBytes(std::size_t bytes) {
  constexpr std::size_t kHugePage = 2 << 20;
  constexpr std::size_t kPage = 4096;
  // A small block comes quickest with no more than malloc's own alignment.
  const std::size_t alignment = bytes >= kHugePage ? kHugePage : bytes >= kPage ? 64 : alignof(std::max_align_t);
  const std::size_t rounded = (bytes + alignment - 1) / alignment * alignment;
  // The system promises more than it has, and kills the process that takes it at its word.
  constexpr std::size_t kWorthAsking = 128 << 20;
  void* memory = bytes < kWorthAsking || bytes < freeBytes() ? std::aligned_alloc(alignment, rounded) : nullptr;
  if (memory == nullptr) throw LimitError("there is not enough memory for this sample");
  adviseHugePages(memory, rounded);
  return Memory(memory);
}

std::size_t CpuExecutor::freeBytes() { return hostMemory().free; }

void CpuExecutor::copyIn(void* to, const void* from, std::size_t bytes) const {
  constexpr std::size_t kPiece = 1024;
  forChunks(static_cast<int>((bytes + kPiece - 1) / kPiece), [&](int, int begin, int end) {
    std::memcpy(static_cast<char*>(to) + begin * kPiece, static_cast<const char*>(from) + begin * kPiece,
                std::min(end * kPiece, bytes) - begin * kPiece);
  });
}

void CpuExecutor::throwIfStopped() const {
  if (stop_.stop_requested()) throw Cancelled();
}

void CpuExecutor::forTasks(int count, const std::function<void(int)>& body) const {
  const auto run = [&](int task) {
    throwIfStopped();
    body(task);
  };
  if (count > 1) {
    tbb::parallel_for(0, count, run);
  } else if (count == 1) {
    run(0);
  }
}

void CpuExecutor::forChunks(int n, const std::function<void(int, int, int)>& body) const {
  const int size = chunkSize(n);
  forTasks(chunkCount(n), [&](int chunk) { body(chunk, chunk * size, std::min(n, (chunk + 1) * size)); });
}

void CpuExecutor::invertNetwork(kernels::Buffer<CpuExecutor, double>& table, int rows, bool) {
  const std::ptrdiff_t width = rows + 1;
  for (int pivot = 0; pivot < rows; ++pivot) {
    double* through = table.data() + pivot * width;
    const double resistance = 1 / std::accumulate(through + pivot + 1, through + width, 0.0);
    through[pivot] = 1;
    for (int j = 0; j < width; ++j) through[j] *= resistance;
    for (int row = 0; row < rows; ++row) {
      double* own = table.data() + row * width;
      if (row == pivot || own[pivot] == 0) continue;
      const double towardsPivot = std::exchange(own[pivot], 0);
      for (int j = 0; j < width; ++j) own[j] += towardsPivot * through[j];
    }
  }
}

/// A radix sort from the lowest digit: oneTBB's own sort is not stable, and is several times slower on short keys.
void CpuExecutor::sortByKey(kernels::Buffer<CpuExecutor, kernels::Word>& keys,
                            kernels::Buffer<CpuExecutor, int>& values, int bits) {
  const std::size_t n = keys.size();
  const int passes = (bits + 10) / 11;
  const int digitBits = (bits + passes - 1) / passes;
  const std::size_t digits = std::size_t{1} << digitBits;
  const std::size_t parts = std::clamp<std::size_t>(n / 65536, 1, 64);
  kernels::Buffer<CpuExecutor, kernels::Word> otherKeys(*this, n);
  kernels::Buffer<CpuExecutor, int> otherValues(*this, n);
  for (int shift = 0; shift < bits; shift += digitBits) {
    std::vector<int> places(parts * digits);
    const auto forItems = [&](auto visit) {
      tbb::parallel_for(std::size_t{0}, parts, [&](std::size_t part) {
        for (std::size_t i = n * part / parts, end = n * (part + 1) / parts; i < end; ++i) {
          visit(i, places[part * digits + (keys.data()[i] >> shift & (digits - 1))]);
        }
      });
    };
    forItems([](std::size_t, int& count) { ++count; });
    int next = 0;
    for (std::size_t digit = 0; digit < digits; ++digit) {
      for (std::size_t part = 0; part < parts; ++part) next += std::exchange(places[part * digits + digit], next);
    }
    forItems([&](std::size_t i, int& place) {
      otherKeys.data()[place] = keys.data()[i];
      otherValues.data()[place++] = values.data()[i];
    });
    std::swap(keys, otherKeys);
    std::swap(values, otherValues);
  }
}

}  // namespace meander
