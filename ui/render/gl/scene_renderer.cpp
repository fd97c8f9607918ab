#include "ui/render/gl/scene_renderer.hpp"

#include <vtkCamera.h>
#include <vtkCullerCollection.h>
#include <vtkLight.h>
#include <vtkMatrix4x4.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLRenderWindow.h>
#include <vtkPerspectiveTransform.h>
#include <vtkProp.h>
#include <vtkRenderer.h>

#include "ui/render/gl/overlay_actors.hpp"
#include "ui/render/gl/sample_painter.hpp"
#include "ui/render/gl/slice_actors.hpp"

namespace meander::render {

/// The atoms, bonds and pores as a prop. VTK's sphere and stick mappers would replace their buffers at any rebuild,
/// which interop cannot follow.
class SampleProp : public vtkProp {
 public:
  vtkTypeMacro(SampleProp, vtkProp);  // NOLINT(bugprone-derived-method-shadowing-base-method)
  static SampleProp* New() { VTK_STANDARD_NEW_BODY(SampleProp); }

  int RenderOpaqueGeometry(vtkViewport* viewport) override {
    report.failure.clear();
    report.atomsDrawn = 0;
    if (!drawing || (drawing->scene.geometry->atoms.empty() && !drawing->scene.pores)) return 0;
    // Nothing may be thrown through VTK or a paint event.
    try {
      if (!painter_) painter_.emplace(*vtkOpenGLRenderWindow::SafeDownCast(viewport->GetVTKWindow()));
      report.atomsDrawn = painter_->paint(*drawing);
      report.fieldPath = painter_->fieldPath();
    } catch (const std::exception& error) {
      report.failure = QString::fromUtf8(error.what());
    }
    return 1;
  }

  void ReleaseGraphicsResources(vtkWindow* /*window*/) override { painter_.reset(); }

  std::optional<Drawing> drawing;
  DrawingReport report;

 private:
  std::optional<SamplePainter> painter_;
};

namespace {

void aimVtkCamera(vtkCamera& camera, const Drawing& drawing) {
  const Projection& view = drawing.view;
  const Vec3 eye = view.eye();
  camera.SetPosition(eye.x, eye.y, eye.z);
  camera.SetFocalPoint(view.target.x, view.target.y, view.target.z);
  camera.SetViewUp(view.up.x, view.up.y, view.up.z);
  camera.SetParallelProjection(view.parallel);

  const Box plane = drawing.viewPlane();
  const vtkNew<vtkPerspectiveTransform> lens;
  if (view.parallel) {
    lens->Ortho(plane.low.x, plane.high.x, plane.low.y, plane.high.y, view.nearDepth, view.farDepth);
  } else {
    const Vec3 low = plane.low * view.nearDepth;
    const Vec3 high = plane.high * view.nearDepth;
    lens->Frustum(low.x, high.x, low.y, high.y, view.nearDepth, view.farDepth);
  }
  const vtkNew<vtkMatrix4x4> matrix;
  lens->GetMatrix(matrix);
  camera.SetExplicitProjectionTransformMatrix(matrix);
  camera.UseExplicitProjectionTransformMatrixOn();
}

}  // namespace

struct SceneRenderer::Parts {
  vtkNew<vtkRenderer> back;
  vtkNew<vtkRenderer> main;
  vtkNew<vtkRenderer> front;
  vtkNew<SampleProp> sample;
  OverlayActors overlays{*back, *main, *front};
  SliceActors slices{*main};
};

SceneRenderer::SceneRenderer(vtkRenderWindow& window) : parts_(std::make_unique<Parts>()) {
  window.SetMultiSamples(0);
  window.SetNumberOfLayers(3);
  parts_->main->AddViewProp(parts_->sample);
  int layer = 0;
  for (vtkRenderer* renderer : {parts_->back.Get(), parts_->main.Get(), parts_->front.Get()}) {
    renderer->SetLayer(layer++);
    renderer->SetActiveCamera(parts_->back->GetActiveCamera());
    // From where the atoms' shader has its light.
    const vtkNew<vtkLight> key;
    key->SetLightTypeToCameraLight();
    key->SetPosition(-0.42, 0.57, 0.9);
    renderer->AddLight(key);
    renderer->GetCullers()->RemoveAllItems();
    // The only translucent things are two faint plates of one colour, whose order does not show.
    renderer->SetUseOIT(false);
    window.AddRenderer(renderer);
  }
}

SceneRenderer::~SceneRenderer() = default;

void SceneRenderer::set(std::optional<Drawing> drawing, const QColor& background) {
  // Colours are premultiplied by alpha, so that edges blend well with whatever a figure is laid on.
  const double alpha = background.alphaF();
  parts_->back->SetBackground(background.redF() * alpha, background.greenF() * alpha, background.blueF() * alpha);
  parts_->back->SetBackgroundAlpha(alpha);
  if (drawing) aimVtkCamera(*parts_->main->GetActiveCamera(), *drawing);
  parts_->overlays.update(drawing ? &*drawing : nullptr);
  parts_->slices.update(drawing ? &*drawing : nullptr);
  parts_->sample->drawing = std::move(drawing);
}

const DrawingReport& SceneRenderer::report() const { return parts_->sample->report; }

}  // namespace meander::render
