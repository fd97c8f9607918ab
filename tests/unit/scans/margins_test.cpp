#include "tests/unit/scans/scans.hpp"

namespace meander::test {

/// Blank end slices and round cores are noticed, and nothing else is taken for them.
class MarginsTest : public QObject {
  Q_OBJECT

  /// The flags of the remedies, each of which its notice must name.
  static QStringList remediesFor(const Frame& frame, const Flags& flags = {}) {
    QStringList found;
    const auto sample = analyzerOf(frame, flags)->sample();
    for (const Notice& notice : sample->notices()) {
      for (const Remedy& remedy : notice.remedies)
        found << (notice.text.find(remedy.flags()) != std::string::npos ? remedy.flags().c_str() : "unnamed");
    }
    return found;
  }

 private slots:
  void blankEndSlicesGetTheirCrop() {
    for (const int blank : {0, 1, 7}) {
      const Blobs blobs(1);
      const Frame frame = imageOf({24, 30, 26}, [&](int x, int y, int z) {
        return z < 3 || z >= 25 || x >= 22 ? blank : static_cast<int>(blobs(x, y, z));
      });
      QCOMPARE(remediesFor(frame), QStringList{"--crop :-2,:,3:-1"});
      QCOMPARE(remediesFor(frame, {{"crop", "5:20,2:,1:"}}), QStringList{"--crop 5:-4,2:,3:-1"});
      QCOMPARE(remediesFor(frame, {{"crop", ":-2,:,3:-1"}}), QStringList());
      QCOMPARE(remediesFor(frame, {{"periodic", "xyz"}}), QStringList());
    }
  }

  void aBorderAroundA2DImageIsNoticed() {
    const Blobs blobs(2);
    const Frame frame = imageOf({60, 50, 1}, [&](int x, int y, int) { return y < 40 && blobs(x, y, 0); });
    QCOMPARE(remediesFor(frame), QStringList{"--crop :,:-10,:"});
  }

  void aRoundCoreGetsItsMask() {
    const Blobs blobs(3, -0.5);
    const auto core = [&](int a, int b, int along) {
      return std::hypot(a - 19.5, b - 19.5) <= 20 && blobs(a, b, along);
    };
    const Frame upright = imageOf({40, 40, 16}, core);
    QCOMPARE(remediesFor(upright), QStringList{"--mask cylinder-z"});
    QCOMPARE(remediesFor(upright, {{"mask", "cylinder-z"}}), QStringList());
    QCOMPARE(remediesFor(imageOf({16, 40, 40}, [&](int x, int y, int z) { return !core(y, z, x); })),
             QStringList{"--mask cylinder-x"});
    QCOMPARE(remediesFor(imageOf({40, 40, 1}, core)), QStringList{"--mask cylinder-z"});
  }

  void aNoisyCoreOffTheMiddleGetsItsCropToo() {
    const Blobs blobs(4, -0.5);
    Random random(1);
    const Frame frame = imageOf({56, 50, 30}, [&](int x, int y, int z) {
      const bool isSolid = z >= 4 && std::hypot(x - 24.5, y - 26.5) <= 20 && blobs(x, y, z);
      return (isSolid != random.chance(0.04) ? 200 : 60) + random.between(-40, 40);
    });
    QCOMPARE(remediesFor(frame, {{"threshold", "otsu"}, {"labels", "0"}}),
             QStringList({"--crop 5:-11,7:-3,4:", "--mask cylinder-z --crop 5:-11,7:-3,4:"}));
  }

  void ordinaryStructuresRaiseNoAlarm() {
    for (unsigned seed = 1; seed <= 12; ++seed) {
      for (const double level : {-1.6, 0.0, 1.0}) {
        QCOMPARE(remediesFor(imageOf({24, 24, 24}, Blobs(seed, level))), QStringList());
        QCOMPARE(remediesFor(imageOf({90, 90, 1}, Blobs(seed, level / 2))), QStringList());
      }
    }
    const auto tube = [](int x, int y, int) { return std::hypot(x - 15.5, y - 15.5) < 12; };
    const auto layers = [](int, int, int z) { return z / 4 % 2; };
    const auto lattice = [](int x, int y, int z) { return std::hypot(x % 11 - 5, y % 11 - 5, z % 11 - 5) > 4; };
    QCOMPARE(remediesFor(imageOf({32, 32, 8}, tube)), QStringList());
    QCOMPARE(remediesFor(imageOf({16, 16, 28}, layers)), QStringList());
    QCOMPARE(remediesFor(imageOf({33, 33, 33}, lattice)), QStringList());
  }
};

MEANDER_SUITE(MarginsTest);

}  // namespace meander::test

#include "margins_test.moc"
