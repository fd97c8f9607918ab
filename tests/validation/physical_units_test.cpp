#include "tests/validation/contact_harness.hpp"
#include "tests/validation/pore_harness.hpp"

namespace meander::test {

class PhysicalUnitsTest : public QObject {
  Q_OBJECT

  static Row rowAlongZ(const Frame& frame, Settings settings) {
    settings.axis = 2;
    return allRows(frame, settings).front();
  }

 private slots:
  void aCubicLatticeGivesTheBondsConductanceOverItsSpacing() {
    Frame frame = crystal(Crystal::Sc, {4, 4, 8}, 2.5);
    Settings settings{.bonds = {.cutoff = 3}, .units = {.bondConductance = 7.75e-5}};
    const Row unknown = rowAlongZ(frame, settings);
    QVERIFY(!unknown.measure("electrical_conductivity") && mentions(unknown.notices, "--length-unit"));
    for (const auto& [unit, metres] : {std::pair{"Å", 1e-10}, {"nm", 1e-9}, {"mm", 1e-3}, {"m", 1}}) {
      frame.lengthUnit = unit;
      QCOMPARE_CLOSE(*rowAlongZ(frame, settings).measure("electrical_conductivity"), 7.75e-5 / (2.5 * metres), 1e-9);
    }
    settings.units.transport = Transport::Thermal;
    const Row thermal = rowAlongZ(frame, settings);
    QVERIFY(!thermal.measure("electrical_conductivity"));
    QCOMPARE_CLOSE(*thermal.measure("thermal_conductivity"), 3.1e-5, 1e-9);
  }

  void aPackingNeedsOnlyItsSolidsConductivity() {
    // The contact circles are 0.75 across.
    const Frame frame = stackedSpheres(6, 0.625);
    Settings settings{.bonds = {.weight = Weight::Contact},
                      .units = {.materialConductivity = 40, .transport = Transport::Thermal}};
    QCOMPARE_CLOSE(*rowAlongZ(frame, settings).measure("thermal_conductivity"), 30, 1e-9);
    settings.bonds = {};
    const Row row = rowAlongZ(frame, settings);
    QVERIFY(!row.measure("thermal_conductivity") && mentions(row.notices, "does not tell a bond's"));
  }

  void straightPoresConductByTheirShare() {
    const Frame frame = imageOf({8, 8, 8}, [](const Shift& voxel) { return voxel.x < 2; });
    const Row row = rowAlongZ(frame, {.units = {.bondConductance = 5, .materialConductivity = 1.2}});
    QCOMPARE_CLOSE(*row.measure("electrical_conductivity"), 0.3, 1e-6);
    QVERIFY(mentions(row.notices, "'bond-conductance' has no effect"));
  }
};

MEANDER_SUITE(PhysicalUnitsTest);

}  // namespace meander::test

#include "physical_units_test.moc"
