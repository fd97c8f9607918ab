#include <QProcess>

#include "tests/ui/window/driver.hpp"

namespace meander::test {

class TheProgram : public QObject {
  Q_OBJECT

  struct Outcome {
    int code;
    QString complaints;
  };

  /// Each of `variables` is an argument of `env`, such as NAME=value.
  Outcome run(const QStringList& arguments, const QStringList& variables = {}) {
    QProcess program;
    program.setWorkingDirectory(folder_.path());
    program.start("env", variables + QStringList{programFolder() + "/meander"} + arguments);
    program.waitForFinished(kWaitMs);
    return {program.exitStatus() == QProcess::NormalExit ? program.exitCode() : -1, program.readAllStandardError()};
  }

  QTemporaryDir folder_;

 private slots:
  void initTestCase() {
    QFile file(folder_.filePath("dumbbell.dump"));
    QVERIFY(file.open(QIODevice::WriteOnly) && file.write(dumbbellDump()) > 0);
  }

  void rendersWithoutAWindow() {
    const auto figure = [this](const QStringList& flags) {
      const Outcome outcome = run(QStringList{"dumbbell.dump", "--render", "out.png", "--size", "400x300"} + flags);
      return outcome.code == 0 ? QImage(folder_.filePath("out.png")) : QImage();
    };
    const QImage potential = figure({});
    QCOMPARE(potential.size(), QSize(400, 300));
    QVERIFY(shareOfHue(potential, render::colourAt(render::ColourMap::Viridis, 1)) > 0.02);
    for (const QStringList& flags : {QStringList{"--color", "c_pe"}, {"--axis", "x"}, {"--frames", "1"}}) {
      const QImage other = figure(flags);
      QVERIFY2(other.size() == potential.size() && shareChanged(potential, other) > 0.02, qPrintable(flags[0]));
    }
  }

  void rendersWithoutADisplay() {
    const auto figure = [this](const QString& name, const QStringList& variables) {
      const Outcome outcome = run({"dumbbell.dump", "--render", name, "--size", "400x300"}, variables);
      if (outcome.code != 0) QFAIL(qPrintable(outcome.complaints));
      return QImage(folder_.filePath(name));
    };
    const QImage onNode = figure("node.png", {"-u", "DISPLAY", "-u", "QT_QPA_PLATFORM"});
    QCOMPARE_GT(shareOfHue(onNode, render::colourAt(render::ColourMap::Viridis, 1)), 0.02);
    // A batch job inherits the DISPLAY of the shell that sent it off.
    QCOMPARE(figure("inherited.png", {"DISPLAY=" + folder_.filePath("gone:0")}), onNode);
    const QImage onDisplay = figure("display.png", {"__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null"});
    QCOMPARE_LT(shareChanged(onNode, onDisplay), 0.01);
  }

  void replacesAFigureButNotAVolume() {
    const QByteArray volume = readFile(sourcePath("tests/data/formats/phases-imagej.tif").c_str());
    QFile file(folder_.filePath("stack.tif"));
    QVERIFY(file.open(QIODevice::WriteOnly) && file.write(volume) > 0);
    file.close();
    const QStringList command{"dumbbell.dump", "--render", "stack.tif", "--size", "64x64"};
    const Outcome refused = run(command);
    QVERIFY2(
        refused.code == 2 && refused.complaints.contains("stack.tif") && refused.complaints.contains("--overwrite"),
        qPrintable(refused.complaints));
    QCOMPARE(readFile(file.fileName()), volume);
    QCOMPARE(run(command + QStringList{"--overwrite"}).code, 0);
    QCOMPARE(QImage(file.fileName()).size(), QSize(64, 64));
    QCOMPARE(run(command).code, 0);
  }

  void explainsEachFailure_data() {
    QTest::addColumn<QString>("arguments");
    QTest::addColumn<QString>("variables");
    QTest::addColumn<int>("code");
    QTest::addColumn<QString>("words");
    const QString usual = "dumbbell.dump --render failed.png ";
    QTest::newRow("missing file") << "nowhere.dump --render failed.png" << "" << 1 << "nowhere.dump";
    QTest::newRow("unknown field") << usual + "--color spin" << "" << 1 << "c_pe";
    QTest::newRow("unknown column") << usual + "--where spin>0" << "" << 1 << "spin";
    QTest::newRow("frame") << usual + "--frames 7" << "" << 1 << "frame";
    QTest::newRow("no folder") << "dumbbell.dump --size 64x64 --render no/failed.png" << "" << 1 << "no/failed.png";
    QTest::newRow("cutoff") << usual + "--cutoff 0" << "" << 2 << "cutoff";
    QTest::newRow("size") << usual + "--size 9000x10" << "" << 2 << "8000";
    QTest::newRow("suffix") << "dumbbell.dump --render failed.pdf" << "" << 2 << ".png";
    QTest::newRow("no display") << "dumbbell.dump" << "DISPLAY= QT_QPA_PLATFORM=xcb" << 1 << "--render";
    // This leaves EGL without a driver, and Mesa's others too old.
    const QString noDriver = "__EGL_VENDOR_LIBRARY_FILENAMES=/dev/null MESA_GL_VERSION_OVERRIDE=2.1 ";
    QTest::newRow("no display and no driver") << usual << noDriver + "DISPLAY=" << 1 << "libegl-mesa0";
    QTest::newRow("old OpenGL") << usual << noDriver + "__GLX_VENDOR_LIBRARY_NAME=mesa" << 1 << "OpenGL";
  }

  void explainsEachFailure() {
    QFETCH(QString, arguments);
    QFETCH(QString, variables);
    QFETCH(int, code);
    QFETCH(QString, words);
    const Outcome outcome = run(arguments.split(' ', Qt::SkipEmptyParts), variables.split(' ', Qt::SkipEmptyParts));
    QVERIFY2(outcome.code == code && outcome.complaints.contains(words),
             qPrintable(QString::number(outcome.code) + outcome.complaints));
    QVERIFY(!QFile::exists(folder_.filePath("failed.png")));
  }
};

MEANDER_SUITE(TheProgram);

}  // namespace meander::test

#include "program_test.moc"
