#include "ui/tour/study.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>

#include "ui/tour/pictures.hpp"

namespace meander::tour {

Study::Study(Subject subject, const Progress& progress, std::function<void(const PageContent&)> present)
    : Subject(std::move(subject)), progress_(progress), present_(std::move(present)) {
  facts.setLengthUnit(QString::fromStdString(structure->frame->lengthUnit));
  camera = overview(*this);
}

const Row& Study::row(Case which) const {
  const auto found = std::ranges::find(rows, which, &Row::which);
  require(found != rows.end(), "notPeriodic");
  return *found;
}

std::vector<std::uint8_t> Study::withRole(Role role) const {
  const std::vector<float>& roles = field(Field::Role);
  return maskOf(atomCount(), [&](std::size_t node) { return roles[node] == static_cast<float>(role); });
}

const std::shared_ptr<const Structure>& Study::network() {
  if (!network_) {
    network_ = std::make_shared<const Structure>(*backend, structure->sample, structure->bonds, structure->notices,
                                                 progress_.stop);
  }
  return network_;
}

const AtomSolution& Study::solved() {
  if (!solved_) solved_ = std::make_unique<AtomSolution>(network(), shown, settings.electrodes, Monitor{progress_});
  return *solved_;
}

std::unique_ptr<Problem> Study::pose() {
  const auto heights = settings.electrodes.heights.value_or(std::array{kNoValue, kNoValue});
  return network()->pose({shown, settings.electrodes.slab.value_or(structure->defaultSlab), heights[0], heights[1]});
}

void Study::require(bool condition, const char* obstacle) {
  if (!condition) throw Obstacle{obstacle};
}

void Study::requireElectrodes() const { require(solution->connectivity.posed(shown.boundary), "noElectrodes"); }

void Study::requirePath() const {
  if (!structure->pores) requireElectrodes();
  require(row().connected == true, shown.boundary == Boundary::Periodic ? "noWrap" : "noPath");
}

void Study::hold(double seconds) {
  animated = true;
  present_(*this);
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, progress_.stop, std::chrono::duration<double>(seconds / tempo),
                                         [] { return false; });
  progress_.throwIfStopped();
}

void Study::play(double seconds, const std::function<void(double)>& draw) {
  double share = 0;
  while (share < 1) {
    share += tempo / seconds * timed([&] {
               draw(share);
               hold(kFrameSeconds * tempo);
             });
  }
  draw(1);
}

double timed(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace meander::tour
