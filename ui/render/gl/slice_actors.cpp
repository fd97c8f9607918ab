#include "ui/render/gl/slice_actors.hpp"

#include <vtkActor.h>
#include <vtkFloatArray.h>
#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkTexture.h>

#include <cstring>

#include "ui/render/gl/meshes.hpp"

namespace meander::render {
namespace {

Mesh texturedQuad(const std::array<Vec3, 4>& corners) {
  Mesh mesh = quadMesh({corners});
  const vtkNew<vtkFloatArray> coordinates;
  coordinates->SetNumberOfComponents(2);
  for (const auto& [s, t] : {std::pair{0, 0}, {1, 0}, {1, 1}, {0, 1}}) coordinates->InsertNextTuple2(s, t);
  mesh->GetPointData()->SetTCoords(coordinates);
  return mesh;
}

void fillTexture(vtkTexture& texture, const QImage& picture) {
  const vtkNew<vtkImageData> pixels;
  pixels->SetDimensions(picture.width(), picture.height(), 1);
  pixels->AllocateScalars(VTK_UNSIGNED_CHAR, 4);
  std::memcpy(pixels->GetScalarPointer(), picture.constBits(), picture.sizeInBytes());
  texture.SetInputData(pixels);
}

}  // namespace

SliceActors::SliceActors(vtkRenderer& renderer) {
  for (const vtkNew<vtkActor>& plane : planes_) {
    const vtkNew<vtkPolyDataMapper> mapper;
    const vtkNew<vtkTexture> texture;
    texture->InterpolateOff();
    texture->SetWrap(vtkTexture::ClampToEdge);
    plane->SetMapper(mapper);
    plane->SetTexture(texture);
    plane->GetProperty()->LightingOff();
    // Clear pixels are discarded, so the planes need no sorting.
    plane->ForceOpaqueOn();
    plane->VisibilityOff();
    renderer.AddActor(plane);
  }
}

SliceActors::~SliceActors() = default;

void SliceActors::update(const Drawing* drawing) {
  for (int axis = 0; axis < 3; ++axis) {
    vtkActor& plane = *planes_[axis];
    const bool shown = drawing != nullptr && drawing->scene.slices && drawing->scene.slices->shows(axis);
    plane.SetVisibility(shown);
    if (!shown) continue;
    vtkPolyDataMapper::SafeDownCast(plane.GetMapper())->SetInputData(texturedQuad(sliceCorners(drawing->scene, axis)));
    const QImage& picture = drawing->scene.slices->pictures[axis];
    if (std::exchange(shownPictures_[axis], picture.cacheKey()) != picture.cacheKey())
      fillTexture(*plane.GetTexture(), picture);
  }
}

}  // namespace meander::render
