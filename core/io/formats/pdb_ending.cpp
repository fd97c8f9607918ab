#include "core/io/formats/pdb_ending.hpp"

#include "core/io/limits.hpp"
#include "core/io/parsing/text.hpp"

namespace meander::io {
namespace {

/// Holds the CONECT records of as many atoms as five digits can number.
constexpr std::size_t kPdbEndingBytes = 16 * kMebibyte;

PdbEnding findPdbEnding(ByteSource& source, const Progress& progress) {
  std::uint64_t begin = 0;
  while (source.view(begin, 2 * kPdbEndingBytes, progress).size() == 2 * kPdbEndingBytes) begin += kPdbEndingBytes;
  const std::string_view text = source.view(begin, 2 * kPdbEndingBytes, progress);
  std::size_t start = text.size();
  while (start > 0) {
    const std::size_t lineStart = text.substr(0, start - 1).rfind('\n') + 1;
    if (isPdbAtom(text.substr(lineStart))) break;
    start = lineStart;
  }

  PdbEnding ending{begin + start};
  bool afterModels = false;
  for (std::string_view rest = text.substr(start); !rest.empty();) {
    const std::string_view line = popLine(rest);
    if (isBlank(line)) continue;
    if (line.starts_with("MODEL")) return {ending.offset, ending.bonds};
    afterModels = afterModels || line.starts_with("ENDMDL");
    if (afterModels && line.starts_with("CONECT")) ending.bonds.append(line).push_back('\n');
    if (line.starts_with("CRYST1")) ending.cell = line;
    ending.isClosed = trimmed(line) == "END";
  }
  return ending;
}

}  // namespace

PdbEnding readPdbEnding(ByteSource& source, const Progress& progress) {
  try {
    return findPdbEnding(source, progress);
  } catch (const InputError&) {
    return {};  // The frames before the damage can still be read, and indexing reports it.
  } catch (const LimitError&) {
    return {};
  }
}

}  // namespace meander::io
