#include "tests/unit/io/files.hpp"

namespace meander::test {

/// The values in tests/data/formats, worked out from each format's description.
class FormatsTest : public QObject {
  Q_OBJECT

  using Ids = std::vector<std::int64_t>;
  using Bonds = std::vector<std::array<std::int32_t, 2>>;

 private slots:
  void dumpHeadersChangeFromFrameToFrame() {
    const auto frames = readBytes(sampleBytes("tilted.dump"));
    QCOMPARE(frames.size(), 3);
    const Frame& tilted = *frames[0];
    QCOMPARE(tilted.cell, (Cell{{1, 0, 2}, {{10, 0, 0}, {-2, 8, 0}, {1, 1, 6}}, {true, false, true}}));
    QCOMPARE(tilted.positions, (std::vector<Vec3>{{5.5, 4.5, 5}, {1, 0, 2}, {10.5, 2, 2}}));
    QCOMPARE(tilted.ids, (Ids{30, 10, 20}));
    QCOMPARE(tilted.typeTable, (std::vector<AtomType>{{"2", "Ni"}, {"10", "Cu"}}));
    QCOMPARE(tilted.radii, (std::vector{0.25, 0.75, 0.5}));
    QCOMPARE(tilted.time, 0.5);
    QCOMPARE(tilted.columnNames.size(), 9);
    QCOMPARE(tilted.extras.columns.size(), 1);
    QCOMPARE(tilted.extras.find("c_pe[1]")->number(1), -4.5);

    QCOMPARE(frames[1]->atomCount(), 0);
    QCOMPARE(frames[1]->cell->periodic, (Triple<bool>{true, true, true}));
    QVERIFY_CONTAINS(sentences(frames[1]->notices), "no boundary flags");

    const Frame& general = *frames[2];
    QCOMPARE(general.positions, (std::vector<Vec3>{{1, 5.5, 1}, {3, 1.25, 2.25}}));
    QCOMPARE(general.ids, (Ids{1, 2}));
    QCOMPARE(general.typeTable, (std::vector<AtomType>{{"Na", "Na"}, {"OW", "O"}}));
    QCOMPARE(std::get<Labels>(general.extras.find("note")->values)[1], "dry");
    QCOMPARE(general.timestep, 300);
    QCOMPARE(general.lengthUnit, "m");
  }

  void dataFileWithLabelsMassesAndBonds() {
    const FramePointer frame = readBytes(sampleBytes("labelled.data")).at(0);
    QCOMPARE(frame->cell, (Cell{{0, -1, 0}, {{10, 0, 0}, {1, 10, 0}, {2, 0.5, 8}}, {true, true, true}}));
    QCOMPARE(frame->typeTable, (std::vector<AtomType>{{"1", "O", "ow"}, {"2", "H", "hw"}, {"3", "Na", "Na"}}));
    QCOMPARE(typesOf(*frame), "1 2 2 3");
    QCOMPARE(frame->positions[1], (Vec3{2.25, 2.5, 3.5}));
    QCOMPARE(frame->bonds, (Bonds{{0, 1}, {0, 2}}));
    QCOMPARE(frame->extras.find("q")->number(0), -0.8);
    QCOMPARE(frame->extras.find("mass")->number(2), 1.008);
    QCOMPARE(frame->timestep, 40);
    QCOMPARE(frame->lengthUnit, "Å");
  }

  void dataFileOfGrainsInAGeneralCell() {
    const FramePointer frame = readBytes(sampleBytes("grains.data")).at(0);
    QCOMPARE(frame->cell->vectors.y, (Vec3{0.001, 0.002, 0}));
    QCOMPARE(frame->cell->origin, (Vec3{-0.001, 0, 0}));
    QCOMPARE(frame->radii, (std::vector{0.0001, 0.0002}));
  }

  void xyzChangesItsKindFromFrameToFrame() {
    const auto frames = readBytes(sampleBytes("mixed.xyz"));
    QCOMPARE(frames.size(), 3);
    QCOMPARE(frames[0]->cell, (Cell{{1, 1, 1}, {{0, 4, 0}, {5, 0, 0}, {0, 1, 6}}, {true, false, true}}));
    QCOMPARE(frames[0]->ids, (Ids{8, 4}));
    QCOMPARE(frames[0]->extras.find("force[3]")->number(0), 0.75);
    QCOMPARE(std::get<Labels>(frames[0]->extras.find("tag")->values)[0], "top layer");
    QCOMPARE(frames[0]->time, 2.5);

    QVERIFY(!frames[1]->cell);
    QCOMPARE(frames[1]->timestep, 50);
    QCOMPARE(frames[1]->typeTable, (std::vector<AtomType>{{"1", ""}, {"2", ""}}));

    QCOMPARE(typesOf(*frames[2], &AtomType::element), "C N");
    QCOMPARE(frames[2]->cell, (Cell{{0, 0, 1.5}, {{3, 0, 0}, {0, 3, 0}, {0, 0, 2}}, {true, true, false}}));
  }

  void poscarScaledToAVolume() {
    const auto frames = readBytes(sampleBytes("selective.POSCAR"));
    QCOMPARE(frames.size(), 1);
    QCOMPARE_CLOSE(frames[0]->cell->volume(), 64, 1e-14);
    QVERIFY(near(frames[0]->positions[2], {0, 1, 2}));
    QCOMPARE(typesOf(*frames[0], &AtomType::element), "Na Cl Cl");
  }

  void xdatcarKeepsOrChangesItsCell() {
    const auto trajectory = openBytes(sampleBytes("breathing.XDATCAR"));
    QCOMPARE(trajectory->frameCount(), 3);
    QCOMPARE(trajectory->read(2)->positions[0], (Vec3{2, 0, 0}));
    QCOMPARE(trajectory->read(1)->positions[0], (Vec3{1, 0, 0}));
    QCOMPARE(trajectory->read(1)->timestep, 2);
  }

  void groIsCutByPosition() {
    const auto frames = readBytes(sampleBytes("water.gro"));
    QCOMPARE(frames.size(), 2);
    QCOMPARE(frames[0]->positions[0], (Vec3{0.125, -100.25, 1.5}));
    QCOMPARE(frames[0]->cell->vectors, (Triple<Vec3>{{2, 0, 0}, {0.5, 3, 0}, {0.25, 0.75, 4}}));
    QCOMPARE(frames[0]->extras.find("vy")->number(0), -0.2);
    QCOMPARE(typesOf(*frames[0], &AtomType::element), "O H Na");
    QCOMPARE(frames[0]->timestep, 750);
    QCOMPARE(frames[0]->lengthUnit, "nm");
    QCOMPARE(frames[1]->positions[0], (Vec3{0.12345, 0.5, 1}));
    QCOMPARE(typesOf(*frames[1], &AtomType::element), "C");
  }

  void pdbExpandsAtomsAndBonds() {
    const auto frames = readBytes(sampleBytes("models.pdb"));
    QCOMPARE(frames.size(), 2);
    QCOMPARE(typesOf(*frames[0]), "Fe O O");
    QVERIFY(near(frames[0]->positions[2], {9, 10, 11}));
    QCOMPARE(frames[0]->bonds, (Bonds{{0, 1}, {0, 2}}));
    QVERIFY_CONTAINS(sentences(frames[0]->notices), "Warning: Partly occupied");

    QVERIFY(!frames[1]->cell);
    QCOMPARE(typesOf(*frames[1]), "C N O");
    QCOMPARE(frames[1]->positions[1], (Vec3{-100, -200, -300}));
  }

  void cifExpandsEachBlock() {
    const auto frames = readBytes(sampleBytes("salt.cif"));
    QCOMPARE(frames.size(), 2);
    QCOMPARE(typesOf(*frames[0]), "Na Cl Na Cl Na Cl Na Cl");
    QCOMPARE_CLOSE(frames[0]->cell->volume(), 5.64 * 5.64 * 5.64, 1e-14);
    QCOMPARE(typesOf(*frames[1]), "Fe Fe");
    QVERIFY(near(frames[1]->positions[1], {3, 3, 4.5}));
  }

  void tablesKeepTextAsText() {
    const FramePointer frame = readBytes(sampleBytes("beads.csv")).at(0);
    QCOMPARE(typesOf(*frame), "big, \"round\" =1+1 =1+1");
    QCOMPARE(frame->positions[1], (Vec3{-1.25, 0.5, 0.001}));
    QCOMPARE(frame->radii, (std::vector{0.75, 0.25, 0.25}));
    QCOMPARE(std::get<Labels>(frame->extras.find("note")->values)[2], "a, b");
    QVERIFY(!frame->cell);
  }

  void tablesFromAEuropeanSpreadsheet() {
    const FramePointer frame = readBytes(sampleBytes("beads-european.csv")).at(0);
    QCOMPARE(frame->positions, (std::vector<Vec3>{{1.5, 2.5, 3.5}, {-1.25, 0.5, 0.001}}));
    QCOMPARE(frame->lengthUnit, "µm");
    QVERIFY(std::isnan(frame->extras.find("Charge")->number(1)));
    QVERIFY_CONTAINS(sentences(frame->notices), "decimal marks");
  }

  void numbersAsOtherProgramsWriteThem() {
    const FramePointer frame = readBytes("2\n\nC 1.5D+01 +2.5d-1 1.25-101\nC .5 5. 1e-400\n").at(0);
    QCOMPARE(frame->positions, (std::vector<Vec3>{{15, 0.25, 1.25e-101}, {0.5, 5, 0}}));
    const FramePointer table =
        readBytes("# id type x (nm) y (nm) z (nm)\n9007199254740993 2.0 0 0 0\n1e3 2 1 1 1\n").at(0);
    QCOMPARE(table->ids, (Ids{9007199254740993, 1000}));
    QCOMPARE(typesOf(*table), "2 2");
    QCOMPARE(table->lengthUnit, "nm");
  }
};

MEANDER_SUITE(FormatsTest);

}  // namespace meander::test

#include "formats_test.moc"
