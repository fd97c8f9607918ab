#include "ui/document/data_export.hpp"

#include <algorithm>

#include "core/analysis/atoms/summary.hpp"
#include "core/analysis/atoms/tables.hpp"
#include "core/analysis/checks/check.hpp"
#include "core/analysis/checks/grid_check.hpp"
#include "core/analysis/pores/pore_summary.hpp"
#include "core/analysis/pores/pore_tables.hpp"
#include "core/output/atom_files.hpp"
#include "core/output/rows.hpp"
#include "core/output/table_csv.hpp"
#include "core/output/vtk_image.hpp"

namespace meander {
namespace {

/// A frame that is damaged or beyond a limit gets the same cases as the others, with only a notice.
std::vector<Row> rowsOfAllFrames(OpenFile& openFile, FrameRequest request, const Progress& progress) {
  const std::size_t count = openFile.trajectory(request.settings.read, progress).frameCount(progress);
  std::vector<Row> rows;
  std::map<std::size_t, std::string> failures;
  for (request.frame = 0; request.frame < count; ++request.frame) {
    progress.report("Exporting all frames", static_cast<double>(request.frame) / static_cast<double>(count));
    try {
      std::ranges::move(openFile.rowsOfOtherFrame(request, {progress.stop, {}}), std::back_inserter(rows));
    } catch (const InputError& error) {
      failures[request.frame] = error.what();
    } catch (const LimitError& error) {
      failures[request.frame] = error.what();
    }
  }
  std::vector<Case> cases = rows.empty() ? requestedCases(request.settings, {}) : std::vector<Case>();
  for (const Row& row : rows) {
    if (row.frame == rows.front().frame) cases.push_back(row.which);
  }
  const Phase phase = rows.empty() ? request.settings.phase.value_or(Phase::Atoms) : rows.front().phase;
  for (const auto& [frame, message] : failures) {
    for (const Case which : cases) {
      rows.push_back({.file = openFile.path(),
                      .frame = frame,
                      .which = which,
                      .notices = {Notice::warning(Notice::Topic::File, message)},
                      .phase = phase});
    }
  }
  std::ranges::stable_sort(rows, {}, &Row::frame);
  return rows;
}

/// `tableOf` takes a solution of either phase.
template <class TableOf>
std::vector<Table> tablePerSolve(OpenFile& openFile, const FrameRequest& request, const Progress& progress,
                                 const TableOf& tableOf) {
  std::vector<Table> tables;
  if (openFile.phase(request, progress) == Phase::Pores) {
    for (const auto& solution : openFile.poreSolutions(request, progress)) tables.push_back(tableOf(*solution));
  } else {
    for (const auto& solution : openFile.solutions(request, progress)) tables.push_back(tableOf(*solution));
  }
  return tables;
}

std::vector<Row> checkedRows(std::span<const CheckReport> checks, OpenFile& openFile, const FrameRequest& request,
                             const Progress& progress) {
  std::vector<Row> rows = openFile.rows(request, progress);
  for (Row& row : rows) {
    const auto finished = std::ranges::find(checks, row.which, &CheckReport::which);
    if (finished != checks.end()) addExtrapolation(*finished, row);
  }
  return rows;
}

std::vector<Table> checkTables(std::span<const CheckReport> checks, OpenFile& openFile, FrameRequest request,
                               const Progress& progress) {
  std::vector<Table> tables;
  for (const Case which : openFile.cases(request, progress)) {
    request.shown = which;
    const auto finished = std::ranges::find(checks, which, &CheckReport::which);
    tables.push_back(checkTable(finished != checks.end() ? *finished : openFile.check(request, progress)));
  }
  return tables;
}

std::vector<Table> bottleneckTables(OpenFile& openFile, const FrameRequest& request, const Progress& progress) {
  std::vector<Table> tables;
  for (const auto& solution : openFile.solutions(request, progress))
    tables.push_back(bottleneckTable(*solution, kListedBottlenecks));
  return tables;
}

}  // namespace

void writeData(DataKind kind, const std::string& path, std::size_t pathCount, std::span<const CheckReport> checks,
               OpenFile& openFile, const FrameRequest& request, const Progress& progress) {
  const auto structure = [&] { return openFile.structure(request, progress); };
  const auto header = [&] { return frameHeaderOf(*openFile.frame(request, progress)); };
  progress.report("Exporting", 0);
  switch (kind) {
    case DataKind::Results:
      return saveRows(path, checkedRows(checks, openFile, request, progress), request.settings);
    case DataKind::ResultsOfAllFrames:
      return saveRows(path, rowsOfAllFrames(openFile, request, progress), request.settings);
    case DataKind::Atoms:
      return saveAtoms(path, atomTable(*structure(), openFile.solutions(request, progress)), structure()->cell(),
                       header());
    case DataKind::Edges:
      return saveCsv(path, edgeTable(*structure(), openFile.solutions(request, progress)));
    case DataKind::Clusters:
      return saveCsv(path, clusterTable(structure()->clusters().info));
    case DataKind::Coordination:
      return saveCsv(path, coordinationTable(*structure()));
    case DataKind::Paths:
      return saveCsv(path, tablePerSolve(openFile, request, progress,
                                         [pathCount](const auto& one) { return pathTable(one, pathCount); }));
    case DataKind::Bottlenecks:
      return saveCsv(path, bottleneckTables(openFile, request, progress));
    case DataKind::Profiles:
      return saveCsv(path,
                     tablePerSolve(openFile, request, progress, [](const auto& one) { return profileTable(one); }));
    case DataKind::Check:
      return saveCsv(path, checkTables(checks, openFile, request, progress));
    case DataKind::PoreSizes:
      return saveCsv(path, poreSizeTable(openFile.poreGrids(request, progress), progress));
    case DataKind::VoxelFields:
      return saveVtkImage(path,
                          voxelFields(openFile.poreGrids(request, progress), openFile.cases(request, progress), progress),
                          header().timestep, progress.stop);
  }
}

std::string methodsOf(std::span<const CheckReport> checks, OpenFile& openFile, const FrameRequest& request,
                      const Progress& progress) {
  Row row = openFile.row(request, progress);
  const std::vector<Row> rows = checkedRows(checks, openFile, request, progress);
  if (const auto complete = std::ranges::find(rows, row.which, &Row::which); complete != rows.end()) row = *complete;
  if (row.phase == Phase::Pores) return methodsParagraph(*openFile.poreSpace(request, progress), request.settings, row);
  return methodsParagraph(*openFile.structure(request, progress), request.settings, row);
}

}  // namespace meander
