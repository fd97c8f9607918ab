#include <fmt/format.h>

#include "tests/unit/io/files.hpp"

namespace meander::test {

class ElementsTest : public QObject {
  Q_OBJECT

  struct Named {
    const char* residue;
    const char* name;
    double x;  ///< In Å.
  };
  using Atoms = std::vector<Named>;

  static std::string gro(const Atoms& atoms) {
    std::string text = fmt::format("title\n{}\n", atoms.size());
    for (const auto& [residue, name, x] : atoms)
      text += fmt::format("    1{:<5}{:>5}    1{:8.3f}   0.000   0.000\n", residue, name, x / 10);
    return text + "   9.0   9.0   9.0\n";
  }

  /// Without elements, and with the names from column 13 or 14.
  static std::string pdb(const Atoms& atoms, const char* indent) {
    std::string text;
    for (const auto& [residue, name, x] : atoms)
      text += fmt::format("ATOM      1 {:<4} {:<4}A   1    {:8.3f}   0.000   0.000  1.00  0.00\n",
                          std::string(indent) + name, residue, x);
    return text + "END\n";
  }

  static std::string elementsOf(const std::string& file) { return typesOf(*readBytes(file).at(0), &AtomType::element); }

  static void expect(const Atoms& atoms, const std::string& elements) {
    QCOMPARE(elementsOf(gro(atoms)), elements);
    QCOMPARE(elementsOf(pdb(atoms, "")), elements);
    QCOMPARE(elementsOf(pdb(atoms, " ")), elements);
  }

  static std::string dump(const std::string& columns, const std::string& rows) {
    return fmt::format(
        "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n{}\nITEM: BOX BOUNDS pp ss fm\n0 20\n0 20\n0 20\nITEM: ATOMS {}\n{}",
        std::ranges::count(rows, '\n'), columns, rows);
  }

  static std::string cif(const std::string& group, const std::string& sites) {
    return "data_x\n_cell_length_a 8\n_cell_length_b 8\n_cell_length_c 8\n_symmetry_space_group_name_H-M '" + group +
           "'\nloop_\n_atom_site_label\n_atom_site_fract_x\n_atom_site_fract_y\n_atom_site_fract_z\n_atom_site_"
           "occupancy\n" +
           sites;
  }

 private slots:
  void aProteinsNamesAreNoMetals() {
    expect({{"SER", "N", 0},
            {"SER", "CA", 5},
            {"SER", "HG", 10},
            {"ARG", "NE", 15},
            {"CYS", "SG", 20},
            {"CA", "CA", 25},
            {"HG", "HG", 30}},
           "N C H N S Ca Hg");
  }

  void ionsHaveTheirForceFieldsNames() {
    expect(
        {{"SOD", "SOD", 0}, {"CLA", "CLA", 3}, {"POT", "POT", 6}, {"NA", "NA", 9}, {"CS", "CS", 12}, {"ZN2", "ZN", 15}},
        "Na Cl K Na Cs Zn");
  }

  void aMineralInOneResidueKeepsItsElements() {
    expect({{"MOL", "Si", 0}, {"MOL", "O", 1.6}, {"MOL", "Na", 4}}, "Si O Na");
    expect({{"UNK", "SI", 0}, {"UNK", "OS", 1.6}, {"UNK", "HO", 2.6}, {"UNK", "NA", 6}, {"UNK", "CL", 9}},
           "Si O H Na Cl");
  }

  void aMoleculesAtomsAreToldFromItsMetalByTheirBonds() {
    expect({{"BMI", "C1", 0}, {"BMI", "NA", 1.4}, {"BMI", "CR", 2.8}, {"BMI", "CS", 4.3}, {"BMI", "HCR", 5.4}},
           "C N C C H");
    expect({{"MOF", "C1", 0}, {"MOF", "O1", 1.3}, {"MOF", "CO", 3.3}, {"MOF", "CR", 8}}, "C O Co Cr");
  }

  void beadsAndVirtualSitesHaveNone() {
    expect({{"W", "W", 0}, {"DPPC", "NC3", 5}, {"DPPC", "C1A", 10}, {"ION", "NA", 15}}, "   ");
    expect({{"SOL", "OW", 0}, {"SOL", "HW1", 1}, {"SOL", "MW", 0.15}}, "O H ");
    QCOMPARE(elementsOf("3\n\nHead 0 0 0\nSOL 3 0 0\nW 6 0 0\n"), "  W");
  }

  void massesTellUnitedAtomsAndHeavyHydrogens() {
    QCOMPARE(
        elementsOf(dump(
            "type x y z mass",
            "1 0 0 0 13.019\n2 2 0 0 14.027\n3 4 0 0 15.035\n4 6 0 0 14.007\n5 8 0 0 3.024\n6 9 0 0 72\n7 9 9 9 45\n")),
        "C C C N H  ");
  }

  void lammpsPlaceholderIsNotCarbon() {
    const std::string columns = "type element x y z";
    QCOMPARE(elementsOf(dump(columns, "1 C 0 0 0\n1 C 2.88 0 0\n")), " ");
    QCOMPARE(elementsOf(dump(columns, "1 C 0 0 0\n2 C 1.6 0 0\n")), " ");
    QCOMPARE(elementsOf(dump(columns, "1 C 0 0 0\n1 C 1.42 0 0\n")), "C C");
    QCOMPARE(elementsOf(dump(columns + " mass", "1 C 0 0 0 28.0855\n2 C 1.6 0 0 15.999\n")), "Si O");
  }

  void aDumpTellsItsShrinkWrappedFaces() {
    QCOMPARE(readBytes(dump("x y z", "0 0 0\n")).at(0)->shrinkWrapped,
             (FaceFlags{{{false, false}, {true, true}, {false, true}}}));
  }

  void aCrystalsLabelsGiveElements() {
    QCOMPARE(elementsOf(cif("P 1", "Wat1 0 0 0 1\nSI2 0.4 0 0 1\nOw3 0 0.4 0 1\nT4 0 0 0.4 1\nCl5A 0.4 0.4 0 1\n")),
             "O Si O  Cl");
  }

  void oneSiteIsOneAtom() {
    const auto alloy = readBytes(cif("F m -3 m", "Ni1 0 0 0 0.4\nFe1 0.01 0 0 0.6\n")).at(0);
    QCOMPARE(typesOf(*alloy), "Fe Fe Fe Fe");
    QVERIFY(sentences(alloy->notices).find("Partly occupied") == std::string::npos);
    QCOMPARE(elementsOf(cif("P 1", "Cu1 0 0 0 1\nCu2 0.9999 0 0 1\nCu3 1 1 1 1\nO1 0.5 0 0 0.3\nF1 0.5 0 0 0.7\n")),
             "Cu F");
  }
};

MEANDER_SUITE(ElementsTest);

}  // namespace meander::test

#include "elements_test.moc"
