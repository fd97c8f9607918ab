#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "core/model/network_values.hpp"
#include "core/model/progress.hpp"

namespace meander::render {

/// Views of host memory, needed only during `prepareGeometry`. Atoms are numbered as in `positions`, here and in every
/// per-atom array of a Scene.
struct GeometryInput {
  Cell cell;
  std::span<const Vec3> positions;      ///< Wrapped into the cell. May be empty.
  std::span<const std::int32_t> types;  ///< Into `Style::types`; empty if all are 0.
  std::span<const double> radii;        ///< Empty where the file has none.
  std::span<const Edge> edges;          ///< Empty to draw no bonds.
};

/// Atoms and bonds sorted for drawing and picking, with their ambient occlusion. Immutable, so safe on any thread.
struct Geometry;

/// Takes time in proportion to atoms and edges, so it belongs on a worker thread. Throws Cancelled.
std::shared_ptr<const Geometry> prepareGeometry(const GeometryInput& input, const Progress& progress = {});

/// Further atoms in the cell and the units of `sample`, without bonds or occlusion; null for none. Throws Cancelled.
std::shared_ptr<const Geometry> prepareHost(const Geometry& sample, const GeometryInput& input,
                                            const Progress& progress = {});

std::size_t atomCount(const Geometry& geometry);
/// The typical distance from an atom to its nearest neighbour.
double atomSpacing(const Geometry& geometry);
/// The radius of a type that is given none: neighbours just overlap.
double automaticRadius(const Geometry& geometry);

}  // namespace meander::render
