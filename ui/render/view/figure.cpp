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
/// In samples a side. Any card can hold it, and it takes no longer to draw than the view does.
constexpr int kTileSamples = 1200;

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
  OffscreenWindow target;
  SceneRenderer sceneRenderer{target.window()};
  OcclusionTracker occlusion;
};

struct FigureJob::Parts {
  void layOut(const Camera& camera, double textScale) {
    const QSizeF pixels = image.size();
    pixelsPerPoint = std::clamp(textScale, 0.25, 4.0) *
                     std::min(pixels.width() / kFigurePoints.width(), pixels.height() / kFigurePoints.height());
    const QSizeF points = pixels / pixelsPerPoint;
    const double columnWidth = std::min(legendColumnWidth(scene), 0.7 * points.width());
    view.emplace(scene, camera, QSizeF(points.width() - columnWidth, points.height()));
    legendColumn = {view->size.width(), 0, columnWidth, points.height()};
    area = {0, 0, qRound(view->size.width() * pixelsPerPoint), image.height()};

    samples = samplesPerPixel(area.size());
    const auto tileSide = [&](int side) {
      const int count = (side * samples - 1) / kTileSamples + 1;
      return (side - 1) / count + 1;
    };
    const QSize tile(tileSide(area.width()), tileSide(area.height()));
    for (int y = 0; y < area.height(); y += tile.height()) {
      for (int x = 0; x < area.width(); x += tile.width()) tiles.emplace_back(QPoint(x, y), tile);
    }
  }

  void paintTile(const QRect& tile) {
    const auto requireContext = [this] {
      if (!gl->target.makeCurrent())
        throw DeviceError("The graphics driver lost its context while drawing the figure.");
    };
    requireContext();
    const QRectF part(QPointF(tile.topLeft()) / pixelsPerPoint, QSizeF(tile.size()) / pixelsPerPoint);
    gl->sceneRenderer.set(Drawing{scene, *view, part, gl->occlusion.current()}, clear);
    const QImage fine = gl->target.render(tile.size() * samples);
    if (const QString& failure = gl->sceneRenderer.report().failure; !failure.isEmpty())
      throw DeviceError(failure.toStdString());
    requireContext();
    QPainter painter(&image);
    painter.setCompositionMode(QPainter::CompositionMode_Source);
    painter.setClipRect(area);
    painter.drawImage(tile.topLeft(), fine.scaled(tile.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
  }

  void annotate() {
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(pixelsPerPoint, pixelsPerPoint);
    paintSampleMarks(painter, scene, *view);
    if (legendColumn.width() > 0) paintLegendColumn(painter, legendColumn, scene, *view);
  }

  Scene scene;
  QColor clear;
  QImage image;
  FigureRenderer::Parts* gl = nullptr;

  double pixelsPerPoint = 1;
  std::optional<Projection> view;
  QRectF legendColumn;  ///< In points.
  QRect area;           ///< The sample's, in pixels.
  int samples = 1;
  std::vector<QRect> tiles;
  std::size_t drawn = 0;
};

FigureRenderer::FigureRenderer() = default;

FigureRenderer::~FigureRenderer() = default;

QImage FigureRenderer::render(const Scene& scene, const Camera& camera, const FigureOptions& options) {
  FigureJob job(*this, scene, camera, options);
  if (scene.geometry) parts_->occlusion.update(scene, true);
  while (!job.advance()) {
  }
  return job.image();
}

FigureJob::FigureJob(FigureRenderer& renderer, const Scene& scene, const Camera& camera, const FigureOptions& options)
    : parts_(std::make_unique<Parts>()) {
  checkFigureSize(options.size);
  Parts& job = *parts_;
  job.scene = scene;
  job.scene.overlays.cropBox.reset();
  job.scene.style.background = options.background == FigureOptions::Background::Dark ? kDarkBackground : Qt::white;
  const bool transparent = options.background == FigureOptions::Background::Transparent;
  job.clear = transparent ? Qt::transparent : job.scene.style.background;

  job.image = QImage(options.size, transparent ? QImage::Format_ARGB32_Premultiplied : QImage::Format_RGB32);
  if (job.image.isNull()) throw LimitError("There is not enough memory for a figure of this size.");
  job.image.fill(job.clear);
  setDotsPerInch(job.image, options.dotsPerInch);
  if (!scene.geometry) return;
  if (renderer.parts_ && !renderer.parts_->target.makeCurrent()) renderer.parts_.reset();
  if (!renderer.parts_) renderer.parts_ = std::make_unique<FigureRenderer::Parts>();
  job.gl = renderer.parts_.get();
  job.layOut(camera, options.textScale);
}

FigureJob::~FigureJob() = default;

bool FigureJob::advance() {
  Parts& job = *parts_;
  if (job.drawn == job.tiles.size()) return true;
  job.gl->occlusion.update(job.scene, false);
  if (job.gl->occlusion.stale()) return false;
  job.paintTile(job.tiles[job.drawn]);
  if (++job.drawn < job.tiles.size()) return false;
  job.annotate();
  return true;
}

int FigureJob::tilesDrawn() const { return static_cast<int>(parts_->drawn); }

int FigureJob::tileCount() const { return static_cast<int>(parts_->tiles.size()); }

const QImage& FigureJob::image() const { return parts_->image; }

void setDotsPerInch(QImage& image, double dotsPerInch) {
  const int dotsPerMetre = qRound(1000 * dotsPerInch / kMillimetresPerInch);
  image.setDotsPerMeterX(dotsPerMetre);
  image.setDotsPerMeterY(dotsPerMetre);
}

bool isImageSuffix(const QString& suffix) { return QStringList{"png", "jpg", "jpeg", "tif", "tiff"}.contains(suffix); }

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
  if (!isImageSuffix(suffix)) throw failure("an image's name must end in .png, .jpg or .tif");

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
