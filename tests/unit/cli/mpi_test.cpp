#include "tests/unit/cli/mpirun.hpp"

namespace meander::test {

class MpiTest : public QObject {
  Q_OBJECT

  static QString launcher(int ranks) { return mpirun(ranks) + "\"$CLI\" "; }

 private slots:
  void init() { skipWithoutOpenMpi(); }

  void goldTrajectoryMatchesTheOracleOnTwoRanks() {
    const Outcome outcome = Workspace().shell(launcher(2) + "analyze \"$GOLD\" --cutoff 3.5 --threads 1 --format json");
    QVERIFY_EXIT(outcome, 0);
    compareWithGoldOracle(jsonRows(outcome.out));
    QVERIFY(outcome.out.contains("boundary conditions disagree") && !outcome.err.contains("warning"));
  }

  void ranksWriteWhatOneProcessWrites() {
    const Workspace alone;
    const Workspace together;
    for (const Workspace* folder : {&alone, &together}) {
      folder->write("a.in", latticeTrajectory(4) + damagedFrame(400) + latticeFrame(500, 9, 12));
      folder->write("b.in", latticeTrajectory(2));
    }
    const QString command =
        "analyze 'a.in' b.in --backend cpu --axis z -o out.json --atoms-out atoms.xyz --edges-out edges.csv "
        "--paths-out paths.csv";
    QVERIFY_EXIT(alone.run(command), 1);
    for (const char* resume : {"", " --resume"}) {
      const Outcome outcome = together.shell(launcher(3) + command + resume);
      QVERIFY_EXIT(outcome, 1);
      QCOMPARE(outcome.err.count("oops"), 1);
      QCOMPARE(together.names(), alone.names());
      for (const QString& name : alone.names()) QVERIFY2(together.read(name) == alone.read(name), qPrintable(name));
      together.write("out.json", alone.read("out.json").left(alone.read("out.json").size() / 3));
    }
  }

  void ranksFillInARepairedFile() {
    const Workspace folder;
    for (const char* name : {"a.in", "c.in"}) folder.write(name, latticeTrajectory(3));
    folder.write("b.in", "");
    const QString command = "analyze *.in --backend cpu --axis z --format csv";
    QVERIFY_EXIT(folder.run(command + " -o out.csv"), 1);
    folder.write("b.in", latticeTrajectory(5));
    QVERIFY_EXIT(folder.shell(launcher(3) + command + " -o out.csv --resume"), 0);
    QCOMPARE(folder.read("out.csv"), folder.run(command).out);
  }

  void ranksWriteTheSamePores() {
    const Workspace alone;
    const Workspace together;
    for (const Workspace* folder : {&alone, &together}) folder->write("a.dump", latticeTrajectory(3));
    const QString command =
        "analyze a.dump --backend cpu --phase pores --voxel 0.4 --axis z -o out.csv --fields-out f.vti "
        "--pore-sizes-out sizes.csv";
    QVERIFY_EXIT(alone.run(command), 0);
    QVERIFY_EXIT(together.shell(launcher(2) + command), 0);
    QCOMPARE(alone.names().size(), 6);
    for (const QString& name : alone.names()) QVERIFY2(together.read(name) == alone.read(name), qPrintable(name));
  }

  void ranksMayOutnumberFrames() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0));
    const Outcome outcome = folder.shell(launcher(3) + "analyze a.dump --format json");
    QVERIFY_EXIT(outcome, 0);
    QCOMPARE(jsonRows(outcome.out).size(), 6);
  }

  void aFailingRankEndsTheOthers() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(8));
    const Outcome first = folder.shell(launcher(2) + "analyze a.dump -o /dev/full");
    QVERIFY_EXIT(first, 1);
    QVERIFY_CONTAINS(first.err, "No space left");
  }

  void ranksThatSeeDifferentFilesAreRefused() {
    const Workspace folder;
    folder.write("0/a.dump", latticeFrame(0));
    folder.write("1/b.dump", latticeFrame(0));
    // Passes for the program itself, and stands for machines with disks of their own.
    folder.write("meander-cli", "#!/bin/sh\ncd $OMPI_COMM_WORLD_RANK && exec \"$CLI\" \"$@\"\n");
    const Outcome outcome = folder.shell("chmod +x meander-cli && " + mpirun(2) + "./meander-cli analyze '*.dump'");
    QVERIFY_EXIT(outcome, 2);
    QVERIFY_CONTAINS(outcome.err, "see different files");
  }
};

MEANDER_SUITE(MpiTest);

}  // namespace meander::test

#include "mpi_test.moc"
