// The openFile's stages for the pore space.

#include "core/analysis/pores/pore_tables.hpp"
#include "ui/document/open_file.hpp"

namespace meander {
namespace {

std::shared_ptr<const SolidData> describeSolid(const PoreGeometry& geometry, const Progress& progress) {
  auto data = std::make_shared<SolidData>(geometry.choices());
  if (!data->choices.volume) data->clearances = geometry.clearances(progress.stop);
  return data;
}

}  // namespace

Phase OpenFile::phase(const FrameRequest& request, const Progress& progress) {
  return effectivePhase(request.settings, *frame(request, progress));
}

PoreGrids& OpenFile::poreGrids(const FrameRequest& request, const Progress& progress) {
  const auto shown = frame(request, progress);
  return pipeline_->poreGrids(shown, request.settings, progress);
}

std::shared_ptr<const PoreSpace> OpenFile::poreSpace(const FrameRequest& request, const Progress& progress) {
  const Case which = shownCase(request, progress);
  return poreGrids(request, progress).space(which, progress);
}

bool OpenFile::refine(const FrameRequest& request, const Progress& progress) {
  if (phase(request, progress) != Phase::Pores) return false;
  const Case which = shownCase(request, progress);
  return poreGrids(request, progress).refine(which);
}

std::shared_ptr<const PoreSolution> OpenFile::poreSolution(const FrameRequest& request, const Monitor& monitor) {
  const Case which = shownCase(request, monitor);
  return pipeline_->solvePores(frame_, request.settings, which, monitor);
}

std::vector<std::shared_ptr<const PoreSolution>> OpenFile::poreSolutions(const FrameRequest& request,
                                                                        const Progress& progress) {
  std::vector<std::shared_ptr<const PoreSolution>> solved;
  for (const Case which : cases(request, progress)) {
    solved.push_back(pipeline_->solvePores(frame_, request.settings, which, monitorOf(progress)));
  }
  return solved;
}

std::shared_ptr<const StructureData> OpenFile::poreStructureData(const FrameRequest& request, const Progress& progress) {
  const auto space = poreSpace(request, progress);
  if (describedStructure_.lock() == space) return structureData_;

  progress.report("Preparing the view", 0);
  const bool sameSolid = describedSolid_.lock() == space->sharedGeometry() && structureData_->pores;
  auto data = atomsAlone(space->geometry().sharedSample(), space->grid().cell);
  data->notices = space->notices();
  data->distribution = std::make_shared<const PairDistribution>();
  data->pores = {sameSolid ? structureData_->pores->solid : describeSolid(space->geometry(), progress), space->probe(),
                 space->porosity(), space->summary(), space->open()};
  describedSolid_ = space->sharedGeometry();
  describedStructure_ = space;
  return structureData_ = std::move(data);
}

std::shared_ptr<const SolutionData> OpenFile::poreSolutionData(const FrameRequest& request,
                                                              const OptionalResults& optionalResults,
                                                              const Monitor& monitor) {
  const auto structure = poreStructureData(request, monitor);
  const Case which = shownCase(request, monitor);
  const auto solved = poreGrids(request, monitor).draft(which, monitor);
  const bool known = describedSolution_.lock() == solved && solutionData_->structure == structure;
  if (known && solutionData_->fulfils(optionalResults)) return solutionData_;

  auto data = std::make_shared<SolutionData>(structure, solved->row(), Connectivity{}, solved->history());
  for (const Field field : {Field::Potential, Field::Flux, optionalResults.voxelField()}) {
    monitor.throwIfStopped();
    if (!data->fields.contains(field)) data->fields.emplace(field, solved->snapshot(field));
  }
  describedSolution_ = solved;
  return solutionData_ = std::move(data);
}

const CheckReport* OpenFile::gridCheckOf(const std::shared_ptr<const PoreSolution>& solved) const {
  const auto found = std::ranges::find(gridChecks_, solved, [](const auto& entry) { return entry.first.lock(); });
  return found != gridChecks_.end() ? &found->second : nullptr;
}

Details OpenFile::poreDetails(const FrameRequest& request, const OptionalResults& optionalResults, Details known,
                             const Progress& progress) {
  const auto solved = poreSolution(request, monitorOf(progress));
  if (optionalResults.profile && !known.profile) known.profile = std::make_shared<const Table>(profileTable(*solved));
  if (optionalResults.poreSizes && !known.poreSizes) {
    known.poreSizes = std::make_shared<const Table>(poreSizeTable(poreGrids(request, progress), progress));
  }
  if (optionalResults.streamlines > 0 &&
      (!known.streamlines || optionalResults.streamlines != known.optionalResults.streamlines)) {
    known.streamlines = std::make_shared<const std::vector<Streamline>>(
        traceStreamlines(*solved, optionalResults.streamlines, progress));
  }
  known.optionalResults = optionalResults;
  return known;
}

}  // namespace meander
