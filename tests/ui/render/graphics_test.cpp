#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QOpenGLWidget>
#include <QProcess>
#include <QSignalSpy>

#include "core/compute/cpu_backend.hpp"
#include "core/compute/pore_backend.hpp"
#include "tests/support/suites.hpp"
#include "tests/ui/render/scenes.hpp"
#include "ui/render/view/scene_view.hpp"

namespace meander::test {

/// Writes a view's buffer as a GPU back end would, and notes any breach of SharedGlBuffer's rules.
class SharingBackend : public Backend {
 public:
  std::string name() const override { return "sharing"; }
  std::string device() const override { return {}; }
  PairCounts countPairs(const Cell&, std::span<const Vec3>, double, int) override { return {}; }
  std::unique_ptr<Network> connect(const NetworkInput&, const std::stop_token&) override { return nullptr; }
  std::size_t freeBytes() const override { return 0; }
  std::unique_ptr<PoreGrid> voxelise(const SolidInput&, const std::stop_token&) override { return nullptr; }
  std::unique_ptr<SharedGlBuffer> shareGlBuffer(unsigned glName) override {
    return std::make_unique<Share>(*this, glName);
  }

  int shares = 0;
  int fills = 0;
  int breaches = 0;
  bool failing = false;

 private:
  struct Share : SharedGlBuffer {
    Share(SharingBackend& owner, unsigned glName) : backend(owner), name(glName), bytes(boundBytes()) {
      ++backend.shares;
    }
    ~Share() override {
      --backend.shares;
      if (QOpenGLContext::currentContext() != context || boundBytes() != bytes) ++backend.breaches;
    }

    GLint boundBytes() const {
      GLint size = -1;
      if (context->functions()->glIsBuffer(name) == GL_FALSE) return size;
      context->functions()->glBindBuffer(GL_COPY_WRITE_BUFFER, name);
      context->functions()->glGetBufferParameteriv(GL_COPY_WRITE_BUFFER, GL_BUFFER_SIZE, &size);
      return size;
    }

    void fill(const FieldSnapshot& snapshot) override {
      if (backend.failing) throw DeviceError("the card fell off the bus");
      std::vector<float> values(snapshot.size());
      snapshot.copyTo(values);
      context->functions()->glBufferSubData(GL_COPY_WRITE_BUFFER, 0, boundBytes(), values.data());
      ++backend.fills;
    }

    SharingBackend& backend;
    QOpenGLContext* context = QOpenGLContext::currentContext();
    unsigned name;
    GLint bytes;
  };
};

/// The field's two paths, and graphics that fail.
class GraphicsTest : public QObject {
  Q_OBJECT

  static void showRow(SceneView& view) {
    Scene scene = rowScene();
    colourInTurn(scene);
    view.setScene(scene);
    view.setCamera(topCamera(10));
    view.resize(320, 320);
    view.show();
    QVERIFY(QTest::qWaitForWindowExposed(&view));
  }

  /// Runs a test in another process on this display, since Qt and the driver read `settings` only at their start.
  static void passesWith(const QStringList& test, const std::map<QString, QString>& settings) {
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("MEANDER_TEST_DISPLAY", "1");
    for (const auto& [name, value] : settings) environment.insert(name, value);
    QProcess child;
    child.setProcessEnvironment(environment);
    child.setProcessChannelMode(QProcess::MergedChannels);
    child.start(QCoreApplication::applicationFilePath(), test);
    QVERIFY(child.waitForFinished(240'000));
    const QByteArray output = child.readAll();
    QVERIFY2(child.exitStatus() == QProcess::NormalExit && child.exitCode() == 0 && output.contains(" 0 skipped"),
             output.constData());
  }

 private slots:
  void theCpuBackEndUploadsAndSaysWhy() {
    SceneView view;
    const QSignalSpy changes(&view, &SceneView::fieldPathChanged);
    view.setBackend(makeCpuBackend());
    showRow(view);
    QCOMPARE(rowHues(view.picture()), "rgbrg");
    QCOMPARE(view.fieldPath().kind, FieldPath::Kind::Upload);
    QVERIFY(!view.fieldPath().reason.isEmpty());
    QTRY_COMPARE(changes.size(), 1);
    view.setScene(withField(view.scene(), makeHostSnapshot({2, 2, 2, 0, 1})));
    QCOMPARE(rowHues(view.picture()), "bbbrg");
  }

  void aSharedBufferIsFilledInPlaceAndReleasedInTime() {
    const auto backend = std::make_shared<SharingBackend>();
    {
      SceneView view;
      view.setBackend(backend);
      showRow(view);
      const QImage shared = view.picture();
      QCOMPARE(view.fieldPath().kind, FieldPath::Kind::Interop);
      view.fit();
      view.picture();
      QCOMPARE(backend->fills, 1);

      view.setCamera(topCamera(10));
      view.setUploadForced(true);
      QCOMPARE(view.picture(), shared);
      QCOMPARE(view.fieldPath().kind, FieldPath::Kind::Upload);
      QCOMPARE(backend->shares, 0);

      view.setUploadForced(false);
      view.picture();
      Scene larger = bareScene({cubicCell(10), blockSites({10, 10, 1})});
      colourInTurn(larger);
      view.setScene(larger);
      QCOMPARE(hueOf(colourOver(view.picture(), 8.5, 9.5)), 'b');
      QCOMPARE(backend->fills, 3);
      QCOMPARE(backend->shares, 1);
    }
    QCOMPARE(backend->shares, 0);
    QCOMPARE(backend->breaches, 0);
  }

  void aFailedFillFallsBackToUpload() {
    const auto backend = std::make_shared<SharingBackend>();
    backend->failing = true;
    SceneView view;
    view.setBackend(backend);
    showRow(view);
    QCOMPARE(rowHues(view.picture()), "rgbrg");
    QVERIFY(view.fieldPath() == FieldPath({FieldPath::Kind::Upload, "the card fell off the bus"}));
  }

  void thePictureSurvivesLosingItsContext() {
    const auto backend = std::make_shared<SharingBackend>();
    SceneView view;
    view.setBackend(backend);
    showRow(view);
    const QImage before = view.picture();
    for (int loss = 1; loss <= 6; ++loss) {
      const QPointer<QOpenGLWidget> old = view.findChild<QOpenGLWidget*>();
      old->context()->create();
      QTRY_VERIFY(old.isNull());
      QCOMPARE(view.picture(), before);
      QCOMPARE(backend->fills, 1 + loss);
    }
    QCOMPARE(backend->shares, 1);
    QCOMPARE(backend->breaches, 0);
  }

  void thePictureSurvivesAMoveToAnotherWindow() {
    QWidget other;
    other.resize(400, 400);
    auto* view = new SceneView;
    showRow(*view);
    const QImage before = view->picture();
    view->setParent(&other);
    other.show();
    view->show();
    QVERIFY(QTest::qWaitForWindowExposed(&other));
    QTRY_COMPARE(view->picture(), before);
  }

  void aScaledScreenGetsAllItsPixels() {
    passesWith({"SceneViewTest", "showsWhatAFigureShows", "aClickPicksTheAtomThatIsDrawn", "draggingTurnsAndPans"},
               {{"QT_SCALE_FACTOR", "1.5"}});
  }

  void missingOpenGlGetsAMessage() {
    if (const QString expected = qEnvironmentVariable("MEANDER_TEST_OPENGL"); !expected.isEmpty()) {
      SceneView view;
      const QSignalSpy failures(&view, &SceneView::failed);
      showRow(view);
      QTRY_COMPARE(failures.size(), 1);
      QVERIFY2(view.failure().contains(expected), qPrintable(view.failure()));
      QVERIFY(countPixels(view.picture(), [](const QColor& colour) { return colour.lightness() < 128; }) > 200);
      QVERIFY_THROWS_EXCEPTION(DeviceError, FigureRenderer().render(rowScene(), {}, {}));
      return;
    }
    const QStringList self{"GraphicsTest", QTest::currentTestFunction()};
    passesWith(self, {{"QT_XCB_GL_INTEGRATION", "none"},
                      {"__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null"},
                      {"MEANDER_TEST_OPENGL", "no OpenGL"}});

    SceneView view;
    showRow(view);
    view.picture();
    if (!view.graphicsCard().contains("llvmpipe")) QSKIP("Only Mesa can be made to play an old driver.");
    passesWith(self, {{"MESA_GL_VERSION_OVERRIDE", "2.1"}, {"MEANDER_TEST_OPENGL", "only OpenGL 2.1"}});
  }
};

MEANDER_SUITE(GraphicsTest);

}  // namespace meander::test

#include "graphics_test.moc"
