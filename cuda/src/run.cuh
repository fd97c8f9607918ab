#pragma once

#include <new>

#include "core/kernels/base/dispatch.hpp"
#include "cuda/src/executor.cuh"

namespace meander::gpu {

/// The body of every `run` entry point: takes the C header's call to the handle's engine.
template <class Handle>
meander_cuda_status runOn(Handle* handle, const meander_cuda_call* call) noexcept {
  return guarded([&] {
    auto& engine = *enter(handle).engine;
    require(call != nullptr && call->operation != nullptr && call->place_result != nullptr,
            "the call, its operation or the place for its result is NULL");
    require(call->parameters != nullptr || call->parameter_bytes == 0, "the parameters are NULL");
    const auto placeResult = [call](std::size_t count) {
      void* place = call->place_result(call->context, count);
      if (place == nullptr && count > 0) throw std::bad_alloc();
      return place;
    };
    kernels::dispatch(engine,
                      Call{call->operation, call->parameters, call->parameter_bytes, call->value_bytes, placeResult},
                      Executor::Stop{call->should_stop, call->context});
  });
}

}  // namespace meander::gpu
