#include "app/cli/result_writer.hpp"

#include <unistd.h>

#include <set>

#include "app/overwrite_guard.hpp"
#include "core/compute/backend_switch.hpp"

namespace meander::cli {

ResultWriter::ResultWriter(const Request& request, Console& console, bool severalFrames)
    : request_(request),
      console_(console),
      repeatsNotices_(request.format != RowFormat::Table || !request.output.empty() || ::isatty(STDOUT_FILENO) == 0 ||
                      ::isatty(STDERR_FILENO) == 0) {
  // In one order, so that of several processes that start together one gets them all.
  std::set<std::string> outputs;
  if (!request.output.empty()) outputs.insert(request.output);
  for (const std::string& path : request.furtherPaths()) outputs.insert(path);
  for (const std::string& output : outputs) locks_.emplace_back(output);

  for (std::size_t k = 0; k < request.sideOutputs.size(); ++k) sideFiles_.emplace_back(request, k, severalFrames);
  if (request.overwrite) return;
  const std::string_view action = request.resume ? "resume" : "write";
  if (!request.output.empty()) refuseToReplaceData(request.output, action);
  for (const SideFile& side : sideFiles_) {
    for (const std::string& file : side.filesAtStake()) refuseToReplaceData(file, action);
  }
  for (const RunRequest& run : request.runOutputs) refuseToReplaceData(run.path, action);
}

void ResultWriter::open(const ResumePoint& point) {
  runFiles_.emplace(request_, console_);
  if (point.kept.empty()) {
    rows_.emplace(request_.output.empty() ? kStandardOutput : request_.output);
    for (SideFile& side : sideFiles_) side.create();
  } else {
    continueFrom(point);
  }
}

void ResultWriter::catchUp(const ResumePoint& point, const std::function<FrameResult(const Job&)>& solve) {
  for (std::size_t k = 0; k < point.kept.size(); ++k) {
    // Tables that are only averaged leave no trace in a file.
    FrameResult result = request_.averagesTables() ? solve(point.kept[k]) : FrameResult{.job = point.kept[k]};
    if (!result.failure.empty()) console_.error(result.failure);
    result.values = point.keptValues[k];
    addToRun(result);
  }
  if (point.redone) write(*point.redone, {});
}

void ResultWriter::addToRun(const FrameResult& result) {
  if (runFiles_->isOfAnotherRun(result.job)) endRun();
  runFiles_->add(result);
}

void ResultWriter::endRun() {
  const std::string summary = runFiles_->endRun();
  if (summary.empty()) return;
  rows_->write(summary);
  rows_->commit();
}

void ResultWriter::finish(FramePlan& plan, const Progress& progress) {
  endRun();
  runFiles_->finish(plan, progress);
}

void ResultWriter::continueFrom(const ResumePoint& point) {
  std::vector<std::uint64_t> keptBytes;
  keptBytes.reserve(sideFiles_.size());
  for (SideFile& side : sideFiles_) keptBytes.push_back(side.measureKept(point.kept, *point.redone));
  // Only now, when nothing can be refused any more, are files cut.
  rows_.emplace(request_.output, point.keptBytes);
  auto bytes = keptBytes.begin();
  for (SideFile& side : sideFiles_) side.continueAfter(*bytes++, point.kept.size());
  hasRows_ = true;
  converged_ = point.converged;
}

void ResultWriter::write(const FrameResult& result, const std::stop_token& stop) {
  if (!result.fallbackReason.empty()) console_.notice(fallbackNotice(result.fallbackReason));
  if (!result.failure.empty()) return console_.error(result.failure);
  console_.report("Writing", 0);
  addToRun(result);
  if (repeatsNotices_) {
    const std::string place = hasRows_ ? placeOf(result.job) : "";
    for (const Notice& notice : result.notices) console_.notice(notice, place);
  }
  console_.print(result.findings);
  for (SideFile& side : sideFiles_) side.append(result, console_, stop);

  std::string lead;
  if (request_.format == RowFormat::Csv && !hasRows_) lead = csvRowHeader();
  if (request_.format == RowFormat::Table && hasRows_) lead = "\n";
  rows_->write(lead + result.rows);
  rows_->commit();
  hasRows_ = true;
  converged_ = converged_ && result.converged;
}

ExitCode ResultWriter::exitCode() const { return console_.hadError() ? kFailed : converged_ ? kDone : kNotConverged; }

}  // namespace meander::cli
