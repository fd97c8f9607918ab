#include "app/cli/doctor.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>

#include "app/system_report.hpp"
#include "core/output/output_file.hpp"

namespace meander::cli {
namespace {

/// This program links no OpenGL, so the window program beside it prints those lines. Returns why it did not, if so.
std::string delegateGraphicsReport() {
  std::error_code error;
  std::string window = std::filesystem::read_symlink("/proc/self/exe", error).replace_filename("meander");
  if (!std::filesystem::exists(window, error)) return "the window program is not installed";
  if (std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr) return "there is no display";
  std::string flag = "--graphics-report";
  char* const arguments[] = {window.data(), flag.data(), nullptr};
  pid_t child = 0;
  int status = 0;
  const bool succeeded = ::posix_spawn(&child, window.c_str(), nullptr, nullptr, arguments, environ) == 0 &&
                         ::waitpid(child, &status, 0) == child && status == 0;
  return succeeded ? "" : "the window program failed";
}

}  // namespace

void doctor() {
  saveFile(kStandardOutput, systemReport());
  if (const std::string hindrance = delegateGraphicsReport(); !hindrance.empty()) {
    saveFile(kStandardOutput, "OpenGL: not checked (" + hindrance + ")\nInterop: not checked\n");
  }
}

}  // namespace meander::cli
