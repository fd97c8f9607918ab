#include "cuda/client/device_memory.hpp"

#include "cuda/client/handles.hpp"

namespace meander {

std::shared_ptr<void> allocateOnGpu(int device, std::size_t bytes, const void* contents) {
  return client::own(meander_cuda_memory_destroy,
                     [&](void** made) { return meander_cuda_memory_create(device, bytes, contents, made); });
}

}  // namespace meander
