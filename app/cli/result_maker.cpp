#include "app/cli/result_maker.hpp"

#include <fmt/format.h>

#include <utility>

#include "core/api/failure.hpp"
#include "app/cli/side_tables.hpp"
#include "core/analysis/atoms/summary.hpp"
#include "core/analysis/checks/grid_check.hpp"
#include "core/output/text.hpp"

namespace meander::cli {
namespace {

std::string findingSentences(std::span<const CheckReport> checks, std::string_view place) {
  std::string text;
  for (const CheckReport& check : checks) {
    text +=
        wrapped(fmt::format("Check of {} {}{}:", axisName(check.which.axis), nameOf(check.which.boundary), place), 2);
    for (const Notice& finding : check.findings) text += wrapped("- " + finding.text, 2);
  }
  return text;
}

std::string rowsText(const Request& request, std::span<const Row> rows, std::span<const CheckReport> checks) {
  if (request.format == RowFormat::Table) {
    return readableRows(rows) + '\n' + wrapped(percolationSentence(rows), 0) +
           (checks.empty() ? "" : '\n' + findingSentences(checks, ""));
  }
  std::string text;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    text += request.format == RowFormat::Csv ? csvRow(rows[k], request.settings, request.options())
                                             : jsonRow(rows[k], request.settings, request.options(),
                                                       checks.empty() ? std::span<const Notice>() : checks[k].findings);
  }
  return text;
}

}  // namespace

ResultMaker::ResultMaker(const Request& request, std::future<BackendChoice> backend)
    : request_(request), backend_(std::move(backend)) {}

FrameResult ResultMaker::analyze(const LoadedFrame& loaded, const Progress& progress) {
  if (!loaded.frame) return {.job = loaded.job, .failure = loaded.failure};
  if (!pipeline_) {
    progress.report("Starting the back end", 0);
    pipeline_.emplace(backend_.get());
  }
  if (std::exchange(lastFile_, loaded.job.file) != loaded.job.file) pipeline_->retryFullGpu();
  FrameResult result;
  const auto work = [&](Pipeline& pipeline) {
    pipeline.followSeries(loaded.trajectory);
    result = solve(pipeline, loaded.frame, progress);
  };
  const std::string failure = localFailureOf([&] { pipeline_->run(work); });
  result.job = loaded.job;
  result.fallbackReason = pipeline_->fallbackReason();
  const bool namesFile = failure.starts_with(loaded.job.file);
  result.failure = failure.empty() || namesFile ? failure : placeOf(loaded.job) + ": " + failure;
  return result;
}

FrameResult ResultMaker::solve(Pipeline& pipeline, const std::shared_ptr<const Frame>& frame,
                                 const Progress& progress) const {
  const Settings& settings = request_.settings;
  requireOutputsOf(effectivePhase(settings, *frame), request_);
  std::vector<Row> rows = pipeline.rows(frame, settings, Monitor{progress});
  FrameResult result{.header = frameHeaderOf(*frame)};
  std::vector<CheckReport> checks;
  for (Row& row : rows) {
    result.notices.insert(result.notices.end(), row.notices.begin(), row.notices.end());
    result.converged = result.converged && row.converged.value_or(true);
    if (request_.check)
      addExtrapolation(checks.emplace_back(checkResult(pipeline, frame, settings, row.which, progress)), row);
  }
  result.rows = rowsText(request_, rows, checks);
  if (request_.format != RowFormat::Table) {
    result.findings = findingSentences(checks, fmt::format(" in {}, frame {}", frame->file, frame->index));
  }
  addSideOutputs({pipeline, frame, request_, progress, rows, checks}, result);
  return result;
}

}  // namespace meander::cli
