#pragma once

#include <span>

#include "core/model/frame.hpp"
#include "core/model/settings.hpp"

/// Frames from arrays in memory, by the same rules as frames from files.
namespace meander {

/// `atoms` with the type of each atom, if any are named, and with the elements and the unit that `read` gives.
/// Throws UsageError.
Frame frameOfAtoms(Frame atoms, Labels types, const ReadSettings& read);

/// `voxels` is one block of memory, and is copied. `dtype` is NumPy's name or code, such as "bool" or "<f4". Throws
/// UsageError.
Frame frameOfVoxels(std::string name, const Triple<int>& counts, std::span<const std::byte> voxels,
                    std::string_view dtype, ArrayOrder order, const ReadSettings& read);

/// `labels` has a byte for each voxel, with x running fastest. Throws UsageError.
Frame frameOfVoxels(std::string name, const Triple<int>& counts, std::span<const std::uint8_t> labels,
                    const ReadSettings& read);

}  // namespace meander
