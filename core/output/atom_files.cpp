#include "core/output/atom_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/model/units.hpp"
#include "core/output/table_csv.hpp"
#include "core/output/text.hpp"
#include "core/output/vtk_xml.hpp"

namespace meander {
namespace {

/// A word that a reader splitting at white space, colons or quotes takes whole.
std::string asWord(std::string_view text) {
  std::string word = text.empty() ? "X" : printable(text);
  std::ranges::replace_if(word, [](char c) { return c == ' ' || c == ':' || c == '"'; }, '_');
  return word;
}

FieldWriter wordWriter(const Column& column) { return columnWriter(column, "nan", asWord); }

FieldWriter codeWriter(const Column& column) {
  const auto* labels = std::get_if<Labels>(&column.values);
  if (labels == nullptr) return wordWriter(column);
  return [labels](std::string& text, std::size_t row) { appendNumber(text, std::int64_t{labels->index[row]}); };
}

bool holdsIntegers(const Column& column) {
  const auto* labels = std::get_if<Labels>(&column.values);
  if (labels == nullptr) return std::holds_alternative<std::vector<std::int64_t>>(column.values);
  return std::ranges::all_of(labels->names, [](const std::string& name) {
    return !name.empty() && name.find_first_not_of("0123456789") == std::string::npos;
  });
}

/// Types that only repeat the element are numbered from 1, since some readers take no type labels.
FieldWriter dumpTypeWriter(const Column& type, const Column* element) {
  if (element == nullptr || type.values != element->values) return wordWriter(type);
  return [&type](std::string& text, std::size_t row) { appendNumber(text, type.number(row) + 1); };
}

/// The oldest form that can hold the cell, since more readers know it.
std::string boxBounds(const Cell& cell) {
  const auto [a, b, c] = cell.vectors;
  const auto flag = [&](int axis) { return cell.periodic[axis] ? "pp" : "ff"; };
  const std::string flags = fmt::format("{} {} {}", flag(0), flag(1), flag(2));
  std::string text = "ITEM: BOX BOUNDS ";
  if (!(a.y == 0 && a.z == 0 && b.z == 0 && a.x > 0 && b.y > 0 && c.z > 0)) {
    text += "abc origin " + flags + '\n';
    for (int k = 0; k < 3; ++k) {
      text += fmt::format("{} {} {} {}\n", cell.vectors[k].x, cell.vectors[k].y, cell.vectors[k].z, cell.origin[k]);
    }
    return text;
  }
  const Vec3 tilts{b.x, c.x, c.y};
  const bool tilted = !(tilts == Vec3{});
  const auto [xLow, xHigh] = std::minmax({0.0, b.x, c.x, b.x + c.x});
  const Vec3 low = cell.origin + Vec3{xLow, std::min(0.0, c.y), 0};
  const Vec3 high = cell.origin + Vec3{a.x + xHigh, b.y + std::max(0.0, c.y), c.z};
  text += (tilted ? "xy xz yz " : "") + flags + '\n';
  for (int k = 0; k < 3; ++k) {
    text += tilted ? fmt::format("{} {} {}\n", low[k], high[k], tilts[k]) : fmt::format("{} {}\n", low[k], high[k]);
  }
  return text;
}

std::string spaced(const Vec3& v) { return fmt::format("{} {} {}", v.x, v.y, v.z); }

void writeLammpsDump(OutputFile& file, const Table& atoms, const Cell& cell, const FrameHeader& header) {
  std::string names;
  std::vector<FieldWriter> fields;
  for (const Column& column : atoms.columns) {
    names += ' ' + asWord(column.name);
    fields.push_back(column.name == "type"      ? dumpTypeWriter(column, atoms.find("element"))
                     : column.name == "element" ? wordWriter(column)
                                                : codeWriter(column));
  }
  // In LAMMPS's order. It states the units once, but here the frames may come from different files.
  if (!header.units.empty()) file.write(fmt::format("ITEM: UNITS\n{}\n", header.units));
  if (header.time) file.write(fmt::format("ITEM: TIME\n{}\n", *header.time));
  file.write(fmt::format("ITEM: TIMESTEP\n{}\nITEM: NUMBER OF ATOMS\n{}\n{}ITEM: ATOMS{}\n", header.timestep,
                         atoms.rowCount(), boxBounds(cell), names));
  writeLines(file, atoms.rowCount(), fields, ' ');
}

/// The format has no word for NaN, and its reference parser refuses any. So a gap holds 0, and a column of flags marks
/// it.
FieldWriter gapWriter(const std::vector<double>& values, bool asFlags) {
  return [&values, asFlags](std::string& text, std::size_t row) {
    const bool isGap = !std::isfinite(values[row]);
    if (asFlags || isGap) {
      text += asFlags && isGap ? '1' : '0';
    } else {
      appendNumber(text, values[row]);
    }
  };
}

const std::vector<double>* realsWithGaps(const Column& column) {
  const auto* reals = std::get_if<std::vector<double>>(&column.values);
  const auto isGap = [](double value) { return !std::isfinite(value); };
  return reals != nullptr && std::ranges::any_of(*reals, isGap) ? reals : nullptr;
}

void writeExtendedXyz(OutputFile& file, const Table& atoms, const Cell& cell, const FrameHeader& header) {
  // Readers take `species` for a chemical symbol, and prefer it to `type`.
  const Column* element = atoms.find("element");
  std::string properties = element != nullptr ? "species:S:1:pos:R:3" : "pos:R:3";
  std::vector<FieldWriter> fields;
  if (element != nullptr) fields.push_back(wordWriter(*element));
  for (const char* name : {"x", "y", "z"}) fields.push_back(wordWriter(*atoms.find(name)));
  for (const Column& column : atoms.columns) {
    if (&column == element || column.name == "x" || column.name == "y" || column.name == "z") continue;
    const bool isType = column.name == "type";
    const bool isReal = std::holds_alternative<std::vector<double>>(column.values);
    properties += fmt::format(":{}:{}:1", asWord(column.name),
                              isReal                             ? 'R'
                              : isType && !holdsIntegers(column) ? 'S'
                                                                 : 'I');
    if (const auto* reals = realsWithGaps(column)) {
      fields.push_back(gapWriter(*reals, false));
    } else {
      fields.push_back(isType ? wordWriter(column) : codeWriter(column));
    }
  }
  for (const Column& column : atoms.columns) {
    if (const auto* reals = realsWithGaps(column)) {
      properties += fmt::format(":{}_missing:I:1", asWord(column.name));
      fields.push_back(gapWriter(*reals, true));
    }
  }
  const auto flag = [&](int axis) { return cell.periodic[axis] ? 'T' : 'F'; };
  const std::string time = header.time ? fmt::format(" Time={}", *header.time) : "";
  file.write(fmt::format("{}\nLattice=\"{} {} {}\" Origin=\"{}\" pbc=\"{} {} {}\" Timestep={}{} Properties={}\n",
                         atoms.rowCount(), spaced(cell.vectors.x), spaced(cell.vectors.y), spaced(cell.vectors.z),
                         spaced(cell.origin), flag(0), flag(1), flag(2), header.timestep, time, properties));
  writeLines(file, atoms.rowCount(), fields, ' ');
}

}  // namespace

FrameHeader frameHeaderOf(const Frame& frame) {
  // The file's own style also tells the unit of time, but a setting may have replaced its length.
  const bool styleHolds = !frame.units.empty() && lengthUnitOfStyle(frame.units) == frame.lengthUnit;
  return {.timestep = frame.timestep.value_or(static_cast<std::int64_t>(frame.index)),
          .time = frame.time,
          .units = styleHolds ? asWord(frame.units) : unitStyleWithLength(frame.lengthUnit)};
}

AtomFormat atomFormatOf(const std::filesystem::path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".dump" || extension == ".lammpstrj") return AtomFormat::LammpsDump;
  if (extension == ".xyz" || extension == ".extxyz") return AtomFormat::ExtendedXyz;
  if (extension == ".vtp") return AtomFormat::VtkPolyData;
  return extension == ".vtu" ? AtomFormat::VtkUnstructuredGrid : AtomFormat::Csv;
}

void writeAtoms(OutputFile& file, AtomFormat format, const Table& atoms, const Cell& cell, const FrameHeader& header) {
  if (format == AtomFormat::Csv) {
    const auto names = csvColumnNames(atoms);
    file.write(csvHeader(names));
    writeCsvLines(file, names, atoms);
  } else if (format == AtomFormat::LammpsDump) {
    writeLammpsDump(file, atoms, cell, header);
  } else if (format == AtomFormat::ExtendedXyz) {
    writeExtendedXyz(file, atoms, cell, header);
  } else {
    writeVtkXml(file, format, atoms, cell, header.timestep);
  }
}

void saveAtoms(const std::filesystem::path& path, const Table& atoms, const Cell& cell, const FrameHeader& header) {
  OutputFile file(path);
  writeAtoms(file, atomFormatOf(path), atoms, cell, header);
  file.commit();
}

}  // namespace meander
