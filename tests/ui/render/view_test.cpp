#include <QSignalSpy>

#include <random>

#include "tests/support/suites.hpp"
#include "tests/ui/render/scenes.hpp"
#include "ui/render/gl/brick_order.hpp"
#include "ui/render/view/scene_view.hpp"

namespace meander::test {

/// The view under mouse and keys.
class SceneViewTest : public QObject {
  Q_OBJECT

  char hueAt(const Vec3& position) {
    return hueOf(view_->picture().pixelColor((view_->pointOf(position) * view_->devicePixelRatioF()).toPoint()));
  }

  void dragBy(const QPoint& from, const QPoint& step, Qt::MouseButton button = Qt::LeftButton) {
    QTest::mousePress(view_.get(), button, {}, from);
    QTest::mouseMove(view_.get(), from + step / 2);
    QTest::mouseMove(view_.get(), from + step);
    QTest::mouseRelease(view_.get(), button, {}, from + step);
  }

  std::unique_ptr<SceneView> view_;

 private slots:
  void init() {
    view_ = std::make_unique<SceneView>();
    view_->resize(320, 320);
    view_->setScene(rowScene());
    view_->setCamera(topCamera(10));
    view_->show();
    QVERIFY(QTest::qWaitForWindowExposed(view_.get()));
    QCOMPARE(view_->failure(), "");
  }

  void cleanup() { view_.reset(); }

  void showsWhatAFigureShows() {
    const QImage picture = view_->picture();
    QCOMPARE(picture.size(), QSize(320, 320) * view_->devicePixelRatioF());
    QCOMPARE(rowHues(picture), "rrbrr");
    QVERIFY(meanDifference(picture, FigureRenderer().render(rowScene(), topCamera(10), {picture.size()})) < 0.1);
    QCOMPARE(view_->picture(), picture);
  }

  void aClickPicksTheAtomThatIsDrawn() {
    const QSignalSpy clicks(view_.get(), &SceneView::atomClicked);
    const QPoint fourth = view_->pointOf({7, 5, 5}).toPoint();
    QTest::mouseClick(view_.get(), Qt::LeftButton, {}, fourth);
    QTest::mouseClick(view_.get(), Qt::LeftButton, {}, {20, 20});
    dragBy(fourth, {0, 40});
    QCOMPARE(clicks.size(), 2);
    QCOMPARE(clicks[0][0].toInt(), 3);
    QCOMPARE(clicks[1][0].toInt(), -1);

    view_->setCamera(axisCamera(0));
    QCOMPARE(view_->atomAt({160, 160}), 4);
    Scene scene = rowScene();
    scene.style.slice = {true, {1, 0, 0}, 8};
    scene.visible = sharedArray<std::uint8_t>({1, 1, 1, 0, 1});
    view_->setScene(scene);
    QCOMPARE(view_->atomAt({160, 160}), 2);
  }

  void leavesBuriedAtomsOutOnlyWhileMoving() {
    const std::vector<Vec3> sites = blockSites({24, 24, 24});
    Scene scene = bareScene({cubicCell(24), sites});
    scene.style.types[0].radius = 0.75;
    scene.style.occlusion = 0.8;
    colourInTurn(scene);
    const Geometry& geometry = *scene.geometry;
    std::ptrdiff_t exposed = 0;
    for (const Brick& brick : geometry.bricks) {
      exposed += brick.exposedCount;
      for (std::int32_t slot = brick.firstAtom; slot < brick.firstAtom + brick.atomCount; ++slot) {
        const std::int32_t atom = geometry.tags[slot].atom;
        QCOMPARE(geometry.slotOf[atom], slot);
        const Vec3 fromMiddle = sites[atom] - Vec3{12, 12, 12};
        const bool outermost = std::max({std::abs(fromMiddle.x), std::abs(fromMiddle.y), std::abs(fromMiddle.z)}) > 11;
        if (outermost) QVERIFY(slot < brick.firstAtom + brick.exposedCount);
      }
    }
    QVERIFY(exposed < std::ssize(sites) * 3 / 4);

    const QSize size(320, 320);
    Drawing drawing{scene, {scene, homeCamera(scene), size}, QRectF({}, size), geometry.occlusion};
    const auto atomsSent = [&] {
      std::ptrdiff_t sum = 0;
      for (const PlacedBrick& one : placeBricks(drawing, size)) sum += one.atomCount;
      return sum;
    };
    QCOMPARE(atomsSent(), std::ssize(sites));
    drawing.moving = true;
    QCOMPARE(atomsSent(), exposed);
    // A slice lays buried atoms open, and has an occlusion of its own.
    drawing.occlusion = std::make_shared<Occlusion>(*geometry.occlusion);
    QCOMPARE(atomsSent(), std::ssize(sites));
  }

  void skippingHiddenBricksChangesNoPixel() {
    std::mt19937 random(1);
    std::vector<Vec3> sites = blockSites({40, 40, 40}, [](const Vec3& site) {
      return std::sin(site.x / 2) + std::sin(site.y / 3) + std::sin(site.z / 2.5) > -0.3;
    });
    std::ranges::shuffle(sites, random);
    Scene scene = bareScene({cubicCell(40), sites});
    scene.style.types[0].radius = 0.75;
    scene.style.copies = {3, 2, 2};
    colourInTurn(scene);
    view_->setScene(scene);
    view_->setCamera({.target = {100, 50, 50}, .span = 50});
    const QImage picture = view_->picture();
    QVERIFY(view_->lastDraw().atoms < 2 * std::ssize(sites));

    // The picker casts its own rays on the host. Only points well inside one atom can be compared.
    int compared = 0;
    for (int index = 0; index < 1500; ++index) {
      const QPoint pixel(static_cast<int>(random() % picture.width()), static_cast<int>(random() % picture.height()));
      const auto atomOver = [&](double x, double y) {
        return view_->atomAt((QPointF(pixel) + QPointF(x, y)) / view_->devicePixelRatioF());
      };
      const std::int32_t atom = atomOver(0, 0);
      if (atomOver(1, 0) != atom || atomOver(0, 1) != atom || atomOver(1, 1) != atom) continue;
      QCOMPARE(hueOf(picture.pixelColor(pixel)), atom < 0 ? 'w' : "rgb"[atom % 3]);
      ++compared;
    }
    QVERIFY(compared > 500);
  }

  void draggingTurnsAndPans() {
    const QSignalSpy moves(view_.get(), &SceneView::cameraChanged);
    dragBy({100, 60}, {32, 16}, Qt::RightButton);
    QCOMPARE(view_->pointOf({5, 5, 5}).toPoint(), QPoint(192, 176));
    QCOMPARE(hueAt({5, 5, 5}), 'b');

    // The near side follows the pointer, and a quarter turn to the right brings the first atom to the front.
    view_->setCamera(topCamera(10));
    dragBy({20, 60}, {225, 0});
    QCOMPARE(view_->atomAt({160, 160}), 0);
    QCOMPARE(hueAt({5, 5, 5}), 'r');
    QCOMPARE(moves.size(), 4);
  }

  void theWheelZoomsAtThePointer() {
    view_->setCamera({});
    const QPointF point = view_->pointOf({7, 5, 5});
    const double before = QLineF(point, view_->pointOf({5, 5, 5})).length();
    QWheelEvent wheel(point, point, {}, {0, 360}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(view_.get(), &wheel);
    QVERIFY(QLineF(point, view_->pointOf({7, 5, 5})).length() < 0.01);
    QVERIFY(QLineF(point, view_->pointOf({5, 5, 5})).length() > 1.5 * before);
  }

  void keysTurnZoomAndFit() {
    QTest::keyClick(view_.get(), Qt::Key_Plus);
    QCOMPARE_CLOSE(view_->camera().span, 10 / 1.2, 1e-9);
    QTest::keyClick(view_.get(), Qt::Key_Right);
    QVERIFY(view_->camera().direction.x > 0.1);
    QTest::keyClick(view_.get(), Qt::Key_Home);
    QCOMPARE(view_->camera().span, 0.0);
  }

  void theSliceFollowsItsHandle() {
    QVERIFY(!view_->sliceHandle());
    Scene scene = rowScene();
    scene.style.slice = {true, {1, 0, 0}, 8};
    view_->setScene(scene);
    const QSignalSpy drags(view_.get(), &SceneView::sliceDragged);
    dragBy(view_->sliceHandle()->toPoint(), {-128, 30});
    QCOMPARE(drags.size(), 3);
    QVERIFY(!drags[0][1].toBool() && drags[2][1].toBool());
    QCOMPARE_CLOSE(drags[2][0].value<Slice>().offset, 4, 1e-6);
    QVERIFY(view_->camera() == topCamera(10));
    QCOMPARE(hueAt({1, 5, 5}), 'r');
    QCOMPARE(hueAt({7, 5, 5}), 'w');
  }

  void aLargeSamplesOcclusionCatchesUp() {
    Scene scene = bareScene({cubicCell(48), blockSites({48, 48, 48})});
    scene.style.occlusion = 1;
    scene.visible = sharedArray([] {
      std::vector<std::uint8_t> lower(std::size_t{48} * 48 * 48, 0);
      std::fill_n(lower.begin(), lower.size() / 2, 1);
      return lower;
    }());
    view_->setScene(scene);
    view_->setCamera(topCamera(48));
    // Unlike `picture`, `grab` waits for nothing.
    const auto cutFaceIsLit = [&] { return colourOver(view_->grab().toImage(), 24.5, 24.5, 48).red() > 150; };
    QTRY_VERIFY_WITH_TIMEOUT(cutFaceIsLit(), 60000);
  }

  void aFlightEndsWithItsTargetInSight() {
    // A lid hides the target from above.
    std::vector<Vec3> sites = blockSites({20, 20, 20}, [](const Vec3& site) { return site.z > 19; });
    sites.push_back({8, 9, 10});
    view_->setScene(bareScene({cubicCell(20), sites}));
    view_->setCamera(axisCamera(2));
    view_->flyTo({8, 9, 10}, 12);
    QTRY_COMPARE(view_->camera().span, 12.0);
    QCOMPARE(view_->atomAt({160, 160}), 400);
  }
};

MEANDER_SUITE(SceneViewTest);

}  // namespace meander::test

#include "view_test.moc"
