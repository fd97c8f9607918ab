#include "tests/unit/io/files.hpp"

namespace meander::test {

/// Other people's real files, and inputs that trip other tools. They lie beside the repository.
class SharedFilesTest : public QObject {
  Q_OBJECT

  static constexpr const char* kAbsent = "the public files are not beside the repository";

  static std::string pathOf(const std::string& name) { return sourcePath("../shared/data") / name; }
  static bool isPresent() { return std::filesystem::exists(pathOf("public/MANIFEST.tsv")); }
  static std::vector<FramePointer> framesOf(const std::string& name) {
    return readFrames(*openTrajectory(pathOf(name)));
  }

 private slots:
  /// Not in initTestCase, where a skip would also silence every later suite of the program.
  void init() {
    if (!isPresent()) QSKIP(kAbsent);
  }

  void manifest_data() {
    if (!isPresent()) QSKIP(kAbsent);  // This runs before init.
    QTest::addColumn<QStringList>("fields");
    const QStringList lines =
        QString::fromStdString(fileBytes(pathOf("public/MANIFEST.tsv"))).split('\n', Qt::SkipEmptyParts);
    for (const QString& line : lines.mid(1)) QTest::newRow(qPrintable(line.section('\t', 0, 0))) << line.split('\t');
  }
  void manifest() {
    QFETCH(QStringList, fields);
    const std::string name = "public/" + fields[0].toStdString();
    if (fields[0].contains("invalid_")) {
      const char* cause = fields[0].contains("duplicated") ? "line 11: duplicate atom id 2"
                          : fields[0].contains("lines")
                              ? "3 atoms declared, but 2 whole rows"
                              : R"(line 3: expected a finite number in column "x", found "H")";
      QVERIFY_CONTAINS(errorOf([&] { framesOf(name); }), cause);
      return;
    }
    ReadSettings settings;
    if (fields[6].contains("no column names")) settings.columns = {"id", "type", "xs", "ys", "zs"};
    const auto trajectory = openTrajectory(pathOf(name), settings);
    const auto frames = readFrames(*trajectory);
    QCOMPARE(sentences(trajectory->notices()), "");
    QCOMPARE(frames.size(), fields[4].toULong());
    if (fields[0].endsWith("MOF-5.pdb")) {
      // Eight formula units of Zn4O(C8H4O4)3.
      QVERIFY_CONTAINS(sentences(frames[0]->notices), "65 listed sites to 424 atoms");
    } else {
      QCOMPARE(frames[0]->atomCount(), fields[5].toULong());
    }
    if (fields[6].contains(" bonds]")) {
      QCOMPARE(frames[0]->bonds.size(), fields[6].section(" bonds]", 0, 0).section(' ', -1).toULong());
    }
    if (fields[6].contains("no hint,")) {
      const QString style = fields[6].section("[style ", 1).section(',', 0, 0).replace("bond", "molecular");
      QVERIFY_CONTAINS(sentences(frames[0]->notices), "read as " + style.toStdString());
    }
  }

  void binaryAndTextTwinsAgree() {
    const auto text = framesOf("public/generated/triclinic_units_time.dump");
    const auto binary = framesOf("public/generated/triclinic_units_time.bin");
    for (std::size_t f = 0; f < text.size(); ++f) {
      QCOMPARE(binary[f]->cell, text[f]->cell);
      QCOMPARE(binary[f]->ids, text[f]->ids);
      QCOMPARE(binary[f]->types, text[f]->types);
      QCOMPARE(binary[f]->units, "metal");
      QCOMPARE(binary[f]->time.value(), text[f]->time.value());
      for (std::size_t i = 0; i < text[f]->atomCount(); ++i)
        QVERIFY(near(binary[f]->positions[i], text[f]->positions[i]));
    }
  }

  /// A frame's positions are not wrapped yet, so some differ from the stated ones by a cell vector.
  void dumpCases() {
    const FramePointer tilted = framesOf("cases/01_triclinic_bounds.dump").at(0);
    QCOMPARE(tilted->cell, (Cell{{1, 2, 3}, {{10, 0, 0}, {-3, 8, 0}, {2, -2, 6}}, {true, true, true}}));
    QCOMPARE(tilted->positions[1] - tilted->cell->vectors.x, (Vec3{1.5, 4, 6}));

    const auto changing = framesOf("cases/03_count_changes.dump");
    QCOMPARE(changing.size(), 3);
    for (int f = 0; f < 3; ++f) QCOMPARE(changing[f]->atomCount(), (std::array<std::size_t, 3>{0, 3, 1}[f]));
    QCOMPARE(changing[2]->positions[0] - changing[2]->cell->vectors.z, (Vec3{3, 3, 0.5}));

    const FramePointer timed = framesOf("cases/04_units_time.dump").at(1);
    QCOMPARE(timed->units, "metal");
    QCOMPARE(timed->timestep, 250);
    QCOMPARE(timed->time, 0.25);
    QCOMPARE(timed->positions[0], (Vec3{1.5, 2, 3}));

    const auto cut = openTrajectory(pathOf("cases/05_cut_last_frame.dump"));
    QCOMPARE(cut->frameCount(), 1);
    QCOMPARE(cut->read(0)->positions[2], (Vec3{3, 3, 3}));
    QVERIFY_CONTAINS(sentences(cut->notices()),
                     "line 23, frame 1 (step 50): cut off: 3 atoms declared, but 1 whole row");

    const auto misnamed = openTrajectory(pathOf("cases/06_dump_named_xyz.xyz"));
    QCOMPARE(misnamed->format(), "lammps-dump");
    QCOMPARE(misnamed->read(0)->positions[1], (Vec3{7 - 8, 4, 4}));

    const FramePointer general = framesOf("cases/07_general_triclinic.dump").at(0);
    QCOMPARE(general->cell, (Cell{{1, 2, 3}, {{0, 4, 0}, {-5, 0, 0}, {1, 1, 6}}, {true, true, true}}));
    QCOMPARE(general->positions[0], general->cell->centre());
    QCOMPARE(general->positions[1] - general->cell->offset({1, 0, 1}), (Vec3{-1, 3.5, 6}));
  }

  void otherCases() {
    const FramePointer atomic = framesOf("cases/08_atomic_no_hint.data").at(0);
    QCOMPARE(typesOf(*atomic), "1 2 1");
    QCOMPARE(atomic->positions[1], (Vec3{4, 5, 6}));

    const FramePointer charged = framesOf("cases/10_masses_out_of_order.data").at(0);
    QCOMPARE(typesOf(*charged, &AtomType::element), "S Li P");
    QCOMPARE(charged->extras.find("q")->number(1), 1);
    QCOMPARE(charged->positions[1], (Vec3{2, 2, 2}));

    QVERIFY_CONTAINS(errorOf([] { framesOf("cases/12_lattice_eight_numbers.xyz"); }),
                     R"(line 2: expected a finite number for Lattice, found "7.50.0")");
  }
};

MEANDER_SUITE(SharedFilesTest);

}  // namespace meander::test

#include "shared_files_test.moc"
