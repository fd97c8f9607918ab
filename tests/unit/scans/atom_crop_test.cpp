#include <numbers>

#include "tests/unit/scans/scans.hpp"

namespace meander::test {

class AtomCropTest : public QObject {
  Q_OBJECT

 private slots:
  void aCropGivesTheRowsOfTheAtomsCutOut() {
    Random random(1);
    Frame whole = gas(random, boxCell({12, 10, 10}), 2400);
    Frame cut = filtered(whole, [](const Vec3& r) { return r.x >= 2 && r.x < 9 && r.z >= 4; });
    cut.cell = Cell{{2, 0, 4}, {{7, 0, 0}, {0, 10, 0}, {0, 0, 6}}, {false, true, false}};
    // Unwrapped coordinates are cropped where they lie in the cell.
    for (Vec3& r : whole.positions)
      r += whole.cell->offset({random.chance(0.5) ? -1 : 2, 1, random.chance(0.5) ? 0 : 1});
    const std::vector<Row> expected = analyzerOf(cut, {{"cutoff", "1"}})->rows({});
    const auto analyzer = analyzerOf(whole, {{"cutoff", "1"}, {"crop", "2:9,-5:50,4:"}});
    const std::vector<Row> rows = analyzer->rows({});
    QCOMPARE(rows.size(), 4);
    for (std::size_t k = 0; k < rows.size(); ++k) {
      QCOMPARE(rows[k].edges, expected[k].edges);
      QCOMPARE_CLOSE(rows[k].conductivity.value(), expected[k].conductivity.value(), 1e-6);
    }
    QVERIFY_SAYS(QString::fromStdString(analyzer->methods({}, {})), "cropped to 2 ≤ x < 9, -5 ≤ y < 50 and 4 ≤ z");
    QVERIFY_SAYS(refusalOf(whole, {{"crop", "20:30,:,:"}}), "runs from 0 to 12 along x");
  }

  void inASkewedCellTheRangesAreHeights() {
    Random random(2);
    const Frame frame = gas(random, skewedCell(random, {10, 10, 10}), 500);
    const Cell& cell = *frame.cell;
    const Vec3 up = cross(cell.vectors.y, cell.vectors.z) / norm(cross(cell.vectors.y, cell.vectors.z));
    const double middle = dot(cell.origin + cell.vectors.x * 0.5, up);
    const auto sample =
        analyzerOf(frame, {{"crop", QString(":%1,:,:").arg(middle, 0, 'g', 17).toStdString()}})->sample();
    QCOMPARE(sample->nodeCount(), std::ranges::count_if(frame.positions, [&](auto& r) { return dot(r, up) < middle; }));
    QCOMPARE_CLOSE(sample->cell().volume(), cell.volume() / 2, 1e-12);
  }

  void aFilesBondAcrossACutFaceIsDropped() {
    // A chain that closes through the periodic face. The crop keeps all its atoms.
    Frame ring = crystal(Crystal::Sc, {10, 1, 1}, 1);
    for (int k = 0; k < 9; ++k) ring.bonds.push_back({k, k + 1});
    ring.bonds.push_back({0, 9});
    QCOMPARE(firstRow(ring, {{"bonds", "file"}}).edges, 10);
    QCOMPARE(firstRow(ring, {{"bonds", "file"}, {"crop", "0.01:,:,:"}}).edges, 9);
  }

  void spheresThatReachIntoTheCropAreSolid() {
    // Two centres lie outside the box: one beside it, and one whose periodic copy does. Each leaves a cap in it.
    const Frame frame = frameOf(boxCell({20, 10, 10}), {{9, 5, 5}, {18.5, 5, 5}, {4, 5, 5}});
    const auto cap = [](double height) { return std::numbers::pi * height * height * (3 * 2 - height) / 3; };
    const Flags flags{{"phase", "pores"}, {"radius", "2"}, {"probe", "0"}, {"voxel", "0.2"}, {"axis", "y"}};
    for (const bool holdsOne : {true, false}) {
      Flags all = flags;
      all.emplace_back("crop", "0:8,:,:");
      if (!holdsOne) all.emplace_back("where", "x > 5");
      const Row row = firstRow(frame, all);
      QCOMPARE(row.atoms, holdsOne ? 1 : 0);
      QCOMPARE_CLOSE((1 - row.porosity.value()) * 800, cap(1) + cap(0.5) + (holdsOne ? cap(4) : 0), 0.01);
    }
  }
};

MEANDER_SUITE(AtomCropTest);

}  // namespace meander::test

#include "atom_crop_test.moc"
