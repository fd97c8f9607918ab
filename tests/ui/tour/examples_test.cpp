#include "tests/ui/tour/visitor.hpp"

namespace meander::test {

class TheExamples : public QObject {
  Q_OBJECT

 private slots:
  void areWhatTheMenuSays() {
    Visitor user;
    user.lookAway();
    user.document.setSolvesAllFrames(false);
    const auto rowOf = [&](const QString& name) {
      user.pick("example_" + name);
      return *user.document.row({});
    };
    const Row crystal = rowOf("perfect-crystal");
    QCOMPARE_CLOSE(*crystal.conductivity, 4 / 4.078, 1e-6);
    const Row gold = rowOf("nanoporous-gold");
    QVERIFY(*gold.atoms == 4 * 24 * 24 * 24 / 3 && gold.clusters == 1 && gold.dimensionality == 3);
    const Row threshold = rowOf("threshold-network");
    QVERIFY(threshold.connected == true && threshold.wraps == false);
    const Row packing = rowOf("sphere-packing");
    QVERIFY(user.document.structure()->bonds.rule == BondRule::Contacts && packing.dimensionality == 3);
    // Frictionless spheres jam with six contacts each.
    QVERIFY(*packing.edges >= 3 * *packing.atoms && *packing.edges < 4 * *packing.atoms);
    rowOf("gold-stretch");
    QCOMPARE(user.document.frameCount(), 6U);
  }

  void numbersKeepTheirDigits() {
    QCOMPARE(tour::significant(2.7), "2.70");
    QCOMPARE(tour::significant(9.996), "10.0");
    QCOMPARE(tour::significant(6789, 2), "6,800");
    QCOMPARE(tour::significant(-0.00125, 3), "-0.00125");
    QCOMPARE(tour::significant(4.2e-7, 1), "4\u00a0×\u00a010⁻⁷");
  }
};

MEANDER_SUITE(TheExamples);

}  // namespace meander::test

#include "examples_test.moc"
