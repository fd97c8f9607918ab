#include <QPointer>

#include "tests/ui/window/study_fixtures.hpp"

namespace meander::test {

class SideBySide : public QObject {
  Q_OBJECT

  /// A chain along y of that many atoms 2 apart, from `start` on. The column q counts them from `firstValue`.
  static QByteArray chainDump(int atoms, double start, int firstValue) {
    QString text = QString(
                       "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n%1\nITEM: BOX BOUNDS ff ff ff\n0 4\n%2 %3\n0 4\n"
                       "ITEM: ATOMS id type x y z q\n")
                       .arg(atoms)
                       .arg(start)
                       .arg(start + 2 * atoms);
    for (int k = 0; k < atoms; ++k)
      text += QString("%1 1 2 %2 2 %3\n").arg(k + 1).arg(start + 2 * k + 1).arg(firstValue + k);
    return text.toUtf8();
  }

  static render::SceneView& secondView(Driver& user) { return user.find<render::SceneView>("secondView"); }

  /// How a step from the sample's middle is drawn.
  static QPointF drawnStep(const render::SceneView& view, const Vec3& middle, const Vec3& step) {
    return view.pointOf(middle + step) - view.pointOf(middle);
  }

 private slots:
  void hasOneCameraAndOneColourRange() {
    Driver user({1100, 600});
    user.drop({user.file("long.dump", chainDump(12, 0, 0)), user.file("short.dump", chainDump(6, 500, 20))});
    user.settle();
    user.choose("field", "q");
    QCOMPARE(user.view.scene().colouring.high, 11);
    user.choose("besideSample", "short");
    render::SceneView& second = secondView(user);
    QCOMPARE(render::atomCount(*second.scene().geometry), 6);
    for (const render::SceneView* view : {&user.view, &second})
      QCOMPARE((std::pair{view->scene().colouring.low, view->scene().colouring.high}), (std::pair{0.0, 25.0}));
    QCOMPARE(user.text("besideCaption"), "τ = 1");

    // In parallel, a step is drawn alike at any depth.
    user.press("Alt+P");
    const auto stepInBoth = [&] {
      user.view.picture();
      user.settle();
      const QPointF step = drawnStep(user.view, {2, 12, 2}, {1, 2, 1});
      const QPointF other = drawnStep(second, {2, 506, 2}, {1, 2, 1});
      if (QLineF(step, other).length() > 0.01 * QLineF({}, step).length()) throw std::runtime_error("the views differ");
      return step;
    };
    const QPointF fitted = stepInBoth();
    user.drag(second, {100, 100}, {170, 140});
    const QPointF turned = stepInBoth();
    QVERIFY(QLineF(fitted, turned).length() > 3);
    user.press("+");
    QVERIFY(QLineF(stepInBoth(), 1.2 * turned).length() < 0.5);
    QVERIFY(QRectF(second.sampleRect()).contains(second.pointOf({2, 506, 2})));

    // Showing the second swaps the two.
    user.choose("shownSample", "short");
    QCOMPARE(render::atomCount(*secondView(user).scene().geometry), 12);
    QCOMPARE(user.view.scene().colouring.low, 0);
    const QPointer<QWidget> gone = &secondView(user);
    const std::weak_ptr<const render::Geometry> geometry = secondView(user).scene().geometry;
    user.pick("sideBySide");
    QVERIFY(gone.isNull() && geometry.expired());
    QCOMPARE(user.view.scene().colouring.low, 20);
  }

  void followsTheCaseAndTheSettingsForAll() {
    BlindDriver user;
    user.drop(joggedChannels(user, {2, 7}));
    user.settle();
    user.pick("sideBySide");
    QCOMPARE(user.text("shownCaption") + ", " + user.text("besideCaption"), "τ = 1.44, τ = 2.89");
    user.pick("exportBoth");
    user.answerFileDialog(user.path("both.png"));
    const QImage both(user.path("both.png"));
    const QRect half(0, 0, both.width() / 2, both.height());
    const std::array halves{both.copy(half), both.copy(half.translated(half.width(), 0))};
    for (const QImage& image : halves)
      QVERIFY(shareOfHue(image, render::colourAt(render::ColourMap::Viridis, 0.5)) > 0.002);
    QVERIFY(shareChanged(halves[0], halves[1]) > 0.005);
    user.workspace.editor.editSettings({}, {}, [](Settings& next) { next.scan.crop.y.high = 5; });
    user.pick("applyToAll");
    QCOMPARE(user.text("besideCaption"), "τ = 1");
    user.press("Ctrl+1");
    QCOMPARE(user.text("besideCaption"), "no path");
  }

  /// With a GPU, each view has a buffer of its own that CUDA writes. Each must show what an upload of its own field
  /// shows, after every change to either. Without one, this still finds a view that draws the other's field.
  void eachViewDrawsItsOwnFieldByEitherPath() {
    Driver user({1100, 600});
    // As many atoms in both, so that no size tells their buffers apart.
    user.drop({user.file("whole.dump", dumbbellFrame(0, 0)),
               user.file("moved.dump", dumbbellFrame(0, 0)
                                           .replace(" 8.75 16.25 8.75 ", " 8.75 16.25 9.3 ")
                                           .replace("0 35\n", "-15 35\n")
                                           .replace("pp pp pp", "ff ff ff")),
               user.file("pores.npy", joggedChannelFile(4))});
    user.settle();
    user.showPage("Study");
    user.choose("shownSample", "whole");
    const bool needsInterop = qgetenv("MEANDER_REQUIRE_GPU") == "1";
    const auto comparePaths = [&] {
      const std::array views{&user.view, &secondView(user)};
      QVERIFY(views[0]->scene().field && views[1]->scene().field && views[0]->scene().field != views[1]->scene().field);
      const std::array drawn{views[0]->picture(), views[1]->picture()};
      for (const render::SceneView* view : views) {
        QCOMPARE(view->failure(), "");
        QVERIFY2(!needsInterop || view->fieldPath().kind == render::FieldPath::Kind::Interop,
                 qPrintable(view->fieldPath().reason));
      }
      for (int side = 0; side < 2; ++side) {
        render::SceneView alone;
        alone.setUploadForced(true);
        alone.setScene(views[side]->scene());
        alone.setCamera(views[side]->drawnCamera());
        alone.setLeastFit({.legendWidth = views[side]->width() - views[side]->sampleRect().width()});
        alone.resize(views[side]->size());
        alone.show();
        QVERIFY(QTest::qWaitForWindowExposed(&alone));
        const QRect sample = views[side]->sampleRect();
        QVERIFY(shareChanged(drawn[side].copy(sample), alone.picture().copy(sample)) < 0.001);
      }
    };
    user.choose("besideSample", "moved");
    comparePaths();
    const QImage before = secondView(user).picture();
    user.choose("field", "Flux");
    comparePaths();
    QVERIFY(shareChanged(before, secondView(user).picture()) > 0.01);
    // The second view's buffer is given up, and the main view's must go on.
    user.pick("sideBySide");
    user.choose("field", "Potential");
    user.choose("besideSample", "pores");
    comparePaths();
  }
};

MEANDER_SUITE(SideBySide);

}  // namespace meander::test

#include "side_by_side_test.moc"
