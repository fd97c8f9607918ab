#include "core/io/volumes/png_file.hpp"
#include "core/io/volumes/volume_reader.hpp"

namespace meander::io {
namespace {

Frame readPng(const Cursor& cursor, std::string_view bytes, const ReadSettings&) {
  const PixelLayout layout = PngFile(cursor, bytes).layout();
  ImageStacker stacker(cursor, {&layout, 1}, 1);
  do {
    PngFile(cursor, bytes).decode(stacker.sinkFor(0, layout));
  } while (stacker.startSecondPass());
  Frame frame = stacker.finish();
  noteAxes(frame, "The image's columns are x and its rows y");
  return frame;
}

bool looksLikePng(std::string_view head) { return head.starts_with(kPngMagic); }

}  // namespace

const Format kPng = volumeFormat<readPng>("png", "PNG image", "*.png", looksLikePng);

}  // namespace meander::io
