#include <fstream>

#include "core/io/volumes/slabs.hpp"
#include "tests/unit/io/volumes.hpp"

namespace meander::test {

/// Bare voxels, and the headers that describe them.
class RawTest : public QObject {
  Q_OBJECT

  static constexpr const char* kMetaFields = "NDims = 3\nDimSize = 7 6 5\nElementType = MET_UCHAR\n";
  static constexpr const char* kNrrdFields = "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 7 6 5\nencoding: raw\n";

  static void writeBeside(const ScratchFile& file, const std::string& name, const std::string& bytes) {
    std::ofstream(std::filesystem::path(file.path()).replace_filename(name), std::ios::binary) << bytes;
  }

 private slots:
  void theSettingsDescribeARawFile() {
    QVERIFY(isScan(*readBytes(scanLabels(), {.shape = {7, 6, 5}, .dtype = "uint8"}).at(0)));
    const std::string bytes("\xff\xfe\0\0", 4);  // Not UTF-16.
    for (const auto& [dtype, value] : {std::pair{">u2", 65534}, {"<uint16", 65279}, {">i2", -2}}) {
      QCOMPARE(readBytes(bytes, {.shape = {2, 1}, .dtype = dtype}).at(0)->image->at(0), value);
    }
  }

  void saysWhatARawFileNeeds() {
    const auto errorWith = [](const ReadSettings& settings) {
      return errorOf([&] { readBytes(scanLabels(), settings); });
    };
    QVERIFY_CONTAINS(errorWith({}), "--shape X,Y,Z and --dtype");
    QVERIFY_CONTAINS(errorWith({.shape = {7, 6, 5}}), "--shape X,Y,Z and --dtype");
    QVERIFY_CONTAINS(errorWith({.shape = {7, 6, 5}, .dtype = "uint16"}), "take 420 bytes, but the file has 210");
    QVERIFY_CONTAINS(errorWith({.shape = {7, 6, 4}, .dtype = "uint8"}), "take 168 bytes, but the file has 210");
    QVERIFY_THROWS_EXCEPTION(UsageError, readBytes(scanLabels(), {.shape = {7, 6, 5}, .dtype = "complex"}));
  }

  void eitherFileOfAPairOpensIt() {
    for (const char* name : {"detached.mhd", "detached.raw", "packed.nhdr", "packed.raw.gz"})
      QVERIFY2(isScan(*readVolume(scanPath(name))), name);
    const ScratchFile raw(scanLabels(), "scan.raw");
    writeBeside(raw, "scan.mhd", std::string(kMetaFields) + "ElementDataFile = other.raw\n");
    QVERIFY_CONTAINS(errorOf([&] { readVolume(raw.path()); }), "--shape X,Y,Z and --dtype");
  }

  void headersSkipBytesAndJoinFiles() {
    const std::string meta = kMetaFields;
    const std::string nrrd = kNrrdFields;
    const std::string names = "s00\ns01\ns02\ns03\ns04\n";
    const std::vector<std::string> headers{meta + "HeaderSize = 7\nElementDataFile = all",
                                           meta + "HeaderSize = -1\nElementDataFile = all",
                                           meta + "ElementDataFile = s%02d 0 4 1\n",
                                           meta + "ElementDataFile = LIST 2D\n" + names,
                                           nrrd + "line skip: 1\nbyte skip: 3\ndata file: all\n",
                                           nrrd + "byte skip: -1\ndata file: all\n",
                                           nrrd + "data file: s%02d 0 4 1\n",
                                           nrrd + "data file: LIST\n" + names};
    for (const std::string& header : headers) {
      const ScratchFile file(header);
      writeBeside(file, "all", "one\ntwo" + scanLabels());
      for (std::size_t z = 0; z < 5; ++z) writeBeside(file, "s0" + std::to_string(z), scanLabels().substr(42 * z, 42));
      QVERIFY2(isScan(*readVolume(file.path())), header.c_str());
    }
  }

  void refusesBadHeaders() {
    const std::string meta = kMetaFields;
    const std::string nrrd = kNrrdFields;
    const std::string local = "ElementDataFile = LOCAL\n";
    const std::vector<std::pair<std::string, std::string>> cases{
        {meta + "ElementDataFile = missing.raw", "its voxels are in"},
        {meta + local + "abc", "210 voxels declared, but only 3"},
        {meta + "ElementNumberOfChannels = 3\n" + local, "3 channels"},
        {replaced(meta, "UCHAR", "WORD") + local, "ElementType"},
        {"NDims = 3\n" + local, "the header is damaged"},
        {nrrd + "data file: s%s 0 4 1\n", "expected data files such as"},
        {nrrd + "kinds: domain domain vector\n\n", "5 channels"},
        {replaced(nrrd, "uchar", "word") + "\n", "the header is damaged"}};
    for (const auto& [bytes, cause] : cases) {
      const ScratchFile file(bytes);
      QVERIFY_CONTAINS(errorOf([&] { readVolume(file.path()); }), cause);
    }
    QVERIFY_CONTAINS(sentences(readBytes(meta + local + scanLabels() + scanLabels()).at(0)->notices),
                     "Warning: More data follows");
  }

  void slabsCoverALargeVolumeInAnyOrderOfAxes() {
    MemorySource source("");
    const std::string path = "input";
    const Progress progress;
    const io::Cursor cursor(source, path, {}, progress);
    const auto isOpen = [](const io::VoxelCounts& at) { return (at[0] + 2 * at[1] + 3 * at[2]) % 7 < 3; };
    io::VolumeHeader header{.type = {.bits = 64}, .lengths = {170, 130, 110}};
    for (const io::VoxelCounts& chunk : {io::VoxelCounts{1, 1, 1}, io::VoxelCounts{50, 50, 110}}) {
      int slabs = 0;
      const auto fill = [&](const io::Slab& slab, std::span<char> samples) {
        ++slabs;
        std::ranges::fill(samples, 0);
        for (std::int64_t k = 0; k < std::ssize(samples) / 8; ++k) {
          io::VoxelCounts at{};
          for (std::int64_t axis = 0, rest = k; axis < 3; rest /= slab.lengths[axis++])
            at[header.axes[axis]] = slab.origin[axis] + rest % slab.lengths[axis];
          samples[8 * k] = static_cast<char>(isOpen(at));
        }
      };
      for (const auto& axes : {std::array{0, 1, 2}, std::array{2, 1, 0}, std::array{1, 2, 0}}) {
        header.axes = axes;
        slabs = 0;
        const auto image = io::readSlabs(cursor, header, fill, chunk).image;
        const auto [nx, ny, nz] = header.counts();
        std::int64_t wrong = 0;
        for (std::int64_t k = 0; k < nx * ny * nz; ++k)
          wrong += (image->at(k) != 0) != isOpen({k % nx, k / nx % ny, k / nx / ny}) ? 1 : 0;
        QCOMPARE(wrong, 0);
        QVERIFY(slabs > 1);
      }
    }
  }
};

MEANDER_SUITE(RawTest);

}  // namespace meander::test

#include "raw_test.moc"
