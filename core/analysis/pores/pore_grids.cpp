#include "core/analysis/pores/pore_grids.hpp"

#include "core/analysis/common/wording.hpp"
#include "core/model/errors.hpp"

namespace meander {
namespace {

constexpr double kWantedError = 0.01;
constexpr double kWorstError = 0.05;
/// The levels that the error is estimated from, below the one in use: voxels 1.6 and 2 times as large.
constexpr int kNearerGrid = 2;
constexpr int kFartherGrid = 3;

/// How many levels it takes to bring an error of second order from `error` to a little under `goal`.
int levelsToReach(double goal, double error) {
  return static_cast<int>(std::ceil(1.5 * std::log2(error / (0.9 * goal))));
}

/// The square of one grid's voxel size over another's.
double squaredSizeRatio(const Row& coarse, const Row& fine, bool isSection) {
  const auto voxels = [](const Row& row) { return static_cast<double>(Grid{{}, *row.voxelCounts}.voxelCount()); };
  return std::pow(voxels(fine) / voxels(coarse), isSection ? 1 : 2.0 / 3);
}

}  // namespace

PoreGrids::PoreGrids(Backend& backend, std::shared_ptr<const PoreGeometry> base, std::optional<double> probe,
                     bool isFixed)
    : backend_(backend), base_(std::move(base)), probe_(probe), isFixed_(isFixed), freeBytes_(backend.freeBytes()) {}

void PoreGrids::setMeasures(const MeasureSettings& wanted) {
  if (wanted == wanted_) return;
  wanted_ = wanted;
  for (auto& entry : courses_) entry.second.solution.reset();
}

double PoreGrids::voxelAt(int level) const {
  // Tied to the atoms, not to the cell, so that a repeated cell gets the same voxels.
  const double radius = base_->choices().meanRadius;
  return (isFixed_ || radius < 1e-9 * base_->grid().voxelSize() ? base_->grid().voxelSize() : radius) *
         std::exp2(-level / 3.0);
}

int PoreGrids::levelFor(double voxel) const { return static_cast<int>(std::lround(3 * std::log2(voxelAt(0) / voxel))); }

std::shared_ptr<const PoreGeometry> PoreGrids::geometryAt(int level, const Progress& progress) {
  if (isFixed_ && level == 0) return base_;
  if (spaces_.contains(level)) return spaces_.at(level)->sharedGeometry();
  PoreChoices choices = base_->choices();
  choices.grid.counts = tripleCast<int>(choices.countsWith(voxelAt(level)));
  return std::make_shared<const PoreGeometry>(backend_, *base_, std::move(choices), progress.stop);
}

std::shared_ptr<const PoreSpace> PoreGrids::spaceAt(int level, const Progress& progress) {
  if (!spaces_.contains(level)) {
    progress.report("Finding the pores", 0);
    spaces_.emplace(level, std::make_shared<const PoreSpace>(geometryAt(level, progress), probe_, progress.stop));
    const PoreSpace& finest = *spaces_.rbegin()->second;
    openShare_ = static_cast<double>(finest.summary().voxels) / static_cast<double>(finest.grid().voxelCount());
  }
  return spaces_.at(level);
}

double PoreGrids::bytesAt(int level) const {
  const double voxels = base_->choices().totalWith(voxelAt(level));
  // The coarser grids are kept too.
  return voxels > kMaxOpenVoxels ? kInfinity : 1.2 * bytesOfSphereGrid(voxels, openShare_);
}

int PoreGrids::finestThatFits(int wanted) const {
  int level = wanted;
  while (bytesAt(level) > static_cast<double>(freeBytes_) && base_->choices().totalWith(voxelAt(level)) > 1) --level;
  const auto reserve = backend_.reserve();
  if (level < wanted && reserve && bytesAt(level + 1) <= static_cast<double>(reserve->freeBytes())) {
    throw DeviceMemoryError(fmt::format("the grid that the pores need takes {:.3g} GB, but {:.3g} GB is free",
                                        bytesAt(wanted) / 1e9, static_cast<double>(freeBytes_) / 1e9));
  }
  return level;
}

PoreGrids::Course& PoreGrids::courseOf(Case which, const Progress& progress) {
  const std::pair key(which.axis, which.boundary);
  if (courses_.contains(key)) return courses_.at(key);
  if (isFixed_) return courses_[key];

  // The walls curve with the radius R that the probe's centre keeps from an atom. A neck of width w between them is
  // about √(w R) long, and that length sets the error. A small cell gets finer voxels, which cost little there.
  const PoreChoices& choices = base_->choices();
  const double curvature = choices.meanRadius + probe();
  double voxel = curvature / 2;
  progress.report("Measuring the pores", 0);
  const bool isPosed = which.boundary == Boundary::Electrodes || cell().periodic[which.axis];
  if (isPosed && probePasses(*base_, probe(), which, progress.stop)) {
    const double neck = base_->poreLimitingDiameter(which, progress.stop).value_or(kInfinity) - 2 * probe();
    voxel = std::min(voxel, 0.3 * std::sqrt(std::max(neck, curvature / 30) * curvature));
  }
  constexpr double kFewestVoxels = 1e5;
  const double most = kFewestVoxels + 4000 * static_cast<double>(choices.radii.size());
  const int start = levelFor(std::clamp(voxel, choices.voxelFor(most), choices.voxelFor(kFewestVoxels)));
  return courses_[key] = {.level = finestThatFits(start - kFartherGrid), .start = start};
}

std::shared_ptr<const PoreSpace> PoreGrids::space(Case which, const Progress& progress) {
  return spaceAt(courseOf(which, progress).level, progress);
}

PoreGrids::Correction PoreGrids::extrapolate(Course& course, Case which, const Progress& progress) {
  const Row fine = course.rows.at(course.level);
  if (!fine.tauFactor) return {};
  // Richardson's rule: with σ(h) = σ₀ + c h², a grid of size H gives σ₀ − σ(h) = (σ(h) − σ(H)) / (H²/h² − 1).
  std::vector<double> steps;
  for (const int level : {course.level - kNearerGrid, course.level - kFartherGrid}) {
    if (!course.rows.contains(level)) {
      const auto coarser = spaceAt(level, progress);
      progress.report("Estimating the error", 0);
      course.rows[level] =
          PoreSolution(coarser, which, Monitor{{progress.stop}}, PoreSolution::Columns::Transport).row();
    }
    const Row& coarse = course.rows.at(level);
    const double ratio = squaredSizeRatio(coarse, fine, base_->choices().isSection);
    if (coarse.tauFactor && ratio > 1.2) steps.push_back((1 - *coarse.conductivity / *fine.conductivity) / (ratio - 1));
  }
  if (steps.empty()) return {};
  // The order is not quite 2, so a share of the step stays in doubt. The two steps' difference shows the scatter from
  // grid to grid, and the floor is that of the porosity. docs/validation.md tests these figures.
  constexpr double kDoubtfulShare = 0.3;
  constexpr double kFloor = 1e-3;
  const double step = (steps.front() + steps.back()) / 2;
  const double scatter = steps.size() == 2 ? std::abs(steps[0] - steps[1]) : std::abs(step);
  return {std::exp(step), kDoubtfulShare * std::abs(step) + scatter + kFloor};
}

std::optional<int> PoreGrids::nextLevel(const Course& course, double error) const {
  if (isFixed_ || error <= kWantedError) return std::nullopt;
  // A neck that three grids have not found is beyond any.
  if (!std::isfinite(error) && course.level >= course.start + 2 * kFartherGrid) return std::nullopt;
  // Far from the limit the estimate is rough, so the steps stay short.
  const int steps = std::isfinite(error) ? std::min(levelsToReach(kWantedError, error), kFartherGrid) : kFartherGrid;
  const int next = finestThatFits(course.level + steps);
  return next > course.level ? std::optional(next) : std::nullopt;
}

void PoreGrids::reportError(const Course& course, double error, Row& row) const {
  constexpr auto kTopic = Notice::Topic::Pores;
  const char axis = axisName(row.which.axis);
  if (row.tauFactor) {
    row.tauFactorError = *row.tauFactor * std::min(error, 1.0);
    row.conductivityError = *row.conductivity * std::min(error, 1.0);
  }
  if (error <= (isFixed_ ? 2 : 1) * kWantedError || course.next) return;
  std::string needs = "a finer grid is needed";
  if (std::isfinite(error)) {
    const int level = course.level + levelsToReach(kWantedError, error);
    const double voxels = base_->choices().totalWith(voxelAt(level));
    needs = fmt::format("1% would take voxels of {:.2g} and about {:.2g} GB of memory", voxelAt(level),
                        1.2 * bytesOfSphereGrid(voxels, openShare_) / 1e9);
  }
  if (!row.tauFactor) {
    warn(row.notices, kTopic, "Along {} the probe passes, but its way is too narrow for the grid to give a tau_factor.",
         axis);
  } else if (isFixed_ || error <= kWorstError) {
    warn(row.notices, kTopic, "Along {} the grid leaves an error of about {:.2g}% in tau_factor; {}.", axis,
         100 * std::min(error, 1.0), needs);
  } else {
    warn(row.notices, kTopic,
         "Along {} memory does not allow a grid that gives tau_factor to 5%, so it is left out; {}.", axis, needs);
    row.tauFactor = row.tauConnected = row.tauFlux = row.tauFactorError = std::nullopt;
    row.conductivity = row.conductivityError = std::nullopt;
  }
}

std::shared_ptr<const PoreSolution> PoreGrids::draft(Case which, const Monitor& monitor) {
  Course& course = courseOf(which, monitor);
  if (course.solution) return course.solution;
  const auto solution =
      std::make_shared<PoreSolution>(spaceAt(course.level, monitor), which, monitor, PoreSolution::Columns::Transport);
  course.rows[course.level] = solution->row();
  const int start =
      course.level < course.start && course.rows.size() == 1 ? finestThatFits(course.start) : course.level;
  if (start > course.level) {
    course.next = start;
  } else if (!base_->choices().volume && solution->row().connected == true) {
    const Correction correction = extrapolate(course, which, monitor);
    const double error = correction.error + (isFixed_ ? std::abs(correction.factor - 1) : 0);
    if (solution->isSolved()) solution->scaleConductivity(isFixed_ ? 1 : correction.factor);
    course.next = nextLevel(course, error);
    reportError(course, error, solution->editRow());
  }
  if (!course.next && base_->density() == nullptr) {
    solution->addShapeColumns(monitor);
    solution->addRequestedMeasures(wanted_, monitor);
    if (wanted_.interfaces) addInterfaces(solution->editRow(), monitor);
  }
  return course.solution = solution;
}

bool PoreGrids::refine(Case which) {
  Course& course = courses_.at({which.axis, which.boundary});
  if (!course.solution || !course.next) return false;
  course.level = *std::exchange(course.next, std::nullopt);
  course.solution.reset();
  return true;
}

std::shared_ptr<const PoreSolution> PoreGrids::solve(Case which, const Monitor& monitor) {
  std::shared_ptr<const PoreSolution> solution = draft(which, monitor);
  while (refine(which)) solution = draft(which, monitor);
  return solution;
}

std::vector<std::shared_ptr<const PoreSolution>> PoreGrids::solveOnOneGrid(std::span<const Case> cases,
                                                                           const Monitor& monitor) {
  std::vector<std::shared_ptr<const PoreSolution>> solutions;
  int finest = std::numeric_limits<int>::min();
  for (const Case which : cases) {
    solutions.push_back(solve(which, monitor));
    finest = std::max(finest, courseOf(which, monitor).level);
  }
  for (auto& solution : solutions) {
    if (solution->sharedSpace() == spaces_.at(finest)) continue;
    solution = std::make_shared<const PoreSolution>(spaces_.at(finest), solution->row().which, monitor,
                                                    PoreSolution::Columns::Transport);
  }
  return solutions;
}

std::shared_ptr<const PoreGeometry> PoreGrids::geometryForSizes(const Progress& progress) {
  if (isFixed_) return base_;
  const PoreChoices& choices = base_->choices();
  return geometryAt(levelFor(std::clamp(choices.meanRadius / 8, choices.voxelFor(3.2e7), choices.voxelFor(2.5e5))),
                    progress);
}

const LabelInterfaces& PoreGrids::interfaces(const Progress& progress) {
  if (!base_->choices().volume) throw UsageError("only a volume has labels, and so interfaces between them");
  if (!interfaces_) interfaces_ = measureLabelInterfaces(backend_, *base_, progress);
  return *interfaces_;
}

void PoreGrids::addInterfaces(Row& row, const Progress& progress) {
  if (!base_->choices().volume) {
    warn(row.notices, Notice::Topic::Pores, "Interfaces are measured only in volumes, not between atoms.");
    return;
  }
  const LabelInterfaces& found = interfaces(progress);
  row.measures["tpb_density"] = found.tripleLineLength / found.volume;
}

}  // namespace meander
