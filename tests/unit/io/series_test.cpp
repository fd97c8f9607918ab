#include <fmt/format.h>

#include "core/io/file_names.hpp"
#include "core/io/input.hpp"
#include "tests/unit/io/files.hpp"

namespace meander::test {

class SeriesTest : public QObject {
  Q_OBJECT

  using Names = std::vector<std::string>;

  /// Atoms `first` to `last` of a row along x. Every third is of type 2.
  static std::string dump(int step, int first = 1, int last = 9, bool hasIds = true) {
    std::string text = fmt::format(
        "ITEM: TIMESTEP\n{}\nITEM: NUMBER OF ATOMS\n{}\nITEM: BOX BOUNDS pp pp pp\n0 10\n0 10\n0 10\nITEM: ATOMS {} "
        "type x y z\n",
        step, last - first + 1, hasIds ? "id" : "c_n");
    for (int atom = first; atom <= last; ++atom)
      text += fmt::format("{} {} {} 1 1\n", atom, atom % 3 == 0 ? 2 : 1, atom);
    return text;
  }

  static std::vector<std::int64_t> stepsOf(Trajectory& trajectory) {
    std::vector<std::int64_t> steps;
    for (const FramePointer& frame : readFrames(trajectory)) steps.push_back(*frame->timestep);
    return steps;
  }

  static Names inputNames(const ScratchFolder& folder) {
    Names names;
    for (const Input& input : gatherInputs({folder.path() + "/*"}, {}))
      names.push_back(input.name.substr(folder.path().size() + 1));
    return names;
  }

 private slots:
  void namesAreSortedByTheirValues() {
    for (const Names& sorted : {Names{"s_-0.2", "s_-0.05", "s_0", "s_1e-05", "s_0.15", "s_0.2", "s_1", "s_1.5", "s_10"},
                                Names{"dump.0.900.gz", "dump.0.1000.gz"}, Names{"d.020", "d.100", "d.1000"},
                                Names{"run-2", "run-10"}, Names{"a.2", "a.10", "b"}}) {
      Names names(sorted.rbegin(), sorted.rend());
      io::sortNumerically(names);
      QCOMPARE(names, sorted);
    }
  }

  void numberedFilesAreOneTrajectory() {
    const ScratchFolder folder;
    folder.write("s_0.2.dump", dump(30));
    const std::string first = folder.write("s_0.15.dump", dump(10) + dump(20));
    const std::string last = folder.write("s_1.dump", dump(40));
    for (const std::string& path : {folder.path(), folder.path() + "/s_*.dump"}) {
      const auto series = openTrajectory(path);
      QCOMPARE(series->read(3)->file, last);
      QCOMPARE(series->read(3)->index, 3);
      QCOMPARE(series->fileOf(1), first);
      QCOMPARE(stepsOf(*series), (std::vector<std::int64_t>{10, 20, 30, 40}));
    }
    QCOMPARE(openTrajectory(last)->frameCount(), 1);
  }

  void anUnreadableMemberIsOneDamagedFrame() {
    const ScratchFolder folder;
    folder.write("dump.1", "rubbish");
    for (const int step : {2, 3, 4, 5, 6}) folder.write(fmt::format("dump.{}", step), dump(step));
    const auto series = openTrajectory(folder.path());
    QCOMPARE(series->frameCount(), 6);
    QVERIFY_CONTAINS(errorOf([&] { series->read(0); }), "dump.1");
    QCOMPARE(series->read(1)->timestep, 2);
  }

  void runsAndCrystalsStayApart() {
    const ScratchFolder folder;
    for (const char* name : {"run1.dump", "run2.dump"}) folder.write(name, dump(0) + dump(10));
    for (const char* name : {"mof1.cif", "mof2.cif"}) folder.write(name, sampleBytes("salt.cif"));
    for (const int step : {10, 20}) {
      for (const int kelvin : {300, 400}) folder.write(fmt::format("T{}_{}", kelvin, step), dump(step));
      folder.write(fmt::format("x{}_{}", step, step / 100.0), dump(step));
    }
    QCOMPARE(inputNames(folder), (Names{"T300_*", "T400_*", "mof1.cif", "mof2.cif", "run1.dump", "run2.dump", "x*_*"}));
    QVERIFY_CONTAINS(errorOf([&] { openTrajectory(folder.path()); }), "4 separate samples");
  }

  void partsAreOneFrame_data() {
    QTest::addColumn<bool>("hasIds");
    QTest::newRow("ids") << true;
    QTest::newRow("no ids") << false;
  }
  void partsAreOneFrame() {
    QFETCH(bool, hasIds);
    const ScratchFolder folder;
    folder.write("d.0", dump(5, 1, 2, hasIds) + dump(6, 1, 0, hasIds));
    const std::string part = folder.write("d.1", dump(5, 3, 7, hasIds) + dump(6, 1, 8, hasIds));
    folder.write("d.2", dump(5, 8, 9, hasIds) + dump(6, 9, 9, hasIds));
    const FramePointer undivided = readBytes(dump(5, 1, 9, hasIds), {.elements = {{"2", "Au"}}}).at(0);
    for (const std::string& path : {folder.path() + "/d.%", folder.path() + "/d.*", part}) {
      const auto frames = readFrames(*openTrajectory(path, {.elements = {{"2", "Au"}}}));
      QCOMPARE(frames.size(), 2);
      for (const FramePointer& frame : frames) {
        QVERIFY(sameStructure(*frame, *undivided));
        QCOMPARE(frame->extras.rowCount(), undivided->extras.rowCount());
        QCOMPARE(frame->file, folder.path() + "/d.%");
      }
    }
    std::filesystem::remove(part);
    folder.write("d.1", dump(5, 3, 7, hasIds));
    folder.write("d.4", dump(5, 10, 10, hasIds));
    QVERIFY_CONTAINS(errorOf([&] { openTrajectory(part); }), "d.3: cannot be opened");
  }

  void partsOfEachStepMakeASeries() {
    for (const bool stepComesFirst : {true, false}) {
      const ScratchFolder folder;
      for (const int step : {0, 1, 900, 1000}) {
        for (const int part : {0, 1}) {
          const auto [a, b] = stepComesFirst ? std::pair(step, part) : std::pair(part, step);
          folder.write(fmt::format("dump.{}.{}", a, b), dump(step, 1 + 4 * part, 4 + 5 * part));
        }
      }
      const auto series = openTrajectory(folder.path());
      QCOMPARE(stepsOf(*series), (std::vector<std::int64_t>{0, 1, 900, 1000}));
      QCOMPARE(series->read(3)->atomCount(), 9);
    }
  }

  void replicasAreNoParts() {
    for (const bool hasIds : {true, false}) {
      const ScratchFolder folder;
      const std::string first = folder.write("r0.dump", dump(0, 1, 9, hasIds));
      folder.write("r1.dump", dump(0, 1, 8, hasIds));
      QCOMPARE(openTrajectory(first)->read(0)->atomCount(), 9);
    }
  }

  void aTableWithTimesHasFrames_data() {
    QTest::addColumn<QString>("text");
    QTest::newRow("by time")
        << "time (s),id,x,y,z\n0.5,1,1,0,0\n0.5,2,2,0,0\n\n1,1,3,0,0\n1.0,2,4,0,0\nTotal,,10,0,0\n";
    QTest::newRow("by particle") << "id;t;x;y;z\n1;1;3;0;0\n1;0,5;1;0;0\n2;1;4;0;0\n2;0,5;2;0;0";
    QTest::newRow("steps") << "Step Time x y z\n50 0.5 1 0 0\n50 0.5 2 0 0\n100 1 3 0 0\n100 1 4 0 0\n";
  }
  void aTableWithTimesHasFrames() {
    QFETCH(QString, text);
    const auto frames = readBytes(text.toStdString());
    QCOMPARE(frames.size(), 2);
    QCOMPARE(frames[0]->positions, (std::vector<Vec3>{{1, 0, 0}, {2, 0, 0}}));
    QCOMPARE(frames[1]->positions, (std::vector<Vec3>{{3, 0, 0}, {4, 0, 0}}));
    QCOMPARE(frames[0]->time, 0.5);
    QCOMPARE(frames[1]->timestep.value_or(100), 100);
  }

  void aLongTableIsDealtOutWhole() {
    std::string text = "frame,x,y,z\n";
    for (int row = 0; row < 300'000; ++row) text += fmt::format("{},{},0,0\n", row / 100'000, row);
    const auto trajectory = openBytes(compressed(text + "2,oops,0,0\n", "gzip"));
    QCOMPARE(trajectory->read(1)->atomCount(), 100'000);
    QCOMPARE(trajectory->read(1)->positions.back().x, 199'999);
    QVERIFY_CONTAINS(errorOf([&] { trajectory->read(2); }), "line 300002");
  }

  void timesOfSingleParticlesMakeNoFrames() {
    for (const char* text : {"x,y,z,time\n0,0,0,1\n1,0,0,2\n2,0,0,3\n3,0,0,3\n",
                             "x,y,z,T\n0,0,0,1\n1,0,0,1\n2,0,0,1\n0,1,0,2\n1,1,0,2\n2,1,0,2\n",
                             "id,x,y,z,time\n1,0,0,0,1\n2,1,0,0,1\n3,2,0,0,1\n4,3,0,0,1\n5,4,0,0,2\n6,5,0,0,2\n"}) {
      QCOMPARE(readBytes(text).size(), 1);
    }
  }
};

MEANDER_SUITE(SeriesTest);

}  // namespace meander::test

#include "series_test.moc"
