#include "ui/document/open_file.hpp"

#include "core/analysis/atoms/tables.hpp"
#include "core/analysis/runs/pathways.hpp"
#include "core/analysis/scans/scan.hpp"
#include "core/io/input.hpp"
#include "core/kernels/base/wrapping.hpp"

namespace meander {
namespace {

std::shared_ptr<const SolidData> describeSolid(const PoreGeometry& geometry, bool withClearances,
                                               const Progress& progress) {
  auto data = std::make_shared<SolidData>(geometry.choices());
  if ((withClearances || !data->choices.volume) && geometry.density() == nullptr)
    data->clearances = geometry.clearances(progress.stop);
  return data;
}

/// The cell that a crop of atoms is taken from; the file's own where the settings give none.
Cell wholeCellOf(const std::shared_ptr<const Frame>& frame, const SampleSettings& settings) {
  try {
    return Sample(frame, {.cell = settings.cell, .periodic = settings.periodic}).cell();
  } catch (const InputError&) {
    return Sample(frame, {}).cell();
  }
}

}  // namespace

Case nearestCase(Case preferred, const Settings& settings, const Triple<bool>& periodic) {
  const int axis = settings.axis.value_or(preferred.axis);
  return {axis, settings.boundary.value_or(periodic[axis] ? preferred.boundary : Boundary::Electrodes)};
}

std::optional<double> nearestLabel(std::optional<double> preferred, std::span<const double> separateLabels) {
  if (separateLabels.empty()) return std::nullopt;
  return preferred && std::ranges::count(separateLabels, *preferred) > 0 ? *preferred : separateLabels.front();
}

Settings withLabel(Settings settings, std::optional<double> label) {
  if (label) settings.read.labels = {{*label, *label}};
  return settings;
}

OpenFile::OpenFile(const std::shared_ptr<BackendSwitch>& backends, std::string path, std::vector<std::string> files)
    : path_(std::move(path)), files_(std::move(files)), stamp_(words()), analyzer_(backends), otherFrames_(backends) {}

const std::shared_ptr<Trajectory>& OpenFile::trajectory(const ReadSettings& read, const Progress& progress) {
  if (!trajectory_ || !read.readsLike(read_)) {
    progress.report("Opening", 0);
    trajectory_ = openInput(onlyInput(gatherInputs(words(), read, progress)), read, progress);
    read_ = read;
    frame_.reset();
  }
  return trajectory_;
}

std::shared_ptr<const Frame> OpenFile::frame(const FrameRequest& request, const Progress& progress) {
  Trajectory& file = *trajectory(request.settings.read, progress);
  if (!frame_ || frame_->index != request.frame) frame_ = file.read(request.frame, progress);
  return frame_;
}

Analyzer& OpenFile::analyzer(const FrameRequest& request, const Progress& progress) {
  frame(request, progress);
  analyzer_.setFrame(frame_, trajectory_);
  analyzer_.setSettings(request.settings);
  separateLabels_ = analyzer_.separateLabels(progress);
  analyzer_.setSettings(withLabel(request.settings, nearestLabel(request.label, separateLabels_)));
  return analyzer_;
}

Analyzer& OpenFile::analyzerOfAllLabels(const FrameRequest& request, const Progress& progress) {
  analyzer(request, progress);
  if (separateLabels_.empty()) return analyzer_;
  otherFrames_.setFrame(frame_, trajectory_);
  otherFrames_.setSettings(request.settings);
  return otherFrames_;
}

void OpenFile::forEachFrame(const FrameRequest& request, const Progress& progress,
                            const std::function<void(Analyzer&)>& work,
                            const std::function<void(std::size_t, const std::string&)>& finished) {
  otherFrames_.setSettings(request.settings);
  otherFrames_.forEachFrame(
      trajectory(request.settings.read, progress), request.frame, progress, [&] { work(otherFrames_); }, finished);
}

PendingChoice OpenFile::pendingChoice(const FrameRequest& request, const Progress& progress) {
  if (!frame(request, progress)->isVolume()) return PendingChoice::None;
  try {
    analyzer(request, progress).sample(progress);
  } catch (const ChoiceNeeded&) {
    return PendingChoice::Threshold;
  } catch (const InputError&) {
    return PendingChoice::None;  // The solve reports it.
  } catch (const UsageError&) {
    return PendingChoice::None;
  }
  return separateLabels_.empty() ? PendingChoice::None : PendingChoice::Label;
}

Case OpenFile::shownCase(const FrameRequest& request, const Progress& progress) {
  return nearestCase(request.shown, request.settings, analyzer(request, progress).cell(progress).periodic);
}

void OpenFile::replay(const FrameRequest& request, const Monitor& monitor) {
  const Case which = shownCase(request, monitor);
  if (analyzer_.phase() == Phase::Pores) {
    const PoreSolution watched(analyzer_.poreGrids(monitor).space(which, monitor), which, monitor,
                               PoreSolution::Columns::Transport);
  } else {
    const AtomSolution watched(analyzer_.structure(monitor), which, request.settings.electrodes, monitor);
  }
}

std::shared_ptr<const StructureData> OpenFile::structureData(const FrameRequest& request,
                                                             const OptionalResults& optionalResults,
                                                             const Progress& progress) {
  const Case which = shownCase(request, progress);
  if (analyzer_.phase() == Phase::Pores) return poreData(which, optionalResults, progress);
  return networkData(optionalResults, progress);
}

std::shared_ptr<const SolutionData> OpenFile::solutionData(const FrameRequest& request,
                                                           const OptionalResults& optionalResults,
                                                           const Monitor& monitor) {
  const Case which = shownCase(request, monitor);
  if (analyzer_.phase() == Phase::Pores) return poreSolutionData(which, optionalResults, monitor);
  return atomSolutionData(which, optionalResults, monitor);
}

bool OpenFile::refine(const FrameRequest& request, const Progress& progress) {
  const Case which = shownCase(request, progress);
  return analyzer_.phase() == Phase::Pores && analyzer_.poreGrids(progress).refine(which);
}

std::shared_ptr<const Scan> OpenFile::scanToShow(const FrameRequest& request, const Progress& progress) {
  if (!frame(request, progress)->isVolume()) return nullptr;
  try {
    return analyzer(request, progress).scan(progress);
  } catch (const InputError&) {
    return std::make_shared<const Scan>(frame_, Settings{}, progress);
  }
}

std::shared_ptr<const StructureData> OpenFile::bareStructureData(const FrameRequest& request,
                                                                 const Progress& progress) {
  const auto all = std::make_shared<const Sample>(frame(request, progress), SampleSettings{});
  const auto scan = scanToShow(request, progress);
  auto data = atomsAlone(all, all->cell(), scan, progress);
  data->distribution = std::make_shared<const PairDistribution>(
      scan ? PairDistribution() : measurePairDistribution(*analyzer_.backends().current(), *all));
  return data;
}

std::shared_ptr<StructureData> OpenFile::atomsAlone(std::shared_ptr<const Sample> sample, const Cell& cell,
                                                    const std::shared_ptr<const Scan>& scan, const Progress& progress) {
  auto data = std::make_shared<StructureData>(trajectory_->format(), frame_, std::move(sample), cell, cell);
  if (scan) {
    data->image = imageData_ = describeImage(scan, imageData_, progress);
    data->uncroppedCell = imageData_->wholeCell();
  } else if (const Settings& settings = analyzer_.settings(); settings.scan.crop != Crop{}) {
    data->uncroppedCell = wholeCellOf(frame_, settings.sample);
  }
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

std::shared_ptr<const StructureData> OpenFile::networkData(const OptionalResults& optionalResults,
                                                           const Progress& progress) {
  const auto network = analyzer_.structure(progress);
  if (describedStructure_.lock() == network && structureData_->fulfils(optionalResults)) return structureData_;

  progress.report("Preparing the view", 0);
  auto data = atomsAlone(network->sharedSample(), network->cell(), nullptr, progress);
  data->notices = network->notices();
  data->distribution = analyzer_.pairDistribution();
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

std::shared_ptr<const StructureData> OpenFile::poreData(Case which, const OptionalResults& optionalResults,
                                                        const Progress& progress) {
  const auto space = analyzer_.poreGrids(progress).space(which, progress);
  const bool suffices = structureData_ && structureData_->pores && structureData_->fulfils(optionalResults);
  // A density is the same in every frame, and the atoms around it are those of the frame on view.
  const bool isDensity = space->geometry().density() != nullptr;
  const auto sample = isDensity ? analyzer_.sample(progress) : space->geometry().sharedSample();
  if (suffices && describedStructure_.lock() == space && structureData_->sample == sample &&
      structureData_->separateLabels == separateLabels_)
    return structureData_;

  progress.report("Preparing the view", 0);
  const auto solid = suffices && describedSolid_.lock() == space->sharedGeometry()
                         ? structureData_->pores->solid
                         : describeSolid(space->geometry(), optionalResults.clearances, progress);
  auto data = atomsAlone(sample, space->grid().cell, analyzer_.scan(progress), progress);
  data->notices = space->notices();
  data->distribution = std::make_shared<const PairDistribution>();
  data->separateLabels = separateLabels_;
  data->pores = {solid, space->probe(), space->porosity(), space->summary(), space->open()};
  if (isDensity)
    data->pores->displacements =
        std::make_shared<const Table>(analyzer_.pathways(progress).survey().displacements.table);
  describedSolid_ = space->sharedGeometry();
  describedStructure_ = space;
  return structureData_ = std::move(data);
}

std::shared_ptr<const SolutionData> OpenFile::atomSolutionData(Case which, const OptionalResults& optionalResults,
                                                               const Monitor& monitor) {
  const auto network = networkData(optionalResults, monitor);
  const auto solved = analyzer_.atomSolution(which, monitor);
  const bool known = describedSolution_.lock() == solved && solutionData_->structure == network;
  if (known && solutionData_->fulfils(optionalResults)) return solutionData_;

  auto data = std::make_shared<SolutionData>(network, solved->row(), solved->connectivity(), solved->history());
  data->preview = optionalResults.preview;
  for (const FieldInfo& field : fieldCatalogue()) {
    monitor.throwIfStopped();
    if (!field.solved || !overlap(field.appliesTo, kAtoms)) continue;
    if (!optionalResults.preview || field.solved == optionalResults.field)
      data->fields.emplace(*field.solved, solved->snapshot(*field.solved));
  }
  describedSolution_ = solved;
  return solutionData_ = std::move(data);
}

std::shared_ptr<const SolutionData> OpenFile::poreSolutionData(Case which, const OptionalResults& optionalResults,
                                                               const Monitor& monitor) {
  const auto structure = poreData(which, optionalResults, monitor);
  const auto solved = analyzer_.poreGrids(monitor).draft(which, monitor);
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

}  // namespace meander
