#include "app/cli/resume.hpp"

#include <fmt/format.h>

#include <fstream>
#include <set>
#include <span>
#include <utility>

#include "app/cli/saved_rows.hpp"

namespace meander::cli {
namespace {

struct SavedFrame {
  std::string file;
  std::string frame;
  std::uint64_t offset = 0;
  std::uint64_t end = 0;
  bool converged = true;
  bool connected = false;
  std::vector<SavedRow> rows;  ///< Only of the frames that are solved again.
  std::vector<RowValues> values;
};

[[noreturn]] void refuseResume(const Request& request, std::string_view reason) {
  throw UsageError(
      fmt::format("cannot resume {}: {}. Repeat the earlier command, or leave out --resume to start afresh.",
                  request.output, reason));
}

/// Leaves the stream at the first row. What is there of the file's start must be what this program writes.
std::uint64_t skipHeader(std::istream& stream, RowFormat format) {
  const std::string expected = format == RowFormat::Csv ? csvRowHeader() : R"({"file":)";
  std::string start(expected.size(), '\0');
  stream.read(start.data(), std::ssize(start));
  start.resize(stream.gcount());
  if (!expected.starts_with(start)) throw InputError("it does not begin like the rows of this version and format");
  stream.clear();
  const std::uint64_t offset = format == RowFormat::Csv ? start.size() : 0;
  stream.seekg(static_cast<std::streamoff>(offset));
  return offset;
}

/// A row without results, as this request would write it for one of its files.
SavedRow blankRow(const Request& request, const Settings& settings, const std::string& file) {
  const Row row{.file = file};
  const std::string line = request.format == RowFormat::Csv ? csvRow(row, settings, request.options())
                                                            : jsonRow(row, settings, request.options());
  return savedRowsOf(line, request.format).front();
}

/// Keeps the rows of the last frame, and of one before it: the first with a path, since settings show best there.
std::vector<SavedFrame> readSavedFrames(const Request& request) {
  std::error_code error;
  if (!std::filesystem::exists(request.output, error)) return {};
  if (!std::filesystem::is_regular_file(request.output, error)) throw InputError("it is not a plain file");
  std::ifstream stream(request.output, std::ios::binary);
  if (!stream) throw InputError("it cannot be read");
  std::vector<SavedFrame> frames;
  std::size_t witness = 0;
  std::vector<SavedRow> blanks{blankRow(request, request.settings, {})};
  for (const Request::Saved& own : request.saved) blanks.push_back(blankRow(request, own.settings, {}));
  std::uint64_t offset = skipHeader(stream, request.format);
  for (std::uint64_t start = offset; auto row = readSavedRow(stream, request.format, offset); start = offset) {
    if (std::ranges::all_of(blanks,
                            [&](const SavedRow& blank) { return settingsDifferenceOf(*row, blank).has_value(); }))
      throw InputError(*settingsDifferenceOf(*row, blanks.front()));
    // A project may hold one frame twice, under different settings.
    if (frames.empty() || frames.back().file != (*row)["file"] || frames.back().frame != (*row)["frame"] ||
        settingsDifferenceOf(*row, frames.back().rows.front())) {
      if (frames.size() > 1) {
        const bool isBetter = frames.back().connected && !frames[witness].connected;
        frames[isBetter ? std::exchange(witness, frames.size() - 1) : frames.size() - 1].rows = std::vector<SavedRow>();
      }
      frames.push_back({(*row)["file"], (*row)["frame"], start});
    }
    frames.back().end = offset;
    frames.back().converged &= (*row)["converged"] != "false";
    frames.back().connected |= (*row)["connected"] == "true";
    frames.back().values.push_back(savedValuesOf(*row));
    frames.back().rows.push_back(std::move(*row));
  }
  return frames;
}

bool isSavedAs(const Request& request, const Job& job, const SavedFrame& saved) {
  // The name as it is written, which may be escaped.
  return saved.frame == std::to_string(job.frame) &&
         blankRow(request, request.settings, job.file).at("file") == saved.file;
}

/// Finds a `ResumePoint` by walking the plan beside the saved frames.
class ResumeSearch {
 public:
  ResumeSearch(const Request& request, FramePlan& plan, FramePool& pool, Console& console, const Progress& progress,
               std::span<const SavedFrame> frames)
      : request_(request), plan_(plan), pool_(pool), console_(console), progress_(progress), frames_(frames) {}

  ResumePoint find() {
    for (const SavedFrame& saved : frames_) {
      progress_.report("Resuming", static_cast<double>(jobs_.size()) / static_cast<double>(frames_.size()));
      jobs_.push_back(advanceTo(saved));
      if (point_.pending.empty()) {
        ++unbroken_;
      } else {
        point_.pending.push_back(jobs_.back());
      }
    }
    keepUnbrokenFrames();
    reuseLaterFrames();
    return std::move(point_);
  }

 private:
  FrameResult solve(const Job& job) { return pool_.analyze(plan_.load(job, progress_), progress_); }

  void remember(FrameResult result) {
    const Job job = result.job;
    point_.known[{job.input, job.frame}] = std::move(result);
  }

  Job advanceTo(const SavedFrame& saved) {
    while (const auto job = plan_.next(progress_)) {
      if (isSavedAs(request_, *job, saved)) return *job;
      if (point_.pending.empty()) {
        FrameResult missing = solve(*job);
        if (!missing.failure.empty()) {
          console_.error(missing.failure);
          continue;
        }
        remember(std::move(missing));
      }
      point_.pending.push_back(*job);
      mendedInputs_.insert(job->input);
    }
    refuseResume(request_,
                 fmt::format("it has {}, frame {}, which this command does not reach", saved.file, saved.frame));
  }

  /// Of a saved frame, which must not fail.
  FrameResult solveAgain(std::size_t index) {
    FrameResult result = solve(jobs_[index]);
    if (!result.failure.empty()) refuseResume(request_, "a frame in it now fails: " + result.failure);
    return result;
  }

  /// Nothing if they agree, or if the saved frame's rows were not kept for comparing.
  std::optional<std::string> differenceFrom(std::size_t index, const FrameResult& result) const {
    const std::vector<SavedRow>& saved = frames_[index].rows;
    if (saved.empty()) return std::nullopt;
    const std::string place = placeOf(result.job);
    const auto rows = savedRowsOf(result.rows, request_.format);
    for (std::size_t k = 0; k < std::min(rows.size(), saved.size()); ++k) {
      if (const auto difference = differenceOf(saved[k], rows[k])) return fmt::format("for {}, {}", place, *difference);
    }
    const bool mayLackRows = index + 1 == frames_.size();
    if (saved.size() == rows.size() || (mayLackRows && saved.size() < rows.size())) return std::nullopt;
    return fmt::format("{} has {} rows there, and would have {} now", place, saved.size(), rows.size());
  }

  /// The last of them is written again: that it is in a side output shows that all before it are whole.
  void keepUnbrokenFrames() {
    for (std::size_t index = 0; index < unbroken_; ++index) {
      const bool isLast = index + 1 == unbroken_;
      if (isLast || !frames_[index].rows.empty()) {
        FrameResult result = solveAgain(index);
        if (const auto difference = differenceFrom(index, result)) refuseResume(request_, *difference);
        if (isLast) point_.redone = std::move(result);
      }
      if (isLast) break;
      point_.kept.push_back(jobs_[index]);
      point_.keptValues.push_back(frames_[index].values);
      point_.keptBytes = frames_[index].end;
      point_.converged &= frames_[index].converged;
    }
  }

  /// The frames after a gap must move back. Their rows are copied, unless a side output needs them solved anyway or
  /// the repair may have changed them, as it can an automatic cutoff.
  void reuseLaterFrames() {
    bool reusable = request_.sideOutputs.empty() && !request_.averagesTables();
    for (std::size_t index = unbroken_; index < frames_.size(); ++index) {
      if (frames_[index].rows.empty()) continue;
      FrameResult result = solveAgain(index);
      if (differenceFrom(index, result)) reusable = false;
      remember(std::move(result));
    }
    if (!reusable) return;
    std::ifstream stream(request_.output, std::ios::binary);
    for (std::size_t index = unbroken_; index < frames_.size(); ++index) {
      const SavedFrame& saved = frames_[index];
      if (!saved.rows.empty() || mendedInputs_.contains(jobs_[index].input)) continue;
      std::string rows(saved.end - saved.offset, '\0');
      stream.seekg(static_cast<std::streamoff>(saved.offset));
      if (!stream.read(rows.data(), std::ssize(rows))) refuseResume(request_, "it cannot be read");
      remember({.job = jobs_[index], .rows = std::move(rows), .converged = saved.converged, .values = saved.values});
    }
  }

  const Request& request_;
  FramePlan& plan_;
  FramePool& pool_;
  Console& console_;
  const Progress& progress_;
  std::span<const SavedFrame> frames_;
  std::vector<Job> jobs_;     ///< For each of `frames_`.
  std::size_t unbroken_ = 0;  ///< How many of them come before the first gap.
  std::set<std::size_t> mendedInputs_;
  ResumePoint point_;
};

}  // namespace

const FrameResult* ResumePoint::resultOf(const Job& job) const {
  const auto found = known.find({job.input, job.frame});
  return found == known.end() ? nullptr : &found->second;
}

ResumePoint findResumePoint(const Request& request, FramePlan& plan, FramePool& pool, Console& console,
                            const Progress& progress) {
  std::vector<SavedFrame> frames;
  try {
    frames = readSavedFrames(request);
  } catch (const InputError& error) {
    refuseResume(request, error.what());
  }
  return ResumeSearch(request, plan, pool, console, progress, frames).find();
}

}  // namespace meander::cli
