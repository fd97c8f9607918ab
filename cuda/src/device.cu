#include <cstdint>

#include "core/model/errors.hpp"
#include "cuda/src/device.cuh"

namespace meander::gpu {
namespace {

__global__ void probe() {}

bool isOnDevice(const void* memory) {
  cudaPointerAttributes attributes{};
  check(cudaPointerGetAttributes(&attributes, memory));
  return attributes.type == cudaMemoryTypeDevice;
}

}  // namespace

void requireDevice(int index) {
  const int driver = meander_cuda_driver_version();
  if (driver == 0) throw DeviceError("no NVIDIA driver is installed");
  int count = 0;
  const cudaError_t result = cudaGetDeviceCount(&count);
  cudaGetLastError();
  if (result == cudaErrorInsufficientDriver) {
    throw DeviceError("the NVIDIA driver supports CUDA " + std::to_string(driver / 1000) + ", and this build needs " +
                      std::to_string(CUDART_VERSION / 1000));
  }
  if (result == cudaErrorNoDevice) throw DeviceError("no NVIDIA GPU is visible");
  check(result);
  if (index < 0 || index >= count) throw DeviceError("there is no GPU number " + std::to_string(index));
}

Device::Device(int index) : index_(index) {
  requireDevice(index);
  makeCurrent();
  cudaDeviceProp properties{};
  check(cudaGetDeviceProperties(&properties, index));
  name_ = properties.name;
  if (properties.cooperativeLaunch != 0) cooperatingProcessors_ = properties.multiProcessorCount;
  cudaFuncAttributes attributes{};
  if (cudaFuncGetAttributes(&attributes, probe) != cudaSuccess) {
    throw DeviceError("this build has no code that runs on the " + name_ + ": " +
                      cudaGetErrorString(cudaGetLastError()));
  }
  allocator_.emplace(index);
}

void Device::copyIn(void* to, const void* from, std::size_t bytes) {
  if (bytes >= Staging::kLeastBytes) {
    staging_.copy(index_, to, from, bytes, cudaMemcpyHostToDevice);
    return;
  }
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, cudaStreamPerThread));
}

void Device::copyOut(void* to, const void* from, std::size_t bytes) {
  if (bytes >= Staging::kLeastBytes && !isOnDevice(to)) {
    staging_.copy(index_, to, from, bytes, cudaMemcpyDeviceToHost);
    return;
  }
  check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, cudaStreamPerThread));
  check(cudaStreamSynchronize(cudaStreamPerThread));
}

int Device::mostCooperatingBlocks(const void* kernel, int threads) const {
  int perProcessor = 0;
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&perProcessor, kernel, threads, 0));
  return std::max(1, perProcessor * cooperatingProcessors_);
}

}  // namespace meander::gpu

using namespace meander::gpu;

int32_t meander_cuda_driver_version(void) {
  int version = 0;
  cudaDriverGetVersion(&version);
  return version;
}

int32_t meander_cuda_runtime_version(void) { return CUDART_VERSION; }

int32_t meander_cuda_device_count(void) {
  int count = 0;
  if (cudaGetDeviceCount(&count) == cudaSuccess) return count;
  cudaGetLastError();
  return 0;
}

meander_cuda_status meander_cuda_device_open(int32_t index, meander_cuda_device** device) {
  return guarded([&] {
    require(device != nullptr, "the place for the device is NULL");
    *device = new meander_cuda_device{std::make_shared<Device>(index)};
  });
}

const char* meander_cuda_device_name(const meander_cuda_device* device) {
  return device != nullptr ? device->device->name().c_str() : "";
}

meander_cuda_status meander_cuda_device_free_bytes(meander_cuda_device* device, uint64_t* bytes) {
  return guarded([&] {
    require(bytes != nullptr, "the place for a result is NULL");
    *bytes = enter(device).device->allocator().freeBytes();
  });
}

meander_cuda_status meander_cuda_device_describe(meander_cuda_device* device, meander_cuda_device_facts* facts) {
  return guarded([&] {
    Device& card = *enter(device).device;
    require(facts != nullptr, "the place for the facts is NULL");
    cudaDeviceProp properties{};
    check(cudaGetDeviceProperties(&properties, card.index()));
    *facts = {properties.major, properties.minor, static_cast<int64_t>(properties.totalGlobalMem),
              static_cast<int64_t>(card.allocator().freeBytes())};
  });
}

void meander_cuda_device_destroy(meander_cuda_device* device) { destroy(device); }
