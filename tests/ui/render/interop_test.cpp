#include "app/backend_choice.hpp"
#include "core/analysis/pipeline.hpp"
#include "tests/support/suites.hpp"
#include "tests/ui/render/scenes.hpp"
#include "ui/render/view/scene_view.hpp"

namespace meander::test {

/// Needs an NVIDIA card that also draws the display.
class InteropTest : public QObject {
  Q_OBJECT

  using Fields = std::vector<std::shared_ptr<const FieldSnapshot>>;

  /// Adds the field that a solve starts from.
  static Monitor watchStart(Fields& fields) {
    Monitor monitor;
    monitor.onIteration = [&fields](const Case&, const SolverState& state, LiveSolve& solve) {
      if (state.iterations == 0) fields.push_back(solve.snapshot(Field::Potential));
    };
    return monitor;
  }

  void comparePaths(const Scene& scene, const Fields& fields) const {
    QCOMPARE(fields.size(), 3U);
    // Two views, so that neither path can pass on what the other left in a buffer.
    std::array<SceneView, 2> views;
    views[1].setUploadForced(true);
    for (SceneView& view : views) {
      view.setBackend(backend_);
      view.setScene(scene);
      view.resize(800, 600);
      view.show();
      QVERIFY(QTest::qWaitForWindowExposed(&view));
    }

    QImage previous = views[0].picture();
    qInfo("OpenGL: %s", qPrintable(views[0].graphicsCard()));
    for (const auto& field : fields) {
      for (SceneView& view : views) view.setScene(withField(view.scene(), field));
      const QImage shared = views[0].picture();
      QCOMPARE(views[0].failure(), "");
      if (const FieldPath path = views[0].fieldPath(); path.kind != FieldPath::Kind::Interop) {
        QVERIFY2(!required_, qPrintable(path.reason));
        QSKIP(qPrintable("No interop: " + path.reason));
      }
      QCOMPARE(shared, views[1].picture());
      QCOMPARE(views[1].fieldPath().kind, FieldPath::Kind::Upload);
      QVERIFY(meanDifference(shared, std::exchange(previous, shared)) > 1);
    }
  }

  bool required_ = qgetenv("MEANDER_REQUIRE_GPU") == "1";
  std::shared_ptr<Backend> backend_;
  std::shared_ptr<const Frame> frame_;

 private slots:
  void initTestCase() {
    const BackendChoice choice = chooseBackend(BackendRequest::Auto);
    if (choice.backend->name() != "cuda") {
      QVERIFY2(!required_, choice.fallbackReason.c_str());
      QSKIP(("No GPU: " + choice.fallbackReason).c_str());
    }
    backend_ = choice.backend;
    frame_ = openTrajectory(sourcePath("resources/samples/gold-stretch.dump.gz"))->read(0);
  }

  void interopAndUploadGiveTheSameAtoms() {
    Fields fields;
    const auto solution = Pipeline(backend_).solve(frame_, {}, {}, watchStart(fields));
    fields.push_back(solution->snapshot(Field::Potential));
    fields.push_back(solution->snapshot(Field::Distance));

    const Structure& structure = solution->structure();
    // Small atoms show the bonds, which read the same buffer.
    comparePaths({.geometry = prepareGeometry({structure.cell(), structure.positions(), {}, {}, structure.edges()}),
                  .style = {.atomScale = 0.6},
                  .colouring = {.kind = Colouring::Kind::Continuous}},
                 fields);
  }

  void interopAndUploadGiveTheSamePores() {
    Fields fields;
    const Settings settings{.pores = {.probe = 1.5, .voxel = 1.5, .radius = 1.5}};
    const auto solution = Pipeline(backend_).solvePores(frame_, settings, {}, watchStart(fields));
    fields.push_back(solution->snapshot(Field::Potential));
    fields.push_back(solution->snapshot(Field::Distance));

    const PoreSpace& space = solution->space();
    // The faces and the slice read the buffer by the pixel, and the surface by the vertex.
    Scene scene{.geometry = prepareGeometry({space.grid().cell}),
                .style = {.slice = {true, {1, 0, 0}, space.grid().cell.centre().x}},
                .colouring = {.kind = Colouring::Kind::Continuous}};
    scene.pores = preparePoreShape(*scene.geometry,
                                   {space.grid().counts, space.open(), space.geometry().clearances(), space.probe()});
    comparePaths(scene, fields);
  }
};

MEANDER_SUITE(InteropTest);

}  // namespace meander::test

#include "interop_test.moc"
