#include "app/system_report.hpp"

#include <fmt/format.h>
#include <sys/utsname.h>

#include "app/backend_choice.hpp"
#include "core/compute/cpu_backend.hpp"
#include "core/model/version.hpp"

#ifdef MEANDER_WITH_CUDA
#include "cuda/client/cuda_report.hpp"
#endif

namespace meander {

std::string systemReport() {
  utsname system{};
  ::uname(&system);
  std::string report =
      fmt::format("Meander: {}\nCompiler: {}\nSystem: {} {} on {}\nCPU: {}\n", version(), MEANDER_COMPILER,
                  system.sysname, system.release, system.machine, makeCpuBackend()->device());
#ifdef MEANDER_WITH_CUDA
  report += cudaReport();
#else
  report +=
      "Built with CUDA: no (./run adds it once nvidia-smi lists a GPU of compute capability 7.0 or later)\n"
      "NVIDIA driver: not checked\nGPU: not checked\n";
#endif
  const BackendChoice choice = chooseBackend(BackendRequest::Auto);
  return report + fmt::format("Back end: {}{}{}\n", choice.backend->name(),
                              choice.fallbackReason.empty() ? "" : ", because ", choice.fallbackReason);
}

}  // namespace meander
