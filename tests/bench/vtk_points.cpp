#include "tests/bench/vtk_points.hpp"

#include <QVTKOpenGLNativeWidget.h>
#include <vtkActor.h>
#include <vtkCamera.h>
#include <vtkCellArray.h>
#include <vtkFloatArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkProperty.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>

#include <QElapsedTimer>
#include <QTest>

#include "core/model/errors.hpp"

namespace meander::test {

double timeVtkPoints(std::span<const Vec3> positions, std::span<const float> values, double pointSize, int frames) {
  const vtkNew<vtkPoints> points;
  const vtkNew<vtkCellArray> vertices;
  const vtkNew<vtkFloatArray> scalars;
  for (vtkIdType atom = 0; atom < std::ssize(positions); ++atom) {
    points->InsertNextPoint(positions[atom].x, positions[atom].y, positions[atom].z);
    vertices->InsertNextCell(1, &atom);
    scalars->InsertNextValue(values[atom]);
  }
  const vtkNew<vtkPolyData> atoms;
  atoms->SetPoints(points);
  atoms->SetVerts(vertices);
  atoms->GetPointData()->SetScalars(scalars);
  const vtkNew<vtkPolyDataMapper> mapper;
  mapper->SetInputData(atoms);
  const vtkNew<vtkActor> actor;
  actor->SetMapper(mapper);
  actor->GetProperty()->RenderPointsAsSpheresOn();
  actor->GetProperty()->SetPointSize(static_cast<float>(pointSize));
  const vtkNew<vtkRenderer> renderer;
  renderer->AddActor(actor);
  renderer->ResetCamera();

  QVTKOpenGLNativeWidget widget;
  vtkRenderWindow& window = *widget.renderWindow();
  window.SetMultiSamples(0);
  window.AddRenderer(renderer);
  widget.resize(1920, 1080);
  widget.show();
  if (!QTest::qWaitForWindowExposed(&widget, 60'000)) throw Error("VTK's window did not appear.");
  window.Render();

  std::vector<double> milliseconds;
  for (int frame = 0; frame < frames; ++frame) {
    renderer->GetActiveCamera()->Azimuth(360.0 / frames);
    renderer->ResetCameraClippingRange();
    QElapsedTimer clock;
    clock.start();
    window.Render();
    window.WaitForCompletion();
    milliseconds.push_back(static_cast<double>(clock.nsecsElapsed()) * 1e-6);
  }
  std::ranges::sort(milliseconds);
  return milliseconds[frames / 2];
}

}  // namespace meander::test
