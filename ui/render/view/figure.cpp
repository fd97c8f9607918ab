#include "ui/render/view/figure.hpp"

#include <fmt/format.h>

#include <QFileInfo>
#include <QImageWriter>
#include <QSaveFile>

#include "ui/render/gl/scene_renderer.hpp"
#include "ui/render/view/legend.hpp"
#include "ui/render/view/markings.hpp"
#include "ui/render/view/offscreen_window.hpp"

namespace meander::render {
namespace {

/// A figure is laid out as a view of at least this size would be, in points.
constexpr QSizeF kFigurePoints{520, 480};
/// In samples a side, which any card can hold.
constexpr int kTileSamples = 2040;

/// Each way. A large figure's pixels are too fine to need many.
int samplesPerPixel(const QSize& size) {
  const int pixels = size.width() * size.height();
  return pixels > 400'000 && pixels <= 2'100'000 ? 3 : 2;
}

void checkFigureSize(const QSize& size) {
  const auto fits = [](int side) { return side >= kSmallestFigureSide && side <= kLargestFigureSide; };
  if (fits(size.width()) && fits(size.height())) return;
  throw UsageError(fmt::format("A figure's sides must be {} to {} pixels, not {} by {}.", kSmallestFigureSide,
                               kLargestFigureSide, size.width(), size.height()));
}

}  // namespace

struct FigureRenderer::Parts {
  /// Draws `area` of the figure tile by tile. `drawing.view` covers it at `pixelsPerPoint`.
  void paintSample(QPainter& painter, Drawing drawing, const QRect& area, double pixelsPerPoint, const QColor& clear) {
    const int samples = samplesPerPixel(area.size());
    const auto tileSide = [&](int side) {
      const int tiles = (side * samples - 1) / kTileSamples + 1;
      return (side - 1) / tiles + 1;
    };
    const QSize tile(tileSide(area.width()), tileSide(area.height()));
    painter.save();
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.setClipRect(area);
    for (int y = 0; y < area.height(); y += tile.height()) {
      for (int x = 0; x < area.width(); x += tile.width()) {
        drawing.part = {QPointF(x, y) / pixelsPerPoint, QSizeF(tile) / pixelsPerPoint};
        sceneRenderer.set(drawing, clear);
        const QImage fine = target.render(tile * samples);
        if (!sceneRenderer.report().failure.isEmpty()) throw DeviceError(sceneRenderer.report().failure.toStdString());
        painter.drawImage(x, y, fine.scaled(tile, Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
      }
    }
    painter.restore();
    if (!target.makeCurrent()) throw DeviceError("The graphics driver lost its context while drawing the figure.");
  }

  OffscreenWindow target;
  SceneRenderer sceneRenderer{target.window()};
  OcclusionTracker occlusion;
};

FigureRenderer::FigureRenderer() = default;

FigureRenderer::~FigureRenderer() = default;

QImage FigureRenderer::render(const Scene& scene, const Camera& camera, const FigureOptions& options) {
  checkFigureSize(options.size);
  Scene shown = scene;
  shown.overlays.cropBox.reset();
  shown.style.background = options.background == FigureOptions::Background::Dark ? kDarkBackground : Qt::white;
  const bool transparent = options.background == FigureOptions::Background::Transparent;
  const QColor clear = transparent ? Qt::transparent : shown.style.background;

  QImage image(options.size, transparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
  if (image.isNull()) throw LimitError("There is not enough memory for a figure of this size.");
  image.fill(clear);
  if (shown.geometry) {
    if (parts_ && !parts_->target.makeCurrent()) parts_.reset();
    if (!parts_) parts_ = std::make_unique<Parts>();
    parts_->occlusion.update(shown, true);

    const QSizeF pixels = options.size;
    const double pixelsPerPoint =
        std::clamp(options.textScale, 0.25, 4.0) *
        std::min(pixels.width() / kFigurePoints.width(), pixels.height() / kFigurePoints.height());
    const QSizeF points = pixels / pixelsPerPoint;
    const double columnWidth = std::min(legendColumnWidth(shown), 0.7 * points.width());
    const Projection view(shown, camera, {points.width() - columnWidth, points.height()});

    QPainter painter(&image);
    const QRect area(0, 0, qRound(view.size.width() * pixelsPerPoint), image.height());
    parts_->paintSample(painter, {shown, view, {}, parts_->occlusion.current()}, area, pixelsPerPoint, clear);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(pixelsPerPoint, pixelsPerPoint);
    paintSampleMarks(painter, shown, view);
    if (columnWidth > 0) paintLegendColumn(painter, {view.size.width(), 0, columnWidth, points.height()}, shown, view);
  }
  const int dotsPerMetre = qRound(options.dotsPerInch / 0.0254);
  image.setDotsPerMeterX(dotsPerMetre);
  image.setDotsPerMeterY(dotsPerMetre);
  return image;
}

QImage withoutTransparency(const QImage& image) {
  if (!image.hasAlphaChannel()) return image;
  QImage opaque = image.convertToFormat(QImage::Format_ARGB32_Premultiplied);
  QPainter painter(&opaque);
  painter.setCompositionMode(QPainter::CompositionMode_DestinationOver);
  painter.fillRect(opaque.rect(), Qt::white);
  painter.end();
  return std::move(opaque).convertToFormat(QImage::Format_RGB32);
}

void writeImage(const QImage& image, const QString& path) {
  const auto failure = [&](const QString& cause) {
    return WriteError(QStringLiteral("Cannot write %1: %2").arg(path, cause).toStdString());
  };
  const QByteArray suffix = QFileInfo(path).suffix().toLower().toLatin1();
  const bool isJpeg = suffix == "jpg" || suffix == "jpeg";
  const bool isTiff = suffix == "tif" || suffix == "tiff";
  if (suffix != "png" && !isJpeg && !isTiff) throw failure("an image's name must end in .png, .jpg or .tif");

  QSaveFile file(path);
  if (!file.open(QIODevice::WriteOnly)) throw failure(file.errorString());
  QImageWriter writer(&file, suffix);
  if (isJpeg) writer.setQuality(95);
  if (isTiff) writer.setCompression(1);  // LZW
  if (!writer.write(isJpeg ? withoutTransparency(image) : image)) {
    throw failure(file.error() != QFile::NoError ? file.errorString() : writer.errorString());
  }
  if (!file.commit()) throw failure(file.errorString());
}

}  // namespace meander::render
