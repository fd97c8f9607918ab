#pragma once

#include "core/kernels/network/network_engine.hpp"
#include "cuda/src/arguments.cuh"
#include "cuda/src/executor.cuh"

struct meander_cuda_network {
  std::shared_ptr<meander::gpu::Device> device;
  std::shared_ptr<meander::kernels::NetworkEngine<meander::gpu::Executor>> engine;
};
