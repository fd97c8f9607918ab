#include "cuda/client/cuda_report.hpp"

#include <fmt/format.h>

#include <fstream>

#include "cuda/include/meander_cuda.h"

namespace meander {
namespace {

std::string cudaRelease(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

std::string describeDriver() {
  const int version = meander_cuda_driver_version();
  if (version == 0) return "none";
  std::string module;  // Absent under WSL2 and in some containers.
  std::getline(std::ifstream("/sys/module/nvidia/version"), module);
  return fmt::format("{}{}for CUDA up to {}", module, module.empty() ? "" : ", ", cudaRelease(version));
}

std::string describeFirstGpu() {
  constexpr double kGibibyte = 1 << 30;
  meander_cuda_device* device = nullptr;
  meander_cuda_device_facts facts{};
  const bool works = meander_cuda_device_open(0, &device) == MEANDER_CUDA_OK &&
                     meander_cuda_device_describe(device, &facts) == MEANDER_CUDA_OK;
  std::string text = works
                         ? fmt::format("{}, compute capability {}.{}, {:.1f} of {:.1f} GiB free ({} visible)",
                                       meander_cuda_device_name(device), facts.major, facts.minor,
                                       static_cast<double>(facts.free_bytes) / kGibibyte,
                                       static_cast<double>(facts.total_bytes) / kGibibyte, meander_cuda_device_count())
                         : fmt::format("none usable ({})", meander_cuda_last_error());
  meander_cuda_device_destroy(device);
  return text;
}

}  // namespace

std::string cudaReport() {
  return fmt::format("Built with CUDA: {}\nNVIDIA driver: {}\nGPU: {}\n", cudaRelease(meander_cuda_runtime_version()),
                     describeDriver(), describeFirstGpu());
}

}  // namespace meander
