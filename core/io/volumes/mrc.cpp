#include <fmt/format.h>

#include <cmath>

#include "core/io/volumes/stored_voxels.hpp"
#include "core/io/volumes/volume_reader.hpp"
#include "core/model/rounding.hpp"

namespace meander::io {
namespace {

/// The header of MRC2014 and CCP4: 256 words. ITK's reader of it knows neither half precision nor the order of axes.
class MrcHeader {
 public:
  static constexpr std::size_t kBytes = 1024;

  /// Where the fields start, in words.
  enum Field {
    Lengths = 0,
    Mode = 3,
    Sampling = 7,
    CellLengths = 10,
    CellAngles = 13,
    Axes = 16,
    Lowest = 19,
    Highest = 20,
    SpaceGroup = 22,
    ExtensionBytes = 23,
    ImodStamp = 38,
    ImodFlags = 39,
    Signature = 52
  };

  /// Old writers leave out the signature and the byte order's stamp, so the order is the one that makes sense.
  static std::optional<MrcHeader> of(std::string_view bytes) {
    if (bytes.size() < kBytes) return std::nullopt;
    for (const bool swapped : {false, true}) {
      if (const MrcHeader header(bytes, swapped); header.makesSense()) return header;
    }
    return std::nullopt;
  }

  bool swapped() const { return swapped_; }
  std::int64_t integer(Field field, int k = 0) const {
    return static_cast<std::int64_t>(wordAs(SampleType::Kind::Signed, field + k));
  }
  double real(Field field, int k = 0) const { return wordAs(SampleType::Kind::Real, field + k); }
  /// MAPC, MAPR and MAPS, if they are 1, 2 and 3 in any order.
  std::optional<std::array<int, 3>> axes() const {
    std::array<int, 3> axes{};
    for (int k = 0; k < 3; ++k) axes[k] = static_cast<int>(std::clamp<std::int64_t>(integer(Axes, k), 0, 4)) - 1;
    if (!std::ranges::is_permutation(axes, std::array{0, 1, 2})) return std::nullopt;
    return axes;
  }

 private:
  MrcHeader(std::string_view bytes, bool swapped) : bytes_(bytes), swapped_(swapped) {}

  double wordAs(SampleType::Kind kind, int index) const {
    return SampleType{kind, 32, swapped_}.valueAt(&bytes_[std::size_t{4} * index], 0);
  }

  bool makesSense() const {
    for (int k = 0; k < 3; ++k) {
      if (integer(Lengths, k) < 1 || integer(Lengths, k) >= 1 << 24) return false;
    }
    const bool isSigned = bytes_.substr(std::size_t{4} * Signature).starts_with("MAP");
    const bool lacksAxes = integer(Axes, 0) == 0 && integer(Axes, 1) == 0 && integer(Axes, 2) == 0;
    return integer(Mode) >= 0 && integer(Mode) <= 101 && (axes() || (isSigned && lacksAxes));
  }

  std::string_view bytes_;
  bool swapped_;
};

/// The standard's bytes are signed. IMOD says which its own are, and other writers' highest value gives them away.
bool hasSignedBytes(const MrcHeader& mrc) {
  constexpr std::int64_t kImodStamp = 1146047817;
  if (mrc.integer(MrcHeader::ImodStamp) == kImodStamp) return (mrc.integer(MrcHeader::ImodFlags) & 1) != 0;
  return !(mrc.real(MrcHeader::Lowest) >= 0 && mrc.real(MrcHeader::Highest) > 127);
}

SampleType mrcSampleType(const Cursor& cursor, const MrcHeader& mrc) {
  using enum SampleType::Kind;
  switch (const std::int64_t mode = mrc.integer(MrcHeader::Mode)) {
    case 0:
      return {hasSignedBytes(mrc) ? Signed : Unsigned, 8};
    case 1:
      return {Signed, 16, mrc.swapped()};
    case 2:
      return {Real, 32, mrc.swapped()};
    case 6:
      return {Unsigned, 16, mrc.swapped()};
    case 12:
      return {Real, 16, mrc.swapped()};
    default:
      throw InputError(cursor.located(
          0,
          fmt::format("expected mode 0, 1, 2, 6 or 12, which have one real number to a voxel, found mode {}", mode)));
  }
}

Frame readMrc(const Cursor& cursor, std::string_view bytes, const ReadSettings&) {
  const auto mrc = MrcHeader::of(bytes);
  if (!mrc || mrc->integer(MrcHeader::ExtensionBytes) < 0)
    throw InputError(cursor.located(0, "the MRC header is damaged or cut off"));
  VolumeHeader header{.type = mrcSampleType(cursor, *mrc), .axes = mrc->axes().value_or(std::array{0, 1, 2})};
  for (int k = 0; k < 3; ++k) {
    header.lengths[k] = mrc->integer(MrcHeader::Lengths, k);
    if (const auto intervals = static_cast<double>(mrc->integer(MrcHeader::Sampling, k)); intervals > 0)
      header.edges[k] = voxelEdge(roundToDigits(mrc->real(MrcHeader::CellLengths, k) / intervals, 6), "Å");
    const double angle = mrc->real(MrcHeader::CellAngles, k);
    header.skewed = header.skewed || (angle > 0 && std::abs(angle - 90) > 0.05);
  }
  const bool isVolumeStack = mrc->integer(MrcHeader::SpaceGroup) > 400 && mrc->integer(MrcHeader::SpaceGroup) <= 630;
  if (isVolumeStack && header.lengths[2] > mrc->integer(MrcHeader::Sampling, 2))
    throw InputError(cursor.located(0, "the file is a stack of several volumes; save one volume to a file"));
  header.axisWords = fmt::format("Columns are {}, rows {} and sections {}", axisName(header.axes[0]),
                                 axisName(header.axes[1]), axisName(header.axes[2]));
  return readStoredVoxels(cursor, header, {.skippedBytes = mrc->integer(MrcHeader::ExtensionBytes)},
                          bytes.substr(MrcHeader::kBytes));
}

bool looksLikeMrc(std::string_view head) { return MrcHeader::of(head).has_value(); }

}  // namespace

const Format kMrc = volumeFormat<readMrc>("mrc", "MRC or CCP4 map", "*.mrc *.map *.rec *.ccp4", looksLikeMrc);

}  // namespace meander::io
