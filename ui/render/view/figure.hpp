#pragma once

#include <QImage>

#include <memory>

#include "ui/render/scene/camera.hpp"
#include "ui/render/scene/scene.hpp"

namespace meander::render {

inline constexpr int kSmallestFigureSide = 16;
inline constexpr int kLargestFigureSide = 8000;
inline constexpr double kMillimetresPerInch = 25.4;

struct FigureOptions {
  enum class Background { White, Dark, Transparent };

  QSize size{2400, 1800};                     ///< In pixels. The layout depends only on its shape.
  Background background = Background::White;  ///< Replaces the style's. Text on a transparent one is dark.
  double textScale = 1;                       ///< Of the legend, the labels and the tripod.
  double dotsPerInch = 300;                   ///< Recorded in the image.

  bool operator==(const FigureOptions&) const = default;
};

/// The view's background in a dark theme, and that of a dark figure.
inline constexpr QColor kDarkBackground{24, 26, 31};

/// Draws anti-aliased figures off screen, on the GUI thread. Keep one for a preview or a movie: it sends only what
/// has changed since its last figure.
class FigureRenderer {
 public:
  FigureRenderer();
  ~FigureRenderer();

  /// Throws DeviceError where OpenGL is missing or too old, and UsageError for a side beyond 16 to 8,000 pixels.
  QImage render(const Scene& scene, const Camera& camera, const FigureOptions& options);

 private:
  friend class FigureJob;
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

/// One figure, drawn a tile at a time so that the event loop can run in between. It keeps the scene as it was given.
/// It throws as `FigureRenderer::render` does, and the renderer must draw nothing else meanwhile.
class FigureJob {
 public:
  FigureJob(FigureRenderer& renderer, const Scene& scene, const Camera& camera, const FigureOptions& options);
  ~FigureJob();

  /// Draws the next tile, unless the shading is still being worked out. True once the image is whole.
  bool advance();
  int tilesDrawn() const;
  int tileCount() const;
  const QImage& image() const;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

void setDotsPerInch(QImage& image, double dotsPerInch);

/// Whether `writeImage` knows this suffix, given in lower case.
bool isImageSuffix(const QString& suffix);

/// Laid on white.
QImage withoutTransparency(const QImage& image);

/// PNG, JPEG or TIFF, by the suffix; JPEG gets white for transparency. Atomic, and safe on any thread.
/// Throws WriteError.
void writeImage(const QImage& image, const QString& path);

}  // namespace meander::render
