#include "core/output/vtk_image.hpp"

#include <fmt/ranges.h>

#include "core/output/vtk_arrays.hpp"

namespace meander {

void writeVtkImage(OutputFile& file, const VoxelFields& fields, std::int64_t timestep) {
  const Grid& grid = fields.grid;
  std::array<double, 3> origin{};
  std::array<double, 3> spacing{};
  std::array<double, 9> direction{};  // Row by row; the columns are the unit cell vectors.
  for (int axis = 0; axis < 3; ++axis) {
    origin[axis] = grid.cell.origin[axis];
    spacing[axis] = norm(grid.step(axis));
    for (int k = 0; k < 3; ++k) direction[3 * k + axis] = grid.step(axis)[k] / spacing[axis];
  }
  const std::string extent = fmt::format("0 {} 0 {} 0 {}", grid.counts.x, grid.counts.y, grid.counts.z);
  file.write(vtkFileOpening("ImageData"));
  file.write(fmt::format("<ImageData WholeExtent=\"{}\" Origin=\"{}\" Spacing=\"{}\" Direction=\"{}\">\n<FieldData>\n",
                         extent, fmt::join(origin, " "), fmt::join(spacing, " "), fmt::join(direction, " ")));
  writeCellArrays(file, grid.cell, timestep);
  file.write(fmt::format("</FieldData>\n<Piece Extent=\"{}\">\n<CellData>\n", extent));
  const std::size_t voxels = fields.open.size();
  writeDataArray(file, "open", voxels, 1, [&](std::size_t voxel, int) { return fields.open[voxel]; });
  for (const VoxelArray& array : fields.arrays) {
    const auto components = static_cast<int>(array.values.size() / voxels);
    writeDataArray(file, array.name, voxels, components,
                   [&](std::size_t voxel, int k) { return array.values[voxel * components + k]; });
  }
  file.write("</CellData>\n</Piece>\n</ImageData>\n</VTKFile>\n");
}

void saveVtkImage(const std::filesystem::path& path, const VoxelFields& fields, std::int64_t timestep,
                  const std::stop_token& stop) {
  OutputFile file(path);
  file.cancelWith(stop);
  writeVtkImage(file, fields, timestep);
  file.commit();
}

}  // namespace meander
