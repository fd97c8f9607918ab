#include <QDir>
#include <QOpenGLContext>
#include <QOpenGLWidget>
#include <QPointer>
#include <QSlider>
#include <QTemporaryFile>

#include "app/backend_choice.hpp"
#include "tests/ui/window/driver.hpp"

namespace meander::test {

class LiveSolving : public QObject {
  Q_OBJECT

  static void pauseInASolve(Driver& user) {
    user.press("F7");
    Driver::waitFor([&] { return user.document.live() && user.view.scene().field == user.document.live()->snapshot; },
                    "a live field");
    QVERIFY(user.document.solving());
  }

 private slots:
  void stepsAndPlaysSlowly() {
    Driver user;
    user.openDumbbell();
    const auto iterations = user.document.solution()->history.size();
    user.showPage("Convergence");
    pauseInASolve(user);
    user.click("stepSolverButton");
    Driver::waitFor([&] { return user.document.live()->history.size() == 2; }, "one step");
    // Colours still answer while the solver waits.
    user.choose("field", "Cluster");
    Driver::waitFor([&] { return user.view.scene().colouring.title == "Cluster"; }, "the new colours");
    QCOMPARE(user.document.live()->history.size(), 2);
    user.choose("field", "Potential");

    user.click("slowSolverButton");
    user.click("pauseSolverButton");
    Driver::waitFor([&] { return !user.document.live() || user.document.live()->history.size() > 2; },
                    "the solver to go on");
    user.click("slowSolverButton");
    QCOMPARE(user.document.solution()->history.size(), iterations);
  }

  void takesNewSettingsInTheMiddleOfASolve() {
    Driver user;
    user.openDumbbell();
    pauseInASolve(user);
    user.type("slab", "1");
    QVERIFY(user.document.rows().empty());
    user.type("slab", "6");
    user.press("F6");
    QCOMPARE(user.text("length"), "22.5");
    QCOMPARE(user.document.rows().size(), 6);
  }

  void opensAnotherFileInTheMiddleOfASolve() {
    Driver user;
    user.openDumbbell();
    pauseInASolve(user);
    user.drop(user.path("missing"));
    Driver::waitFor([&] { return user.find("banner").isVisible(); }, "the message");
    user.drop(user.file("other.dump", dumbbellDump().replace("pp pp pp", "ff ff ff")));
    Driver::waitFor([&] { return user.document.path().ends_with("other.dump"); }, "the other file");
    user.settle();
    QCOMPARE(user.document.rows().size(), 3);
    QCOMPARE(user.workspace.presenter.parts().structure, user.document.structure());
  }

  void cancelsAndGoesOn() {
    Driver user;
    user.openDumbbell();
    user.press("F6");
    user.type("slab", "1");
    Driver::waitFor([&] { return user.document.live().has_value(); }, "the solver");
    user.click("cancelWork");
    QVERIFY(user.text("headline").startsWith("Stopped"));
    QCOMPARE(user.text("result_y_electrodes"), "–");
    QCOMPARE(user.view.scene().colouring.noDataLabel, "not solved");
    QVERIFY(!user.find("progress").isVisible());
    user.press("F5");
    QCOMPARE(user.text("length"), "32.5");
  }

  void closesInTheMiddleOfASolve() {
    std::weak_ptr<const StructureData> structure;
    {
      Driver user;
      user.openDumbbell();
      pauseInASolve(user);
      structure = user.document.structure();
      QVERIFY(user.window.close());
    }
    QVERIFY(structure.expired());
  }

  void recoloursWhileASliderIsHeld() {
    Driver user;
    user.openDumbbell();
    const auto bonds = user.document.structure()->summary.edges;
    auto& slider = dynamic_cast<QSlider&>(user.reach("cutoffSlider"));
    const QPointF left(7, slider.height() / 2.0);
    user.drag(slider, left, left + QPointF(slider.width(), 0), [&] {
      user.settle();
      QVERIFY(slider.isSliderDown());
      QVERIFY(user.workspace.presenter.parts().structure->summary.edges > 2 * bonds);
      QCOMPARE(user.document.solution()->row.cutoff, user.workspace.settings().bonds.cutoff);
      QCOMPARE(user.view.scene().field, user.document.solution()->fields.at(Field::Potential).snapshot);
    });
    QVERIFY(user.document.rowsComplete());
    // The whole drag is one change.
    user.press("Ctrl+Z");
    QCOMPARE(user.document.structure()->summary.edges, bonds);
  }

  void endsADragThatIsReleasedOnARefusedValue() {
    Driver user;
    user.openDumbbell();
    const auto dragTo = [&](double cutoff, Pace pace) {
      return user.workspace.editor.editSettings(
          "cutoff", Notice::Topic::Bonds, [cutoff](Settings& next) { next.bonds.cutoff = cutoff; }, pace);
    };
    QVERIFY(dragTo(3.7, Pace::Dragging));
    QVERIFY(!dragTo(0, Pace::Final));
    user.settle();
    QVERIFY(user.document.rowsComplete());
    QCOMPARE(user.document.rows().front().cutoff, 3.7);
  }

  void selectsWithoutStartingAnyWork() {
    Driver user;
    user.openDumbbell();
    user.workspace.presenter.select({3});
    QVERIFY(!user.document.busy());
  }

  void fetchesOnlyWhatIsShownWhileALargeSampleIsDragged() {
    constexpr int kSide = 59;
    constexpr std::size_t kAtoms = std::size_t{kSide} * kSide * kSide;
    QByteArray lattice = QByteArray::number(kAtoms) + "\nLattice=\"59 0 0 0 59 0 0 0 59\"\n";
    for (std::size_t k = 0; k < kAtoms; ++k) {
      lattice += "Au " + QByteArray::number(k % kSide) + ' ' + QByteArray::number(k / kSide % kSide) + ' ' +
                 QByteArray::number(k / kSide / kSide) + '\n';
    }
    QTemporaryFile file(QDir::temp().filePath("XXXXXX.xyz"));
    QVERIFY(file.open() && file.write(lattice) == lattice.size() && file.flush());

    Document document(chooseBackend(BackendRequest::Auto).backend);
    const auto settle = [&] { Driver::waitFor([&] { return document.solution() && !document.busy(); }, "the solve"); };
    const auto coordination = [&] {
      return lazyAtomTable(document.structure(), document.solution()).find("coordination")->number(0);
    };
    Settings settings{.bonds = {.cutoff = 1.1}, .axis = 0, .boundary = Boundary::Electrodes};
    OptionalResults optionalResults{.edges = false, .field = Field::Flux};
    document.setOptionalResults(optionalResults);
    document.open({file.fileName().toStdString(), settings}, {}, [](const OpenFailure&) {});
    settle();
    const Vec3* positions = document.structure()->positions.data();

    settings.bonds.cutoff = 1.5;
    document.setSettings(settings, Pace::Dragging);
    settle();
    QCOMPARE(document.solution()->row.edges, 9 * kAtoms);
    QCOMPARE(document.solution()->fields.size(), 1);
    QCOMPARE(document.solution()->fields.at(Field::Flux).values.size(), kAtoms);
    QCOMPARE(document.structure()->positions.data(), positions);
    QVERIFY(std::isnan(coordination()));

    optionalResults.atomValues = true;
    document.setOptionalResults(optionalResults);
    settle();
    QCOMPARE(coordination(), 18);

    optionalResults.atomValues = false;
    document.setOptionalResults(optionalResults);
    settings.bonds.cutoff = 1.2;
    document.setSettings(settings, Pace::Dragging);
    settle();
    document.setSettings(settings, Pace::Final);
    settle();
    QCOMPARE(document.solution()->fields.size(), 5);
    QCOMPARE(coordination(), 6);
    QCOMPARE(document.structure()->clusters.rowCount(), 1);
  }

  void drawsAgainAfterLosingTheGlContext() {
    Driver user;
    user.openDumbbell();
    const QImage solved = user.view.picture();
    pauseInASolve(user);
    const QImage before = user.view.picture();
    QVERIFY(shareChanged(solved, before) > 0.002);
    // Creating a context anew destroys it, with all that it held.
    const QPointer<QOpenGLWidget> canvas = user.view.findChild<QOpenGLWidget*>();
    QVERIFY(canvas->context()->create());
    Driver::waitFor([&] { return canvas.isNull(); }, "a new canvas");
    Driver::waitFor([&] { return shareChanged(before, user.view.picture()) < 0.001; }, "the picture to come back");
    user.press("F6");
    QCOMPARE(shareChanged(solved, user.view.picture()), 0);
  }
};

MEANDER_SUITE(LiveSolving);

}  // namespace meander::test

#include "live_test.moc"
