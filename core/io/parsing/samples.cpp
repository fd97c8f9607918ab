#include "core/io/parsing/samples.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>

namespace meander::io {
namespace {

constexpr int kLongDoubleBits = 8 * sizeof(long double);

std::uint64_t sampleBits(const SampleType& type, const char* samples, std::size_t index) {
  const auto byteAt = [&](std::size_t place) { return std::uint64_t{static_cast<unsigned char>(samples[place])}; };
  std::uint64_t word = 0;
  if (type.bits % 8 != 0) {
    for (std::size_t bit = index * type.bits; bit < (index + 1) * type.bits; ++bit)
      word = word << 1 | (byteAt(bit / 8) >> (7 - bit % 8) & 1);
    return word;
  }
  const int size = type.bits / 8;
  const bool highestFirst = (std::endian::native == std::endian::big) != type.swapped;
  for (int k = 0; k < size; ++k) word = word << 8 | byteAt(index * size + (highestFirst ? k : size - 1 - k));
  return word;
}

/// IEEE 754 binary16.
double halfPrecision(std::uint64_t word) {
  const auto exponent = static_cast<int>(word >> 10 & 31);
  const auto fraction = static_cast<double>(word & 1023);
  double size = exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(fraction + 1024, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? HUGE_VAL : std::numeric_limits<double>::quiet_NaN();
  return word >> 15 != 0 ? -size : size;
}

double longDouble(const char* sample, bool swapped) {
  std::array<char, sizeof(long double)> bytes{};
  std::copy_n(sample, bytes.size(), bytes.begin());
  if (swapped) std::ranges::reverse(bytes);
  long double value = 0;
  std::memcpy(&value, bytes.data(), bytes.size());
  return static_cast<double>(value);
}

}  // namespace

bool SampleType::isReadable() const {
  if (kind != Kind::Real) return bits >= 1 && bits <= 64;
  return bits == 16 || bits == 32 || bits == 64 || bits == kLongDoubleBits;
}

double SampleType::valueAt(const char* samples, std::size_t index) const {
  if (bits > 64) return longDouble(samples + bytesOf(index), swapped);
  const std::uint64_t word = sampleBits(*this, samples, index);
  if (kind == Kind::Unsigned) return static_cast<double>(word);
  if (kind == Kind::Signed) return static_cast<double>(static_cast<std::int64_t>(word << (64 - bits)) >> (64 - bits));
  if (bits == 16) return halfPrecision(word);
  return bits == 32 ? std::bit_cast<float>(static_cast<std::uint32_t>(word)) : std::bit_cast<double>(word);
}

}  // namespace meander::io
