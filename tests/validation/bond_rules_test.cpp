#include "tests/validation/harness.hpp"

namespace meander::test {

class BondRulesTest : public QObject {
  Q_OBJECT

  /// Along y at unit spacing, periodic after twelve atoms; `typeOf(chain, k)` is 0 or 1.
  template <class TypeOf>
  static Frame chains(int count, TypeOf typeOf) {
    std::vector<Vec3> positions;
    std::vector<std::int32_t> types;
    for (int k = 0; k < 12 * count; ++k) {
      const int chain = k / 12;
      positions.push_back({1.0 + 3 * chain, k % 12 + 0.5, 1.0 + chain});
      types.push_back(typeOf(chain, k % 12));
    }
    Frame frame = frameOf(boxCell({10, 12, 10}), positions);
    frame.types = types;
    frame.typeTable = {{"1", "Li"}, {"2", "O"}};
    return frame;
  }

  static double currentOf(const Frame& frame, const Settings& settings) {
    return solve(frame, settings, kPeriodicY)->measures().current;
  }

 private slots:
  void seriesAndParallelGiveTheTextbookValues() {
    for (const double strong : {3.0, 1e6}) {
      Settings settings = withCutoff(1.2);
      settings.bonds.pairFactors = {{"1", "1", strong}};
      // Six atoms of the first type make five strong bonds.
      QCOMPARE_CLOSE(currentOf(chains(1, [](int, int k) { return k < 6 ? 0 : 1; }), settings), 1 / (5 / strong + 7),
                     1e-9);
      QCOMPARE_CLOSE(currentOf(chains(2, [](int chain, int) { return chain; }), settings), (strong + 1) / 12, 1e-9);
    }
  }

  void aFactorOfZeroRemovesTheEdge() {
    Settings settings = withCutoff(1.2);
    settings.bonds.pairFactors = {{"Li", "O", 0}};
    const Row row = solveRow(chains(1, [](int, int k) { return k < 6 ? 0 : 1; }), settings, kPeriodicY);
    QVERIFY(row.edges == 10 && row.clusters == 2 && row.connected == false);
  }

  void inverseLengthMakesAnyChainAUniformWire() {
    Frame frame = chains(1, [](int, int) { return 0; });
    Random random(1);
    for (Vec3& position : frame.positions) position.y += random.between(-0.09, 0.09);
    Settings settings = withCutoff(1.2);
    settings.bonds.weight = Weight::InverseLength;
    QCOMPARE_CLOSE(currentOf(frame, settings), 1.0 / 12, 1e-12);
  }

  void coincidentAtomsAreJoinedOrRefused() {
    std::vector<Vec3> positions = chains(1, [](int, int) { return 0; }).positions;
    positions.push_back(positions[6]);
    const Frame frame = frameOf(boxCell({10, 12, 10}), positions);
    Settings settings = withCutoff(1.2);
    const Row row = solveRow(frame, settings);
    QVERIFY(mentions(row.notices, "coincide"));
    QCOMPARE_CLOSE(*row.conductivity, 9.0 / 8 / 100, 1e-9);
    QCOMPARE_CLOSE(*row.tauGradient, 1, 1e-12);
    settings.bonds.weight = Weight::InverseLength;
    QVERIFY_THROWS_EXCEPTION(InputError, solveRow(frame, settings));
  }

  void pairCutoffsJoinOnlyTheirPairs() {
    const Frame frame = chains(1, [](int, int k) { return k % 2; });
    Settings settings{.bonds = {.pairCutoffs = {{"Li", "Li", 2.1}}}};
    const Row row = solveRow(frame, settings, kPeriodicY);
    QVERIFY(row.edges == 6 && row.cutoff == 2.1 && row.connectedFraction == 0.5);
    QVERIFY(mentions(row.notices, "not joined"));
    settings.bonds.cutoff = 1.1;
    QCOMPARE(*solveRow(frame, settings).edges, 18);
    settings.bonds.pairCutoffs.push_back({"O", "Xe", 3});
    QVERIFY(mentions(solveRow(frame, settings).notices, "O-Xe"));
    QCOMPARE(*solveRow(frame, settings).slab, 2.1);
    settings.sample.types = {"O"};
    QCOMPARE(*solveRow(frame, settings).slab, 1.1);
  }

  void typesAndConditionsSelectAtoms() {
    Frame frame = chains(3, [](int chain, int) { return chain == 0 ? 0 : 1; });
    std::vector<double> energy(36, -4);
    energy[30] = -1;
    frame.extras.columns.push_back({"c_pe", energy});
    Settings settings = withCutoff(1.2);
    settings.sample.types = {"O"};
    QCOMPARE_CLOSE(currentOf(frame, settings), 2.0 / 12, 1e-12);
    settings.sample.where = {"c_pe < -3"};
    QCOMPARE(*solveRow(frame, settings).atoms, 23);
    QCOMPARE_CLOSE(currentOf(frame, settings), 1.0 / 12, 1e-12);
    settings.sample.where = {"c_ke < -3"};
    QVERIFY_THROWS_EXCEPTION(InputError, solveRow(frame, settings));
    settings.sample = {.types = {"Xe"}};
    QVERIFY(mentions(solveRow(frame, settings).notices, "No atom is selected"));
  }

  void theFilesBondsJoinTheNearestImages() {
    Frame frame = chains(2, [](int chain, int) { return chain; });
    for (int k = 0; k < 12; ++k) frame.bonds.push_back({12 + k, 12 + (k + 1) % 12});
    frame.positions[15].y += 24;
    Settings settings{.bonds = {.rule = BondRule::File}};
    QCOMPARE_CLOSE(currentOf(frame, settings), 1.0 / 12, 1e-12);
    QVERIFY(solveRow(frame, settings).slab == 1.0 && !solveRow(frame, settings).cutoff);
    settings.sample.types = {"2"};
    QCOMPARE(*solveRow(frame, settings, kPeriodicY).connectedFraction, 1.0);
    frame.bonds.clear();
    QVERIFY_THROWS_EXCEPTION(InputError, solveRow(frame, settings));

    // Here rounding the fractional difference gives a far image.
    Frame skewed = frameOf({{}, {{10, 0, 0}, {9, 2, 0}, {0, 0, 10}}, {true, true, true}}, {{0, 0, 1}, {0.45, 1.02, 1}});
    skewed.bonds = {{0, 1}};
    const auto structure = Pipeline(backend()).structure(shared(skewed), {.bonds = {.rule = BondRule::File}});
    QCOMPARE_CLOSE(structure->summary().longestEdge, std::hypot(0.45, 1.02), 1e-12);
  }

  void spheresThatTouchAreJoined() {
    Frame frame = chains(1, [](int, int) { return 0; });
    for (int k = 0; k < 12; ++k) frame.radii.push_back(k % 2 == 0 ? 0.8 : 0.6);
    QVERIFY(mentions(solveRow(frame, {}).notices, "spheres that touch"));
    // Radii 0.8 and 0.6 at distance 1 form a right triangle, whose height 0.48 is the circle's radius.
    QCOMPARE_CLOSE(currentOf(frame, {.bonds = {.weight = Weight::Contact}}), 0.96 / 12, 1e-12);

    frame.radii[0] = 0.3;
    QVERIFY(solveRow(frame, {}, kPeriodicY).connected == false);
    QVERIFY(solveRow(frame, {.bonds = {.gap = 0.11}}, kPeriodicY).connected == true);
    QVERIFY(solveRow(frame, {.bonds = {.gap = 0.11, .weight = Weight::Contact}}, kPeriodicY).connected == false);
    frame.radii.clear();
    QVERIFY_THROWS_EXCEPTION(InputError, solveRow(frame, {.bonds = {.rule = BondRule::Contacts}}));
  }
};

MEANDER_SUITE(BondRulesTest);

}  // namespace meander::test

#include "bond_rules_test.moc"
