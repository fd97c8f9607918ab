#include "tests/support/npy.hpp"
#include "tests/unit/io/volumes.hpp"

namespace meander::test {

class VolumeFormatsTest : public QObject {
  Q_OBJECT

  static void addFiles() {
    QTest::addColumn<QString>("name");
    QTest::addColumn<QString>("format");
    QTest::addColumn<bool>("hasSpacing");
    QTest::addColumn<QString>("unit");
    const auto rows = [](const char* format, std::initializer_list<const char*> names, const char* unit = nullptr) {
      for (const char* name : names) QTest::newRow(name) << name << format << (unit != nullptr) << unit;
    };
    rows("npz", {"stored.npz", "deflated.npz"});
    rows("hdf5", {"chunked.h5", "lzf.h5"});
    rows("matlab", {"v5.mat", "v7.mat", "v73.mat"});
    rows("mrc", {"half.mrc", "turned.mrc"}, "Å");
    rows("nrrd", {"bzip2.nrrd"});
    rows("nrrd", {"gzip.nrrd"}, "mm");
    rows("nrrd", {"ascii.nrrd"}, "µm");
    rows("metaimage", {"compressed.mha"}, "");
    rows("vtk", {"points.vtk", "cells.vtk", "cells-ascii.vtk"}, "");
    rows("vti", {"zlib.vti", "ascii.vti", "appended.vti"}, "");
    rows("tiff", {"grey-rgb.tif", "planar.tif"});
  }

  static std::string errorOfBytes(const std::string& bytes, const ReadSettings& settings = {}) {
    return errorOf([&] { readBytes(bytes, settings); });
  }

 private slots:
  void everyFormatGivesTheSameVoxels_data() { addFiles(); }
  void everyFormatGivesTheSameVoxels() {
    QFETCH(QString, name);
    QFETCH(QString, format);
    QFETCH(bool, hasSpacing);
    QFETCH(QString, unit);
    const auto trajectory = openTrajectory(scanPath(name.toStdString()));
    QCOMPARE(trajectory->format(), format.toStdString());
    const FramePointer frame = readFrames(*trajectory).at(0);
    QVERIFY(isScan(*frame));
    QVERIFY_CONTAINS(sentences(frame->notices), ": 7 × 6 × 5 voxels.");
    QCOMPARE(sentences(frame->notices).find("Warning"), std::string::npos);
    const Vec3 lengths = hasSpacing ? Vec3{3.5, 1.5, 10} : Vec3{7, 6, 5};
    for (int axis = 0; axis < 3; ++axis) QCOMPARE(frame->cell->vectors[axis][axis], lengths[axis]);
    QCOMPARE(frame->lengthUnit, unit.toStdString());
    QVERIFY(isScan(*readBytes(compressed(scanBytes(name.toStdString()), "gzip")).at(0)));
  }

  void aCutFileIsRefusedOrStillWhole_data() { addFiles(); }
  void aCutFileIsRefusedOrStillWhole() {
    QFETCH(QString, name);
    QFETCH(QString, format);
    const std::string bytes = scanBytes(name.toStdString());
    // Colours as text have so many digits that a cut may change the last one.
    for (std::size_t kept = 1; kept + 20 < bytes.size(); kept += 23) {
      bool isWhole = false;
      const std::string error =
          errorOf([&] { isWhole = isScan(*readBytes(bytes.substr(0, kept), {.format = format.toStdString()}).at(0)); });
      QVERIFY2(isWhole || error.starts_with("input"), (std::to_string(kept) + ": " + error).c_str());
    }
  }

  void damagedCompressedDataIsRefused() {
    for (const char* name : {"gzip.nrrd", "compressed.mha", "v7.mat", "slices/8-bit.png"}) {
      std::string bytes = scanBytes(name);
      bytes[bytes.size() - 20] ^= 4;
      QVERIFY_CONTAINS(errorOfBytes(bytes), "damaged");
    }
  }

  void theDatasetChoosesAmongArrays() {
    QVERIFY_CONTAINS(errorOfBytes(scanBytes("two.npz")), R"(--dataset: "labels" (7, 6, 5); "slice" (7, 6))");
    QVERIFY_CONTAINS(errorOfBytes(scanBytes("two.h5")), R"(--dataset: "labels" (7, 6, 5); "pores" (7, 6, 5))");
    QVERIFY_CONTAINS(errorOfBytes(scanBytes("two.npz"), {.dataset = "x"}), R"(no array is named "x")");
    QVERIFY_CONTAINS(errorOfBytes(scanBytes("two.npz"), {.dataset = "names"}), "holds no plain numbers");
    QVERIFY(isScan(*readVolume(scanPath("two.npz"), {.dataset = "labels"})));
    QVERIFY(isScan(*readVolume(scanPath("two.h5"), {.dataset = "/labels"})));
    QVERIFY(isScan(*readVolume(scanPath("v7.mat"), {.dataset = "scan.labels"})));
    QVERIFY(isScan(*readVolume(scanPath("cells.vtk"), {.dataset = "my labels"})));
    const FramePointer slice = readVolume(scanPath("two.npz"), {.dataset = "slice"});
    QVERIFY_CONTAINS(sentences(slice->notices), "axes 0 and 1 are x and y: 7 × 6 × 1 voxels.");
  }

  void aNumberBesideOtherVariablesIsNoVolume() {
    std::string bytes = scanBytes("v5.mat");
    const std::size_t labelsClass = bytes.find("labels") - 40;
    bytes[labelsClass] = 4;  // Text
    QVERIFY_CONTAINS(errorOfBytes(bytes), R"(no array is a 2D or 3D image; the file holds "edge" (1, 1))");
  }

  void readsBooleans() {
    QVERIFY(isScansLabelTwo(*readVolume(scanPath("two.h5"), {.dataset = "pores"})));
    QVERIFY(isScansLabelTwo(*readVolume(scanPath("logical.mat"))));
  }

  void axesOfLengthOneAreLeftOut() {
    const FramePointer frame = readBytes(npyBytes("|u1", "1, 7, 6, 1, 5", scanLabels(), true)).at(0);
    QVERIFY(isScan(*frame));
    QVERIFY_CONTAINS(sentences(frame->notices), "axes 1, 2 and 4 are x, y and z");
  }

  void hdf5StaysWithinItsFile() {
    const auto errorFor = [](const char* dataset) {
      return errorOf([&] { readVolume(scanPath("outside.h5"), {.dataset = dataset}); });
    };
    QVERIFY_CONTAINS(errorFor("link"), "no array is named");
    QVERIFY_CONTAINS(errorFor("stored"), "keeps its values in other files");
  }

  void refusesSizesThatTheFileCannotHold() {
    QVERIFY_CONTAINS(errorOfBytes(scanBytes("unwritten.h5"), {.dataset = "plain"}), "1000000000 voxels declared");
    QVERIFY_CONTAINS(errorOfBytes(scanBytes("unwritten.h5"), {.dataset = "chunked"}), "decompression bomb");
    const std::vector<std::array<const char*, 4>> cases{
        {"gzip.nrrd", "sizes: 7 6 5", "sizes: 700 600 500", "compressed bytes cannot hold"},
        {"ascii.nrrd", "sizes: 7 6 5", "sizes: 700 600 500", "210000000 voxels declared"},
        {"compressed.mha", "= 7 6 5", "= 700 600 500", "compressed bytes cannot hold"},
        {"appended.vti", "0 6 0 5 0 4", "0 699 0 599 0 499", "210000000 voxels declared"},
        {"points.vtk", "DIMENSIONS 7 6 5", "DIMENSIONS 7 6 500", "expected 21000 values"}};
    for (const auto& [name, from, to, cause] : cases)
      QVERIFY_CONTAINS(errorOfBytes(replaced(scanBytes(name), from, to)), cause);
    std::string mrc = scanBytes("half.mrc");
    mrc[2] = 1;
    QVERIFY_CONTAINS(errorOfBytes(mrc), "1966290 voxels declared, but only 210");
  }

  /// HDF5 would read past the chunks, never finish, or take 4 GB.
  void hdf5ChunksMustFitTheirArray() {
    using namespace std::string_literals;
    const std::string sound = scanBytes("unchecked.h5");
    const std::string chunkShape = "\4\0\0\0\3\0\0\0\5\0\0\0"s;
    std::string fewerAxes = sound;
    for (std::size_t at = sound.find(chunkShape); at != sound.npos; at = sound.find(chunkShape, at + 1))
      --fewerAxes[at - 9];
    std::string hugeChunk = sound;
    for (std::size_t at = sound.find("TREE\1"); at != sound.npos; at = sound.find("TREE\1", at + 1))
      hugeChunk[at + 27] = '\xff';
    const std::string longerChunks = replaced(sound, chunkShape, "\4\0\0\0\3\0\0\0\x7f\0\0\0"s);
    for (const char* dataset : {"plain", "gzip", "szip", "scaled"}) {
      QVERIFY(isScan(*readBytes(sound, {.dataset = dataset}).at(0)));
      for (const std::string& bytes : {fewerAxes, hugeChunk, longerChunks})
        QVERIFY_CONTAINS(errorOfBytes(bytes, {.dataset = dataset}), "damaged");
    }
  }

  /// matio would allocate what is declared, or read on into the next variable.
  void aMatlabVariableMustHoldWhatItDeclares() {
    const auto errorWith = [](std::initializer_list<std::pair<int, char>> changes) {
      std::string bytes = scanBytes("v5.mat");
      const int name = static_cast<int>(bytes.find("labels"));
      for (const auto& [offset, byte] : changes) bytes[name + offset] = byte;
      return errorOfBytes(bytes);
    };
    constexpr int kClass = -40;
    constexpr int kShapeBytes = -28;
    constexpr int kFirstLength = -24;
    constexpr int kNameBytes = -4;
    QVERIFY_CONTAINS(errorWith({{kShapeBytes + 3, 0x7f}}), "expected an array's shape");
    QVERIFY_CONTAINS(errorWith({{kNameBytes + 3, 0x7f}}), "as many bytes as an array declares");
    QVERIFY_CONTAINS(errorWith({{kFirstLength, 8}}), "240 voxels declared, but only 210");
    QVERIFY_CONTAINS(errorWith({{kClass, 1}, {kFirstLength + 3, 1}}), "expected a cell or a field");
  }

  void mrcBytesAreSignedUnlessTheHeaderSaysOtherwise() {
    std::string bytes = scanBytes("half.mrc").substr(0, 1024) + std::string(210, '\xff');
    bytes[12] = 0;
    QCOMPARE(readBytes(bytes).at(0)->image->at(0), -1);
    bytes.replace(152, 4, "IMOD");
    QCOMPARE(readBytes(bytes).at(0)->image->at(0), 255);
    bytes[12] = 4;
    QVERIFY_CONTAINS(errorOfBytes(bytes), "found mode 4");
  }

  void vtkThatIsNoPlainImageIsNamed() {
    QVERIFY_CONTAINS(errorOfBytes(replaced(scanBytes("points.vtk"), "STRUCTURED_POINTS", "POLYDATA")), "POLYDATA");
    QVERIFY_CONTAINS(errorOfBytes(replaced(scanBytes("zlib.vti"), "ZLib", "LZ4")), "vtkLZ4DataCompressor");
    const std::string skewed = replaced(scanBytes("zlib.vti"), "Direction=\"1 0 0", "Direction=\"1 0.5 0");
    QVERIFY_CONTAINS(sentences(readBytes(skewed).at(0)->notices), "not at right angles");
  }
};

MEANDER_SUITE(VolumeFormatsTest);

}  // namespace meander::test

#include "volume_formats_test.moc"
