#include "core/io/volumes/pixels.hpp"

#include <fmt/ranges.h>

#include <cstring>

namespace meander::io {
namespace {

constexpr std::size_t kMostColours = 256;
constexpr std::size_t kMostListedColours = 32;
constexpr SampleType kColourValueType{.bits = 16};

bool needsColours(std::span<const PixelLayout> layouts) {
  return std::ranges::any_of(
      layouts, [&](const PixelLayout& layout) { return layout.channels > 1 || layout.type != layouts[0].type; });
}

/// Keeps white white.
std::uint16_t rescaled(double value, int fromBits, int toBits) {
  const std::uint64_t fromWhite = (1U << fromBits) - 1;
  const std::uint64_t toWhite = (1U << toBits) - 1;
  return static_cast<std::uint16_t>((static_cast<std::uint64_t>(value) * toWhite + fromWhite / 2) / fromWhite);
}

}  // namespace

std::string PixelLayout::words() const {
  constexpr std::array kKinds{"unsigned integers", "signed integers", "real numbers"};
  return fmt::format("{} × {} pixels of {}-bit {}{}", width, height, type.bits, kKinds[static_cast<int>(type.kind)],
                     channels > 1 ? fmt::format(" in {} channels", channels) : "");
}

bool canHoldColour(const SampleType& type) { return type.kind == SampleType::Kind::Unsigned && type.bits <= 16; }

ImageStacker::ImageStacker(const Cursor& cursor, std::span<const PixelLayout> layouts, std::int64_t depth,
                           bool palettesDiffer)
    : cursor_(cursor), byColour_(palettesDiffer || needsColours(layouts)) {
  if (std::ranges::any_of(layouts, [](const PixelLayout& layout) { return layout.type.bits > 8; })) colourBits_ = 16;
  const PixelLayout& first = layouts[0];
  checkedVoxelCount(cursor, {first.width, first.height, depth});
  counts_ = {static_cast<int>(first.width), static_cast<int>(first.height), static_cast<int>(depth)};
  image_.emplace(byColour_ ? kColourValueType : first.type, counts_);
}

PixelSink ImageStacker::sinkFor(std::size_t z, const PixelLayout& layout, Palette palette) {
  const std::size_t begin = z * layout.pixels();
  image_->growTo(begin + layout.pixels());
  return [this, begin, layout, palette = std::move(palette)](const char* pixels, std::size_t count, std::size_t index) {
    image_->add(byColour_ ? valuesOf(layout, palette, pixels, count) : pixels, count,
                [&](const auto* converted, auto* voxels) { std::copy_n(converted, count, voxels + begin + index); });
  };
}

Colour ImageStacker::colourOf(const PixelLayout& layout, const Palette& palette, const char* pixels,
                              std::size_t index) {
  const auto channel = [&](int which) { return layout.type.valueAt(pixels, index * layout.channels + which); };
  if (layout.channels % 2 == 0) {
    const double alpha = rescaled(channel(layout.channels - 1), layout.type.bits, 16);
    if (!firstAlpha_) firstAlpha_ = alpha;
    alphaVaries_ = alphaVaries_ || alpha != *firstAlpha_;
  }
  Colour colour{};
  for (int k = 0; k < 3; ++k) {
    if (palette.empty()) {
      colour[k] = rescaled(channel(layout.channels < 3 ? 0 : k), layout.type.bits, colourBits_);
    } else {
      // Writers widen a palette's 8 bits by 256 or by 257, and the high byte is right for both.
      colour[k] = palette[static_cast<std::size_t>(channel(0))][k] >> (16 - colourBits_);
    }
  }
  return colour;
}

std::uint16_t ImageStacker::valueOf(const Colour& colour) {
  const auto [entry, isNew] = colours_.try_emplace(colour, colour[0]);
  if (!isNew) return entry->second;
  hasRealColours_ = hasRealColours_ || colour[0] != colour[1] || colour[0] != colour[2];
  if (hasRealColours_ && colours_.size() > kMostColours) {
    throw InputError(cursor_.located(
        0, fmt::format("the image has more than {} colours, like a photograph; segment it, or save it as greyscale",
                       kMostColours)));
  }
  return entry->second;
}

const char* ImageStacker::valuesOf(const PixelLayout& layout, const Palette& palette, const char* pixels,
                                   std::size_t count) {
  const bool wholeBytes = layout.type.bits % 8 == 0;
  const std::size_t size = layout.type.bytesOf(layout.channels);
  row_.resize(count);
  for (std::size_t k = 0; k < count; ++k) {
    const bool repeats = k > 0 && wholeBytes && std::memcmp(pixels + k * size, pixels + (k - 1) * size, size) == 0;
    row_[k] = repeats ? row_[k - 1] : valueOf(colourOf(layout, palette, pixels, k));
  }
  return reinterpret_cast<const char*>(row_.data());
}

bool ImageStacker::startSecondPass() {
  if (!hasRealColours_ || numbered_) return false;
  std::uint16_t next = colours_.contains(Colour{}) ? 0 : 1;
  for (auto& [colour, value] : colours_) value = next++;
  image_.emplace(kColourValueType, counts_);
  numbered_ = true;
  return true;
}

Notice ImageStacker::colourNotice() const {
  constexpr auto kTopic = Notice::Topic::File;
  if (!numbered_) {
    return Notice::info(kTopic, fmt::format("Every pixel is grey, and its value runs from 0 for black to {} for white.",
                                            (1 << colourBits_) - 1));
  }
  std::vector<std::string> entries;
  for (const auto& [colour, value] : colours_) {
    if (entries.size() == kMostListedColours) {
      entries.push_back(fmt::format("and {} more in this order", colours_.size() - kMostListedColours));
      break;
    }
    entries.push_back(fmt::format("({}) is {}", fmt::join(colour, ", "), value));
  }
  return Notice::info(kTopic, fmt::format("Each colour (red, green, blue) is a label: {}.", fmt::join(entries, ", ")));
}

Frame ImageStacker::finish(const Vec3& spacing) {
  Frame frame = volumeFrame(image_->finish(), spacing);
  if (byColour_) frame.notices.push_back(colourNotice());
  if (alphaVaries_) {
    frame.notices.push_back(Notice::warning(Notice::Topic::File,
                                            "Some pixels are more transparent than others; only their colours count."));
  }
  return frame;
}

}  // namespace meander::io
