#include "tests/validation/pore_harness.hpp"

namespace meander::test {

class LargeVolumeTest : public QObject {
  Q_OBJECT

  static constexpr int kLength = 256;
  static constexpr int kSide = 16;

  /// A solid volume with a porous bar along x, whose last voxel is one layer short of the far corner.
  static Frame barInCorner(int rows, int layers) {
    Volume volume{{kLength, rows, layers}};
    volume.open.resize(static_cast<std::size_t>(kLength) * rows * layers);
    Random random(1);
    forVoxels({kLength, kSide, kSide}, [&](const Shift& at) {
      const std::size_t line = static_cast<std::size_t>(layers - 1 - kSide + at.z) * rows + rows - 1 - kSide + at.y;
      volume.open[line * kLength + at.x] = random.chance(0.7) ? 1 : 0;
    });
    Frame frame{.file = "made.npy", .cell = boxCell(tripleCast<double>(volume.counts), {true, false, false})};
    frame.volume = std::make_shared<const Volume>(std::move(volume));
    return frame;
  }

 private slots:
  /// Index 2³¹ lies in the middle of the bar.
  void poresPastTwoBillionVoxelsGiveWhatTheyGiveInASmallVolume() {
    const auto small = shared(barInCorner(2 * kSide, 2 * kSide));
    const auto large = shared(barInCorner(2048, 4096 + kSide / 2));
    const auto voxels = [](const auto& frame) { return static_cast<double>(frame->volume->open.size()); };
    QVERIFY(voxels(large) > 0x1p31);
    const double dilution = voxels(large) / voxels(small);
    Pipeline ofSmall(backend());
    Pipeline ofLarge(backend());
    for (const Boundary boundary : {Boundary::Electrodes, Boundary::Periodic}) {
      const Row expected = ofSmall.solvePores(small, {}, {0, boundary})->row();
      const Row row = ofLarge.solvePores(large, {}, {0, boundary})->row();
      QVERIFY(expected.tauFactor.value() > 1.2);
      QCOMPARE_CLOSE(row.tauFactor.value(), *expected.tauFactor, 1e-6);
      QCOMPARE_CLOSE(row.porosity.value() * dilution, expected.porosity.value(), 1e-9);
      QCOMPARE_CLOSE(row.largestCavityDiameter.value(), expected.largestCavityDiameter.value(), 1e-6);
      QCOMPARE_CLOSE(row.poreLimitingDiameter.value(), expected.poreLimitingDiameter.value(), 1e-6);
      if (boundary == Boundary::Periodic) continue;
      QCOMPARE_CLOSE(row.tauFlux.value(), expected.tauFlux.value(), 1e-4);
      QCOMPARE_CLOSE(row.tauGeodesic.value(), expected.tauGeodesic.value(), 1e-6);
    }
  }
};

MEANDER_SUITE(LargeVolumeTest);

}  // namespace meander::test

#include "large_volume_test.moc"
