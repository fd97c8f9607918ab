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
  /// Writes all the bytes. False, with `errno` set, if that fails.
  bool append(std::string_view bytes) const;

 private:
  int number_;
};

/// A regular file with the bytes of `path`, where "-" is standard input. A pipe is copied to a temporary file, since
/// frames are read in any order; the copy serves every later call, since a pipe can be read only once.
/// Throws InputError.
std::shared_ptr<const Descriptor> openRegularFile(const std::string& path, const Progress& progress);

/// A new file in the folder for temporary files, which is removed with this object. Messages name `original`.
class TemporaryFile {
 public:
  explicit TemporaryFile(std::string original);
  ~TemporaryFile() { unlink(path_.c_str()); }
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  const std::string& path() const { return path_; }
  /// Stays readable when the file is removed.
  std::shared_ptr<const Descriptor> descriptor() const { return descriptor_; }
  /// Throws InputError.
  void append(std::string_view bytes) const;

 private:
  [[noreturn]] void fail() const;

  std::string original_;
  std::string path_;
  std::shared_ptr<const Descriptor> descriptor_;
};

/// Throws InputError, with the cause that `errno` holds.
[[noreturn]] void failToOpen(const std::string& path);

}  // namespace meander::io
