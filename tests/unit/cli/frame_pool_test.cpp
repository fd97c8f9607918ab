#include "tests/unit/cli/program.hpp"

namespace meander::test {

class FramePoolTest : public QObject {
  Q_OBJECT

 private slots:
  void framesSideBySideGiveWhatOneThreadDoes_data() {
    QTest::addColumn<QString>("flags");
    QTest::newRow("defaults") << "";
    QTest::newRow("tables") << "--axis z --profile-out p.csv --bottlenecks-out b.csv --atoms-out atoms.dump";
    QTest::newRow("means") << "--cutoff 1.1 --summary-out summary.csv --mean-rdf-out rdf.csv";
    QTest::newRow("pores") << "--phase pores --radius 0.5 --probe 0 --voxel 0.5 --axis x --frames :6";
  }
  void framesSideBySideGiveWhatOneThreadDoes() {
    QFETCH(QString, flags);
    const auto runOn = [&](int threads) {
      const Workspace folder;
      folder.write("a.in", latticeTrajectory(4) + damagedFrame(400) + latticeFrame(500, 9, 8) + latticeTrajectory(9));
      folder.write("b.in", latticeTrajectory(3));
      const Outcome outcome = folder.run(
          QString("analyze a.in b.in --backend cpu --format json --timings --threads %1 %2").arg(threads).arg(flags));
      return std::pair(outcome, folder.contents());
    };
    const auto [alone, filesAlone] = runOn(1);
    const auto [pooled, filesPooled] = runOn(4);
    QVERIFY(!alone.err.contains("several frames at once"));
    QVERIFY_CONTAINS(pooled.err, "several frames at once");
    QVERIFY(jsonRows(alone.out).size() >= 8);
    QCOMPARE(pooled.code, alone.code);
    QCOMPARE(pooled.out, alone.out);
    QCOMPARE(filesPooled, filesAlone);
    const auto messages = [](const Outcome& outcome) {
      QByteArrayList lines = linesOf(outcome.err);
      lines.removeIf([](const QByteArray& line) { return line.startsWith("timing:"); });
      return lines;
    };
    QVERIFY_CONTAINS(alone.err, "error");
    QCOMPARE(messages(pooled), messages(alone));
  }
};

MEANDER_SUITE(FramePoolTest);

}  // namespace meander::test

#include "frame_pool_test.moc"
