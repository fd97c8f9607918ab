#include "core/analysis/common/table_building.hpp"
#include "core/analysis/runs/run_survey.hpp"
#include "tests/validation/run_harness.hpp"

namespace meander::test {
namespace {

/// The unwrapped positions of free walkers, whose steps have that deviation along each axis.
std::vector<std::vector<Vec3>> freeWalks(int walkers, int frames, const Vec3& step) {
  Random random(7);
  std::vector<std::vector<Vec3>> walks(1);
  for (int k = 0; k < walkers; ++k) walks[0].push_back(random.inCube(0, 5));
  while (std::ssize(walks) < frames) {
    walks.push_back(walks.back());
    for (Vec3& position : walks.back()) {
      for (int k = 0; k < 3; ++k) position[k] += step[k] * gaussian(random);
    }
  }
  return walks;
}

std::vector<Frame> wrappedFrames(const Cell& cell, const std::vector<std::vector<Vec3>>& walks) {
  std::vector<Frame> frames;
  frames.reserve(walks.size());
  for (const auto& positions : walks) frames.push_back(wrappedFrame(cell, positions));
  return frames;
}

double meanSquareOf(const std::vector<std::vector<Vec3>>& walks, std::size_t lag) {
  double sum = 0;
  for (std::size_t origin = 0; origin + lag < walks.size(); ++origin) {
    for (std::size_t k = 0; k < walks[0].size(); ++k)
      sum += std::pow(norm(walks[origin + lag][k] - walks[origin][k]), 2);
  }
  return sum / static_cast<double>((walks.size() - lag) * walks[0].size());
}

RunSurvey surveyOf(std::vector<Frame> frames, const Settings& settings = {}) {
  FramesInMemory run(std::move(frames));
  return surveyRun(run, settings);
}

double lastOf(const RunSurvey& survey, std::string_view column) {
  return realsOf(survey.displacements.table, column).back();
}

}  // namespace

class DisplacementsTest : public QObject {
  Q_OBJECT

 private slots:
  void wrappedAndShuffledAtomsInASkewedCellGiveTheUnwrappedSums() {
    Random random(1);
    const auto walks = freeWalks(40, 100, {0.3, 0.3, 0.3});
    std::vector<Frame> frames = wrappedFrames(skewedCell(random, {6, 6, 6}), walks);
    for (std::size_t k = 1; k < frames.size(); k += 2) {
      std::ranges::reverse(frames[k].positions);
      std::ranges::reverse(frames[k].ids);
    }
    const RunSurvey survey = surveyOf(frames);
    for (const std::size_t lag : {1, 5, 8})
      QCOMPARE_CLOSE(realsOf(survey.displacements.table, "msd")[lag], meanSquareOf(walks, lag), 1e-10);
    QCOMPARE_CLOSE(lastOf(survey, "msd"), meanSquareOf(walks, 99), 1e-10);
  }

  void eachAxisHasItsDiffusivityInTheFilesTime() {
    std::vector<Frame> frames = wrappedFrames(boxCell({5, 5, 5}), freeWalks(300, 200, {0.1, 0.3, 0}));
    for (std::size_t k = 0; k < frames.size(); ++k) {
      frames[k].units = "metal";
      frames[k].time = 0.5 * static_cast<double>(k);
    }
    // A restart repeats a frame, and one is damaged.
    frames.insert(frames.begin() + 50, frames[50]);
    frames[120] = {};
    const RunSurvey survey = surveyOf(frames);
    const auto& [x, y, z] = survey.displacements.diffusivities;
    QVERIFY(x && y && !z);
    QCOMPARE_CLOSE(x->value, 0.01, 0.03);
    QCOMPARE_CLOSE(y->value, 0.09, 0.03);
    QCOMPARE(survey.displacements.timeUnit, "ps");
    QCOMPARE(lastOf(survey, "time"), 99.5);
    QVERIFY(mentions(survey.notices, "1 damaged frame: line 7"));
  }

  void longStepsNeedImageFlags() {
    const auto walks = freeWalks(50, 20, {3, 3, 3});
    std::vector<Frame> frames = wrappedFrames(boxCell({5, 5, 5}), walks);
    const RunSurvey blind = surveyOf(frames);
    QVERIFY(!blind.displacements.diffusivities.x);
    QVERIFY(mentions(displacementFindings(blind), "too far from frame to frame"));
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
      for (int k = 0; k < 3; ++k) {
        std::vector<std::int64_t> flags;
        for (const Vec3& position : walks[frame]) flags.push_back(std::llround(std::floor(position[k] / 5)));
        frames[frame].extras.columns.push_back({std::string("i") + axisName(k), flags});
      }
    }
    QCOMPARE_CLOSE(lastOf(surveyOf(frames), "msd"), meanSquareOf(walks, 19), 1e-10);
  }

  void unwrappedColumnsCountBesideWrappedOnesOrInTheirPlace() {
    const Cell cell = boxCell({5, 5, 5});
    const auto walks = freeWalks(50, 20, {3, 3, 3});
    std::vector<Frame> beside = wrappedFrames(cell, walks);
    std::vector<Frame> instead;
    for (std::size_t frame = 0; frame < walks.size(); ++frame) {
      instead.push_back(frameOf(cell, walks[frame]));
      instead.back().columnNames = {"xu", "yu", "zu"};
      beside[frame].columnNames = {"x", "y", "z", "xu", "yu", "zu"};
      for (int k = 0; k < 3; ++k)
        addColumn(beside[frame].extras, axisName(k) + std::string("u"), walks[frame],
                  [k](const Vec3& at) { return at[k]; });
    }
    QCOMPARE_CLOSE(lastOf(surveyOf(beside), "msd"), meanSquareOf(walks, 19), 1e-10);
    QCOMPARE_CLOSE(lastOf(surveyOf(instead), "msd"), meanSquareOf(walks, 19), 1e-10);
  }

  void aLongMoleculeThatIsWrappedAsAWholeDoesNotJump() {
    std::vector<Frame> frames;
    for (int frame = 0; frame < 21; ++frame) {
      std::vector<Vec3> chain(20);
      for (int bead = 0; bead < 20; ++bead) chain[bead] = {std::fmod(0.5 * frame, 5) + bead, 1, 1};
      frames.push_back(frameOf(boxCell({5, 5, 5}), chain));
    }
    QCOMPARE_CLOSE(lastOf(surveyOf(frames), "msd"), 100, 1e-10);
  }

  void flightAndVibrationGiveNoDiffusivity() {
    Random random(2);
    const Frame start = gas(random, boxCell({9, 9, 9}), 200);
    std::vector<Frame> flying;
    std::vector<Frame> vibrating;
    for (int frame = 0; frame < 100; ++frame) {
      std::vector<Vec3> flown = start.positions;
      std::vector<Vec3> shaken = start.positions;
      for (Vec3& position : flown) position += position * (0.01 * frame);
      for (Vec3& position : shaken) position += gaussianVector(random) * 0.2;
      flying.push_back(wrappedFrame(*start.cell, flown));
      vibrating.push_back(wrappedFrame(*start.cell, shaken));
    }
    QVERIFY(!surveyOf(flying).displacements.diffusivities.x);
    QVERIFY(!surveyOf(vibrating).displacements.diffusivities.x);
  }

  void aHostThatDriftsCarriesNoDisplacement() {
    std::vector<Frame> frames;
    const Frame still = crystal(Crystal::Sc, {4, 4, 4}, 2);
    for (int frame = 0; frame < 30; ++frame) {
      std::vector<Vec3> moved = still.positions;
      for (Vec3& position : moved) position.x += 0.4 * frame;
      frames.push_back(wrappedFrame(*still.cell, moved));
      std::fill_n(frames.back().types.begin(), 10, 1);
    }
    const RunSurvey survey = surveyOf(frames, {.sample = {.types = {"2"}}});
    QCOMPARE_LT(lastOf(survey, "msd"), 1e-20);
    QVERIFY(mentions(survey.notices, "drift as a whole"));
  }
};

MEANDER_SUITE(DisplacementsTest);

}  // namespace meander::test

#include "displacements_test.moc"
