#include <QJsonDocument>
#include <QJsonObject>

#include "tests/ui/window/driver.hpp"

namespace meander::test {

class FirstMinute : public QObject {
  Q_OBJECT

  static QJsonObject expectedGold(const QString& axis, const QString& boundary) {
    for (const QByteArray& line : readFile(sourcePath("tests/data/gold-stretch.expected.jsonl").c_str()).split('\n')) {
      const QJsonObject row = QJsonDocument::fromJson(line).object();
      if (row["frame"] == 0 && row["axis"] == axis && row["boundary"] == boundary) return row;
    }
    return {};
  }

 private slots:
  void solvesTheSampleLiveAndExportsIt() {
    Driver user({1366, 768});
    user.document.setSolvesAllFrames(false);
    user.window.openSample();
    user.settle();
    // The independent answers are for this cutoff.
    user.type("cutoff", "3.5");
    QCOMPARE(user.text("headline"), "Percolates along x, y and z.");
    QCOMPARE(user.document.shown(), (Case{1, Boundary::Electrodes}));
    QCOMPARE(user.text("result_y_electrodes"), "2.699");
    QCOMPARE(user.text("tau_flux"), "1.342");
    QVERIFY(user.text("counts").startsWith("33,368 atoms · 182,548 bonds"));

    // Seen along z, the potential rises from purple to yellow up y; after the change of axis, along x.
    user.click("along_zButton");
    const auto patch = [&user](const QImage& picture, double x, double y) {
      const Cell& cell = user.document.structure()->cell;
      const QPointF centre =
          user.view.pointOf(cell.origin + cell.toCartesian({x, y, 0.8})) * picture.devicePixelRatio();
      return picture.copy(QRectF(centre - QPointF(60, 60), QSizeF(120, 120)).toRect());
    };
    const QColor high = render::colourAt(render::ColourMap::Viridis, 0.97);
    const QColor low = render::colourAt(render::ColourMap::Viridis, 0.03);
    const QImage alongY = user.view.picture();
    QVERIFY(shareOfHue(patch(alongY, 0.5, 0.95), high) > 0.1);
    QVERIFY(shareOfHue(patch(alongY, 0.5, 0.05), low) > 0.1);
    user.click("axis0");
    QCOMPARE(user.document.shown().axis, 0);
    const QImage alongX = user.view.picture();
    QVERIFY(shareOfHue(patch(alongX, 0.95, 0.5), high) > 0.1);
    QVERIFY(shareOfHue(patch(alongX, 0.05, 0.5), low) > 0.1);

    // Each step of the solver reaches the screen before the answer does.
    const auto stepTo = [&user](int iteration) {
      user.press("F7");
      Driver::waitFor(
          [&] {
            const auto& live = user.document.live();
            return live && live->history.back().iterations == iteration && user.view.scene().field == live->snapshot;
          },
          "a live field");
      return user.view.picture();
    };
    const QImage ramp = stepTo(0);
    QVERIFY(shareChanged(ramp, stepTo(1)) > 0.005);
    QVERIFY(user.workspace.presenter.liveFrames() >= 2);
    if (qgetenv("MEANDER_REQUIRE_GPU") == "1") {
      QVERIFY2(user.text("backend").startsWith("CUDA") && user.text("backend").endsWith("interop"),
               qPrintable(user.text("backend")));
    }
    QVERIFY(user.text("backend").startsWith(QString::fromStdString(user.document.backend()->name()).toUpper()));
    QVERIFY(user.text("backend").endsWith("interop") || user.text("backend").endsWith("upload"));
    QCOMPARE(ramp.size(), alongX.size());  // The view holds still while work comes and goes.
    user.press("F6");
    QVERIFY(shareChanged(alongX, user.view.picture()) < 0.001);

    user.pick("export_results");
    user.answerFileDialog(user.path("results.csv"));
    const auto rows = readCsv(user.path("results.csv"));
    QCOMPARE(rows.size(), 6);
    for (const auto& row : rows) {
      const QJsonObject expected = expectedGold(row["axis"], row["boundary"]);
      QCOMPARE_CLOSE(row["tau_factor"].toDouble(), expected["tau_factor"].toDouble(), 1e-5);
      QCOMPARE_CLOSE(row["conductivity"].toDouble(), expected["conductivity"].toDouble(), 1e-5);
      QCOMPARE(row["edges"].toInt(), expected["edges"].toInt());
    }

    if (const QString folder = qEnvironmentVariable("MEANDER_SCREENSHOTS"); !folder.isEmpty()) {
      user.click("homeViewButton");
      user.view.picture();
      QVERIFY(user.window.grab().save(folder + "/window.png"));
    }
  }

  void goesFromADropToAFigureInThreeClicks() {
    Driver user;
    user.openDumbbell();
    user.click("exportFigureButton");
    user.click("saveFigure");
    user.answerFileDialog(user.path("figure"));
    Driver::waitFor([&] { return QFile::exists(user.path("figure.png")); }, "the figure");
    const QImage figure(user.path("figure.png"));
    QCOMPARE(figure.size(), QSize(2400, 1800));
    QCOMPARE(figure.pixelColor(0, 0), QColor(Qt::white));
    for (const double end : {0.0, 1.0}) {
      QVERIFY(shareOfHue(figure.scaledToWidth(400), render::colourAt(render::ColourMap::Viridis, end)) > 0.02);
    }
  }

  void showsTheFieldOfAClickedResult() {
    Driver user;
    user.openDumbbell();
    QCOMPARE(user.text("result_x_periodic"), "no path");
    QVERIFY(user.find("tau_flux").toolTip().contains("flux magnitudes"));
    QVERIFY(user.view.scene().overlays.electrodes.has_value());
    user.click("result_y_periodic");
    QCOMPARE(user.document.solution()->row.which, (Case{1, Boundary::Periodic}));
    QVERIFY(!user.view.scene().overlays.electrodes);
    user.reach("sigma_yy");
    QCOMPARE(user.text("sigma_yy"), user.text("conductivity"));

    // Atoms without a potential must not look like atoms at 0.
    user.click("result_x_periodic");
    QCOMPARE(user.view.scene().colouring.title, "Cluster (no\u00a0path)");
    QCOMPARE(shareOfHue(user.view.picture(), render::colourAt(render::ColourMap::Viridis, 0)), 0);
  }
};

MEANDER_SUITE(FirstMinute);

}  // namespace meander::test

#include "first_minute_test.moc"
