#include "core/analysis/pipeline.hpp"

#include <algorithm>

#include "core/analysis/bond_input.hpp"
#include "core/analysis/dense_reference.hpp"
#include "core/analysis/diagnostics.hpp"
#include "core/analysis/tensor.hpp"

namespace meander {
namespace {

void addTensor(const Cell& cell, std::span<const std::shared_ptr<const Solution>> solutions, std::span<Row> rows) {
  std::array<Measures, 3> solves;
  Triple<bool> solved{};
  for (const auto& solution : solutions) {
    const Row& row = solution->row();
    if (row.which.boundary != Boundary::Periodic || !row.conductivity || !solution->resolvesCurrents()) continue;
    solves[row.which.axis] = solution->measures();
    solved[row.which.axis] = true;
  }
  if (solved != cell.periodic) return;
  for (Row& row : rows) {
    if (row.which.boundary == Boundary::Periodic && row.conductivity) row.tensor = conductivityTensor(cell, solves);
  }
}

}  // namespace

struct Pipeline::Stages {
  /// What holds for one frame and one choice of atoms.
  struct OfFrame {
    std::shared_ptr<const Sample> sample;
    std::shared_ptr<const PairDistribution> distribution;
    BondSettings bonds;
    std::shared_ptr<const Structure> structure;
    ElectrodeSettings electrodes;
    std::vector<std::shared_ptr<const Solution>> solutions;
  };

  SampleSettings sampleSettings;
  OfFrame current;
  std::optional<Spacing> trajectorySpacing;
  std::optional<DenseReference> dense;
};

Pipeline::Pipeline(std::shared_ptr<Backend> backend, std::shared_ptr<Trajectory> cutoffSource)
    : backend_(std::move(backend)), cutoffSource_(std::move(cutoffSource)), stages_(std::make_unique<Stages>()) {}

Pipeline::~Pipeline() = default;

std::shared_ptr<const Sample> Pipeline::sample(const std::shared_ptr<const Frame>& frame, const Settings& settings) {
  validate(settings);
  if (!stages_->current.sample || &stages_->current.sample->frame() != frame.get() ||
      stages_->sampleSettings != settings.sample) {
    auto chosen = std::make_shared<const Sample>(frame, settings.sample);
    if (stages_->sampleSettings != settings.sample) stages_->trajectorySpacing.reset();
    stages_->sampleSettings = settings.sample;
    stages_->current = {std::move(chosen)};
  }
  return stages_->current.sample;
}

std::shared_ptr<const PairDistribution> Pipeline::pairDistribution(const std::shared_ptr<const Frame>& frame,
                                                                   const Settings& settings) {
  const auto chosen = sample(frame, settings);
  auto& distribution = stages_->current.distribution;
  if (!distribution) distribution = std::make_shared<PairDistribution>(measurePairDistribution(*backend_, *chosen));
  return distribution;
}

Pipeline::Spacing Pipeline::spacing(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                    const Progress& progress) {
  auto& fixed = stages_->trajectorySpacing;
  for (std::size_t index = 0; !fixed && cutoffSource_ && cutoffSource_->hasFrame(index, progress); ++index) {
    progress.report("Finding the cutoff", 0);
    try {
      const bool atHand = frame->index == index && frame->file == cutoffSource_->path();
      const auto source = atHand ? frame : cutoffSource_->read(index, progress);
      const PairDistribution pairs = atHand ? *pairDistribution(frame, settings)
                                            : measurePairDistribution(*backend_, Sample(source, settings.sample));
      if (!pairs.r.empty()) fixed = {chooseCutoff(pairs, *source), pairs.firstPeak};
    } catch (const InputError&) {
      continue;  // A damaged frame is reported where its own rows are made.
    }
  }
  if (fixed) return *fixed;
  const auto pairs = pairDistribution(frame, settings);
  return {chooseCutoff(*pairs, *frame), pairs->firstPeak};
}

std::shared_ptr<const Structure> Pipeline::structure(const std::shared_ptr<const Frame>& frame,
                                                     const Settings& settings, const Progress& progress) {
  const auto chosen = sample(frame, settings);
  Stages::OfFrame& current = stages_->current;
  if (current.structure && current.bonds == settings.bonds) return current.structure;

  current.solutions.clear();
  current.structure.reset();
  BondSettings bonds = settings.bonds;
  bonds.rule = effectiveRule(bonds, *frame);
  std::vector<Notice> notices;
  if (bonds.rule == BondRule::Cutoff && !bonds.hasCutoff() && chosen->nodeCount() > 0) {
    const AutomaticCutoff cutoff = spacing(frame, settings, progress).cutoff;
    bonds.cutoff = cutoff.value;
    notices.push_back(cutoff.notice);
  } else if (bonds.rule == BondRule::Contacts && !settings.bonds.rule) {
    notices.push_back(Notice::info(Notice::Topic::Bonds, "The file gives radii, so spheres that touch are joined."));
  }
  progress.report("Joining atoms", 0);
  current.structure =
      std::make_shared<Structure>(*backend_, chosen, std::move(bonds), std::move(notices), progress.stop);
  current.bonds = settings.bonds;
  return current.structure;
}

std::shared_ptr<const Solution> Pipeline::solve(const std::shared_ptr<const Frame>& frame, const Settings& settings,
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
      std::make_shared<Solution>(std::move(joined), which, settings.electrodes, monitor));
}

std::vector<Row> Pipeline::rows(const std::shared_ptr<const Frame>& frame, const Settings& settings,
                                const Monitor& monitor) {
  const auto joined = structure(frame, settings, monitor);
  auto& dense = stages_->dense;
  const bool refers = !settings.bulkFile.empty() && joined->summary().atoms > 0;
  if (refers && !(dense && dense->matches(settings, joined->bonds())))
    dense.emplace(*backend_, settings, joined->bonds(), monitor);

  std::vector<std::shared_ptr<const Solution>> solutions;
  std::vector<Row> result;
  for (const Case which : requestedCases(settings, joined->cell().periodic)) {
    solutions.push_back(solve(frame, settings, which, monitor));
    result.push_back(solutions.back()->row());
    if (refers) dense->refer(*solutions.back(), result.back(), monitor);
  }
  addTensor(joined->cell(), solutions, result);
  diagnoseBoundaries(result);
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
