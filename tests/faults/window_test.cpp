#include <QClipboard>
#include <QGuiApplication>
#include <QProcess>

#include "core/compute/cpu_backend.hpp"
#include "tests/faults/failing_backend.hpp"
#include "tests/ui/window/driver.hpp"

namespace meander::test {

class WindowFaults : public QObject {
  Q_OBJECT

  struct UserWithCard {
    explicit UserWithCard(const std::shared_ptr<Backend>& reserve = makeCpuBackend())
        : user({900, 600}, Driver::Memory::Fresh, makeFailingBackend(card, reserve)) {
      user.openDumbbell();
    }

    std::shared_ptr<CardHealth> card = std::make_shared<CardHealth>();
    Driver user;
  };

  static std::vector<std::optional<double>> tausOf(const std::vector<Row>& rows) {
    std::vector<std::optional<double>> taus(rows.size());
    std::ranges::transform(rows, taus.begin(), &Row::tauFactor);
    return taus;
  }

 private slots:
  void goesOnWithTheCpuAfterAFaultInMidSolve() {
    auto [card, user] = UserWithCard();
    QVERIFY(user.text("backend").startsWith("CUDA"));
    const auto taus = tausOf(user.document.rows());
    const QImage picture = user.view.picture();
    card->iterationsLeft = 3;
    user.press("F5");
    user.settle();
    QVERIFY2(user.text("bannerMessage").contains("unspecified launch failure"), qPrintable(user.text("bannerMessage")));
    QVERIFY(user.text("backend").startsWith("CPU"));
    QVERIFY(!user.document.failure() && tausOf(user.document.rows()) == taus);
    QCOMPARE(user.document.solution()->row.backend, "cpu");

    user.openDumbbell();
    QVERIFY(user.text("backend").startsWith("CPU"));
    QCOMPARE(shareChanged(picture, user.view.picture()), 0);
    QCOMPARE(user.view.failure(), "");
  }

  void finishesAnExportThatMeetsAFault() {
    auto [card, user] = UserWithCard();
    const auto frameTaus = tausOf(user.document.frameRows());
    card->iterationsLeft = 20;
    user.pick("export_all-frames");
    user.answerFileDialog(user.path("all"));
    user.settle();
    QVERIFY(user.text("backend").startsWith("CPU"));
    QCOMPARE(readCsv(user.path("all.csv")).size(), 18);
    QVERIFY(tausOf(user.document.frameRows()) == frameTaus);
  }

  void triesAFullCardAgainForTheNextFile() {
    auto [card, user] = UserWithCard();
    card->full = true;
    user.type("cutoff", "2.7");
    user.settle();
    QVERIFY(user.text("bannerMessage").contains("memory has run out"));
    QVERIFY(user.document.rowsComplete() && user.document.rows().front().backend == "cpu");
    card->full = false;
    user.openDumbbell();
    QCOMPARE(user.document.rows().front().backend, "cuda");
    QVERIFY(user.text("backend").startsWith("CUDA"));
  }

  void tellsOfAFaultWhereOnlyTheGpuWasAskedFor() {
    auto [card, user] = UserWithCard(nullptr);
    card->iterationsLeft = 3;
    user.press("F5");
    QVERIFY(user.document.failure() && user.document.failure()->text.starts_with("CUDA failed"));
    QVERIFY(!user.document.solution());
  }

  void keepsAFileThatGrowsOrVanishes() {
    Driver user;
    user.openDumbbell();
    QFile simulation(user.path("dumbbell.dump"));
    QVERIFY(simulation.open(QIODevice::Append | QIODevice::Unbuffered) &&
            simulation.write(dumbbellDump().chopped(99)) > 0);
    user.type("slab", "1");
    QCOMPARE(user.document.frameRows().size(), 3);
    user.drop(simulation.fileName());
    user.settle();
    QCOMPARE(user.document.frameCount(), 5);

    QVERIFY(simulation.remove());
    user.type("slab", "6");
    QVERIFY(!user.document.failure());
    QCOMPARE(user.document.frameRows().size(), 5);
    QVERIFY(user.document.frameRows()[3].tauFactor &&
            user.document.frameRows()[3].tauFactor == user.document.frameRows()[0].tauFactor);
  }

  void aboutAndTheDoctorReportTheSameGraphics() {
    Driver user;
    user.openDumbbell();
    const QImage picture = user.view.picture();
    user.window.setSystemReport([] { return "CPU: some\n"; });
    user.pick("about");
    user.click("copyReport");
    const QString report = QGuiApplication::clipboard()->text();
    QVERIFY2(report.startsWith("CPU: some\nQt: ") && report.contains("\nInterop: "), qPrintable(report));
    QVERIFY2(report.contains(" on " + user.view.graphicsCard()), qPrintable(report));
    QCOMPARE(shareChanged(picture, user.view.picture()), 0);

    QProcess doctor;
    doctor.start(programFolder() + "/meander-cli", {"doctor"});
    QVERIFY(doctor.waitForFinished(kWaitMs) && doctor.exitCode() == 0);
    const QString told = doctor.readAllStandardOutput();
    QVERIFY2(told.contains("\nBack end: ") && told.endsWith(report.section('\n', 1)), qPrintable(told));
  }
};

MEANDER_SUITE(WindowFaults);

}  // namespace meander::test

#include "window_test.moc"
