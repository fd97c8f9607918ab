#include "core/compute/cpu_backend.hpp"
#include "tests/support/suites.hpp"
#include "tests/ui/render/scenes.hpp"
#include "ui/render/scene/geometry_data.hpp"
#include "ui/render/view/scene_view.hpp"

namespace meander::test {

class PoreDrawing : public QObject {
  Q_OBJECT

  using OfPlace = std::function<float(const Vec3&)>;

  /// At each voxel's centre, given as fractions of the cell.
  static std::vector<float> sampled(const Triple<int>& size, const OfPlace& value) {
    std::vector<float> values;
    for (const Vec3& site : blockSites(size))
      values.push_back(value({site.x / size.x, site.y / size.y, site.z / size.z}));
    return values;
  }

  /// Open where `value` is not negative. Values 0, 1 and 2 are red, green and blue, and NaN is grey.
  static Scene poreScene(const Cell& cell, const Triple<int>& size, const OfPlace& value) {
    std::vector<float> values = sampled(size, value);
    std::vector<std::uint8_t> open;
    for (float& one : values) {
      open.push_back(one < 0 ? 0 : 1);
      if (one < 0) one = NAN;
    }
    Scene scene = bareScene({cell});
    scene.pores = preparePoreShape(*scene.geometry, {size, open});
    scene.field = makeHostSnapshot(std::move(values));
    scene.colouring = {.kind = Colouring::Kind::Categorical,
                       .categories = {{{}, Qt::red}, {{}, Qt::green}, {{}, Qt::blue}}};
    scene.style.solid = Style::Solid::Hidden;
    return scene;
  }

  /// Red outside and blue inside, about the cell's middle.
  static float ball(const Vec3& at) {
    const double radius = norm(at - Vec3{0.5, 0.5, 0.5});
    return radius > 0.32 ? -1 : radius > 0.15 ? 0 : 2;
  }

  QImage fromAbove(const Scene& scene, double side = 10) {
    return renderer_->render(scene, topCamera(side), {.size = {160, 160}});
  }

  std::optional<FigureRenderer> renderer_;

 private slots:
  void initTestCase() { renderer_.emplace(); }
  void cleanupTestCase() { renderer_.reset(); }

  void meshesASphereFromDistancesInASkewedCell() {
    const Cell cell{{3, 4, 5}, {{10, 0, 0}, {4, 10, 0}, {-2, 3, 10}}, {}};
    const Triple<int> size{50, 54, 48};
    const std::vector<float> distances =
        sampled(size, [&](const Vec3& at) { return 4 - norm(cell.origin + cell.toCartesian(at) - cell.centre()); });
    std::vector<std::uint8_t> open;
    open.reserve(distances.size());
    for (const float distance : distances) open.push_back(distance >= 1 ? 1 : 0);
    const auto geometry = prepareGeometry({cell});
    const auto shape = preparePoreShape(*geometry, {size, open, distances, 1});
    QVERIFY(shape->surface.corners.size() > 3000);
    for (const SurfaceVertex& vertex : shape->surface.vertices) {
      const Vec3 radial = tripleCast<double>(vertex.position) * geometry->unit;
      QVERIFY(std::abs(norm(radial) - 3) < 0.01);
      const auto [x, y, z, unused] = vertex.normal;
      QVERIFY(dot(tripleCast<double>(Triple<std::int8_t>{x, y, z}) / 127, normalised(radial)) > 0.97);
      QVERIFY(open[vertex.voxel] != 0 && distances[vertex.voxel] < 1.3);
    }
  }

  void anchorsACoarseMeshInOpenVoxels() {
    const Scene scene = poreScene(cubicCell(10), {60, 60, 60}, ball);
    const PoreSurface coarse = meshPores(*scene.pores, scene.geometry->cell, 3.3, {});
    QVERIFY(!coarse.corners.empty() && coarse.corners.size() < scene.pores->surface.corners.size() / 8);
    for (const SurfaceVertex& vertex : coarse.vertices) QVERIFY(scene.pores->isOpen(vertex.voxel));
  }

  void keepsAChannelOneVoxelWide() {
    const Scene scene = poreScene(cubicCell(10), {50, 50, 50}, [](const Vec3& at) {
      return std::abs(at.x - 0.51) < 0.005 && std::abs(at.z - 0.51) < 0.005 ? 1 : -1;
    });
    Camera close = topCamera(10);
    close.target.x = 5.1;
    close.span = 1;
    QCOMPARE(hueOf(renderer_->render(scene, close, {.size = {160, 160}}).pixelColor(80, 80)), 'g');
  }

  void coloursTheSurfaceAndTheCut() {
    Scene scene = poreScene(cubicCell(10), {50, 50, 50}, ball);
    QCOMPARE(rowHues(fromAbove(scene)), "wrrrw");
    scene.style.slice = {true, {0, 0, 1}, 5};
    QCOMPARE(rowHues(fromAbove(scene)), "wrbrw");
    scene.style.slice = {true, {0, 0, 1}, 7.8, 0.2};
    QCOMPARE(rowHues(fromAbove(scene)), "wwrww");
  }

  void takesANewFieldWithTheSameMesh() {
    Scene scene = poreScene(cubicCell(10), {50, 50, 50}, ball);
    QCOMPARE(rowHues(fromAbove(scene)), "wrrrw");
    scene.field = makeHostSnapshot(sampled({50, 50, 50}, [](const Vec3& at) {
      return at.x < 0.4 ? 1 : at.x < 0.6 ? NAN : 2;
    }));
    QCOMPARE(rowHues(fromAbove(scene)), "wg-bw");
    scene.style.hideNoData = true;
    QCOMPARE(rowHues(fromAbove(scene)), "wgwbw");
  }

  void drawsAnImageAndItsCopies() {
    const Cell sheet{{}, {{5, 0, 0}, {0, 10, 0}, {0, 0, 1}}, {}};
    Scene scene = poreScene(sheet, {5, 8, 1}, [](const Vec3& at) { return at.x < 0.4 ? 0 : at.x < 0.8 ? -1 : 2; });
    QCOMPARE(homeCamera(scene), axisCamera(2, true, true));
    QCOMPARE(rowHues(fromAbove(scene)).remove(2, 1), "rwww");
    QCOMPARE(hueOf(colourOver(fromAbove(scene), 4.5, 5)), 'b');
    scene.style.copies.x = 2;
    QCOMPARE(hueOf(colourOver(fromAbove(scene), 6, 5)), 'r');
    QCOMPARE(hueOf(colourOver(fromAbove(scene), 9.5, 5)), 'b');
  }

  void followsASkewedCell() {
    const Cell cell{{}, {{4, 0, 0}, {6, 10, 0}, {0, 0, 5}}, {}};
    const QImage image = fromAbove(poreScene(cell, {8, 8, 8}, [](const Vec3& at) { return at.x < 0.5 ? 0 : 2; }));
    QString hues;
    for (const auto& [x, y] : {std::pair(1.6, 1.0), {3.6, 1}, {6.4, 1}, {3.6, 9}, {6.4, 9}, {8.4, 9}}) {
      hues += QLatin1Char(hueOf(colourOver(image, x, y)));
    }
    QCOMPARE(hues, "rbwwrb");
  }

  void showsThePoresThroughTheGhost() {
    Scene scene = poreScene(cubicCell(10), {50, 50, 50}, ball);
    scene.style.solid = Style::Solid::Block;
    QCOMPARE(rowHues(fromAbove(scene)), "-rrr-");
    scene.style.solidOpacity = 1;
    QCOMPARE(rowHues(fromAbove(scene)), "-----");

    // Two blue atoms over the ball veil it no more than one does.
    const auto underAtoms = [&](const std::vector<Vec3>& positions) {
      Scene veiled = scene;
      veiled.geometry = prepareGeometry({cubicCell(10), positions});
      veiled.style.types = {{.colour = Qt::blue, .radius = 0.4}};
      veiled.style.solid = Style::Solid::Atoms;
      veiled.style.solidOpacity = 0.25;
      return colourOver(fromAbove(veiled), 5, 5);
    };
    const QColor one = underAtoms({{5, 5, 9.5}});
    QCOMPARE(hueOf(one), 'r');
    QVERIFY(one.blue() > one.green() + 30);
    QCOMPARE(underAtoms({{5, 5, 8.7}, {5, 5, 9.5}}), one);
  }

  void coloursTheWallsOfAnOpenSpace() {
    // A solid ball in pores that are red near it and blue far from it, and a solid slab at one side.
    Scene scene = poreScene(cubicCell(10), {50, 50, 50}, [](const Vec3& at) {
      const double radius = norm(at - Vec3{0.5, 0.5, 0.5});
      return radius < 0.15 || at.x > 0.8 ? -1 : radius < 0.25 ? 0 : 2;
    });
    QCOMPARE(rowHues(fromAbove(scene)), "bbbbw");
    scene.style.walls = true;
    QCOMPARE(rowHues(fromAbove(scene)), "wwrw-");
    SceneView view;
    view.setScene(scene);
    view.setCamera(topCamera(10));
    QCOMPARE(view.atomAt(view.pointOf({5.1, 5.1, 5})), static_cast<std::int32_t>(scene.pores->indexOf({25, 25, 32})));
    scene.style.slice = {true, {0, 0, 1}, 5};
    QCOMPARE(rowHues(fromAbove(scene)), "br-r-");
  }

  void picksTheVoxelUnderThePointer() {
    Scene scene = poreScene(cubicCell(10), {50, 50, 50}, ball);
    scene.style.slice = {true, {0, 0, 1}, 5};
    SceneView view;
    view.resize(400, 400);
    view.setScene(scene);
    view.setCamera(topCamera(10));
    QCOMPARE(view.atomAt(view.pointOf({4.1, 6.1, 5})), static_cast<std::int32_t>(scene.pores->indexOf({20, 30, 24})));
    QCOMPARE(view.atomAt(view.pointOf({1, 1, 5})), -1);
  }
};

MEANDER_SUITE(PoreDrawing);

}  // namespace meander::test

#include "pore_test.moc"
