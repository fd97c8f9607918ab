#include <sys/stat.h>

#include "tests/unit/io/files.hpp"
#include "tests/unit/io/writers.hpp"

namespace meander::test {

class BadInputTest : public QObject {
  Q_OBJECT

 private slots:
  void messagesNameFileLineAndCause_data() {
    QTest::addColumn<QByteArray>("bytes");
    QTest::addColumn<QString>("message");
    const auto row = [](const char* name, const std::string& bytes, const char* message) {
      QTest::newRow(name) << QByteArray::fromStdString(bytes) << message;
    };
    const auto edit = [&](const char* sample, const char* from, const char* to, const char* message) {
      row(qPrintable(QString("%1: %2 to %3").arg(sample, from, to).simplified()),
          replaced(sampleBytes(sample), from, to), message);
    };
    row("empty", "", ": the file is empty");
    row("blank", "\n \n", ": the file is empty");
    row("empty once unpacked", compressed("", "gzip"), ": the file is empty");
    row("prose", "Dear colleague,\n", ", line 1: unknown format");
    row("UTF-16", std::string("\xff\xfex\0,", 5), ", line 1: the UTF-16 text is damaged");
    row("carriage returns", "x,y,z\r1,2,3\r", ": its lines end in a bare carriage return");
    row("workbook", "PK\x03\x04", ": this is a zip archive");

    edit("tilted.dump", "Ni 0 0 0", "Ni 0 nan 0", R"(, line 15: expected a finite number in column "ys", found "nan")");
    edit("tilted.dump", "Ni 0 0 0", "Ni 1e999 0 0", R"(, line 15: expected a finite number in column "xs")");
    edit("tilted.dump", "Ni 0 0 0", "Ni 0,5 0 0",
         R"(, line 15: expected a finite number in column "xs", found "0,5"; write)");
    edit("tilted.dump", "Ni 0 0 0", "Ni 0 0", ", line 15: expected 9 values, found 8");
    edit("tilted.dump", "10 2 1.5", "10.5 2 1.5", R"(, line 15: expected a whole number in column "id")");
    edit("tilted.dump", "10 2 1.5", "10 2 -1.5", ", line 15: expected a finite number that is not negative");
    edit("tilted.dump", "0 20 10", "0 30 10", ", line 16: duplicate atom id 30, first used on line 14");
    edit("tilted.dump", "xs ys zs", "xs ys vz", ", line 13: no coordinates");
    edit("tilted.dump", "ATOMS\n3", "ATOMS\n2", ", line 16: 2 atoms declared, but 3 rows found");
    edit("tilted.dump", "ATOMS\n3", "ATOMS\n2000000000", ", line 17: cut off: 2000000000 atoms declared, but 3 whole");
    edit("tilted.dump", "ATOMS\n3", "ATOMS\n9000000000", ", line 8: 9000000000 atoms are declared, but the limit is");
    edit("tilted.dump", "ATOMS\n3", "ATOMS\n-3", ", line 8: expected a number of atoms that is not negative");
    edit("tilted.dump", "OF ATOMS\n3", "OF ENTRIES\n3", ", line 7: expected a dump of atoms");
    edit("tilted.dump", "0 9 1", "0 9", ", line 11: expected 3 numbers for the box bounds, found 2");
    edit("tilted.dump", "2 8 1", "8 2 1", ", line 12: the box's upper z bound, 2, is below its lower one, 8");
    edit("tilted.dump", "pp fs pp", "pp fs", ", line 9: expected three boundary flags");
    edit("tilted.dump", "-2 0 0 1", "0 6 0 1", ", line 33, frame 2 (step 300): the box has no volume");

    edit("labelled.data", "4 atoms", "5 atoms", ", line 42: cut off: 5 atoms declared, but 4 whole rows");
    edit("labelled.data", "3 bonds", "-3 bonds", ", line 5: expected a count of 0 or more");
    edit("labelled.data", "3 bonds", "-1 angles", ", line 5: expected a count of 0 or more");
    edit("labelled.data", "5 2 3 1.0", "5 2 4 1.0",
         R"(, line 40: expected a label or one of the 3 atom types declared, found "4")");
    edit("labelled.data", "2 7 90", "2 7 91", ", line 22: the bond names atom 91");
    edit("labelled.data", "# full", "# atomic", ", line 37: expected 5 or 8 values for atom style atomic");
    edit("labelled.data", "0 8 zlo", "0 8,5 zlo", R"(, line 10: expected a finite number for zlo zhi, found "8,5")");
    edit("labelled.data", "Bonds\n", "Bands\n", ", line 48: cut off: 3 bonds declared, but no Bonds section");
    edit("grains.data", " 2500 ", " 2500 1 1 1 1 ", ", line 12: no common atom style fits");

    edit("mixed.xyz", "0 1 6", "0 1", ", line 2: expected 9 numbers for Lattice, found 8");
    edit("mixed.xyz", "0 1 6", "0 8 0", ", line 2: the vectors of Lattice span no volume");
    edit("mixed.xyz", "T F T", "T F", ", line 2: expected three of T or F for pbc");
    edit("mixed.xyz", "tag:S:1", "tag:Q:1", R"(, line 2: expected the type S, R, I or L for "tag")");
    edit("mixed.xyz", "force:R:3", "force:R:999999999", ", line 2: expected a count from 1 to 10000");
    edit("mixed.xyz", "3\nAtoms", "2\nAtoms", ", line 9, frame 1 (step 50): 2 atoms declared, but 3 rows");

    edit("selective.POSCAR", "1 2\n", "1 1\n", ", line 12: expected no more than the 2 atoms declared");
    edit("selective.POSCAR", "1 2\n", "1 1 1\n", ", line 7: expected a count for each of 2 species, found 3");
    edit("selective.POSCAR", "0.0 0.0 1.0", "0.0 1.0 0.0", ", line 5: the scaled lattice vectors span no volume");
    edit("water.gro", "   0.200", "********", R"(, line 4: expected a finite number in column "x")");
    edit("models.pdb", "   1.500", "********", R"(, line 5: expected a finite number for a coordinate)");
    edit("models.pdb", "  90.00  90.00  90.00 P -1", "  10.00  10.00  90.00 P -1", ", line 1: no cell has");
    edit("salt.cif", "Cl1 0.5", "Cl1 ?", ", line 12: expected a finite number for _atom_site_fract_x in row 2");
    edit("salt.cif", "Cl1 0.5 0.5 0.5", "Cl1 0.5 0.5", ", line 12: not valid CIF");
    edit("salt.cif", "F m -3 m", "F q -3 m", ", line 11: expected a space group");
    edit("salt.cif", "x,y,z", "x,y", ", line 26, frame 1: expected symmetry operations");
    edit("beads.csv", "-1.25", "", R"(, line 3: expected a finite number in column "x", found nothing)");
    edit("beads.csv", "-1.25", "-1,25,1", ", line 3: expected 7 values, found 8");
    row("spreadsheet error", "x,y,z\n1,2,3\n#REF!,5,6\n", ", line 3: expected a finite number");
    edit("models.pdb", "HETATM", " HETATM", ", line 3: expected a record such as ATOM");
    edit("beads.csv", ",z,", ",w,", ", line 1: no coordinates");
    edit("beads-european.csv", "-1,25", "-1.23,5", R"(, line 6: expected a finite number in column "X [µm]")");
    edit("beads-european.csv", "Z [µm]", "Z [mm]", ", line 3: expected one unit for all lengths");

    const std::string endless(3 << 20, '7');
    row("endless header", "ITEM: TIMESTEP\n" + endless, ", line 2: the line is longer than the limit");
    row("endless row", "x y z\n1 2 3\n" + endless, ", line 3: the line is longer than the limit");
    row("wide and short", "x y z" + repeated(" a", 9000) + "\n" + repeated("1\n", 1'000'000),
        ", line 2: expected 9003 values");
  }
  void messagesNameFileLineAndCause() {
    QFETCH(QByteArray, bytes);
    QFETCH(QString, message);
    const ScratchFile file(bytes.toStdString());
    QVERIFY_CONTAINS(errorOf([&] { readFrames(*openTrajectory(file.path())); }), file.path() + message.toStdString());
  }

  void whatIsNoFileIsRefused() {
    const QTemporaryDir folder;
    const std::string path = folder.path().toStdString();
    QCOMPARE(mkfifo((path + "/pipe").c_str(), 0600), 0);
    QVERIFY_CONTAINS(errorOf([&] { openTrajectory(path); }), "the folder holds no file");
    QVERIFY_CONTAINS(errorOf([&] { openTrajectory(path + "/pipe"); }), "a pipe");
    QVERIFY_CONTAINS(errorOf([&] { openTrajectory(path + "/absent"); }), "absent: cannot be opened");
    QVERIFY_CONTAINS(errorOf([] { openBytes(sampleBytes("tilted.dump"))->read(3); }),
                     "no frame 3; the file has 3 frames");
  }

  void theFirstOfManyFaultsIsNamed() {
    const std::string rows = repeated("C 1.000 2.000 3.000\n", 50'000);
    const std::string bytes = "150002\n\n" + rows + "C 1 2 first\n" + rows + "C 1 2 second\n" + rows;
    QVERIFY_CONTAINS(errorOf([&] { readBytes(bytes); }),
                     R"(line 50003: expected a finite number in column "z", found "first")");
  }

  void repeatedIdsAreFoundAmongMany() {
    for (const std::int64_t spread : {1, 1'000'000}) {
      std::mt19937_64 random(3);
      Frame frame = randomFrame(random, 70'000);
      for (std::int64_t& id : frame.ids) id *= spread;
      QCOMPARE(readBytes(dialect("binary").write(frame)).at(0)->ids, frame.ids);
      frame.ids.back() = frame.ids.front();
      QVERIFY_CONTAINS(errorOf([&] { readBytes(dialect("binary").write(frame)); }),
                       "duplicate atom id " + std::to_string(frame.ids.front()));
    }
  }

  void aDecompressionBombIsRefused() {
    // 64 GiB of rows, as a chain of small zstd frames.
    const std::string bomb = compressed("2000000000\n\n", "zstd") +
                             repeated(compressed(repeated("C 1.0000 2.0000 3.0000 4.000000\n", 1 << 18), "zstd"), 8192);
    QVERIFY_THROWS_EXCEPTION(LimitError, openBytes(bomb));
  }
};

MEANDER_SUITE(BadInputTest);

}  // namespace meander::test

#include "bad_input_test.moc"
