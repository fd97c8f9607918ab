#include "app/cli/frame_plan.hpp"

#include <fmt/format.h>

#include <regex>

#include "app/cli/failure.hpp"
#include "core/output/text.hpp"

namespace meander::cli {
namespace {

/// The same for the files of one folder whose names differ only in their numbers, as dump.20 and dump.100 do.
std::string seriesName(const std::filesystem::path& path) {
  static const std::regex kNumber(R"(\d+(\.\d+)?)");
  return path.parent_path() / std::regex_replace(path.filename().string(), kNumber, "*");
}

}  // namespace

FramePlan::FramePlan(const Request& request, Console& console, const Progress& progress)
    : request_(request), console_(console) {
  for (std::size_t file = 0; file < request.files.size() && !first_; ++file) {
    firstFailures_.push_back(
        localFailureOf([&] { first_ = openTrajectory(request.files[file], request.settings.read, progress); }));
  }
  for (std::size_t file = 0; file < request.files.size(); ++file)
    filesOfSeries_[seriesName(request.files[file])].push_back(file);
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
      trajectory = open(file_, progress).get();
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
  loaded.failure = localFailureOf([&] {
    const auto file = open(job.file, progress);
    loaded.series = openSeries(job.file, progress);
    loaded.frame = file->read(job.frame, progress);
  });
  return loaded;
}

std::shared_ptr<Trajectory> FramePlan::open(std::size_t file, const Progress& progress) {
  if (file < firstFailures_.size()) {
    if (!firstFailures_[file].empty()) throw InputError(firstFailures_[file]);
    return first_;
  }
  if (!current_ || currentFile_ != file) {
    current_ = nullptr;
    current_ = openTrajectory(request_.files[file], request_.settings.read, progress);
    currentFile_ = file;
  }
  return current_;
}

std::shared_ptr<Trajectory> FramePlan::openSeries(std::size_t file, const Progress& progress) {
  const std::string name = seriesName(request_.files[file]);
  if (series_ && seriesName(series_->path()) == name) return series_;
  series_ = nullptr;
  for (const std::size_t member : filesOfSeries_.at(name)) {
    // A file that cannot be opened is reported when its own turn comes.
    localFailureOf([&] {
      series_ = member == file ? open(file, progress)
                               : openTrajectory(request_.files[member], request_.settings.read, progress);
    });
    if (series_) break;
  }
  return series_;
}

std::string placeOf(const Request& request, const Job& job) {
  return fmt::format("{}, frame {}", request.files[job.file], job.frame);
}

}  // namespace meander::cli
