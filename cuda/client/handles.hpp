#pragma once

#include "core/compute/backend.hpp"
#include "core/model/errors.hpp"
#include "cuda/layout.hpp"

/// Between the C header's statuses and handles, and exceptions and ownership.
namespace meander::client {

inline void check(meander_cuda_status status) {
  if (status == MEANDER_CUDA_OK) return;
  if (status == MEANDER_CUDA_BAD_INPUT) throw InputError(meander_cuda_last_error());
  if (status == MEANDER_CUDA_LIMIT) throw LimitError(meander_cuda_last_error());
  if (status == MEANDER_CUDA_MEMORY) throw DeviceMemoryError(meander_cuda_last_error());
  if (status == MEANDER_CUDA_CANCELLED) throw Cancelled();
  throw DeviceError(meander_cuda_last_error());
}

template <class T>
using Handle = std::unique_ptr<T, void (*)(T*)>;

/// Owns what `create(&handle)` makes.
template <class T, class Create>
Handle<T> own(void (*destroy)(T*), Create create) {
  T* raw = nullptr;
  const meander_cuda_status status = create(&raw);
  Handle<T> handle(raw, destroy);
  check(status);
  return handle;
}

/// Takes a call across the boundary, through the `run` function of the handle's kind.
template <class T>
void runInModule(meander_cuda_status (*run)(T*, const meander_cuda_call*), const Handle<T>& handle, const Call& call,
                 const std::stop_token& stop) {
  struct Context {
    const Call& call;
    const std::stop_token& stop;
  };
  const auto placeResult = [](void* context, std::uint64_t count) noexcept -> void* {
    try {
      return static_cast<Context*>(context)->call.placeResult(count);
    } catch (...) {
      return nullptr;  // No exception may cross the boundary, and the module reports this as a lack of memory.
    }
  };
  const auto shouldStop = [](void* context) noexcept -> std::int32_t {
    return static_cast<Context*>(context)->stop.stop_requested() ? 1 : 0;
  };
  Context context{call, stop};
  const meander_cuda_call plain{call.name,  call.parameters, call.parameterBytes, call.valueBytes, placeResult,
                                shouldStop, &context};
  check(run(handle.get(), &plain));
}

template <class T>
const T* dataOrNull(std::span<const T> values) {
  return values.empty() ? nullptr : values.data();
}

inline meander_cuda_atoms describeAtoms(const Cell& cell, std::span<const Vec3> positions) {
  meander_cuda_atoms atoms{.count = std::ssize(positions),
                           .positions = reinterpret_cast<const double*>(positions.data())};
  for (int k = 0; k < 3; ++k) {
    atoms.origin[k] = cell.origin[k];
    atoms.periodic[k] = cell.periodic[k] ? 1 : 0;
    for (int j = 0; j < 3; ++j) atoms.vectors[k][j] = cell.vectors[k][j];
  }
  return atoms;
}

class CudaSnapshot final : public FieldSnapshot {
 public:
  CudaSnapshot(Handle<meander_cuda_snapshot> handle, std::size_t size) : handle_(std::move(handle)), size_(size) {}

  const meander_cuda_snapshot* handle() const { return handle_.get(); }
  std::size_t size() const override { return size_; }
  void copyTo(std::span<float> host) const override {
    check(meander_cuda_snapshot_read(handle(), host.data(), static_cast<std::int64_t>(std::min(size_, host.size()))));
  }

 private:
  Handle<meander_cuda_snapshot> handle_;
  std::size_t size_;
};

}  // namespace meander::client
