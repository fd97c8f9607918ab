#pragma once

#include "core/model/voxel_fields.hpp"
#include "core/output/output_file.hpp"

namespace meander {

inline constexpr std::string_view kVtkImageExtension = ".vti";

/// A whole file of VTK image data, with a cell for each voxel. A skewed grid's shape is in the direction matrix.
void writeVtkImage(OutputFile& file, const VoxelFields& fields, std::int64_t timestep);

/// The same, atomically. Throws WriteError, or Cancelled on `stop`.
void saveVtkImage(const std::filesystem::path& path, const VoxelFields& fields, std::int64_t timestep,
                  const std::stop_token& stop = {});

}  // namespace meander
