#include <fmt/format.h>
#include <unistd.h>

#include "core/output/atom_files.hpp"
#include "tests/unit/io/files.hpp"

namespace meander::test {

class TextTest : public QObject {
  Q_OBJECT

  using Points = std::vector<Vec3>;
  static Points pointsOf(const std::string& bytes, std::size_t frame = 0) {
    return readBytes(bytes).at(frame)->positions;
  }
  static std::string refusalOf(const std::string& bytes) {
    return errorOf([&] { readBytes(bytes); });
  }

 private slots:
  void vaspNumbersMayTouch() {
    const std::string header = "1 2 3\n1\n4 0 0\n-4.000000-4.000000 0\n0 0 4\nLi\n1\nDirect configuration= 1\n";
    const std::string bytes = header + "0.5 0 0\n" + header + " -0.25000000-0.50000000-0.75000000\n";
    QCOMPARE(pointsOf(bytes), (Points{{2, 0, 0}}));
    QCOMPARE(pointsOf(bytes, 1), (Points{{1, 2, -3}}));
  }

  void aPoscarMayHoldMoreThanItNeeds() {
    const std::string bytes =
        "Si1 O1 300\n2.0 1.0\n2 0 0 7\n0 2 0 7\n0 0 2 7\n1 1\nDirect\n0 0 0 1 Si\n.5 .5 .25 2 O\n";
    const FramePointer frame = readBytes(bytes).at(0);
    QCOMPARE(frame->positions, (Points{{0, 0, 0}, {2, 2, 1}}));
    QCOMPARE(typesOf(*frame), "Si O");
  }

  void textMayFollowAnXyzFrame() {
    const std::string frame = "2\n\nC 0 0 0\nC 1 2 3\n";
    const auto trajectory = openBytes(frame + "Total energy is -3.5 eV\n" + frame + "\nEND\n");
    QCOMPARE(trajectory->frameCount(), 2);
    QCOMPARE(trajectory->read(1)->positions, (Points{{0, 0, 0}, {1, 2, 3}}));
    QCOMPARE(sentences(trajectory->notices()), "");
    QCOMPARE(readBytes(frame + "VEC1 4 0 0\nVEC2 0 5 0\nVEC3 0 0 6\n").at(0)->cell->volume(), 120);
    QVERIFY_CONTAINS(sentences([&] {
                       const auto damaged = openBytes(frame + "x" + frame + frame);
                       damaged->frameCount();
                       return damaged->notices();
                     }()),
                     "damaged");
  }

  void repeatedIdsOfAnXyzFileAreKeptAside() {
    const FramePointer frame = readBytes("2\nProperties=species:S:1:pos:R:3:id:I:1\nC 0 0 0 7\nC 2 0 0 7\n").at(0);
    QCOMPARE(frame->ids, (std::vector<std::int64_t>{1, 2}));
    QCOMPARE(frame->extras.find("file_id")->number(1), 7);
  }

  void aDataFilesTitleKeepsItsUnitsAmongOtherBlanks() {
    const FramePointer frame = readBytes("units\u00A0=\u00A0nano\n1 atoms\n1 atom types\n\nAtoms\n\n1 1 0 0 0\n").at(0);
    QCOMPARE(frame->lengthUnit, "nm");
  }

  void anExportedXyzFileFlagsItsGaps() {
    Table atoms;
    for (const char* name : {"x", "y", "z"}) atoms.columns.push_back({name, std::vector<double>{1, 2}});
    atoms.columns.push_back({"flux", std::vector<double>{0.5, NAN}});
    const ScratchFile file("", "atoms.xyz");
    saveAtoms(file.path(), atoms, {}, {});
    QVERIFY_CONTAINS(fileBytes(file.path()), ":flux:R:1:flux_missing:I:1\n1 1 1 0.5 0\n2 2 2 0 1\n");
    const FramePointer frame = openTrajectory(file.path())->read(0);
    QCOMPARE(frame->extras.find("flux")->number(0), 0.5);
    QVERIFY(std::isnan(frame->extras.find("flux")->number(1)));
  }

  void readsYadesExports() {
    for (const char* bytes :
         {"#format x_y_z_r\n1\t2\t3\t0.5\n", "#format id_x_y_z_r_matId\n# x y z\n9\t1\t2\t3\t0.5\t0\n",
          "#format x_y_z_r_attrs\n1\t2\t3\t0.5\t7\t8\n"}) {
      QCOMPARE(pointsOf(bytes), (Points{{1, 2, 3}}));
      QCOMPARE(readBytes(bytes).at(0)->radii, std::vector{0.5});
    }
  }

  void thousandsSeparatorsAreNoDecimalMarks() {
    QCOMPARE(pointsOf("x,y,z\n150,\"1,198\",7\n"), (Points{{150, 1198, 7}}));
    for (const char* bytes : {"x\ty\tz\n1,234.5\t2,000\t0.5\n", "x;y;z\n1.234,5;2.000;0,5\n",
                              "x;y;z\n1 234,5;2 000;0,5\n", "x;y;z\n1'234.5;2'000;0.5\n"})
      QCOMPARE(pointsOf(bytes), (Points{{1234.5, 2000, 0.5}}));
    QCOMPARE(pointsOf("x;y;z\n1,125;2,000;3,500\n"), (Points{{1.125, 2, 3.5}}));
    for (const char* bytes : {"x\ty\tz\n150\t1,198\t7\n", "x;y;z\n150;1.198;7\n", "x,y,z\n0.5,\"1,198\",7\n"})
      QVERIFY_CONTAINS(refusalOf(bytes), "thousands separator");
  }

  void aRowOfTotalsIsNoParticle() {
    QCOMPARE(pointsOf("type,x,y,z\nA,1,2,3\nA,2,3,4\n,,,\nTotal,3,5,7\nMean,1.5,2.5,3.5\n").size(), 2);
    QCOMPARE(pointsOf("x y z\n1 2 3\n2 3 4\n3 4 5\n4 5 6\n5 6 7\nTotal: 5\n").size(), 5);
  }

  void aTableMayBeFlat() {
    QCOMPARE(pointsOf("X (mm),Y (mm),radius\n1,2,0.5\n3,4,0.5\n"), (Points{{1, 2, 0}, {3, 4, 0}}));
    QVERIFY_CONTAINS(refusalOf("x,y,height\n1,2,3\n"), "no coordinates");
  }

  void aDumpThatStopsInsideItsLastNumberIsCutOff() {
    std::string bytes =
        "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n10\nITEM: BOX BOUNDS pp pp pp\n0 10\n0 1\n0 1\nITEM: ATOMS x y z "
        "radius";
    for (int k = 0; k < 10; ++k) bytes += fmt::format("\n{} 0 0 5.5e-05", k);
    QCOMPARE(readBytes(bytes).at(0)->radii.back(), 5.5e-05);
    for (std::size_t lost = 1; lost < 7; ++lost) {
      const std::string cut = bytes.substr(0, bytes.size() - lost);
      QVERIFY_CONTAINS(refusalOf(cut), "cut off");
      QCOMPARE(openBytes(fmt::format("{}\n{}", bytes, cut))->frameCount(), 1);
    }
  }

  void readsUtf16InEitherByteOrder() {
    std::string little;
    std::string big;
    for (const char16_t unit : std::u16string(u"\uFEFFx (µm)\ty\tz\r\n1\t2\t3\r\n")) {
      little += {static_cast<char>(unit & 255), static_cast<char>(unit >> 8)};
      big += {static_cast<char>(unit >> 8), static_cast<char>(unit & 255)};
    }
    for (const std::string& bytes : {little, big, compressed(little, "gzip")}) {
      QCOMPARE(pointsOf(bytes), (Points{{1, 2, 3}}));
      QCOMPARE(readBytes(bytes).at(0)->lengthUnit, "µm");
    }
  }

  void aPipeCanBeOpenedTwice() {
    std::array<int, 2> ends{};
    QCOMPARE(pipe(ends.data()), 0);
    const std::string bytes = compressed("x y z\n1 2 3\n", "gzip");
    QCOMPARE(write(ends[1], bytes.data(), bytes.size()), std::ssize(bytes));
    close(ends[1]);
    for (int time = 0; time < 2; ++time)
      QCOMPARE(openTrajectory(fmt::format("/dev/fd/{}", ends[0]))->read(0)->positions, (Points{{1, 2, 3}}));
    close(ends[0]);
  }

  void whatIsNoTextIsCalledByName() {
    QVERIFY_CONTAINS(refusalOf("{\"points\": [\n1, 2, 3,\n4, 5, 6,\n7, 8, 9]}\n"), "found JSON");
    QVERIFY_CONTAINS(refusalOf("[[0, 1, 2, 3, 4],\n[0, 1, 2, 3, 4]]\n"), "found JSON");
    QVERIFY_CONTAINS(refusalOf("\x89\x01\x02\xf0\xf1\x03"), "found binary data");
  }

  void groRowsMayLackVelocitiesAndBoxNumbersMayTouch() {
    const FramePointer frame = readBytes(
                                   "title\n2\n    1SOL     OW    1   0.100   0.200   0.300  1.0000  2.0000  3.0000\n"
                                   "    2SOL     OW    2   0.400   0.500   0.600\n4000.000005000.00000   6.00000\n")
                                   .at(0);
    QCOMPARE(frame->positions[1], (Vec3{0.4, 0.5, 0.6}));
    QVERIFY(std::isnan(frame->extras.find("vx")->number(1)));
    QCOMPARE(frame->cell->vectors.y.y, 5000);
    const std::string overflowing =
        "title\n1\n    1SOL     OW    1   0.100   0.200   0.300\n40000.0000050000.000007.00000\n";
    QCOMPARE(readBytes(overflowing).at(0)->cell->vectors, (Triple<Vec3>{{40000, 0, 0}, {0, 50000, 0}, {0, 0, 7}}));
  }

  void oldVaspFilesGiveTheirSpeciesAndFrames() {
    const std::string cell = "title\n1\n4 0 0\n0 4 0\n0 0 4\n";
    QCOMPARE(typesOf(*readBytes(cell + "1 1\nDirect\n0 0 0 Fe\n0.5 0 0 O\n").at(0)), "Fe O");
    QCOMPARE(typesOf(*readBytes(cell + "1 1\nSelective\nDirect\n0 0 0 F F F\n0.5 0 0 T T F\n").at(0)), "1 2");
    const auto frames = readBytes(cell + "Li O\n1 1\n \n0 0 0\n0.5 0 0\n \n0 0 0\n0.25 0 0\n");
    QCOMPARE(frames.size(), 2);
    QCOMPARE(frames[1]->positions[1], (Vec3{1, 0, 0}));
  }

  void aCifSiteMayNameAMixtureOrAGroup() {
    const FramePointer frame =
        readBytes(
            "data_a\n_cell_length_a 9\n_cell_length_b 9\n_cell_length_c "
            "9\nloop_\n_atom_site_label\n_atom_site_type_symbol\n"
            "_atom_site_fract_x\n_atom_site_fract_y\n_atom_site_fract_z\nM1 '0.29(3)Ta + 0.56(4)Mg + 0.15Zr' 0 0 0\n"
            "N1 'NH3' 0.5 0 0\n")
            .at(0);
    QCOMPARE(typesOf(*frame, &AtomType::element), "Mg N");
  }
};

MEANDER_SUITE(TextTest);

}  // namespace meander::test

#include "text_test.moc"
