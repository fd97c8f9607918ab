#include <atomic>
#include <thread>

#include "tests/unit/io/files.hpp"
#include "tests/unit/io/writers.hpp"

namespace meander::test {

class SourcesTest : public QObject {
  Q_OBJECT

  struct Traffic {
    int starts = 0;  ///< Returns to the top after reading further.
    std::uint64_t furthest = 0;
  };

  class WatchedSource final : public MemorySource {
   public:
    WatchedSource(std::string_view bytes, Traffic& traffic) : MemorySource(bytes), traffic_(traffic) {}

    std::string_view view(std::uint64_t offset, std::size_t length, const Progress& progress) override {
      if (offset == 0 && latest_ > 0) ++traffic_.starts;
      latest_ = offset;
      const std::string_view part = MemorySource::view(offset, length, progress);
      traffic_.furthest = std::max(traffic_.furthest, offset + part.size());
      return part;
    }

   private:
    Traffic& traffic_;
    std::uint64_t latest_ = 0;
  };

  static constexpr std::size_t kFrames = 200;
  std::string frame_;  ///< 200 of them are several times what a decoder keeps.
  std::string packed_;

 private slots:
  void initTestCase() {
    std::mt19937_64 random(2);
    frame_ = dialect("dump").write(randomFrame(random, 5000));
    packed_ = repeated(compressed(frame_, "gzip"), kFrames);
  }

  void steppingForwardUnpacksOnce() {
    Traffic traffic;
    const auto trajectory = io::openSource(std::make_unique<WatchedSource>(packed_, traffic), "input");
    for (std::size_t f = 0; f < kFrames; ++f) {
      QCOMPARE(trajectory->hasFrame(f + 1), f + 1 < kFrames);
      QCOMPARE(trajectory->read(f)->atomCount(), 5000);
    }
    QCOMPARE(traffic.starts, 0);
    // The first frame is no longer held.
    QVERIFY(sameStructure(*trajectory->read(0), *readBytes(frame_).at(0)));
    QCOMPARE(traffic.starts, 1);
  }

  void indexingAheadDoesNotSendReadingBack() {
    Traffic traffic;
    const auto trajectory = io::openSource(std::make_unique<WatchedSource>(packed_, traffic), "input");
    for (std::size_t f = 0; f < 10; ++f) {
      QVERIFY(trajectory->hasFrame(100 + 10 * f));
      QCOMPARE(trajectory->read(f)->index, f);
    }
    QCOMPARE(traffic.starts, 1);
  }

  void framesAreIndexedOnlyAsFarAsNeeded() {
    const std::string bytes = repeated(frame_, 40);
    Traffic traffic;
    QCOMPARE(io::openSource(std::make_unique<WatchedSource>(bytes, traffic), "input")->read(1)->atomCount(), 5000);
    QVERIFY(traffic.furthest < bytes.size() / 4);
  }

  void cancellingLeavesItUsable() {
    const auto trajectory = openBytes(packed_);
    std::stop_source stop;
    std::vector<double> shares;
    const Progress progress{stop.get_token(), [&](std::string_view, double share) {
                              shares.push_back(share);
                              if (share > 0.3) stop.request_stop();
                            }};
    QVERIFY_THROWS_EXCEPTION(Cancelled, trajectory->frameCount(progress));
    QVERIFY(std::ranges::is_sorted(shares) && shares.back() < 0.5);
    QVERIFY_THROWS_EXCEPTION(Cancelled, trajectory->read(0, progress));
    QCOMPARE(trajectory->frameCount(), kFrames);
    QCOMPARE(trajectory->read(150)->atomCount(), 5000);
  }

  void threadsMayShareOne() {
    const auto trajectory = openBytes(packed_);
    const FramePointer expected = readBytes(frame_).at(0);
    std::atomic<std::size_t> right = 0;
    const auto readSome = [&] {
      for (std::size_t f = 0; f < 10; ++f) right += sameStructure(*trajectory->read(f), *expected) ? 1 : 0;
    };
    {
      const std::jthread first(readSome);
      const std::jthread second(readSome);
      QCOMPARE(trajectory->frameCount(), kFrames);
    }
    QCOMPARE(right.load(), 20);
  }

  void joinedStreamsAreOneFile() {
    for (const char* codec : {"gzip", "bzip2", "xz", "zstd"}) {
      QCOMPARE(readBytes(repeated(compressed(sampleBytes("tilted.dump"), codec), 2)).size(), 6);
    }
  }
};

MEANDER_SUITE(SourcesTest);

}  // namespace meander::test

#include "sources_test.moc"
