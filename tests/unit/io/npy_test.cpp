#include "tests/support/npy.hpp"
#include "tests/unit/io/files.hpp"

namespace meander::test {

class NpyTest : public QObject {
  Q_OBJECT

  template <class T>
  static std::string rawBytes(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
  }

 private slots:
  void readsWhatNumPyWrote() {
    for (const std::string& bytes : {sampleBytes("phases.npy"), compressed(sampleBytes("phases.npy"), "zstd")}) {
      const FramePointer frame = readBytes(bytes).at(0);
      QVERIFY(frame->image->counts == Shift(5, 4, 3));
      QVERIFY(frame->cell == Cell({}, {{5, 0, 0}, {0, 4, 0}, {0, 0, 3}}, {}));
      for (int k = 0; k < 60; ++k) QCOMPARE(frame->image->at(k), (k % 5 + 2 * (k / 5 % 4) + 4 * (k / 20)) % 3);
      QCOMPARE(sentences(frame->notices), "The array's axes 0, 1 and 2 are x, y and z: 5 × 4 × 3 voxels.\n");
    }
  }

  void readsEveryPlainTypeInBothByteOrders() {
    const std::vector<std::tuple<std::string, std::string, double>> cases{
        {"b1", rawBytes<std::uint8_t>({0, 1}), 1},
        {"i1", rawBytes<std::int8_t>({0, -3}), -3},
        {"u1", rawBytes<std::uint8_t>({0, 255}), 255},
        {"i2", rawBytes<std::int16_t>({0, -300}), -300},
        {"u2", rawBytes<std::uint16_t>({0, 256}), 256},
        {"i4", rawBytes<std::int32_t>({0, -70000}), -70000},
        {"u4", rawBytes<std::uint32_t>({0, 1U << 31}), 0x1p31},
        {"i8", rawBytes<std::int64_t>({0, -(1LL << 40)}), -0x1p40},
        {"u8", rawBytes<std::uint64_t>({0, 1ULL << 63}), 0x1p63},
        {"f2", rawBytes<std::uint16_t>({0x8000, 0xc100}), -2.5},
        {"f2", rawBytes<std::uint16_t>({0, 1}), 0x1p-24},
        {"f4", rawBytes<float>({-0.0F, 0.25F}), 0.25},
        {"f8", rawBytes<double>({-0.0, 1e-300}), 1e-300},
        {"f" + std::to_string(sizeof(long double)), rawBytes<long double>({0, 1.5}), 1.5}};
    for (const auto& [type, data, value] : cases) {
      const auto same = readBytes(npyBytes("=" + type, "2, 1", data)).at(0);
      const char* otherOrder = std::endian::native == std::endian::little ? ">" : "<";
      const auto reversed =
          readBytes(npyBytes(otherOrder + type, "2, 1", std::string(data.rbegin(), data.rend()))).at(0);
      QCOMPARE(valuesOf(*same), std::vector({0.0, value}));
      QCOMPARE(valuesOf(*reversed), std::vector({value, 0.0}));
    }
  }

  void bothAxisOrdersGiveOneVolume() {
    for (const Shift counts : {Shift{131, 37, 29}, Shift{70, 150, 120}, Shift{1, 1, 700}, Shift{9, 7, 1}}) {
      const auto [nx, ny, nz] = counts;
      std::vector<std::uint16_t> zFastest(static_cast<std::size_t>(nx) * ny * nz), xFastest(zFastest);
      for (int k = 0; k < nx * ny * nz; ++k)
        xFastest[k] = zFastest[(k % nx * ny + k / nx % ny) * nz + k / nx / ny] =
            static_cast<std::uint16_t>(k * 7919U / 64 % 3);
      const std::string shape =
          std::to_string(nx) + ", " + std::to_string(ny) + (nz > 1 ? ", " + std::to_string(nz) : "");
      for (const std::string& bytes :
           {npyBytes("=u2", shape, rawBytes(zFastest)), npyBytes("=u2", shape, rawBytes(xFastest), true)}) {
        const FramePointer frame = readBytes(bytes).at(0);
        QVERIFY(frame->image->counts == counts);
        QVERIFY(std::ranges::equal(valuesOf(*frame), xFastest));
      }
    }
  }

  void arraysSavedInTurnAreFrames() {
    const std::string one = sampleBytes("phases.npy");
    const auto trajectory = openBytes(one + npyBytes("|u1", "1, 2", "ab") + one.substr(0, 150));
    QCOMPARE(readFrames(*trajectory).size(), 2);
    QVERIFY_CONTAINS(sentences(trajectory->notices()), "frame 2: cut off: 60 voxels declared, but 22 found");
  }

  void refusesBadFiles() {
    const std::string good = npyBytes("|u1", "2, 2", "abcd");
    const std::vector<std::pair<std::string, std::string>> cases{
        {npyBytes("|O", "2, 2", "abcd"), "Python objects"},
        {npyBytes("<c8", "2, 2", "abcd"), "complex numbers"},
        {npyBytes("<U1", "2, 2", "abcd"), "values of type \"<U1\""},
        {replaced(good, "'|u1'", "[('a'"), "records"},
        {npyBytes("|u1", "4,", "abcd"), "2 or 3 axes, found one of shape (4)"},
        {npyBytes("|u1", "2, 2, 2, 2", "abcd"), "shape (2, 2, 2, 2)"},
        {npyBytes("|u1", "0, 2", ""), "is empty"},
        {npyBytes("|u1", "-2, 2", "abcd"), "the length of an axis"},
        {npyBytes("|u1", "4294967296, 4294967296, 3", "abcd"), "the limit is"},
        {npyBytes("|u1", "1000, 1000, 100", "abcd"), "100000000 voxels declared, but 4 found"},
        {replaced(good, "shape", "shope"), "expected 'descr', 'fortran_order' or 'shape'"},
        {replaced(good, "NUMPY\x01", "NUMPY\x04"), "version 1, 2 or 3"}};
    for (const auto& [bytes, cause] : cases) QVERIFY_CONTAINS(errorOf([&] { readBytes(bytes); }), cause);
    for (std::size_t kept = 1; kept < good.size(); ++kept)
      QVERIFY(errorOf([&] { readBytes(good.substr(0, kept)); }).starts_with("input"));
  }
};

MEANDER_SUITE(NpyTest);

}  // namespace meander::test

#include "npy_test.moc"
