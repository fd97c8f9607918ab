#pragma once

#include <list>

#include "app/cli/frame_result.hpp"
#include "core/output/output_file.hpp"

namespace meander::cli {

/// The outputs about whole runs. Each input is one run. The files replace older ones only when they are complete.
class RunFiles {
 public:
  /// Opens the files, so that one that cannot be written fails before the work.
  RunFiles(const Request& request, Console& console);

  /// Frames come in order. One of another input needs `endRun` before it.
  void add(const FrameResult& result);
  bool isOfAnotherRun(const Job& job) const { return isOpen_ && inputs_.back() != job.input; }
  /// Returns what a table of rows ends with; nothing for a single frame.
  std::string endRun();

  /// Follows the atoms of each run, if that is asked for, and completes the files.
  void finish(FramePlan& plan, const Progress& progress);

 private:
  struct File {
    const RunOutput& output;
    OutputFile file;
    TableAverage average;
    std::vector<Table> tables;  ///< Of the runs that have ended.

    explicit File(const RunRequest& request) : output(*request.output), file(request.path), average(output.matching) {}
  };

  void keep(Table table, std::size_t input, File& file) const;
  void followAtoms(File& file, FramePlan& plan, const Progress& progress);

  const Request& request_;
  Console& console_;
  std::list<File> files_;
  std::vector<std::size_t> inputs_;  ///< Those that have rows.
  bool isOpen_ = false;
  RunSummary summary_;
};

}  // namespace meander::cli
