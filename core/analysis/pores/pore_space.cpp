#include "core/analysis/pores/pore_space.hpp"

#include <fmt/format.h>

#include "core/analysis/common/frame_errors.hpp"
#include "core/analysis/pores/pore_diagnostics.hpp"

namespace meander {
namespace {

std::optional<double> ifFinite(double value) { return std::isfinite(value) ? std::optional(value) : std::nullopt; }

/// It only has to tell the necks apart, since the diameters themselves come from the spheres.
Triple<int> countsForDiameters(const PoreChoices& choices) {
  const double most = std::min(3.2e7, 1e5 + 2000 * static_cast<double>(choices.radii.size()));
  const double voxel = std::clamp(0.35 * choices.meanRadius, choices.voxelFor(most), choices.voxelFor(3e4));
  return tripleCast<int>(choices.countsWith(voxel));
}

}  // namespace

PoreChoices choosePoresOn(Backend& backend, const Sample& sample, const PoreSettings& settings,
                          const std::function<std::optional<double>()>& neighbourDistance) {
  return namingFrame(sample.frame(), [&] {
    try {
      return choosePores(sample, settings, backend.freeBytes(), neighbourDistance);
    } catch (const MemoryError& error) {
      if (backend.reserve()) throw DeviceMemoryError(error.what());
      throw;
    }
  });
}

PoreGeometry::PoreGeometry(Backend& backend, std::shared_ptr<const Sample> sample, PoreChoices choices,
                           const std::stop_token& stop)
    : sample_(std::move(sample)), choices_(std::move(choices)), backendName_(backend.name()) {
  solid_ = voxelise(backend, stop);
  diameters_ = std::make_shared<Diameters>(choices_.volume ? solid_ : solid_->regridded(countsForDiameters(choices_)));
}

PoreGeometry::PoreGeometry(Backend& backend, const PoreGeometry& original, PoreChoices choices,
                           const std::stop_token& stop)
    : sample_(original.sample_),
      choices_(std::move(choices)),
      backendName_(backend.name()),
      diameters_(original.diameters_) {
  const bool hasSameSpheres = !choices_.volume && choices_.grid.cell == original.grid().cell;
  solid_ = hasSameSpheres ? original.solid_->regridded(choices_.grid.counts) : voxelise(backend, stop);
}

std::shared_ptr<PoreGrid> PoreGeometry::voxelise(Backend& backend, const std::stop_token& stop) const {
  SolidInput input{choices_.grid, sample_->positions(), choices_.radii};
  if (choices_.volume) input.open = choices_.volume->open;
  const VolumePhases& phases = choices_.phases;
  if (phases.hasMask() || !phases.conductivities.empty()) input.labelOf = choices_.volume->labelOf;
  input.conductivity = phases.conductivity;
  input.conductivities = phases.conductivities;
  return namingFrame(sample_->frame(), [&] { return backend.voxelise(input, stop); });
}

std::vector<float> PoreGeometry::clearances(const std::stop_token& stop) const {
  return solid_->run(op::Clearances{}, stop);
}

std::optional<double> PoreGeometry::largestCavityDiameter(const std::stop_token& stop) const {
  if (!diameters_->cavity) diameters_->cavity = diameters_->solid->run(op::LargestCavityDiameter{}, stop);
  return ifFinite(*diameters_->cavity);
}

std::optional<double> PoreGeometry::poreLimitingDiameter(Case which, const std::stop_token& stop) const {
  std::optional<double>& known = diameters_->limiting[which.axis][static_cast<std::size_t>(which.boundary)];
  if (!known) known = diameters_->solid->run(op::PoreLimitingDiameter{which}, stop);
  // The two are found by separate searches, and are equal in a straight channel.
  const std::optional<double> cavity = largestCavityDiameter(stop);
  return cavity ? std::min(*cavity, *known) : cavity;
}

std::unique_ptr<PoreNetwork> PoreGeometry::open(double probe, const std::stop_token& stop) const {
  return namingFrame(sample_->frame(), [&] { return solid_->open(probe, stop); });
}

PoreSpace::PoreSpace(std::shared_ptr<const PoreGeometry> geometry, std::optional<double> probe,
                     const std::stop_token& stop)
    : geometry_(std::move(geometry)),
      probe_(probe.value_or(geometry_->choices().defaultProbe)),
      notices_(geometry_->sample().notices()),
      network_(geometry_->open(probe_, stop)),
      summary_(network_->summary()) {
  const PoreChoices& choices = geometry_->choices();
  notices_.insert(notices_.end(), choices.notices.begin(), choices.notices.end());
  if (!probe && !choices.radii.empty()) {
    notices_.push_back(
        Notice::info(Notice::Topic::Pores, fmt::format("The probe's radius is the default, {}.", probe_)));
  }
  diagnosePoreSpace(*this, notices_);
}

}  // namespace meander
