#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

#include "ui/document/finished_check.hpp"
#include "ui/document/job_runner.hpp"
#include "ui/document/open_file.hpp"
#include "ui/document/pace.hpp"
#include "ui/document/run_rows.hpp"
#include "ui/document/solver_gate.hpp"

namespace meander {

/// Runs `proceed` at once, later or never.
using Confirmation = std::function<void(const std::function<void()>& proceed)>;

struct OpenRequest {
  std::string path;
  Settings settings;
  Case shown;
  /// Chooses the frame to start on, on the worker thread. Default: the first that is not empty.
  std::function<std::size_t(Trajectory&, const Progress&)> startFrame;
  /// A project's. Those whose frame has changed since are left out.
  std::vector<FinishedCheck> checks;
  /// Decides, once the file has been read, whether it replaces what is open. Default: it does.
  Confirmation confirm;
  std::optional<double> label;     ///< As in a FrameRequest.
  std::vector<std::string> files;  ///< As in a Project.
};

struct OpenFailure {
  QString message;
  /// Set where the file is sound, but its columns need names or, if it has no columns, its atoms do.
  std::optional<DetailsNeeded::Outline> unnamed;
};

enum class Reload {
  Afresh,        ///< Stays on the frame, and solves everything again.
  Follow,        ///< Where frames were only added, the earlier ones stay solved.
  FollowNewest,  ///< Likewise, and turns to the last frame that can be read.
};

/// The open file, its settings and their results. Work runs on a worker thread, and starts again by itself when
/// anything changes. A result that no longer holds is withdrawn at once; only `structure` stays until its successor.
class Document : public QObject {
  Q_OBJECT

 public:
  using Task = std::function<void(OpenFile&, const FrameRequest&, const JobContext&)>;

  /// An open file with its cached stages, and what is asked of it.
  struct Source {
    std::shared_ptr<OpenFile> openFile;
    FrameRequest request;
    std::vector<FinishedCheck> checks;
  };

  static constexpr std::chrono::milliseconds kIdleBeforeReturningMemory{1000};

  explicit Document(std::shared_ptr<Backend> backend);

  /// What is open stays open unless this succeeds. `onOpened` runs before the work on the new file starts, and is told
  /// whether the user has yet to say what conducts in it.
  void open(const OpenRequest& request, std::function<void(PendingChoice)> onOpened,
            const std::function<void(const OpenFailure&)>& onFailure);
  /// Work that ends in a call to `open`, such as finding the files. It counts as opening, and a later `open` cancels
  /// it.
  void prepareToOpen(JobRunner::Job job, JobRunner::FailureHandler onFailure);
  void cancelOpening() { runner_.cancel(OpenLane); }
  /// Reads the files again, under the same settings. What is open stays as it is unless this succeeds.
  void reload(Reload how, const JobRunner::FailureHandler& onFailure);
  Source source() const { return {openFile_, request_, checks_}; }
  /// Replaces what is open at once, such as by an earlier `source()`. `onOpened` is as for `open`.
  void adopt(const Source& source, const std::function<void()>& onOpened);
  /// `settings` must be valid.
  void setSettings(const Settings& settings, Pace pace = Pace::Final);
  void setFrame(std::size_t frame, Pace pace = Pace::Final);
  void setShown(Case which);
  void setShownLabel(double label);
  void setOptionalResults(const OptionalResults& optionalResults);
  /// What the snapshots of a running solve hold.
  void setLiveField(Field field) { liveField_ = field; }
  /// Whether idle time goes to solving every frame.
  void setSolvesAllFrames(bool solves);

  /// Runs the shown solve from its start, even if its answer is known, and resumes what was cancelled.
  void solveAgain();
  void cancel();
  void setPaused(bool paused);
  void stepSolver();
  void setSolverDelay(std::chrono::milliseconds delay);
  void startCheck();
  void startSubVolumes();
  void markChecksSaved();
  /// Queues work on the document as it is now; later changes do not affect it. It may be run more than once, and
  /// lets a paused solver go on.
  void runTask(Task task, JobRunner::FailureHandler onFailure);
  /// Work on other samples, in idle time. It replaces the last such job, and outlasts a change of file.
  void runInBackground(JobRunner::Job job, JobRunner::FailureHandler onFailure);
  void cancelBackground() { runner_.cancel(BackgroundLane); }

  bool isOpen() const { return openFile_ != nullptr; }
  std::shared_ptr<Backend> backend() const { return backends_->current(); }
  std::shared_ptr<BackendSwitch> backends() const { return backends_; }
  const std::string& path() const { return path_; }
  const Settings& settings() const { return request_.settings; }
  std::size_t frame() const { return request_.frame; }
  /// Empty until the whole file has been indexed.
  std::optional<std::size_t> frameCount() const { return frameCount_; }
  Case shown() const;
  /// Empty unless each label of a volume is analysed by itself. Results are then those of this label.
  std::optional<double> shownLabel() const;
  /// With the shown label chosen.
  Settings solvedSettings() const { return withLabel(settings(), shownLabel()); }
  /// As the settings have it; `structure` may still be of the other one.
  Phase phase() const;
  Subjects subject() const { return structure_ ? subjectOf(settings(), *structure_->frame) : subjectsOf(phase()); }
  const SolverGate& gate() const { return gate_; }
  bool solvesAllFrames() const { return solvesAllFrames_; }

  const std::shared_ptr<const StructureData>& structure() const { return structure_; }
  const std::shared_ptr<const SolutionData>& solution() const { return details_.solution; }
  const Details& details() const { return details_; }
  const std::optional<LiveState>& live() const { return live_; }
  /// The cases solved so far.
  const std::vector<Row>& rows() const { return rows_; }
  bool rowsComplete() const { return rowsComplete_; }
  /// The complete rows of each label that is analysed by itself, as far as solved.
  const std::map<double, std::vector<Row>>& labelRows() const { return labelRows_; }
  /// Null until that case is solved.
  const Row* row(Case which) const;
  /// The shown case of frames 0, 1, … as far as solved. A damaged frame's row has only a notice.
  const std::vector<Row>& frameRows() const { return runRows_.of(shown()); }
  const RunRows& runRows() const { return runRows_; }
  /// The shown case on a coarse grid, while a finer one is being solved.
  const std::optional<Row>& draft() const { return draft_; }
  /// Of the shown case, or why it failed.
  const std::optional<CheckReport>& check() const { return check_; }
  /// Of the shown frame and label, or why it failed.
  const std::optional<SubVolumeStudy>& subVolumes() const { return subVolumes_; }
  /// Every check finished on this file. Each comes back whenever its frame, settings and case do.
  const std::vector<FinishedCheck>& checks() const { return checks_; }
  /// The reports of those among `rows` that have been checked.
  std::vector<CheckReport> checksOfRows() const;
  /// Of the file, the structure and the shown case, each once.
  std::vector<Notice> notices() const;
  /// Why the settings give no result, with the topic that it most likely concerns.
  const std::optional<Notice>& failure() const { return failure_; }

  bool busy() const { return runner_.busy(); }
  bool opening() const { return runner_.busy(OpenLane); }
  /// The shown case or its details are still to come.
  bool solving() const { return runner_.busy(ShownLane) || runner_.busy(DetailLane); }
  bool solvingRows() const { return solving() || runner_.busy(RowLane); }
  bool checking() const { return runner_.busy(CheckLane); }
  bool solvingSubVolumes() const { return runner_.busy(SubVolumeLane); }
  bool solvingLabels() const { return runner_.busy(LabelLane); }
  bool hasTasks() const { return runner_.busy(TaskLane); }
  bool hasBackgroundWork() const { return runner_.busy(BackgroundLane); }
  bool dragging() const { return pace_ == Pace::Dragging; }
  const JobRunner::Stage& stage() const { return stage_; }

 signals:
  /// Anything but `live` and `stage`.
  void changed();
  void opened();
  void reloaded();
  /// The GPU has failed, and the work has started again on the CPU.
  void fellBack(const QString& reason);
  /// The work is about to be cancelled, or the file replaced: whatever drives the document should stop.
  void interrupted();
  /// By the user: `cancel` was called.
  void cancelled();
  /// `live` or `stage` has changed; at most once in a screen's frame.
  void progressed();

 private:
  /// By falling priority.
  enum Lane {
    OpenLane,
    ShownLane,
    DetailLane,
    RowLane,
    TaskLane,
    IndexLane,
    CheckLane,
    SubVolumeLane,
    LabelLane,
    BackgroundLane,
    FramesLane
  };

  /// Of the file that has been read again, `keptFrames` are known to be as they were.
  void adoptReloaded(const Source& source, std::size_t frameCount, std::size_t keptFrames);
  /// Withdraws all results that came from the file, but for the rows of its first `keptFrames`.
  void withdrawFile(std::size_t keptFrames);
  OptionalResults optionalResultsInForce() const;
  void withdrawSolution();
  void withdrawRows();
  void withdrawLabelRows();
  void restart(Pace pace);
  void startShown(bool replay);
  Monitor liveMonitor(const JobContext& context, std::shared_ptr<const StructureData> structure,
                      std::shared_ptr<Mailbox<LiveState>> mailbox);
  void acceptRow(const Row& row);
  void acceptCheck(FinishedCheck finished);
  /// Gives the shown case its check, and each row its extrapolation, where one has been finished.
  void recallChecks();
  /// Starts whatever is missing once the shown case is known.
  void startFollowers();
  void startDetails();
  void startRows();
  void startLabels();
  void startIndex();
  void startFrames();
  JobRunner::FailureHandler failAbout(Notice::Topic topic);
  /// On the worker thread.
  void restartOnCpu(const std::string& why);
  void poll();

  const std::shared_ptr<BackendSwitch> backends_;  ///< Switched only on the worker thread.
  std::shared_ptr<OpenFile> openFile_;
  std::string path_;
  FrameRequest request_;
  OptionalResults optionalResults_;
  Pace pace_ = Pace::Final;
  bool behind_ = false;  ///< The shown job works on an earlier value of a drag.
  bool solvesAllFrames_ = true;
  QElapsedTimer shownSince_;

  std::optional<std::size_t> frameCount_;
  std::vector<Notice> indexNotices_;
  std::shared_ptr<const StructureData> structure_;
  Details details_;
  std::optional<LiveState> live_;
  std::optional<Row> draft_;
  std::vector<Row> rows_;
  bool rowsComplete_ = false;
  std::map<double, std::vector<Row>> labelRows_;
  RunRows runRows_;
  std::optional<SubVolumeStudy> subVolumes_;
  std::optional<CheckReport> check_;
  std::vector<FinishedCheck> checks_;
  std::optional<Notice> failure_;
  JobRunner::Stage stage_;

  QTimer pollTimer_;
  QTimer idleTimer_;
  std::shared_ptr<Mailbox<LiveState>> liveBox_;  ///< New for each solve, so that an old one cannot write to it.
  std::atomic<Field> liveField_ = Field::Potential;
  SolverGate gate_;
  JobRunner runner_;  ///< Last, so that its thread ends before what jobs use.
};

}  // namespace meander
