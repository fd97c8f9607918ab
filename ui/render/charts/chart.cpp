#include "ui/render/charts/chart.hpp"

#include <vtkAxis.h>
#include <vtkBrush.h>
#include <vtkChartXY.h>
#include <vtkContext2D.h>
#include <vtkContextScene.h>
#include <vtkDoubleArray.h>
#include <vtkPen.h>
#include <vtkPlotBar.h>
#include <vtkPlotPoints.h>
#include <vtkStringArray.h>
#include <vtkTable.h>
#include <vtkTextProperty.h>

#include <QFontMetricsF>

#include "ui/render/charts/series_marks.hpp"
#include "ui/render/scene/appearance.hpp"
#include "ui/render/view/legend.hpp"
#include "ui/render/view/painter_device.hpp"

namespace meander::render {
namespace {

constexpr double kKeyRow = 17;

struct ChartTheme {
  QColor background;
  QColor ink = inkOn(background);

  QColor faded(float share) const {
    const auto mix = [&](float from, float to) { return from + (to - from) * share; };
    return QColor::fromRgbF(mix(background.redF(), ink.redF()), mix(background.greenF(), ink.greenF()),
                            mix(background.blueF(), ink.blueF()));
  }
  QColor colourOf(const Plot& plot, std::size_t index) const {
    const QColor& own = plot.series[index].colour;
    return own.isValid() ? own : distinctColour(index).lighter(background.lightnessF() > 0.5F ? 100 : 118);
  }
};

vtkColor4ub toVtk(const QColor& colour) {
  const auto byte = [](int value) { return static_cast<unsigned char>(value); };
  return {byte(colour.red()), byte(colour.green()), byte(colour.blue()), byte(colour.alpha())};
}

QFont chartFont() {
  QFont font = annotationFont();
  font.setPixelSize(kChartText);
  return font;
}

bool isDrawable(const PlotAxis& axis, double value) { return std::isfinite(value) && (!axis.logarithmic || value > 0); }

/// Around the points that can be drawn, in x and y.
Box dataBounds(const Plot& plot) {
  Box bounds;
  for (const Series& series : plot.series) {
    for (std::size_t index = 0; index < std::min(series.x.size(), series.y.size()); ++index) {
      if (!isDrawable(plot.x, series.x[index]) || !isDrawable(plot.y, series.y[index])) continue;
      bounds.add(Vec3{series.x[index], series.y[index], 0});
      if (index < series.errors.size() && std::isfinite(series.errors[index]) && !plot.y.logarithmic) {
        for (const double side : {-1, 1})
          bounds.add(Vec3{series.x[index], series.y[index] + side * series.errors[index], 0});
      }
      if (series.kind == Series::Kind::Bars && !plot.y.logarithmic) bounds.add(Vec3{series.x[index], 0, 0});
    }
  }
  if (bounds.empty()) return bounds;
  const Vec3 inside = bounds.low;
  for (const PlotLevel& level : plot.levels) {
    for (const double y : {level.y - level.error, level.y, level.y + level.error}) {
      if (isDrawable(plot.y, y)) bounds.add(Vec3{inside.x, y, 0});
    }
  }
  if (plot.marker && !plot.marker->draggable && isDrawable(plot.x, plot.marker->x))
    bounds.add(Vec3{plot.marker->x, inside.y, 0});
  return bounds;
}

/// Leaves a margin around the data, except below a zero that it stands on.
Scale axisScale(const PlotAxis& axis, double low, double high, double margin, bool standsOnZero) {
  if (!axis.names.isEmpty()) return {-0.6, static_cast<double>(axis.names.size()) - 0.4, false};
  const Scale data(axis.low.value_or(low), axis.high.value_or(high), axis.logarithmic);
  const double paddedLow = standsOnZero && low == 0 && high > 0 ? 0 : data.valueAt(-margin);
  return {axis.low.value_or(paddedLow), axis.high.value_or(data.valueAt(1 + margin)), axis.logarithmic};
}

double horizontalMargin(const Plot& plot) {
  double margin = 0.025;
  for (const Series& series : plot.series) {
    if (series.kind == Series::Kind::Bars)
      margin = std::max(margin, 0.6 / std::max(static_cast<double>(series.x.size()) - 1, 1.0));
  }
  return margin;
}

/// The room that the last label of a horizontal axis needs beyond it.
int labelOverhang(const std::vector<Tick>& ticks, int width) {
  double overhang = 4;
  for (const Tick& tick : ticks) {
    overhang = std::max(overhang,
                        QFontMetricsF(chartFont()).horizontalAdvance(tick.label) / 2 - (1 - tick.fraction) * width / 2);
  }
  return static_cast<int>(overhang);
}

/// VTK gets fractions of each scale, so that its floats never see the data's own magnitudes.
void dressAxis(vtkAxis& axis, const QString& title, const std::vector<Tick>& ticks, const ChartTheme& theme) {
  const vtkNew<vtkDoubleArray> positions;
  const vtkNew<vtkStringArray> labels;
  for (const Tick& tick : ticks) {
    if (tick.label.isEmpty()) continue;
    positions->InsertNextValue(std::clamp(tick.fraction, 0.0, 1.0));
    labels->InsertNextValue(tick.label.toStdString());
  }
  axis.SetBehavior(vtkAxis::FIXED);
  axis.SetUnscaledRange(0, 1);
  axis.SetCustomTickPositions(positions, labels);
  axis.SetTitle(title.toStdString());
  axis.SetTickLength(3);
  axis.SetLabelOffset(5);
  axis.GetPen()->SetColor(toVtk(theme.faded(0.55F)));
  axis.GetGridPen()->SetColor(toVtk(theme.faded(0.09F)));
  for (vtkTextProperty* text : {axis.GetLabelProperties(), axis.GetTitleProperties()}) {
    const QColor colour = text == axis.GetTitleProperties() ? theme.ink : theme.faded(0.8F);
    text->SetColor(colour.redF(), colour.greenF(), colour.blueF());
    text->SetFontSize(kChartText);
    text->BoldOff();
  }
}

void addSeries(vtkChartXY& chart, const Plot& plot, const Series& series, const ChartFrame& frame,
               const QColor& colour) {
  using enum Series::Kind;
  const vtkNew<vtkDoubleArray> x;
  const vtkNew<vtkDoubleArray> y;
  x->SetName("x");
  y->SetName("y");
  const auto fraction = [](const Scale& scale, double value) { return std::clamp(scale.fractionOf(value), -1e3, 1e3); };
  for (std::size_t index = 0; index < std::min(series.x.size(), series.y.size()); ++index) {
    if (!isDrawable(plot.x, series.x[index])) continue;
    const double gap = series.kind == Bars ? 0 : kNoValue;
    x->InsertNextValue(fraction(frame.x, series.x[index]));
    y->InsertNextValue(isDrawable(plot.y, series.y[index]) ? fraction(frame.y, series.y[index]) : gap);
  }
  if (x->GetNumberOfValues() == 0) return;
  const vtkNew<vtkTable> table;
  table->AddColumn(x);
  table->AddColumn(y);

  const bool marked = series.kind == LineAndPoints || series.kind == Points || series.kind == Crosses;
  const bool joined = series.kind != Points && series.kind != Crosses && x->GetNumberOfValues() > 1;
  vtkPlot* drawn = chart.AddPlot(series.kind == Bars ? vtkChart::BAR : joined ? vtkChart::LINE : vtkChart::POINTS);
  drawn->SetInputData(table, 0, 1);
  drawn->GetPen()->SetColor(toVtk(colour));
  drawn->GetBrush()->SetColor(toVtk(colour));
  drawn->GetPen()->SetWidth(1.8F);
  drawn->GetPen()->SetLineType(series.kind == Bars         ? vtkPen::NO_PEN
                               : series.kind == DashedLine ? vtkPen::DASH_LINE
                                                           : vtkPen::SOLID_LINE);
  if (vtkPlotPoints* points = vtkPlotPoints::SafeDownCast(drawn); points != nullptr && (marked || !joined)) {
    points->SetMarkerStyle(series.kind == Crosses ? VTK_MARKER_CROSS : VTK_MARKER_CIRCLE);
    points->SetMarkerSize(x->GetNumberOfValues() > 60 ? 4 : 6.5);
  }
}

/// Names the series in rows above the axes, where no curve runs. Returns the height that it took.
double paintSeriesKey(QPainter& painter, double width, const Plot& plot, const ChartTheme& theme) {
  constexpr double kIndent = 10;
  QPointF at(kIndent, 0);
  painter.setFont(chartFont());
  for (std::size_t index = 0; index < plot.series.size(); ++index) {
    const Series& series = plot.series[index];
    if (series.name.isEmpty()) continue;
    const double length = 21 + QFontMetricsF(painter.font()).horizontalAdvance(series.name);
    if (at.y() == 0 || (at.x() > kIndent && at.x() + length > width)) at = {kIndent, at.y() + kKeyRow};
    const QPointF symbol = at + QPointF(8, -4.5);
    const QColor colour = theme.colourOf(plot, index);
    painter.setPen(QPen(colour, 1.8, Qt::SolidLine, Qt::FlatCap));
    painter.setBrush(colour);
    using enum Series::Kind;
    if (series.kind == DashedLine) {
      for (const double side : {-1, 1}) painter.drawLine(symbol + QPointF(2 * side, 0), symbol + QPointF(8 * side, 0));
    }
    if (series.kind == Line || series.kind == LineAndPoints)
      painter.drawLine(symbol - QPointF(8, 0), symbol + QPointF(8, 0));
    if (series.kind == Points || series.kind == LineAndPoints) painter.drawEllipse(symbol, 2.4, 2.4);
    if (series.kind == Bars) painter.drawRect(QRectF(symbol - QPointF(4, 4), QSizeF(8, 8)));
    if (series.kind == Crosses) {
      for (const QPointF& arm : {QPointF(3.5, 3.5), QPointF(3.5, -3.5)}) painter.drawLine(symbol - arm, symbol + arm);
    }
    painter.setPen(theme.ink);
    painter.drawText(at + QPointF(21, 0), series.name);
    at.rx() += length + 14;
  }
  return at.y();
}

void paintChartMarker(QPainter& painter, const PlotMarker& marker, const ChartFrame& frame, const ChartTheme& theme) {
  const double x = frame.pointOf(marker.x, 1).x();
  if (!(x >= frame.area.left() - 0.5 && x <= frame.area.right() + 0.5)) return;
  const QColor colour = marker.draggable ? kAccent : theme.faded(0.6F);
  painter.setPen(QPen(colour, 1.3, marker.draggable ? Qt::SolidLine : Qt::DashLine));
  painter.drawLine(QLineF(x, frame.area.top(), x, frame.area.bottom()));
  if (marker.draggable) {
    painter.setPen(QPen(theme.background, 1.2));
    painter.setBrush(colour);
    painter.drawRoundedRect(QRectF(x - 4.5, frame.area.center().y() - 11, 9, 22), 4, 4);
  }
  painter.setFont(chartFont());
  painter.setPen(marker.draggable ? colour : theme.ink);
  const double length = QFontMetricsF(painter.font()).horizontalAdvance(marker.label);
  painter.drawText(QPointF(x + 6 + length > frame.area.right() ? x - 6 - length : x + 6, frame.area.top() + kChartText),
                   marker.label);
}

}  // namespace

ChartFrame paintChart(QPainter& painter, const QSize& size, const Plot& plot, const QColor& background) {
  const ChartTheme theme{background};
  painter.setRenderHint(QPainter::Antialiasing);
  const Box bounds = dataBounds(plot);
  if (bounds.empty()) {
    painter.setPen(theme.faded(0.65F));
    painter.setFont(chartFont());
    painter.drawText(QRect({}, size).adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, plot.placeholder);
    return {};
  }
  ChartFrame frame{.x = axisScale(plot.x, bounds.low.x, bounds.high.x, horizontalMargin(plot), false),
                   .y = axisScale(plot.y, bounds.low.y, bounds.high.y, 0.06, true)};
  const double keyHeight = paintSeriesKey(painter, size.width(), plot, theme);
  const QSize inner = size - QSize(70, 0);  // About what the vertical axis leaves.
  const NamedTicks named = namedTicks(plot.x.names, frame.x, QFontMetricsF(chartFont()), inner);
  const std::vector<Tick> xTicks =
      named.ticks.empty() ? ticksAcross(frame.x, QFontMetricsF(chartFont()), inner.width(), plot.x.wholeNumbers)
                          : named.ticks;
  const QSize room(size.width() - (named.upright ? 4 : labelOverhang(xTicks, size.width())),
                   size.height() - static_cast<int>(keyHeight) - 2);

  const vtkNew<vtkChartXY> chart;
  chart->SetHiddenAxisBorder(10);
  chart->SetAutoAxes(false);
  chart->SetBarWidthFraction(0.88F);
  for (const int side : {vtkAxis::TOP, vtkAxis::RIGHT}) chart->GetAxis(side)->SetVisible(false);
  for (std::size_t index = 0; index < plot.series.size(); ++index) {
    // An unseen series still makes VTK draw the axes.
    const QColor colour = plot.series[index].barColours.empty() ? theme.colourOf(plot, index) : Qt::transparent;
    addSeries(*chart, plot, plot.series[index], frame, colour);
  }
  dressAxis(*chart->GetAxis(vtkAxis::BOTTOM), plot.x.title, xTicks, theme);
  if (named.upright) {
    vtkTextProperty* labels = chart->GetAxis(vtkAxis::BOTTOM)->GetLabelProperties();
    labels->SetOrientation(90);
    labels->SetJustificationToRight();
    labels->SetVerticalJustificationToCentered();
  }
  const int yLabels = std::min((room.height() - 40) / (named.upright ? 44 : 28), 7);
  dressAxis(*chart->GetAxis(vtkAxis::LEFT), plot.y.title, ticksOf(frame.y, yLabels, plot.y.wholeNumbers), theme);

  const vtkNew<vtkContextScene> scene;
  scene->AddItem(chart);
  scene->SetGeometry(room.width(), room.height());
  const vtkNew<PainterDevice> device;
  const vtkNew<vtkContext2D> context;
  painter.save();
  painter.translate(2, keyHeight);
  device->attach(painter, room);
  context->Begin(device);
  scene->Paint(context);
  context->End();
  painter.restore();

  const int* low = chart->GetPoint1();
  const int* high = chart->GetPoint2();
  frame.area = QRectF(low[0] + 2.5, keyHeight + room.height() - high[1] - 0.5, high[0] - low[0], high[1] - low[1]);
  for (std::size_t index = 0; index < plot.series.size(); ++index) {
    paintColouredBars(painter, plot.series[index], frame);
    paintErrorBars(painter, plot.series[index], frame, theme.colourOf(plot, index));
  }
  for (const PlotLevel& level : plot.levels) {
    const bool hasSeries = level.series && *level.series < plot.series.size();
    paintLevel(painter, level, frame, hasSeries ? theme.colourOf(plot, *level.series) : theme.faded(0.6F));
  }
  if (plot.marker) paintChartMarker(painter, *plot.marker, frame, theme);
  return frame;
}

}  // namespace meander::render
