#include "ui/document/open_file.hpp"

#include "core/analysis/atoms/tables.hpp"
#include "core/analysis/checks/grid_check.hpp"
#include "core/kernels/base/wrapping.hpp"

namespace meander {
namespace {

template <class T>
std::shared_ptr<const T> shared(T value) {
  return std::make_shared<const T>(std::move(value));
}

}  // namespace

Case nearestCase(Case preferred, const Settings& settings, const Triple<bool>& periodic) {
  const int axis = settings.axis.value_or(preferred.axis);
  return {axis, settings.boundary.value_or(periodic[axis] ? preferred.boundary : Boundary::Electrodes)};
}

OpenFile::OpenFile(std::shared_ptr<const BackendSwitch> backends, std::string path)
    : backends_(std::move(backends)), path_(std::move(path)) {}

Trajectory& OpenFile::trajectory(const ReadSettings& read, const Progress& progress) {
  if (!trajectory_ || read != read_) {
    progress.report("Opening", 0);
    trajectory_ = openTrajectory(path_, read, progress);
    read_ = read;
    frame_.reset();
    backend_.reset();
  }
  if (backend_ != backends_->current()) {
    backend_ = backends_->current();
    pipeline_ = std::make_unique<Pipeline>(backend_, trajectory_);
    otherFrames_ = std::make_unique<Pipeline>(backend_, trajectory_);
  }
  return *trajectory_;
}

std::shared_ptr<const Frame> OpenFile::frame(const FrameRequest& request, const Progress& progress) {
  Trajectory& file = trajectory(request.settings.read, progress);
  if (!frame_ || frame_->index != request.frame) frame_ = file.read(request.frame, progress);
  return frame_;
}

Triple<bool> OpenFile::periodicAxes(const FrameRequest& request, const Progress& progress) {
  if (phase(request, progress) == Phase::Pores) return poreGrids(request, progress).cell().periodic;
  return structure(request, progress)->cell().periodic;
}

std::vector<Case> OpenFile::cases(const FrameRequest& request, const Progress& progress) {
  return requestedCases(request.settings, periodicAxes(request, progress));
}

Case OpenFile::shownCase(const FrameRequest& request, const Progress& progress) {
  return nearestCase(request.shown, request.settings, periodicAxes(request, progress));
}

Row OpenFile::row(const FrameRequest& request, const Progress& progress) {
  if (phase(request, progress) == Phase::Pores) return poreSolution(request, monitorOf(progress))->row();
  return solution(request, monitorOf(progress))->row();
}

std::shared_ptr<const Structure> OpenFile::structure(const FrameRequest& request, const Progress& progress) {
  const auto shown = frame(request, progress);
  return pipeline_->structure(shown, request.settings, progress);
}

std::shared_ptr<const AtomSolution> OpenFile::solution(const FrameRequest& request, const Monitor& monitor) {
  const Case which = shownCase(request, monitor);
  return pipeline_->solve(frame_, request.settings, which, monitor);
}

std::vector<std::shared_ptr<const AtomSolution>> OpenFile::solutions(const FrameRequest& request, const Progress& progress) {
  std::vector<std::shared_ptr<const AtomSolution>> solved;
  for (const Case which : cases(request, progress)) {
    solved.push_back(pipeline_->solve(frame_, request.settings, which, monitorOf(progress)));
  }
  return solved;
}

std::vector<Row> OpenFile::rows(const FrameRequest& request, const Progress& progress) {
  const auto shown = frame(request, progress);
  std::vector<Row> all = pipeline_->rows(shown, request.settings, monitorOf(progress));
  for (Row& each : all) {
    if (each.phase != Phase::Pores) break;
    const auto solved = pipeline_->solvePores(shown, request.settings, each.which, monitorOf(progress));
    if (const CheckReport* report = gridCheckOf(solved)) addExtrapolation(*report, each);
  }
  return all;
}

CheckReport OpenFile::check(const FrameRequest& request, const Progress& progress) {
  const Case which = shownCase(request, progress);
  const auto run = [&] { return checkResult(*pipeline_, frame_, request.settings, which, progress); };
  if (phase(request, progress) == Phase::Atoms) return run();
  const auto solved = poreSolution(request, monitorOf(progress));
  std::erase_if(gridChecks_, [](const auto& entry) { return entry.first.expired(); });
  const CheckReport* known = gridCheckOf(solved);
  return known != nullptr ? *known : gridChecks_.emplace_back(solved, run()).second;
}

void OpenFile::replay(const FrameRequest& request, const Monitor& monitor) {
  const Case which = shownCase(request, monitor);
  if (phase(request, monitor) == Phase::Pores) {
    const PoreSolution watched(poreSpace(request, monitor), which, monitor, PoreSolution::Columns::Transport);
  } else {
    const AtomSolution watched(structure(request, monitor), which, request.settings.electrodes, monitor);
  }
}

Row OpenFile::rowOfOtherFrame(const FrameRequest& request, const Progress& progress) {
  const auto other = trajectory(request.settings.read, progress).read(request.frame, progress);
  if (effectivePhase(request.settings, *other) == Phase::Pores) {
    return otherFrames_->solvePores(other, request.settings, request.shown, monitorOf(progress))->row();
  }
  return otherFrames_->solve(other, request.settings, request.shown, monitorOf(progress))->row();
}

std::vector<Row> OpenFile::rowsOfOtherFrame(const FrameRequest& request, const Progress& progress) {
  const auto other = trajectory(request.settings.read, progress).read(request.frame, progress);
  return otherFrames_->rows(other, request.settings, monitorOf(progress));
}

std::shared_ptr<const StructureData> OpenFile::structureData(const FrameRequest& request,
                                                            const OptionalResults& optionalResults,
                                                            const Progress& progress) {
  if (phase(request, progress) == Phase::Pores) return poreStructureData(request, progress);
  const auto network = structure(request, progress);
  if (describedStructure_.lock() == network && structureData_->fulfils(optionalResults)) return structureData_;

  progress.report("Preparing the view", 0);
  auto data = atomsAlone(network->sharedSample(), network->cell());
  data->notices = network->notices();
  data->distribution = pipeline_->pairDistribution(frame_, request.settings);
  data->joined = true;
  data->bonds = network->bonds();
  data->cutoff = network->cutoff();
  data->defaultSlab = network->defaultSlab();
  data->summary = network->summary();
  data->preview = optionalResults.preview;
  if (!optionalResults.preview) {
    Structure::Clusters clusters = network->clusters();
    data->clusterLabels = std::move(clusters.labels);
    data->clusters = clusterTable(clusters.info);
    data->coordination = network->coordination();
  }
  data->hasEdges = optionalResults.wantsEdges(data->positions.size());
  if (data->hasEdges) data->edges = network->edges();
  describedStructure_ = network;
  return structureData_ = std::move(data);
}

std::shared_ptr<StructureData> OpenFile::atomsAlone(std::shared_ptr<const Sample> sample, const Cell& cell) const {
  auto data = std::make_shared<StructureData>(trajectory_->format(), frame_, std::move(sample), cell);
  if (structureData_ && structureData_->sample == data->sample && structureData_->cell == cell) {
    data->positions = structureData_->positions;
    data->positionsOwner = structureData_->positionsOwner;
    return data;
  }
  const kernels::Lattice lattice(cell);
  std::vector<Vec3> wrapped;
  wrapped.reserve(data->sample->nodeCount());
  for (const Vec3& position : data->sample->positions()) wrapped.push_back(lattice.wrap(position) + cell.origin);
  data->keepPositions(std::move(wrapped));
  return data;
}

std::shared_ptr<const StructureData> OpenFile::bareStructureData(const FrameRequest& request, const Progress& progress) {
  const auto all = std::make_shared<const Sample>(frame(request, progress), SampleSettings{});
  auto data = atomsAlone(all, all->cell());
  data->distribution = shared(measurePairDistribution(*backend_, *all));
  return data;
}

std::shared_ptr<const SolutionData> OpenFile::solutionData(const FrameRequest& request,
                                                          const OptionalResults& optionalResults,
                                                          const Monitor& monitor) {
  if (phase(request, monitor) == Phase::Pores) return poreSolutionData(request, optionalResults, monitor);
  const auto network = structureData(request, optionalResults, monitor);
  const auto solved = solution(request, monitor);
  if (describedSolution_.lock() == solved && solutionData_->structure == network &&
      solutionData_->fulfils(optionalResults))
    return solutionData_;

  auto data = std::make_shared<SolutionData>(network, solved->row(), solved->connectivity(), solved->history());
  data->preview = optionalResults.preview;
  for (const Field field : {Field::Role, Field::Potential, Field::Gradient, Field::Flux, Field::Distance}) {
    monitor.throwIfStopped();
    if (!optionalResults.preview || field == optionalResults.field)
      data->fields.emplace(field, solved->snapshot(field));
  }
  describedSolution_ = solved;
  return solutionData_ = std::move(data);
}

Details OpenFile::details(const FrameRequest& request, const OptionalResults& optionalResults, Details known,
                         const Progress& progress) {
  if (phase(request, progress) == Phase::Pores)
    return poreDetails(request, optionalResults, std::move(known), progress);
  const auto solved = solution(request, monitorOf(progress));
  progress.report("Tracing the current", 0);
  if (optionalResults.currents && !known.currents) {
    const std::vector<double> currents = solved->edgeCurrents();
    known.currents = shared(std::vector<float>(currents.begin(), currents.end()));
  }
  if (optionalResults.fluxVectors && !known.fluxVectors) known.fluxVectors = shared(solved->read(Field::Flux));
  if (optionalResults.profile && !known.profile) known.profile = shared(profileTable(*solved));
  if (optionalResults.bottlenecks && !known.bottlenecks) {
    known.bottlenecks = shared(findBottlenecks(*solved, kListedBottlenecks));
  }
  if (optionalResults.descentPaths != known.optionalResults.descentPaths ||
      optionalResults.shortestPaths != known.optionalResults.shortestPaths) {
    std::vector<Path> paths;
    for (const auto& [kind, count] : {std::pair{Path::Kind::Descent, optionalResults.descentPaths},
                                      {Path::Kind::Shortest, optionalResults.shortestPaths}}) {
      if (count > 0) std::ranges::move(tracePaths(*solved, kind, count), std::back_inserter(paths));
    }
    known.paths = shared(std::move(paths));
  }
  known.optionalResults = optionalResults;
  return known;
}

}  // namespace meander
