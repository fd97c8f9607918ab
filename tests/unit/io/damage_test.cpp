#include "tests/unit/io/files.hpp"
#include "tests/unit/io/writers.hpp"

namespace meander::test {

class DamageTest : public QObject {
  Q_OBJECT

  static std::vector<std::string> threeFrames(const Dialect& how, std::size_t atomCount = 6) {
    std::mt19937_64 random(11);
    return {how.write(randomFrame(random, atomCount)), how.write(randomFrame(random, atomCount)),
            how.write(randomFrame(random, atomCount))};
  }

  static void addNames(std::initializer_list<const char*> names) {
    QTest::addColumn<QString>("name");
    for (const char* name : names) QTest::newRow(name) << name;
  }

 private slots:
  void aCutAtAnyByteLeavesTheEarlierFrames_data() {
    addNames({"dump", "general dump", "binary", "old binary", "extended xyz", "plain xyz", "xdatcar", "gro", "pdb"});
  }
  void aCutAtAnyByteLeavesTheEarlierFrames() {
    QFETCH(QString, name);
    const Dialect& how = dialect(name.toStdString());
    const auto frames = threeFrames(how);
    const FramePointer first = readBytes(frames[0], how.settings).at(0);
    // Within its last line, text that lacks a line feed can pass for whole.
    const std::size_t end =
        how.format == "lammps-binary" ? frames[1].size() : frames[1].rfind('\n', frames[1].size() - 2) + 3;
    for (std::size_t kept = 1; kept < end; ++kept) {
      const auto trajectory = openBytes(frames[0] + frames[1].substr(0, kept), how.settings);
      QVERIFY2(trajectory->frameCount() == 1, (frames[1].substr(0, kept) + sentences(trajectory->notices())).c_str());
      QVERIFY(sameStructure(*trajectory->read(0), *first));
      QVERIFY_CONTAINS(sentences(trajectory->notices()), "frame 1");
    }
  }

  void aDamagedFrameCostsOnlyItself_data() { addNames({"dump", "binary", "extended xyz", "xdatcar", "gro", "pdb"}); }
  void aDamagedFrameCostsOnlyItself() {
    QFETCH(QString, name);
    const Dialect& how = dialect(name.toStdString());
    const auto frames = threeFrames(how, 20);
    const std::string& middle = frames[1];
    const std::size_t lineStart = middle.find('\n', middle.size() / 2) + 1;
    std::vector<std::string> damaged{std::string(middle).replace(middle.size() / 2, 40, 40, '\xff')};
    if (how.format == "lammps-dump" || how.format == "lammps-binary") {
      // A run crashed at any point, and its restart appended to the file.
      for (std::size_t kept = 20; kept + 1 < middle.size(); kept += 7) damaged.push_back(middle.substr(0, kept));
    } else if (how.format != "pdb") {
      damaged.push_back(middle.substr(0, lineStart));
    }
    for (const std::string& frame : damaged) {
      const auto trajectory = openBytes(frames[0] + frame + frames[2]);
      QVERIFY2(trajectory->frameCount() == 3, (frame + sentences(trajectory->notices())).c_str());
      QVERIFY_CONTAINS(errorOf([&] { trajectory->read(1); }), "frame 1");
      for (const int f : {0, 2}) QVERIFY(sameStructure(*trajectory->read(f), *readBytes(frames[f]).at(0)));
    }
  }

  void aDamagedFirstFrameLeavesTheRest() {
    const auto trajectory = openBytes(replaced(sampleBytes("tilted.dump"), "0 9 1", "0 nine 1"));
    QVERIFY_THROWS_EXCEPTION(InputError, trajectory->read(0));
    QCOMPARE(trajectory->read(2)->timestep, 300);
    QVERIFY_CONTAINS(sentences(trajectory->notices()), "line 11");
  }

  void aCutStreamKeepsItsWholeFrames_data() { addNames({"gzip", "xz", "zstd", "bzip2"}); }
  void aCutStreamKeepsItsWholeFrames() {
    QFETCH(QString, name);
    const auto frames = threeFrames(dialect("dump"), 5000);
    const std::string packed = compressed(frames[0] + frames[1] + frames[2], qPrintable(name));
    const auto trajectory = openBytes(packed.substr(0, packed.size() * 9 / 10));
    QCOMPARE(readFrames(*trajectory).size(), 2);
    QVERIFY_CONTAINS(sentences(trajectory->notices()), "frame 2");

    // A table declares no count, so only the stream can tell.
    const std::string table = compressed(threeFrames(dialect("table \",\""), 15000)[0], qPrintable(name));
    QVERIFY_CONTAINS(errorOf([&] { readBytes(table.substr(0, table.size() * 9 / 10)); }), "compressed data is cut off");
  }

  void aWrongChecksumIsAnError() {
    std::string packed = compressed(sampleBytes("tilted.dump"), "gzip");
    packed[packed.size() - 6] ^= 1;
    QVERIFY_CONTAINS(errorOf([&] { readBytes(packed); }), "compressed data is damaged");
  }

  void aFileThatShrinksIsAnError() {
    const std::string frame = threeFrames(dialect("dump"), 50'000)[0];
    const ScratchFile file(frame);
    const auto trajectory = openTrajectory(file.path());
    // After the reader has checked the size, and before it touches the pages.
    const Progress truncating{
        .onProgress = [&](std::string_view, double) { std::filesystem::resize_file(file.path(), 5000); }};
    QVERIFY_CONTAINS(errorOf([&] { trajectory->read(0, truncating); }), "has shrunk");
    QVERIFY_CONTAINS(errorOf([&] { trajectory->frameCount(); }), "has shrunk");
  }
};

MEANDER_SUITE(DamageTest);

}  // namespace meander::test

#include "damage_test.moc"
