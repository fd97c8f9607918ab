#include <QClipboard>
#include <QDir>
#include <QGuiApplication>
#include <QPushButton>

#include "tests/ui/window/driver.hpp"
#include "ui/panels/export/figure_dialog.hpp"

namespace meander::test {

class Exporting : public QObject {
  Q_OBJECT

  static void waitForDialogToClose(Driver& user) {
    Driver::waitFor(
        [&] {
          const auto* dialog = user.window.findChild<QDialog*>("figureDialog");
          return dialog == nullptr || !dialog->isVisible();
        },
        "the export");
    user.settle();
  }

  static void openSmallDialog(Driver& user, const QString& keys) {
    user.press(keys);
    user.type("figureWidth", "240");
    user.type("figureHeight", "180");
  }

 private slots:
  void savesTheFigureThatItPreviews() {
    Driver user;
    user.openDumbbell();
    user.press("Ctrl+E");
    user.type("figureWidth", "8001");
    Driver::waitFor([&] { return !user.find("saveFigure").isEnabled(); }, "the refusal");
    QVERIFY(user.notices("figureDialog").contains("8,000"));
    user.click("sizeUnit1");
    user.click("lockAspect");
    user.type("dotsPerInch", "254");
    user.type("figureWidth", "90");
    user.type("figureHeight", "45");
    user.click("background2");
    const auto& preview = user.find<FigurePreview>("preview");
    Driver::waitFor(
        [&] {
          return !preview.image().isNull() && preview.image().pixelColor(0, 0).alpha() == 0 &&
                 user.find("saveFigure").isEnabled();
        },
        "the preview");
    const QImage previewed = preview.image();
    user.click("saveFigure");
    user.answerFileDialog(user.path("figure.png"));
    waitForDialogToClose(user);
    const QImage figure(user.path("figure.png"));
    QCOMPARE(figure.size(), QSize(900, 450));
    QCOMPARE(figure.dotsPerMeterX(), 10'000);
    QCOMPARE(figure.pixelColor(0, 0).alpha(), 0);
    const auto thumbnail = [](const QImage& image) {
      return image.scaled(120, 60, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
          .convertToFormat(QImage::Format_ARGB32_Premultiplied);
    };
    QVERIFY(shareChanged(thumbnail(previewed), thumbnail(figure)) < 0.02);

    // The next figure starts with the same choices.
    user.press("Ctrl+E");
    user.click("background1");
    user.click("copyFigure");
    waitForDialogToClose(user);
    const QImage copied = QGuiApplication::clipboard()->image();
    QCOMPARE(copied.size(), QSize(900, 450));
    QCOMPARE(copied.pixelColor(0, 0), render::kDarkBackground);
  }

  void savesJpegAndTiff() {
    Driver user;
    user.openDumbbell();
    for (const auto& [name, signature] : {std::pair{"figure.jpg", "\xff\xd8"}, {"figure.tif", "II*"}}) {
      openSmallDialog(user, "Ctrl+E");
      user.click("saveFigure");
      user.answerFileDialog(user.path(name));
      waitForDialogToClose(user);
      QVERIFY2(readFile(user.path(name)).startsWith(signature), name);
    }
  }

  void recordsFramesAnOrbitAndTheSolve() {
    Driver user;
    user.openDumbbell();
    const auto iterations = static_cast<qsizetype>(user.document.solution()->history.size());
    const QList<qsizetype> lengths{3, 4, iterations};
    for (int subject = 0; subject < 3; ++subject) {
      openSmallDialog(user, "Ctrl+M");
      user.click(QString("subject%1").arg(subject));
      if (subject == 1) user.type("orbitFrames", "4");
      user.click("saveFigure");
      user.answerFileDialog(user.path(QString("take%1.png").arg(subject)));
      waitForDialogToClose(user);
      const QStringList frames = QDir(user.path({})).entryList({QString("take%1-*.png").arg(subject)});
      QCOMPARE(frames.size(), lengths[subject]);
      QVERIFY(shareChanged(QImage(user.path(frames[0])), QImage(user.path(frames[1]))) > 0.01);
      QCOMPARE(user.document.frame(), 0);
    }
  }

  void writesEveryTableAsTheCommandLineDoes() {
    Driver user;
    user.openDumbbell();
    user.type("slab", "1");
    user.type("where", "type == 1");
    const QStringList kinds{"atoms", "edges", "clusters", "coordination", "bottlenecks", "profile"};
    QString flags = "-o cli-results.csv";
    for (const QString& kind : kinds) flags += QString(" --%1-out cli-%1.csv").arg(kind);
    user.runCopiedCommand(flags);

    for (const QString& kind : kinds + QStringList{"results"}) {
      user.pick("export_" + kind);
      user.answerFileDialog(user.path(kind));
      const auto ours = readCsv(user.path(kind + ".csv"));
      const auto theirs = readCsv(user.path("cli-" + kind + ".csv"));
      QVERIFY2(!ours.isEmpty() && ours == theirs, qPrintable(kind));
    }
    for (const auto& [kind, lines] : {std::pair{"all-frames", 18}, {"paths", 20}, {"check", 20}}) {
      user.pick(QString("export_") + kind);
      user.answerFileDialog(user.path(kind));
      QVERIFY2(readCsv(user.path(kind) + ".csv").size() >= lines, kind);
    }
    user.pick("copyMethods");
    QVERIFY(QGuiApplication::clipboard()->text().contains("type == 1"));
  }

  void leavesADamagedFrameOutAsTheCommandLineDoes() {
    Driver user;
    user.drop(user.file("damaged.dump", dumbbellDump().replace("\n254 1 Au 3.75 21.25", "\n254 1 Au oops 21.25")));
    user.settle();
    user.pick("export_all-frames");
    user.answerFileDialog(user.path("all"));
    const auto rows = readCsv(user.path("all.csv"));
    QCOMPARE(rows.size(), 12);
    for (int k = 0; k < 12; ++k) {
      QCOMPARE(rows[k]["frame"].toInt(), k / 6 * 2);
      QCOMPARE(rows[k]["boundary"], rows[k % 6]["boundary"]);
      QVERIFY(!rows[k]["atoms"].isEmpty());
    }
    QVERIFY2(user.text("bannerMessage").contains("1 frame has no rows"), qPrintable(user.text("bannerMessage")));
    QVERIFY(user.text("bannerMessage").contains("oops"));
  }

  void tellsOfAFailedWriteAndSparesTheInput() {
    Driver user;
    user.openDumbbell();
    const QString input = user.path("dumbbell.dump");
    user.workspace.writeLater(
        input, [](OpenFile&, const FrameRequest&, const JobContext&) { qFatal("the input was about to be written"); });
    QVERIFY(user.text("bannerMessage").contains("being analysed"));
    user.pick("export_clusters");
    user.answerFileDialog(user.path("no/folder.csv"));
    user.settle();
    QVERIFY2(user.text("bannerMessage").contains("folder.csv"), qPrintable(user.text("bannerMessage")));
  }

  void reopensAProjectThatWasMoved() {
    Driver user;
    QVERIFY(QDir(user.path({})).mkdir("first"));
    user.drop(user.file("first/dumbbell.dump", dumbbellDump()));
    user.settle();
    user.type("frame", "2");
    user.type("cutoff", "3.6");
    user.click("result_y_periodic");
    user.choose("field", "Flux");
    user.choose("colourMap", "magma");
    user.click("slice1");
    user.drag(user.view, {100, 100}, {160, 130});
    const QImage picture = user.view.picture();
    const ViewState saved{user.document.shown(), user.workspace.viewOptions(), user.view.camera()};
    const Settings settings = user.workspace.settings();
    user.press("Ctrl+S");
    user.answerFileDialog(user.path("first/study"));
    QVERIFY(user.window.windowTitle().startsWith("study.meander") && !user.window.isWindowModified());

    // Unsaved changes are not dropped without asking.
    user.type("cutoff", "3");
    QVERIFY(QDir(user.path({})).rename("first", "second"));
    user.dropOnly(user.path("second/study.meander"));
    user.answer(QMessageBox::Discard);
    user.settle();
    QCOMPARE(user.workspace.settings(), settings);
    QCOMPARE(user.document.frame(), 2);
    QCOMPARE((ViewState{user.document.shown(), user.workspace.viewOptions(), user.view.camera()}), saved);
    QVERIFY(shareChanged(picture, user.view.picture()) < 0.001);
  }

  void opensAVersionOneProject() {
    Driver user;
    user.file("dumbbell.dump", dumbbellDump());
    user.drop(user.file("old.meander", readFile(sourcePath("tests/ui/window/version-1.meander").c_str())));
    user.settle();
    QCOMPARE(user.document.solution()->row.which, (Case{2, Boundary::Electrodes}));
    QCOMPARE(user.document.solution()->row.cutoff, 3.6);
    const render::Scene& scene = user.view.scene();
    QVERIFY(scene.colouring.map == render::ColourMap::Magma && scene.colouring.reversed &&
            scene.colouring.high == 0.25);
    QCOMPARE(scene.style.types[1].colour, QColor("#123456"));
    QCOMPARE(scene.style.copies, (Triple<int>{2, 1, 1}));
    QCOMPARE(scene.style.slice.offset, 12);
    QCOMPARE(scene.overlays.tubes->size(), 5);
    QVERIFY(user.view.camera().parallel && user.view.camera().span == 50);
  }

  void ignoresWrongSavedViewOptions() {
    const ViewState state =
        viewStateFromJson(R"({"axis": "w", "copies": [0, 1e9, 99], "occlusion": "much", "path_count": -4,
        "slice": {"enabled": true, "normal": [0, 0, 0]}, "camera": {"direction": [0, 0, 1], "up": [0, 0, 2]}})");
    QCOMPARE(state, (ViewState{.viewOptions = {.copies = {1, ViewOptions::kMostCopies, ViewOptions::kMostCopies},
                                               .pathCount = 1}}));
  }
};

MEANDER_SUITE(Exporting);

}  // namespace meander::test

#include "export_test.moc"
