#include <fmt/format.h>

#include "core/io/volumes/hdf5_chunks.hpp"
#include "core/io/volumes/slabs.hpp"
#include "core/io/volumes/volume_reader.hpp"

namespace meander::io {
namespace {

/// h5py stores booleans as an enumeration, and PyTables as a bit field.
bool isHdf5Number(hid_t type) {
  const H5T_class_t kind = H5Tget_class(type);
  return kind == H5T_INTEGER || kind == H5T_FLOAT || kind == H5T_ENUM || kind == H5T_BITFIELD;
}

ArrayEntry hdf5Entry(const Hdf5File& file, const std::string& name, Hdf5Dialect dialect) {
  const Hdf5Handle dataset = file.openDataset(name);
  const Hdf5Handle creation(file.checked(H5Dget_create_plist(dataset)));
  // Even asking for the shape of a virtual dataset may open the files that it names.
  if (H5Pget_layout(creation) == H5D_VIRTUAL || H5Pget_external_count(creation) != 0)
    return {name, {}, "keeps its values in other files"};
  ArrayEntry entry{name, file.shapeOf(dataset)};
  if (!isHdf5Number(Hdf5Handle(file.checked(H5Dget_type(dataset))))) entry.obstacle = "holds no plain numbers";
  if (dialect == Hdf5Dialect::Matlab) {
    std::ranges::reverse(entry.shape);
    if (file.textAttribute(dataset, "MATLAB_class") == "char") entry.obstacle = "holds text";
  }
  return entry;
}

/// Positions have three axes too: frames, atoms, and x, y, z. H5MD, Amber and MDTraj name them so.
bool holdsPositions(const ArrayEntry& array) {
  return array.shape.size() == 3 && array.shape[2] == 3 &&
         (array.name == "coordinates" || array.name.ends_with("/position/value"));
}

/// `type` is one of this machine's.
SampleType hdf5SampleType(const Cursor& cursor, hid_t type) {
  SampleType sample{.bits = 8 * static_cast<int>(std::min<std::size_t>(H5Tget_size(type), 1024))};
  if (H5Tget_class(type) == H5T_FLOAT) {
    sample.kind = SampleType::Kind::Real;
  } else if (H5Tget_class(type) != H5T_BITFIELD && H5Tget_sign(type) == H5T_SGN_2) {
    sample.kind = SampleType::Kind::Signed;
  }
  if (!sample.isReadable())
    throw InputError(cursor.located(0, fmt::format("the array's numbers of {} bits cannot be read", sample.bits)));
  return sample;
}

/// The lengths of a chunk along the dataset's axes; 1 without chunks. Throws unless the file can hold the voxels.
std::vector<hsize_t> checkedChunk(const Cursor& cursor, const Hdf5File& file, hid_t dataset, std::size_t voxels) {
  const Hdf5Handle creation(file.checked(H5Dget_create_plist(dataset)));
  const std::size_t sampleBytes = std::max<std::size_t>(1, H5Tget_size(Hdf5Handle(file.checked(H5Dget_type(dataset)))));
  std::vector<hsize_t> chunk(file.shapeOf(dataset).size(), 1);
  if (H5Pget_layout(creation) != H5D_CHUNKED) {
    checkVoxelsFound(cursor, voxels, std::min<std::uint64_t>(H5Dget_storage_size(dataset), file.size()) / sampleBytes);
    return chunk;
  }
  // With too few axes, HDF5 would never finish reading.
  if (file.checked(H5Pget_chunk(creation, static_cast<int>(chunk.size()), chunk.data())) != std::ssize(chunk))
    throw InputError(cursor.located(0, "the file is damaged: the array and its chunks differ in their axes"));
  auto chunkBytes = static_cast<double>(sampleBytes);
  for (const hsize_t length : chunk) chunkBytes *= static_cast<double>(length);
  checkUnpackedSize(cursor, std::max(voxels, static_cast<std::size_t>(std::min(chunkBytes, 0x1p63))), file.size());
  checkHdf5Chunks(cursor, file, dataset, static_cast<std::uint64_t>(chunkBytes) / sampleBytes, sampleBytes);
  return chunk;
}

Frame readHdf5Dataset(const Cursor& cursor, const Hdf5File& file, const ArrayEntry& array, Hdf5Dialect dialect) {
  const Hdf5Handle dataset = file.openDataset(array.name);
  const Hdf5Handle storedType(file.checked(H5Dget_type(dataset)));
  const Hdf5Handle type(file.checked(H5Tget_native_type(storedType, H5T_DIR_ASCEND)));
  const bool isMatlab = dialect == Hdf5Dialect::Matlab;
  const VolumeHeader header = arrayHeader(array, hdf5SampleType(cursor, type), isMatlab, isMatlab ? 1 : 0);
  const std::vector<hsize_t> chunk = checkedChunk(cursor, file, dataset, checkedVoxelCount(cursor, header.counts()));

  // The dataset's last axis is the fastest.
  std::vector<std::size_t> axes = volumeAxesOf(file.shapeOf(dataset));
  std::ranges::reverse(axes);
  VoxelCounts chunkLengths{1, 1, 1};
  for (std::size_t k = 0; k < axes.size(); ++k) chunkLengths[k] = static_cast<std::int64_t>(chunk[axes[k]]);

  const Hdf5Handle space(file.checked(H5Dget_space(dataset)));
  const auto readSlab = [&](const Slab& slab, std::span<char> samples) {
    std::vector<hsize_t> origin(chunk.size(), 0);
    std::vector<hsize_t> lengths(chunk.size(), 1);
    for (std::size_t k = 0; k < axes.size(); ++k) {
      origin[axes[k]] = slab.origin[k];
      lengths[axes[k]] = slab.lengths[k];
    }
    // A dataset without a fill value leaves the memory of unwritten chunks as it is.
    std::ranges::fill(samples, 0);
    const Hdf5Handle memory(file.checked(H5Screate_simple(static_cast<int>(lengths.size()), lengths.data(), nullptr)));
    file.checked(H5Sselect_hyperslab(space, H5S_SELECT_SET, origin.data(), nullptr, lengths.data(), nullptr));
    file.checked(H5Dread(dataset, type, memory, space, H5P_DEFAULT, samples.data()));
  };
  return readSlabs(cursor, header, readSlab, chunkLengths);
}

Frame readHdf5(const Cursor& cursor, std::string_view, const ReadSettings& settings) {
  return readHdf5Volume(cursor, settings, Hdf5Dialect::Plain);
}

/// A block of the writer's own may come first, of 512 bytes times a power of two.
bool looksLikeHdf5(std::string_view head) {
  for (std::size_t at = 0; at < head.size(); at = std::max<std::size_t>(512, 2 * at)) {
    if (head.substr(at).starts_with("\x89HDF\r\n\x1a\n")) return true;
  }
  return false;
}

}  // namespace

Frame readHdf5Volume(const Cursor& cursor, const ReadSettings& settings, Hdf5Dialect dialect) {
  const Hdf5File file(cursor);
  std::vector<ArrayEntry> arrays;
  for (const std::string& name : file.datasetNames()) {
    cursor.progress().throwIfStopped();
    // MATLAB keeps the insides of cells and objects under #refs# and #subsystem#.
    if (dialect == Hdf5Dialect::Matlab && name.starts_with('#')) continue;
    arrays.push_back(hdf5Entry(file, name, dialect));
  }
  if (settings.dataset.empty() && std::ranges::any_of(arrays, holdsPositions)) {
    throw InputError(cursor.located(0,
                                    "the file holds the positions of atoms, and Meander reads only volumes from "
                                    "HDF5; convert it, or name a volume in it with --dataset"));
  }
  return readHdf5Dataset(cursor, file, arrays[chooseArray(cursor, arrays, settings)], dialect);
}

const Format kHdf5 = volumeFormat<readHdf5>("hdf5", "HDF5 volume", "*.h5 *.hdf5 *.hdf *.nxs", looksLikeHdf5);

}  // namespace meander::io
