#pragma once

#include <functional>
#include <map>
#include <span>

#include "core/io/parsing/voxels.hpp"

namespace meander::io {

/// How a 2D image stores its pixels.
struct PixelLayout {
  std::uint32_t width = 0;
  std::uint32_t height = 0;
  SampleType type;
  int channels = 1;  ///< Grey; grey and alpha; RGB; or RGB and alpha.

  bool operator==(const PixelLayout&) const = default;
  std::size_t pixels() const { return std::size_t{width} * height; }
  std::size_t rowBytes() const { return type.bytesOf(std::size_t{width} * channels); }
  /// Such as "20 × 30 pixels of 8-bit unsigned integers".
  std::string words() const;
};

/// Takes `count` pixels of one row, the first of which is pixel `index` of its image.
using PixelSink = std::function<void(const char* pixels, std::size_t count, std::size_t index)>;

/// Red, green and blue.
using Colour = std::array<std::uint16_t, 3>;

/// The colours, of 16 bits, that the values of a single channel stand for. Empty: black rising to white.
using Palette = std::vector<Colour>;

/// Makes a volume of images. Images of one channel and one type give their stored values. Others go by colour: a grey
/// gives its grey value, unless there are real colours, in which case all colours are numbered.
class ImageStacker {
 public:
  /// `layouts` are those of all the images; `palettesDiffer` rules out the stored values. The cursor words the errors,
  /// and outlives the object.
  ImageStacker(const Cursor& cursor, std::span<const PixelLayout> layouts, std::int64_t depth,
               bool palettesDiffer = false);

  /// For the pixels of image `z`. Images come in order.
  PixelSink sinkFor(std::size_t z, const PixelLayout& layout, Palette palette = {});
  /// After the last image. Colours can be numbered only once all are known, so they take a second pass.
  bool startSecondPass();
  bool usesStoredValues() const { return !byColour_; }
  Frame finish(const Vec3& spacing = {1, 1, 1});

 private:
  Colour colourOf(const PixelLayout& layout, const Palette& palette, const char* pixels, std::size_t index);
  std::uint16_t valueOf(const Colour& colour);
  /// As samples of `kColourValueType`, which hold until the next call.
  const char* valuesOf(const PixelLayout& layout, const Palette& palette, const char* pixels, std::size_t count);
  Notice colourNotice() const;

  const Cursor& cursor_;
  Triple<int> counts_{};
  bool byColour_;
  int colourBits_ = 8;
  std::optional<ImageBuilder> image_;
  std::map<Colour, std::uint16_t> colours_;  ///< Those seen, and their values.
  bool hasRealColours_ = false;
  bool numbered_ = false;
  std::optional<double> firstAlpha_;
  bool alphaVaries_ = false;
  std::vector<std::uint16_t> row_;
};

/// True for unsigned integers of up to 16 bits.
bool canHoldColour(const SampleType& type);

}  // namespace meander::io
