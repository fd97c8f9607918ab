#include <QTemporaryDir>
#include <fstream>

#include "tests/support/npy.hpp"
#include "tests/unit/scans/scans.hpp"

namespace meander::test {

/// Crops and masks of volumes.
class RegionsTest : public QObject {
  Q_OBJECT

  QTemporaryDir folder_;

  template <class ValueAt>
  std::string maskFile(const Shift& counts, ValueAt valueAt) {
    const std::vector<char> bytes = voxelsOf<char>(counts, valueAt);
    const std::string shape = QString("%1, %2, %3").arg(counts.x).arg(counts.y).arg(counts.z).toStdString();
    std::string path = folder_.filePath(QString::fromStdString(shape + ".npy")).toStdString();
    std::ofstream(path, std::ios::binary) << npyBytes("|u1", shape, {bytes.data(), bytes.size()}, true);
    return path;
  }

  static std::vector<bool> insideOf(const Volume& volume) {
    std::vector<bool> inside;
    inside.reserve(volume.labelOf.size());
    for (const std::uint8_t label : volume.labelOf) inside.push_back(label != Volume::kOutside);
    return inside;
  }

 private slots:
  void aCropGivesTheRowsOfTheSlicedArray() {
    const Blobs blobs(1);
    const Flags common{{"spacing", "1,2,0.5"}, {"axis", "z"}};
    const Frame sliced = imageOf({14, 12, 9}, [&](int x, int y, int z) { return blobs(x + 3, y, z + 7); });
    const Row expected = firstRow(sliced, {common[0], common[1], {"periodic", "y"}});
    const auto analyzer =
        analyzerOf(imageOf({20, 12, 16}, blobs), {common[0], common[1], {"periodic", "xyz"}, {"crop", "3:-3,:99,-9:"}});
    const std::vector<Row> rows = analyzer->rows({});
    QCOMPARE(rows.size(), 1);
    QCOMPARE(rows[0].porosity, expected.porosity);
    QCOMPARE_CLOSE(rows[0].tauFactor.value(), expected.tauFactor.value(), 1e-12);
    QVERIFY(analyzer->cell({}) == Cell({3, 0, 3.5}, {{14, 0, 0}, {0, 24, 0}, {0, 0, 4.5}}, {false, true, false}));
  }

  void aCropThatCannotBeIsRefused() {
    const Frame frame = imageOf({6, 5, 1}, Blobs(1));
    QCOMPARE(volumeOf(frame, {{"crop", "1:,:-1"}}).counts, Shift(5, 4, 1));
    QVERIFY_SAYS(refusalOf(frame, {{"crop", ":,:,2:-2"}}), "leaves none of the 1 voxels along z");
    QVERIFY_SAYS(refusalOf(frame, {{"crop", "0.5:,:,:"}}), "whole voxels");
    QVERIFY_SAYS(refusalOf(frame, {{"crop", "4:2,:,:"}}), "is empty");
    for (const char* word : {"1:2", "1,2,3", "::2,:,:", "a:,:,:", ":,:,:,:", "nan:,:,:"})
      QVERIFY_THROWS_EXCEPTION(UsageError, settingsOf({{"crop", word}}));
  }

  void aCylinderIsRoundAndInscribedInTheCrop() {
    const Frame frame = imageOf({3, 44, 12}, [](int, int, int) { return 1; });
    const Volume volume = volumeOf(frame, {{"mask", "cylinder-x"}, {"crop", ":,4:,:"}, {"spacing", "1,1,2"}});
    const auto isInside = [](int, int y, int z) { return std::hypot(y - 19.5, 2 * z - 11) <= 12; };
    QCOMPARE(insideOf(volume), voxelsOf<bool>({3, 40, 12}, isInside));
    QCOMPARE(volume.open, voxelsOf<std::uint8_t>({3, 40, 12}, isInside));
    QCOMPARE(volume.labels.at(0).voxels, std::ranges::count(volume.open, 1));
    QVERIFY_SAYS(refusalOf(imageOf({9, 9, 1}, Blobs(1)), {{"mask", "cylinder-x"}}), "cylinder-z is the disc");
  }

  void aMaskFileFitsTheImageTheCropOrOneSlice() {
    const Frame frame = imageOf({8, 6, 4}, Blobs(2));
    const auto pattern = [](int x, int y, int z) { return (x + 2 * y + z) % 3 * 100; };
    const auto inside = [&](const Shift& counts) {
      return insideOf(volumeOf(frame, {{"mask", maskFile(counts, pattern)}, {"crop", "1:,:,:"}}));
    };
    const Shift cropped{7, 6, 4};
    QCOMPARE(inside({8, 6, 4}), voxelsOf<bool>(cropped, [&](int x, int y, int z) { return pattern(x + 1, y, z); }));
    QCOMPARE(inside({8, 6, 1}), voxelsOf<bool>(cropped, [&](int x, int y, int) { return pattern(x + 1, y, 0); }));
    QCOMPARE(inside(cropped), voxelsOf<bool>(cropped, pattern));
    QVERIFY_SAYS(refusalOf(frame, {{"mask", maskFile({4, 6, 8}, pattern)}}), "4 × 6 × 8 voxels, but the image has 8 ×");
    QVERIFY_SAYS(refusalOf(frame, {{"mask", maskFile({8, 1, 1}, [](int, int, int) { return 0; })}}), "leaves no voxel");
    QVERIFY_SAYS(refusalOf(frame, {{"mask", "cylinder"}}), "cylinder-z");
  }

  void whatIsMaskedHasNoSayInTheThreshold() {
    const Frame frame = imageOf({20, 20, 2}, [](int x, int y, int) {
      return std::hypot(x - 9.5, y - 9.5) > 10 ? 0 : 1000 + (x < 10 ? 0 : 100) + y;
    });
    QVERIFY(*volumeOf(frame, {{"threshold", "otsu"}}).threshold < 1000);
    const Row row = firstRow(frame, {{"threshold", "otsu"}, {"mask", "cylinder-z"}, {"labels", "0"}, {"axis", "z"}});
    QCOMPARE_CLOSE(*row.porosity, 0.5, 1e-12);
    QCOMPARE_CLOSE(*row.tauFactor, 1, 1e-6);
  }

  void aStageIsKeptUntilItsSettingsChange() {
    const auto analyzer = analyzerOf(imageOf({8, 8, 8}, Blobs(3)));
    const auto scan = analyzer->scan();
    const auto sample = analyzer->sample();
    analyzer->setSettings(settingsOf({{"probe", "1"}, {"axis", "x"}}));
    QVERIFY(analyzer->sample() == sample);
    analyzer->setSettings(settingsOf({{"labels", "0"}}));
    QVERIFY(analyzer->scan() == scan);
    QVERIFY(std::ranges::equal(analyzer->sample()->frame().volume->open, sample->frame().volume->open,
                               std::not_equal_to()));
  }
};

MEANDER_SUITE(RegionsTest);

}  // namespace meander::test

#include "regions_test.moc"
