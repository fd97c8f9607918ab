#include "ui/render/view/legend.hpp"

#include <QFontMetricsF>
#include <QGuiApplication>

#include "ui/render/charts/ticks.hpp"
#include "ui/render/scene/appearance.hpp"
#include "ui/render/view/markings.hpp"

namespace meander::render {
namespace {

constexpr double kLegendMargin = 12;
constexpr double kLegendRow = 20;
constexpr double kBarWidth = 16;
constexpr double kLabelIndent = kBarWidth + 8;
constexpr double kLongestBar = 250;
constexpr std::size_t kMostSwatches = 16;

/// A title, perhaps a colour bar, and swatches below it.
struct LegendBlock {
  QString title;
  const Colouring* ramp = nullptr;
  std::vector<Category> swatches;
};

std::vector<LegendBlock> legendBlocks(const Scene& scene) {
  std::vector<LegendBlock> blocks;
  if (!scene.style.showLegend) return blocks;
  const Colouring& colouring = scene.colouring;
  if (scene.slices) {
    const bool hasRamp = colouring.kind == Colouring::Kind::Continuous;
    return {{colouring.title, hasRamp ? &colouring : nullptr, colouring.categories}};
  }
  if (scene.pores ? showsField(scene) : scene.style.showAtoms || (scene.style.showBonds && !showsCurrents(scene))) {
    LegendBlock block{.title = colouring.title};
    if (!showsField(scene)) {
      if (colouring.kind != Colouring::Kind::ByType) block.title.clear();
      for (const TypeStyle& type : scene.style.types) {
        if (type.visible) block.swatches.push_back({type.label, type.colour});
      }
    } else {
      if (colouring.kind == Colouring::Kind::Continuous) block.ramp = &colouring;
      if (colouring.kind == Colouring::Kind::Categorical) block.swatches = colouring.categories;
      block.swatches.push_back({colouring.noDataLabel, colouring.noData});
    }
    std::erase_if(block.swatches, [](const Category& swatch) { return swatch.label.isEmpty(); });
    if (block.ramp != nullptr || !block.swatches.empty()) blocks.push_back(std::move(block));
  }
  if (showsCurrents(scene)) blocks.push_back({scene.overlays.currentColouring.title, &scene.overlays.currentColouring});
  return blocks;
}

/// Round values, and the range's ends where those leave room.
std::vector<Tick> colourBarTicks(const Colouring& ramp, double height) {
  const Scale scale(ramp.low, ramp.high, ramp.logarithmic);
  std::vector<Tick> ticks = ticksOf(scale, static_cast<int>(height / (scale.isLogarithmic ? 30 : 42)));
  const double magnitude = std::max(std::abs(scale.start), std::abs(scale.start + scale.length));
  const int digits = scale.isLogarithmic && scale.length > 0.5
                         ? 2
                         : 3 + static_cast<int>(std::log10(std::max(magnitude / scale.length, 1.0)));
  for (const double end : {0, 1}) {
    const auto crowds = [&](const Tick& tick) {
      return !tick.label.isEmpty() && std::abs(tick.fraction - end) * height < kTextHeight + 2;
    };
    if (std::ranges::none_of(ticks, crowds)) ticks.push_back({end, typesetNumber(scale.valueAt(end), digits)});
  }
  return ticks;
}

void paintLegendLabel(QPainter& painter, const QRectF& area, double y, const QString& text) {
  const QRectF room(area.left() + kLabelIndent, y - kLegendRow / 2, area.width() - kLabelIndent + 8, kLegendRow);
  painter.drawText(room, Qt::AlignVCenter,
                   QFontMetricsF(painter.font()).elidedText(text, Qt::ElideRight, room.width()));
}

void paintColourBar(QPainter& painter, const QRectF& area, const Colouring& ramp) {
  const QRectF bar(area.topLeft(), QSizeF(kBarWidth, area.height()));
  QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
  for (int stop = 0; stop <= 16; ++stop) {
    gradient.setColorAt(stop / 16.0, colourAt(ramp.map, (ramp.reversed ? 16 - stop : stop) / 16.0));
  }
  painter.setBrush(gradient);
  painter.drawRect(bar);
  for (const Tick& tick : colourBarTicks(ramp, area.height())) {
    const double y = bar.bottom() - tick.fraction * bar.height();
    painter.drawLine(QLineF(bar.right(), y, bar.right() + (tick.label.isEmpty() ? 2 : 4), y));
    paintLegendLabel(painter, area, y, tick.label);
  }
}

/// Returns the height that it took.
double paintLegendBlock(QPainter& painter, QRectF area, const LegendBlock& block) {
  const double top = area.top();
  const QPen ink = painter.pen();
  if (!block.title.isEmpty()) {
    painter.setFont(annotationFont(true));
    constexpr int kFlags = Qt::TextWordWrap;
    const QRectF room = area.adjusted(0, 0, 8, 0);
    const double height = QFontMetricsF(painter.font()).boundingRect(room, kFlags, block.title).height();
    painter.drawText(room, kFlags, block.title);
    area.setTop(area.top() + height + 5);
  }
  painter.setFont(annotationFont());
  if (block.ramp != nullptr) {
    const double room = area.height() - kLegendRow * static_cast<double>(block.swatches.size() + 1);
    const double height = std::clamp(room, 2 * kLegendRow, kLongestBar);
    paintColourBar(painter, {area.left(), area.top() + 7, area.width(), height}, *block.ramp);
    area.setTop(area.top() + height + kLegendRow);
  }
  const auto rows = std::clamp(static_cast<std::size_t>(std::max(area.height() / kLegendRow + 0.01, 0.0)),
                               std::size_t{1}, kMostSwatches);
  for (std::size_t row = 0; row < std::min(rows, block.swatches.size()); ++row) {
    const double y = area.top() + kLegendRow / 2;
    if (row + 1 == rows && block.swatches.size() > rows) {
      paintLegendLabel(painter, area, y, QStringLiteral("%1 more").arg(block.swatches.size() - row));
    } else {
      paintLegendLabel(painter, area, y, block.swatches[row].label);
      painter.setPen(QPen(block.swatches[row].colour.darker(135), 0.8));
      painter.setBrush(block.swatches[row].colour);
      painter.drawEllipse(QPointF(area.left() + kBarWidth / 2, y), 6.5, 6.5);
      painter.setPen(ink);
    }
    area.setTop(area.top() + kLegendRow);
  }
  return area.top() - top;
}

}  // namespace

QFont annotationFont(bool bold) {
  QFont font(QGuiApplication::font().families());
  font.setPixelSize(static_cast<int>(kTextHeight));
  font.setWeight(bold ? QFont::DemiBold : QFont::Normal);
  font.setHintingPreference(QFont::PreferNoHinting);
  font.setStyleStrategy(QFont::NoSubpixelAntialias);
  return font;
}

double legendColumnWidth(const Scene& scene) {
  if (!scene.geometry) return 0;
  const std::vector<LegendBlock> blocks = legendBlocks(scene);
  if (blocks.empty() && !scene.style.showTripod && !scene.style.showScaleBar) return 0;
  const QFontMetricsF plain(annotationFont());
  const QFontMetricsF bold(annotationFont(true));
  // Wide enough for most fields, so that the sample does not jump when the field changes.
  double width = blocks.empty() ? 76 : 112;
  const auto widenFor = [&](const QString& label) {
    width = std::max(width, kLabelIndent + plain.horizontalAdvance(label) - 6);
  };
  for (const LegendBlock& block : blocks) {
    for (const QString& word : block.title.split(u' ')) width = std::max(width, bold.horizontalAdvance(word) - 6);
    for (const Category& swatch : block.swatches) widenFor(swatch.label);
    if (block.ramp == nullptr) continue;
    for (const Tick& tick : colourBarTicks(*block.ramp, kLongestBar)) widenFor(tick.label);
  }
  return std::ceil(std::min(width, 190.0)) + 2 * kLegendMargin;
}

void paintLegendColumn(QPainter& painter, const QRectF& column, const Scene& scene, const Projection& view) {
  painter.save();
  const QPen ink(inkOn(scene.style.background), 0.8, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin);
  QRectF area = column.adjusted(kLegendMargin, 1.5 * kLegendMargin, -kLegendMargin, -kLegendMargin);
  if (scene.style.showScaleBar) area.setBottom(area.bottom() - paintScaleBar(painter, area, scene, view));
  if (scene.style.showTripod) area.setBottom(area.bottom() - paintTripod(painter, area, scene, view));
  const std::vector<LegendBlock> blocks = legendBlocks(scene);
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    QRectF share = area;
    share.setHeight(area.height() / static_cast<double>(blocks.size() - index));
    painter.setPen(ink);
    area.setTop(area.top() + paintLegendBlock(painter, share, blocks[index]) + 6);
  }
  painter.restore();
}

}  // namespace meander::render
