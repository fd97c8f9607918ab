#include "app/cli/frame_plan.hpp"

#include "core/api/failure.hpp"
#include "core/output/text.hpp"

namespace meander::cli {

FramePlan::FramePlan(const Request& request, Console& console, const Progress& progress)
    : request_(request), console_(console) {
  for (std::size_t input = 0; input < request.inputs.size() && !first_; ++input) {
    firstFailures_.push_back(
        localFailureOf([&] { first_ = openInput(request.inputs[input], request.settingsOf(input).read, progress); }));
  }
}

bool FramePlan::choosesSeveral(const Progress& progress) const {
  if (request_.joinsFrames(0)) return request_.inputs.size() > 1;
  bool several = request_.readsSeveralFiles();
  // A file that cannot be indexed is reported when its turn comes.
  if (!several && first_) localFailureOf([&] { several = request_.frames.nth(1, *first_, progress).has_value(); });
  return several;
}

std::optional<Job> FramePlan::next(const Progress& progress) {
  for (; input_ < request_.inputs.size(); ++input_, listedInInput_ = 0) {
    std::optional<std::size_t> frame;
    Trajectory* trajectory = nullptr;
    const std::string failure = localFailureOf([&] {
      trajectory = open(input_, progress).get();
      if (listedInInput_ == 0) {
        frame = request_.framesOf(input_).first(*trajectory, progress);
      } else if (request_.joinsFrames(input_)) {
        trajectory->frameCount(progress);  // For its notices.
      } else {
        frame = request_.framesOf(input_).nth(listedInInput_, *trajectory, progress);
      }
    });
    if (frame) {
      ++listedInInput_;
      return Job{input_, *frame, trajectory->fileOf(*frame)};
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
    loaded.trajectory = open(job.input, progress);
    loaded.frame = loaded.trajectory->read(job.frame, progress);
    if (request_.joinsFrames(job.input)) loaded.trajectory = runOf(job.input, progress);
  });
  if (!loaded.failure.empty()) loaded.frame = nullptr;
  return loaded;
}

std::shared_ptr<Trajectory> FramePlan::runOf(std::size_t input, const Progress& progress) {
  const auto whole = open(input, progress);
  std::vector<std::size_t> indices;
  while (const auto index = request_.framesOf(input).nth(indices.size(), *whole, progress)) indices.push_back(*index);
  return chooseFrames(whole, std::move(indices));
}

std::shared_ptr<Trajectory> FramePlan::open(std::size_t input, const Progress& progress) {
  if (input < firstFailures_.size()) {
    if (!firstFailures_[input].empty()) throw InputError(firstFailures_[input]);
    return first_;
  }
  if (!current_ || currentInput_ != input) {
    current_ = nullptr;
    current_ = openInput(request_.inputs[input], request_.settingsOf(input).read, progress);
    currentInput_ = input;
  }
  return current_;
}

}  // namespace meander::cli
