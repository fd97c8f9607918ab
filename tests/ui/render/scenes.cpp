#include "tests/ui/render/scenes.hpp"

#include "core/compute/cpu_backend.hpp"

namespace meander::test {

Cell cubicCell(double side, const Vec3& origin) {
  return {origin, {{side, 0, 0}, {0, side, 0}, {0, 0, side}}, {true, true, true}};
}

std::vector<Vec3> blockSites(const Triple<int>& size, const std::function<bool(const Vec3&)>& keep) {
  std::vector<Vec3> sites;
  for (int z = 0; z < size.z; ++z) {
    for (int y = 0; y < size.y; ++y) {
      for (int x = 0; x < size.x; ++x) {
        const Vec3 site{x + 0.5, y + 0.5, z + 0.5};
        if (!keep || keep(site)) sites.push_back(site);
      }
    }
  }
  return sites;
}

Scene bareScene(const GeometryInput& input) {
  return {.geometry = prepareGeometry(input),
          .style = {.types = {{.colour = Qt::red}},
                    .occlusion = 0,
                    .showCell = false,
                    .showTripod = false,
                    .showLegend = false,
                    .showScaleBar = false}};
}

Scene rowScene(std::span<const Edge> edges) {
  const std::vector<Vec3> positions{{1, 5, 5}, {3, 5, 5}, {5, 5, 5}, {7, 5, 5}, {9, 5, 5}};
  const std::vector<std::int32_t> types{0, 0, 1, 0, 0};
  Scene scene = bareScene({cubicCell(10), positions, types, {}, edges});
  scene.style.types = {{.colour = Qt::red, .radius = 0.7}, {.colour = Qt::blue, .radius = 0.7}};
  return scene;
}

void colourInTurn(Scene& scene) {
  std::vector<float> values(atomCount(*scene.geometry));
  for (std::size_t atom = 0; atom < values.size(); ++atom) values[atom] = static_cast<float>(atom);
  scene.field = makeHostSnapshot(std::move(values));
  scene.colouring = {.kind = Colouring::Kind::Categorical,
                     .categories = {{{}, Qt::red}, {{}, Qt::green}, {{}, Qt::blue}}};
}

Camera topCamera(double side) {
  Camera camera = axisCamera(2, true, true);
  camera.target = {side / 2, side / 2, side / 2};
  camera.span = side;
  return camera;
}

QColor colourOver(const QImage& image, double x, double y, double side) {
  return image.pixelColor(static_cast<int>(x / side * image.width()),
                          static_cast<int>((1 - y / side) * image.height()));
}

char hueOf(const QColor& colour) {
  const std::array channels{colour.red(), colour.green(), colour.blue()};
  if (std::ranges::min(channels) >= 250) return 'w';
  for (int k = 0; k < 3; ++k) {
    if (channels[k] > 30 + std::max(channels[(k + 1) % 3], channels[(k + 2) % 3])) return "rgb"[k];
  }
  return '-';
}

QString rowHues(const QImage& image) {
  QString hues;
  for (const double x : {1, 3, 5, 7, 9}) hues += QLatin1Char(hueOf(colourOver(image, x, 5)));
  return hues;
}

int countPixels(const QImage& image, const std::function<bool(const QColor&)>& counts) {
  int count = 0;
  for (int y = 0; y < image.height(); ++y) {
    for (int x = 0; x < image.width(); ++x) count += counts(image.pixelColor(x, y)) ? 1 : 0;
  }
  return count;
}

double meanDifference(const QImage& first, const QImage& second) {
  if (first.size() != second.size() || first.isNull()) return 255;
  double sum = 0;
  for (int y = 0; y < first.height(); ++y) {
    for (int x = 0; x < first.width(); ++x) {
      const QRgb a = first.pixel(x, y);
      const QRgb b = second.pixel(x, y);
      sum += std::abs(qRed(a) - qRed(b)) + std::abs(qGreen(a) - qGreen(b)) + std::abs(qBlue(a) - qBlue(b));
    }
  }
  return sum / 3 / first.width() / first.height();
}

}  // namespace meander::test
