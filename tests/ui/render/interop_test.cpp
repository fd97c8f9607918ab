#include "app/backend_choice.hpp"
#include "core/analysis/pipeline.hpp"
#include "tests/support/suites.hpp"
#include "tests/ui/render/scenes.hpp"
#include "ui/render/scene_view.hpp"

namespace meander::test {

/// Needs an NVIDIA card that also draws the display.
class InteropTest : public QObject {
  Q_OBJECT

 private slots:
  void interopAndUploadGiveTheSamePicture() {
    const bool required = qgetenv("MEANDER_REQUIRE_GPU") == "1";
    const BackendChoice choice = chooseBackend(BackendRequest::Auto);
    if (choice.backend->name() != "cuda") {
      QVERIFY2(!required, choice.fallbackReason.c_str());
      QSKIP(("No GPU: " + choice.fallbackReason).c_str());
    }

    const auto frame = openTrajectory(sourcePath("resources/samples/gold-stretch.dump.gz"))->read(0);
    std::vector<std::shared_ptr<const FieldSnapshot>> fields;
    Monitor monitor;
    monitor.onIteration = [&](const Case&, const SolverState& state, LiveSolve& problem) {
      if (state.iterations == 0) fields.push_back(problem.snapshot(Field::Potential));
    };
    const auto solution = Pipeline(choice.backend).solve(frame, {}, {}, monitor);
    fields.push_back(solution->snapshot(Field::Potential));
    fields.push_back(solution->snapshot(Field::Distance));
    QCOMPARE(fields.size(), 3U);

    const Structure& structure = solution->structure();
    // Small atoms show the bonds, which read the same buffer.
    const Scene scene{.geometry = prepareGeometry({structure.cell(), structure.positions(), {}, {}, structure.edges()}),
                      .style = {.atomScale = 0.6},
                      .colouring = {.kind = Colouring::Kind::Continuous}};
    // Two views, so that neither path can pass on what the other left in a buffer.
    std::array<SceneView, 2> views;
    views[1].setUploadForced(true);
    for (SceneView& view : views) {
      view.setBackend(choice.backend);
      view.setScene(scene);
      view.resize(800, 600);
      view.show();
      QVERIFY(QTest::qWaitForWindowExposed(&view));
    }

    QImage previous = views[0].picture();
    qInfo("OpenGL: %s", qPrintable(views[0].graphicsCard()));
    for (const auto& field : fields) {
      for (SceneView& view : views) view.setField(field);
      const QImage shared = views[0].picture();
      QCOMPARE(views[0].failure(), "");
      if (const FieldPath path = views[0].fieldPath(); path.kind != FieldPath::Kind::Interop) {
        QVERIFY2(!required, qPrintable(path.reason));
        QSKIP(qPrintable("No interop: " + path.reason));
      }
      QCOMPARE(shared, views[1].picture());
      QCOMPARE(views[1].fieldPath().kind, FieldPath::Kind::Upload);
      QVERIFY(meanDifference(shared, std::exchange(previous, shared)) > 1);
    }
  }
};

MEANDER_SUITE(InteropTest);

}  // namespace meander::test

#include "interop_test.moc"
