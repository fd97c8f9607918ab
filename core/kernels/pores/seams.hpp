#pragma once

#include <map>
#include <span>
#include <tuple>
#include <vector>

#include "core/model/vec3.hpp"

/// Joins, on the host, the few pieces of a pore space that meet across the cell's faces.
namespace meander::kernels {

inline constexpr int kLowerFace = 1;
inline constexpr int kBothFaces = 3;

/// A piece's voxels touch face 2 · axis (the lower) or 2 · axis + 1 where that bit of its face mask is set.
MEANDER_HD constexpr bool touchesFaces(int faces, int axis, int needed) {
  return (faces >> 2 * axis & needed) == needed;
}
MEANDER_HD constexpr bool touchesBothFaces(int faces, int axis) { return touchesFaces(faces, axis, kBothFaces); }

/// Piece `from` is linked to that image of piece `to`.
struct Seam {
  int from;
  int to;
  Shift image;
  int fromFaces;

  bool operator<(const Seam& b) const {
    return std::tie(from, to, image.x, image.y, image.z) < std::tie(b.from, b.to, b.image.x, b.image.y, b.image.z);
  }
};

struct JoinedPieces {
  std::vector<int> pieces;  ///< The lowest first.
  int faces = 0;
  int wrapMask = 0;
  std::vector<Vec3> windings;  ///< Independent; their number is the dimensionality.

  void addWinding(const Shift& turns) {
    for (int axis = 0; axis < 3; ++axis) wrapMask |= (turns[axis] != 0 ? 1 : 0) << axis;
    const Vec3 next = tripleCast<double>(turns);
    const std::size_t known = windings.size();
    if ((known == 0 && next != Vec3{}) || (known == 1 && cross(windings[0], next) != Vec3{}) ||
        (known == 2 && dot(cross(windings[0], windings[1]), next) != 0)) {
      windings.push_back(next);
    }
  }
};

/// The clusters that the seams make, leaving out the seams that cross `cutAxis` (-1 for none). Each seam stands in both
/// directions.
inline std::vector<JoinedPieces> joinPieces(std::span<const Seam> seams, int cutAxis) {
  std::map<int, std::vector<Seam>> seamsOf;
  for (const Seam& seam : seams) {
    if (cutAxis < 0 || seam.image[cutAxis] == 0) seamsOf[seam.from].push_back(seam);
  }
  std::vector<JoinedPieces> clusters;
  std::map<int, Shift> imageOf;
  for (const auto& start : seamsOf) {
    if (!imageOf.emplace(start.first, Shift{}).second) continue;
    JoinedPieces& cluster = clusters.emplace_back();
    cluster.pieces.push_back(start.first);
    for (std::size_t k = 0; k < cluster.pieces.size(); ++k) {
      for (const Seam& seam : seamsOf.at(cluster.pieces[k])) {
        cluster.faces |= seam.fromFaces;
        const Shift image = imageOf.at(seam.from) + seam.image;
        const auto found = imageOf.emplace(seam.to, image);
        if (found.second) cluster.pieces.push_back(seam.to);
        cluster.addWinding(image - found.first->second);
      }
    }
  }
  return clusters;
}

}  // namespace meander::kernels
