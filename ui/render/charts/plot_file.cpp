#include "ui/render/charts/plot_file.hpp"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QSaveFile>
#include <QSvgGenerator>

#include "ui/render/charts/chart.hpp"
#include "ui/render/view/figure.hpp"

namespace meander::render {
namespace {

constexpr double kPointsPerInch = 72;

/// The size at which the chart's own text is `textPoints` high on paper.
QSizeF layoutSize(const PlotOptions& options) {
  return options.millimetres / kMillimetresPerInch * kPointsPerInch * kChartText / options.textPoints;
}

/// Fills `room`, which has the plot's shape and is in the device's units.
void paintPlot(QPaintDevice& device, const QSizeF& room, Plot plot, const PlotOptions& options) {
  if (plot.marker) plot.marker->draggable = false;
  const QColor background = options.dark ? kDarkBackground : Qt::white;
  const QSizeF size = layoutSize(options);
  const double scale = std::min(room.width() / size.width(), room.height() / size.height());
  QPainter painter(&device);
  painter.fillRect(QRectF({}, room), background);
  painter.scale(scale, scale);
  paintChart(painter, size.toSize(), plot, background);
}

QString titleOf(const Plot& plot) { return QStringLiteral("%1 against %2").arg(plot.y.title, plot.x.title); }

void paintSvg(QIODevice& file, const Plot& plot, const PlotOptions& options) {
  // The generator takes its size in whole dots, here of 0.01 mm.
  constexpr int kDotsPerMillimetre = 100;
  QSvgGenerator svg(QSvgGenerator::SvgVersion::Svg11);  // The first that can clip.
  svg.setOutputDevice(&file);
  svg.setResolution(qRound(kDotsPerMillimetre * kMillimetresPerInch));
  svg.setSize((options.millimetres * kDotsPerMillimetre).toSize());
  svg.setViewBox(QRectF({}, layoutSize(options)));
  svg.setTitle(titleOf(plot));
  svg.setDescription(QStringLiteral("Drawn by Meander"));
  paintPlot(svg, layoutSize(options), plot, options);
}

void paintPdf(QIODevice& file, const Plot& plot, const PlotOptions& options) {
  QPdfWriter pdf(&file);
  pdf.setPageSize(QPageSize(options.millimetres, QPageSize::Millimeter, {}, QPageSize::ExactMatch));
  pdf.setPageMargins({});
  pdf.setTitle(titleOf(plot));
  pdf.setCreator(QStringLiteral("Meander"));
  paintPlot(pdf, QSizeF(pdf.width(), pdf.height()), plot, options);
}

}  // namespace

QSize PlotOptions::pixels() const { return (millimetres / kMillimetresPerInch * dotsPerInch).toSize(); }

QImage plotImage(const Plot& plot, const PlotOptions& options) {
  QImage image(options.pixels(), QImage::Format_RGB32);
  if (image.isNull()) return image;
  paintPlot(image, image.size(), plot, options);
  setDotsPerInch(image, options.dotsPerInch);
  return image;
}

void writePlot(const Plot& plot, const QString& path, const PlotOptions& options) {
  const auto failure = [&](const QString& cause) {
    return WriteError(QStringLiteral("Cannot write %1: %2").arg(path, cause).toStdString());
  };
  const QString suffix = QFileInfo(path).suffix().toLower();
  if (isImageSuffix(suffix)) return writeImage(plotImage(plot, options), path);
  if (suffix != "svg" && suffix != "pdf") throw failure("a plot's name must end in .svg, .pdf, .png, .jpg or .tif");

  // Neither of Qt's writers tells of a failed write, so they write to memory.
  QBuffer drawing;
  drawing.open(QIODevice::WriteOnly);
  suffix == "svg" ? paintSvg(drawing, plot, options) : paintPdf(drawing, plot, options);
  QSaveFile file(path);
  if (!file.open(QIODevice::WriteOnly) || file.write(drawing.data()) != drawing.data().size() || !file.commit())
    throw failure(file.errorString());
}

}  // namespace meander::render
