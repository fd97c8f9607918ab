#include "core/analysis/scans/sub_samples.hpp"

#include <algorithm>

#include "core/kernels/base/reductions.hpp"

namespace meander {
namespace {

constexpr double kLeastVoxels = 8;

double shareInsideMask(const Volume& volume) {
  const auto outside = std::ranges::count(volume.labelOf, Volume::kOutside);
  return 1 - static_cast<double>(outside) / static_cast<double>(volume.open.size());
}

/// Without the vacuum above and below the atoms, which would fill boxes of its own.
Cell occupiedPartOf(const Cell& cell, std::span<const Vec3> positions, double slab) {
  Vec3 low{0, 0, 0};
  Vec3 high{1, 1, 1};
  for (int axis = 0; axis < 3 && !positions.empty(); ++axis) {
    const Vec3 gradient = cell.reciprocal(axis);
    kernels::Extent fractions;
    for (const Vec3& position : positions) fractions.include(dot(position - cell.origin, gradient));
    const double margin = slab / cell.thickness(axis);
    if (fractions.low > 2 * margin) low[axis] = fractions.low - margin / 2;
    if (fractions.high < 1 - 2 * margin) high[axis] = fractions.high + margin / 2;
  }
  return partOf(cell, low, high);
}

}  // namespace

SubSamples::SubSamples(Pipeline& pipeline, std::shared_ptr<const Frame> frame, Settings settings,
                       std::span<const Row> whole)
    : frame_(std::move(frame)), settings_(std::move(settings)) {
  const auto sample = pipeline.sample(frame_, settings_);
  volume_ = sample->frame().volume;
  cell_ = volume_ ? pipeline.cell(frame_, settings_) : sample->cell();
  if (volume_) {
    mostDivisions_ = tripleCast<double>(volume_->counts) / kLeastVoxels;
    for (int axis = 0; axis < 3; ++axis) {
      if (volume_->counts[axis] == 1) flatAxis_ = axis;
    }
    settings_.sample = {};
  } else if (effectivePhase(settings_, *frame_) == Phase::Pores) {
    holdPoreChoices(pipeline, whole);
  } else {
    holdAtomChoices(pipeline, whole);
  }
  if (sample->mayBeFlat()) {
    flatAxis_ = 2;
    mostDivisions_.z = 1;
  }
  settings_.measure = {};
}

void SubSamples::holdAtomChoices(Pipeline& pipeline, std::span<const Row> whole) {
  // Two electrodes, and three slabs between them.
  constexpr double kLeastSlabs = 5;
  const auto structure = pipeline.structure(frame_, settings_);
  const double slab = whole.front().slab.value_or(structure->defaultSlab());
  if (structure->bonds().rule == BondRule::File) {
    settings_.bonds.rule = BondRule::File;
  } else {
    settings_.bonds = static_cast<const BondSettings&>(structure->bonds());
  }
  if (!(slab > 0)) return;
  settings_.electrodes = {.slab = slab};
  cell_ = occupiedPartOf(cell_, structure->positions(), slab);
  for (int axis = 0; axis < 3; ++axis) mostDivisions_[axis] = cell_.thickness(axis) / (kLeastSlabs * slab);
}

void SubSamples::holdPoreChoices(Pipeline& pipeline, std::span<const Row> whole) {
  constexpr double kLeastRadii = 4;
  PoreGrids& grids = pipeline.poreGrids(frame_, settings_);
  const auto space = grids.space(whole.front().which, {});
  const PoreChoices& choices = space->geometry().choices();
  for (const PoreChoices::TypeRadius& type : choices.typeRadii) {
    if (type.source == PoreChoices::Source::Spacing)
      settings_.pores.typeRadii.push_back({frame_->typeTable[type.index].name, type.radius});
  }
  settings_.pores.probe = grids.probe();
  settings_.pores.voxel = settings_.pores.voxel.value_or(space->grid().voxelSize());
  const double least = std::max(kLeastVoxels * *settings_.pores.voxel, kLeastRadii * choices.meanRadius);
  for (int axis = 0; axis < 3; ++axis) mostDivisions_[axis] = cell_.thickness(axis) / least;
}

Triple<int> SubSamples::divisionsFor(int wanted) const {
  const auto along = [&](int axis) { return static_cast<int>(std::clamp<double>(mostDivisions_[axis], 1, wanted)); };
  return {along(0), along(1), along(2)};
}

std::optional<SubSamples::Part> SubSamples::part(const Triple<int>& divisions, const Triple<int>& place) const {
  constexpr double kLeastInside = 0.7;
  Part part{frame_, settings_};
  VoxelBox box;
  Vec3 low{};
  Vec3 high{};
  for (int axis = 0; axis < 3; ++axis) {
    const std::int64_t steps = volume_ ? volume_->counts[axis] : divisions[axis];
    box.low[axis] = static_cast<int>(steps * place[axis] / divisions[axis]);
    box.high[axis] = static_cast<int>(steps * (place[axis] + 1) / divisions[axis]);
    low[axis] = box.low[axis] / static_cast<double>(steps);
    high[axis] = box.high[axis] / static_cast<double>(steps);
  }
  const Cell cell = partOf(cell_, low, high);
  part.volume = cell.volume();
  if (volume_) {
    const auto voxels = std::make_shared<const Volume>(partOf(*volume_, box));
    const double inside = shareInsideMask(*voxels);
    if (inside < kLeastInside) return std::nullopt;
    part.volume *= inside;
    part.frame = std::make_shared<const Frame>(
        Frame{.file = frame_->file, .index = frame_->index, .cell = cell, .volume = voxels});
    return part;
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (divisions[axis] == 1) continue;
    const double bottom = dot(cell.origin, cell.normal(axis));
    part.settings.scan.crop[axis] = {bottom, bottom + cell.thickness(axis)};
  }
  return part;
}

double SubSamples::wholeVolume() const { return cell_.volume() * (volume_ ? shareInsideMask(*volume_) : 1); }

double SubSamples::sizeOf(double volume) const {
  return flatAxis_ ? std::sqrt(volume / cell_.thickness(*flatAxis_)) : std::cbrt(volume);
}

}  // namespace meander
