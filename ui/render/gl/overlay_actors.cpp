#include "ui/render/gl/overlay_actors.hpp"

#include <vtkActor.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>

#include "ui/render/gl/meshes.hpp"

namespace meander::render {
namespace {

/// The radius of the cell's edges over the picture's shorter side, so that they look alike at any size and zoom.
constexpr double kOutlineRadius = 0.0011;
/// In points: thinner edges break up in a small view.
constexpr double kLeastOutlineRadius = 0.62;

void showMesh(vtkActor& actor, vtkPolyData* mesh) {
  vtkPolyDataMapper::SafeDownCast(actor.GetMapper())->SetInputData(mesh);
  actor.SetVisibility(mesh->GetNumberOfCells() > 0);
}

void addCellEdges(std::vector<Tube>& lines, const Cell& cell, const QColor& colour) {
  const std::array<Vec3, 8> corners = Box{{0, 0, 0}, {1, 1, 1}}.corners();
  for (const Vec3& corner : corners) {
    const Vec3 start = cell.origin + cell.toCartesian(corner);
    for (int k = 0; k < 3; ++k) {
      if (corner[k] == 0) lines.push_back({{start, start + cell.vectors[k]}, colour});
    }
  }
}

/// Each plane's border in its axis's colour, and the lines in which two planes meet.
void addSliceEdges(std::vector<Tube>& lines, const Scene& scene, const QColor& crossing) {
  const ImageSlices& slices = *scene.slices;
  const Cell& cell = scene.geometry->cell;
  for (int axis = 0; axis < 3; ++axis) {
    const int first = (axis + 1) % 3;
    const int second = (axis + 2) % 3;
    if (slices.shows(first) && slices.shows(second)) {
      const Vec3 start =
          cell.origin + cell.vectors[first] * slices.fraction(first) + cell.vectors[second] * slices.fraction(second);
      lines.push_back({{start, start + cell.vectors[axis]}, crossing});
    }
    if (!slices.shows(axis) || slices.size[axis] == 1 || !scene.style.showCell) continue;
    const std::array<Vec3, 4> corners = sliceCorners(scene, axis);
    for (int side = 0; side < 4; ++side)
      lines.push_back({{corners[side], corners[(side + 1) % 4]}, axisColour(axis, scene.style.background), 1.25});
  }
}

std::array<Vec3, 4> electrodePlate(const Scene& scene, int axis, double height) {
  const Cell whole = electrodeCell(scene, axis);
  const Vec3 corner =
      whole.origin + scene.geometry->cell.vectors[axis] * electrodeFraction(*scene.geometry, axis, height);
  const Vec3 first = whole.vectors[(axis + 1) % 3];
  const Vec3 second = whole.vectors[(axis + 2) % 3];
  return {corner, corner + first, corner + first + second, corner + second};
}

}  // namespace

OverlayActors::OverlayActors(vtkRenderer& back, vtkRenderer& main, vtkRenderer& front) : main_(main), front_(front) {
  for (vtkActor* actor : {outlines_.Get(), plates_.Get(), tubes_.Get(), arrows_.Get()}) {
    const vtkNew<vtkPolyDataMapper> mapper;
    actor->SetMapper(mapper);
    actor->VisibilityOff();
    vtkProperty* viewOptions = actor->GetProperty();
    viewOptions->SetLighting(actor == tubes_.Get() || actor == arrows_.Get());
    viewOptions->SetAmbient(viewOptions->GetLighting() ? 0.3 : 0);
    viewOptions->SetDiffuse(viewOptions->GetLighting() ? 0.75 : 1);
    viewOptions->SetSpecular(viewOptions->GetLighting() ? 0.25 : 0);
    viewOptions->SetSpecularPower(30);
    // Behind everything, the plates cannot tint the colours that the legend explains.
    (actor == plates_.Get() ? back : main_).AddActor(actor);
  }
  plates_->GetProperty()->SetOpacity(0.07);
}

OverlayActors::~OverlayActors() = default;

void OverlayActors::update(const Drawing* drawing) {
  if (drawing != nullptr) {
    updateOutlines(*drawing);
    updateFlow(drawing->scene);
    return;
  }
  for (vtkActor* actor : {outlines_.Get(), plates_.Get(), tubes_.Get(), arrows_.Get()}) actor->VisibilityOff();
  flowScene_ = {};
}

void OverlayActors::updateOutlines(const Drawing& drawing) {
  const Scene& scene = drawing.scene;
  const bool onLight = scene.style.background.lightnessF() > 0.5F;
  std::vector<Tube> lines;
  std::vector<std::array<Vec3, 4>> plates;
  if (scene.style.showCell)
    addCellEdges(lines, scene.geometry->cell, onLight ? QColor(84, 90, 102) : QColor(150, 156, 168));
  if (scene.slices) addSliceEdges(lines, scene, Qt::white);
  if (const auto& electrodes = scene.overlays.electrodes) {
    const QColor colour = electrodeColour(scene.style.background);
    for (const double height : {electrodes->bottomHeight, electrodes->topHeight}) {
      const auto& plate = plates.emplace_back(electrodePlate(scene, electrodes->axis, height));
      for (int side = 0; side < 4; ++side) lines.push_back({{plate[side], plate[(side + 1) % 4]}, colour, 1.25});
    }
    plates_->GetProperty()->SetColor(colour.redF(), colour.greenF(), colour.blueF());
  }
  const Projection& view = drawing.view;
  const double radius = std::max(kOutlineRadius * view.span, kLeastOutlineRadius / view.scaleAt(view.distance));
  showMesh(*outlines_, tubeMesh(lines, radius));
  showMesh(*plates_, quadMesh(plates));
}

void OverlayActors::updateFlow(const Scene& scene) {
  const bool restyled = scene.geometry != flowScene_.geometry || scene.style != flowScene_.style;
  if (restyled || scene.overlays.tubes != flowScene_.overlays.tubes ||
      scene.overlays.tubeColouring != flowScene_.overlays.tubeColouring)
    showMesh(*tubes_, pathMesh(scene));
  if (restyled || scene.overlays.arrows != flowScene_.overlays.arrows) showMesh(*arrows_, arrowMesh(scene));
  flowScene_ = {.geometry = scene.geometry, .style = scene.style, .overlays = scene.overlays};
  const QColor ink = inkOn(scene.style.background);
  const QColor colour = ink.lightnessF() < 0.5F ? QColor(52, 62, 84) : ink;
  arrows_->GetProperty()->SetColor(colour.redF(), colour.greenF(), colour.blueF());

  vtkRenderer& wanted = seesThrough(scene) ? front_ : main_;
  vtkRenderer& other = seesThrough(scene) ? main_ : front_;
  for (vtkActor* actor : {tubes_.Get(), arrows_.Get()}) {
    if (wanted.HasViewProp(actor)) continue;
    other.RemoveActor(actor);
    wanted.AddActor(actor);
  }
  front_.SetDraw(seesThrough(scene));
}

}  // namespace meander::render
