#include "core/io/formats/format.hpp"
#include "core/io/limits.hpp"
#include "core/io/md/chemfiles.hpp"
#include "core/io/parsing/binary.hpp"

namespace meander::io {
namespace {

constexpr std::size_t kDcdControlBytes = 84;

/// A DCD file is a row of Fortran records: each stands between two copies of its length.
struct FortranRecords {
  std::endian order;
  bool wideLengths;

  /// The next record, which must have `length` bytes if that is given.
  std::string_view next(Cursor& cursor, std::optional<std::int64_t> length, std::string_view what) const {
    const BinaryFields fields{cursor, order};
    const std::string label = fmt::format("the length of {}", what);
    const auto marker = [&](std::int64_t least, std::int64_t most) -> std::int64_t {
      if (wideLengths) return fields.within(least, most, label);
      return fields.within(static_cast<std::int32_t>(least), static_cast<std::int32_t>(most), label);
    };
    const std::int64_t size = marker(length.value_or(0), length.value_or(kMebibyte));
    const std::uint64_t begin = cursor.place().offset;
    cursor.bytes(size, what);
    marker(size, size);
    return cursor.between(begin, begin + size);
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
    const std::uint64_t begin = cursor.place().offset;
    if (index == 0) readHeader(cursor);
    const std::uint64_t headerEnd = cursor.place().offset;
    if (hasCell_) records_.next(cursor, 6 * sizeof(double), "the cell");
    for (int axis = 0; axis < dimensions_; ++axis)
      records_.next(cursor, sizeof(float) * (index == 0 ? atoms_ : atoms_ - fixedAtoms_), "the positions");
    if (index == 0) preamble_ = cursor.between(begin, fixedAtoms_ > 0 ? cursor.place().offset : headerEnd);
  }

  Frame parse(Cursor& cursor, std::size_t index) override {
    const std::string_view preamble = index > 0 ? std::string_view(preamble_) : std::string_view();
    Frame frame = decodeWithChemfiles(cursor, {"DCD", "Å"}, {preamble, cursor.peek(Cursor::kUnbounded)},
                                      index > 0 && fixedAtoms_ > 0 ? 1 : 0);
    if (stride_ > 0) frame.timestep = firstStep_ + stride_ * static_cast<std::int64_t>(index);
    return frame;
  }

  bool hasMore(Cursor& cursor) override { return !cursor.atEnd(); }

 private:
  void readHeader(Cursor& cursor) {
    const auto records = findDcdRecords(cursor.peek(12));
    if (!records) throw InputError(cursor.located(0, "expected the header of a DCD file"));
    records_ = *records;
    const std::string control(records_.next(cursor, kDcdControlBytes, "the header"));
    const auto integerIn = [&](std::string_view bytes, std::size_t place) {
      return loadNumber<std::int32_t>(bytes.substr(4 * place), records_.order);
    };
    firstStep_ = integerIn(control, 2);
    stride_ = integerIn(control, 3);
    fixedAtoms_ = integerIn(control, 9);
    // X-PLOR's files have no version, and neither a cell nor a fourth dimension.
    const bool isCharmm = static_cast<std::uint8_t>(integerIn(control, 20)) != 0;
    hasCell_ = isCharmm && integerIn(control, 11) != 0;
    dimensions_ = isCharmm && integerIn(control, 12) == 1 ? 4 : 3;

    const std::string_view title = records_.next(cursor, std::nullopt, "the title");
    if (title.size() % 80 == 4 && integerIn(title, 0) != std::ssize(title) / 80)
      throw InputError(cursor.located(0, "the title does not have the number of lines that it declares"));
    atoms_ = integerIn(records_.next(cursor, sizeof(std::int32_t), "the number of atoms"), 0);
    if (atoms_ < 1 || atoms_ > kMaxAtoms / 4 || fixedAtoms_ < 0 || fixedAtoms_ >= atoms_) {
      throw InputError(cursor.located(0, fmt::format("its header declares {} atoms, {} of them fixed", atoms_, fixedAtoms_)));
    }
    if (fixedAtoms_ == 0) return;
    const std::string_view free = records_.next(cursor, sizeof(std::int32_t) * (atoms_ - fixedAtoms_), "the free atoms");
    for (std::int64_t k = 0, previous = 0; k < atoms_ - fixedAtoms_; ++k) {
      const std::int64_t atom = integerIn(free, k);
      if (atom <= previous || atom > atoms_) throw InputError(cursor.located(0, "the list of free atoms is damaged"));
      previous = atom;
    }
  }

  FortranRecords records_{};
  std::int64_t firstStep_ = 0;
  std::int64_t stride_ = 0;
  std::int64_t atoms_ = 0;
  std::int64_t fixedAtoms_ = 0;  ///< Only the first frame holds their positions.
  bool hasCell_ = false;
  int dimensions_ = 3;
  std::string preamble_;  ///< What a later frame needs before it: the header and, with fixed atoms, the first frame.
};

bool looksLikeDcd(std::string_view head) { return findDcdRecords(head).has_value(); }

}  // namespace

const Format kDcd{"dcd", "CHARMM, NAMD or LAMMPS DCD", "*.dcd", looksLikeDcd, makeReader<DcdReader>, true};

}  // namespace meander::io
