#include "core/io/indexed_trajectory.hpp"

#include <fmt/format.h>

#include <chrono>
#include <map>
#include <mutex>

#include "core/io/formats/format.hpp"
#include "core/io/limits.hpp"
#include "core/io/md/topology.hpp"
#include "core/io/overrides.hpp"
#include "core/io/volumes/raw.hpp"

namespace meander::io {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr std::size_t kHeadBytes = kMebibyte / 4;

std::unique_ptr<ByteSource> decoded(std::unique_ptr<ByteSource> source, const std::string& path,
                                    const ReadSettings& settings, const Progress& progress) {
  source = unpacked(std::move(source), path);
  // Bare voxels may well begin with 255 and 254, like UTF-16.
  if (isDescribedAsRaw(path, settings)) return source;
  return asUtf8(std::move(source), path, progress);
}

class IndexedTrajectory final : public Trajectory {
 public:
  IndexedTrajectory(std::unique_ptr<ByteSource> source, std::string path, ReadSettings settings,
                    const Progress& progress)
      : source_(decoded(std::move(source), path, settings, progress)),
        path_(std::move(path)),
        settings_(std::move(settings)) {
    validateOverrides(settings_);
    std::string_view head = source_->view(0, kHeadBytes, progress);
    if (head.empty() && source_->endsEarly()) throw InputError(path_ + ": the compressed data is cut off");
    const std::size_t start = head.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
    format_ = &chooseFormat(head.substr(start), path_, settings_);
    reader_ = format_->makeReader(settings_);
    reader_->survey(*source_, progress);
    starts_.push_back({.offset = start});
    indexNext(progress);
    if (complete_ && faults_.contains(0)) std::rethrow_exception(faults_[0]);
  }

  const std::string& path() const override { return path_; }
  std::string format() const override { return std::string(format_->name); }

  bool hasFrame(std::size_t index, const Progress& progress) override {
    while (true) {
      const auto lock = takeTurn(progress);
      if (index < indexedCount() || complete_) return index < indexedCount();
      // In batches, so that a thread that waits to read gets its turn and small frames cost few system calls.
      const std::uint64_t batchEnd = starts_.back().offset + kMebibyte;
      source_->verify();
      while (index >= indexedCount() && !complete_ && starts_.back().offset < batchEnd) indexNext(progress);
      source_->verify();
      if (index >= indexedCount()) progress.report("Indexing", source_->shareBefore(starts_.back().offset));
    }
  }

  std::size_t frameCount(const Progress& progress) override {
    hasFrame(std::numeric_limits<std::size_t>::max(), progress);
    const auto lock = takeTurn(progress);
    return indexedCount();
  }

  std::shared_ptr<Frame> read(std::size_t index, const Progress& progress) override {
    if (!hasFrame(index, progress)) failForMissingFrame(index, progress);
    const auto lock = takeTurn(progress);
    source_->verify();
    if (faults_.contains(index)) std::rethrow_exception(faults_[index]);
    progress.report("Reading", 0);
    auto frame = std::make_shared<Frame>();
    try {
      Cursor cursor(*source_, path_, starts_[index], progress, starts_[index + 1].offset - starts_[index].offset);
      if (index > 0) cursor.frame = index;
      *frame = reader_->parse(cursor, index);
    } catch (const Error&) {
      source_->verify();
      throw;
    } catch (const std::bad_alloc&) {
      throw LimitError(fmt::format("{}: there is not enough memory for frame {}", path_, index));
    }
    source_->verify();
    frame->file = path_;
    frame->index = index;
    topology_.applyTo(*frame, progress);
    applyOverrides(*frame, settings_);
    return frame;
  }

  /// Needs no lock, as no other thread has the object yet.
  Frame readAtomList(const Progress& progress) {
    if (faults_.contains(0)) std::rethrow_exception(faults_[0]);
    Cursor cursor(*source_, path_, starts_[0], progress, starts_[1].offset - starts_[0].offset);
    Frame frame = reader_->parseAtomList(cursor);
    frame.file = path_;
    return frame;
  }

  std::vector<Notice> notices() const override {
    const std::scoped_lock lock(noticeMutex_);
    return notices_;
  }

 private:
  std::size_t indexedCount() const { return starts_.size() - 1; }

  /// Whoever waits holds the queue, so a thread that locks again and again cannot starve it.
  std::unique_lock<std::timed_mutex> takeTurn(const Progress& progress) {
    const auto acquire = [&](std::timed_mutex& mutex) {
      while (!mutex.try_lock_for(std::chrono::milliseconds(20))) progress.throwIfStopped();
      return std::unique_lock(mutex, std::adopt_lock);
    };
    const auto queued = acquire(queueMutex_);
    return acquire(mutex_);
  }

  void warn(std::string text) {
    const std::scoped_lock lock(noticeMutex_);
    notices_.push_back(Notice::warning(Notice::Topic::File, std::move(text)));
  }

  /// Adds one frame, or finds the end. Cancelling leaves the index as it was.
  void indexNext(const Progress& progress) {
    const std::size_t index = indexedCount();
    Cursor cursor(*source_, path_, starts_.back(), progress);
    if (index > 0) cursor.frame = index;
    try {
      if (index > 0 && !reader_->hasMore(cursor)) {
        complete_ = true;
        if (source_->endsEarly()) warn(path_ + ": the compressed data is cut off, so later frames may be missing.");
        return;
      }
      if (index == kMaxFrames) throw LimitError(cursor.located(0, "this frame is past the limit on frames"));
      reader_->skim(cursor, index);
      // Where a compressed stream breaks off in mid-line, the last number may have lost digits.
      if (!format_->binary && source_->endsEarly() && cursor.lineIsOpen())
        cursor.fail("the compressed data is cut off");
      starts_.push_back(cursor.place());
    } catch (const CutOff& error) {
      if (skipDamage(progress) || index == 0) return recordDamage(index, error);
      warn(fmt::format("{}. This unfinished last frame is left out.", error.what()));
    } catch (const InputError& error) {
      skipDamage(progress);
      recordDamage(index, error);
    } catch (const LimitError& error) {
      complete_ = true;
      recordDamage(index, error);
    }
  }

  /// Adds the start of the next frame. If there is none, the index is complete.
  bool skipDamage(const Progress& progress) {
    try {
      Cursor cursor(*source_, path_, starts_.back(), progress);
      if (faults_.size() < kMaxDamagedFrames && reader_->resynchronise(cursor)) {
        starts_.push_back(cursor.place());
        return true;
      }
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): the fault that led here is the one to report.
    }
    complete_ = true;
    return false;
  }

  /// Keeps the exception in flight, for `read` to throw.
  void recordDamage(std::size_t index, const Error& error) {
    faults_[index] = std::current_exception();
    if (complete_) starts_.push_back(starts_.back());
    if (complete_ || faults_.size() == 1) {
      warn(fmt::format("{}. This frame is damaged{}.", error.what(),
                       complete_ ? ", and none can be found after it" : ""));
    }
  }

  std::unique_ptr<ByteSource> source_;
  std::string path_;
  ReadSettings settings_;
  Topology topology_{path_, settings_};
  const Format* format_ = nullptr;
  std::unique_ptr<FrameReader> reader_;

  std::timed_mutex queueMutex_;
  std::timed_mutex mutex_;     ///< Guards the source, the reader and the index.
  std::vector<Place> starts_;  ///< Of each frame, and of what follows the last.
  std::map<std::size_t, std::exception_ptr> faults_;
  bool complete_ = false;

  mutable std::mutex noticeMutex_;
  std::vector<Notice> notices_;
};

}  // namespace

std::shared_ptr<Trajectory> openSource(std::unique_ptr<ByteSource> source, const std::string& path,
                                       const ReadSettings& settings, const Progress& progress) {
  return std::make_shared<IndexedTrajectory>(std::move(source), path, settings, progress);
}

std::shared_ptr<const Frame> readAtomList(std::unique_ptr<ByteSource> source, const std::string& path,
                                          const Progress& progress) {
  IndexedTrajectory file(std::move(source), path, {}, progress);
  return std::make_shared<const Frame>(file.readAtomList(progress));
}

}  // namespace meander::io
