#include <numbers>

#include "core/analysis/checks/check.hpp"
#include "tests/validation/contact_harness.hpp"
#include "tests/validation/reference.hpp"

namespace meander::test {

class HydrogenBondsTest : public QObject {
  Q_OBJECT

  static constexpr int kSites = 125;
  static Settings hydrogenRule() { return {.bonds = {.rule = BondRule::Hydrogen}}; }

  /// Shaken sites 2.9 Å apart, first their atoms and then two hydrogens for each. Every seventh site is carbon.
  static Frame shakenLiquid() {
    Random random(5);
    Frame frame = crystal(Crystal::Sc, {5, 5, 5}, 2.9);
    std::vector<Vec3> atoms = frame.positions;
    for (Vec3& atom : atoms) atom += random.inCube(-0.15, 0.15);
    for (int k = 0; k < 2 * kSites; ++k) {
      Vec3 arm = random.inCube(-0.35, 0.35);
      arm[(k / 2 + k % 2) % 3] = random.chance(0.5) ? 1 : -1;
      atoms.push_back(atoms[k / 2] + arm * (0.96 / norm(arm)));
    }
    // Wrapping parts some hydrogens from their donors.
    frame.cell->origin = {1, 1, 1};
    for (Vec3& atom : atoms) {
      for (int axis = 0; axis < 3; ++axis) atom[axis] += atom[axis] < 1 ? 14.5 : 0;
    }
    frame = frameOf(*frame.cell, atoms);
    frame.typeTable = {{"C", "C"}, {"H", "H"}, {"N", "N"}, {"O", "O"}};
    for (int k = 0; k < 3 * kSites; ++k) frame.types[k] = k >= kSites ? 1 : k % 7 == 0 ? 0 : 2 + k % 2;
    return frame;
  }

  /// By the frame's atoms, from the angles themselves.
  static std::set<EdgeKey> bruteForce(const Frame& frame, double distance, double degrees) {
    const auto pointsAt = [&](int donor, const Vec3& toAcceptor) {
      return std::ranges::any_of(std::array{0, 1}, [&](int k) {
        Vec3 arm = frame.positions[kSites + 2 * donor + k] - frame.positions[donor];
        for (int axis = 0; axis < 3; ++axis) arm[axis] = std::remainder(arm[axis], 14.5);
        const Vec3 onward = toAcceptor - arm;
        return std::atan2(norm(cross(arm, onward)), -dot(arm, onward)) * 180 / std::numbers::pi >= degrees;
      });
    };
    const std::vector<Vec3> sites(frame.positions.begin(), frame.positions.begin() + kSites);
    std::set<EdgeKey> bonds;
    for (const Edge& edge : bruteForceEdges(*frame.cell, sites, distance)) {
      const Vec3 d = sites[edge.to] - sites[edge.from] + frame.cell->offset(edge.shift);
      if (edge.from % 7 != 0 && edge.to % 7 != 0 && (pointsAt(edge.from, d) || pointsAt(edge.to, -d)))
        bonds.insert(keyOfEdge(edge));
    }
    return bonds;
  }

  static std::set<EdgeKey> found(const Frame& frame, const Settings& settings) {
    const auto structure = Pipeline(backend()).structure(shared(frame), settings);
    std::set<EdgeKey> bonds;
    for (Edge edge : structure->edges()) {
      for (std::int32_t* end : {&edge.from, &edge.to}) *end = static_cast<int>(structure->sample().atomOf(*end));
      bonds.insert(keyOfEdge(edge));
    }
    return bonds;
  }

 private slots:
  void theBondsAreThoseOfBruteForce() {
    const Frame frame = shakenLiquid();
    const std::set<EdgeKey> usual = bruteForce(frame, 3.5, 150);
    QVERIFY(usual.size() > 50 && usual.size() < bruteForce(frame, 3.5, 120).size());
    QVERIFY(found(frame, hydrogenRule()) == usual);
    QVERIFY(found(frame, {.bonds = {.hydrogenDistance = 2.9}}) == bruteForce(frame, 2.9, 150));
    QVERIFY(found(frame, {.bonds = {.hydrogenDistance = 4.3, .hydrogenAngle = 110}}) == bruteForce(frame, 4.3, 110));
    QCOMPARE(solveRow(frame, hydrogenRule()).atoms, kSites - 18);
  }

  void theDefaultsFollowTheFilesUnit() {
    Frame small = shakenLiquid();
    small.lengthUnit = "nm";
    for (Vec3& position : small.positions) position = position * 0.1;
    small.cell = boxCell({1.45, 1.45, 1.45});
    small.cell->origin = {0.1, 0.1, 0.1};
    QVERIFY(found(small, hydrogenRule()) == bruteForce(shakenLiquid(), 3.5, 150));
  }

  void hydrogensCountWithoutBeingSelected() {
    const Frame frame = shakenLiquid();
    std::set<EdgeKey> expected = bruteForce(frame, 3.5, 150);
    Settings settings = hydrogenRule();
    settings.sample.types = {"O"};
    std::erase_if(expected, [](const EdgeKey& key) { return std::get<0>(key) % 2 == 0 || std::get<1>(key) % 2 == 0; });
    QVERIFY(!expected.empty() && found(frame, settings) == expected);

    // The crop's face passes between some donors and their hydrogens.
    settings.scan.crop.z.high = 10.4;
    const auto isOutside = [&](int atom) { return frame.positions[atom].z >= 10.4; };
    std::erase_if(expected, [&](const EdgeKey& key) {
      return isOutside(std::get<0>(key)) || isOutside(std::get<1>(key)) || std::get<4>(key) != 0;
    });
    QVERIFY(!expected.empty() && found(frame, settings) == expected);
  }

  void aWireConductsLikeItsBondsInSeries() {
    std::vector<Vec3> atoms;
    for (int k = 0; k < 8; ++k) atoms.insert(atoms.end(), {{0.5 + 2.8 * k, 5, 5}, {1.5 + 2.8 * k, 5, 5}});
    Frame frame = frameOf(boxCell({22.4, 10, 10}), atoms);
    frame.typeTable = {{"F", "F"}, {"H", "H"}};
    for (int k = 0; k < 16; ++k) frame.types[k] = k % 2;
    const auto solution = solve(frame, hydrogenRule(), kPeriodicX);
    QCOMPARE_CLOSE(*solution->row().conductivity, 0.224 / 8, 1e-9);
    const std::string methods = solution->methods(hydrogenRule(), solution->row());
    QVERIFY(methods.find("at most 3.5 apart and a donor–hydrogen–acceptor angle of at least 150°") != methods.npos);

    Pipeline pipeline(backend());
    const CheckReport report = checkResult(pipeline, shared(frame), hydrogenRule(), kPeriodicX);
    QVERIFY(report.sweeps.size() == 2 && report.sweeps[1].kind == Sweep::Kind::HydrogenAngle);
    QVERIFY(mentions(report.findings, "holds to 2% against the hydrogen distance and the hydrogen angle"));
  }

  void aFileWithoutHydrogensIsRefused() {
    Frame frame = crystal(Crystal::Sc, {3, 3, 3}, 2.8);
    QVERIFY_THROWS_EXCEPTION(InputError, solveRow(frame, hydrogenRule()));
    frame.typeTable = {{"O", "O"}};
    QVERIFY_THROWS_EXCEPTION(InputError, solveRow(frame, hydrogenRule()));
    QVERIFY_THROWS_EXCEPTION(UsageError, validate({.bonds = {.cutoff = 3, .hydrogenAngle = 120}}));
  }
};

MEANDER_SUITE(HydrogenBondsTest);

}  // namespace meander::test

#include "hydrogen_bonds_test.moc"
