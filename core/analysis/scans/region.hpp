#pragma once

#include <algorithm>
#include <span>

#include "core/io/parsing/parallel.hpp"
#include "core/model/image.hpp"

namespace meander {

/// The voxels of an image that are analysed. It owns nothing.
struct Region {
  const Image& image;
  VoxelBox box;
  std::span<const std::uint8_t> inside;  ///< 1 or 0 for each voxel of the box. Empty: all are.

  static Region wholeOf(const Image& image) { return {image, {{}, image.counts}}; }

  /// Rows run along x, and are numbered through y and then z of the box.
  std::size_t rowLength() const { return box.counts().x; }
  std::size_t rowCount() const { return box.size() / rowLength(); }
  /// In the image.
  std::size_t startOf(std::size_t row) const {
    const std::size_t height = box.counts().y;
    return image.indexOf(box.low.x, box.low.y + static_cast<int>(row % height),
                         box.low.z + static_cast<int>(row / height));
  }

  /// Runs `work(firstRow, endRow)` over all rows, in parallel.
  template <class Work>
  void forEachBlock(const Progress& progress, const Work& work) const {
    constexpr std::size_t kBlockVoxels = 1 << 20;
    const std::size_t rows = std::max<std::size_t>(1, kBlockVoxels / rowLength());
    io::forEachBlock((rowCount() + rows - 1) / rows,
                     [&](std::size_t block) { work(block * rows, std::min(rowCount(), (block + 1) * rows)); },
                     {progress.stop});
  }

  /// Calls `visit(element)` for the voxels of those rows that are inside. `stored` is the image's.
  template <class Stored, class Visit>
  void forEachInside(const std::vector<Stored>& stored, std::size_t firstRow, std::size_t endRow, Visit visit) const {
    const std::size_t length = rowLength();
    for (std::size_t row = firstRow; row < endRow; ++row) {
      const Stored* voxels = &stored[startOf(row)];
      for (std::size_t x = 0; x < length; ++x) {
        if (inside.empty() || inside[row * length + x] != 0) visit(voxels[x]);
      }
    }
  }
};

}  // namespace meander
