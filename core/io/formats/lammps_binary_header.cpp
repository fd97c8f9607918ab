#include "core/io/formats/lammps_binary_header.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/io/limits.hpp"

namespace meander::io {
namespace {

/// Keeps the first fault in the header. After one, every value reads as zero.
class HeaderScanner {
 public:
  HeaderScanner(std::string_view bytes, const BinaryLayout& layout, BinaryHeader& header)
      : bytes_(bytes), layout_(layout), header_(header) {}

  std::string_view text(std::size_t length) {
    if (header_.fault.empty() && bytes_.size() - header_.size < length) {
      header_.fault = "cut off: expected the rest of the header, found the end of the file";
      header_.cutOff = true;
    }
    if (!header_.fault.empty()) return {};
    header_.size += length;
    return bytes_.substr(header_.size - length, length);
  }

  template <class T>
  T value(T least, T most, std::string_view what) {
    const std::string_view raw = text(sizeof(T));
    if (raw.empty()) return 0;
    const T found = layout_.load<T>(raw);
    if (found >= least && found <= most) return found;
    header_.fault = fmt::format("expected {}, found {}", what, found);
    return 0;
  }

  std::int64_t count(std::int64_t least, std::int64_t most, std::string_view what) {
    if (layout_.wideCounts) return value(least, most, what);
    return value(static_cast<std::int32_t>(least), static_cast<std::int32_t>(std::min(most, kMaxAtomsInFile)), what);
  }
  double real(std::string_view what) { return value(-1e300, 1e300, what); }
  std::string_view countedText() { return text(value<std::int32_t>(0, kMaxLineBytes, "the length of a text")); }

 private:
  std::string_view bytes_;
  const BinaryLayout& layout_;
  BinaryHeader& header_;
};

void scanBinaryBox(HeaderScanner& scanner, const BinaryLayout& layout, BinaryHeader& header) {
  const int shape = scanner.value(0, 2, "a triclinic flag of 0, 1 or 2");
  for (int face = 0; face < 6 && layout.boundaryCodes; ++face) {
    // The codes stand for p, f, s and m.
    const auto code = scanner.value(0, 3, "a boundary code from 0 to 3");
    if (code != 0) header.periodic[face / 2] = false;
    header.shrinkWrapped[face / 2][face % 2] = code >= 2;
  }
  const auto real = [&] { return scanner.real("a finite box"); };
  if (shape == 2) {
    Cell& cell = header.generalCell.emplace();
    for (Vec3* part : {&cell.vectors.x, &cell.vectors.y, &cell.vectors.z, &cell.origin})
      *part = {real(), real(), real()};
    return;
  }
  for (int axis = 0; axis < 3; ++axis) {
    header.bounds.low[axis] = real();
    header.bounds.high[axis] = real();
  }
  if (shape == 1) {
    for (double* tilt : {&header.bounds.xy, &header.bounds.xz, &header.bounds.yz}) *tilt = real();
  }
}

/// An old header has no signature, so its values have to vouch for it.
bool isBelievable(const BinaryHeader& header, const BinaryLayout& layout, std::string_view head) {
  if (!header.magic.empty()) return true;
  const Vec3 size = header.bounds.high - header.bounds.low;
  if (!header.fault.empty() || header.generalCell || std::min(size.x, size.y) < 1e-100) return false;
  if (head.size() < header.size + sizeof(std::int32_t)) return true;
  const auto values = layout.load<std::int32_t>(head.substr(header.size));
  return values >= 0 && values % header.columnCount == 0 && values / header.columnCount <= header.atomCount;
}

}  // namespace

BinaryHeader readBinaryHeader(std::string_view bytes, const BinaryLayout& layout) {
  constexpr std::int64_t kLastStep = std::numeric_limits<std::int64_t>::max();
  BinaryHeader header;
  HeaderScanner scanner(bytes, layout, header);
  int revision = 0;
  header.step = scanner.count(-32, kLastStep, "a timestep");
  if (header.step < 0) {
    const std::string_view name = scanner.text(-header.step);
    if (header.fault.empty() && !name.starts_with("DUMP")) header.fault = "expected DUMPCUSTOM, found " + excerpt(name);
    if (header.fault.empty()) header.magic = bytes.substr(0, header.size);
    scanner.value(1, 1, "the byte order mark 1");
    revision = scanner.value(1, 2, "revision 1 or 2");
    header.step = scanner.count(0, kLastStep, "a timestep");
  }
  header.atomCount = scanner.count(0, kMaxAtomsInFile, "a number of atoms within the limit");
  scanBinaryBox(scanner, layout, header);
  header.columnCount = scanner.value<std::int32_t>(1, kMaxColumns, "a number of columns within the limit");
  if (revision == 2) {
    header.units = scanner.countedText();
    if (scanner.value<std::uint8_t>(0, 1, "a time flag of 0 or 1") == 1) header.time = scanner.real("a finite time");
    header.columnNames = scanner.countedText();
  }
  header.chunkCount = scanner.value(1, 1 << 24, "a number of chunks");
  return header;
}

std::optional<BinaryLayout> findBinaryLayout(std::string_view head) {
  for (const bool boundaryCodes : {true, false}) {
    for (const bool wideCounts : {true, false}) {
      for (const std::endian order : {std::endian::little, std::endian::big}) {
        const BinaryLayout layout{order, wideCounts, boundaryCodes};
        if (isBelievable(readBinaryHeader(head, layout), layout, head)) return layout;
      }
    }
  }
  return std::nullopt;
}

}  // namespace meander::io
