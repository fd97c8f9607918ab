#include <QJsonDocument>

#include "tests/support/npy.hpp"
#include "tests/unit/cli/mpirun.hpp"

namespace meander::test {

class ScansTest : public QObject {
  Q_OBJECT

  /// 16 × 16 voxels, with layers along x of the labels 0, 5 and 9. That of 0 is `width` wide, and that of 5 two.
  static QByteArray layers(int width) {
    std::string voxels;
    for (int k = 0; k < 256; ++k) voxels += static_cast<char>(k % 16 < width ? 0 : k % 16 < width + 2 ? 5 : 9);
    return QByteArray::fromStdString(npyBytes("|u1", "16, 16", voxels));
  }

  static QString everyOutput() {
    return "analyze v --backend cpu --axis x --resume -o out.csv --profile-out profile.csv --check-out check.csv "
           "--interfaces-out interfaces.csv --sub-volumes-out sizes.csv --fields-out f.vti";
  }

 private slots:
  void eachLabelHasItsBlockInTheTable() {
    const Workspace folder;
    folder.write("v", layers(4));
    const Outcome outcome = folder.run("analyze v --axis x --sub-volumes-out sizes.csv");
    QVERIFY_EXIT(outcome, 0);
    for (const char* part : {"label 0\n", "porosity 0.25,", "label 5\n", "label 9\n", "porosity 0.625,"})
      QVERIFY_CONTAINS(outcome.out, part);
    QCOMPARE(outcome.out.count("Percolates along x."), 3);
    QCOMPARE(outcome.out.count("Sub-volumes:"), 3);
    const auto last = csvRows(folder.read("sizes.csv")).last();
    QCOMPARE(last["labels"], "9");
    QCOMPARE(last["porosity"], "0.625");
  }

  void rowsOfSeveralLabelsResume() {
    const Workspace folder;
    folder.write("v", layers(2) + layers(4) + layers(8));
    QVERIFY_EXIT(folder.run(everyOutput()), 0);
    const auto whole = folder.contents();
    const auto rows = csvRows(whole["out.csv"]);
    QCOMPARE(rows.size(), 9);
    QCOMPARE(rows[6]["labels"], "0");
    QCOMPARE(rows[6]["porosity"], "0.5");
    for (const int kept : {5, 8}) {
      folder.write("out.csv", linesOf(whole["out.csv"]).first(1 + kept).join('\n') + '\n');
      QVERIFY_EXIT(folder.run(everyOutput() + " --crop 1:,:"), 2);
      QVERIFY_EXIT(folder.run(everyOutput()), 0);
      QVERIFY(folder.contents() == whole);
    }
  }

  void ranksWriteTheSameRowsOfSeveralLabels() {
    skipWithoutOpenMpi();
    if (QTest::currentTestResolved()) return;
    const Workspace alone;
    const Workspace together;
    for (const Workspace* folder : {&alone, &together}) folder->write("v", layers(2) + layers(4) + layers(8));
    QVERIFY_EXIT(alone.run(everyOutput()), 0);
    QVERIFY_EXIT(together.shell(mpirun(2) + "\"$CLI\" " + everyOutput()), 0);
    QVERIFY(together.contents() == alone.contents());
  }

  void aGreyscaleImageIsDescribedButNotSolved() {
    std::string voxels;
    for (int k = 0; k < 200; ++k) voxels += static_cast<char>((k % 10 < 4 ? 10 : 100) + k / 10);
    const Workspace folder;
    folder.write("v", QByteArray::fromStdString(npyBytes("|u1", "20, 10", voxels)));
    const Outcome refused = folder.run("analyze v");
    QVERIFY_EXIT(refused, 1);
    QVERIFY_CONTAINS(refused.err, "--threshold otsu");

    const QJsonObject info = QJsonDocument::fromJson(folder.run("info v --format json").out).object();
    QCOMPARE(info["value_range"], QJsonArray({10, 119}));
    QCOMPARE(info["otsu"], 65);
    QCOMPARE(info["labels"].toArray().size(), 40);
    QVERIFY(info["porosity"].isNull());
    const auto rows = jsonRows(folder.run("analyze v --threshold otsu --labels 0 --crop -15:,: --format json").out);
    QCOMPARE(rows.at(0)["porosity"], 0.4);
    QCOMPARE(rows.at(0)["voxels_x"], 15);
  }

  void aMaskFileIsAnInput() {
    const Workspace folder;
    for (const char* name : {"v", "mask"}) folder.write(name, layers(4));
    QVERIFY_EXIT(folder.run("analyze v --mask mask --overwrite -o mask"), 2);
    const auto rows = jsonRows(folder.run("analyze v --mask mask --labels 5 --axis x --format json").out);
    QCOMPARE_CLOSE(rows.at(0)["porosity"].toDouble(), 2.0 / 12, 1e-9);
  }
};

MEANDER_SUITE(ScansTest);

}  // namespace meander::test

#include "scans_test.moc"
