#pragma once

#include <cstdint>
#include <filesystem>

namespace meander {

/// In bytes, within the limits of the machine and of the process's cgroup and that group's ancestors.
struct HostMemory {
  std::uint64_t total = 0;
  /// Counts the page cache that the kernel would give up, and stays within `ulimit -v`.
  std::uint64_t free = 0;
};

/// `root` is the folder that holds proc/ and the cgroup mounts.
HostMemory hostMemory(const std::filesystem::path& root = "/");

/// Asks for huge pages under fresh memory, where the system offers them: first touches of small pages cost more than
/// most kernels do.
void adviseHugePages(void* memory, std::size_t bytes);

}  // namespace meander
