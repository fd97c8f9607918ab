#include "app/cli/result_maker.hpp"

#include <fmt/format.h>

#include "core/analysis/atoms/summary.hpp"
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

std::string outputSentences(const Output& output, std::span<const Notice> findings, std::string_view place) {
  std::string title(output.title);
  std::erase(title, '&');
  std::string text = wrapped(fmt::format("{}{}:", title, place), 2);
  for (const Notice& finding : findings) text += wrapped("- " + finding.text, 2);
  return text;
}

std::string rowsText(const Request& request, const Settings& settings, std::span<const Row> rows,
                     std::span<const CheckReport> checks) {
  if (request.format == RowFormat::Table) {
    return readableRows(rows) + '\n' + wrapped(percolationSentence(rows), 0) +
           (checks.empty() ? "" : '\n' + findingSentences(checks, ""));
  }
  std::string text;
  for (std::size_t k = 0; k < rows.size(); ++k) {
    text += request.format == RowFormat::Csv ? csvRow(rows[k], settings, request.options())
                                             : jsonRow(rows[k], settings, request.options(),
                                                       checks.empty() ? std::span<const Notice>() : checks[k].findings);
  }
  return text;
}

void requireOutput(const Output& output, const std::string& flag, Subjects subject) {
  if (overlap(output.appliesTo, subject)) return;
  if (subject == kDensity) throw UsageError(fmt::format("{} is no output of a density", flag));
  if (output.appliesTo == kVolumes) throw UsageError(fmt::format("{} is an output of volumes", flag));
  throw UsageError(subject == kAtoms
                       ? fmt::format("{} is an output of the pores; add --phase pores", flag)
                       : fmt::format("{} is an output of the atoms; the pores' fields go to --fields-out", flag));
}

void requireOutputsOf(Subjects subject, const Request& request) {
  for (const SideRequest& side : request.sideOutputs) requireOutput(*side.output, side.output->flag(), subject);
  for (const RunRequest& run : request.runOutputs) {
    if (run.output->kind == RunOutput::Kind::Mean)
      requireOutput(outputNamed(run.output->averaged), run.output->flag(), subject);
  }
}

}  // namespace

FrameResult ResultMaker::analyze(const LoadedFrame& loaded, const Progress& progress) {
  settings_ = request_.settingsOf(loaded.job.input);
  analyzer_.setSettings(settings_);
  FrameResult result;
  const std::string failure = analyzer_.analyze(loaded, [&] { result = solve(progress); });
  result.job = loaded.job;
  result.failure = failure;
  return result;
}

FrameResult ResultMaker::solve(const Progress& progress) {
  const Frame& frame = analyzer_.frame();
  requireOutputsOf(subjectOf(analyzer_.settings(), frame), request_);
  FrameResult result{.sideTables = std::vector<std::vector<Table>>(request_.sideOutputs.size()),
                     .header = frameHeaderOf(frame),
                     .averagedTables = std::vector<std::vector<Table>>(request_.runOutputs.size())};
  analyzer_.forEachLabel(progress, [&] { addLabel(result, progress); });
  return result;
}

void ResultMaker::addLabel(FrameResult& result, const Progress& progress) {
  const std::vector<CheckReport> checks = request_.check ? analyzer_.checks(progress) : std::vector<CheckReport>();
  const std::vector<Row> rows = analyzer_.rows(progress, checks);
  const bool isTable = request_.format == RowFormat::Table;
  result.rows += (isTable && !result.rows.empty() ? "\n" : "") + rowsText(request_, settings_, rows, checks);
  result.cell = analyzer_.cell(progress);
  for (const Row& row : rows) {
    result.notices.insert(result.notices.end(), row.notices.begin(), row.notices.end());
    result.converged = result.converged && row.converged.value_or(true);
    result.values.push_back(rowValuesOf(row));
  }
  std::string place = fmt::format(" in {}, frame {}", analyzer_.frame().file, analyzer_.frame().index);
  if (analyzer_.labelTurn()) place += ", label " + analyzer_.labelTurn()->label;
  if (!isTable) result.findings += findingSentences(checks, place);
  const auto tellFindings = [&](const Output& output) {
    if (isTable) {
      result.rows += '\n' + outputSentences(output, output.findings(analyzer_, progress), "");
    } else {
      result.findings += outputSentences(output, output.findings(analyzer_, progress), place);
    }
  };
  // A sweep that goes to no file is shown.
  const Output& sweep = outputNamed("sweep");
  if (!settings_.sweep.empty() && std::ranges::count(request_.sideOutputs, &sweep, &SideRequest::output) == 0) {
    (isTable ? result.rows : result.findings) += analyzer_.sweep(progress).text();
    tellFindings(sweep);
  }

  const OutputOptions options{request_.bottleneckCount, request_.pathCount, checks};
  for (std::size_t k = 0; k < request_.runOutputs.size(); ++k) {
    const RunOutput& output = *request_.runOutputs[k].output;
    if (output.kind != RunOutput::Kind::Mean) continue;
    progress.report("Making tables", 0);
    std::ranges::move(tablesOf(outputNamed(output.averaged), analyzer_, options, progress),
                      std::back_inserter(result.averagedTables[k]));
  }
  for (std::size_t k = 0; k < request_.sideOutputs.size(); ++k) {
    const Output& output = *request_.sideOutputs[k].output;
    progress.report("Making tables", 0);
    std::ranges::move(tablesOf(output, analyzer_, options, progress), std::back_inserter(result.sideTables[k]));
    if (output.kind == Output::Kind::Voxels) appendVoxelFields(voxelFieldsOf(analyzer_, progress), result.fields);
    if (output.findings != nullptr) tellFindings(output);
  }
}

}  // namespace meander::cli
