#pragma once

#include <vector>

#include "core/kernels/pores/stencil.hpp"

/// The faces through which voxels exchange flux. Lengths are in voxel sizes, from a voxel's centre.
namespace meander::kernels {

using Float3 = Triple<float>;

/// A convex polygon, in coordinates u and v of its plane.
struct Facet {
  static constexpr int kMostCorners = 6;

  Float3 step;  ///< To the neighbour's centre.
  Float3 centre;
  Float3 axisU, axisV, normal;
  int corners;
  float u[kMostCorners];  ///< Anticlockwise.
  float v[kMostCorners];
  float area;
  float radius;  ///< From the centre to the farthest corner.
};

/// A grid one voxel thick is a section through its middle, drawn out over its thickness.
inline bool isSection(const Grid& grid) { return grid.counts.z == 1 && !grid.cell.periodic.z; }

/// A stencil with a facet for each direction.
struct FacetStencil {
  Stencil stencil;
  std::vector<Facet> facets;
  double reach = 0;  ///< From the centre to the farthest corner of any facet, in the cell's unit.

  /// `corners` go round the facet of that offset. In a section they are pressed into its plane, all but a sliver.
  void addPair(const Grid& grid, const Voxel& offset, const std::vector<Vec3>& corners, double conductance) {
    stencil.addPair(shapeOf(grid), offset, conductance);
    const Vec3 up = grid.cell.normal(2);
    const double kept = isSection(grid) ? 1e-3 * grid.voxelSize() / grid.cell.thickness(2) : 1;
    const auto scaled = [&](const Vec3& r) { return (r - up * (dot(r, up) * (1 - kept))) / grid.voxelSize(); };
    for (int k = stencil.directions - 2; k < stencil.directions; ++k) {
      const double sign = stencil.offsets[k] == offset ? 1 : -1;
      std::vector<Vec3> points;
      for (const Vec3& corner : corners) {
        points.push_back(scaled(corner * sign));
        reach = std::max(reach, norm(points.back()) * grid.voxelSize());
      }
      facets.push_back(facetThrough(points, scaled(placeOf(grid, tripleCast<double>(stencil.offsets[k])))));
    }
  }

 private:
  static Facet facetThrough(const std::vector<Vec3>& points, const Vec3& step) {
    const Vec3 centre = step / 2;
    Vec3 twiceArea{};
    Vec3 longest{};
    for (std::size_t k = 0; k < points.size(); ++k) {
      const Vec3& next = points[(k + 1) % points.size()];
      twiceArea += cross(points[k] - centre, next - centre);
      if (norm(next - points[k]) > norm(longest)) longest = next - points[k];
    }
    const Vec3 normal = twiceArea / norm(twiceArea);
    const Vec3 axisU = longest / norm(longest);
    const Vec3 axisV = cross(normal, axisU);
    Facet facet{tripleCast<float>(step),  tripleCast<float>(centre), tripleCast<float>(axisU),
                tripleCast<float>(axisV), tripleCast<float>(normal), static_cast<int>(points.size())};
    for (int k = 0; k < facet.corners; ++k) {
      facet.u[k] = static_cast<float>(dot(points[k] - centre, axisU));
      facet.v[k] = static_cast<float>(dot(points[k] - centre, axisV));
      facet.radius = std::max(facet.radius, std::hypot(facet.u[k], facet.v[k]));
    }
    facet.area = static_cast<float>(norm(twiceArea) / 2);
    return facet;
  }
};

/// The six faces of a voxel as a parallelepiped. They tell what is connected, but not how well in a skewed cell.
inline FacetStencil boxFacets(const Grid& grid) {
  FacetStencil made;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3 middle = grid.step(axis) / 2;
    const Vec3 a = grid.step((axis + 1) % 3) / 2;
    const Vec3 b = grid.step((axis + 2) % 3) / 2;
    made.addPair(grid, along(axis, 1), {middle + a + b, middle - a + b, middle - a - b, middle + a - b}, 1);
  }
  return made;
}

/// The part of a polygon that lies nearer to the origin than to `other`.
inline std::vector<Vec3> clippedByBisector(const std::vector<Vec3>& polygon, const Vec3& other, double sameCorner) {
  std::vector<Vec3> kept;
  const auto keep = [&](const Vec3& corner) {
    if (kept.empty() || (norm(corner - kept.back()) > sameCorner && norm(corner - kept.front()) > sameCorner))
      kept.push_back(corner);
  };
  for (std::size_t k = 0; k < polygon.size(); ++k) {
    const Vec3& from = polygon[k];
    const Vec3& to = polygon[(k + 1) % polygon.size()];
    const double before = dot(from - other / 2, other);
    const double after = dot(to - other / 2, other);
    if (before <= 0) keep(from);
    if ((before <= 0) != (after <= 0)) keep(from + (to - from) * (before / (before - after)));
  }
  return kept;
}

/// The faces of a voxel centre's Voronoi cell: six on an upright grid, and up to fourteen on a skewed one. Each is
/// normal to its link d, so a conductance g of its area over |d| is exact for a uniform gradient, and Σ g d dᵀ is the
/// voxel's volume times the identity.
inline FacetStencil voronoiFacets(const Grid& grid) {
  const auto vectorOf = [&](const Voxel& offset) { return placeOf(grid, tripleCast<double>(offset)); };
  const std::array<Voxel, 4> base = obtuseSuperbase(vectorOf);
  const Voxel neighbours[] = {base[0],           base[1],           base[2],          base[3],
                              base[0] + base[1], base[0] + base[2], base[1] + base[2]};
  const double longest =
      std::max({norm(vectorOf(base[0])), norm(vectorOf(base[1])), norm(vectorOf(base[2])), norm(vectorOf(base[3]))});
  FacetStencil made;
  for (const Voxel& offset : neighbours) {
    const Vec3 d = vectorOf(offset);
    const Vec3 aside = cross(d, std::abs(d.x) < 0.6 * norm(d) ? Vec3{1, 0, 0} : Vec3{0, 1, 0});
    const Vec3 a = aside * (4 * longest / norm(aside));
    const Vec3 b = cross(d, a) / norm(d);
    std::vector<Vec3> corners{d / 2 + a, d / 2 + b, d / 2 - a, d / 2 - b};
    for (const Voxel& other : neighbours) {
      if (other == offset) continue;
      corners = clippedByBisector(corners, vectorOf(other), 1e-12 * longest);
      corners = clippedByBisector(corners, -vectorOf(other), 1e-12 * longest);
    }
    double area = 0;
    for (std::size_t k = 2; k < corners.size(); ++k)
      area += norm(cross(corners[k - 1] - corners[0], corners[k] - corners[0])) / 2;
    if (area * norm(d) < 1e-9 * grid.voxelVolume()) continue;
    // Where three or more bisectors meet in one corner, rounding can leave several.
    while (corners.size() > Facet::kMostCorners) {
      const auto edge = [&](std::size_t k) { return norm(corners[(k + 1) % corners.size()] - corners[k]); };
      std::size_t least = 0;
      for (std::size_t k = 1; k < corners.size(); ++k) least = edge(k) < edge(least) ? k : least;
      corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(least));
    }
    made.addPair(grid, offset, corners, area / norm(d));
  }
  return made;
}

}  // namespace meander::kernels
