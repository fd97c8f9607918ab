#pragma once

#include "cuda/src/executor.cuh"

struct meander_cuda_snapshot {
  std::shared_ptr<meander::gpu::Device> device;
  meander::kernels::Buffer<meander::gpu::Executor, float> values;
};
