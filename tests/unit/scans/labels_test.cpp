#include "core/api/outputs.hpp"
#include "tests/unit/scans/scans.hpp"

namespace meander::test {

/// Which labels conduct, and how well.
class LabelsTest : public QObject {
  Q_OBJECT

  /// Layers along x of the labels 0, 0.1 and 7, with a half, an eighth and three eighths of the volume.
  static Frame layers() {
    return imageOf({6, 8, 2}, [](int, int y, int) { return y < 4 ? 0 : y < 5 ? 0.1 : 7; });
  }

 private slots:
  void eachOfSeveralLabelsGetsItsRows() {
    const auto analyzer = analyzerOf(layers());
    const std::vector<Row> rows = analyzer->rows({});
    QCOMPARE(rows.size(), 9);
    const std::array<std::pair<std::string, double>, 3> expected{{{"0", 0.5}, {"0.1", 0.125}, {"7", 0.375}}};
    for (std::size_t k = 0; k < expected.size(); ++k) {
      QCOMPARE(rows[3 * k].labels, expected[k].first);
      QCOMPARE_CLOSE(*rows[3 * k].conductivity, expected[k].second, 1e-6);
      QCOMPARE(rows[3 * k + 1].connected, false);
    }
    QVERIFY(analyzer->settings() == Settings());
    QVERIFY_THROWS_EXCEPTION(ChoiceNeeded, analyzer->field("potential", {}, {}));
  }

  void oneLabelBesidesZeroConductsButTwoAreSeparate() {
    const auto labelsOfRows = [](int first, int second) {
      QStringList labels;
      const Frame frame = imageOf({4, 2, 1}, [&](int, int y, int) { return y == 0 ? first : second; });
      for (const Row& row : analyzerOf(frame, {{"axis", "x"}})->rows({})) labels << row.labels.c_str();
      return labels;
    };
    QCOMPARE(labelsOfRows(0, 255), QStringList{"255"});
    QCOMPARE(labelsOfRows(2, 1), QStringList({"1", "2"}));
    QCOMPARE(labelsOfRows(0, 0), QStringList{"none"});
    QCOMPARE(firstRow(layers(), {{"labels", "0.05:"}}).labels, "0.1,7");
  }

  void eachLabelHasItsOwnCheckAndTables() {
    const auto analyzer = analyzerOf(layers(), {{"axis", "x"}});
    const std::vector<CheckReport> checks = analyzer->checks({});
    const std::vector<Row> rows = analyzer->rows({}, checks);
    QCOMPARE_CLOSE(rows.at(1).conductivityExtrapolated.value(), 0.125, 1e-5);
    QCOMPARE_CLOSE(rows.at(2).conductivityExtrapolated.value(), 0.375, 1e-5);
    const std::vector<Table> profiles = tablesOf(outputNamed("profile"), *analyzer, {}, {});
    QCOMPARE(profiles.size(), 3);
    QCOMPARE(std::get<Labels>(profiles[2].find("labels")->values)[0], "7");
    QCOMPARE(profiles[2].find("porosity")->number(0), 0.375);
    QCOMPARE(tablesOf(outputNamed("interfaces"), *analyzer, {}, {}).size(), 1);
    const VoxelFields fields = voxelFieldsOf(*analyzer, {});
    const auto open = std::ranges::find(fields.arrays, "open_label_0.1", &VoxelArray::name);
    QVERIFY(open != fields.arrays.end());
    QCOMPARE(open->values, voxelsOf<float>({6, 8, 2}, [](int, int y, int) { return y == 4; }));
  }

  void conductivitiesReachTheVolume() {
    const Flags flags{{"conductivity", "0=2,0.1=8,7=0,9=1"}, {"axis", "x"}};
    const Volume volume = volumeOf(layers(), flags);
    QVERIFY(volume.labels == std::vector<Volume::Label>({{0, 48, true, 2}, {0.1F, 12, true, 8}, {7, 36}}));
    QCOMPARE(volume.open, voxelsOf<std::uint8_t>({6, 8, 2}, [](int, int y, int) { return y < 5; }));
    const Row row = firstRow(layers(), flags);
    QCOMPARE(row.labels, "0,0.1");
    QCOMPARE_CLOSE(*row.conductivity, 2 * 0.5 + 8 * 0.125, 1e-6);
    QVERIFY_SAYS(textOf(row.notices), "No voxel has the label 9.");
    QVERIFY_SAYS(textOf(firstRow(layers(), {flags[0], {"labels", "7"}}).notices), "chosen labels have no effect");
  }

  void aBadConductivityIsRefused() {
    QVERIFY_SAYS(refusalOf(layers(), {{"conductivity", "0=-1"}}), "not -1");
    QVERIFY_SAYS(refusalOf(layers(), {{"conductivity", "0=inf"}}), "not inf");
    QVERIFY_SAYS(refusalOf(layers(), {{"conductivity", "0=0"}}), "greater than 0");
    QVERIFY_SAYS(refusalOf(layers(), {{"conductivity", "0=1,0=2"}}), "more than one");
    QVERIFY_SAYS(refusalOf(layers(), {{"conductivity", "0.5"}}), "LABEL=value");
  }
};

MEANDER_SUITE(LabelsTest);

}  // namespace meander::test

#include "labels_test.moc"
