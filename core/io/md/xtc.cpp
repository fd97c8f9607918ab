#include "core/io/formats/format.hpp"
#include "core/io/limits.hpp"
#include "core/io/md/chemfiles.hpp"
#include "core/io/parsing/binary.hpp"

namespace meander::io {
namespace {

constexpr std::int32_t kXtcMagic = 1995;
constexpr std::int32_t kMostInt = std::numeric_limits<std::int32_t>::max();
/// The bits of a small step between neighbours, which adapt from atom to atom.
constexpr int kFewestStepBits = 9;
constexpr int kMostStepBits = 72;

struct XtcFrame {
  std::int32_t step = 0;
  float time = 0;  ///< In ps.
  std::int32_t atoms = 0;
  int positionBits = 0;  ///< Of an atom that is stored whole.
  int stepBits = 0;
  std::string_view packed;  ///< Empty for up to nine atoms, which are plain numbers.
};

/// Three integers below `sizes` are packed as the digits of one number, unless that would overflow.
int bitsOfPosition(const std::array<std::uint64_t, 3>& sizes) {
  constexpr std::uint64_t kLargestDigit = 0xffffff;
  if (std::ranges::max(sizes) > kLargestDigit)
    return static_cast<int>(std::bit_width(sizes[0]) + std::bit_width(sizes[1]) + std::bit_width(sizes[2]));
  // The product has up to 72 bits.
  const std::uint64_t area = sizes[0] * sizes[1];
  const std::uint64_t high = (area >> 8) * sizes[2] + ((area & 0xff) * sizes[2] >> 8);
  return static_cast<int>(high != 0 ? std::bit_width(high) + 8 : std::bit_width(area * sizes[2]));
}

XtcFrame scanXtcFrame(Cursor& cursor) {
  const BinaryFields fields{cursor, std::endian::big};
  XtcFrame frame;
  fields.expect(kXtcMagic, "the number 1995 that opens an XTC frame");
  frame.atoms = fields.within(0, kMostInt, "the number of atoms");
  cursor.step = frame.step = fields.next<std::int32_t>("the step");
  frame.time = fields.next<float>("the time");
  cursor.bytes(9 * sizeof(float), "the box");
  fields.expect(frame.atoms, "the number of atoms again");
  if (frame.atoms <= 9) {
    cursor.bytes(3 * sizeof(float) * frame.atoms, "the positions");
    return frame;
  }
  fields.within(1e-10F, 1e10F, "the precision");
  std::array<std::int32_t, 3> lowest{};
  for (std::int32_t& coordinate : lowest) coordinate = fields.within(-kMostInt / 2, kMostInt / 2, "a lowest coordinate");
  std::array<std::uint64_t, 3> sizes{};
  for (int axis = 0; axis < 3; ++axis)
    sizes[axis] = fields.within(lowest[axis], kMostInt / 2, "a highest coordinate") - lowest[axis] + 1;
  frame.positionBits = bitsOfPosition(sizes);
  frame.stepBits = fields.within(kFewestStepBits, kMostStepBits, "the bits of a step");
  // An atom takes two bits or more.
  const std::size_t length = fields.within(frame.atoms / 4, kMostInt - 3, "the length of the packed positions");
  frame.packed = cursor.bytes((length + 3) / 4 * 4, "the packed positions").substr(0, length);
  return frame;
}

/// Follows the lengths in the bit stream. A decoder would overrun its arrays on one that does not hold its atoms, or
/// give wrong positions without a word.
bool isSoundBitStream(const XtcFrame& frame) {
  const std::uint64_t end = 8 * frame.packed.size();
  std::uint64_t place = 0;
  const auto takeBits = [&](int count) {
    int value = 0;
    for (; count > 0; --count, ++place)
      value = value << 1 | (place < end ? frame.packed[place / 8] >> (7 - place % 8) & 1 : 0);
    return value;
  };
  int stepBits = frame.stepBits;
  int run = 0;  // Atoms stored as steps behind each whole one.
  std::int64_t atoms = 0;
  while (atoms < frame.atoms && place < end) {
    place += frame.positionBits;
    int change = 0;
    if (takeBits(1) == 1) {
      const int code = takeBits(5);
      run = code / 3;
      change = code % 3 - 1;
    }
    place += static_cast<std::uint64_t>(run) * stepBits;
    atoms += 1 + run;
    stepBits += change;
    if (stepBits < kFewestStepBits || stepBits > kMostStepBits) return false;
  }
  return atoms == frame.atoms && place <= end && place + 8 > end;
}

class XtcReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t index) override {
    if (index == 0) signature_ = cursor.peek(8);
    const std::uint64_t begin = cursor.place().offset;
    scanXtcFrame(cursor);
    // A frame that was broken off reaches into what a restarted run appended.
    if (signature_.starts_with(cursor.peek(signature_.size()))) return;
    if (cursor.between(begin + 1, cursor.place().offset).find(signature_) != std::string_view::npos)
      throw InputError(cursor.located(0, "cut off: the frame's data does not end where the next frame begins"));
  }

  Frame parse(Cursor& cursor, std::size_t) override {
    const std::string_view bytes = cursor.peek(Cursor::kUnbounded);
    const XtcFrame scanned = scanXtcFrame(cursor);
    if (scanned.atoms > 9 && !isSoundBitStream(scanned))
      throw InputError(cursor.located(0, "the packed positions are damaged"));
    Frame frame = decodeWithChemfiles(cursor, {"XTC", "nm"}, {bytes});
    frame.timestep = scanned.step;
    if (std::isfinite(scanned.time)) frame.time = scanned.time;
    return frame;
  }

  bool resynchronise(Cursor& cursor) override { return skipToSignature(cursor, signature_); }

 private:
  std::string signature_;  ///< The magic number and the number of atoms.
};

bool looksLikeXtc(std::string_view head) {
  return head.size() >= 4 && loadNumber<std::int32_t>(head, std::endian::big) == kXtcMagic;
}

}  // namespace

const Format kXtc{"xtc", "GROMACS XTC", "*.xtc", looksLikeXtc, makeReader<XtcReader>, true};

}  // namespace meander::io
