#include "core/analysis/scans/scan.hpp"

#include <algorithm>

#include "core/analysis/common/wording.hpp"
#include "core/analysis/scans/mask.hpp"
#include "core/model/scan_values.hpp"

namespace meander {

Scan::Choices::Choices(const Settings& settings)
    : crop(settings.scan.crop),
      mask(settings.scan.mask),
      cell(settings.sample.cell),
      periodic(settings.sample.periodic),
      spacing(settings.pores.spacing) {
  if (const auto voxel = settings.pores.voxel; voxel && !spacing) spacing = {*voxel, *voxel, *voxel};
}

Scan::Scan(std::shared_ptr<const Frame> frame, const Settings& settings, const Progress& progress)
    : frame_(std::move(frame)), choices_(settings), cell_(*frame_->cell) {
  progress.report("Preparing the image", 0);
  if (choices_.cell) cell_.vectors = cellVectors(*choices_.cell);
  if (choices_.periodic) cell_.periodic = *choices_.periodic;
  for (int k = 0; k < 3 && choices_.spacing; ++k)
    cell_.vectors[k] = cell_.vectors[k] / norm(cell_.vectors[k]) * ((*choices_.spacing)[k] * frame_->image->counts[k]);
  try {
    applyCrop();
    if (!choices_.mask.empty()) applyMask(progress);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", frame_->file, error.what()));
  }
  histogram_ = histogramOf(region(), progress);
}

bool Scan::matches(const Frame& frame, const Settings& settings) const {
  return &frame == frame_.get() && Choices(settings) == choices_;
}

void Scan::applyCrop() {
  const Triple<int> counts = frame_->image->counts;
  box_ = voxelBoxOf(counts, choices_.crop);
  if (box_.counts() == counts) return;
  std::string opened;
  for (int k = 0; k < 3; ++k) {
    if (box_.counts()[k] == counts[k]) continue;
    const Vec3 step = cell_.vectors[k] / counts[k];
    cell_.origin += step * box_.low[k];
    cell_.vectors[k] = step * box_.counts()[k];
    if (cell_.periodic[k]) opened += axisName(k);
    cell_.periodic[k] = false;
  }
  const auto [x, y, z] = box_.counts();
  notices_.push_back(Notice::info(Notice::Topic::Cell, fmt::format("The crop keeps {} × {} × {} voxels{}{}.", x, y, z,
                                                                   opened.empty() ? "" : ", and is not periodic along ",
                                                                   listInWords(opened, "or"))));
}

void Scan::applyMask(const Progress& progress) {
  if (const std::optional<int> axis = cylinderAxisOf(choices_.mask)) {
    Vec3 edges{};
    for (int k = 0; k < 3; ++k) edges[k] = norm(cell_.vectors[k]) / box_.counts()[k];
    inside_ = cylinderMask(box_.counts(), edges, *axis);
  } else {
    inside_ = maskFromFile(choices_.mask, frame_->image->counts, box_, progress);
  }
  const auto kept = static_cast<std::size_t>(std::ranges::count(inside_, 1));
  if (kept == 0) throw InputError(fmt::format("the mask {} leaves no voxel", choices_.mask));
  const double share = static_cast<double>(kept) / static_cast<double>(inside_.size());
  notices_.push_back(Notice::info(
      Notice::Topic::Selection,
      fmt::format("The mask keeps {:.4g}% of the voxels; the rest is neither pore nor solid.", 100 * share)));
  if (kept == inside_.size()) inside_ = {};
}

}  // namespace meander
