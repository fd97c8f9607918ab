#pragma once

#include <vtkPolyData.h>
#include <vtkSmartPointer.h>

#include "ui/render/scene/appearance.hpp"

/// Surfaces for VTK's own mappers, in scene units.
namespace meander::render {

using Mesh = vtkSmartPointer<vtkPolyData>;

/// Each in its colour or by its values, and `radius` times its thickness wide.
Mesh tubeMesh(const std::vector<Tube>& tubes, double radius, const std::optional<Colouring>& colouring = {});
Mesh quadMesh(const std::vector<std::array<Vec3, 4>>& quads);

/// The scene's tubes and its arrows, in every copy of the cell and within the slice.
Mesh pathMesh(const Scene& scene);
Mesh arrowMesh(const Scene& scene);

}  // namespace meander::render
