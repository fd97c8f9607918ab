#pragma once

#include "core/io/volumes/hdf5_file.hpp"

namespace meander::io {

/// Throws InputError if HDF5 lacks a filter of a chunked dataset, or if its chunks do not fit the `count` values of
/// `valueBytes` that each should hold. HDF5 1.14 allocates a chunk's declared size, and reads past one that is too
/// short.
void checkHdf5Chunks(const Cursor& cursor, const Hdf5File& file, hid_t dataset, std::uint64_t count,
                     std::size_t valueBytes);

}  // namespace meander::io
