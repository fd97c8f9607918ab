#include "core/compute/cpu_backend.hpp"
#include "tests/support/suites.hpp"
#include "tests/ui/render/scenes.hpp"

namespace meander::test {

/// What atoms, bonds and overlays look like.
class SampleDrawingTest : public QObject {
  Q_OBJECT

  static constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

  QImage fromAbove(const Scene& scene, double side = 10) {
    return renderer_.render(scene, topCamera(side), {.size{200, 200}});
  }

  static int inkAcross(const QImage& image, double x) {
    const QImage column = image.copy(static_cast<int>(x / 10 * image.width()), 0, 1, image.height());
    return countPixels(column, [](const QColor& colour) { return hueOf(colour) != 'w'; });
  }

  FigureRenderer renderer_;

 private slots:
  void atomsAreShadedSpheresOfTheirType() {
    const QImage image = fromAbove(rowScene());
    QCOMPARE(rowHues(image), "rrbrr");
    QCOMPARE(inkAcross(image, 3), 28);
    QCOMPARE(hueOf(colourOver(image, 3.6, 5.6)), 'w');
    QVERIFY(colourOver(image, 2.8, 5.3).red() > colourOver(image, 3.4, 4.55).red() + 80);
  }

  void atomsTakeTheirOwnRadii() {
    const std::vector<Vec3> positions{{2, 5, 5}, {7, 5, 5}};
    Scene scene = bareScene({cubicCell(10), positions, {}, std::vector{1.0, 2.0}});
    scene.style.atomScale = 0.5;
    const QImage image = fromAbove(scene);
    QCOMPARE(inkAcross(image, 2), 20);
    QCOMPARE(inkAcross(image, 7), 40);
  }

  void aFieldFollowsItsRange() {
    Scene scene = rowScene();
    scene.field = makeHostSnapshot({-5, 1, kNaN, 1e4, 1e9});
    scene.colouring = {
        .kind = Colouring::Kind::Continuous, .map = ColourMap::CoolWarm, .low = 1e-3, .high = 1e5, .noData = Qt::green};
    QCOMPARE(rowHues(fromAbove(scene)), "bbgbr");
    scene.colouring.logarithmic = true;
    QCOMPARE(rowHues(fromAbove(scene)), "bbgrr");
    scene.colouring.reversed = true;
    QCOMPARE(rowHues(fromAbove(scene)), "rrgbb");
  }

  void categoriesRepeatOnlyWhereUnlabelled() {
    Scene scene = rowScene();
    scene.field = makeHostSnapshot({1, 2, 3, 4, 0});
    scene.colouring = {.kind = Colouring::Kind::Categorical,
                       .categories = {{"first", Qt::red}, {{}, Qt::green}, {{}, Qt::blue}},
                       .firstCategory = 1};
    QCOMPARE(rowHues(fromAbove(scene)), "rgbg-");
  }

  void arraysOfAnotherStructureAreIgnored() {
    Scene scene = rowScene();
    colourInTurn(scene);
    scene.field = makeHostSnapshot({1, 1});
    scene.visible = sharedArray<std::uint8_t>({0});
    scene.overlays.bondCurrents = sharedArray<float>({1});
    scene.overlays.highlighted = sharedArray<std::int32_t>({-1, 99});
    QCOMPARE(fromAbove(scene), fromAbove(rowScene()));
  }

  void masksTypesAndSlicesHideAtoms() {
    Scene scene = rowScene();
    scene.visible = sharedArray<std::uint8_t>({1, 0, 1, 1, 1});
    QCOMPARE(rowHues(fromAbove(scene)), "rwbrr");
    scene.visible = nullptr;
    scene.style.types[1].visible = false;
    QCOMPARE(rowHues(fromAbove(scene)), "rrwrr");
    scene.style.types[1].visible = true;
    scene.style.slice = {true, {1, 0, 0}, 6};
    QCOMPARE(rowHues(fromAbove(scene)), "rrbww");
    scene.style.slice.width = 3;
    QCOMPARE(rowHues(fromAbove(scene)), "wwbrw");
  }

  void bondsTakeTheirAtomsColoursAndGoWithThem() {
    Scene scene = rowScene(std::vector<Edge>{{1, 2, {}, 1}});
    QImage image = fromAbove(scene);
    QCOMPARE(hueOf(colourOver(image, 3.85, 5)), 'r');
    QCOMPARE(hueOf(colourOver(image, 4.15, 5)), 'b');
    QCOMPARE(inkAcross(image, 6), 0);
    scene.visible = sharedArray<std::uint8_t>({1, 1, 0, 1, 1});
    QCOMPARE(inkAcross(fromAbove(scene), 3.85), 0);
  }

  void aBondAcrossAFaceLeavesThroughIt() {
    Scene scene = rowScene(std::vector<Edge>{{4, 0, {1, 0, 0}, 1}});
    const QImage image = fromAbove(scene);
    for (const double x : {0.1, 9.9}) QCOMPARE(hueOf(colourOver(image, x, 5)), 'r');
    for (const double x : {2, 4, 6, 8}) QCOMPARE(inkAcross(image, x), 0);

    scene.style.copies = {2, 1, 1};
    const QImage copies = fromAbove(scene, 20);
    QCOMPARE(hueOf(colourOver(copies, 10, 5, 20)), 'r');
    QCOMPARE(hueOf(colourOver(copies, 15, 5, 20)), 'b');
    QCOMPARE(hueOf(colourOver(copies, 5, 15, 20)), 'w');
  }

  void currentsColourAndWidenBonds() {
    Scene scene = rowScene(std::vector<Edge>{{0, 1, {}, 1}, {1, 2, {}, 1}, {2, 3, {}, 1}});
    scene.overlays.bondCurrents = sharedArray<float>({0.05F, -1, kNaN});
    scene.overlays.currentColouring.map = ColourMap::CoolWarm;
    const QImage image = fromAbove(scene);
    QCOMPARE(hueOf(colourOver(image, 2, 5)), 'b');
    QCOMPARE(hueOf(colourOver(image, 4, 5)), 'r');
    QVERIFY(inkAcross(image, 4) > 3 * inkAcross(image, 2));
    QCOMPARE(inkAcross(image, 6), 0);
  }

  void occlusionDarkensAPitAndNotACutFace() {
    const auto pitted = blockSites({20, 20, 20}, [](const Vec3& site) {
      return std::max(std::abs(site.x - 6), std::abs(site.y - 10)) > 2 || site.z < 10;
    });
    Scene scene = bareScene({cubicCell(20), pitted});
    const auto brightness = [&](double x) { return colourOver(fromAbove(scene, 20), x, 10.5, 20).red(); };
    QCOMPARE(brightness(5.5), brightness(15.5));
    scene.style.occlusion = Style().occlusion;
    const int open = brightness(15.5);
    QVERIFY(brightness(5.5) < open / 2);

    scene.style.slice = {true, {0, 0, 1}, 15};
    QVERIFY(brightness(15.5) > 0.85 * open);
    scene.style.slice = {};
    std::vector<std::uint8_t> lower(pitted.size());
    std::ranges::transform(pitted, lower.begin(), [](const Vec3& site) { return site.z < 15; });
    scene.visible = sharedArray(lower);
    QVERIFY(brightness(15.5) > 0.85 * open);
  }

  void anyUnitAndOriginLookAlike_data() {
    QTest::addColumn<double>("unit");
    QTest::addColumn<double>("origin");
    QTest::newRow("metres") << 2e-4 << 0.0;
    QTest::newRow("atoms in metres") << 1e-10 << 0.0;
    QTest::newRow("far from the origin") << 1.0 << 1e9;
  }

  void anyUnitAndOriginLookAlike() {
    QFETCH(double, unit);
    QFETCH(double, origin);
    const auto pictureIn = [&](double length, const Vec3& corner) {
      std::vector<Vec3> sites = blockSites({6, 6, 6}, [](const Vec3& site) { return site.x + site.z < 8; });
      for (Vec3& site : sites) site = corner + site * length;
      Scene scene = bareScene({cubicCell(6 * length, corner), sites});
      scene.style.occlusion = 1;
      scene.style.showCell = true;
      return renderer_.render(scene, {}, {.size{200, 200}});
    };
    const QImage plain = pictureIn(1, {});
    QVERIFY(countPixels(plain, [](const QColor& colour) { return hueOf(colour) == 'r'; }) > 5000);
    QVERIFY(meanDifference(pictureIn(unit, {origin, -origin, origin}), plain) < 0.2);
  }

  void aSheetIsSeenFaceOn() {
    Scene scene = bareScene({cubicCell(12), blockSites({12, 12, 1})});
    scene.style.occlusion = 1;
    const QImage image = renderer_.render(scene, homeCamera(scene), {.size{200, 200}});
    QVERIFY(countPixels(image, [](const QColor& colour) { return hueOf(colour) == 'r' && colour.red() > 90; }) > 20000);
  }

  void emptyAndCoincidentSamplesAreDrawn() {
    const auto inkOf = [&](const std::vector<Vec3>& positions) {
      const QImage image = renderer_.render(bareScene({cubicCell(10), positions}), {}, {.size{100, 100}});
      return countPixels(image, [](const QColor& colour) { return hueOf(colour) != 'w'; });
    };
    QCOMPARE(inkOf({}), 0);
    const int one = inkOf({{2, 3, 4}});
    QVERIFY(one > 1000);
    QCOMPARE(inkOf(std::vector<Vec3>(600, {2, 3, 4})), one);
  }

  void electrodesLieAtTheirHeights() {
    Scene scene = rowScene();
    scene.overlays.electrodes = Electrodes{1, 8, 12};  // The top one lies beyond the periodic face.
    const QImage image = renderer_.render(scene, topCamera(10), {.size{600, 600}});
    for (const double y : {2, 8}) QCOMPARE(hueOf(colourOver(image, 4, y)), 'r');
    for (const double y : {1.8, 2.2, 7.8, 8.2}) QCOMPARE(hueOf(colourOver(image, 4, y)), 'w');
  }

  void tubesWrapAndShowThroughAtoms() {
    Scene scene = rowScene();
    scene.overlays.tubes = sharedArray<Tube>({{{{7, 5, 2}, {9, 5, 2}, {11, 5, 2}, {13.5, 5, 2}}, Qt::green}});
    QCOMPARE(rowHues(fromAbove(scene)).remove(2, 2), "ggg");
    QCOMPARE(inkAcross(fromAbove(scene), 6), 0);
    scene.style.seeThrough = false;
    QCOMPARE(rowHues(fromAbove(scene)), "rrbrr");
    QCOMPARE(hueOf(colourOver(fromAbove(scene), 2, 5)), 'g');
  }

  void arrowsPointAlongTheMeanVector() {
    Scene scene = rowScene();
    std::vector<double> vectors{2, 1, 0, 2, -1, 0, kNoValue, 0, 0, 4, 0, 0, 4, 0, 0};
    const std::vector<Arrow> arrows = averageArrows(*scene.geometry, vectors, 1);
    QCOMPARE(arrows.size(), 1U);
    QVERIFY(arrows[0].vector == (Vec3{3, 0, 0}));
    QVERIFY(norm(arrows[0].position - Vec3{5, 5, 5}) < 1e-5);

    scene.style.showAtoms = false;
    scene.overlays.arrows = sharedArray(arrows);
    const QImage image = fromAbove(scene);
    QVERIFY(inkAcross(image, 4) > 0);
    QVERIFY(inkAcross(image, 5.8) > 1.5 * inkAcross(image, 4));
  }

  void fewAtomsAreRingedAndManyTinted() {
    Scene scene = bareScene({cubicCell(10), blockSites({10, 10, 1})});
    scene.style.types[0] = {.colour = Qt::blue, .radius = 0.3};
    scene.overlays.highlighted = sharedArray<std::int32_t>({0});
    QImage image = renderer_.render(scene, topCamera(10), {.size{600, 600}});
    QCOMPARE(hueOf(colourOver(image, 0.5, 0.5)), 'b');
    QCOMPARE(hueOf(colourOver(image, 0.8, 0.5)), 'r');

    std::vector<std::int32_t> lowerHalf(50);
    std::iota(lowerHalf.begin(), lowerHalf.end(), 0);
    scene.overlays.highlighted = sharedArray(lowerHalf);
    image = fromAbove(scene);
    QCOMPARE(hueOf(colourOver(image, 5.5, 4.5)), 'r');
    QCOMPARE(hueOf(colourOver(image, 5.5, 5.5)), 'b');
  }
};

MEANDER_SUITE(SampleDrawingTest);

}  // namespace meander::test

#include "sample_test.moc"
