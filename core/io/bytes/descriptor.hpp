#pragma once

#include <unistd.h>

#include <memory>
#include <string>

#include "core/model/progress.hpp"

namespace meander::io {

/// Owns an open file.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  ~Descriptor() { close(number_); }
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;

  int number() const { return number_; }

 private:
  int number_;
};

/// A regular file with the bytes of `path`, where "-" is standard input. A pipe is copied to a temporary file, since
/// frames are read in any order; the copy serves every later call, since a pipe can be read only once.
/// Throws InputError.
std::shared_ptr<const Descriptor> openRegularFile(const std::string& path, const Progress& progress);

/// Throws InputError, with the cause that `errno` holds.
[[noreturn]] void failToOpen(const std::string& path);

}  // namespace meander::io
