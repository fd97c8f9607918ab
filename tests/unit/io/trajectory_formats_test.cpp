#include <fmt/format.h>

#include "core/analysis/pipeline.hpp"
#include "core/compute/cpu_backend.hpp"
#include "tests/unit/io/files.hpp"

namespace meander::test {

/// tests/data/trajectories holds one sheared lattice with vacancies: 61 atoms, 111 bonds within the cell, and three
/// frames. MDAnalysis, gsd, ASE, ParmEd, RDKit and GROMACS wrote the files.
class TrajectoryFormatsTest : public QObject {
  Q_OBJECT

  static std::string pathOf(const std::string& name) { return sourcePath("tests/data/trajectories") / name; }
  static std::string bytesOf(const std::string& name) { return fileBytes(pathOf(name)); }
  static ReadSettings namedBy(const std::string& name) { return {.topology = pathOf(name)}; }
  static FramePointer firstFrame(const std::string& name, const ReadSettings& settings = {}) {
    return openTrajectory(pathOf(name), settings)->read(0);
  }

  static std::vector<Row> solved(const FramePointer& frame) {
    return Pipeline(makeCpuBackend()).rows(frame, {.bonds = {.cutoff = 1.75 * *angstromIn(*frame)}, .axis = 1});
  }

  static void addTrajectories() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"net.xtc", "net.trr", "velocities.trr", "net.dcd", "net.nc", "ase.nc", "net.gsd"})
      QTest::newRow(name) << name;
  }

 private slots:
  void everyFormatGivesTheSameTortuosity_data() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("unit");
    for (const char* name : {"net.xtc", "net.trr", "net.tpr"}) QTest::newRow(name) << name << "nm";
    for (const char* name : {"net.dcd", "net.nc", "ase.nc", "net.mol2"}) QTest::newRow(name) << name << "Å";
    QTest::newRow("net.gsd") << "net.gsd" << "";
  }
  void everyFormatGivesTheSameTortuosity() {
    QFETCH(QString, name);
    QFETCH(QString, unit);
    const FramePointer reference = firstFrame("net.gro");
    const FramePointer frame = firstFrame(name.toStdString());
    QCOMPARE(frame->lengthUnit, unit.toStdString());
    QCOMPARE(typesOf(*frame, &AtomType::element), typesOf(*reference, &AtomType::element));
    const double toNanometres = 0.1 / *angstromIn(*frame);
    QVERIFY(near(frame->cell->vectors.y * toNanometres, {0.125, 0.75, 0}, 1e-5));
    QVERIFY(near(frame->cell->vectors.z * toNanometres, {-0.1, 0.06, 0.6}, 1e-5));
    for (std::size_t atom = 0; atom < 61; ++atom)
      QVERIFY(near((frame->positions.at(atom) - frame->cell->origin) * toNanometres, reference->positions[atom], 1e-6));
    const std::vector<Row> expected = solved(reference);
    const std::vector<Row> rows = solved(frame);
    QCOMPARE(rows.size(), 2);
    for (std::size_t k = 0; k < rows.size(); ++k)
      QVERIFY(std::abs(*rows[k].tauFactor / *expected[k].tauFactor - 1) < 1e-4);
  }

  void framesComeInAnyOrder_data() { addTrajectories(); }
  void framesComeInAnyOrder() {
    QFETCH(QString, name);
    const auto reference = readFrames(*openTrajectory(pathOf("net.trr")));
    const auto trajectory = openBytes(compressed(bytesOf(name.toStdString()), "gzip"), namedBy("net.gro"));
    QCOMPARE(trajectory->frameCount(), 3);
    QCOMPARE(sentences(trajectory->notices()), "");
    for (const std::size_t index : {2, 0, 1}) {
      const FramePointer frame = trajectory->read(index);
      QVERIFY(near((frame->positions[60] - frame->cell->origin) * (0.1 / *angstromIn(*frame)),
                   reference[index]->positions[60], 1e-6));
      if (name == "net.nc") QCOMPARE(frame->time, 0.5 * static_cast<double>(index));
      if (!name.endsWith(".nc")) QCOMPARE(frame->timestep, 100 * index);
    }
  }

  void anUnfinishedFrameIsLeftOut_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"net.xtc", "net.trr", "net.dcd", "net.nc", "net.gsd"}) QTest::newRow(name) << name;
  }
  void anUnfinishedFrameIsLeftOut() {
    QFETCH(QString, name);
    const std::string bytes = bytesOf(name.toStdString());
    const auto trajectory = openBytes(bytes.substr(0, bytes.size() - 100), namedBy("net.gro"));
    QCOMPARE(readFrames(*trajectory).size(), 2);
    QVERIFY_CONTAINS(sentences(trajectory->notices()), "unfinished last frame");
  }

  /// Whatever is spoilt, each frame is an error or keeps the rules of a frame.
  void damageIsSurvived_data() { addTrajectories(); }
  void damageIsSurvived() {
    QFETCH(QString, name);
    const std::string sound = bytesOf(name.toStdString());
    int refused = 0;
    for (std::size_t place = 0; place < std::min<std::size_t>(sound.size(), 1000); ++place) {
      std::string bytes = sound;
      bytes[place] = static_cast<char>(bytes[place] ^ 0x7e);
      const std::string error = errorOf([&] { readBytes(bytes, {.topology = "none"}); });
      if (error != "no error") QVERIFY_CONTAINS(error, "input");
      refused += error != "no error" ? 1 : 0;
    }
    QVERIFY(refused > 20);
  }

  void aRestartedRunIsReadPastItsBrokenFrame() {
    const std::string bytes = bytesOf("net.xtc");
    const auto trajectory = openBytes(bytes.substr(0, bytes.size() - 100) + bytes, namedBy("net.gro"));
    QCOMPARE(trajectory->frameCount(), 6);
    QVERIFY_CONTAINS(errorOf([&] { trajectory->read(2); }), "cut off");
    QCOMPARE(trajectory->read(4)->timestep, 100);
  }

  void aCountThatTheFileCannotHoldIsRefused() {
    const auto withHugeCount = [](const char* name, std::string_view count) {
      const std::string bytes = replaced(bytesOf(name), count, "\x1f\x1f\x1f\x1f");
      return errorOf([&] { readBytes(bytes, {.topology = "none"}); });
    };
    const std::string bigEndian("\0\0\0\x3d", 4);
    const std::string littleEndian("\x3d\0\0\0", 4);
    QVERIFY_CONTAINS(withHugeCount("net.xtc", bigEndian), "the length of the packed positions");
    QVERIFY_CONTAINS(withHugeCount("net.trr", bigEndian), "do not fit together");
    QVERIFY_CONTAINS(withHugeCount("net.nc", bigEndian), "cut off");
    QVERIFY_CONTAINS(withHugeCount("net.tpr", bigEndian), "atoms that the file can hold");
    QVERIFY_CONTAINS(withHugeCount("net.dcd", littleEndian), "the length of the positions");
    QVERIFY_CONTAINS(withHugeCount("net.gsd", littleEndian), "cut off");
  }

  void everyTopologyGivesTheSameAtomsAndBonds_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"net.tpr", "net.psf", "net.prmtop", "net.mol2", "net.sdf", "v3000.mol"})
      QTest::newRow(name) << name;
  }
  void everyTopologyGivesTheSameAtomsAndBonds() {
    QFETCH(QString, name);
    const FramePointer reference = firstFrame("net.gsd");
    const FramePointer frame = readFrames(*openTrajectory(pathOf("net.xtc"), namedBy(name.toStdString()))).back();
    QCOMPARE(reference->bonds.size(), 111);
    QCOMPARE(frame->bonds, reference->bonds);
    QCOMPARE(typesOf(*frame, &AtomType::element), typesOf(*reference));
    QCOMPARE(frame->lengthUnit, "nm");
  }

  /// Two chains that are bonded to each other, two waters with a virtual site, and an ion. Some parameters of the
  /// chains differ in size between these releases. `gmx editconf` wrote the GRO file.
  void aTprFileGivesWhatItsGroFileDoes_data() {
    QTest::addColumn<QString>("name");
    for (const char* name : {"mixture_2022_double.tpr", "mixture_2025.tpr", "mixture_2026.tpr"})
      QTest::newRow(name) << name;
  }
  void aTprFileGivesWhatItsGroFileDoes() {
    QFETCH(QString, name);
    const FramePointer reference = firstFrame("mixture.gro");
    const FramePointer frame = readBytes(bytesOf(name.toStdString())).at(0);
    QCOMPARE(typesOf(*frame), typesOf(*reference));
    QCOMPARE(typesOf(*frame, &AtomType::element), "C C C O C C C O O H H  O H H  Ca");
    for (int axis = 0; axis < 3; ++axis) QVERIFY(near(frame->cell->vectors[axis], reference->cell->vectors[axis]));
    for (std::size_t atom = 0; atom < 17; ++atom)
      QVERIFY(near(frame->positions.at(atom), reference->positions[atom], 1e-6));
    const std::vector<std::array<std::int32_t, 2>> bonds{{0, 1}, {1, 2}, {2, 3},  {3, 4},   {4, 5},  {5, 6},
                                                         {6, 7}, {8, 9}, {8, 10}, {12, 13}, {12, 14}};
    QCOMPARE(frame->bonds, bonds);
    QCOMPARE(std::get<std::vector<std::int64_t>>(frame->extras.find("residue_number")->values),
             (std::vector<std::int64_t>{7, 7, 8, 8, 7, 7, 8, 8, 9, 9, 9, 9, 10, 10, 10, 10, 11}));
    QCOMPARE(std::get<std::vector<double>>(frame->extras.find("charge")->values).at(1), -0.25);
  }

  void aTprFileOfAnUnknownVersionIsTried() {
    constexpr std::size_t kVersion = 43;
    constexpr std::size_t kFlagForPositions = 91;
    constexpr std::size_t kNumberOfNames = 224;
    std::string bytes = bytesOf("mixture_2026.tpr");
    bytes[kFlagForPositions] = '\x80';  // As GROMACS 2018 writes it.
    bytes[kVersion] = '\xc8';
    QVERIFY(sameStructure(*readBytes(bytes).at(0), *firstFrame("mixture_2026.tpr")));
    bytes[kNumberOfNames] = 1;
    QVERIFY_CONTAINS(errorOf([&] { readBytes(bytes); }), "newer than GROMACS 2026; use the run's GRO file");
    bytes[kVersion] = 40;
    QVERIFY_CONTAINS(errorOf([&] { readBytes(bytes); }), "older than GROMACS 4.0");
  }

  /// Each byte in turn becomes the top of a huge count or index.
  void aDamagedTprFileIsRefusedOrKeepsItsAtoms() {
    const std::string sound = bytesOf("mixture_2026.tpr");
    for (std::size_t place = 0; place < sound.size(); ++place) {
      std::string bytes = sound;
      bytes[place] = 0x7f;
      std::size_t atoms = 0;
      const std::string error = errorOf([&] { atoms = readBytes(bytes, {.format = "tpr"}).at(0)->atomCount(); });
      QVERIFY2(atoms == 17 || error.starts_with("input"), error.c_str());
    }
    QVERIFY_CONTAINS(errorOf([&] { readBytes(sound.substr(0, sound.size() - 100)); }), "cut off");
  }

  void moleculeFilesHaveFrames() {
    for (const char* name : {"net.mol2", "net.sdf"}) {
      const std::string text = bytesOf(name);
      QCOMPARE(readBytes(replaced(text + text, "\n", "\r\n")).size(), 2);
      const auto cut = openBytes(text + text.substr(0, text.size() / 2));
      QCOMPARE(cut->frameCount(), 1);
      QVERIFY_CONTAINS(sentences(cut->notices()), "unfinished");
    }
    const std::string sdf = bytesOf("net.sdf");
    QCOMPARE(readBytes(sdf.substr(0, sdf.find("M  ")))[0]->bonds.size(), 111);
    QVERIFY(sameStructure(*firstFrame("v3000.mol"), *firstFrame("net.sdf")));
    QVERIFY_CONTAINS(errorOf([] { readBytes(replaced(bytesOf("net.sdf"), "0.3500", "0.35x0")); }), "line 5");
  }

  void mol2NeedsOnlyWhatItsFormatRequires() {
    const FramePointer frame = readBytes(
                                   "# comment\n@<TRIPOS>MOLECULE\nname\n3\t1\nSMALL\nNO_CHARGES\n@<TRIPOS>ATOM\n7\tCA "
                                   "0 0 0 C.3\n\n3 N1 1.4 0 0 nb\n"
                                   "12 CL 5 0 0 Cl\n@<TRIPOS>BOND\n1 3 7 ar\n")
                                   .at(0);
    QCOMPARE(typesOf(*frame, &AtomType::element), "C N Cl");
    QCOMPARE(frame->bonds, (std::vector<std::array<std::int32_t, 2>>{{0, 1}}));
  }

  void aDcdTitleOfTheWrongLengthDoesNoHarm() {
    std::string bytes = bytesOf("net.dcd");
    // The title's length stands before and behind it. The positions happen to be as long.
    for (const std::size_t place : {92, 340}) {
      QCOMPARE(bytes[place], '\xf4');
      bytes[place] = '\xa4';
    }
    QVERIFY(sameStructure(*readBytes(bytes, namedBy("net.tpr")).at(0), *firstFrame("net.dcd")));
  }

  void aLoneTopologyIsFoundAndNamed() {
    const ScratchFolder folder;
    const std::string path = folder.write("traj_comp.xtc", bytesOf("net.xtc"));
    const auto notices = [&] { return sentences(openTrajectory(path)->read(0)->notices); };
    folder.write("water.gro", sampleBytes("water.gro"));
    QVERIFY_THROWS_EXCEPTION(TopologyNeeded, notices());
    folder.write("em.gro", bytesOf("net.gro"));
    QVERIFY_CONTAINS(notices(), "em.gro, found beside the trajectory");
    folder.write("npt.gro", bytesOf("net.gro"));
    QVERIFY_CONTAINS(errorOf(notices), "npt.gro; give one with --topology");
    folder.write("topol.tpr", bytesOf("net.tpr"));
    QVERIFY_CONTAINS(notices(), "topol.tpr");
    folder.write("traj_comp.gro", bytesOf("net.gro"));
    QVERIFY_CONTAINS(notices(), "traj_comp.gro");
    QVERIFY_CONTAINS(errorOf([&] { openTrajectory(path, {.topology = folder.path() + "/water.gro"})->read(0); }),
                     "it has 61 atoms, but the topology");
    QVERIFY_CONTAINS(errorOf([] { firstFrame("net.psf"); }), "has no positions");
  }

  /// LAMMPS lists a data file's atoms in any order, and a DCD file's by their ids.
  void aDataFileGivesItsTypesByIdAndItsOrigin() {
    std::string data =
        "title\n61 atoms\n2 atom types\n-3 3 xlo xhi\n0 7.5 ylo yhi\n1 7 zlo zhi\n1.25 -1 0.6 xy xz yz\n\nAtoms # "
        "atomic\n\n";
    for (int id = 61; id > 0; --id) data += fmt::format("{} {} {} 0 0\n", id, id == 2 ? 2 : 1, id);
    const ScratchFile topology(data);
    const FramePointer frame = firstFrame("net.dcd", {.topology = topology.path()});
    QVERIFY(typesOf(*frame).starts_with("1 2 1 1"));
    QVERIFY(near(frame->cell->origin, {-3, 0, 1}, 1e-5));
  }

  void aCrystalAsTopologyIsNotExpanded() {
    std::string pdb = "CRYST1   60.000   70.000   80.000  90.00  90.00  90.00 P 21 21 21    4\n";
    for (int atom = 1; atom <= 61; ++atom)
      pdb += fmt::format("ATOM  {:5}  CA  GLY A   1       1.000   2.000   3.000  1.00  0.00           C\n", atom);
    const ScratchFile topology(pdb);
    QCOMPARE(firstFrame("net.dcd", {.topology = topology.path()})->typeTable, (std::vector<AtomType>{{"C", "C"}}));
  }
};

MEANDER_SUITE(TrajectoryFormatsTest);

}  // namespace meander::test

#include "trajectory_formats_test.moc"
