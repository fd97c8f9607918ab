#pragma once

namespace meander::io {

inline constexpr int kLzfFilter = 32000;

/// Lets HDF5 unpack LZF, which h5py offers beside gzip and brings along itself. Call within an `Hdf5Session`.
void registerLzfFilter();

}  // namespace meander::io
