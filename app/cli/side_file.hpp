#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/cli/frame_result.hpp"
#include "core/output/atom_files.hpp"
#include "core/output/table_csv.hpp"

namespace meander::cli {

/// One of the request's side outputs, growing frame by frame. VTK files hold one frame, so several are numbered.
class SideFile {
 public:
  /// `several`: the run has more than one frame, so lines say which is theirs.
  SideFile(const Request& request, std::size_t index, bool several);

  /// The files that writing may replace: the one named, or those of its numbered files that exist.
  std::vector<std::string> filesAtStake() const;
  /// Begins a new file. It replaces an old one with its first frame.
  void create();
  /// The length of an earlier run's file up to the end of the `kept` frames. Throws UsageError if it lacks them.
  std::uint64_t measureKept(std::span<const Job> kept, const FrameResult& following);
  void continueAfter(std::uint64_t keptBytes, std::size_t keptFrames);

  void append(const FrameResult& result, Console& console, const std::stop_token& stop);

 private:
  bool isNumbered() const;
  std::string numberedPath(const Job& job, std::size_t ordinal) const;
  std::vector<ConstantColumn> constantsOf(const Job& job) const;
  std::optional<std::uint64_t> measureCsv(std::istream& stream, std::span<const Job> kept,
                                          const FrameResult& following);
  void appendCsv(const Table& table, const Job& job, Console& console);

  const Request& request_;
  std::size_t index_;
  std::string path_;
  AtomFormat format_;
  bool holdsFields_;
  bool several_;
  std::size_t frames_ = 0;
  std::vector<std::string> header_;
  std::optional<OutputFile> file_;
};

}  // namespace meander::cli
