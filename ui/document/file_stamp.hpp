#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace meander {

/// Tells whether a sample's files have changed, and whether they have only been added to.
class FileStamp {
 public:
  FileStamp() = default;
  /// Of the files that these files, folders and patterns stand for now. One that cannot be read is left out.
  explicit FileStamp(const std::vector<std::string>& words);

  /// By the files' names, sizes and times.
  bool operator==(const FileStamp& other) const { return files_ == other.files_; }
  /// True if all that `earlier` held is still there and comes first: its last file may have grown, and others follow.
  /// The files must still be as in this stamp, or have grown further.
  bool continues(const FileStamp& earlier) const;

 private:
  struct File {
    std::string path;
    std::int64_t size = 0;
    std::int64_t nanoseconds = 0;  ///< When it was last written.

    bool operator==(const File&) const = default;
  };

  std::vector<File> files_;  ///< In the order of a series.
  std::size_t tail_ = 0;     ///< A hash of how the last file ends.
};

}  // namespace meander
