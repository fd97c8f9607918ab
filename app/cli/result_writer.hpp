#pragma once

#include <list>
#include <optional>

#include "app/cli/output_lock.hpp"
#include "app/cli/resume.hpp"
#include "app/cli/run_files.hpp"
#include "app/cli/side_file.hpp"
#include "app/exit_code.hpp"

namespace meander::cli {

/// Takes the frames' results in order. A frame's rows are written last, so its side outputs are whole once they show.
class ResultWriter {
 public:
  /// Claims the outputs and changes none. Throws UsageError if another process is writing one, or if one is in the
  /// place of the user's data.
  ResultWriter(const Request& request, Console& console, bool severalFrames);

  /// Opens every output, so that one that cannot be written fails before the work. `point` is where to go on.
  void open(const ResumePoint& point);
  /// Brings the run outputs up to that point, and writes its frame.
  void catchUp(const ResumePoint& point, const std::function<FrameResult(const Job&)>& solve);

  /// Leaves each frame's notices to its rows, which hold them all.
  void keepNoticesInRows() { repeatsNotices_ = false; }

  void write(const FrameResult& result, const std::stop_token& stop);
  /// After the last frame: writes what concerns whole runs.
  void finish(FramePlan& plan, const Progress& progress);
  ExitCode exitCode() const;

 private:
  void continueFrom(const ResumePoint& point);
  void addToRun(const FrameResult& result);
  void endRun();

  const Request& request_;
  Console& console_;
  std::list<OutputLock> locks_;  ///< Before the files, so that they are freed after them.
  std::optional<OutputFile> rows_;
  std::list<SideFile> sideFiles_;
  std::optional<RunFiles> runFiles_;
  bool hasRows_ = false;
  bool converged_ = true;
  /// A table on the terminal already shows them.
  bool repeatsNotices_;
};

}  // namespace meander::cli
