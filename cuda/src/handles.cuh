#pragma once

#include <cstring>

#include "core/kernels/network_engine.hpp"
#include "cuda/src/executor.cuh"

struct meander_cuda_network {
  std::shared_ptr<meander::gpu::Device> device;
  std::shared_ptr<meander::kernels::NetworkEngine<meander::gpu::Executor>> engine;
};

namespace meander::gpu {

/// Copies a result to its C twin (see layout.hpp).
template <class C, class Cpp>
void give(C* place, const Cpp& value) {
  static_assert(sizeof(C) == sizeof(Cpp));
  require(place != nullptr, "the place for a result is NULL");
  std::memcpy(place, &value, sizeof(C));
}

inline void requireArray(const void* array, std::int64_t count, std::int64_t needed) {
  require(count == needed && (array != nullptr || needed == 0),
          "an array is NULL, or its length is not the one needed");
}

}  // namespace meander::gpu
