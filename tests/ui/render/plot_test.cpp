#include <QFontMetricsF>
#include <QSignalSpy>

#include "tests/support/suites.hpp"
#include "tests/ui/render/scenes.hpp"
#include "ui/render/charts/plot_file.hpp"
#include "ui/render/charts/plot_view.hpp"
#include "ui/render/charts/ticks.hpp"

namespace meander::test {

class PlotViewTest : public QObject {
  Q_OBJECT

  static QString labelsOf(const Scale& scale, int count, bool wholeNumbers = false) {
    QStringList labels;
    for (const Tick& tick : ticksOf(scale, count, wholeNumbers)) {
      if (!tick.label.isEmpty()) labels << tick.label;
    }
    return labels.join(' ');
  }

  static char hueAt(PlotView& view, double x, double y) {
    const QPointF point = view.pointOf(x, y);
    return hueOf(view.grab().toImage().pixelColor(static_cast<int>(point.x()), static_cast<int>(point.y())));
  }

  static void showOnWhite(PlotView& view, Plot plot) {
    view.setPalette(
        QPalette(Qt::black, Qt::white, Qt::white, Qt::black, Qt::gray, Qt::black, Qt::white, Qt::white, Qt::white));
    view.resize(400, 260);
    view.setPlot(std::move(plot));
  }

  /// 432 by 288 pixels, times `scale`.
  static QImage imageOf(const Plot& plot, int scale, bool dark = false) {
    return plotImage(plot, {.millimetres{152.4, 101.6}, .textPoints = 12, .dotsPerInch = 72.0 * scale, .dark = dark});
  }

  static Plot rising() { return {.series = {{.x = {0, 10}, .y = {0, 5}, .colour = Qt::red}}}; }

 private slots:
  void ticksAreRound() {
    QCOMPARE(labelsOf({0, 1, false}, 5), "0 0.2 0.4 0.6 0.8 1.0");
    QCOMPARE(labelsOf({-130, 70, false}, 4), "−100 0");
    QCOMPARE(labelsOf({0, 6.1e-6, false}, 4), "0 2×10⁻⁶ 4×10⁻⁶ 6×10⁻⁶");
    QCOMPARE(labelsOf({0, 2, false}, 8, true), "0 1 2");
    QCOMPARE(labelsOf({1e-9, 3, true}, 5), "10⁻⁸ 10⁻⁶ 10⁻⁴ 10⁻² 10⁰");
    QCOMPARE(labelsOf({0.15, 7, true}, 5), "0.2 0.5 1 2 5");
    QCOMPARE(labelsOf({5, 5, false}, 2), "5");
    QCOMPARE(labelsOf({0, kNoValue, true}, 2), "0 1");
    QCOMPARE(typesetNumber(-106.94, 4), "−106.9");
    QCOMPARE(typesetNumber(2e-9, 4), "2×10⁻⁹");
  }

  void sequentialMapsRiseInLightness() {
    const auto lightness = [](const QColor& colour) {
      const auto linear = [](double v) { return v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4); };
      const double y =
          0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) + 0.0722 * linear(colour.blueF());
      return y > 0.008856 ? 116 * std::cbrt(y) - 16 : 903.3 * y;
    };
    for (const ColourMap map : colourMaps()) {
      QVERIFY(colourMapNamed(colourMapName(map)) == map);
      if (map == ColourMap::CoolWarm) continue;
      QVERIFY(lightness(colourAt(map, 1)) - lightness(colourAt(map, 0)) > 70);
      for (int step = 0; step < 32; ++step) {
        QVERIFY(lightness(colourAt(map, (step + 1) / 32.0)) > lightness(colourAt(map, step / 32.0)));
      }
    }
    QCOMPARE(colourAt(ColourMap::Viridis, -1).name(), "#440154");
    QCOMPARE(colourAt(ColourMap::Viridis, 1).name(), "#fde725");
  }

  void curvesRunThroughTheirValuesAndBreakAtGaps() {
    PlotView view;
    showOnWhite(view, {.y = {.logarithmic = true},
                       .series = {{.x = {0, 2, 3, 4, 6}, .y = {1, 1e-4, 0, 1e-4, 1e-4}, .colour = Qt::red},
                                  {.kind = Series::Kind::Crosses, .x = {3}, .y = {0.1}, .colour = Qt::blue}}});
    QCOMPARE(hueAt(view, 1, 1e-2), 'r');
    QCOMPARE(hueAt(view, 5, 1e-4), 'r');
    QVERIFY(hueAt(view, 2.5, 1e-4) != 'r');
    QCOMPARE(hueAt(view, 3, 0.1), 'b');
  }

  void barsStandOnZeroAtAnyMagnitude() {
    PlotView view;
    showOnWhite(
        view,
        {.series = {{.kind = Series::Kind::Bars, .x = {1e-50, 2e-50, 3e-50}, .y = {7, 10, 8}, .colour = Qt::blue}}});
    QCOMPARE(hueAt(view, 0.7e-50, 0.3), 'b');
    QCOMPARE(hueAt(view, 2.3e-50, 9.7), 'b');
    QVERIFY(hueAt(view, 1e-50, 7.4) != 'b');
  }

  void aLevelLiesInItsBandAndWidensTheAxis() {
    PlotView view;
    Plot plot = rising();
    plot.levels = {{.y = 8, .error = 1.5, .series = 0}};
    showOnWhite(view, plot);
    const auto redness = [&](double y) {
      const QPoint point = view.pointOf(3, y).toPoint();
      const QColor colour = view.grab().toImage().pixelColor(point);
      return colour.red() - colour.blue();
    };
    for (const double inside : {6.7, 9.3}) QCOMPARE_GT(redness(inside), 30);
    for (const double outside : {6.3, 9.7}) QCOMPARE_LT(redness(outside), 5);
  }

  void aNarrowAxisHasAsManyLabelsAsFit() {
    QFont font;
    font.setPixelSize(12);
    const auto labelsFor = [&](double high) {
      return ticksAcross({high / 30, high, false}, QFontMetricsF(font), 220, false).size();
    };
    QCOMPARE(labelsFor(95), 4);
    QCOMPARE_LT(labelsFor(95e-9), 4);
  }

  void namesTurnUprightAndThinOutWhereTheyDoNotFit() {
    const QFontMetricsF font{QFont()};
    const auto ticksFor = [&](int count, int width) {
      return namedTicks(QStringList(count, "annealed"), {-0.5, count - 0.5, false}, font, {width, 400});
    };
    QVERIFY(!ticksFor(2, 400).upright);
    QCOMPARE(ticksFor(2, 400).ticks[1].fraction, 0.75);
    QVERIFY(ticksFor(10, 400).upright);
    QCOMPARE(ticksFor(10, 400).ticks.size(), 10);
    QCOMPARE_LE(static_cast<double>(ticksFor(100, 400).ticks.size()), 400 / font.height() + 1);
  }

  void theMarkerIsDraggedAndTheRestClicked() {
    PlotView view;
    Plot plot = rising();
    plot.marker = PlotMarker{3, "cutoff", true};
    showOnWhite(view, plot);
    const QSignalSpy drags(&view, &PlotView::markerDragged);
    const QSignalSpy clicks(&view, &PlotView::clicked);
    QTest::mousePress(&view, Qt::LeftButton, {}, view.pointOf(3, 1).toPoint());
    QTest::mouseMove(&view, view.pointOf(7, 1).toPoint());
    view.setPlot(plot);
    QTest::mouseRelease(&view, Qt::LeftButton, {}, view.pointOf(7, 1).toPoint());
    QCOMPARE(drags.size(), 2);
    QVERIFY(drags[1][1].toBool());
    QCOMPARE_CLOSE(drags[1][0].toDouble(), 7, 0.005);
    QCOMPARE(hueAt(view, 7, 2.5), 'r');
    QTest::keyClick(&view, Qt::Key_Left);
    QVERIFY(drags[2][0].toDouble() < drags[1][0].toDouble());

    QTest::mouseClick(&view, Qt::LeftButton, {}, view.pointOf(2, 4).toPoint());
    QCOMPARE(clicks.size(), 1);
    QCOMPARE_CLOSE(clicks[0][0].toDouble(), 2, 0.02);
    QCOMPARE_CLOSE(clicks[0][1].toDouble(), 4, 0.02);
  }

  void aPlotWithNothingToDrawSaysSo() {
    const auto inkOf = [](const QString& placeholder) {
      const Plot plot{.series = {{.x = {1}, .y = {kNoValue}}}, .placeholder = placeholder};
      return countPixels(imageOf(plot, 1), [](const QColor& colour) { return hueOf(colour) != 'w'; });
    };
    QCOMPARE(inkOf({}), 0);
    QVERIFY(inkOf("No path") > 50);
  }

  void anExportScalesWholeInBothThemes() {
    const auto redIn = [](const QImage& image) {
      return countPixels(image, [](const QColor& colour) { return colour.red() > 200 && colour.green() < 128; });
    };
    const QImage small = imageOf(rising(), 1);
    const QImage large = imageOf(rising(), 3);
    QCOMPARE_CLOSE(redIn(large), 9.0 * redIn(small), 0.1);
    const QImage dark = imageOf(rising(), 1, true);
    QCOMPARE(dark.pixelColor(0, 0), kDarkBackground);
    QVERIFY(countPixels(dark, [](const QColor& colour) { return colour.green() > 130; }) > 50);
  }
};

MEANDER_SUITE(PlotViewTest);

}  // namespace meander::test

#include "plot_test.moc"
