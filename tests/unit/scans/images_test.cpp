#include "core/io/parsing/image_builder.hpp"
#include "tests/unit/scans/scans.hpp"

namespace meander::test {

/// An image's values, its histogram and its threshold.
class ImagesTest : public QObject {
  Q_OBJECT

  template <class T>
  static void compareWithArray(const char* dtype, int distinct, double lowest, std::size_t bytesPerVoxel) {
    const Shift counts{67, 9, 31};
    const auto valueAt = [&](int x, int y, int z) { return lowest + (x * 7 + y * 101 + z * 13) % distinct; };
    const std::vector<T> xFastest = voxelsOf<T>(counts, valueAt);
    const std::vector<T> zFastest =
        voxelsOf<T>({counts.z, counts.y, counts.x}, [&](int z, int y, int x) { return valueAt(x, y, z); });
    for (const ArrayOrder order : {ArrayOrder::XFastest, ArrayOrder::ZFastest}) {
      const auto bytes = std::as_bytes(std::span(order == ArrayOrder::XFastest ? xFastest : zFastest));
      const auto image = frameOfVoxels("a", counts, bytes, dtype, order, {}).image;
      for (std::size_t k = 0; k < xFastest.size(); ++k)
        QVERIFY2(image->at(k) == static_cast<double>(xFastest[k]), dtype);
      QCOMPARE(std::visit([](const auto& stored) { return sizeof(stored[0]); }, image->voxels), bytesPerVoxel);
    }
  }

  /// The size of the lower class for which the sum of squares within the two classes is least.
  static std::int64_t bestSplitOf(std::vector<float> values) {
    std::ranges::sort(values);
    const auto squares = [](std::span<const float> part) {
      double mean = 0;
      for (const float value : part) mean += value / static_cast<double>(part.size());
      double sum = 0;
      for (const float value : part) sum += (value - mean) * (value - mean);
      return sum;
    };
    std::pair<double, std::size_t> best(HUGE_VAL, 0);
    for (std::size_t k = 1; k < values.size(); ++k) {
      if (values[k] != values[k - 1])
        best = std::min(best, {squares(std::span(values).first(k)) + squares(std::span(values).subspan(k)), k});
    }
    return static_cast<std::int64_t>(best.second);
  }

  static Frame greyscale() {
    return imageOf({12, 10, 8}, [random = Random(1)](int, int y, int) mutable {
      return std::round((y < 3 ? 40 : 180) + random.between(-30, 30));
    });
  }

 private slots:
  void arraysKeepTheirValuesInFewBytes() {
    compareWithArray<std::uint8_t>("bool", 2, 0, 1);
    compareWithArray<std::int8_t>("|i1", 200, -100, 1);
    compareWithArray<std::int64_t>("int64", 256, -0x1p40, 1);
    compareWithArray<double>("float64", 3, 0.1, 1);
    compareWithArray<std::uint16_t>("uint16", 257, 65000, 2);
    compareWithArray<std::int16_t>("=i2", 900, -32768, 2);
    compareWithArray<float>("float32", 900, -0.3, 4);
    compareWithArray<std::uint32_t>("uint32", 900, 4e9, 8);
    const std::array<std::byte, 6> bytes{};
    QVERIFY_THROWS_EXCEPTION(UsageError, frameOfVoxels("a", {2, 2, 1}, bytes, "uint16", ArrayOrder::XFastest, {}));
    QVERIFY_THROWS_EXCEPTION(UsageError, frameOfVoxels("a", {6, 1, 1}, bytes, "complex64", ArrayOrder::XFastest, {}));
  }

  void anImageWidensWhenALateSliceHasManyValues() {
    const std::vector<std::int16_t> samples =
        voxelsOf<std::int16_t>({400, 1, 3}, [](int x, int, int z) { return z == 1 ? x - 200 : x % 2 - 7; });
    io::ImageBuilder builder({io::SampleType::Kind::Signed, 16}, {400, 1, 3});
    for (std::size_t begin = 0; begin < samples.size(); begin += 400) {
      builder.growTo(begin + 400);
      builder.add(reinterpret_cast<const char*>(&samples[begin]), 400,
                  [&](const auto* converted, auto* all) { std::copy_n(converted, 400, all + begin); });
    }
    const Image image = builder.finish();
    for (std::size_t k = 0; k < samples.size(); ++k) QCOMPARE(image.at(k), samples[k]);
  }

  void otsusLevelLeavesTheLeastVarianceWithinItsClasses() {
    for (const bool isWhole : {true, false}) {
      const auto noisy = [isWhole, random = Random(2)](int x, int, int) mutable {
        const double value = (x < 3 ? -20 : 45) + random.between(-30, 30) + random.between(-30, 30);
        return isWhole ? std::round(value) : value / 100;
      };
      const Shift counts{10, 10, 12};
      const Volume volume = volumeOf(imageOf(counts, noisy), {{"threshold", "otsu"}, {"labels", "0"}});
      const std::int64_t dark = bestSplitOf(voxelsOf<float>(counts, noisy));
      QCOMPARE(std::ranges::count(volume.open, 1), dark);
      QCOMPARE(volume.labels.at(0).voxels, dark);
      QCOMPARE(volume.labels.at(1).voxels, 1200 - dark);
    }
  }

  void valuesBelowTheThresholdAreLabelZero() {
    const std::array<float, 5> values{0.6F, 0.7F, 0.8F, NAN, -INFINITY};
    const Frame frame = imageOf({5, 1, 1}, [&](int x, int, int) { return values[x]; });
    using Bytes = std::vector<std::uint8_t>;
    QCOMPARE(volumeOf(frame, {{"threshold", "0.7"}}).open, Bytes({0, 1, 1, 0, 0}));
    QCOMPARE(volumeOf(frame, {{"threshold", "0.7"}, {"labels", "0"}}).open, Bytes({1, 0, 0, 0, 1}));
    const QString notes = textOf(analyzerOf(frame, {{"threshold", "2"}, {"labels", "255"}})->sample()->notices());
    QVERIFY_SAYS(notes, "NaN, the value of 1 voxel");
    QVERIFY_SAYS(notes, "splits nothing");
    QVERIFY_SAYS(notes, "after a threshold the labels are 0 and 1");
  }

  void rangesChooseAmongManyValues() {
    const Frame frame = imageOf({1000, 1, 1}, [](int x, int, int) { return static_cast<float>(999 - x) / 10; });
    const auto sample = analyzerOf(frame, {{"labels", "0.1,50:,-2:-1"}})->sample();
    QCOMPARE(std::ranges::count(sample->frame().volume->open, 1), 501);
    QCOMPARE(sample->frame().volume->labels.at(1).voxels, 501);
    QVERIFY_SAYS(textOf(sample->notices()), "No voxel has a label from -2 to -1.");
  }

  void aGreyscaleImageIsRefusedWithWhatToDo() {
    const auto analyzer = analyzerOf(greyscale(), {{"axis", "x"}});
    std::vector<Remedy> remedies;
    try {
      analyzer->rows({});
    } catch (const ChoiceNeeded& refusal) {
      QVERIFY_SAYS(refusal.what(), "--threshold otsu");
      remedies = refusal.remedies();
    }
    QCOMPARE(remedies.size(), 2);
    for (const auto& [remedy, porosity] : {std::pair{remedies[0], 0.3}, {remedies[1], 0.7}}) {
      Settings settings = analyzer->settings();
      applyRemedy(remedy, settings);
      analyzer->setSettings(settings);
      QCOMPARE_CLOSE(*analyzer->rows({}).front().porosity, porosity, 1e-12);
    }
    QVERIFY_SAYS(refusalOf(greyscale(), {{"conductivity", "40=1"}}), "--threshold");
  }

  void numberedGrainsAreToldHowToGoOn() {
    const Frame grains = imageOf({200, 4, 2}, [](int x, int y, int) { return y == 0 ? 0 : 1 + x / 5; });
    QVERIFY_SAYS(refusalOf(grains, {}), "--labels 0 for the space between them, or --labels 1:");
    QCOMPARE(std::ranges::count(volumeOf(grains, {{"labels", "1:"}}).open, 1), 1200);
    const Volume volume = volumeOf(grains, {{"conductivity", "7=3"}});
    QVERIFY(volume.labels == std::vector<Volume::Label>({{7, 30, true, 3}, {0, 1570}}));
  }

  void theMethodsStateThePreparation() {
    const auto analyzer =
        analyzerOf(greyscale(), {{"threshold", "100"}, {"labels", "0"}, {"crop", "1:-1,:,2:"}, {"mask", "cylinder-z"}});
    const QString text = QString::fromStdString(analyzer->methods({2, Boundary::Electrodes}, {}));
    for (const char* part : {"12 × 10 × 8 voxels", "1 to 10 along x and 2 to 7 along z", "cylinder along z",
                             "Values below 100 became label 0", "label of 0 counted as open"}) {
      QVERIFY_SAYS(text, part);
    }
  }
};

MEANDER_SUITE(ImagesTest);

}  // namespace meander::test

#include "images_test.moc"
