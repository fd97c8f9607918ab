#include "core/io/series/series.hpp"

#include <list>
#include <mutex>

#include "core/io/overrides.hpp"

namespace meander::io {
namespace {

/// The lock is never held while a file is read, so two threads may open or count a member at once, with one result.
class SeriesTrajectory final : public Trajectory {
 public:
  SeriesTrajectory(Input series, ReadSettings settings, const Progress& progress)
      : series_(std::move(series)), settings_(std::move(settings)) {
    validateOverrides(settings_);
    for (std::size_t member = 0; member < series_.members.size() && format_.empty(); ++member) {
      if (const auto opened = tryToOpen(member, progress)) format_ = opened->format();
    }
  }

  const std::string& path() const override { return series_.name; }
  std::string fileOf(std::size_t index) const override { return series_.members.at(locate(index).member).name; }
  std::string format() const override { return format_; }

  bool hasFrame(std::size_t index, const Progress& progress) override {
    while (true) {
      const Location at = locate(index);
      if (at.member == series_.members.size()) return false;
      if (at.isCounted) return true;
      const auto member = tryToOpen(at.member, progress);
      if (member ? member->hasFrame(at.frame, progress) : at.frame == 0) return true;
      const std::size_t count = member ? member->frameCount(progress) : 1;
      {
        const std::scoped_lock lock(mutex_);
        if (starts_.size() == at.member + 1) {
          starts_.push_back(starts_.back() + count);
          if (member) std::ranges::move(member->notices(), std::back_inserter(notices_));
        }
      }
      progress.report("Indexing", static_cast<double>(at.member + 1) / static_cast<double>(series_.members.size()));
    }
  }

  std::size_t frameCount(const Progress& progress) override {
    hasFrame(std::numeric_limits<std::size_t>::max(), progress);
    const std::scoped_lock lock(mutex_);
    return starts_.back();
  }

  std::shared_ptr<Frame> read(std::size_t index, const Progress& progress) override {
    if (!hasFrame(index, progress)) failForMissingFrame(index, progress);
    const Location at = locate(index);
    const std::shared_ptr<Frame> frame = open(at.member, progress)->read(at.frame, progress);
    frame->index = index;
    return frame;
  }

  std::vector<Notice> notices() const override {
    const std::scoped_lock lock(mutex_);
    return notices_;
  }

 private:
  /// The frame that is solved, the one that is read ahead, and the one that is counted.
  static constexpr std::size_t kMostOpen = 3;

  struct Location {
    std::size_t member = 0;  ///< Past the counted members: the first that is not counted.
    std::size_t frame = 0;   ///< Within the member.
    bool isCounted = false;
  };

  Location locate(std::size_t index) const {
    const std::scoped_lock lock(mutex_);
    const std::size_t member = std::ranges::upper_bound(starts_, index) - starts_.begin() - 1;
    return {member, index - starts_[member], member + 1 < starts_.size()};
  }

  std::shared_ptr<Trajectory> open(std::size_t member, const Progress& progress) {
    {
      const std::scoped_lock lock(mutex_);
      for (const auto& [number, trajectory] : open_) {
        if (number == member) return trajectory;
      }
    }
    auto opened = openInput(series_.members[member], settings_, progress);
    const std::scoped_lock lock(mutex_);
    open_.emplace_front(member, opened);
    if (open_.size() > kMostOpen) open_.pop_back();
    return opened;
  }

  /// Null for a member whose fault `read` will report.
  std::shared_ptr<Trajectory> tryToOpen(std::size_t member, const Progress& progress) {
    try {
      return open(member, progress);
    } catch (const InputError&) {
      return nullptr;
    } catch (const LimitError&) {
      return nullptr;
    }
  }

  const Input series_;
  const ReadSettings settings_;
  std::string format_;

  mutable std::mutex mutex_;
  std::vector<std::size_t> starts_{0};  ///< Of each counted member's frames, and of the next member's.
  std::list<std::pair<std::size_t, std::shared_ptr<Trajectory>>> open_;  ///< The latest first.
  std::vector<Notice> notices_;
};

/// The step, or else the time, of the first frame.
std::optional<double> startOf(Trajectory& trajectory, const Progress& progress) {
  const auto frame = trajectory.read(0, progress);
  return frame->timestep ? static_cast<double>(*frame->timestep) : frame->time;
}

}  // namespace

bool areSeparateSamples(const Input& first, const Input& second, const ReadSettings& settings,
                        const Progress& progress) {
  ReadSettings unnamed = settings;
  unnamed.topology = kNoTopology;
  try {
    const auto earlier = openInput(first, unnamed, progress);
    if (earlier->format() == "cif") return true;
    if (!earlier->hasFrame(1, progress)) return false;
    const auto start = startOf(*earlier, progress);
    return !start || startOf(*openInput(second, unnamed, progress), progress) <= start;
  } catch (const Error&) {
    // The fault is told when the file's turn comes. Until then only its name shows what it is.
    return first.name.ends_with(".cif");
  }
}

std::shared_ptr<Trajectory> openSeries(const Input& series, const ReadSettings& settings, const Progress& progress) {
  return std::make_shared<SeriesTrajectory>(series, settings, progress);
}

}  // namespace meander::io
