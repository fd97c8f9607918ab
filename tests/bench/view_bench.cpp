/// Times the view on a file, at 1920 by 1080 pixels, over one turn, beside VTK's own points. The picture is of the last
/// frame of the turn. Usage: view_bench FILE [--bonds] [PICTURE.png]

#include <fmt/format.h>

#include <QApplication>
#include <QElapsedTimer>
#include <QTest>

#include "app/backend_choice.hpp"
#include "core/analysis/pipeline.hpp"
#include "tests/bench/vtk_points.hpp"
#include "ui/render/scene/projection.hpp"
#include "ui/render/view/figure.hpp"
#include "ui/render/view/opengl_support.hpp"
#include "ui/render/view/scene_view.hpp"

namespace {

using namespace meander;
using namespace meander::render;

constexpr int kFrames = 24;

template <class Show>
void timeTurn(const char* name, SceneView& view, Show show) {
  std::vector<DrawCost> costs;
  QElapsedTimer clock;
  clock.start();
  for (int frame = 0; frame < kFrames; ++frame) {
    view.setCamera(orbited(view.camera(), 360.0 / kFrames));
    show();
    costs.push_back(view.lastDraw());
  }
  std::ranges::sort(costs, {}, &DrawCost::milliseconds);
  const DrawCost& median = costs[kFrames / 2];
  fmt::print("{}: median draw {:.1f} ms ({}, {} atoms sent), slowest {:.1f} ms; {} ms a frame with reading it back\n",
             name, median.milliseconds, std::array{"draft", "plain", "fine"}[static_cast<std::size_t>(median.quality)],
             median.atoms, costs.back().milliseconds, clock.elapsed() / kFrames);
}

void runViewBench(QStringList arguments) {
  const bool withBonds = arguments.removeOne("--bonds");
  if (arguments.size() < 2) throw UsageError("Usage: view_bench FILE [--bonds] [PICTURE.png]");
  const auto backend = chooseBackend(BackendRequest::Auto).backend;
  const auto frame = openTrajectory(arguments[1].toStdString())->read(0);
  const auto solution = Pipeline(backend).solve(frame, {}, {});
  const Structure& structure = solution->structure();
  const std::vector<Vec3> positions = structure.positions();
  const std::vector<Edge> edges = withBonds ? structure.edges() : std::vector<Edge>();

  QElapsedTimer clock;
  clock.start();
  const Scene scene{.geometry = prepareGeometry({structure.cell(), positions, frame->types, frame->radii, edges}),
                    .colouring = {.kind = Colouring::Kind::Continuous, .title = "Potential"},
                    .field = solution->snapshot(Field::Potential)};
  fmt::print("{} atoms and {} bonds prepared in {} ms\n", positions.size(), edges.size(), clock.elapsed());

  SceneView view;
  view.setBackend(backend);
  view.setScene(scene);
  view.resize(1920, 1080);
  view.show();
  if (!QTest::qWaitForWindowExposed(&view, 60'000)) throw Error("The window did not appear.");
  view.picture();
  if (!view.failure().isEmpty()) throw DeviceError(view.failure().toStdString());

  fmt::print("{}; field by {}\n", view.graphicsCard().toStdString(),
             view.fieldPath().kind == FieldPath::Kind::Interop ? "interop" : "upload");
  timeTurn("at rest", view, [&] { view.picture(); });
  // As in a live solve, each frame has a field that the view has not seen.
  const std::array fields{solution->snapshot(Field::Potential), scene.field};
  std::size_t frames = 0;
  timeTurn("turning with live colours", view, [&] {
    Scene next = scene;
    next.field = fields[frames++ % 2];
    view.setScene(std::move(next));
    view.grab();
  });
  if (arguments.size() > 2) writeImage(view.grab().toImage(), arguments[2]);

  const Vec3 centre = structure.cell().centre();
  const Projection projection(scene, view.camera(), view.size());
  const Vec3 across = projection.right * (2 * automaticRadius(*scene.geometry));
  const double atomPixels = view.pointOf(centre + across).x() - view.pointOf(centre).x();
  view.hide();
  std::vector<float> values(positions.size());
  scene.field->copyTo(values);
  fmt::print("VTK's points as spheres, {:.1f} pixels wide: median draw {:.1f} ms\n", atomPixels,
             test::timeVtkPoints(positions, values, atomPixels, kFrames));
}

}  // namespace

int main(int argc, char** argv) {
  prepareOpenGl();
  const QApplication application(argc, argv);
  try {
    runViewBench(QApplication::arguments());
  } catch (const std::exception& error) {
    qCritical("%s", error.what());
    return EXIT_FAILURE;
  }
  return EXIT_SUCCESS;
}
