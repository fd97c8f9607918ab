#include "core/analysis/atoms/routes.hpp"
#include "core/analysis/checks/check.hpp"
#include "tests/validation/contact_harness.hpp"
#include "tests/validation/reference.hpp"

namespace meander::test {

class WallsTest : public QObject {
  Q_OBJECT

  static Settings byContacts() { return {.bonds = {.weight = Weight::Contact}}; }

  static std::optional<ElectrodeKind> kindOf(const Frame& frame, const Settings& settings = {}) {
    return solveRow(frame, settings, kAcrossZ).electrodeKind;
  }

 private slots:
  void aCubicStackConductsAsInThePeriodicCell_data() {
    QTest::addColumn<int>("layers");
    QTest::newRow("a stack") << 7;
    QTest::newRow("one layer") << 1;
  }

  void aCubicStackConductsAsInThePeriodicCell() {
    QFETCH(int, layers);
    const Frame frame = stackedSpheres(layers, 0.52);
    const double circle = 2 * std::sqrt(0.52 * 0.52 - 0.25);
    for (const auto& [weight, expected] :
         {std::pair{Weight::Contact, circle}, {Weight::Uniform, 1}, {Weight::InverseLength, 1}}) {
      const Row row =
          solveRow(frame, {.bonds = {.weight = weight}, .electrodes = {.kind = ElectrodeKind::Walls}}, kAcrossZ);
      QCOMPARE_CLOSE(*row.conductivity, expected, 1e-9);
      QCOMPARE_CLOSE(*row.length, layers, 1e-12);
      for (const auto& tau : {row.tauFactor, row.tauGeodesic, row.tauGradient, row.tauShortest, row.tauFlux})
        QCOMPARE_CLOSE(*tau, 1, 1e-9);
      QVERIFY(row.bottomAtoms == 16 && row.topAtoms == 16 && !row.slab);
      QVERIFY(row.connectedFraction == 1.0 && row.floatingFraction == 0.0 && row.deadEndFraction == 0.0);
      QCOMPARE_CLOSE(*row.electrodeFraction, std::min(1.0, 2.0 / layers), 1e-12);
    }
  }

  void aPackingOfManySizesMatchesADenseSolve() {
    constexpr int kSpheres = 150;
    Random random(11);
    Frame frame = gas(random, skewedCell(random, {4, 4, 6}, {true, true, false}), kSpheres);
    const Cell& cell = *frame.cell;
    for (int atom = 0; atom < kSpheres; ++atom) frame.radii.push_back(random.between(0.7, 0.9));

    std::vector<Edge> edges;
    for (Edge edge : bruteForceEdges(cell, frame.positions, 1.8)) {
      const double d = norm(frame.positions[edge.to] - frame.positions[edge.from] + cell.offset(edge.shift));
      const auto [a, b] = std::minmax(frame.radii[edge.from], frame.radii[edge.to]);
      const double toPlane = (d * d + a * a - b * b) / (2 * d);
      if (d < a + b)
        edges.push_back({edge.from, edge.to, {}, d <= b - a ? 2 * a : 2 * std::sqrt(a * a - toPlane * toPlane)});
    }
    for (int atom = 0; atom < kSpheres; ++atom) {
      for (int wall = 0; wall < 2; ++wall) {
        const double depth = std::abs(cell.fraction(frame.positions[atom], 2) - wall) * cell.thickness(2);
        const double radius = frame.radii[atom];
        if (depth < radius)
          edges.push_back({atom, kSpheres + wall, {}, 4 * std::sqrt(radius * radius - depth * depth)});
      }
    }
    std::vector<double> held(kSpheres, kNoValue);
    held.insert(held.end(), {0, 1});
    const std::vector<double> potential = denseSolve(edges, held, 2, 0);
    double current = 0;
    for (const Edge& edge : edges) current += edge.to == kSpheres ? edge.conductance * potential[edge.from] : 0;

    const auto solution = solve(frame, byContacts(), kAcrossZ);
    QVERIFY(solution->row().electrodeKind == ElectrodeKind::Walls && solution->row().currentMismatch < 1e-5);
    QCOMPARE_CLOSE(*solution->row().conductivity, current * cell.thickness(2) / cell.faceArea(2), 1e-8);
    const std::vector<double> solved = solution->read(Field::Potential);
    QCOMPARE(solved.size(), kSpheres);
    for (int atom = 0; atom < kSpheres; ++atom) QVERIFY(std::abs(solved[atom] - potential[atom]) < 1e-5);
    QCOMPARE(std::ssize(solution->edgeCurrents()), *solution->row().edges);
    const Table profile = solution->profile();
    QVERIFY(profile.rowCount() > 1);
    for (const double through : realsOf(profile, "current")) QCOMPARE_CLOSE(through, current, 1e-4);
    for (const auto kind : {Path::Kind::Descent, Path::Kind::Shortest})
      QVERIFY(!tracePaths(*solution, kind, 5).empty());
  }

  void wallsAreTheDefaultOnlyWhereSpheresTouchBothFixedFaces() {
    const Frame packed = stackedSpheres(7, 0.52);
    QVERIFY(kindOf(packed) == ElectrodeKind::Walls);
    QVERIFY(kindOf(packed, {.electrodes = {.slab = 1}}) == ElectrodeKind::Slabs);
    QVERIFY(kindOf(packed, {.electrodes = {.kind = ElectrodeKind::Slabs}}) == ElectrodeKind::Slabs);
    QVERIFY(kindOf(packed, withCutoff(1.2)) == ElectrodeKind::Slabs);
    QVERIFY(kindOf(packed, {.scan = {.crop = {{}, {}, {.high = 6}}}}) == ElectrodeKind::Slabs);
    QVERIFY(kindOf(packed, {.scan = {.crop = {{.high = 3}, {}, {}}}}) == ElectrodeKind::Walls);
    QVERIFY(kindOf(stackedSpheres(1, 0.52)) == ElectrodeKind::Slabs);
    Frame other = packed;
    other.cell->periodic.z = true;
    QVERIFY(kindOf(other) == ElectrodeKind::Slabs);
    other = packed;
    other.shrinkWrapped[2][1] = true;
    QVERIFY(kindOf(other) == ElectrodeKind::Slabs);
    other = packed;
    other.cell->vectors.z.z = 9;
    QVERIFY(kindOf(other) == ElectrodeKind::Slabs);
    const Row unreached = solveRow(other, {.electrodes = {.kind = ElectrodeKind::Walls}}, kAcrossZ);
    QVERIFY(!unreached.conductivity && mentions(unreached.notices, "upper wall along z; the nearest centre is 2.5"));
  }

  void atomsWithoutRadiiMeetTheWallsToo() {
    const Settings settings{.bonds = {.cutoff = 2.4}, .electrodes = {.kind = ElectrodeKind::Walls}};
    Frame frame = crystal(Crystal::Sc, {4, 4, 6}, 2);
    frame.cell->origin.z = frame.positions.front().z - 1;
    const auto solution = solve(frame, settings, kAcrossZ);
    QCOMPARE_CLOSE(*solution->row().conductivity, 0.5, 1e-9);
    const std::string methods = solution->methods(settings, solution->row());
    QVERIFY2(methods.find("atom within 1.2 of a wall") != methods.npos, methods.c_str());
  }

  void givenRadiiMakeSpheres() {
    Frame frame = stackedSpheres(7, 0);
    frame.radii.clear();
    const Settings settings{.bonds = {.rule = BondRule::Contacts, .weight = Weight::Contact},
                            .pores = {.radius = 0.625}};
    QCOMPARE_CLOSE(*solveRow(frame, settings, kAcrossZ).conductivity, 0.75, 1e-9);
  }

  void aCheckKeepsTheWalls() {
    Pipeline pipeline(backend());
    const CheckReport report = checkResult(pipeline, shared(stackedSpheres(7, 0.52)), {}, kAcrossZ);
    QVERIFY(report.sweeps.size() == 1 && report.sweeps[0].kind == Sweep::Kind::Gap);
    for (const double tau : report.sweeps[0].taus) QCOMPARE_CLOSE(tau, 1, 1e-9);
  }
};

MEANDER_SUITE(WallsTest);

}  // namespace meander::test

#include "walls_test.moc"
