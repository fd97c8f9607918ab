#include "ui/document/data_export.hpp"

#include <algorithm>

#include "core/analysis/check.hpp"
#include "core/analysis/summary.hpp"
#include "core/analysis/tables.hpp"
#include "core/output/atom_files.hpp"
#include "core/output/rows.hpp"
#include "core/output/table_csv.hpp"

namespace meander {
namespace {

std::vector<Row> rowsOfAllFrames(Analyst& analyst, Request request, const Progress& progress) {
  const std::size_t count = analyst.trajectory(request.settings.read, progress).frameCount(progress);
  std::vector<Row> rows;
  for (request.frame = 0; request.frame < count; ++request.frame) {
    progress.report("Exporting all frames", static_cast<double>(request.frame) / static_cast<double>(count));
    try {
      std::ranges::move(analyst.rowsOfOtherFrame(request, {progress.stop, {}}), std::back_inserter(rows));
    } catch (const InputError& error) {
      for (const Case which : requestedCases(request.settings, {})) {
        rows.push_back({.file = analyst.path(),
                        .frame = request.frame,
                        .which = which,
                        .notices = {Notice::warning(Notice::Topic::File, error.what())}});
      }
    }
  }
  return rows;
}

}  // namespace

void writeData(DataKind kind, const std::string& path, std::size_t pathCount, Analyst& analyst, const Request& request,
               const Progress& progress) {
  const auto saveEach = [&](const std::function<Table(const Solution&)>& tableOf) {
    std::vector<Table> tables;
    for (const auto& solution : analyst.solutions(request, progress)) tables.push_back(tableOf(*solution));
    saveCsv(path, tables);
  };
  if (kind == DataKind::ResultsOfAllFrames) {
    return saveRows(path, rowsOfAllFrames(analyst, request, progress), request.settings);
  }
  const auto structure = analyst.structure(request, progress);
  progress.report("Exporting", 0);
  switch (kind) {
    case DataKind::Results:
    case DataKind::ResultsOfAllFrames:
      return saveRows(path, analyst.rows(request, progress), request.settings);
    case DataKind::Atoms:
      return saveAtoms(path, atomTable(*structure, analyst.solutions(request, progress)), structure->cell(),
                       structure->sample().frame().timestep.value_or(static_cast<std::int64_t>(request.frame)));
    case DataKind::Edges:
      return saveCsv(path, edgeTable(*structure, analyst.solutions(request, progress)));
    case DataKind::Clusters:
      return saveCsv(path, clusterTable(*structure));
    case DataKind::Coordination:
      return saveCsv(path, coordinationTable(*structure));
    case DataKind::Paths:
      return saveEach([pathCount](const Solution& solution) { return pathTable(solution, pathCount); });
    case DataKind::Bottlenecks:
      return saveEach([](const Solution& solution) { return bottleneckTable(solution, kListedBottlenecks); });
    case DataKind::Profiles:
      return saveEach(profileTable);
    case DataKind::Check:
      return saveEach([&](const Solution& solution) {
        return checkTable(checkResult(analyst.pipeline(), analyst.frame(request, progress), request.settings,
                                      solution.row().which, progress));
      });
  }
}

std::string methodsOf(Analyst& analyst, const Request& request, const Progress& progress) {
  const auto solution = analyst.solution(request, monitorOf(progress));
  const std::vector<Row> rows = analyst.rows(request, progress);
  const auto shown = std::ranges::find(rows, solution->row().which, &Row::which);
  return methodsParagraph(solution->structure(), request.settings, shown != rows.end() ? *shown : solution->row());
}

}  // namespace meander
