#include "core/output/vtk_xml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/output/text.hpp"
#include "core/output/vtk_arrays.hpp"

namespace meander {
namespace {

using VectorColumns = std::array<const Column*, 3>;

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
  writeCellArrays(file, cell, timestep);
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

  file.write(fmt::format("{}<{}>\n", vtkFileOpening(dataSet), dataSet));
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
