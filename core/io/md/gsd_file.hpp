#pragma once

#include <map>

#include "core/io/parsing/cursor.hpp"
#include "core/io/parsing/samples.hpp"

namespace meander::io {

inline constexpr std::string_view kGsdMagic = "\xdf\x65\xdf\x65\xdf\x65\xdf\x65";

/// The index of a GSD file, versions 1 and 2: named matrices, in frames.
class GsdFile {
 public:
  struct Chunk {
    std::uint64_t frame = 0;
    std::uint64_t rows = 0;
    std::uint64_t columns = 0;
    std::uint64_t offset = 0;
    SampleType type;
  };

  GsdFile() = default;
  /// Indexes the chunks of these names. Throws InputError.
  GsdFile(Cursor& cursor, std::span<const std::string_view> names);

  const std::string& schema() const { return schema_; }
  std::uint64_t frameCount() const { return frameCount_; }
  /// Null if the frame has none of that name.
  const Chunk* find(std::string_view name, std::uint64_t frame) const;
  /// Throws CutOff unless the file holds them. The view lasts until the cursor's source is read again.
  static std::string_view bytesOf(const Cursor& cursor, const Chunk& chunk);

 private:
  std::string schema_;
  std::uint64_t frameCount_ = 0;
  std::map<std::string, std::vector<Chunk>, std::less<>> chunks_;  ///< In the order of frames.
};

}  // namespace meander::io
