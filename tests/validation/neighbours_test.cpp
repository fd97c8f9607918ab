#include <set>

#include "tests/validation/harness.hpp"
#include "tests/validation/reference.hpp"

namespace meander::test {

class NeighboursTest : public QObject {
  Q_OBJECT

  using Key = std::array<int, 5>;

  static std::multiset<Key> keysOf(const std::vector<Edge>& edges) {
    std::multiset<Key> keys;
    for (const Edge& e : edges) {
      keys.insert(std::min(Key{e.from, e.to, e.shift.x, e.shift.y, e.shift.z},
                           Key{e.to, e.from, -e.shift.x, -e.shift.y, -e.shift.z}));
    }
    return keys;
  }

  static std::shared_ptr<const Structure> connect(const Frame& frame, const Settings& settings) {
    return Pipeline(backend()).structure(shared(frame), settings);
  }

 private slots:
  void matchBruteForceInSkewedCells() {
    for (unsigned seed = 0; seed < 48; ++seed) {
      Random random(seed);
      const Triple<bool> periodic{(seed & 1) == 0, (seed & 2) == 0, (seed & 4) == 0};
      // Some edges of the cell are far shorter than the cutoff.
      const Vec3 size{random.between(0.4, 9), random.between(0.4, 9), random.between(0.4, 9)};
      const Frame inside =
          gas(random, skewedCell(random, size, periodic), 1 + static_cast<int>(random.between(0, 120)));
      Frame unwrapped = inside;
      for (Vec3& position : unwrapped.positions) {
        for (int k = 0; k < 3; ++k)
          position += inside.cell->vectors[k] * (periodic[k] ? std::round(random.between(-3, 3)) : 0);
      }
      const double cutoff = random.between(0.8, 2.2);
      const auto structure = connect(unwrapped, withCutoff(cutoff));
      const std::vector<Edge> expected = bruteForceEdges(*inside.cell, inside.positions, cutoff);
      QCOMPARE(structure->summary().edges, std::ssize(expected));
      QVERIFY2(keysOf(structure->edges()) == keysOf(expected), qPrintable(QString("seed %1").arg(seed)));
      const std::vector<Vec3> wrapped = structure->positions();
      for (std::size_t atom = 0; atom < wrapped.size(); ++atom)
        QVERIFY(norm(wrapped[atom] - inside.positions[atom]) < 1e-11);
    }
  }

  /// The least of these cells put an atom's own images among its neighbours.
  void pairCountsMatchBruteForce() {
    for (unsigned seed = 0; seed < 16; ++seed) {
      Random random(seed);
      const Cell cell = skewedCell(random, random.inCube(0.7, 6), {seed % 2 == 0, true, seed % 3 != 0});
      const Frame frame = gas(random, cell, 1 + 5 * static_cast<int>(seed));
      const PairCounts pairs = backend()->countPairs(cell, frame.positions, 2, 100);
      QCOMPARE(pairs.centres, std::ssize(frame.positions));
      std::array<std::uint64_t, PairCounts::kBins> expected{};
      for (const Edge& e : bruteForceEdges(cell, frame.positions, 2)) {
        const double distance = norm(frame.positions[e.to] - frame.positions[e.from] + cell.offset(e.shift));
        expected.at(static_cast<std::size_t>(distance / 2 * PairCounts::kBins)) += 2;
      }
      QVERIFY2(pairs.counts == expected, qPrintable(QString("seed %1").arg(seed)));
    }
  }

  void pairCutoffsMatchBruteForceWhateverIsRare() {
    for (unsigned seed = 0; seed < 24; ++seed) {
      Random random(seed);
      Frame frame = gas(random, skewedCell(random, random.inCube(3, 9), {seed % 2 == 0, true, seed % 3 != 0}), 200);
      frame.typeTable = {{"1"}, {"2"}, {"3"}, {"4"}};
      for (std::int32_t& type : frame.types)
        type = random.chance(0.9) ? (random.chance(0.6) ? 0 : 1) : (random.chance(0.7) ? 2 : 3);
      Settings settings;
      std::array<std::array<double, 4>, 4> cutoffs{};
      for (int a = 0; a < 4; ++a) {
        for (int b = 0; b <= a; ++b) {
          if (a > 0 && random.chance(0.2)) continue;
          cutoffs[a][b] = cutoffs[b][a] = random.between(0.5, 1) * (a < 2 ? 1 : 2 * a - 1);
          settings.bonds.pairCutoffs.push_back({frame.typeTable[a].name, frame.typeTable[b].name, cutoffs[a][b]});
        }
      }
      std::vector<Edge> expected = bruteForceEdges(*frame.cell, frame.positions, 5);
      std::erase_if(expected, [&](const Edge& e) {
        return norm(frame.positions[e.to] - frame.positions[e.from] + frame.cell->offset(e.shift)) >
               cutoffs[frame.types[e.from]][frame.types[e.to]];
      });
      QVERIFY2(keysOf(connect(frame, settings)->edges()) == keysOf(expected), qPrintable(QString("seed %1").arg(seed)));
    }
  }

  void listedBondsJoinTheNearestImagesInAnyCell() {
    for (unsigned seed = 0; seed < 12; ++seed) {
      Random random(seed);
      const Vec3 tilts = random.inCube(-25, 25);
      const Cell cell{{}, {{9, 0, 0}, {tilts.x, 7, 0}, {tilts.y, tilts.z, 5}}, {true, true, seed % 4 != 0}};
      Frame frame = gas(random, cell, 30);
      for (std::int32_t atom = 1; atom < 30; ++atom) frame.bonds.push_back({atom - 1, atom});
      const std::vector<Edge> edges = connect(frame, {})->edges();
      QCOMPARE(edges.size(), 29U);
      for (const Edge& e : edges) {
        const Vec3 direct = frame.positions[e.to] - frame.positions[e.from];
        double least = kInfinity;
        for (int code = 0; code < 41 * 21 * 5; ++code) {
          const Shift image{code % 41 - 20, code / 41 % 21 - 10, cell.periodic.z ? code / 41 / 21 - 2 : 0};
          least = std::min(least, norm(direct + cell.offset(image)));
        }
        QCOMPARE_CLOSE(norm(direct + cell.offset(e.shift)), least, 1e-8);
      }
    }
  }

  void haveNoCap() {
    Random random(1);
    const auto structure = connect(gas(random, boxCell({1, 1, 1}, {}), 1500), withCutoff(2));
    QCOMPARE(structure->summary().edges, 1500 * 1499 / 2);
    QCOMPARE(structure->coordination(), std::vector<std::int32_t>(1500, 1499));
  }

  void areDecidedInDoublePrecision() {
    const Cell cell = boxCell({4000, 10, 10});
    const auto edgesAt = [&](double x) {
      return connect(frameOf(cell, {{3000, 1, 1}, {x, 1, 1}}), withCutoff(1.5))->summary().edges;
    };
    QCOMPARE(edgesAt(3001.5), 1);
    QCOMPARE(edgesAt(std::nextafter(3001.5, 4000.0)), 0);
  }

  void matchBruteForceAmongSpheresOfEverySize() {
    for (unsigned seed = 0; seed < 8; ++seed) {
      Random random(seed);
      const Triple<bool> periodic{(seed & 1) == 0, (seed & 2) == 0, true};
      Frame frame = gas(random, skewedCell(random, {9, 7, 8}, periodic), 300);
      for (std::size_t atom = 0; atom < frame.atomCount(); ++atom) {
        // Either a power law, or dust and a few boulders.
        const double share = random.between(0.01, 1);
        frame.radii.push_back(seed < 4 ? 0.03 / share : share < 0.03 ? 2.5 + share : share < 0.5 ? 0 : 0.02);
      }
      const double gap = seed % 3 * 0.15;
      std::vector<Edge> expected =
          bruteForceEdges(*frame.cell, frame.positions, 2 * std::ranges::max(frame.radii) + gap);
      std::erase_if(expected, [&](const Edge& edge) {
        const Vec3 d = frame.positions[edge.to] + frame.cell->offset(edge.shift) - frame.positions[edge.from];
        return norm(d) > frame.radii[edge.from] + frame.radii[edge.to] + gap;
      });
      QVERIFY(!expected.empty());
      QVERIFY2(keysOf(connect(frame, {.bonds = {.gap = gap}})->edges()) == keysOf(expected),
               qPrintable(QString("seed %1").arg(seed)));
    }
  }

  void areDecidedWhereSinglePrecisionCannot() {
    // Lone pairs, far from the middle and some across a face; every other one misses by a part in 10⁹.
    constexpr int kPairs = 2000;
    Random random(3);
    std::vector<Vec3> positions;
    for (int pair = 0; pair < kPairs; ++pair) {
      const Vec3 start{10.0 * pair, random.between(0, 3), random.between(0, 9000)};
      const Vec3 direction{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
      positions.insert(positions.end(),
                       {start, start + direction * ((pair % 2 == 0 ? 1.5 - 2e-9 : 1.5 + 2e-9) / norm(direction))});
    }
    const auto coordination =
        connect(frameOf(boxCell({10.0 * kPairs, 50, 9000}), positions), withCutoff(1.5))->coordination();
    for (int atom = 0; atom < 2 * kPairs; ++atom) QCOMPARE(coordination[atom], atom / 2 % 2 == 0 ? 1 : 0);
  }

  void keepTheirPlacesThroughLargeCopies() {
    const Frame frame = crystal(Crystal::Sc, {71, 70, 69}, 1);
    QVERIFY(connect(frame, withCutoff(0.5))->positions() == frame.positions);
  }

  void joinThePiecesOfAHelix() {
    // It leaves the cell along x once a turn, and meets its own start one cell along y.
    constexpr int kTurns = 1500;
    constexpr int kBeads = 4 * kTurns;
    std::vector<Vec3> positions(kBeads);
    for (int bead = 0; bead < kBeads; ++bead) positions[bead] = {bead + 0.5, (bead + 0.5) / 2, 1};
    for (const int missing : {0, 1}) {
      positions.resize(kBeads - missing);
      const NetworkSummary summary =
          connect(frameOf(boxCell({4, kBeads / 2.0, 5}), positions), withCutoff(1.2))->summary();
      QCOMPARE(summary.clusters, 1);
      QCOMPARE(summary.dimensionality, 1 - missing);
      QCOMPARE(summary.wrapMask, missing == 0 ? 3 : 0);
    }
  }

  void areFoundInAHugeEmptyBox() {
    // Two crystals, across the corner of a box so large that the bins' numbers fold.
    Frame frame = crystal(Crystal::Sc, {20, 20, 20}, 1);
    std::vector<Vec3> positions;
    for (const Vec3& r : frame.positions)
      positions.insert(positions.end(), {r - Vec3{10, 10, 10}, r + Vec3{4e8, 5e8, 6e8}});
    frame = frameOf(boxCell({1e9, 1e9, 1e9}), positions);
    for (const Settings& settings : {withCutoff(1.2), Settings{}}) {
      const NetworkSummary summary = connect(frame, settings)->summary();
      QCOMPARE(summary.edges, 2 * 3 * 19 * 20 * 20);
      QCOMPARE(summary.clusters, 2);
    }
  }

  void areRefusedWhereTheyWouldNotFit() {
    const Frame frame = crystal(Crystal::Sc, {100, 100, 100}, 1);
    if (backend()->name() == "cuda") {
      QVERIFY_THROWS_EXCEPTION(DeviceMemoryError, connect(frame, withCutoff(80)));
    } else {
      QVERIFY_THROWS_EXCEPTION(LimitError, connect(frame, withCutoff(80)));
    }
    QVERIFY_THROWS_EXCEPTION(LimitError, connect(frame, withCutoff(1e300)));
    QVERIFY_THROWS_EXCEPTION(UsageError, connect(frame, withCutoff(0)));
    QVERIFY_THROWS_EXCEPTION(InputError,
                             connect(frameOf(boxCell({5, 5, 5}), {{1, 1, 1}, {1e300, 1, 1}}), withCutoff(1)));
  }

  void clustersRunBySizeThenId() {
    Frame frame =
        frameOf(boxCell({50, 5, 5}),
                {{1, 1, 1}, {10, 1, 1}, {11, 1, 1}, {20, 1, 1}, {21, 1, 1}, {22, 1, 1}, {30, 1, 1}, {31, 1, 1}});
    frame.ids = {1, 50, 60, 70, 80, 90, 99, 7};
    const Structure::Clusters clusters = connect(frame, withCutoff(1.1))->clusters();
    QCOMPARE(clusters.labels, (std::vector<std::int32_t>{4, 3, 3, 1, 1, 1, 2, 2}));
    QCOMPARE(clusters.info.front().atoms, 3);
  }
};

MEANDER_SUITE(NeighboursTest);

}  // namespace meander::test

#include "neighbours_test.moc"
