#include <algorithm>
#include <atomic>
#include <cstring>
#include <future>

#include "cuda/src/staging.cuh"
#include "cuda/src/status.cuh"

namespace meander::gpu {
namespace {

constexpr std::size_t kPieceBytes = 1 << 20;
constexpr std::size_t kMostLanes = 8;

}  // namespace

Staging::Lane::Lane() {
  void* memory = nullptr;
  check(cudaMallocHost(&memory, kPieceBytes));
  pinned.reset(memory);
  cudaStream_t made = nullptr;
  check(cudaStreamCreateWithFlags(&made, cudaStreamNonBlocking));
  stream.reset(made);
}

void Staging::Lane::pass(char* to, const char* from, std::size_t bytes, cudaMemcpyKind direction) const {
  const bool in = direction == cudaMemcpyHostToDevice;
  if (in) std::memcpy(pinned.get(), from, bytes);
  check(cudaMemcpyAsync(in ? to : pinned.get(), in ? pinned.get() : from, bytes, direction, stream.get()));
  check(cudaStreamSynchronize(stream.get()));
  if (!in) std::memcpy(to, pinned.get(), bytes);
}

void Staging::copy(int device, void* to, const void* from, std::size_t bytes, cudaMemcpyKind direction) {
  check(cudaStreamSynchronize(cudaStreamPerThread));
  const std::scoped_lock lock(mutex_);
  const std::size_t cores = std::max(1U, std::thread::hardware_concurrency());
  const std::size_t count = std::min({kMostLanes, cores, bytes / kLeastBytes + 1});
  while (lanes_.size() < count) lanes_.emplace_back();

  std::atomic<std::size_t> taken = 0;
  const auto work = [&](std::size_t lane) {
    check(cudaSetDevice(device));
    for (std::size_t start = 0; (start = taken.fetch_add(kPieceBytes)) < bytes;) {
      lanes_[lane].pass(static_cast<char*>(to) + start, static_cast<const char*>(from) + start,
                        std::min(kPieceBytes, bytes - start), direction);
    }
  };
  std::vector<std::future<void>> others;
  for (std::size_t lane = 1; lane < count; ++lane) others.push_back(std::async(work, lane));
  work(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace meander::gpu
