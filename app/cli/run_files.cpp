#include "app/cli/run_files.hpp"

#include <utility>

#include "core/analysis/runs/run_survey.hpp"
#include "core/api/failure.hpp"
#include "core/output/table_csv.hpp"
#include "core/output/text.hpp"

namespace meander::cli {

RunFiles::RunFiles(const Request& request, Console& console) : request_(request), console_(console) {
  for (const RunRequest& wanted : request.runOutputs) files_.emplace_back(wanted);
}

void RunFiles::add(const FrameResult& result) {
  if (!std::exchange(isOpen_, true)) inputs_.push_back(result.job.input);
  for (const RowValues& row : result.values) summary_.add(row);
  auto file = files_.begin();
  for (const std::vector<Table>& tables : result.averagedTables) {
    for (const Table& table : tables) file->average.add(table);
    ++file;
  }
}

void RunFiles::keep(Table table, std::size_t input, File& file) const {
  if (request_.inputs.size() > 1)
    table.columns.push_back(
        {"file", Labels{{request_.inputs[input].name}, std::vector<std::int32_t>(table.rowCount())}});
  file.tables.push_back(std::move(table));
}

std::string RunFiles::endRun() {
  if (!std::exchange(isOpen_, false)) return {};
  const RunSummary summary = std::exchange(summary_, {});
  bool writesSummary = false;
  for (File& file : files_) {
    if (file.output.kind == RunOutput::Kind::Summary) {
      keep(summary.table(), inputs_.back(), file);
      writesSummary = true;
    }
    for (Table& table : std::exchange(file.average, TableAverage(file.output.matching)).tables())
      keep(std::move(table), inputs_.back(), file);
  }
  const bool showsSummary = request_.format == RowFormat::Table && summary.frames() > 1;
  if (!showsSummary && !writesSummary) return {};
  std::string warnings;
  for (const Notice& finding : summary.findings()) {
    warnings += wrapped("Warning: " + finding.text, 2);
    if (!showsSummary || !request_.output.empty()) console_.notice(finding, request_.inputs[inputs_.back()].name);
  }
  return showsSummary ? '\n' + summary.readable() + (warnings.empty() ? "" : '\n' + warnings) : "";
}

void RunFiles::followAtoms(File& file, FramePlan& plan, const Progress& progress) {
  for (const std::size_t input : inputs_) {
    Settings settings = request_.settingsOf(input);
    settings.phase.reset();
    const std::string failure = localFailureOf([&] {
      RunSurvey survey = surveyRun(*plan.runOf(input, progress), settings, progress);
      for (const Notice& notice : displacementFindings(survey)) console_.notice(notice);
      keep(std::move(survey.displacements.table), input, file);
    });
    if (!failure.empty()) console_.error(failure);
  }
}

void RunFiles::finish(FramePlan& plan, const Progress& progress) {
  for (File& file : files_) {
    if (file.output.kind == RunOutput::Kind::Displacements) followAtoms(file, plan, progress);
    if (file.tables.empty()) continue;
    // Runs may differ in their columns, as where one is a volume with several labels.
    std::vector<std::string> names;
    for (const Table& table : file.tables) {
      for (const Column& column : table.columns) {
        if (std::ranges::find(names, column.name) == names.end()) names.push_back(column.name);
      }
    }
    file.file.write(csvHeader(names));
    for (const Table& table : file.tables) writeCsvLines(file.file, names, table);
    file.file.commit();
  }
}

}  // namespace meander::cli
