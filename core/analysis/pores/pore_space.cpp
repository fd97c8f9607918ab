#include "core/analysis/pores/pore_space.hpp"

#include <fmt/format.h>

#include "core/analysis/frame_errors.hpp"
#include "core/analysis/pores/pore_diagnostics.hpp"

namespace meander {
namespace {

std::optional<double> ifFinite(double value) { return std::isfinite(value) ? std::optional(value) : std::nullopt; }

}  // namespace

PoreGeometry::PoreGeometry(Backend& backend, std::shared_ptr<const Sample> sample, PoreChoices choices,
                           const std::stop_token& stop)
    : sample_(std::move(sample)), choices_(std::move(choices)), backendName_(backend.name()) {
  SolidInput input{choices_.grid, sample_->positions(), choices_.radii};
  if (choices_.volume) input.open = choices_.volume->open;
  solid_ = namingFrame(sample_->frame(), [&] { return backend.voxelise(input, stop); });
}

std::vector<float> PoreGeometry::clearances(const std::stop_token& stop) const { return solid_->clearances(stop); }

std::optional<double> PoreGeometry::largestCavityDiameter(const std::stop_token& stop) const {
  if (!largestCavity_) largestCavity_ = solid_->largestCavityDiameter(stop);
  return ifFinite(*largestCavity_);
}

std::optional<double> PoreGeometry::poreLimitingDiameter(Case which, const std::stop_token& stop) const {
  std::optional<double>& known = limitingDiameters_[which.axis][static_cast<std::size_t>(which.boundary)];
  if (!known) known = solid_->poreLimitingDiameter(which, stop);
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
