#include "core/analysis/atoms/summary.hpp"
#include "core/analysis/checks/check.hpp"
#include "tests/validation/harness.hpp"

namespace meander::test {

class DefaultBondsTest : public QObject {
  Q_OBJECT

  /// The type is named as the element, which is left out for a name that starts with a question mark.
  static std::int32_t add(Frame& frame, const std::string& element, const Vec3& position) {
    auto type = std::ranges::find(frame.typeTable, element, &AtomType::name);
    if (type == frame.typeTable.end()) type = frame.typeTable.insert(type, {element, element[0] == '?' ? "" : element});
    frame.types.push_back(static_cast<std::int32_t>(type - frame.typeTable.begin()));
    frame.positions.push_back(position);
    frame.ids.push_back(std::ssize(frame.positions));
    return static_cast<std::int32_t>(frame.atomCount()) - 1;
  }

  static Frame madeOf(const Frame& lattice, const std::string& element, double jitter = 0) {
    Frame frame{.cell = lattice.cell};
    Random random(5);
    for (const Vec3& r : lattice.positions)
      add(frame, element, r + random.inCube(-jitter, jitter) + random.inCube(-jitter, jitter));
    return frame;
  }

  static Frame rockSalt(const std::string& cation, const std::string& anion, double a) {
    const Frame lattice = crystal(Crystal::Fcc, {3, 3, 3}, a);
    Frame frame = madeOf(lattice, cation);
    for (const Vec3& r : lattice.positions) add(frame, anion, r + Vec3{a / 2, 0, 0});
    return frame;
  }

  /// Zn–N–CH₂–N–Zn along each axis: 18 bonds for each of the 27 cells.
  static Frame framework(double scale = 1) {
    Frame frame{.cell = boxCell(Vec3{20.1, 20.1, 20.1} * scale)};
    for (const Vec3& corner : crystal(Crystal::Sc, {3, 3, 3}, 6.7).positions) {
      add(frame, "Zn", corner * scale);
      for (int axis = 0; axis < 3; ++axis) {
        const auto at = [&](double along, double aside) {
          Vec3 r = corner;
          r[axis] += along;
          r[(axis + 1) % 3] += aside;
          return r * scale;
        };
        for (const double along : {2.0, 4.7}) add(frame, "N", at(along, 0));
        add(frame, "C", at(3.35, 0));
        for (const double aside : {-1.09, 1.09}) add(frame, "H", at(3.35, aside));
      }
    }
    return frame;
  }

  /// With its two bonds in the frame's list, if `listsBonds`.
  static void addWater(Frame& frame, const Vec3& oxygen, bool listsBonds) {
    const std::int32_t first = add(frame, "O", oxygen);
    for (const double aside : {-0.76, 0.76}) {
      const std::int32_t hydrogen = add(frame, "H", oxygen + Vec3{aside, 0, 0.59});
      if (listsBonds) frame.bonds.push_back({first, hydrogen});
    }
  }

  static Row rowOf(const Frame& frame, const Settings& settings = {}) { return solveRow(frame, settings, kPeriodicX); }

  static void expect(const Row& row, BondRule rule, std::int64_t edges) {
    QCOMPARE(nameOf(row.bondRule.value()), nameOf(rule));
    QCOMPARE(row.edges.value(), edges);
  }

 private slots:
  void aFrameworkHoldsTogetherInAnyUnit() {
    expect(rowOf(framework()), BondRule::Covalent, 18LL * 27);
    QCOMPARE(rowOf(framework()).dimensionality, 3);
    Frame inNanometres = framework(0.1);
    inNanometres.lengthUnit = "nm";
    expect(rowOf(inNanometres), BondRule::Covalent, 18LL * 27);
    expect(rowOf(framework(), {.bonds = {.tolerance = 0.06}}), BondRule::Covalent, 12LL * 27);
    expect(rowOf(framework(), {.bonds = {.pairFactors = {{"C", "H", 0}}}}), BondRule::Covalent, 12LL * 27);
  }

  void hydrogensBondOnlyInTheirMolecule() {
    Frame gas = framework();
    for (const double x : {3.8, 4.54}) add(gas, "H", {x, 4.2, 4.2});
    expect(rowOf(gas), BondRule::Covalent, 18LL * 27 + 1);
    // Each hydrogen gets a second, disordered site.
    Frame disordered = framework();
    for (std::size_t atom = 0, count = disordered.atomCount(); atom < count; ++atom) {
      if (disordered.typeTable[disordered.types[atom]].name == "H")
        add(disordered, "H", disordered.positions[atom] + Vec3{0.3, 0.3, 0.3});
    }
    const auto structure = Pipeline(backend()).structure(shared(disordered), {});
    const auto isHydrogen = [&](int atom) { return disordered.typeTable[disordered.types[atom]].name == "H"; };
    QVERIFY(std::ranges::none_of(structure->edges(),
                                 [&](const Edge& e) { return isHydrogen(e.from) && isHydrogen(e.to); }));
  }

  void metalsSaltsAndBeadsKeepTheFirstMinimum() {
    // Aluminium's and lead's neighbours lie at or beyond their covalent radii plus the tolerance.
    expect(rowOf(madeOf(crystal(Crystal::Fcc, {4, 4, 4}, 4.05), "Al", 0.1)), BondRule::Cutoff, 6LL * 256);
    expect(rowOf(madeOf(crystal(Crystal::Fcc, {4, 4, 4}, 4.95), "Pb")), BondRule::Cutoff, 6LL * 256);
    expect(rowOf(madeOf(crystal(Crystal::Fcc, {4, 4, 4}, 5.26), "Ar")), BondRule::Cutoff, 6LL * 256);
    expect(rowOf(rockSalt("Na", "Cl", 5.64)), BondRule::Cutoff, 6LL * 108);
    expect(rowOf(rockSalt("Ti", "C", 4.33)), BondRule::Cutoff, 6LL * 108);
    // Beads in reduced units that were named C for a viewer.
    expect(rowOf(madeOf(crystal(Crystal::Fcc, {4, 4, 4}, 1.6), "C")), BondRule::Cutoff, 6LL * 256);
  }

  void aHotCrystalsLongBondsAreKept() {
    expect(rowOf(madeOf(crystal(Crystal::Diamond, {4, 4, 4}, 5.43), "Si", 0.03)), BondRule::Covalent, 2LL * 512);
    expect(rowOf(madeOf(crystal(Crystal::Diamond, {4, 4, 4}, 5.9), "Si", 0.15)), BondRule::Cutoff, 2LL * 512);
  }

  void anOxidesCationsAreNotJoinedToEachOther() {
    expect(rowOf(rockSalt("Mg", "O", 4.21)), BondRule::Covalent, 6LL * 108);
  }

  void watersOxygensAloneGetTheirNeighbours() {
    for (const bool listsBonds : {false, true}) {
      const Frame lattice = crystal(Crystal::Diamond, {2, 2, 2}, 6.36);
      Frame ice{.cell = lattice.cell};
      for (const Vec3& r : lattice.positions) addWater(ice, r, listsBonds);
      expect(rowOf(ice), listsBonds ? BondRule::File : BondRule::Covalent, 2LL * 64);
      const Row oxygens = rowOf(ice, {.sample = {.types = {"O"}}});
      expect(oxygens, BondRule::Cutoff, 2LL * 64);
      QCOMPARE(oxygens.dimensionality, 3);
    }
  }

  void aMetalSlabUnderMoleculesIsJoinedAsAMetal() {
    for (const bool listsBonds : {false, true}) {
      Frame frame = madeOf(crystal(Crystal::Fcc, {4, 4, 3}, 4.05), "Al", 0.1);
      frame.cell->vectors.z.z = 30;
      for (const Vec3& r : crystal(Crystal::Sc, {4, 4, 2}, 4.05).positions)
        addWater(frame, r + Vec3{0, 0, 15}, listsBonds);
      // Six layers of 32 atoms, less the bonds across the slab's surface.
      expect(rowOf(frame), listsBonds ? BondRule::File : BondRule::Covalent, 6LL * 192 - 4LL * 32 + 2LL * 32);
    }
  }

  void theFilesBondsComeFirstAndAreCompleted() {
    Frame frame = framework();
    // All but the bonds of zinc, and one that no distance would give.
    for (std::int32_t atom = 0; atom < std::ssize(frame.types); ++atom) {
      if (frame.typeTable[frame.types[atom]].name != "C") continue;
      for (const std::int32_t other : {atom - 2, atom - 1, atom + 1, atom + 2}) frame.bonds.push_back({atom, other});
    }
    frame.bonds.push_back({4, 9});
    expect(rowOf(frame), BondRule::File, 18LL * 27 + 1);
    expect(rowOf(frame, {.bonds = {.rule = BondRule::File}}), BondRule::File, 12LL * 27 + 1);
    // Now an N–C bond is missing, though both atoms have others. Only a PDB file may have left it out.
    frame.bonds.front() = {1, 4};
    expect(rowOf(frame), BondRule::File, 18LL * 27 + 1);
    frame.bondsArePartial = true;
    expect(rowOf(frame), BondRule::File, 18LL * 27 + 2);
  }

  void beadsWithoutBondsAreJoinedAmongThemselves() {
    Frame frame = madeOf(crystal(Crystal::Sc, {5, 5, 5}, 1), "?wall");
    for (int bead = 0; bead < 5; ++bead) {
      const std::int32_t atom = add(frame, "?chain", {bead * 1.0, 1, 1});
      if (bead > 0) frame.bonds.push_back({atom - 1, atom});
    }
    expect(rowOf(frame), BondRule::File, 3LL * 125 + 4);
  }

  void anAtomOnBothFacesIsOneAtom() {
    Frame frame{.cell = boxCell({3, 3, 3})};
    for (const Vec3& r : crystal(Crystal::Sc, {4, 4, 4}, 1).positions)
      add(frame, "?bead", r - crystal(Crystal::Sc, {1, 1, 1}, 1).positions[0]);
    frame.mayRepeatAtoms = true;
    const Row row = rowOf(frame);
    QCOMPARE(row.atoms, 27);
    QCOMPARE_CLOSE(*row.conductivity, 1, 1e-12);
  }

  void theCheckVariesTheTolerance() {
    Pipeline pipeline(backend());
    const auto frame = shared(framework());
    const CheckReport report = checkResult(pipeline, frame, {}, kPeriodicX);
    QCOMPARE(report.sweeps.at(0).kind, Sweep::Kind::Tolerance);
    QVERIFY(mentions(report.findings, "holds to 2% against the tolerance"));
    QVERIFY(mentions(checkResult(pipeline, frame, {.bonds = {.tolerance = 0.1}}, kPeriodicX).findings,
                     "depends on the tolerance"));
    const std::string text = methodsParagraph(*pipeline.structure(frame, {}), {}, rowOf(*frame));
    QVERIFY2(text.find("covalent radii (Cordero et al., 2008) plus 0.45") != std::string::npos, text.c_str());
  }
};

MEANDER_SUITE(DefaultBondsTest);

}  // namespace meander::test

#include "default_bonds_test.moc"
