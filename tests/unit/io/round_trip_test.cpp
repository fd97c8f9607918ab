#include <clocale>

#include "core/analysis/pipeline.hpp"
#include "core/compute/cpu_backend.hpp"
#include "tests/unit/io/files.hpp"
#include "tests/unit/io/writers.hpp"

namespace meander::test {

class RoundTripTest : public QObject {
  Q_OBJECT

  static void addDialects() {
    QTest::addColumn<QString>("name");
    for (const Dialect& each : dialects()) QTest::newRow(each.name.c_str()) << QString::fromStdString(each.name);
  }

  static void compare(const Frame& found, const Frame& written, const Dialect& how) {
    QCOMPARE(found.atomCount(), written.atomCount());
    const Vec3 lost = how.keepsOrigin ? Vec3{} : written.cell->origin;
    for (std::size_t i = 0; i < found.atomCount(); ++i) {
      QVERIFY(near(found.positions[i] * how.unit + lost, written.positions[i], how.tolerance));
    }
    QCOMPARE(found.types, written.types);
    if (how.keepsIds) QCOMPARE(found.ids, written.ids);
    QCOMPARE(found.cell.has_value(), how.keepsCell);
    if (!found.cell) return;
    QVERIFY(near(found.cell->origin + lost, written.cell->origin, how.tolerance));
    for (int k = 0; k < 3; ++k)
      QVERIFY(near(found.cell->vectors[k] * how.unit, written.cell->vectors[k], how.tolerance));
    QCOMPARE(found.cell->periodic, written.cell->periodic);
  }

  /// A simple cubic crystal with a quarter of its sites empty, at positions that every format holds exactly.
  static Frame porousCrystal() {
    std::mt19937_64 random(5);
    Frame frame;
    frame.timestep = 0;
    frame.cell = {{}, {{15, 0, 0}, {0, 20, 0}, {0, 0, 17.5}}, {true, true, true}};
    frame.typeTable = {{"Au", "Au"}};
    for (int site = 0; site < 6 * 8 * 7; ++site) {
      if (random() % 4 == 0) continue;
      frame.positions.push_back(tripleCast<double>(Shift{site % 6, site / 6 % 8, site / 48}) * 2.5 +
                                Vec3{0.25, 0.5, 0.75});
      frame.ids.push_back(site + 1);
      frame.types.push_back(0);
    }
    return frame;
  }

  static std::vector<Row> solved(const FramePointer& frame, double unit) {
    Settings settings{.bonds = {.cutoff = 3 / unit}, .axis = 1};
    if (!frame->cell)
      settings.sample = {.cell = CellParameters{15, 20, 17.5, 90, 90, 90}, .periodic = Triple<bool>{true, true, true}};
    return Pipeline(makeCpuBackend()).rows(frame, settings);
  }

 private slots:
  void writtenFramesComeBack_data() { addDialects(); }
  void writtenFramesComeBack() {
    QFETCH(QString, name);
    const Dialect& how = dialect(name.toStdString());
    for (int seed = 0; seed < 25; ++seed) {
      std::mt19937_64 random(seed);
      std::vector<Frame> written;
      std::string bytes;
      for (int count = how.manyFrames ? 1 + seed % 3 : 1; count > 0; --count) {
        // One seed fills many of the blocks that threads share out.
        bytes += how.write(written.emplace_back(randomFrame(random, seed == 1 ? 35'000 : 3 + random() % 200)));
      }
      if (seed >= 20) bytes = compressed(bytes, std::array{"gzip", "bzip2", "xz", "zstd"}[seed % 4]);
      const auto trajectory = openBytes(bytes, how.settings);
      QCOMPARE(trajectory->format(), how.format);
      const auto frames = readFrames(*trajectory);
      QCOMPARE(frames.size(), written.size());
      QCOMPARE(sentences(trajectory->notices()), "");
      for (std::size_t f = 0; f < frames.size(); ++f) compare(*frames[f], written[f], how);
    }
  }

  void waysOfSavingChangeNothing_data() {
    QTest::addColumn<QString>("name");
    for (const Dialect& each : dialects()) {
      if (each.format != "lammps-binary") QTest::newRow(each.name.c_str()) << QString::fromStdString(each.name);
    }
  }
  void waysOfSavingChangeNothing() {
    QFETCH(QString, name);
    const Dialect& how = dialect(name.toStdString());
    std::mt19937_64 random(7);
    const std::string clean = how.write(randomFrame(random, 20));
    std::vector<std::string> variants{replaced(clean, "\n", "\r\n"), "\xef\xbb\xbf" + clean, clean + "\n \n\t\n",
                                      clean.substr(0, clean.size() - 1), replaced(clean, "\n", "  \n")};
    if (how.format != "gro" && how.format != "pdb" && how.format != "table")
      variants.push_back(replaced(clean, " ", "\t"));
    if (how.format != "xyz" && how.format != "gro") variants.push_back(replaced(clean, "\n", "\n\n"));
    if (how.format == "table")
      variants.push_back("Run 7: the x y z of each bead\n\n" + replaced(clean, "element", "ELEMENT"));
    const FramePointer expected = readBytes(clean).at(0);
    for (const std::string& variant : variants) {
      const auto trajectory = openTrajectory(ScratchFile(variant, "échantillon 金, \"1\"").path());
      QCOMPARE(trajectory->frameCount(), 1);
      QVERIFY2(sameStructure(*trajectory->read(0), *expected), variant.c_str());
    }
  }

  void everyFormatGivesTheSameTortuosity_data() { addDialects(); }
  void everyFormatGivesTheSameTortuosity() {
    QFETCH(QString, name);
    const Dialect& how = dialect(name.toStdString());
    const auto crystal = std::make_shared<const Frame>(porousCrystal());
    const std::vector<Row> expected = solved(crystal, 1);
    const std::vector<Row> found = solved(readBytes(how.write(*crystal), how.settings).at(0), how.unit);
    QCOMPARE(found.size(), 2);
    for (std::size_t r = 0; r < found.size(); ++r) {
      QVERIFY(expected[r].tauFactor.value() > 1.1);
      QCOMPARE(found[r].edges, expected[r].edges);
      QCOMPARE_CLOSE(found[r].tauFactor.value(), *expected[r].tauFactor, 1e-8);
    }
  }

  void theLocalePlaysNoPart() {
    struct Comma : std::numpunct<char> {
      char do_decimal_point() const override { return ','; }
    };
    const std::string bytes = sampleBytes("labelled.data");
    const FramePointer expected = readBytes(bytes).at(0);
    const std::locale before = std::locale::global(std::locale(std::locale::classic(), new Comma));
    const std::string numeric = std::setlocale(LC_NUMERIC, nullptr);
    const auto restore = qScopeGuard([&] {
      std::locale::global(before);
      std::setlocale(LC_NUMERIC, numeric.c_str());
    });
    if (std::setlocale(LC_NUMERIC, "de_DE.UTF-8") == nullptr) qInfo("No German C locale here: only C++'s has a comma");
    QVERIFY(sameStructure(*readBytes(bytes).at(0), *expected));
  }
};

MEANDER_SUITE(RoundTripTest);

}  // namespace meander::test

#include "round_trip_test.moc"
