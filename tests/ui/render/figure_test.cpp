#include <QDir>
#include <QImageReader>
#include <QTemporaryDir>

#include "core/compute/cpu_backend.hpp"
#include "tests/support/suites.hpp"
#include "tests/ui/render/scenes.hpp"
#include "ui/render/view/movie_writer.hpp"

namespace meander::test {

class FigureTest : public QObject {
  Q_OBJECT

  /// A block with every annotation.
  static Scene annotatedScene() {
    const std::vector<Vec3> sites = blockSites({6, 6, 6});
    std::vector<float> heights(sites.size());
    std::ranges::transform(sites, heights.begin(), [](const Vec3& site) { return static_cast<float>(site.y / 6); });
    return {.geometry = prepareGeometry({cubicCell(6), sites}),
            .colouring = {.kind = Colouring::Kind::Continuous, .title = "Potential", .noDataLabel = "not connected"},
            .field = makeHostSnapshot(heights),
            .overlays = {.electrodes = Electrodes{1, 0.5, 5.5}}};
  }

  static QImage filled(const QColor& colour) {
    QImage image(65, 49, QImage::Format_ARGB32);
    image.fill(colour);
    return image;
  }

  static QStringList filesIn(const QTemporaryDir& folder) {
    return QDir(folder.path()).entryList(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
  }

  FigureRenderer renderer_;

 private slots:
  void backgroundsAreWhiteDarkOrTransparent() {
    using enum FigureOptions::Background;
    const auto on = [&](FigureOptions::Background background) {
      return renderer_.render(rowScene(), topCamera(10), {{200, 200}, background});
    };
    QCOMPARE(on(White).pixelColor(0, 0), QColor(Qt::white));
    QCOMPARE(on(Dark).pixelColor(0, 0), kDarkBackground);
    const QImage clear = on(Transparent);
    QCOMPARE(clear.pixelColor(0, 0).alpha(), 0);
    QCOMPARE(colourOver(clear, 3, 5).alpha(), 255);

    // Edges are smooth, and carry the atom's colour with none of a background's.
    const auto isEdge = [](const QColor& colour) { return colour.alpha() > 40 && colour.alpha() < 215; };
    QVERIFY(countPixels(clear, isEdge) > 100);
    QCOMPARE(countPixels(clear, [&](const QColor& colour) { return isEdge(colour) && colour.green() > 60; }), 0);
    QVERIFY(meanDifference(withoutTransparency(clear), on(White)) < 0.1);
  }

  void aPreviewIsTheFigureInSmall() {
    const Scene scene = annotatedScene();
    const QImage preview = renderer_.render(scene, {}, {.size{400, 300}});
    const QImage figure = renderer_.render(scene, {}, {.size{1600, 1200}});
    const auto reduced = [](const QImage& image) {
      return image.scaled(100, 75, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    QVERIFY(meanDifference(reduced(preview), reduced(figure)) < 1);
    QVERIFY(meanDifference(reduced(preview),
                           reduced(renderer_.render(scene, {}, {.size{400, 300}, .textScale = 1.1}))) > 2);
  }

  void theWidestFigureHasNoSeams() {
    const std::vector<Vec3> ends{{0.5, 5, 5}, {99.5, 5, 5}};
    const std::vector<Edge> edges{{0, 1, {}, 1}};
    Scene scene = bareScene({cubicCell(100), ends, {}, {}, edges});
    scene.style.showAtoms = false;
    scene.style.bondScale = 0.02;
    Camera camera = topCamera(1);
    camera.target = {50, 5, 5};
    const QImage image = renderer_.render(scene, camera, {.size{kLargestFigureSide, 100}});
    QCOMPARE(image.width(), 8000);
    const QColor first = image.pixelColor(0, 50);
    QCOMPARE(hueOf(first), 'r');
    QCOMPARE(countPixels(image.copy(0, 50, 8000, 1),
                         [&](const QColor& colour) { return std::abs(colour.red() - first.red()) > 2; }),
             0);
  }

  void theLegendNeverCoversTheSample() {
    Scene scene = annotatedScene();
    scene.overlays = {};
    Camera far = topCamera(6);
    far.target.x = 1000;
    Camera close = topCamera(6);
    close.span = 3;
    const QImage alone = renderer_.render(scene, far, {.size{640, 480}});
    const QImage filling = renderer_.render(scene, close, {.size{640, 480}});
    const auto inkIn = [](const QImage& image, int x) {
      return countPixels(image.copy(x, 0, 1, 480), [](const QColor& colour) { return hueOf(colour) != 'w'; });
    };
    int legendStart = 0;
    while (legendStart < 640 && inkIn(alone, legendStart) == 0) ++legendStart;
    QVERIFY(legendStart > 450 && legendStart < 600);
    QVERIFY(inkIn(filling, legendStart - 30) > 300);
    QCOMPARE(inkIn(filling, legendStart - 2), 0);

    // The bar runs from viridis's yellow down to its violet.
    const QImage bar = filling.copy(legendStart + 6, 0, 1, 480);
    for (const double fraction : {0.01, 0.5, 0.99}) {
      const QColor wanted = colourAt(ColourMap::Viridis, fraction);
      QVERIFY(countPixels(bar, [&](const QColor& colour) {
                return std::abs(colour.red() - wanted.red()) + std::abs(colour.green() - wanted.green()) +
                           std::abs(colour.blue() - wanted.blue()) <
                       8;
              }) > 0);
    }
  }

  void theScaleBarIsAsLongAsItSays() {
    Scene scene = rowScene();
    scene.style.showScaleBar = true;
    // 48 pixels to the unit, in a column of 76: the bar must stand for 1.
    const QImage image = renderer_.render(scene, topCamera(10), {.size{640, 480}});
    QCOMPARE(countPixels(image.copy(0, 466, 640, 1), [](const QColor& colour) { return colour.lightness() < 128; }),
             48);
  }

  void aFittedSampleFillsAnyShape() {
    Scene scene = annotatedScene();
    scene.overlays = {};
    scene.style = {.copies = {2, 1, 1}, .showTripod = false, .showLegend = false, .showScaleBar = false};
    for (const QSize& size : {QSize(300, 120), QSize(120, 300)}) {
      const QImage image = renderer_.render(scene, {}, {.size = size});
      QRect inked;
      for (int y = 0; y < size.height(); ++y) {
        for (int x = 0; x < size.width(); ++x) {
          if (hueOf(image.pixelColor(x, y)) != 'w') inked |= QRect(x, y, 1, 1);
        }
      }
      QVERIFY(image.rect().contains(inked, true));
      QVERIFY(std::max(1.0 * inked.width() / size.width(), 1.0 * inked.height() / size.height()) > 0.8);
    }
  }

  void sizesBeyondTheLimitsAreRefused() {
    QVERIFY_THROWS_EXCEPTION(UsageError, renderer_.render(rowScene(), {}, {.size{8001, 100}}));
    QVERIFY_THROWS_EXCEPTION(UsageError, renderer_.render(rowScene(), {}, {.size{100, 0}}));
  }

  void imagesKeepTheirPixelsAndResolution() {
    const QTemporaryDir folder;
    const QImage image =
        renderer_.render(rowScene(), topCamera(10), {{200, 200}, FigureOptions::Background::Transparent, 1, 600});
    for (const QString suffix : {"png", "jpg", "tif"}) {
      if (!QImageReader::supportedImageFormats().contains(suffix.toLatin1())) QSKIP("This Qt lacks an image plugin.");
      const QString path = folder.filePath("figure." + suffix);
      writeImage(image, path);
      const QImage read(path);
      QCOMPARE(rowHues(read), "rrbrr");
      QCOMPARE(read.pixelColor(0, 0).alpha(), suffix == "jpg" ? 255 : 0);
      QCOMPARE(hueOf(withoutTransparency(read).pixelColor(0, 0)), 'w');
      QCOMPARE(qRound(read.dotsPerMeterX() * 0.0254), 600);
    }
  }

  void aFailedWriteLeavesTheOldImage() {
    const QTemporaryDir folder;
    const QString path = folder.filePath("figure.png");
    writeImage(filled(Qt::red), path);
    QVERIFY_THROWS_EXCEPTION(WriteError, writeImage(QImage(), path));
    QVERIFY_THROWS_EXCEPTION(WriteError, writeImage(filled(Qt::blue), folder.filePath("figure.bmp")));
    QVERIFY_THROWS_EXCEPTION(WriteError, writeImage(filled(Qt::blue), folder.filePath("missing/figure.png")));
    QCOMPARE(QImage(path).pixelColor(0, 0), QColor(Qt::red));
    QCOMPARE(filesIn(folder), QStringList{"figure.png"});
  }

  void framesAreNumbered() {
    const QTemporaryDir folder;
    MovieWriter writer(folder.filePath("orbit.png"), 24);
    writer.add(filled(Qt::red));
    writer.add(filled(Qt::blue));
    QVERIFY_THROWS_EXCEPTION(WriteError, writer.add(filled(Qt::blue).copy(0, 0, 20, 20)));
    writer.finish();
    QCOMPARE(filesIn(folder), QStringList({"orbit-0000.png", "orbit-0001.png"}));
    QCOMPARE(QImage(folder.filePath("orbit-0001.png")).pixelColor(0, 0), QColor(Qt::blue));
  }

  void aMovieTakesTheBestEncoderAtHand() {
    const auto offered = [](const QStringList& encoders) {
      QStringList lines;
      for (const MovieFormat& format : movieFormatsWith(encoders))
        lines << format.title + ": " + format.arguments.mid(0, 2).join(' ');
      return lines.join("; ");
    };
    QCOMPARE(offered({"mpeg4", "libopenh264", "libx264"}), "MP4, H.264: -c:v libx264; Numbered PNG images: ");
    QCOMPARE(offered({"mpeg4", "libvpx"}),
             "MP4, MPEG-4 Part 2: -c:v mpeg4; WebM, VP8: -c:v libvpx; Numbered PNG images: ");
  }

  void moviesAreWrittenWholeOrNotAtAll() {
    const QTemporaryDir folder;
    QVERIFY_THROWS_EXCEPTION(WriteError, MovieWriter(folder.filePath("orbit.doc"), 24));
    if (ffmpegProgram().isEmpty()) QSKIP("ffmpeg is not installed.");
    const std::map<QString, QByteArray> signatures{{"mp4", "ftyp"}, {"webm", "webm"}, {"gif", "GIF89a"}};
    for (const auto& [suffix, signature] : signatures) {
      QFile file(folder.filePath("orbit." + suffix));
      MovieWriter writer(file.fileName(), 24);
      for (const Qt::GlobalColor colour : {Qt::red, Qt::green, Qt::blue}) writer.add(filled(colour));
      QVERIFY(!file.exists());
      writer.finish();
      QVERIFY(file.open(QIODevice::ReadOnly));
      QVERIFY(file.read(64).contains(signature));
    }
    MovieWriter(folder.filePath("orbit.gif"), 24).add(filled(Qt::black));
    QCOMPARE(filesIn(folder), QStringList({"orbit.gif", "orbit.mp4", "orbit.webm"}));

    if (!QImageReader::supportedImageFormats().contains("gif")) QSKIP("This Qt cannot read the movie back.");
    QImageReader movie(folder.filePath("orbit.gif"));
    QString hues;
    for (QImage frame; movie.read(&frame);) hues += QLatin1Char(hueOf(frame.pixelColor(30, 30)));
    QCOMPARE(hues, "rgb");
  }
};

MEANDER_SUITE(FigureTest);

}  // namespace meander::test

#include "figure_test.moc"
