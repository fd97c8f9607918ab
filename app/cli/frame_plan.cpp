#include "app/cli/frame_plan.hpp"

#include <fmt/format.h>

#include "app/cli/failure.hpp"
#include "core/output/text.hpp"

namespace meander::cli {

FramePlan::FramePlan(const Request& request, Console& console, const Progress& progress)
    : request_(request), console_(console) {
  for (std::size_t file = 0; file < request.files.size() && !first_; ++file) {
    firstFailures_.push_back(
        localFailureOf([&] { first_ = openTrajectory(request.files[file], request.settings.read, progress); }));
  }
}

bool FramePlan::choosesSeveral(const Progress& progress) const {
  bool several = request_.files.size() > 1;
  // A file that cannot be indexed is reported when its turn comes.
  if (!several && first_) localFailureOf([&] { several = request_.frames.nth(1, *first_, progress).has_value(); });
  return several;
}

std::optional<Job> FramePlan::next(const Progress& progress) {
  for (; file_ < request_.files.size(); ++file_, listedInFile_ = 0) {
    std::optional<std::size_t> frame;
    Trajectory* trajectory = nullptr;
    const std::string failure = localFailureOf([&] {
      trajectory = &open(file_, progress);
      frame = listedInFile_ == 0 ? request_.frames.first(*trajectory, progress)
                                 : request_.frames.nth(listedInFile_, *trajectory, progress);
    });
    if (frame) {
      ++listedInFile_;
      return Job{file_, *frame};
    }
    if (trajectory != nullptr) {
      for (const Notice& notice : trajectory->notices()) console_.print(noticeLine(notice));
    }
    if (!failure.empty()) console_.error(failure);
  }
  return std::nullopt;
}

LoadedFrame FramePlan::load(const Job& job, const Progress& progress) {
  LoadedFrame loaded{job};
  loaded.failure = localFailureOf([&] { loaded.frame = open(job.file, progress).read(job.frame, progress); });
  return loaded;
}

Trajectory& FramePlan::open(std::size_t file, const Progress& progress) {
  if (file < firstFailures_.size()) {
    if (!firstFailures_[file].empty()) throw InputError(firstFailures_[file]);
    return *first_;
  }
  if (!current_ || currentFile_ != file) {
    current_ = nullptr;
    current_ = openTrajectory(request_.files[file], request_.settings.read, progress);
    currentFile_ = file;
  }
  return *current_;
}

std::string placeOf(const Request& request, const Job& job) {
  return fmt::format("{}, frame {}", request.files[job.file], job.frame);
}

}  // namespace meander::cli
