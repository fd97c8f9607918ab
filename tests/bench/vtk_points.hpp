#pragma once

#include <span>

#include "core/model/vec3.hpp"

namespace meander::test {

/// The peer of the view: VTK's own points as spheres, `pointSize` pixels wide and coloured once by `values`, at 1920 by
/// 1080 pixels. Returns the median time of `frames` frames of one turn, in milliseconds.
double timeVtkPoints(std::span<const Vec3> positions, std::span<const float> values, double pointSize, int frames);

}  // namespace meander::test
