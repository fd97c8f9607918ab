#include "ui/document/data_export.hpp"

#include "core/analysis/runs/run_summary.hpp"
#include "core/analysis/runs/run_survey.hpp"
#include "core/output/atom_files.hpp"
#include "core/output/rows.hpp"
#include "core/output/table_csv.hpp"
#include "core/output/vtk_image.hpp"

namespace meander {
namespace {

/// Runs `work` on each frame, or once for a density. Returns why frames failed.
std::vector<std::string> forEachSetOfRows(OpenFile& file, const Settings& settings, const Progress& progress,
                                          const std::function<void(Analyzer&, const Progress&)>& work) {
  if (settings.phase == Phase::Density) {
    work(file.analyzerOfAllLabels({0, settings}, progress), progress);
    return {};
  }
  const auto count = static_cast<double>(file.trajectory(settings.read, progress)->frameCount(progress));
  const Progress quiet{progress.stop, {}};
  std::vector<std::string> failures;
  const auto finished = [&](std::size_t frame, const std::string& failure) {
    if (!failure.empty()) failures.push_back(failure);
    progress.report("Exporting all frames", static_cast<double>(frame + 1) / count);
  };
  progress.report("Exporting all frames", 0);
  file.forEachFrame({0, settings}, quiet, [&](Analyzer& analyzer) { work(analyzer, quiet); }, finished);
  return failures;
}

}  // namespace

void saveOutput(const Output& output, const std::string& path, const OutputOptions& options, Analyzer& analyzer,
                const Progress& progress) {
  progress.report("Exporting", 0);
  const FrameHeader header = frameHeaderOf(analyzer.frame());
  switch (output.kind) {
    case Output::Kind::Tables:
      return saveCsv(path, tablesOf(output, analyzer, options, progress));
    case Output::Kind::Atoms:
      return saveAtoms(path, tablesOf(output, analyzer, options, progress).front(), analyzer.cell(progress), header);
    case Output::Kind::Voxels:
      return saveVtkImage(path, voxelFieldsOf(analyzer, progress), header.timestep, progress.stop);
  }
}

std::vector<std::string> saveRowsOfAllFrames(const std::string& path, OpenFile& file, const Settings& settings,
                                             const Progress& progress) {
  std::vector<Row> rows;
  auto failures = forEachSetOfRows(file, settings, progress, [&](Analyzer& analyzer, const Progress& quiet) {
    std::ranges::move(analyzer.rows(quiet), std::back_inserter(rows));
  });
  saveRows(path, rows, settings);
  return failures;
}

std::vector<std::string> saveRunOutput(const RunOutput& output, const std::string& path, OpenFile& file,
                                       const Settings& settings, const Progress& progress) {
  if (output.kind == RunOutput::Kind::Displacements) {
    saveCsv(path, surveyRun(*file.trajectory(settings.read, progress), settings, progress).displacements.table);
    return {};
  }
  RunSummary summary;
  TableAverage average(output.matching);
  auto failures = forEachSetOfRows(file, settings, progress, [&](Analyzer& analyzer, const Progress& quiet) {
    if (output.kind == RunOutput::Kind::Summary) {
      for (const Row& row : analyzer.rows(quiet)) summary.add(rowValuesOf(row));
    } else {
      for (const Table& table : tablesOf(outputNamed(output.averaged), analyzer, {}, quiet)) average.add(table);
    }
  });
  saveCsv(path, output.kind == RunOutput::Kind::Summary ? std::vector{summary.table()} : average.tables());
  return failures;
}

}  // namespace meander
