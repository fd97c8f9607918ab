#include <fmt/format.h>

#include "core/io/formats/format.hpp"
#include "core/io/md/atom_list.hpp"
#include "core/io/md/gsd_file.hpp"
#include "core/io/parsing/atom_ids.hpp"
#include "core/io/parsing/atom_types.hpp"

namespace meander::io {
namespace {

constexpr std::string_view kHoomdChunks[] = {"configuration/step", "configuration/dimensions", "configuration/box",
                                             "particles/N",        "particles/position",       "particles/types",
                                             "particles/typeid",   "particles/diameter",       "particles/mass",
                                             "particles/charge",   "particles/body",           "bonds/N",
                                             "bonds/group"};

/// One frame in HOOMD's schema, where frame 0 gives whatever a later frame leaves out.
class HoomdFrame {
 public:
  HoomdFrame(const Cursor& cursor, const GsdFile& file, std::size_t index)
      : cursor_(cursor), file_(file), index_(index) {}

  /// Row after row. Empty where the schema's default holds, as it does if frame 0 has another number of rows.
  std::vector<double> values(std::string_view name, std::uint64_t rows, std::uint64_t columns = 1) const {
    const GsdFile::Chunk* chunk = find(name);
    if (chunk == nullptr || (chunk->frame != index_ && chunk->rows != rows)) return {};
    if (chunk->rows != rows || chunk->columns != columns) {
      fail(fmt::format("expected {} × {} values in {}, found {} × {}", rows, columns, name, chunk->rows,
                       chunk->columns));
    }
    const char* stored = GsdFile::bytesOf(cursor_, *chunk).data();
    std::vector<double> numbers(rows * columns);
    for (std::size_t k = 0; k < numbers.size(); ++k) numbers[k] = chunk->type.valueAt(stored, k);
    return numbers;
  }

  std::int64_t integer(std::string_view name, std::int64_t otherwise) const {
    const std::vector<double> found = values(name, 1);
    return found.empty() ? otherwise : toInteger(found[0]).value_or(otherwise);
  }

  /// `value` as an index below `count`.
  std::int32_t indexBelow(double value, std::size_t count, std::string_view what) const {
    if (!(value >= 0 && value < static_cast<double>(count)))
      fail(fmt::format("expected {} below {}, found {}", what, count, value));
    return static_cast<std::int32_t>(value);
  }

  std::vector<std::string> typeNames() const {
    const GsdFile::Chunk* chunk = find("particles/types");
    if (chunk == nullptr) return {"A"};
    std::vector<std::string> names;
    const std::size_t width = chunk->type.bytesOf(chunk->columns);
    for (std::string_view rest = GsdFile::bytesOf(cursor_, *chunk); !rest.empty(); rest.remove_prefix(width))
      names.emplace_back(rest.substr(0, std::min(width, rest.find('\0'))));
    return names;
  }

  [[noreturn]] void fail(std::string_view cause) const { throw InputError(cursor_.located(0, cause)); }

 private:
  const GsdFile::Chunk* find(std::string_view name) const {
    const GsdFile::Chunk* own = file_.find(name, index_);
    return own != nullptr ? own : file_.find(name, 0);
  }

  const Cursor& cursor_;
  const GsdFile& file_;
  std::size_t index_;
};

/// The box is centred on the origin, and its tilts are shares of the lengths.
void readHoomdPositions(const Cursor& cursor, const HoomdFrame& chunks, Frame& frame) {
  const std::int64_t atoms = chunks.integer("particles/N", 0);
  const std::vector<double> coordinates = chunks.values("particles/position", atoms, 3);
  if (coordinates.empty() && atoms != 0) chunks.fail("the frame gives no positions");
  for (std::size_t k = 0; k < coordinates.size(); k += 3)
    frame.positions.push_back({coordinates[k], coordinates[k + 1], coordinates[k + 2]});
  std::vector<double> box = chunks.values("configuration/box", 6);
  if (box.empty()) box = {1, 1, 1, 0, 0, 0};
  const double depth = chunks.integer("configuration/dimensions", 3) == 2 ? 0 : box[2];
  const Triple<Vec3> vectors{{box[0], 0, 0}, {box[3] * box[1], box[1], 0}, {box[4] * depth, box[5] * depth, depth}};
  finishCoordinates(cursor, vectors, frame);
  if (frame.cell) frame.cell->origin = frame.cell->origin - (vectors.x + vectors.y + vectors.z) * 0.5;
}

void readHoomdTypes(const Cursor& cursor, const HoomdFrame& chunks, Frame& frame) {
  const std::vector<std::string> names = chunks.typeNames();
  std::vector<double> numbers = chunks.values("particles/typeid", frame.atomCount());
  numbers.resize(frame.atomCount());
  Labels used;
  std::vector<std::int32_t> codes(names.size(), -1);
  for (const double number : numbers) {
    const std::int32_t type = chunks.indexBelow(number, names.size(), "a type");
    if (codes[type] < 0) {
      codes[type] = static_cast<std::int32_t>(used.names.size());
      used.names.push_back(names[type]);
    }
    used.index.push_back(codes[type]);
  }
  setTypes(cursor, frame, std::move(used));
  frame.columnNames.insert(frame.columnNames.begin(), "type");
  // Among the types A, B and C, B is not boron.
  if (std::ranges::count(names, "A") == 0) assignElements(frame);
}

class GsdReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t index) override {
    if (index == 0) {
      file_ = GsdFile(cursor, kHoomdChunks);
      if (file_.schema() != "hoomd")
        throw InputError(
            cursor.located(0, fmt::format("expected the schema 'hoomd', found {}", excerpt(file_.schema()))));
      if (file_.frameCount() == 0) throw InputError(cursor.located(0, "the file holds no frame yet"));
    }
    skimmed_ = index + 1;
    if (const GsdFile::Chunk* positions = file_.find("particles/position", index)) GsdFile::bytesOf(cursor, *positions);
  }

  Frame parse(Cursor& cursor, std::size_t index) override {
    const HoomdFrame chunks(cursor, file_, index);
    Frame frame;
    frame.timestep = chunks.integer("configuration/step", 0);
    readHoomdPositions(cursor, chunks, frame);
    for (const std::string name : {"mass", "charge", "body"}) {
      std::vector<double> values = chunks.values("particles/" + name, frame.atomCount());
      if (values.empty()) continue;
      frame.columnNames.push_back(name);
      frame.extras.columns.push_back({name, std::move(values)});
    }
    // Some writers store the default diameter of 1, which tells nothing.
    const std::vector<double> diameters = chunks.values("particles/diameter", frame.atomCount());
    if (std::ranges::count(diameters, 1.0) < std::ssize(diameters)) {
      frame.columnNames.emplace_back("diameter");
      for (const double diameter : diameters) {
        if (!(diameter >= 0 && std::isfinite(diameter))) chunks.fail(fmt::format("a diameter is {}", diameter));
        frame.radii.push_back(diameter / 2);
      }
    }
    readHoomdTypes(cursor, chunks, frame);
    const std::vector<double> ends = chunks.values("bonds/group", chunks.integer("bonds/N", 0), 2);
    for (std::size_t k = 0; k < ends.size(); k += 2) {
      const std::array bond{chunks.indexBelow(ends[k], frame.atomCount(), "a bond's particle"),
                            chunks.indexBelow(ends[k + 1], frame.atomCount(), "a bond's particle")};
      if (bond[0] != bond[1]) frame.bonds.push_back(bond);
    }
    keepEachBondOnce(frame.bonds);
    return frame;
  }

  bool hasMore(Cursor&) override { return skimmed_ < file_.frameCount(); }

 private:
  GsdFile file_;
  std::size_t skimmed_ = 0;
};

bool looksLikeGsd(std::string_view head) { return head.starts_with(kGsdMagic); }

}  // namespace

const Format kGsd{"gsd", "HOOMD-blue GSD", "*.gsd", looksLikeGsd, makeReader<GsdReader>, true};

}  // namespace meander::io
