#include "core/analysis/pipeline.hpp"

#include <algorithm>

#include "core/analysis/atoms/dense_reference.hpp"
#include "core/analysis/atoms/diagnostics.hpp"
#include "core/analysis/bonds/hydrogen_bonds.hpp"
#include "core/analysis/common/physical_units.hpp"
#include "core/analysis/common/tensor.hpp"
#include "core/analysis/common/unused_settings.hpp"
#include "core/analysis/runs/run_stages.hpp"
#include "core/analysis/scans/label_choice.hpp"
#include "core/analysis/scans/surroundings.hpp"

namespace meander {
namespace {

/// `measures` has an entry for each row: null where the currents are not resolved.
void addTensor(const Cell& cell, std::span<const Measures* const> measures, std::span<Row> rows) {
  std::array<Measures, 3> solves;
  Triple<bool> solved{};
  const auto isPeriodic = [](const Row& row) { return row.which.boundary == Boundary::Periodic && row.conductivity; };
  for (std::size_t k = 0; k < rows.size(); ++k) {
    if (!isPeriodic(rows[k]) || measures[k] == nullptr) continue;
    solves[rows[k].which.axis] = *measures[k];
    solved[rows[k].which.axis] = true;
  }
  if (solved != cell.periodic) return;
  const ConductivityTensor tensor = conductivityTensor(cell, solves);
  for (Row& row : rows) {
    if (isPeriodic(row)) row.tensor = tensor;
  }
}

}  // namespace

struct Pipeline::FirstFrame {
  std::size_t index;
  PairDistribution distribution;
};

struct Pipeline::Stages {
  /// What holds for one frame and one choice of atoms.
  struct OfFrame {
    std::shared_ptr<const Sample> sample;
    std::shared_ptr<const PairDistribution> distribution;
    BondSettings bonds;
    GivenRadii radii;
    std::shared_ptr<const Structure> structure;
    ElectrodeSettings electrodes;
    std::vector<std::shared_ptr<const AtomSolution>> solutions;
    PoreSettings pores;
    std::shared_ptr<const PoreGeometry> geometry;
    std::unique_ptr<PoreGrids> poreGrids;
  };

  Preparation preparation;
  SampleSettings sampleSettings;
  bool ofHydrogenBonds = false;
  std::shared_ptr<const Sample> whole;  ///< Before the crop.
  Crop crop{};
  OfFrame current;
  std::optional<FirstFrame> first;
  std::optional<DenseReference> dense;
  RunStages run;
};

Pipeline::Pipeline(std::shared_ptr<Backend> backend, std::shared_ptr<Trajectory> series)
    : backend_(std::move(backend)), series_(std::move(series)), stages_(std::make_unique<Stages>()) {}

Pipeline::~Pipeline() = default;

void Pipeline::followSeries(std::shared_ptr<Trajectory> series) {
  if (series == series_) return;
  series_ = std::move(series);
  stages_->first.reset();
  stages_->current = {};
  stages_->run = {};
}

std::shared_ptr<const Scan> Pipeline::scan(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                           const Progress& progress) {
  validate(settings);
  return stages_->preparation.scan(frame, settings, progress);
}

std::shared_ptr<const Sample> Pipeline::sample(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                               const Progress& progress) {
  validate(settings);
  Stages& stages = *stages_;
  const auto prepared = stages.preparation.prepared(frame, settings, progress);
  // A prepared image has its cell and its crop already.
  const SampleSettings chosen = frame->image ? SampleSettings() : settings.sample;
  const Crop crop = frame->isVolume() ? Crop() : settings.scan.crop;
  const bool ofHydrogenBonds =
      subjectOf(settings, *frame) == kAtoms && settings.bonds.givenRule() == BondRule::Hydrogen;
  const bool keepsWhole = stages.whole && &stages.whole->frame() == prepared.get() && stages.sampleSettings == chosen &&
                          stages.ofHydrogenBonds == ofHydrogenBonds;
  if (keepsWhole && stages.current.sample && stages.crop == crop) return stages.current.sample;

  auto whole = keepsWhole ? stages.whole : std::make_shared<const Sample>(prepared, chosen);
  if (ofHydrogenBonds && !keepsWhole) whole = std::make_shared<const Sample>(donorsAndAcceptorsOf(*whole));
  stages.current = {croppedSample(whole, crop)};
  if (stages.sampleSettings != chosen || stages.crop != crop) stages.first.reset();
  stages.whole = std::move(whole);
  stages.sampleSettings = chosen;
  stages.ofHydrogenBonds = ofHydrogenBonds;
  stages.crop = crop;
  return stages.current.sample;
}

std::shared_ptr<const PairDistribution> Pipeline::pairDistribution(const std::shared_ptr<const Frame>& frame,
                                                                   const Settings& settings) {
  const auto chosen = sample(frame, settings);
  auto& distribution = stages_->current.distribution;
  if (!distribution) distribution = std::make_shared<PairDistribution>(measurePairDistribution(*backend_, *chosen));
  return distribution;
}

const Pipeline::FirstFrame* Pipeline::firstFrame(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                                 const Progress& progress) {
  auto& first = stages_->first;
  for (std::size_t index = 0; !first && series_ && series_->hasFrame(index, progress); ++index) {
    progress.report("Finding the cutoff", 0);
    try {
      const auto read = [&] { return std::make_shared<const Sample>(series_->read(index, progress), settings.sample); };
      PairDistribution pairs = frame->index == index
                                   ? *pairDistribution(frame, settings)
                                   : measurePairDistribution(*backend_, *croppedSample(read(), settings.scan.crop));
      if (!pairs.r.empty()) first = {index, std::move(pairs)};
    } catch (const InputError&) {
      continue;  // A damaged frame is reported where its own rows are made.
    }
  }
  return first ? &*first : nullptr;
}

AutomaticCutoff Pipeline::automaticCutoff(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                          const Progress& progress) {
  const std::string place = fmt::format("frame {}", frame->index);
  const FirstFrame* first = firstFrame(frame, settings, progress);
  if (first == nullptr) return chooseCutoff(*pairDistribution(frame, settings), place);
  AutomaticCutoff held = chooseCutoff(first->distribution, fmt::format("frame {}", first->index));
  if (frame->index == first->index) return held;
  if (!first->distribution.firstMinimum) return chooseCutoff(*pairDistribution(frame, settings), place);
  if (hasSameFirstShell(*backend_, *sample(frame, settings), first->distribution)) return held;
  if (!stages_->current.distribution) {
    // The second shell has nearly always begun by then, and the pairs are a third as many.
    const PairDistribution near = measurePairDistribution(*backend_, *sample(frame, settings), 1.33 * held.value);
    if (near.firstMinimum) return chooseCutoffInSeries(held, near, place);
  }
  return chooseCutoffInSeries(held, *pairDistribution(frame, settings), place);
}

std::optional<double> Pipeline::neighbourDistance(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                                  const Progress& progress) {
  const std::optional<double> own = pairDistribution(frame, settings)->firstPeak;
  const FirstFrame* first = firstFrame(frame, settings, progress);
  const std::optional<double> held = first != nullptr ? first->distribution.firstPeak : std::nullopt;
  return held && (!own || std::abs(*held / *own - 1) <= 0.02) ? held : own;
}

std::shared_ptr<const Structure> Pipeline::structure(const std::shared_ptr<const Frame>& frame,
                                                     const Settings& settings, const Progress& progress) {
  const auto chosen = sample(frame, settings);
  Stages::OfFrame& current = stages_->current;
  const GivenRadii radii = GivenRadii::of(settings.pores);
  if (current.structure && current.bonds == settings.bonds && current.radii == radii) return current.structure;

  current.solutions.clear();
  current.structure.reset();
  std::vector<Notice> notices;
  BondChoice bonds =
      chooseBonds(*backend_, *chosen, settings, [&] { return automaticCutoff(frame, settings, progress); }, notices);
  progress.report("Joining atoms", 0);
  current.structure =
      std::make_shared<Structure>(*backend_, chosen, std::move(bonds), std::move(notices), progress.stop);
  current.bonds = settings.bonds;
  current.radii = radii;
  return current.structure;
}

std::shared_ptr<const AtomSolution> Pipeline::solve(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                                    Case which, const Monitor& monitor) {
  auto joined = structure(frame, settings, monitor);
  Stages::OfFrame& current = stages_->current;
  if (current.electrodes != settings.electrodes) {
    std::erase_if(current.solutions, [](const auto& old) { return old->row().which.boundary == Boundary::Electrodes; });
    current.electrodes = settings.electrodes;
  }
  const auto known = std::ranges::find(current.solutions, which, [](const auto& old) { return old->row().which; });
  if (known != current.solutions.end()) return *known;
  return current.solutions.emplace_back(
      std::make_shared<AtomSolution>(std::move(joined), which, settings.electrodes, monitor));
}

Pathways& Pipeline::pathways(const Frame& frame, const Settings& settings, const Progress& progress) {
  return stages_->run.pathways(*backend_, series_.get(), frame, settings, progress);
}

PoreGrids& Pipeline::poreGrids(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                               const Progress& progress) {
  if (subjectOf(settings, *frame) == kDensity) return pathways(*frame, settings, progress).grids();
  if (const auto image = scan(frame, settings, progress)) requireLabelChoice(*image, settings);
  auto chosen = sample(frame, settings, progress);
  const bool isCropped = chosen != stages_->whole;
  Stages::OfFrame& current = stages_->current;
  if (current.poreGrids) current.poreGrids->setMeasures(settings.measure);
  if (current.poreGrids && current.pores == settings.pores) return *current.poreGrids;

  current.poreGrids.reset();
  current.pores.probe = settings.pores.probe;
  if (current.pores != settings.pores || isCropped) current.geometry.reset();
  current.pores = settings.pores;
  if (!current.geometry) {
    const auto distance = [&] { return neighbourDistance(frame, settings, progress); };
    PoreChoices choices = choosePoresOn(*backend_, *chosen, settings.pores, distance);
    if (isCropped) chosen = withSurroundings(*stages_->whole, settings, distance, choices);
    current.geometry = std::make_shared<PoreGeometry>(*backend_, chosen, std::move(choices), progress.stop);
  }
  const bool isFixed = frame->isVolume() || settings.pores.voxel;
  current.poreGrids = std::make_unique<PoreGrids>(*backend_, current.geometry, settings.pores.probe, isFixed);
  current.poreGrids->setMeasures(settings.measure);
  return *current.poreGrids;
}

std::shared_ptr<const PoreSolution> Pipeline::solvePores(const std::shared_ptr<const Frame>& frame,
                                                         const Settings& settings, Case which, const Monitor& monitor) {
  return poreGrids(frame, settings, monitor).solve(which, monitor);
}

Cell Pipeline::cell(const std::shared_ptr<const Frame>& frame, const Settings& settings, const Progress& progress) {
  if (effectivePhase(settings, *frame) == Phase::Pores) return poreGrids(frame, settings, progress).cell();
  return structure(frame, settings, progress)->cell();
}

std::shared_ptr<const Solution> Pipeline::solution(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                                   Case which, const Monitor& monitor) {
  if (effectivePhase(settings, *frame) == Phase::Pores) return solvePores(frame, settings, which, monitor);
  return solve(frame, settings, which, monitor);
}

DenseReference* Pipeline::denseReference(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                         const Progress& progress) {
  if (settings.bulkFile.empty() || effectivePhase(settings, *frame) == Phase::Pores) return nullptr;
  const auto joined = structure(frame, settings, progress);
  if (joined->summary().atoms == 0) return nullptr;
  auto& dense = stages_->dense;
  if (!dense || !dense->matches(settings, joined->bonds()))
    dense.emplace(*backend_, settings, joined->bonds(), progress);
  return &*dense;
}

std::vector<Row> Pipeline::rows(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                const Monitor& monitor) {
  const Cell solvedCell = cell(frame, settings, monitor);
  DenseReference* dense = denseReference(frame, settings, monitor);
  std::vector<const Measures*> measures;
  std::vector<Row> result;
  for (const Case which : requestedCases(settings, solvedCell.periodic)) {
    const auto solved = solution(frame, settings, which, monitor);
    measures.push_back(solved->resolvesCurrents() ? &solved->measures() : nullptr);
    result.push_back(solved->row());
    if (dense != nullptr) dense->refer(*solve(frame, settings, which, monitor), result.back(), monitor);
  }
  const auto chosen = sample(frame, settings);
  for (Row& row : result) {
    if (const auto& volume = chosen->frame().volume) row.labels = volume->conducting;
    // The atoms around a crop bound its pores, but are no part of it.
    if (row.phase == Phase::Pores && row.atoms) row.atoms = static_cast<std::int64_t>(chosen->nodeCount());
    addPhysicalConductivity(settings, row);
  }
  if (subjectOf(settings, *frame) == kDensity) pathways(*frame, settings, monitor).complete(result, monitor);
  addTensor(solvedCell, measures, result);
  diagnoseBoundaries(result);
  for (const Notice& notice : unusedSettings(settings, *frame)) {
    for (Row& row : result) row.notices.push_back(notice);
  }
  return result;
}

std::vector<Case> requestedCases(const Settings& settings, const Triple<bool>& periodic) {
  std::vector<Case> cases;
  for (int axis = 0; axis < 3; ++axis) {
    if (settings.axis && settings.axis != axis) continue;
    if (settings.boundary != Boundary::Periodic) cases.push_back({axis, Boundary::Electrodes});
    if (settings.boundary ? settings.boundary == Boundary::Periodic : periodic[axis])
      cases.push_back({axis, Boundary::Periodic});
  }
  return cases;
}

}  // namespace meander
