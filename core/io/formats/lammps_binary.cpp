#include <fmt/format.h>

#include <map>

#include "core/io/formats/format.hpp"
#include "core/io/formats/lammps_binary_header.hpp"
#include "core/io/limits.hpp"
#include "core/io/parsing/atom_columns.hpp"
#include "core/io/parsing/label_collector.hpp"
#include "core/io/parsing/parallel.hpp"

namespace meander::io {
namespace {

/// Consecutive rows of one chunk, few enough for one thread.
struct BinaryBlock {
  std::uint64_t offset = 0;
  std::size_t firstRow = 0;
  std::size_t rowCount = 0;
};

class BinaryDumpReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t index) override {
    if (index == 0) {
      const auto layout = findBinaryLayout(cursor.peek(kMebibyte / 4));
      if (!layout) throw InputError(cursor.located(0, "expected the header of a LAMMPS binary dump"));
      layout_ = *layout;
    }
    const std::uint64_t begin = cursor.place().offset;
    const BinaryHeader header = readHeader(cursor);
    if (!header.units.empty()) unitsFrom_[index] = header.units;
    readChunks(cursor, header);
    // The chunks of a frame that was broken off reach into what was appended later.
    const BinaryHeader next = peekHeader(cursor);
    if (next.fault.empty() || (next.cutOff && next.size == 0)) return;
    const std::string_view data = cursor.between(begin + 1, cursor.place().offset + magic_.size() - 1);
    if (magic_.empty() ? !next.cutOff : data.find(magic_) != std::string_view::npos) {
      throw InputError(cursor.located(0, "cut off: the frame's data does not end where the next frame begins"));
    }
  }

  Frame parse(Cursor& cursor, std::size_t index) override {
    const BinaryHeader header = readHeader(cursor);
    Frame frame;
    frame.timestep = header.step;
    frame.time = header.time;
    setUnitStyle(frame, std::prev(unitsFrom_.upper_bound(index))->second);
    Cell cell = header.generalCell ? *header.generalCell : header.bounds.enclosedCell(cursor);
    cell.periodic = header.periodic;
    setCell(cursor, frame, cell);
    frame.shrinkWrapped = header.shrinkWrapped;
    if (!layout_.boundaryCodes) noteMissingBoundaries(frame);
    const Place data = cursor.place();
    const std::vector<BinaryBlock> blocks = readChunks(cursor, header);
    cursor.moveTo(data);

    const Words words = splitWords(header.columnNames);
    std::vector<std::string> names(words.begin(), words.end());
    if (std::ssize(names) != header.columnCount) {
      if (settings().columns.empty()) askForColumnNames(cursor, outline(cursor, header, frame, blocks));
      names.resize(header.columnCount);
    }
    names = chosenColumnNames(cursor, names, settings());
    const bool hasType = std::ranges::count(names, "type") > 0;
    std::vector<ColumnSpec> columns;
    for (const std::string& name : names) {
      // Here these hold the type's number.
      const bool typeAgain = name == "element" || name == "typelabel";
      columns.push_back(
          {name, typeAgain ? (hasType ? "-" : "type") : "", typeAgain ? Field::Kind::Skip : Field::Kind::Real});
    }
    AtomColumns atoms(cursor, frame, columns);
    allocateFields(cursor, atoms.fields(), header.atomCount);
    fill(cursor, blocks, atoms.fields());
    atoms.finish(nullptr);
    finishDumpFrame(frame);
    return frame;
  }

  bool resynchronise(Cursor& cursor) override { return !magic_.empty() && skipToSignature(cursor, magic_); }

  bool hasMore(Cursor& cursor) override { return !cursor.atEnd(); }

 private:
  BinaryHeader peekHeader(Cursor& cursor) const {
    const BinaryHeader header = readBinaryHeader(cursor.peek(1024), layout_);
    return header.cutOff ? readBinaryHeader(cursor.peek(3 * kMaxLineBytes), layout_) : header;
  }

  BinaryHeader readHeader(Cursor& cursor) {
    BinaryHeader header = peekHeader(cursor);
    if (magic_.empty()) magic_ = header.magic;
    if (!header.fault.empty()) {
      const std::string cause = fmt::format("{} (header at byte {})", header.fault, cursor.place().offset);
      if (header.cutOff) throw CutOff(cursor.located(0, cause));
      throw InputError(cursor.located(0, cause));
    }
    cursor.step = header.step;
    cursor.bytes(header.size, "a header");
    return header;
  }

  std::vector<BinaryBlock> readChunks(Cursor& cursor, const BinaryHeader& header) const {
    const std::size_t rowBytes = header.columnCount * sizeof(double);
    const std::size_t blockRows = kMebibyte / rowBytes;
    const auto declared = static_cast<std::size_t>(header.atomCount);
    std::vector<BinaryBlock> blocks;
    std::size_t rows = 0;
    for (int chunk = 0; chunk < header.chunkCount; ++chunk) {
      const auto values = layout_.load<std::int32_t>(cursor.bytes(sizeof(std::int32_t), "the size of a chunk"));
      const std::size_t end = rows + static_cast<std::uint32_t>(values) / header.columnCount;
      if (values < 0 || values % header.columnCount != 0 || end > declared) {
        throw InputError(cursor.located(
            0, fmt::format("expected a chunk of up to {} of {} values at byte {}, found one of {} values",
                           counted(header.atomCount - static_cast<std::int64_t>(rows), "row"), header.columnCount,
                           cursor.place().offset, values)));
      }
      while (rows < end) {
        const BinaryBlock block{cursor.place().offset, rows, std::min(blockRows, end - rows)};
        const std::size_t held = cursor.peek(block.rowCount * rowBytes).size() / rowBytes;
        rows += held;
        if (held < block.rowCount) throw CutOff(tooFewRows(cursor, header, rows));
        cursor.bytes(held * rowBytes, "rows");
        blocks.push_back(block);
      }
    }
    if (rows < declared) throw InputError(tooFewRows(cursor, header, rows));
    return blocks;
  }

  static std::string tooFewRows(const Cursor& cursor, const BinaryHeader& header, std::size_t rows) {
    return cursor.located(0, fmt::format("cut off: {} declared, but {} found", counted(header.atomCount, "atom"),
                                         counted(static_cast<std::int64_t>(rows), "whole row")));
  }

  static const char* dataOf(const Cursor& cursor, const BinaryBlock& block) {
    return cursor.between(block.offset, block.offset + 1).data();
  }

  void fill(const Cursor& cursor, const std::vector<BinaryBlock>& blocks, std::span<const Field> fields) const {
    // The only text is the type. Its eight bytes stand in for its name until the few distinct ones are known.
    LabelCollector types(blocks.size());
    const auto fillBlock = [&](std::size_t b) {
      const char* next = dataOf(cursor, blocks[b]);
      for (std::size_t row = blocks[b].firstRow; row < blocks[b].firstRow + blocks[b].rowCount; ++row) {
        for (const Field& field : fields) {
          const auto value = layout_.load<double>({next, sizeof(double)});
          if (field.kind == Field::Kind::Text && toInteger(value)) {
            field.labels->index[row] = types.block(b).code(row, {next, sizeof(double)});
          } else if (field.kind == Field::Kind::Text || (field.kind != Field::Kind::Skip && !field.store(row, value))) {
            throw InputError(
                cursor.located(0, fmt::format("row {}: {}", row + 1, field.complaint(fmt::to_string(value)))));
          }
          next += sizeof(double);
        }
      }
    };
    forEachBlock(blocks.size(), fillBlock, cursor.progress());
    for (const Field& field : fields) {
      if (field.kind != Field::Kind::Text) continue;
      types.finish(*field.labels);
      for (std::string& name : field.labels->names) name = fmt::to_string(layout_.load<double>(name));
    }
  }

  ColumnNamesNeeded::Outline outline(const Cursor& cursor, const BinaryHeader& header, const Frame& frame,
                                     const std::vector<BinaryBlock>& blocks) const {
    ColumnNamesNeeded::Outline result{static_cast<std::size_t>(header.atomCount),
                                      static_cast<std::size_t>(header.columnCount), frame.timestep, frame.cell};
    for (const BinaryBlock& block : blocks) {
      const char* next = dataOf(cursor, block);
      for (std::size_t row = 0; row < block.rowCount && std::ssize(result.firstRows) < kPreviewRows; ++row) {
        for (std::string& cell : result.firstRows.emplace_back(result.columnCount)) {
          cell = fmt::format("{:.8g}", layout_.load<double>({next, sizeof(double)}));
          next += sizeof(double);
        }
      }
    }
    return result;
  }

  BinaryLayout layout_;
  std::string magic_;
  std::map<std::size_t, std::string> unitsFrom_{{0, ""}};
};

bool looksLikeBinaryDump(std::string_view head) { return findBinaryLayout(head).has_value(); }

}  // namespace

const Format kLammpsBinary{"lammps-binary",     "LAMMPS binary dump",         "*.bin *.lammpsbin",
                           looksLikeBinaryDump, makeReader<BinaryDumpReader>, true};

}  // namespace meander::io
