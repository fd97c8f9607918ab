#include "core/io/trajectory.hpp"
#include "tests/unit/cli/mpirun.hpp"

namespace meander::test {

class ExportUnitsTest : public QObject {
  Q_OBJECT

  static std::shared_ptr<const Frame> reopened(const Workspace& folder, const QString& name, std::size_t index = 0) {
    return openTrajectory(folder.path(name).toStdString())->read(index);
  }

  /// As LAMMPS writes it: the units once, and a time in every frame.
  static QByteArray timedTrajectory() {
    QByteArray text = "ITEM: UNITS\nnano\n";
    for (int k = 0; k < 4; ++k) text += "ITEM: TIME\n" + QByteArray::number(k * 0.25) + '\n' + latticeFrame(k, k + 1);
    return text;
  }

 private slots:
  void aDumpOpensAgainWithItsLengthUnit_data() {
    QTest::addColumn<QByteArray>("source");
    QTest::addColumn<QString>("flags");
    QTest::addColumn<QString>("style");
    QTest::addColumn<QString>("length");
    const auto dumpIn = [](const QByteArray& style) { return "ITEM: UNITS\n" + style + '\n' + latticeFrame(0); };
    const QByteArray gro =
        "two\n2\n    1SOL     OW    1   0.100   0.100   0.100\n    2SOL     OW    2   0.100   0.100   0.600\n1 1 1\n";
    QTest::newRow("none") << latticeFrame(0) << "" << "" << "";
    QTest::newRow("real") << dumpIn("real") << "" << "real" << "Å";
    QTest::newRow("lj") << dumpIn("lj") << "" << "lj" << "";
    QTest::newRow("GRO") << gro << "" << "nano" << "nm";
    QTest::newRow("given") << latticeFrame(0) << "--length-unit angstrom" << "metal" << "Å";
    QTest::newRow("replaced") << dumpIn("metal") << "--length-unit um" << "micro" << "µm";
    QTest::newRow("no such style") << dumpIn("lj") << "--length-unit mm" << "mm" << "mm";
  }
  void aDumpOpensAgainWithItsLengthUnit() {
    QFETCH(QByteArray, source);
    QFETCH(QString, flags);
    QFETCH(QString, style);
    QFETCH(QString, length);
    const Workspace folder;
    folder.write("a.in", source);
    // The second run must know the first one's file as its own.
    for (int run = 0; run < 2; ++run)
      QVERIFY_EXIT(folder.run("analyze a.in --cutoff 1.2 --atoms-out b.dump " + flags), 0);
    QCOMPARE(reopened(folder, "b.dump")->units, style.toStdString());
    QCOMPARE(reopened(folder, "b.dump")->lengthUnit, length.toStdString());
  }

  void everyFrameKeepsItsUnitAndTimeAcrossAResume() {
    const Workspace folder;
    folder.write("a.in", timedTrajectory());
    for (const QString name : {"b.dump", "b.xyz"}) {
      const QString command = "analyze a.in --axis z -o out.json --atoms-out " + name;
      QVERIFY_EXIT(folder.run(command), 0);
      for (int k = 0; k < 4; ++k) QCOMPARE(reopened(folder, name, k)->time, k * 0.25);
      const auto whole = folder.contents();
      folder.write("out.json", whole["out.json"].left(whole["out.json"].size() * 2 / 3));
      QVERIFY_EXIT(folder.run(command + " --resume"), 0);
      QVERIFY(folder.contents() == whole);
    }
    QCOMPARE(reopened(folder, "b.dump", 3)->lengthUnit, "nm");
  }

  void ranksPassUnitAndTimeOn() {
    skipWithoutOpenMpi();
    if (QTest::currentTestResolved()) return;
    const Workspace folder;
    folder.write("a.in", timedTrajectory());
    QVERIFY_EXIT(folder.run("analyze a.in --atoms-out alone.dump"), 0);
    QVERIFY_EXIT(folder.shell(mpirun(2) + "\"$CLI\" analyze a.in --atoms-out together.dump"), 0);
    QCOMPARE(folder.read("together.dump").count("ITEM: UNITS\nnano\nITEM: TIME\n"), 4);
    QVERIFY(folder.read("together.dump") == folder.read("alone.dump"));
  }
};

MEANDER_SUITE(ExportUnitsTest);

}  // namespace meander::test

#include "export_units_test.moc"
