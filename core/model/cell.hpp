#pragma once

#include <array>
#include <span>

#include "core/model/vec3.hpp"

namespace meander {

/// A parallelepiped in the file's length unit. Axis 0, 1, 2 is called x, y, z.
struct Cell {
  Vec3 origin{};
  Triple<Vec3> vectors{};
  Triple<bool> periodic{};

  bool operator==(const Cell&) const = default;

  MEANDER_HD Vec3 toCartesian(const Vec3& fractions) const {
    return vectors.x * fractions.x + vectors.y * fractions.y + vectors.z * fractions.z;
  }
  MEANDER_HD Vec3 offset(const Shift& shift) const { return toCartesian(tripleCast<double>(shift)); }

  double signedVolume() const { return dot(vectors.x, cross(vectors.y, vectors.z)); }
  double volume() const { return std::abs(signedVolume()); }
  /// The gradient of the fractional coordinate along `axis`.
  Vec3 reciprocal(int axis) const { return cross(vectors[(axis + 1) % 3], vectors[(axis + 2) % 3]) / signedVolume(); }
  Triple<Vec3> reciprocals() const { return {reciprocal(0), reciprocal(1), reciprocal(2)}; }
  /// Of an absolute position.
  double fraction(const Vec3& position, int axis) const { return dot(position - origin, reciprocal(axis)); }
  /// The distance between the two faces that `axis` crosses.
  double thickness(int axis) const { return 1 / norm(reciprocal(axis)); }
  Vec3 normal(int axis) const { return reciprocal(axis) / norm(reciprocal(axis)); }
  double faceArea(int axis) const { return volume() / thickness(axis); }
  Vec3 centre() const { return origin + toCartesian({0.5, 0.5, 0.5}); }
};

/// Per axis, a flag for the lower and for the upper face.
using FaceFlags = std::array<std::array<bool, 2>, 3>;

/// Edge lengths a, b, c, then the angles α, β, γ in degrees.
using CellParameters = std::array<double, 6>;

/// With a along x and b in the xy plane. Throws InputError if no cell has these parameters.
Triple<Vec3> cellVectors(const CellParameters& parameters);

/// True if the vectors are finite and span a volume.
inline bool isProper(const Cell& cell) {
  const double upright = norm(cell.vectors.x) * norm(cell.vectors.y) * norm(cell.vectors.z);
  return std::isfinite(upright) && std::isfinite(norm(cell.origin)) && cell.volume() > 1e-12 * upright;
}

/// An extent below this share of the other two is rounding noise.
inline constexpr double kFlatness = 1e-7;

/// True if the positions have no extent along that Cartesian axis.
bool isFlat(std::span<const Vec3> positions, int axis);

/// The axis-aligned box around `positions`, not periodic. A side without extent gets length 1.
Cell boundingCell(std::span<const Vec3> positions);

constexpr char axisName(int axis) { return static_cast<char>('x' + axis); }

}  // namespace meander
