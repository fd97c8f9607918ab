#include <fmt/format.h>

#include "core/io/input.hpp"
#include "core/io/slice_stack.hpp"
#include "tests/unit/io/volumes.hpp"

namespace meander::test {

class SlicesTest : public QObject {
  Q_OBJECT

  static std::vector<std::string> numbered(const std::string& stem, const std::string& extension) {
    std::vector<std::string> files(kScanCounts.z);
    for (int z = 0; z < kScanCounts.z; ++z) files[z] = scanPath(fmt::format("slices/{}{}{}", stem, z, extension));
    return files;
  }

  static FramePointer stackOf(const std::vector<std::string>& files, const ReadSettings& settings = {}) {
    return readFrames(*io::openSliceStack("stack", files, settings)).at(0);
  }

 private slots:
  void aFolderIsOneVolumeOnlyIfItHoldsOneSeries() {
    const ScratchFolder folder;
    const auto copySeries = [&](const char* stem) {
      int z = 0;
      for (const std::string& file : numbered("grey", ".tif"))
        folder.write(fmt::format("{}_{}.tif", stem, z++), fileBytes(file));
    };
    copySeries("scan1");
    folder.write("preview.tif", fileBytes(scanPath("slices/grey0.tif")));
    QCOMPARE(gatherInputs({folder.path()}, {}).at(0).members.size(), kScanCounts.z);
    copySeries("scan2");
    QVERIFY_CONTAINS(errorOf([&] { openTrajectory(folder.path()); }), "2 series of images");
    copySeries("mask");
    QVERIFY_CONTAINS(errorOf([&] { openTrajectory(folder.path()); }),
                     "3 series of images, such as those from mask_0.tif and from scan1_0.tif");
    QCOMPARE(gatherInputs({folder.path() + "/scan1_*.tif"}, {}).at(0).members.size(), kScanCounts.z);
  }

  void tellsSlicesByContent() {
    QVERIFY(io::isSliceImage(ScratchFile(scanBytes("slices/grey0.tif")).path()));
    QVERIFY(io::isSliceImage(ScratchFile(scanBytes("slices/1-bit.png")).path()));
    for (const char* name : {"planar.tif", "half.mrc", "slices", "missing.png"})
      QVERIFY2(!io::isSliceImage(scanPath(name)), name);
  }

  void theFilesAreZ() {
    const FramePointer frame = stackOf(numbered("grey", ".tif"), {.lengthUnit = "nm"});
    QVERIFY(isScan(*frame));
    QCOMPARE(frame->file, "stack");
    QCOMPARE(frame->lengthUnit, "nm");
    QVERIFY_CONTAINS(sentences(frame->notices), "the files from grey0.tif to grey4.tif z: 7 × 6 × 5 voxels.");
  }

  void aColourHasOneLabelWhateverThePalette() {
    const FramePointer frame = stackOf(numbered("colour", ".png"));
    QVERIFY(isScan(*frame));
    QVERIFY_CONTAINS(sentences(frame->notices), "(0, 0, 0) is 0, (0, 0, 255) is 1, (255, 0, 0) is 2.");
  }

  void whiteHasOneLabelWhateverTheDepth() {
    std::vector<std::string> files{scanPath("slices/1-bit.png"), scanPath("slices/8-bit.png")};
    const std::int64_t white = std::ranges::count(scanLabels().substr(0, 42), 2);
    QCOMPARE(std::ranges::count(valuesOf(*readVolume(files[0])), 255), white);
    QCOMPARE(std::ranges::count(valuesOf(*stackOf(files)), 255), 2 * white);
    files.push_back(scanPath("slices/16-bit.png"));
    QCOMPARE(std::ranges::count(valuesOf(*stackOf(files)), 65535), 3 * white);
  }

  void refusesSlicesThatDoNotFit() {
    const std::string first = scanPath("slices/grey0.tif");
    std::string bytes = fileBytes(first);
    bytes[18] = 6;  // The width, which is the first tag's value.
    const ScratchFile narrow(bytes, "narrow");
    QVERIFY_CONTAINS(errorOf([&] { stackOf({first, narrow.path()}); }),
                     "narrow: the slice has 6 × 6 pixels, but " + first + " has 7 × 6");
    QVERIFY_CONTAINS(errorOf([&] { stackOf({first, scanPath("planar.tif")}); }), "planar.tif: a slice must have one");
    const ScratchFile cut(scanBytes("slices/8-bit.png").substr(0, 60), "cut");
    QVERIFY_CONTAINS(errorOf([&] { stackOf({first, cut.path()}); }), "cut: the file is damaged or cut off");
  }
};

MEANDER_SUITE(SlicesTest);

}  // namespace meander::test

#include "slices_test.moc"
