#pragma once

#include <numbers>

#include "tests/validation/harness.hpp"

namespace meander::test {

/// Frames in memory. One without atoms stands for a damaged one.
class FramesInMemory final : public Trajectory {
 public:
  explicit FramesInMemory(std::vector<Frame> frames) : frames_(std::move(frames)) {}

  const std::string& path() const override { return frames_.front().file; }
  std::string format() const override { return {}; }
  bool hasFrame(std::size_t index, const Progress&) override { return index < frames_.size(); }
  std::size_t frameCount(const Progress&) override { return frames_.size(); }
  std::shared_ptr<Frame> read(std::size_t index, const Progress&) override {
    if (frames_[index].atomCount() == 0) throw InputError("line 7 is damaged");
    frames_[index].index = index;
    return std::make_shared<Frame>(frames_[index]);
  }
  std::vector<Notice> notices() const override { return {}; }

 private:
  std::vector<Frame> frames_;
};

inline double gaussian(Random& random) {
  return std::sqrt(-2 * std::log(1 - random.between(0, 1))) * std::cos(random.between(0, 2 * std::numbers::pi));
}

inline Vec3 gaussianVector(Random& random) { return {gaussian(random), gaussian(random), gaussian(random)}; }

inline Frame wrappedFrame(const Cell& cell, std::vector<Vec3> positions) {
  const Triple<Vec3> gradients = cell.reciprocals();
  for (Vec3& position : positions) {
    for (int k = 0; k < 3; ++k)
      position = position - cell.vectors[k] * std::floor(dot(position - cell.origin, gradients[k]));
  }
  return frameOf(cell, std::move(positions));
}

inline std::vector<Row> densityRows(std::vector<Frame> frames, Settings settings = {}) {
  settings.phase = Phase::Density;
  const auto run = std::make_shared<FramesInMemory>(std::move(frames));
  return Pipeline(backend(), run).rows(run->read(0, {}), settings);
}

}  // namespace meander::test
