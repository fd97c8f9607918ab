#include "core/io/formats/format.hpp"
#include "core/io/limits.hpp"
#include "core/io/md/chemfiles.hpp"
#include "core/io/parsing/binary.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kDcdControlBytes = 84;

/// A DCD file is a row of Fortran records: each stands between two copies of its length.
struct FortranRecords {
  std::endian order = std::endian::little;
  bool wideLengths = false;

  /// The next record, which must have `length` bytes.
  std::string_view next(Cursor& cursor, std::int64_t length, std::string_view what) const {
    const std::string label = fmt::format("the length of {}", what);
    marker(cursor, length, length, label);
    const std::uint64_t begin = cursor.place().offset;
    cursor.bytes(length, what);
    marker(cursor, length, length, label);
    return cursor.between(begin, begin + length);
  }

  /// Some writers give the title a length that its lines do not have, so their count decides.
  void skipTitle(Cursor& cursor) const {
    constexpr std::size_t kLineBytes = 80;
    std::size_t length = marker(cursor, 0, kMebibyte, "the length of the title");
    if (length % kLineBytes == sizeof(std::int32_t))
      length = kLineBytes * BinaryFields{cursor, order}.within(0, 10'000, "the title's number of lines");
    cursor.bytes(length, "the title");
    marker(cursor, 0, kMebibyte, "the length of the title");
  }

  std::string emptyRecord() const { return std::string(wideLengths ? 16 : 8, '\0'); }

  std::int64_t marker(Cursor& cursor, std::int64_t least, std::int64_t most, std::string_view what) const {
    const BinaryFields fields{cursor, order};
    if (wideLengths) return fields.within(least, most, what);
    return fields.within(static_cast<std::int32_t>(least), static_cast<std::int32_t>(most), what);
  }
};

std::optional<FortranRecords> findDcdRecords(std::string_view head) {
  for (const std::endian order : {std::endian::little, std::endian::big}) {
    if (head.size() < 12) break;
    if (head.substr(4, 4) == "CORD" && loadNumber<std::uint32_t>(head, order) == kDcdControlBytes)
      return FortranRecords{order, false};
    if (head.substr(8, 4) == "CORD" && loadNumber<std::uint64_t>(head, order) == kDcdControlBytes)
      return FortranRecords{order, true};
  }
  return std::nullopt;
}

class DcdReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  /// The header's count of frames is ignored: it is wrong after a crash, and while the file is written.
  void skim(Cursor& cursor, std::size_t index) override {
    if (index == 0) readHeader(cursor);
    const std::uint64_t begin = cursor.place().offset;
    if (hasCell_) records_.next(cursor, 6 * std::int64_t{sizeof(double)}, "the cell");
    for (int axis = 0; axis < dimensions_; ++axis)
      records_.next(cursor, 4 * (index == 0 ? atoms_ : atoms_ - fixedAtoms_), "the positions");
    if (index == 0 && fixedAtoms_ > 0) firstFrame_ = cursor.between(begin, cursor.place().offset);
  }

  Frame parse(Cursor& cursor, std::size_t index) override {
    const std::string_view own = cursor.peek(Cursor::kUnbounded).substr(index == 0 ? headerBytes_ : 0);
    const std::string_view before = index > 0 ? std::string_view(firstFrame_) : std::string_view();
    Frame frame = decodeWithChemfiles(cursor, {"DCD", "Å"}, {header_, before, own}, before.empty() ? 0 : 1);
    if (stride_ > 0) frame.timestep = firstStep_ + stride_ * static_cast<std::int64_t>(index);
    return frame;
  }

  bool hasMore(Cursor& cursor) override { return !cursor.atEnd(); }

 private:
  std::int32_t integerIn(std::string_view record, std::size_t place) const {
    return loadNumber<std::int32_t>(record.substr(4 * place), records_.order);
  }

  void readHeader(Cursor& cursor) {
    const auto records = findDcdRecords(cursor.peek(12));
    if (!records) throw InputError(cursor.located(0, "expected the header of a DCD file"));
    records_ = *records;
    const std::uint64_t begin = cursor.place().offset;
    const std::string control(records_.next(cursor, kDcdControlBytes, "the header"));
    firstStep_ = integerIn(control, 2);
    stride_ = integerIn(control, 3);
    fixedAtoms_ = integerIn(control, 9);
    // X-PLOR's files have no version, and neither a cell nor a fourth dimension.
    const bool isCharmm = static_cast<std::uint8_t>(integerIn(control, 20)) != 0;
    hasCell_ = isCharmm && integerIn(control, 11) != 0;
    dimensions_ = isCharmm && integerIn(control, 12) == 1 ? 4 : 3;

    header_ = std::string(cursor.between(begin, cursor.place().offset)) + records_.emptyRecord();
    records_.skipTitle(cursor);
    const std::uint64_t titleEnd = cursor.place().offset;
    atoms_ = integerIn(records_.next(cursor, sizeof(std::int32_t), "the number of atoms"), 0);
    if (atoms_ < 1 || atoms_ > kMaxAtomsInFile / 4 || fixedAtoms_ < 0 || fixedAtoms_ >= atoms_) {
      throw InputError(
          cursor.located(0, fmt::format("its header declares {} atoms, {} of them fixed", atoms_, fixedAtoms_)));
    }
    if (fixedAtoms_ > 0) checkFreeAtoms(cursor);
    header_ += cursor.between(titleEnd, cursor.place().offset);
    headerBytes_ = cursor.place().offset - begin;
  }

  void checkFreeAtoms(Cursor& cursor) const {
    const std::string_view free = records_.next(cursor, 4 * (atoms_ - fixedAtoms_), "the free atoms");
    for (std::int64_t k = 0, previous = 0; k < atoms_ - fixedAtoms_; ++k) {
      const std::int64_t atom = integerIn(free, k);
      if (atom <= previous || atom > atoms_) throw InputError(cursor.located(0, "the list of free atoms is damaged"));
      previous = atom;
    }
  }

  FortranRecords records_;
  std::int64_t firstStep_ = 0;
  std::int64_t stride_ = 0;
  std::int64_t atoms_ = 0;
  std::int64_t fixedAtoms_ = 0;  ///< Only the first frame holds their positions.
  bool hasCell_ = false;
  int dimensions_ = 3;
  std::size_t headerBytes_ = 0;  ///< In the file.
  std::string header_;           ///< Without its title, to stand before each frame that is decoded.
  std::string firstFrame_;       ///< Kept only for the sake of fixed atoms.
};

bool looksLikeDcd(std::string_view head) { return findDcdRecords(head).has_value(); }

}  // namespace

const Format kDcd{"dcd", "CHARMM, NAMD or LAMMPS DCD", "*.dcd", looksLikeDcd, makeReader<DcdReader>, true};

}  // namespace meander::io
