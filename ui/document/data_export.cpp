#include "ui/document/data_export.hpp"

#include "core/output/atom_files.hpp"
#include "core/output/rows.hpp"
#include "core/output/table_csv.hpp"
#include "core/output/vtk_image.hpp"

namespace meander {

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
  const auto count = static_cast<double>(file.trajectory(settings.read, progress)->frameCount(progress));
  const Progress quiet{progress.stop, {}};
  std::vector<Row> rows;
  std::vector<std::string> failures;
  const auto solve = [&](Analyzer& analyzer) { std::ranges::move(analyzer.rows(quiet), std::back_inserter(rows)); };
  const auto finished = [&](std::size_t frame, const std::string& failure) {
    if (!failure.empty()) failures.push_back(failure);
    progress.report("Exporting all frames", static_cast<double>(frame + 1) / count);
  };
  progress.report("Exporting all frames", 0);
  file.forEachFrame({0, settings}, quiet, solve, finished);
  saveRows(path, rows, settings);
  return failures;
}

}  // namespace meander
