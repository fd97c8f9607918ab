#include "core/io/parsing/image_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <numeric>

#include "core/io/limits.hpp"
#include "core/io/parsing/parallel.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kByteCodes = 256;
constexpr int kHashBits = 12;

/// Calls `work` with a function from a sample's index to its value, which is quick for the usual types.
template <class Work>
void withValues(const SampleType& type, const char* samples, const Work& work) {
  using enum SampleType::Kind;
  const auto native = [&]<class T>(T, SampleType::Kind kind) {
    if (type != SampleType{kind, 8 * sizeof(T)}) return false;
    work([samples](std::size_t index) {
      T value;
      std::memcpy(&value, samples + index * sizeof(T), sizeof(T));
      return static_cast<double>(value);
    });
    return true;
  };
  if (native(std::uint16_t{}, Unsigned) || native(std::int16_t{}, Signed) || native(std::int32_t{}, Signed) ||
      native(std::int64_t{}, Signed) || native(float{}, Real) || native(double{}, Real)) {
    return;
  }
  work([&](std::size_t index) { return type.valueAt(samples, index); });
}

/// An element of two bytes counts up from this value.
double lowestOfTwoBytes(const SampleType& type) { return type.kind == SampleType::Kind::Signed ? -32768 : 0; }

template <class Stored>
Stored storedAs(double value, double lowestInteger) {
  return static_cast<Stored>(std::is_integral_v<Stored> ? value - lowestInteger : value);
}

template <class Stored>
bool convertWide(const SampleType& type, const char* samples, std::size_t count, Stored* stored) {
  const double lowest = lowestOfTwoBytes(type);
  withValues(type, samples, [&](const auto& valueAt) {
    for (std::size_t k = 0; k < count; ++k) stored[k] = storedAs<Stored>(valueAt(k), lowest);
  });
  return true;
}

/// Without voxels, and with the narrowest elements that hold every value of the type.
Image::Voxels wideVoxelsFor(const SampleType& type, std::size_t count) {
  const bool isReal = type.kind == SampleType::Kind::Real;
  Image::Voxels voxels = std::vector<double>();
  if (type.bits <= (isReal ? 32 : 24)) voxels = std::vector<float>();
  if (!isReal && type.bits <= 16) voxels = std::vector<std::uint16_t>();
  const std::size_t each = std::visit([](const auto& stored) { return sizeof(stored[0]); }, voxels);
  if (count * each > maxFrameBytes()) {
    throw LimitError(
        fmt::format("{} voxels of {} bytes would take more than half of this machine's memory", count, each));
  }
  return voxels;
}

void completeTable(const SampleType& type, const ValueCodes& codes, Image& image) {
  image.isSinglePrecision = type.kind == SampleType::Kind::Real && type.bits == 32;
  if (type.bits == 8) {
    for (std::size_t byte = 0; byte < kByteCodes; ++byte) {
      const auto sample = static_cast<char>(byte);
      image.table.push_back(type.valueAt(&sample, 0));
    }
  } else if (std::holds_alternative<std::vector<std::uint8_t>>(image.voxels)) {
    image.table = codes.values();
  } else if (std::holds_alternative<std::vector<std::uint16_t>>(image.voxels)) {
    image.table.resize(kByteCodes * kByteCodes);
    std::iota(image.table.begin(), image.table.end(), lowestOfTwoBytes(type));
  }
}

constexpr std::size_t kTilePlanes = 64;

/// The array has z fastest. Taking several planes of x together, a stretch at a time, keeps both sides in the cache.
template <class Stored>
bool transposePlanes(const SampleType& type, const Triple<int>& counts, const char* samples, std::size_t firstX,
                     std::size_t planes, SampleConverter& converter, Stored* voxels, const Progress& progress) {
  constexpr std::size_t kStretch = 500 / sizeof(Stored);
  const auto [nx, ny, nz] = tripleCast<std::size_t>(counts);
  std::array<std::array<Stored, kStretch>, kTilePlanes> tile;
  for (std::size_t begin = 0; begin < ny * nz; begin += kStretch) {
    progress.throwIfStopped();
    const std::size_t length = std::min(kStretch, ny * nz - begin);
    for (std::size_t k = 0; k < planes; ++k) {
      if (!converter.convert(samples + type.bytesOf((firstX + k) * ny * nz + begin), length, tile[k].data()))
        return false;
    }
    for (std::size_t at = begin; at < begin + length; ++at) {
      Stored* row = voxels + (at % nz * ny + at / nz) * nx + firstX;
      for (std::size_t k = 0; k < planes; ++k) row[k] = tile[k][at - begin];
    }
  }
  return true;
}

}  // namespace

std::optional<std::uint8_t> ValueCodes::codeOf(double value) {
  const std::scoped_lock lock(mutex_);
  const auto isSame = [value](double known) { return known == value || (std::isnan(known) && std::isnan(value)); };
  const std::size_t code = std::ranges::find_if(values_, isSame) - values_.begin();
  if (code == kByteCodes) return std::nullopt;
  if (code == values_.size()) values_.push_back(value);
  return static_cast<std::uint8_t>(code);
}

SampleConverter::SampleConverter(const SampleType& type, ValueCodes& codes)
    : type_(type), codes_(codes), remembered_(type.bits == 8 ? 0 : 1 << kHashBits) {}

bool SampleConverter::convert(const char* samples, std::size_t count, std::uint8_t* stored) {
  if (type_.bits == 8) {
    std::memcpy(stored, samples, count);
    return true;
  }
  bool fits = true;
  withValues(type_, samples, [&, remembered = remembered_.data()](const auto& valueAt) {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    for (std::size_t k = 0; k < count; ++k) {
      const double value = valueAt(k);
      const auto bits = std::bit_cast<std::uint64_t>(value);
      Remembered& known = remembered[(bits ^ bits >> 32) * kGoldenRatio >> (64 - kHashBits)];
      if (known.bits != bits || known.code < 0) {
        const std::optional<std::uint8_t> code = codes_.codeOf(value);
        fits = code.has_value();
        if (!fits) return;
        known = {bits, *code};
      }
      stored[k] = static_cast<std::uint8_t>(known.code);
    }
  });
  return fits;
}

bool SampleConverter::convert(const char* samples, std::size_t count, std::uint16_t* stored) const {
  return convertWide(type_, samples, count, stored);
}

bool SampleConverter::convert(const char* samples, std::size_t count, float* stored) const {
  return convertWide(type_, samples, count, stored);
}

bool SampleConverter::convert(const char* samples, std::size_t count, double* stored) const {
  return convertWide(type_, samples, count, stored);
}

ImageBuilder::ImageBuilder(const SampleType& type, const Triple<int>& counts)
    : type_(type), converter_(type, codes_), image_{counts} {}

void ImageBuilder::growTo(std::size_t voxels) {
  const auto grow = [&](auto& stored) {
    stored.reserve(image_.size());
    if (stored.empty()) resizeLarge(stored, voxels);
    stored.resize(std::max(voxels, stored.size()));
  };
  std::visit(grow, image_.voxels);
}

void ImageBuilder::widen() {
  Image::Voxels wide = wideVoxelsFor(type_, image_.size());
  scratch_ = wide;
  const auto& bytes = std::get<std::vector<std::uint8_t>>(image_.voxels);
  const auto fill = [&]<class Stored>(std::vector<Stored>& stored) {
    stored.reserve(image_.size());
    resizeLarge(stored, bytes.size());
    const double lowest = lowestOfTwoBytes(type_);
    std::ranges::transform(bytes, stored.begin(),
                           [&](std::uint8_t code) { return storedAs<Stored>(codes_.values()[code], lowest); });
  };
  std::visit(fill, wide);
  image_.voxels = std::move(wide);
}

Image ImageBuilder::finish() {
  // A voxel that a reader has left out must still have a value.
  if (codes_.values().empty()) codes_.codeOf(0);
  completeTable(type_, codes_, image_);
  return std::move(image_);
}

Image imageOfArray(const SampleType& type, const Triple<int>& counts, const char* samples, ArrayOrder order,
                   const Progress& progress) {
  Image image{counts};
  ValueCodes codes;
  const bool transposes = order == ArrayOrder::ZFastest;
  // Blocks are made of planes of x where the array is transposed, else of voxels.
  const std::size_t items = transposes ? counts.x : image.size();
  const std::size_t perBlock = transposes ? std::max(kTilePlanes, kMebibyte / (image.size() / counts.x)) : kMebibyte;
  const auto attempt = [&](auto& voxels) {
    resizeLarge(voxels, image.size());
    std::atomic<bool> fits = true;
    const auto convertBlock = [&](std::size_t block) {
      SampleConverter converter(type, codes);
      const std::size_t end = std::min(items, (block + 1) * perBlock);
      const std::size_t step = transposes ? kTilePlanes : perBlock;
      for (std::size_t at = block * perBlock; at < end && fits; at += step) {
        const std::size_t count = std::min(step, end - at);
        const bool done = transposes
                              ? transposePlanes(type, counts, samples, at, count, converter, voxels.data(), progress)
                              : converter.convert(samples + type.bytesOf(at), count, voxels.data() + at);
        if (!done) fits = false;
      }
    };
    forEachBlock((items + perBlock - 1) / perBlock, convertBlock, progress);
    return fits.load();
  };
  while (!std::visit(attempt, image.voxels)) image.voxels = wideVoxelsFor(type, image.size());
  completeTable(type, codes, image);
  return image;
}

}  // namespace meander::io
