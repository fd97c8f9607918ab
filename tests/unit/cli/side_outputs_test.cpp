#include "tests/unit/cli/program.hpp"

namespace meander::test {

class SideOutputsTest : public QObject {
  Q_OBJECT

 private slots:
  void eachTableDescribesThePerfectLattice() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0));
    QString command =
        "analyze a.dump --cutoff 1.2 --slab 0.5 --axis y --boundary electrodes --bottleneck-count 7 --path-count 2";
    for (const char* name :
         {"atoms", "edges", "clusters", "coordination", "bottlenecks", "paths", "profile", "rdf", "convergence"}) {
      command += QString(" --%1-out %1.csv").arg(name);
    }
    QVERIFY_EXIT(folder.run(command), 0);

    QVERIFY(folder.read("atoms.csv").startsWith("id,type,x,y,z,"));
    const auto atoms = csvRows(folder.read("atoms.csv"));
    QCOMPARE(atoms.size(), 216);
    QVERIFY(!atoms[0].contains("frame"));
    for (const auto& atom : atoms) {
      QVERIFY(std::abs(atom["potential_y_electrodes"].toDouble() - (atom["y"].toDouble() - 0.5) / 5) < 1e-9);
    }
    QCOMPARE(atoms[0]["role_y_electrodes"], "bottom");
    QCOMPARE(csvRows(folder.read("edges.csv")).size(), 3 * 216);
    QCOMPARE(csvRows(folder.read("clusters.csv")).value(0)["dimensionality"], "3");
    QCOMPARE(csvRows(folder.read("coordination.csv")).last()["atoms"], "216");
    const auto bottlenecks = csvRows(folder.read("bottlenecks.csv"));
    QCOMPARE(bottlenecks.size(), 7);
    QCOMPARE_CLOSE(bottlenecks[0]["share"].toDouble(), 1.0 / 36, 1e-8);
    QCOMPARE(csvRows(folder.read("paths.csv")).size(), 2 * 2 * 6);
    QVERIFY(csvRows(folder.read("profile.csv")).value(0).contains("density"));
    QVERIFY(csvRows(folder.read("rdf.csv")).value(0).contains("g"));
    QCOMPARE(csvRows(folder.read("convergence.csv")).value(0)["iteration"], "0");
  }

  void severalFramesShareOneHeader() {
    const Workspace folder;
    folder.write("a.dump", latticeFrame(0, 0, 4).replace("pp pp pp", "pp ff pp") + latticeFrame(1, 0, 5));
    const Outcome outcome = folder.run("analyze a.dump --cutoff 1.2 --axis y --atoms-out atoms.csv");
    QVERIFY_EXIT(outcome, 0);
    QVERIFY_CONTAINS(outcome.err, "lacks the column potential_y_periodic");
    const auto atoms = csvRows(folder.read("atoms.csv"));
    QCOMPARE(atoms.size(), 64 + 125);
    QCOMPARE(atoms[63]["frame"], "0");
    QCOMPARE(atoms[64]["frame"], "1");
    QCOMPARE(atoms.last()["potential_y_electrodes"], "1");
  }

  void anExportGivesTheSameResultAgain() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(2));
    const QString flags = " --cutoff 1.2 --format json";
    for (const QString name : {"atoms.dump", "atoms.xyz"}) {
      const auto original = jsonRows(folder.run("analyze a.dump --atoms-out " + name + flags).out);
      const auto again = jsonRows(folder.run("analyze --where 'cluster > 0' " + name + flags).out);
      QCOMPARE(again.size(), 12);
      for (qsizetype k = 0; k < 12; ++k)
        QCOMPARE_CLOSE(again[k]["tau_factor"].toDouble(), original[k]["tau_factor"].toDouble(), 1e-8);
    }
  }

  void vtkFramesAreNumbered() {
    const Workspace folder;
    folder.write("a.dump", latticeTrajectory(4));
    QVERIFY_EXIT(folder.run("analyze a.dump --cutoff 1.2 --frames 1::2 --atoms-out all.vtp"), 0);
    QVERIFY_EXIT(folder.run("analyze a.dump --cutoff 1.2 --frames 2 --atoms-out one.vtu"), 0);
    QCOMPARE(folder.names(), QStringList({"a.dump", "all.1.vtp", "all.3.vtp", "one.vtu"}));
  }
};

MEANDER_SUITE(SideOutputsTest);

}  // namespace meander::test

#include "side_outputs_test.moc"
