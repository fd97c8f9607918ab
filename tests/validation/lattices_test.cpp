#include "core/analysis/atoms/tables.hpp"
#include "tests/validation/harness.hpp"

namespace meander::test {

class LatticesTest : public QObject {
  Q_OBJECT

  static constexpr double kEdge = 4.078;

 private slots:
  void initTestCase_data() {
    QTest::addColumn<int>("kind");
    QTest::addColumn<double>("conductance");  // The conductivity times the cell edge.
    QTest::addColumn<double>("zigzag");
    QTest::addColumn<int>("neighbours");
    QTest::newRow("sc") << static_cast<int>(Crystal::Sc) << 1.0 << 1.0 << 6;
    QTest::newRow("bcc") << static_cast<int>(Crystal::Bcc) << 2.0 << std::sqrt(3.0) << 8;
    QTest::newRow("fcc") << static_cast<int>(Crystal::Fcc) << 4.0 << std::sqrt(2.0) << 12;
    QTest::newRow("diamond") << static_cast<int>(Crystal::Diamond) << 1.0 << std::sqrt(3.0) << 4;
  }

  void haveTheirAnalyticValues() {
    QFETCH_GLOBAL(int, kind);
    QFETCH_GLOBAL(double, conductance);
    QFETCH_GLOBAL(double, zigzag);
    QFETCH_GLOBAL(int, neighbours);
    const std::vector<Row> rows =
        allRows(crystal(Crystal(kind), {5, 6, 7}, kEdge), withCutoff(nearestNeighbourCutoff(Crystal(kind), kEdge)));
    QCOMPARE(rows.size(), 6U);
    for (const Row& row : rows) {
      QCOMPARE(2 * *row.edges, neighbours * *row.atoms);
      QCOMPARE(*row.clusters, 1);
      QCOMPARE(*row.dimensionality, 3);
      QCOMPARE(*row.iterations, 0);
      QVERIFY(*row.converged);
      QCOMPARE_CLOSE(*row.conductivity, conductance / kEdge, 1e-12);
      QCOMPARE_CLOSE(*row.tauFactor, 1, 1e-12);
      QCOMPARE_CLOSE(*row.tauConnected, 1, 1e-12);
      if (row.which.boundary == Boundary::Periodic) {
        QVERIFY(!row.tauGeodesic && !row.tauGradient && !row.tauShortest && !row.tauFlux && !row.length);
        continue;
      }
      QCOMPARE_CLOSE(*row.tauGeodesic, zigzag, 1e-12);
      QCOMPARE_CLOSE(*row.tauShortest, zigzag, 1e-12);
      QCOMPARE_CLOSE(*row.tauGradient, zigzag, 1e-12);
      QCOMPARE_CLOSE(*row.tauFlux, 1, 1e-12);
    }
  }

  void haveUniformFields() {
    QFETCH_GLOBAL(int, kind);
    QFETCH_GLOBAL(double, conductance);
    const Frame frame = crystal(Crystal(kind), {3, 4, 3}, kEdge);
    const auto solution = solve(frame, withCutoff(nearestNeighbourCutoff(Crystal(kind), kEdge)), kPeriodicY);
    const std::vector<double> gradient = solution->read(Field::Gradient);
    const std::vector<double> flux = solution->read(Field::Flux);
    const double field = 1 / (4 * kEdge);
    const double volumePerAtom = frame.cell->volume() / static_cast<double>(frame.atomCount());
    for (std::size_t k = 0; k < gradient.size(); ++k) {
      const double along = k % 3 == 1 ? field : 0;
      QVERIFY(std::abs(gradient[k] - along) < 1e-13);
      QVERIFY(std::abs(flux[k] + conductance / kEdge * along * volumePerAtom) < 1e-12);
    }
  }

  void findTheirCutoffInAnyUnit() {
    QFETCH_GLOBAL(int, kind);
    QFETCH_GLOBAL(int, neighbours);
    for (const double edge : {kEdge, 4e-10, 3e4}) {
      for (const int cells : {1, 6}) {
        const Row row = solveRow(crystal(Crystal(kind), {cells, cells, cells}, edge), {}, kPeriodicY);
        QCOMPARE(2 * *row.edges, neighbours * *row.atoms);
        QCOMPARE_CLOSE(*row.tauFactor, 1, 1e-12);
        QVERIFY(mentions(row.notices, "first minimum of g(r)"));
        QVERIFY(!mentions(row.notices, "inside a peak"));
      }
    }
  }
};

MEANDER_SUITE(LatticesTest);

}  // namespace meander::test

#include "lattices_test.moc"
