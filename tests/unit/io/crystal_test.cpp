#include <fmt/format.h>

#include "tests/unit/io/files.hpp"

namespace meander::test {

class CrystalTest : public QObject {
  Q_OBJECT

  static std::string cif(const std::string& items, const std::string& sites = "Si1 0.11 0.23 0.37\n",
                         const std::array<double, 3>& angles = {90, 90, 90}) {
    return fmt::format(
        "data_x\n{}\n_cell_length_a 20\n_cell_length_b 20\n_cell_length_c 20\n_cell_angle_alpha {}\n"
        "_cell_angle_beta {}\n_cell_angle_gamma {}\nloop_\n_atom_site_label\n_atom_site_fract_x\n_atom_site_fract_y\n"
        "_atom_site_fract_z\n{}",
        items, angles[0], angles[1], angles[2], sites);
  }
  static std::string named(const std::string& symbol) { return "_symmetry_space_group_name_H-M '" + symbol + "'\n"; }
  static std::vector<Vec3> positionsOf(const std::string& bytes) { return readBytes(bytes).at(0)->positions; }

  static std::string pdbCell(double a) {
    return fmt::format("CRYST1{:9.3f}   10.000   10.000  90.00  90.00  90.00 P 1           1\n", a);
  }
  static std::string pdbModel() {
    return "MODEL        1\n"
           "HETATM    1  C1  POL A   1       1.000   5.000   5.000  1.00  0.00           C\n"
           "HETATM    2  C2  POL A   1       2.500   5.000   5.000  1.00  0.00           C\n"
           "ENDMDL\n";
  }

 private slots:
  void aSlipInAnItemThatIsNotNeededCostsNothing() {
    const std::vector<Vec3> clean = positionsOf(cif(named("P -1")));
    QCOMPARE(clean.size(), 2);
    for (const std::string slip :
         {"_citation_author_name 'A. One',", "_chemical_name_common two words", "_journal_year",
          "loop_\n_citation_id\n_citation_year\n1 2001\n2", "_publ_author_name M\xfcller", "_exptl_vector [0 0 1]",
          "_symmetry_cell_setting 'open", "_publ_remark\n;\n_cell_length_a 3 Å\n;"}) {
      QCOMPARE(positionsOf(cif(slip + "\n" + named("P -1"))), clean);
      QCOMPARE(positionsOf(cif(named("P -1")) + slip), clean);
    }
    for (const char* header : {"data_my crystal", "data_α", "", "From a paper\ndata_x"})
      QCOMPARE(positionsOf(replaced(cif(named("P -1")), "data_x", header)), clean);
    QCOMPARE(positionsOf(cif(named("P \u22121"), "Si1\u2032\u00A00.11 0.23 0.37\nO1 ? ? ?\n")), clean);
  }

  void aSlipInANeededItemNamesItsLine() {
    const std::string bytes = cif("_journal_name two words");
    QVERIFY_CONTAINS(errorOf([&] { readBytes(replaced(bytes, "_b 20", "_b '20")); }), "line 4: not valid CIF");
    QVERIFY_CONTAINS(errorOf([&] { readBytes(replaced(bytes, "_cell_length_a", "cell_length_a")); }), "not valid CIF");
  }

  void takesTheOriginThatTheFileChooses() {
    // The site 0,0,0 of the diamond group has 8 images about the first origin, and 16 about the second.
    const std::vector<std::pair<std::string, std::size_t>> cases{
        {named("F d -3 m") + "_space_group_IT_coordinate_system_code 1", 8},
        {named("F d -3 m") + "_symmetry_space_group_setting 1", 8},
        {"_space_group_IT_number 227\n_space_group.IT_coordinate_system_code 2", 16},
        {named("F d -3 m S"), 8},
        {named("F d 3 m Z"), 16},
        {named("Fd-3m (origin choice 1)"), 8},
        {named("F 41/d -3 2/m :1"), 8}};
    for (const auto& [items, count] : cases) {
      const FramePointer frame = readBytes(cif(items, "Si1 0 0 0\n")).at(0);
      QCOMPARE(frame->atomCount(), count);
      QVERIFY(sentences(frame->notices).find("Warning") == std::string::npos);
    }
  }

  void aFullSymbolIsItsShortOne() {
    const std::vector<std::pair<std::string, std::string>> symbols{
        {"P 21/n 21/m 21/a", "P n m a"},  {"F 4/m -3 2/m", "F m -3 m"},     {"P 63/m 2/m 2/c", "P 63/m m c"},
        {"R -3 2/c", "R -3 c"},           {"P -3 1 2/m", "P -3 1 m"},       {"P 21/a -3", "P a -3"},
        {"P4_2/m2_1/n2/m", "P 42/m n m"}, {"I 41/a 2/m 2/d", "I 41/a m d"}, {"P2(1)/c", "P 1 21/c 1"},
        {"C 2/m 2/c 21/e", "C m c a"},    {"R -3 m HR", "R -3 m"}};
    for (const auto& [full, usual] : symbols) QCOMPARE(positionsOf(cif(named(full))), positionsOf(cif(named(usual))));
    QVERIFY_CONTAINS(errorOf([] { readBytes(cif(named("C 21/c"))); }), "expected a space group");
  }

  void theCellOrTheCodeTellsTheAxes() {
    QCOMPARE(positionsOf(cif("_space_group_IT_number 166", "Bi1 0.234 0.234 0.234\n", {57, 57, 57})).size(), 2);
    QCOMPARE(positionsOf(cif("_space_group_IT_number 166", "Bi1 0 0 0.234\n", {90, 90, 120})).size(), 6);
    const auto alongC = [](const std::string& items) {
      return positionsOf(cif(items, "C1 .1 .2 .3\n", {90, 90, 105}));
    };
    QCOMPARE(alongC(named("P 21/n")), alongC(named("P 1 1 21/n")));
    QCOMPARE(alongC("_space_group_IT_number 14"), alongC(named("P 1 1 21/a")));
    QCOMPARE(positionsOf(cif("_space_group_IT_number 62\n_space_group_IT_coordinate_system_code cab")),
             positionsOf(cif(named("P b n m"))));
  }

  void magneticOperationsMoveAtomsLikeOthers() {
    for (const std::string tag : {"_space_group_symop_magn_{}.xyz", "_space_group_symop.magn_{}_xyz"}) {
      const auto positions =
          positionsOf(cif("loop_\n" + replaced(tag, "{}", "operation") + "\nx,y,z,+1\n-x,-y,z,-1\nloop_\n" +
                          replaced(tag, "{}", "centering") + "\nx,y,z,+1\nx+1/2,y,z,-1"));
      QCOMPARE(positions.size(), 4);
      QVERIFY(near(positions[3], Vec3{0.39, 0.77, 0.37} * 20));
    }
    QVERIFY_CONTAINS(errorOf([] { readBytes(cif("_space_group_magn.name_BNS \"P n' m a\"")); }),
                     "magnetic space group");
  }

  void bondsAfterTheLastModelServeEveryModel() {
    for (const std::string between : {"", "REMARK bonds\n"}) {
      const std::string bytes = pdbCell(9) + repeated(pdbModel(), 3) + between + "CONECT    1    2\nEND\n";
      for (const std::string& file : {bytes, compressed(bytes, "gzip")}) {
        const auto trajectory = openBytes(file);
        const auto frames = readFrames(*trajectory);
        QCOMPARE(frames.size(), 3);
        for (const FramePointer& frame : frames) QCOMPARE(frame->bonds.size(), 1);
        QCOMPARE(sentences(trajectory->notices()), "");
      }
    }
    const auto entries = readBytes(pdbModel() + "END\n" + pdbModel() + "CONECT    1    2\nEND\n");
    QCOMPARE(entries.at(0)->bonds.size(), 0);
    QCOMPARE(entries.at(1)->bonds.size(), 1);
  }

  void aCellMayStandBeforeOrBehindItsModel() {
    const auto widthsOf = [](const std::string& bytes) {
      std::vector<double> widths;
      for (const FramePointer& frame : readBytes(bytes)) widths.push_back(frame->cell ? frame->cell->vectors.x.x : 0);
      return widths;
    };
    QCOMPARE(widthsOf(pdbCell(8) + pdbModel() + pdbCell(9) + pdbModel() + "END\n"), (std::vector<double>{8, 9}));
    QCOMPARE(widthsOf(pdbModel() + pdbCell(8) + pdbModel() + pdbCell(9)), (std::vector<double>{8, 9}));
    QCOMPARE(widthsOf(pdbModel() + pdbModel() + pdbCell(9) + "END\n"), (std::vector<double>{9, 9}));
    QCOMPARE(widthsOf(pdbModel() + pdbCell(9) + pdbModel()), (std::vector<double>{0, 9}));
  }
};

MEANDER_SUITE(CrystalTest);

}  // namespace meander::test

#include "crystal_test.moc"
