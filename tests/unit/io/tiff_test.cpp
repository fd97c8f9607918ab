#include <tiffio.h>

#include "tests/unit/io/files.hpp"

namespace meander::test {

class TiffTest : public QObject {
  Q_OBJECT

  static constexpr int kWidth = 37;
  static constexpr int kHeight = 21;

  struct Layout {
    int bits = 8;
    const char* mode = "w";
    bool tiled = false;
    int compression = COMPRESSION_NONE;
    int pages = 3;
    const char* description = nullptr;
    std::function<void(TIFF*, int page)> adjust;
  };

  static bool isSet(int x, int y, int z) { return (x * x + 3 * y + 5 * z) % 7 < 3; }

  /// Set pixels hold 1.
  static std::vector<char> blockOf(const Layout& layout, int left, int top, int z, int width, int height) {
    const int rowBytes = (width * layout.bits + 7) / 8;
    const bool lowestFirst = layout.bits % 8 == 0 && std::endian::native == std::endian::little;
    std::vector<char> block(static_cast<std::size_t>(rowBytes) * height);
    for (int k = 0; k < width * height; ++k) {
      const int bit = k % width * layout.bits + (lowestFirst ? 7 : layout.bits - 1);
      if (isSet(left + k % width, top + k / width, z))
        block[k / width * rowBytes + bit / 8] |= static_cast<char>(128 >> bit % 8);
    }
    return block;
  }

  static std::string stackOf(const Layout& layout) {
    const ScratchFile file("");
    TIFF* tiff = TIFFOpen(file.path().c_str(), layout.mode);
    for (int z = 0; z < layout.pages; ++z) {
      TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, kWidth);
      TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, kHeight);
      TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, layout.bits);
      TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
      TIFFSetField(tiff, TIFFTAG_COMPRESSION, layout.compression);
      TIFFSetField(tiff, layout.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, 16);
      if (layout.tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, 16);
      if (layout.description != nullptr) TIFFSetField(tiff, TIFFTAG_IMAGEDESCRIPTION, layout.description);
      if (layout.adjust) layout.adjust(tiff, z);
      const int width = layout.tiled ? 16 : kWidth;
      for (int y = 0, index = 0; y < kHeight; y += 16) {
        for (int x = 0; x < kWidth; x += width) {
          auto block = blockOf(layout, x, y, z, width, layout.tiled ? 16 : std::min(16, kHeight - y));
          (layout.tiled ? TIFFWriteEncodedTile : TIFFWriteEncodedStrip)(tiff, index++, block.data(), std::ssize(block));
        }
      }
      TIFFWriteDirectory(tiff);
    }
    TIFFClose(tiff);
    return fileBytes(file.path());
  }

  static bool holdsThePattern(const std::string& bytes, int pages = 3) {
    const auto image = readBytes(bytes).at(0)->image;
    bool same = image->counts == Shift{kWidth, kHeight, pages};
    for (int k = 0; same && k < kWidth * kHeight * pages; ++k)
      same = (image->at(k) == 1) == isSet(k % kWidth, k / kWidth % kHeight, k / kWidth / kHeight);
    return same;
  }

 private slots:
  void readsStripsAndTilesOfEveryDepth() {
    for (const int bits : {1, 2, 4, 8, 12, 16, 24, 32, 64}) {
      for (const char* mode : {"wl", "wb", "w8"}) {
        for (const bool tiled : {false, true})
          QVERIFY2(holdsThePattern(stackOf({bits, mode, tiled})), qPrintable(mode + QString::number(bits)));
      }
    }
    for (const int scheme : {COMPRESSION_LZW, COMPRESSION_ADOBE_DEFLATE, COMPRESSION_PACKBITS, COMPRESSION_CCITTFAX4})
      QVERIFY(holdsThePattern(stackOf({.bits = 1, .compression = scheme})));
    QVERIFY(holdsThePattern(compressed(stackOf({.pages = 1}), "gzip"), 1));
  }

  void readsSignedAndRealPixels() {
    const auto valuesAs = [](int bits, int format) {
      const auto adjust = [&](TIFF* tiff, int) { TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, format); };
      return valuesOf(*readBytes(stackOf({.bits = bits, .mode = "wb", .adjust = adjust})).at(0));
    };
    QCOMPARE(std::ranges::min(valuesAs(1, SAMPLEFORMAT_INT)), -1);
    QVERIFY(std::ranges::max(valuesAs(32, SAMPLEFORMAT_IEEEFP)) == 0x1p-149);
  }

  void readsAnImageJStackThatListsOnePage() {
    const FramePointer frame = readBytes(sampleBytes("phases-imagej.tif")).at(0);
    QCOMPARE(valuesOf(*frame), valuesOf(*readBytes(sampleBytes("phases.npy")).at(0)));
    QVERIFY(frame->cell->vectors == Triple<Vec3>({5 * 0.3, 0, 0}, {0, 1, 0}, {0, 0, 3 * 0.3}));
    QCOMPARE(frame->lengthUnit, "µm");
  }

  void takesOnlyASpacingThatIsMeant() {
    const auto resolution = [](TIFF* tiff, int) {
      for (const int tag : {TIFFTAG_XRESOLUTION, TIFFTAG_YRESOLUTION}) TIFFSetField(tiff, tag, 4.0);
    };
    const auto frameWith = [&](const char* text) {
      return readBytes(stackOf({.description = text, .adjust = resolution})).at(0);
    };
    QCOMPARE(frameWith(nullptr)->cell->volume(), kWidth * kHeight * 3);
    const FramePointer flat = frameWith("ImageJ=1.54\nimages=3\nframes=3\nunit=nm\n");
    QCOMPARE(flat->cell->volume(), kWidth * kHeight * 3 / 64.0);
    QVERIFY_CONTAINS(sentences(flat->notices),
                     "Warning: The file gives a spacing of 0.25 nm along x and 0.25 nm along y");
    QVERIFY_CONTAINS(sentences(flat->notices), "calls its pages time points");
    const FramePointer ome =
        frameWith(R"(<OME><Pixels SizeZ="3" PhysicalSizeX="2" PhysicalSizeY="3" PhysicalSizeZ="5">)");
    QCOMPARE(ome->cell->volume(), kWidth * kHeight * 3 * 30);
  }

  void readsTheSpacingOfEachWriter() {
    struct Case {
      const char* description;
      double resolution;
      int per;
      Vec3 spacing;
      std::string unit;
    };
    const std::vector<Case> cases{
        {"ImageJ=1.54\nunit=micron\nspacing=2\n", 2, RESUNIT_NONE, {0.5, 0.5, 2}, "µm"},
        {"ImageJ=1.54\nunit=um\nspacing=2\n", 1, RESUNIT_NONE, {1, 1, 2}, "µm"},
        {"ImageJ=1.11a\nunit=um\nspacing=2\n", 1, RESUNIT_NONE, {2, 2, 2}, "µm"},
        {"ImageJ=1.54\nunit=um\nspacing=2\n", 0, RESUNIT_NONE, {2, 2, 2}, "µm"},
        {"ImageJ=1.54\nunit=um\nspacing=2\n", 20'000, RESUNIT_CENTIMETER, {0.5, 0.5, 2}, "µm"},
        {"ImageJ=1.54\nunit=nm\nspacing=20\n", 2e6, RESUNIT_CENTIMETER, {5, 5, 20}, "nm"},
        {"ImageJ=1.54\nunit=nm\nspacing=20\n", 0.2, RESUNIT_CENTIMETER, {5, 5, 20}, "nm"},
        {"ImageJ=1.54\nunit=cm\nspacing=0.5\n", 4, RESUNIT_CENTIMETER, {0.25, 0.25, 0.5}, "cm"},
        {"ImageJ=1.54\nunit=nm\nyunit=\\u00C5\nzunit=\\u00B5m\nspacing=0.1\n", 0.02, RESUNIT_NONE, {50, 5, 100}, "nm"},
        {"ImageJ=1.54\nunit=nm\nzunit=steps\nspacing=3\n", 2, RESUNIT_NONE, {0.5, 0.5, 0.5}, "nm"},
        {"ImageJ=1.54\nunit=mm\nspacing=0.02\n", 100, RESUNIT_INCH, {0.01, 0.01, 0.02}, "mm"},
        {"ImageJ=1.54\nunit=inch\n", 300, RESUNIT_INCH, {1, 1, 1}, ""},
        {"ImageJ=1.54\nunit=um\nspacing=2\n", 72, RESUNIT_INCH, {2, 2, 2}, "µm"},
        {"ImageJ=1.54\nunit=inch\nspacing=1\n", 2, RESUNIT_INCH, {12.7, 12.7, 25.4}, "mm"},
        {"SCIFIO=0.4\naxes=X,Y,Z\nscales=2.0,3.0,0.005\nunits=nm,nm,um\nunit=nm\n",
         5000,
         RESUNIT_CENTIMETER,
         {2, 3, 5},
         "nm"},
        {"SCIFIO=0.4\naxes=X,Y,Z\nscales=2.0,2.0,1.0\nunits=um,um,null\n", 0, RESUNIT_NONE, {2, 2, 2}, "µm"},
        {"SCIFIO=0.4\naxes=X,Y,Z\nscales=1.0,1.0,1.0\nunits=null,null,null\n", 0, RESUNIT_NONE, {1, 1, 1}, ""},
        {R"({"shape": [3, 21, 37], "spacing": 2, "unit": "\u00b5m"})", 2, RESUNIT_INCH, {0.5, 0.5, 2}, "µm"},
        {R"({"shape": [3, 21, 37], "spacing": [4, 3, 2], "unit": "nm"})", 1, RESUNIT_NONE, {2, 3, 4}, "nm"},
        {R"({"shape": [3, 21, 37], "PhysicalSizeZ": 4})", 1, RESUNIT_NONE, {4, 4, 4}, "µm"},
        {R"(<OME><Pixels SizeZ="3" PhysicalSizeX="2" PhysicalSizeY="2">)", 0, RESUNIT_NONE, {2, 2, 2}, "µm"},
        {R"(<OME><Pixels SizeZ="3" PhysicalSizeX="2" PhysicalSizeY="2" PhysicalSizeZ="500" PhysicalSizeZUnit="nm">)",
         0,
         RESUNIT_NONE,
         {2, 2, 0.5},
         "µm"},
        {"", 20'000, RESUNIT_CENTIMETER, {0.5, 0.5, 0.5}, "µm"},
        {"", 118.11, RESUNIT_CENTIMETER, {1, 1, 1}, ""},
        {"", 254, RESUNIT_INCH, {1, 1, 1}, ""}};
    for (const Case& test : cases) {
      const auto adjust = [&](TIFF* tiff, int) {
        if (test.resolution == 0) return;
        for (const int tag : {TIFFTAG_XRESOLUTION, TIFFTAG_YRESOLUTION}) TIFFSetField(tiff, tag, test.resolution);
        TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, test.per);
      };
      const FramePointer frame = readBytes(stackOf({.description = test.description, .adjust = adjust})).at(0);
      const auto& [a, b, c] = frame->cell->vectors;
      QVERIFY2(near({a.x / kWidth, b.y / kHeight, c.z / 3}, test.spacing) && frame->lengthUnit == test.unit,
               (test.description + sentences(frame->notices)).c_str());
    }
  }

  void skipsAThumbnail() {
    const auto adjust = [](TIFF* tiff, int z) { TIFFSetField(tiff, TIFFTAG_SUBFILETYPE, z == 2 ? 1 : 0); };
    QVERIFY(holdsThePattern(stackOf({.adjust = adjust}), 2));
  }

  void refusesWhatIsNoVolume() {
    const auto setting = [](int tag, int value, int firstPage = 0) {
      return [=](TIFF* tiff, int z) { z >= firstPage&& TIFFSetField(tiff, tag, value); };
    };
    const std::vector<std::pair<Layout, std::string>> cases{
        {{.adjust = setting(TIFFTAG_SAMPLESPERPIXEL, 3)}, "input, page 1: a pixel has 3 channels"},
        {{.bits = 64, .adjust = setting(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_COMPLEXIEEEFP)}, "complex"},
        {{.bits = 24, .adjust = setting(TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP)}, "24-bit real numbers"},
        {{.adjust = setting(TIFFTAG_IMAGEWIDTH, 36, 2)}, "page 3: expected 37 × 21 pixels"},
        {{.adjust = setting(TIFFTAG_IMAGELENGTH, 100)}, "lists no data for row 33"},
        {{.pages = 4, .description = "ImageJ=1\nimages=4\nchannels=2\nslices=2\n"}, "(2 channels × 2 slices)"},
        {{.pages = 4, .description = R"({"shape": [2, 2, 21, 37]})"}, "more than three axes"},
        {{.pages = 1, .description = "ImageJ=1\nimages=9\n"}, "declares 9 pages, but it holds 1"},
        {{.compression = COMPRESSION_LZW, .adjust = setting(TIFFTAG_IMAGEWIDTH, 10'000'000)}, "decompression bomb"}};
    for (const auto& [layout, cause] : cases) QVERIFY_CONTAINS(errorOf([&] { readBytes(stackOf(layout)); }), cause);
  }

  void aCutOffStackIsNeverTakenForAShorterOne() {
    const std::string bytes = stackOf({.bits = 1, .compression = COMPRESSION_LZW});
    for (std::size_t kept = 4; kept < bytes.size(); ++kept) {
      bool whole = false;
      const std::string error = errorOf([&] { whole = holdsThePattern(bytes.substr(0, kept)); });
      QVERIFY2(whole || error.starts_with("input"), qPrintable(QString::number(kept)));
    }
  }
};

MEANDER_SUITE(TiffTest);

}  // namespace meander::test

#include "tiff_test.moc"
