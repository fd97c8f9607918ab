#include "core/analysis/checks/grid_check.hpp"
#include "core/analysis/pores/pore_summary.hpp"
#include "tests/validation/pore_harness.hpp"

namespace meander::test {

class PoreCheckTest : public QObject {
  Q_OBJECT

  static CheckReport checked(const Frame& frame, const Settings& settings, Case which = kPeriodicX) {
    Pipeline pipeline(backend());
    return checkResult(pipeline, shared(frame), settings, which);
  }

  /// Spheres that fill `fraction` of the cell in that file.
  static Refinement::Limit limitAround(const std::string& file, double fraction, double voxel) {
    const auto frame = poreFile(file)->read(0);
    return checked(*frame, aroundSpheres(radiusThatFills(*frame, fraction), voxel)).refinement->limit.value();
  }

 private slots:
  void sphereArraysReachTheirKnownValues_data() { addSphereArrays(); }
  void sphereArraysReachTheirKnownValues() {
    QFETCH(double, fraction);
    QFETCH(double, expected);
    const std::string lattice = QString(QTest::currentDataTag()).section(' ', 0, 0).toStdString();
    const auto [porosity, conductivity, tau] = limitAround(lattice + ".xyz", fraction, 1.0 / 32);
    QCOMPARE_CLOSE(conductivity.value, expected, 0.001);
    QCOMPARE_LE(std::abs(conductivity.value - expected), conductivity.error);
    QCOMPARE_LE(std::abs(tau.value - (1 - fraction) / expected), tau.error);
    QCOMPARE_LT(conductivity.error, 0.03 * expected);
  }

  void thePrimitiveAndTheCubicCellAgree() {
    QCOMPARE_CLOSE(limitAround("fcc-primitive.xyz", 0.5, 1.0 / 32).conductivity.value,
                   limitAround("fcc.xyz", 0.5, 1.0 / 32).conductivity.value, 0.01);
  }

  /// A square array of insulating squares that fill a quarter of the plane conducts 1/√3; see docs/validation.md.
  void subdividingAnImageFindsItsExactValue() {
    const Frame frame = imageOf({16, 16, 1}, [](const Shift& v) { return v.x >= 8 || v.y >= 8; });
    const Settings settings{.sample = {.periodic = kAllPeriodic}};
    const CheckReport report = checked(frame, settings);
    const Estimate conductivity = report.refinement->limit.value().conductivity;
    QCOMPARE_LE(std::abs(conductivity.value - 1 / std::sqrt(3.0)), conductivity.error);
    QCOMPARE_LT(conductivity.error, 1e-3);

    const auto solution = solvePores(frame, settings, kPeriodicX);
    Row row = solution->row();
    QCOMPARE_GT(std::abs(*row.conductivity - conductivity.value), 1e-3);
    addExtrapolation(report, row);
    QCOMPARE(realsOf(checkTable(report), "tau_factor").back(), *row.tauFactorExtrapolated);
    const std::string paragraph = methodsParagraph(solution->space(), settings, row);
    QVERIFY2(paragraph.find("to a voxel size of 0 it is 1.299") != std::string::npos, paragraph.c_str());
  }

  void anEmptyCellNeedsNoCorrection() {
    const Estimate tau =
        checked(frameOf(boxCell({1, 1, 1}), {}), aroundSpheres(1, 0.1)).refinement->limit.value().tauFactor;
    QCOMPARE_CLOSE(tau.value, 1, 1e-9);
    QCOMPARE_LT(tau.error, 1e-5);
  }

  void aNeckThatTheGridBarelyResolvesIsFlagged() {
    const CheckReport report = checked(crystal(Crystal::Sc, {1, 1, 1}, 1), aroundSpheres(0.703, 1.0 / 8));
    QCOMPARE(report.findings.back().level, Notice::Level::Warning);
    const CheckReport shut = checked(crystal(Crystal::Sc, {1, 1, 1}, 1), aroundSpheres(0.75, 1.0 / 12));
    QVERIFY(!shut.refinement->limit && mentions(shut.findings, "no path holds"));
  }
};

MEANDER_SUITE(PoreCheckTest);

}  // namespace meander::test

#include "pore_check_test.moc"
