#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/model/progress.hpp"

namespace meander::io {

/// A file's bytes, after any decompression. For one thread at a time; the views may be read by many.
class ByteSource {
 public:
  virtual ~ByteSource() = default;
  /// The `length` bytes from `offset`, fewer only at the end. Valid until the next call.
  virtual std::string_view view(std::uint64_t offset, std::size_t length, const Progress& progress) = 0;
  /// The share of the file that lies before `offset`, an offset within the latest view.
  virtual double shareBefore(std::uint64_t offset) const = 0;
  /// Throws InputError if the bytes seen so far can no longer be trusted.
  virtual void verify() const {}
  /// True once a compressed stream has been seen to stop before its end mark.
  virtual bool endsEarly() const { return false; }
  /// True if opening the source's path gives these very bytes.
  virtual bool isFileItself() const { return false; }
};

/// Maps a file, or a copy of what a pipe holds; "-" is standard input. Throws InputError for anything else.
std::unique_ptr<ByteSource> mapFile(const std::string& path, const Progress& progress = {});

/// Unpacks gzip, bzip2, xz and zstd as they are read, and hands any other source back. The views of `packed` must
/// outlive later calls, as those of a mapped file do.
std::unique_ptr<ByteSource> unpacked(std::unique_ptr<ByteSource> packed, const std::string& path);

/// Turns text that opens with UTF-16's byte order mark into UTF-8, in memory, and hands any other source back.
std::unique_ptr<ByteSource> asUtf8(std::unique_ptr<ByteSource> source, const std::string& path,
                                   const Progress& progress);

}  // namespace meander::io
