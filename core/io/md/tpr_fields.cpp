#include "core/io/md/tpr_fields.hpp"

namespace meander::io {
namespace {

/// GROMACS reads no longer line of a topology.
constexpr std::uint32_t kLongestTprText = 4096;

template <class Real>
double finiteTprReal(const TprFields& fields, std::string_view what) {
  return fields.within(std::numeric_limits<Real>::lowest(), std::numeric_limits<Real>::max(), what);
}

}  // namespace

double TprFields::real(std::string_view what) const {
  return realBytes == sizeof(float) ? finiteTprReal<float>(*this, what) : finiteTprReal<double>(*this, what);
}

bool TprFields::flag(std::string_view what) const {
  // GROMACS 2018 writes 128 for true.
  return cursor.bytes(padded(1), what).find_first_not_of('\0') != std::string_view::npos;
}

std::string_view TprFields::text(std::string_view what) const {
  // Either the size of a C string, or the upper half of a 64-bit length.
  skipIntegers(1, what);
  const std::size_t length = within<std::uint32_t>(0, kLongestTprText, fmt::format("the length of {}", what));
  return cursor.bytes(padded(length), what).substr(0, length);
}

std::int32_t TprFields::index(std::size_t size, std::string_view what) const {
  return within(0, static_cast<std::int32_t>(size) - 1, what);
}

std::size_t TprFields::count(std::size_t itemBytes, std::string_view items) const {
  const std::size_t most = std::min<std::size_t>(bytesLeft() / itemBytes, std::numeric_limits<std::int32_t>::max());
  return within(0, static_cast<std::int32_t>(most), fmt::format("a number of {} that the file can hold", items));
}

}  // namespace meander::io
