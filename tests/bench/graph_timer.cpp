/// Prints the seconds that the GPU takes to sort and link atoms that are already in its memory, once a line.
/// Usage: graph_timer FILE CUTOFF REPEATS

#include <fmt/format.h>

#include "core/io/trajectory.hpp"
#include "meander_cuda.h"

namespace {

void check(meander_cuda_status status) {
  if (status != MEANDER_CUDA_OK) throw meander::DeviceError(meander_cuda_last_error());
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) throw meander::UsageError("Usage: graph_timer FILE CUTOFF REPEATS");
  const auto frame = meander::openTrajectory(argv[1])->read(0);
  const meander::Cell cell = frame->cell.value();
  meander_cuda_atoms atoms{.count = std::ssize(frame->positions),
                           .positions = reinterpret_cast<const double*>(frame->positions.data())};
  for (int k = 0; k < 9; ++k) {
    atoms.origin[k / 3] = cell.origin[k / 3];
    atoms.periodic[k / 3] = cell.periodic[k / 3] ? 1 : 0;
    atoms.vectors[k / 3][k % 3] = cell.vectors[k / 3][k % 3];
  }
  const meander_cuda_bonds bonds{.rule = MEANDER_CUDA_RULE_CUTOFF, .cutoff = std::stod(argv[2])};
  meander_cuda_device* device = nullptr;
  check(meander_cuda_device_open(0, &device));
  for (int repeat = std::stoi(argv[3]); repeat > 0; --repeat) {
    meander_cuda_network* network = nullptr;
    meander_cuda_summary summary{};
    check(meander_cuda_network_create(device, &atoms, &bonds, &network, &summary));
    fmt::print("{}\n", meander_cuda_network_graph_seconds(network));
    meander_cuda_network_destroy(network);
  }
  meander_cuda_device_destroy(device);
  return EXIT_SUCCESS;
} catch (const std::exception& error) {
  fmt::print(stderr, "error: {}\n", error.what());
  return EXIT_FAILURE;
}
