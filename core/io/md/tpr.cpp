#include "core/io/formats/format.hpp"
#include "core/io/md/chemfiles.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/io/parsing/binary.hpp"

namespace meander::io {
namespace {

/// The layouts that chemfiles knows: from GROMACS 4.0 to 2024.
constexpr std::int32_t kOldestTprVersion = 58;
constexpr std::int32_t kNewestTprVersion = 133;

std::string_view tprString(const BinaryFields& fields) {
  fields.next<std::int32_t>("the length of a text");
  const std::size_t length = fields.within(0, 4096, "the length of a text");
  return fields.cursor.bytes((length + 3) / 4 * 4, "a text").substr(0, length);
}

void checkTprHeader(Cursor& cursor) {
  const BinaryFields fields{cursor, std::endian::big};
  const std::size_t fileBytes = cursor.peek(Cursor::kUnbounded).size();
  const std::string_view writer = tprString(fields);
  fields.within(4, 8, "the precision");
  const std::int32_t version = fields.next<std::int32_t>("the version");
  if (version < kOldestTprVersion || version > kNewestTprVersion) {
    throw InputError(cursor.located(
        0, fmt::format("TPR files of GROMACS 4.0 to 2024 are read, but this one is of {}; 'gmx editconf -f FILE.tpr -o "
                       "FILE.gro' writes its atoms", excerpt(writer))));
  }
  if (version >= 77 && version <= 79) tprString(fields);
  fields.next<std::int32_t>("the generation");
  if (version >= 81) tprString(fields);
  const auto mostAtoms = static_cast<std::int32_t>(std::min<std::size_t>(fileBytes / (3 * sizeof(float)), 1 << 30));
  fields.within(0, mostAtoms, "a number of atoms that the file can hold");
}

class TprReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t) override { cursor.skipToEnd(); }

  Frame parse(Cursor& cursor, std::size_t) override {
    const std::string_view bytes = cursor.peek(Cursor::kUnbounded);
    checkTprHeader(cursor);
    Frame frame = decodeWithChemfiles(cursor, {"TPR", "nm", true}, {bytes});
    assignElements(frame);
    return frame;
  }
};

bool looksLikeTpr(std::string_view head) {
  return head.size() > 16 && head.starts_with(std::string_view("\0\0\0", 3)) && head.substr(8, 8) == "VERSION ";
}

}  // namespace

const Format kTpr{"tpr", "GROMACS TPR", "*.tpr", looksLikeTpr, makeReader<TprReader>, true};

}  // namespace meander::io
