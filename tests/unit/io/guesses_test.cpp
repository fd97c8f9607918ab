#include "core/model/elements.hpp"
#include "tests/unit/io/files.hpp"
#include "tests/unit/io/writers.hpp"

namespace meander::test {

class GuessesTest : public QObject {
  Q_OBJECT

  static std::string dataFile(const std::string& rows, const std::string& extra = "") {
    return "title\n2 atoms\n2 atom types\n0 9 xlo xhi\n0 9 ylo yhi\n0 9 zlo zhi\n" + extra + "\nAtoms\n\n" + rows;
  }

 private slots:
  void atomStyle_data() {
    QTest::addColumn<QString>("rows");
    QTest::addColumn<QString>("extra");
    QTest::addColumn<QString>("notice");
    const char* masses = "Masses\n\n1 39.948\n2 83.8\n";
    QTest::newRow("atomic") << "1 1 0 0 0\n2 2 4 5 6\n" << "" << "as atomic (id type x y z).";
    QTest::newRow("image flags") << "1 1 0 0 0 0 0 0\n2 2 4 5 6 1 0 -1\n" << "" << "as atomic (id type x y z).";
    QTest::newRow("charge") << "1 1 1.0 0 0 0\n2 2 2.0 4 5 6\n" << "" << "as charge (id type q x y z).";
    QTest::newRow("molecular") << "1 7 1 0 0 0\n2 8 2 4 5 6\n" << "" << "as molecular (id mol type x y z).";
    QTest::newRow("bond types") << "1 2 1 0 0 0\n2 1 2 4 5 6\n"
                                << "1 bond types\n"
                                << "as molecular (id mol type x y z).";
    QTest::newRow("either") << "1 1 1 0 0 0\n2 1 2 4 5 6\n"
                            << "" << "as molecular (id mol type x y z), but charge fits too";
    QTest::newRow("full") << "1 1 1 -1 0 0 0\n2 1 2 1 4 5 6\n" << masses << "as full (id mol type q x y z).";
    QTest::newRow("sphere") << "1 1 0.5 1 0 0 0 0 0 0\n2 2 1 1 4 5 6 0 0 0\n" << "" << "as sphere";
    QTest::newRow("unit spheres") << "1 1 1 1 0 0 0\n2 2 1 1 4 5 6\n" << "" << "but full fits too";
    QTest::newRow("ellipsoid") << "1 1 1 1 0 0 0\n2 2 0 1 4 5 6\n" << "1 ellipsoids\n" << "as ellipsoid";
    QTest::newRow("dipole") << "1 1 0.0 0 0 0 0.5 0 0\n2 2 0.0 4 5 6 0 0.5 0\n" << "" << "as dipole";
  }
  void atomStyle() {
    QFETCH(QString, rows);
    QFETCH(QString, extra);
    QFETCH(QString, notice);
    const FramePointer frame = readBytes(dataFile(rows.toStdString(), extra.toStdString())).at(0);
    QCOMPARE(frame->positions[1], (Vec3{4, 5, 6}));
    QCOMPARE(typesOf(*frame), "1 2");
    QVERIFY_CONTAINS(sentences(frame->notices), notice.toStdString());
  }

  void aGivenStyleBeatsTheHint() {
    const std::string bytes = replaced(dataFile("1 2 1 0 0 0\n2 2 1 4 5 6\n"), "Atoms", "Atoms # bond/kk");
    QCOMPARE(typesOf(*readBytes(bytes).at(0)), "1 1");
    QCOMPARE(typesOf(*readBytes(bytes, {.atomStyle = "charge"}).at(0)), "2 2");
    QVERIFY_THROWS_EXCEPTION(UsageError, openBytes(bytes, {.atomStyle = "fancy"}));
  }

  void elementsComeFromMassesAndNeverFromNumbers() {
    const auto elements = [](const std::string& masses, const ReadSettings& settings = {}) {
      return typesOf(*readBytes(dataFile("1 1 0 0 0\n2 2 4 5 6\n", masses), settings).at(0), &AtomType::element);
    };
    QCOMPARE(elements(""), " ");
    QCOMPARE(elements("Masses\n\n2 58.933\n1 58.69\n"), "Ni Co");
    QCOMPARE(elements("Masses\n\n1 1.0\n2 4.0\n"), " ");
    QCOMPARE(elements("Masses\n\n1 14.027 # C\n2 14.007\n"), "C N");
    QCOMPARE(elements("Masses\n\n1 12.011\n2 16.0\n", {.elements = {{"1", "au"}}}), "Au O");
    QVERIFY_THROWS_EXCEPTION(UsageError, elements("", {.elements = {{"1", "Qq"}}}));
  }

  void elementsAreLookedUp() {
    const Element gold = findElement("AU").value();
    QCOMPARE(gold.symbol, "Au");
    QCOMPARE(gold.number, 79);
    QCOMPARE_CLOSE(gold.mass, 196.967, 1e-5);
    QCOMPARE(gold.covalentRadius, 1.36);
    QCOMPARE(gold.vanDerWaalsRadius, 1.66);
    QCOMPARE(findElement("D")->number, 1);
    for (const char* word : {"", "1", "C1", "X", "Gold"}) QVERIFY(!findElement(word));
  }

  void oldPoscarsTakeSpeciesFromTheirTitle() {
    const std::string rest = "\n1\n4 0 0\n0 4 0\n0 0 4\n1 1\nDirect\n0 0 0\n0.5 0.5 0.5\n";
    const FramePointer titled = readBytes("Cs Cl" + rest).at(0);
    QCOMPARE(typesOf(*titled, &AtomType::element), "Cs Cl");
    QVERIFY_CONTAINS(sentences(titled->notices), "the title line");
    QCOMPARE(readBytes("a salt" + rest).at(0)->typeTable, (std::vector<AtomType>{{"1", ""}, {"2", ""}}));
  }

  void anOpenOriginIsReported() {
    const auto silicon = [](const std::string& group) {
      return readBytes(
                 "data_Si\n_cell_length_a 5.43\n_cell_length_b 5.43\n_cell_length_c "
                 "5.43\n_symmetry_space_group_name_H-M '" +
                 group +
                 "'\nloop_\n_atom_site_label\n_atom_site_fract_x\n_atom_site_fract_y\n_atom_site_fract_z\nSi 0 0 0\n")
          .at(0);
    };
    QCOMPARE(silicon("F d -3 m :1")->atomCount(), 8);
    QCOMPARE(silicon("F d -3 m")->atomCount(), 16);
    QVERIFY_CONTAINS(sentences(silicon("F d -3 m")->notices), "two origins");
  }

  void unnamedColumnsAreCountedAndAskedFor() {
    std::mt19937_64 random(1);
    const Frame written = randomFrame(random, 7);
    const std::string dump = replaced(dialect("dump").write(written), " id type x y z", "");
    for (const std::string& bytes :
         {dialect("old binary").write(written), dump, dump.substr(dump.rfind("ATOMS\n") + 6)}) {
      const auto trajectory = openBytes(bytes);
      QCOMPARE(trajectory->frameCount(), 1);
      try {
        trajectory->read(0);
        QFAIL("read without names");
      } catch (const ColumnNamesNeeded& request) {
        QCOMPARE(request.outline().atomCount, 7);
        QCOMPARE(request.outline().columnCount, 5);
        QCOMPARE(request.outline().firstRows.size(), 5);
        QCOMPARE(request.outline().firstRows[4][0], std::to_string(written.ids[4]));
      }
      QCOMPARE(readBytes(bytes, {.columns = {"id", "type", "x", "y", "z"}}).at(0)->positions, written.positions);
      QVERIFY_CONTAINS(errorOf([&] { readBytes(bytes, {.columns = {"x", "y", "z"}}); }),
                       "3 column names given, but the file has 5");
    }
  }

  void givenColumnsRenameTheFilesOwn() {
    QCOMPARE(readBytes("a,b,c\n1,2,3\n", {.columns = {"z", "y", "x"}}).at(0)->positions[0], (Vec3{3, 2, 1}));
    const FramePointer frame = readBytes("1\n\n7 2 1 2 3\n", {.columns = {"id", "type", "x", "y", "z"}}).at(0);
    QCOMPARE(frame->positions[0], (Vec3{1, 2, 3}));
  }

  void aGivenFormatBeatsRecognition() {
    const std::string bytes = "2024\nx y z\n1 2 3\n";
    QVERIFY_CONTAINS(errorOf([&] { readBytes(bytes); }), "2024 atoms declared");
    QCOMPARE(readBytes(bytes, {.format = "table"}).at(0)->atomCount(), 1);
    QVERIFY_THROWS_EXCEPTION(UsageError, openBytes(bytes, {.format = "docx"}));
  }

  void flatDumpsNeedNoZ() {
    const FramePointer frame = readBytes(
                                   "ITEM: NUMBER OF ATOMS\n1\nITEM: BOX BOUNDS pp pp pp\n0 8\n0 8\n-0.5 0.5\n"
                                   "ITEM: ATOMS xs ys\n0.5 0.25\n")
                                   .at(0);
    QCOMPARE(frame->positions[0], (Vec3{4, 2, 0}));
    QVERIFY_CONTAINS(sentences(frame->notices), "Warning: The file has no z column");
  }
};

MEANDER_SUITE(GuessesTest);

}  // namespace meander::test

#include "guesses_test.moc"
