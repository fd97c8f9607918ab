#include "core/model/memory.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <memory>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

namespace meander {
namespace {

/// What one version of cgroups calls things.
struct CgroupVersion {
  std::string_view fileSystem;
  std::string_view controller;  ///< Version 2 has one hierarchy, which names none.
  std::array<std::string_view, 2> limitFiles;
  std::string_view usageFile;
  /// In memory.stat. The file lists leave out tmpfs and shared memory, which cannot be dropped.
  std::array<std::string_view, 2> cacheKeys;
};

// Beyond memory.high a job is not killed, but is slowed until it hardly moves.
constexpr std::array<CgroupVersion, 2> kCgroupVersions{{
    {"cgroup",
     "memory",
     {"memory.limit_in_bytes"},
     "memory.usage_in_bytes",
     {"total_inactive_file", "total_active_file"}},
    {"cgroup2", "", {"memory.max", "memory.high"}, "memory.current", {"inactive_file", "active_file"}},
}};

/// Empty for a missing file, and for "max".
std::optional<std::uint64_t> numberInFile(const std::filesystem::path& path) {
  std::uint64_t number = 0;
  if (std::ifstream(path) >> number) return number;
  return std::nullopt;
}

std::optional<std::uint64_t> numberAfterKey(const std::filesystem::path& path, std::string_view key) {
  std::ifstream file(path);
  std::uint64_t number = 0;
  for (std::string word; file >> word;) {
    if (word == key && file >> number) return number;
  }
  return std::nullopt;
}

bool commaListHas(const std::string& list, std::string_view word) {
  return (',' + list + ',').find(',' + std::string(word) + ',') != std::string::npos;
}

/// mountinfo writes a space or a backslash as a backslash and three octal digits.
std::filesystem::path unescapedMountPath(std::string text) {
  for (std::size_t at = text.find('\\'); at != std::string::npos && at + 3 < text.size();
       at = text.find('\\', at + 1)) {
    text.replace(at, 4, 1, static_cast<char>(std::strtol(text.substr(at + 1, 3).c_str(), nullptr, 8)));
  }
  return text;
}

/// The lines of /proc/self/cgroup are "number:controllers:path".
std::optional<std::filesystem::path> ownCgroup(const std::filesystem::path& root, const CgroupVersion& version) {
  std::ifstream file(root / "proc/self/cgroup");
  std::string number;
  std::string controllers;
  std::string path;
  while (std::getline(file, number, ':') && std::getline(file, controllers, ':') && std::getline(file, path)) {
    if (commaListHas(controllers, version.controller)) return path;
  }
  return std::nullopt;
}

/// The folders of the process's group and of those ancestors that are mounted.
std::vector<std::filesystem::path> cgroupFolders(const std::filesystem::path& root, const CgroupVersion& version) {
  const auto group = ownCgroup(root, version);
  if (!group) return {};
  std::vector<std::filesystem::path> folders;
  std::ifstream mounts(root / "proc/self/mountinfo");
  // "id parent device subtree mount-point options… - type source options"
  for (std::string line; std::getline(mounts, line);) {
    const std::size_t dash = line.find(" - ");
    if (dash == std::string::npos) continue;
    std::string skipped;
    std::string subtree;
    std::string mountPoint;
    std::string type;
    std::string options;
    std::istringstream(line) >> skipped >> skipped >> skipped >> subtree >> mountPoint;
    std::istringstream(line.substr(dash)) >> skipped >> type >> skipped >> options;
    if (type != version.fileSystem) continue;
    if (!version.controller.empty() && !commaListHas(options, version.controller)) continue;

    // A container mounts only its own subtree.
    const std::filesystem::path below = group->lexically_relative(unescapedMountPath(subtree));
    if (below.empty() || *below.begin() == "..") continue;
    folders.push_back(root / unescapedMountPath(mountPoint).relative_path());
    for (const std::filesystem::path& name : below) folders.push_back(folders.back() / name);
  }
  return folders;
}

void applyCgroupLimits(HostMemory& memory, const std::filesystem::path& folder, const CgroupVersion& version) {
  for (const std::string_view limitFile : version.limitFiles) {
    const auto limit = limitFile.empty() ? std::nullopt : numberInFile(folder / limitFile);
    // Ancestors come first, and use no less, so a wider limit changes nothing. That saves the slow memory.stat.
    if (!limit || *limit >= memory.total) continue;
    std::uint64_t used = numberInFile(folder / version.usageFile).value_or(0);
    for (const std::string_view key : version.cacheKeys) {
      used -= std::min(used, numberAfterKey(folder / "memory.stat", key).value_or(0));
    }
    memory.total = std::min(memory.total, *limit);
    memory.free = std::min(memory.free, *limit - std::min(*limit, used));
  }
}

}  // namespace

HostMemory hostMemory(const std::filesystem::path& root) {
  constexpr std::uint64_t kKibibyte = 1024;
  const std::filesystem::path meminfo = root / "proc/meminfo";
  const auto physical = static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  HostMemory memory;
  memory.total = numberAfterKey(meminfo, "MemTotal:").value_or(physical / kKibibyte) * kKibibyte;
  memory.free = numberAfterKey(meminfo, "MemAvailable:").value_or(memory.total / kKibibyte) * kKibibyte;
  for (const CgroupVersion& version : kCgroupVersions) {
    for (const auto& folder : cgroupFolders(root, version)) applyCgroupLimits(memory, folder, version);
  }
  rlimit addressSpace{};
  if (getrlimit(RLIMIT_AS, &addressSpace) == 0)
    memory.free = std::min<std::uint64_t>(memory.free, addressSpace.rlim_cur);
  return memory;
}

void adviseHugePages(void* memory, std::size_t bytes) {
  constexpr std::size_t kHugePage = 2 << 20;
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
}

}  // namespace meander
