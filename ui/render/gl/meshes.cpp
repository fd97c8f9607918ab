#include "ui/render/gl/meshes.hpp"

#include <vtkArrowSource.h>
#include <vtkFloatArray.h>
#include <vtkGlyph3D.h>
#include <vtkPointData.h>
#include <vtkPolyDataNormals.h>
#include <vtkTubeFilter.h>
#include <vtkUnsignedCharArray.h>

#include "ui/render/charts/ticks.hpp"

namespace meander::render {
namespace {

Mesh emptyMesh() {
  Mesh mesh = Mesh::New();
  mesh->SetPoints(vtkNew<vtkPoints>());
  mesh->AllocateEstimate(16, 4);
  return mesh;
}

vtkIdType addMeshPoint(vtkPolyData& mesh, const Vec3& point) {
  return mesh.GetPoints()->InsertNextPoint(point.x, point.y, point.z);
}

QColor colourOnRamp(const Colouring& colouring, double value) {
  const double fraction = Scale(colouring.low, colouring.high, colouring.logarithmic).fractionOf(value);
  return colourAt(colouring.map, colouring.reversed ? 1 - fraction : fraction);
}

/// Cuts each corner twice, which rounds a walk from atom to atom and keeps its ends.
std::vector<Vec3> roundedPath(std::vector<Vec3> points) {
  for (int round = 0; round < 2 && points.size() > 2; ++round) {
    std::vector<Vec3> finer{points.front()};
    for (std::size_t index = 0; index + 1 < points.size(); ++index) {
      finer.push_back(points[index] * 0.75 + points[index + 1] * 0.25);
      finer.push_back(points[index] * 0.25 + points[index + 1] * 0.75);
    }
    finer.push_back(points.back());
    points = std::move(finer);
  }
  return points;
}

/// The offset that brings a place into the cell across its periodic faces.
Vec3 wrappingOffset(const Geometry& geometry, const Vec3& place) {
  const Vec3 fractions = geometry.fractionsOf(place);
  Shift shift{};
  for (int k = 0; k < 3; ++k) {
    const bool beyond = fractions[k] < -1e-6 || fractions[k] > 1 + 1e-6;
    if (beyond && geometry.cell.periodic[k]) shift[k] = -static_cast<int>(std::floor(fractions[k]));
  }
  return geometry.cell.offset(shift);
}

/// Breaks a path, given in scene units, where it crosses a periodic face or leaves the slice.
void addPathPieces(std::vector<Tube>& pieces, const Tube& path, const Geometry& geometry, const Selection& selection,
                   const Vec3& copyOffset) {
  std::optional<Vec3> offsetOfPiece;
  for (std::size_t index = 0; index + 1 < path.points.size(); ++index) {
    const Vec3 middle = (path.points[index] + path.points[index + 1]) * 0.5;
    const Vec3 offset = wrappingOffset(geometry, middle) + copyOffset;
    if (!selection.keeps(middle + offset)) {
      offsetOfPiece.reset();
      continue;
    }
    if (offsetOfPiece != offset) pieces.push_back({{path.points[index] + offset}, path.colour, path.thickness});
    offsetOfPiece = offset;
    pieces.back().points.push_back(path.points[index + 1] + offset);
    if (path.values.empty()) continue;
    if (pieces.back().values.empty()) pieces.back().values.push_back(path.values[index]);
    pieces.back().values.push_back(path.values[index + 1]);
  }
}

/// The median distance from an arrow to the nearest other, over a sample of them.
double arrowSpacing(const std::vector<Arrow>& arrows, double lone) {
  std::vector<double> distances;
  for (std::size_t index = 0; index < arrows.size(); index += arrows.size() / 100 + 1) {
    double nearest = lone;
    for (const Arrow& other : arrows) {
      if (const double apart = norm(other.position - arrows[index].position); apart > 0)
        nearest = std::min(nearest, apart);
    }
    distances.push_back(nearest);
  }
  std::ranges::sort(distances);
  return distances[distances.size() / 2];
}

}  // namespace

Mesh tubeMesh(const std::vector<Tube>& tubes, double radius, const std::optional<Colouring>& colouring) {
  Mesh lines = emptyMesh();
  if (tubes.empty()) return lines;
  const vtkNew<vtkFloatArray> radii;
  const vtkNew<vtkUnsignedCharArray> colours;
  radii->SetName("radius");
  colours->SetName("colour");
  colours->SetNumberOfComponents(3);
  for (const Tube& tube : tubes) {
    std::vector<vtkIdType> ids;
    for (const Vec3& point : tube.points) {
      ids.push_back(addMeshPoint(*lines, point));
      radii->InsertNextValue(static_cast<float>(radius * std::max(tube.thickness, 0.0)));
      const QColor colour =
          colouring && !tube.values.empty() ? colourOnRamp(*colouring, tube.values[ids.size() - 1]) : tube.colour;
      colours->InsertNextTuple3(colour.red(), colour.green(), colour.blue());
    }
    lines->InsertNextCell(VTK_POLY_LINE, static_cast<int>(ids.size()), ids.data());
  }
  lines->GetPointData()->SetScalars(radii);
  lines->GetPointData()->AddArray(colours);

  const vtkNew<vtkTubeFilter> filter;
  filter->SetInputData(lines);
  filter->SetVaryRadiusToVaryRadiusByAbsoluteScalar();
  filter->SetNumberOfSides(10);
  filter->CappingOn();
  filter->Update();
  Mesh mesh = filter->GetOutput();
  mesh->GetPointData()->SetActiveScalars("colour");
  return mesh;
}

Mesh quadMesh(const std::vector<std::array<Vec3, 4>>& quads) {
  Mesh mesh = emptyMesh();
  for (const auto& quad : quads) {
    std::array<vtkIdType, 4> ids{};
    for (int corner = 0; corner < 4; ++corner) ids[corner] = addMeshPoint(*mesh, quad[corner]);
    mesh->InsertNextCell(VTK_QUAD, 4, ids.data());
  }
  return mesh;
}

Mesh pathMesh(const Scene& scene) {
  if (!scene.overlays.tubes) return emptyMesh();
  const Geometry& geometry = *scene.geometry;
  const Selection selection = selectionOf(scene);
  std::vector<Tube> pieces;
  for (Tube path : *scene.overlays.tubes) {
    for (Vec3& point : path.points) point = geometry.toScene(point);
    if (path.values.empty()) {
      path.points.erase(std::unique(path.points.begin(), path.points.end()), path.points.end());
      path.points = roundedPath(std::move(path.points));
    }
    for (const Vec3& offset : selection.copyOffsets(geometry.cell))
      addPathPieces(pieces, path, geometry, selection, offset);
  }
  return tubeMesh(pieces, scene.pores ? 0.0035 : std::max(0.24 * geometry.spacing, 0.005),
                  scene.overlays.tubeColouring);
}

Mesh arrowMesh(const Scene& scene) {
  if (!scene.overlays.arrows) return emptyMesh();
  const Geometry& geometry = *scene.geometry;
  std::vector<Arrow> arrows = *scene.overlays.arrows;
  std::erase_if(arrows, [](const Arrow& arrow) { return !(norm(arrow.vector) > 0 && norm(arrow.vector) < kInfinity); });
  if (arrows.empty()) return emptyMesh();
  std::ranges::sort(arrows, {}, [](const Arrow& arrow) { return norm(arrow.vector); });
  // The strongest twentieth are all drawn at full length, lest a few necks shrink the rest to dots.
  const double strong = norm(arrows[arrows.size() * 19 / 20].vector);
  const double fullLength = 1.7 * arrowSpacing(arrows, geometry.unit / 4) / geometry.unit;

  const Selection selection = selectionOf(scene);
  const Mesh tails = emptyMesh();
  const vtkNew<vtkFloatArray> vectors;
  vectors->SetNumberOfComponents(3);
  for (const Vec3& offset : selection.copyOffsets(geometry.cell)) {
    for (const Arrow& arrow : arrows) {
      const Vec3 middle = geometry.toScene(arrow.position) + offset;
      const Vec3 vector = arrow.vector * (fullLength / std::max(strong, norm(arrow.vector)));
      if (!selection.keeps(middle) || norm(vector) < 0.1 * fullLength) continue;
      addMeshPoint(*tails, middle - vector * 0.5);
      vectors->InsertNextTuple3(vector.x, vector.y, vector.z);
    }
  }
  if (tails->GetNumberOfPoints() == 0) return emptyMesh();
  tails->GetPointData()->SetVectors(vectors);

  const vtkNew<vtkArrowSource> shape;
  shape->SetShaftRadius(0.05);
  shape->SetTipRadius(0.14);
  shape->SetShaftResolution(10);
  shape->SetTipResolution(12);
  const vtkNew<vtkPolyDataNormals> smooth;
  smooth->SetInputConnection(shape->GetOutputPort());
  smooth->SetFeatureAngle(50);
  const vtkNew<vtkGlyph3D> glyphs;
  glyphs->SetInputData(tails);
  glyphs->SetSourceConnection(smooth->GetOutputPort());
  glyphs->SetScaleModeToScaleByVector();
  glyphs->Update();
  Mesh mesh = glyphs->GetOutput();
  mesh->GetPointData()->SetScalars(nullptr);
  return mesh;
}

}  // namespace meander::render
