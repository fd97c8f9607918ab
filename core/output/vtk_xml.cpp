#include "core/output/vtk_xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>

#include "core/output/text.hpp"

namespace meander {
namespace {

using VectorColumns = std::array<const Column*, 3>;

std::string xmlAttribute(std::string_view text) {
  std::string escaped;
  for (const char c : printable(text)) {
    escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '"' ? "&quot;" : std::string(1, c);
  }
  return escaped;
}

/// Encodes a stream piece by piece, so that no array is copied whole.
class Base64Writer {
 public:
  explicit Base64Writer(OutputFile& file) : file_(file) {}

  template <class T>
  void put(T value) {
    pending_.append(reinterpret_cast<const char*>(&value), sizeof value);
    if (pending_.size() >= kPieceBytes) encode(pending_.size() / 3 * 3);
  }
  void finish() { encode(pending_.size()); }

 private:
  static constexpr std::size_t kPieceBytes = 1 << 18;

  void encode(std::size_t count) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text((count + 2) / 3 * 4, '=');
    for (std::size_t at = 0; at < count; at += 3) {
      const std::size_t bytes = std::min<std::size_t>(3, count - at);
      std::uint32_t group = 0;
      for (std::size_t k = 0; k < bytes; ++k)
        group |= std::uint32_t{static_cast<std::uint8_t>(pending_[at + k])} << (16 - 8 * k);
      for (std::size_t k = 0; k <= bytes; ++k) text[at / 3 * 4 + k] = kDigits[(group >> (18 - 6 * k)) & 63];
    }
    file_.write(text);
    pending_.erase(0, count);
  }

  OutputFile& file_;
  std::string pending_;
};

/// `value(row, component)` returns the array's type.
template <class Getter>
void writeDataArray(OutputFile& file, std::string_view name, std::size_t rows, int components, const Getter& value) {
  using T = decltype(value(0, 0));
  const char* kind = std::is_floating_point_v<T> ? "Float" : std::is_signed_v<T> ? "Int" : "UInt";
  file.write(
      fmt::format(R"(<DataArray type="{}{}" Name="{}" NumberOfComponents="{}" NumberOfTuples="{}" format="binary">)",
                  kind, 8 * sizeof(T), xmlAttribute(name), components, rows));
  Base64Writer encoder(file);
  encoder.put(std::uint64_t{rows * components * sizeof(T)});
  for (std::size_t row = 0; row < rows; ++row) {
    for (int k = 0; k < components; ++k) encoder.put(value(row, k));
  }
  encoder.finish();
  file.write("</DataArray>\n");
}

void writeVectorArray(OutputFile& file, std::string_view name, const VectorColumns& parts) {
  writeDataArray(file, name, parts[0]->size(), 3, [&](std::size_t row, int k) { return parts[k]->number(row); });
}

void writeScalarArray(OutputFile& file, const Column& column) {
  const auto write = [&](const auto& value) { writeDataArray(file, column.name, column.size(), 1, value); };
  if (const auto* labels = std::get_if<Labels>(&column.values)) {
    write([&](std::size_t row, int) { return labels->index[row]; });
  } else if (const auto* integers = std::get_if<std::vector<std::int64_t>>(&column.values)) {
    write([&](std::size_t row, int) { return (*integers)[row]; });
  } else {
    write([&](std::size_t row, int) { return column.number(row); });
  }
}

void writeFieldData(OutputFile& file, const Table& atoms, const Cell& cell, std::int64_t timestep) {
  file.write("<FieldData>\n");
  writeDataArray(file, "timestep", 1, 1, [&](std::size_t, int) { return timestep; });
  writeDataArray(file, "cell", 3, 3, [&](std::size_t row, int k) { return cell.vectors[static_cast<int>(row)][k]; });
  writeDataArray(file, "origin", 1, 3, [&](std::size_t, int k) { return cell.origin[k]; });
  for (const Column& column : atoms.columns) {
    const auto* labels = std::get_if<Labels>(&column.values);
    if (labels == nullptr) continue;
    std::string codes;  // VTK spells a string as its bytes' values, then 0.
    for (const std::string& name : labels->names) {
      for (const char c : printable(name)) codes += fmt::format("{} ", static_cast<int>(c));
      codes += "0 ";
    }
    file.write(
        fmt::format("<Array type=\"String\" Name=\"{}_names\" NumberOfTuples=\"{}\" format=\"ascii\">{}</Array>\n",
                    xmlAttribute(column.name), labels->names.size(), codes));
  }
  file.write("</FieldData>\n");
}

void writePointData(OutputFile& file, const Table& atoms, const VectorColumns& positions) {
  std::set<const Column*> done(positions.begin(), positions.end());
  file.write("<PointData>\n");
  for (const Column& column : atoms.columns) {
    if (done.contains(&column)) continue;
    // Not flux_x_periodic, a magnitude, but flux_x_y_periodic: a component has its magnitude beside it.
    const std::size_t split = std::min(column.name.find("_x_"), column.name.size());
    const auto renamed = [&](const char* infix) { return std::string(column.name).replace(split, 3, infix); };
    const VectorColumns parts{&column, atoms.find(renamed("_y_")), atoms.find(renamed("_z_"))};
    if (parts[1] != nullptr && parts[2] != nullptr && atoms.find(renamed("_")) != nullptr) {
      writeVectorArray(file, renamed("_vector_"), parts);
      done.insert(parts.begin(), parts.end());
    } else {
      writeScalarArray(file, column);
    }
  }
  file.write("</PointData>\n");
}

}  // namespace

void writeVtkXml(OutputFile& file, AtomFormat format, const Table& atoms, const Cell& cell, std::int64_t timestep) {
  constexpr std::uint8_t kVertexCell = 1;
  const bool isGrid = format == AtomFormat::VtkUnstructuredGrid;
  const char* dataSet = isGrid ? "UnstructuredGrid" : "PolyData";
  const char* cells = isGrid ? "Cells" : "Verts";
  const std::size_t count = atoms.rowCount();
  const VectorColumns positions{atoms.find("x"), atoms.find("y"), atoms.find("z")};

  file.write(
      fmt::format("<?xml version=\"1.0\"?>\n<VTKFile type=\"{0}\" version=\"1.0\" byte_order=\"{1}\" "
                  "header_type=\"UInt64\">\n<{0}>\n",
                  dataSet, std::endian::native == std::endian::little ? "LittleEndian" : "BigEndian"));
  writeFieldData(file, atoms, cell, timestep);
  file.write(fmt::format("<Piece NumberOfPoints=\"{0}\" NumberOf{1}=\"{0}\">\n", count, cells));
  writePointData(file, atoms, positions);
  file.write("<Points>\n");
  writeVectorArray(file, "position", positions);
  file.write(fmt::format("</Points>\n<{}>\n", cells));
  writeDataArray(file, "connectivity", count, 1, [](std::size_t row, int) { return static_cast<std::int32_t>(row); });
  writeDataArray(file, "offsets", count, 1, [](std::size_t row, int) { return static_cast<std::int32_t>(row + 1); });
  if (isGrid) writeDataArray(file, "types", count, 1, [](std::size_t, int) { return kVertexCell; });
  file.write(fmt::format("</{}>\n</Piece>\n</{}>\n</VTKFile>\n", cells, dataSet));
}

}  // namespace meander
