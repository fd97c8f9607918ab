#pragma once

#include "core/io/formats/format.hpp"

namespace meander::io {

/// Makes the one frame of a file from all its bytes. The cursor words the errors.
using ReadVolume = Frame (*)(const Cursor& cursor, std::string_view bytes, const ReadSettings& settings);

template <ReadVolume Read>
class VolumeReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) override { cursor.skipToEnd(); }
  Frame parse(Cursor& cursor, std::size_t) override {
    return Read(cursor, cursor.peek(Cursor::kUnbounded), settings());
  }
};

template <ReadVolume Read>
constexpr Format volumeFormat(std::string_view name, std::string_view title, std::string_view patterns,
                              bool (*recognises)(std::string_view)) {
  return {.name = name,
          .title = title,
          .patterns = patterns,
          .recognises = recognises,
          .makeReader = makeReader<VolumeReader<Read>>,
          .binary = true,
          .isVolume = true};
}

}  // namespace meander::io
