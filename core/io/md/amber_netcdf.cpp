// Chemfiles 0.10 is not used here: it refuses the layouts that ASE and LAMMPS write, and reads neither the time, the
// cell's origin, nor their ids and types.
#include <fmt/format.h>

#include "core/io/formats/format.hpp"
#include "core/io/md/atom_list.hpp"
#include "core/io/md/netcdf_header.hpp"
#include "core/io/parsing/atom_ids.hpp"
#include "core/io/parsing/atom_types.hpp"
#include "core/model/elements.hpp"
#include "core/model/units.hpp"

namespace meander::io {
namespace {

/// A value that was never written reads as about 1e37.
constexpr double kUnwritten = 1e30;

/// One frame's values. A variable without records, as in a restart file, has the same for every frame.
class NetcdfRecord {
 public:
  NetcdfRecord(const Cursor& cursor, const NetcdfHeader& header, std::size_t index)
      : cursor_(cursor), header_(header), index_(index) {}

  /// Throws CutOff unless the file holds them. The view lasts until the next call.
  std::string_view bytesOf(const NetcdfHeader::Variable& variable) const {
    const std::uint64_t offset = variable.offset + (variable.hasRecords ? index_ * header_.recordBytes : 0);
    const std::size_t size = variable.type.bytesOf(variable.count);
    const std::string_view bytes = cursor_.source().view(offset, size, cursor_.progress());
    if (bytes.size() < size) throw CutOff(cursor_.located(0, "cut off: the file ends within the frame"));
    return bytes;
  }

  /// Of the first of these variables that has `count` values, times its scale factor. Empty if there is none.
  std::vector<double> values(std::initializer_list<const char*> names, std::uint64_t count) const {
    for (const char* name : names) {
      const auto found = header_.variables.find(name);
      if (found == header_.variables.end() || found->second.count != count) continue;
      const NetcdfHeader::Variable& variable = found->second;
      const auto factor = variable.attributes.numbers.find("scale_factor");
      const double scale = factor != variable.attributes.numbers.end() ? factor->second : 1;
      const char* stored = bytesOf(variable).data();
      std::vector<double> numbers(count);
      for (std::size_t k = 0; k < count; ++k) numbers[k] = scale * variable.type.valueAt(stored, k);
      return numbers;
    }
    return {};
  }

 private:
  const Cursor& cursor_;
  const NetcdfHeader& header_;
  std::size_t index_;
};

Triple<Vec3> netcdfCellVectors(const Cursor& cursor, const NetcdfRecord& record) {
  const std::vector<double> lengths = record.values({"cell_lengths"}, 3);
  if (lengths.empty() || lengths == std::vector<double>(3)) return {};
  std::vector<double> angles = record.values({"cell_angles"}, 3);
  angles.resize(3);
  // An axis that is not periodic has the length 0, and so may its angles.
  for (double& angle : angles) angle = angle == 0 ? 90 : angle;
  try {
    Triple<Vec3> vectors = cellVectors({1, 1, 1, angles[0], angles[1], angles[2]});
    for (int axis = 0; axis < 3; ++axis) vectors[axis] = vectors[axis] * lengths[axis];
    return vectors;
  } catch (const InputError& error) {
    throw InputError(cursor.located(0, error.what()));
  }
}

std::int64_t wholeNetcdfValue(const Cursor& cursor, double value, std::string_view what) {
  if (const auto whole = toInteger(value)) return *whole;
  throw InputError(cursor.located(0, fmt::format("expected a whole number as {}, found {}", what, value)));
}

/// LAMMPS stores type numbers, and ASE atomic numbers under the same name.
void setNetcdfTypes(const Cursor& cursor, const std::vector<double>& numbers, bool areElements, Frame& frame) {
  Labels names;
  std::map<std::int64_t, std::int32_t> codes;
  for (const double value : numbers) {
    const std::int64_t number = wholeNetcdfValue(cursor, value, "a type");
    const auto [entry, isNew] = codes.try_emplace(number, static_cast<std::int32_t>(codes.size()));
    names.index.push_back(entry->second);
    if (!isNew) continue;
    const auto element =
        areElements && number > 0 && number < 200 ? elementWithNumber(static_cast<int>(number)) : std::nullopt;
    names.names.push_back(element ? std::string(element->symbol) : std::to_string(number));
  }
  setTypes(cursor, frame, std::move(names));
  frame.columnNames.insert(frame.columnNames.begin(), "type");
  assignElements(frame);
}

class AmberNetcdfReader final : public FrameReader {
 public:
  using FrameReader::FrameReader;

  void skim(Cursor& cursor, std::size_t index) override {
    if (index == 0) readHeader(cursor);
    skimmed_ = index + 1;
    const NetcdfRecord record(cursor, header_, index);
    for (const auto& [name, variable] : header_.variables) {
      if (variable.hasRecords || index == 0) record.bytesOf(variable);
    }
  }

  Frame parse(Cursor& cursor, std::size_t index) override {
    const NetcdfRecord record(cursor, header_, index);
    Frame frame;
    setLengthUnit(frame);
    const std::vector<double> coordinates = record.values({positions_.c_str()}, 3 * atoms_);
    frame.positions.reserve(atoms_);
    for (std::size_t k = 0; k < coordinates.size(); k += 3)
      frame.positions.push_back({coordinates[k], coordinates[k + 1], coordinates[k + 2]});
    finishCoordinates(cursor, netcdfCellVectors(cursor, record), frame);
    const std::vector<double> origin = record.values({"cell_origin"}, 3);
    for (int axis = 0; axis < std::ssize(origin) && frame.cell; ++axis) {
      if (frame.cell->periodic[axis] && std::abs(origin[axis]) < kUnwritten) frame.cell->origin[axis] = origin[axis];
    }
    if (const auto time = record.values({"time"}, 1); !time.empty() && std::abs(time[0]) < kUnwritten)
      frame.time = time[0];

    const std::vector<double> ids = record.values({"id", "identifier"}, atoms_);
    for (std::size_t atom = 0; atom < ids.size(); ++atom)
      frame.ids[atom] = wholeNetcdfValue(cursor, ids[atom], "an id");
    if (const auto id = findRepeatedId(frame.ids))
      throw InputError(cursor.located(0, fmt::format("two atoms have the id {}", *id)));
    if (const auto types = record.values({"atom_types", "type", "Z"}, atoms_); !types.empty())
      setNetcdfTypes(cursor, types, header_.attributes.texts["program"] == "ASE", frame);
    return frame;
  }

  bool hasMore(Cursor&) override { return header_.variables.at(positions_).hasRecords && skimmed_ < header_.records; }

 private:
  void readHeader(Cursor& cursor) {
    header_ = readNetcdfHeader(cursor);
    atoms_ = header_.dimensions["atom"];
    positions_ = header_.variables.contains("coordinates") ? "coordinates" : "unwrapped_coordinates";
    if (!header_.variables.contains(positions_) || header_.variables[positions_].count != 3 * atoms_) {
      throw InputError(cursor.located(
          0, "this NetCDF file is no Amber trajectory: it has no variable 'coordinates' with three values per atom"));
    }
  }

  /// Amber's convention is Å. LAMMPS names the unit of its own style.
  void setLengthUnit(Frame& frame) {
    const std::string unit = lowercase(header_.variables[positions_].attributes.texts["units"]);
    static const std::map<std::string, std::string> kUnits{
        {"nanometer", "nm"}, {"nanometers", "nm"}, {"meter", "m"}, {"centimeter", "cm"},
        {"bohr", "bohr"},    {"micrometer", "µm"}, {"lj", ""}};
    frame.lengthUnit = kUnits.contains(unit) ? kUnits.at(unit) : "Å";
    if (unit == "lj") frame.units = unit;
  }

  NetcdfHeader header_;
  std::string positions_;  ///< The variable's name.
  std::uint64_t atoms_ = 0;
  std::size_t skimmed_ = 0;
};

bool looksLikeNetcdf(std::string_view head) {
  return head.starts_with("CDF\x01") || head.starts_with("CDF\x02") || head.starts_with("CDF\x05");
}

}  // namespace

const Format kAmberNetcdf{
    "netcdf", "Amber NetCDF", "*.nc *.ncdf *.ncrst", looksLikeNetcdf, makeReader<AmberNetcdfReader>, true};

}  // namespace meander::io
