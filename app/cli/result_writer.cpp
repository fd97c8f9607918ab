#include "app/cli/result_writer.hpp"

#include <unistd.h>

#include "core/compute/backend_switch.hpp"

namespace meander::cli {

ResultWriter::ResultWriter(const Request& request, Console& console, bool severalFrames,
                           std::optional<ResumePoint> point)
    : request_(request),
      console_(console),
      repeatsNotices_(request.format != RowFormat::Table || !request.output.empty() || ::isatty(STDOUT_FILENO) == 0 ||
                      ::isatty(STDERR_FILENO) == 0) {
  const bool keepsRows = point && !point->kept.empty();
  for (std::size_t k = 0; k < request.sideOutputs.size(); ++k) sideFiles_.emplace_back(request, k, severalFrames);
  if (keepsRows) {
    continueFrom(*point);
  } else {
    rows_.emplace(request.output.empty() ? kStandardOutput : request.output);
    for (SideFile& side : sideFiles_) side.create();
  }
  if (point) write(point->redone, {});
}

void ResultWriter::continueFrom(const ResumePoint& point) {
  std::vector<std::uint64_t> keptBytes;
  keptBytes.reserve(sideFiles_.size());
  for (SideFile& side : sideFiles_) keptBytes.push_back(side.measureKept(point.kept, point.redone));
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
  if (repeatsNotices_) {
    const std::string place = hasRows_ ? placeOf(request_, result.job) : "";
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
