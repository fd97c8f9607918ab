#include "core/analysis/runs/unwrapper.hpp"

#include <algorithm>
#include <numbers>

#include "core/model/network_values.hpp"

namespace meander {
namespace {

bool namesUnwrapped(const Frame& frame) {
  return std::ranges::any_of(frame.columnNames, [](const std::string& name) { return name == "xu" || name == "xsu"; });
}

double medianOf(std::vector<double>& values) {
  const auto middle = values.begin() + std::ssize(values) / 2;
  std::ranges::nth_element(values, middle);
  return *middle;
}

}  // namespace

Unwrapper::Unwrapper(const Sample& first, std::span<const std::size_t> atoms, std::size_t most)
    : displacements_(std::min(atoms.size(), most)) {
  // The golden ratio's multiples vary the place within each stride, which might else keep step with a unit cell.
  const std::size_t count = displacements_.size();
  for (std::size_t slot = 0; slot < count; ++slot) {
    const std::size_t begin = slot * atoms.size() / count;
    const auto stride = static_cast<double>((slot + 1) * atoms.size() / count - begin);
    const auto within = static_cast<std::size_t>(stride * std::fmod(static_cast<double>(slot) * std::numbers::phi, 1));
    slotOfId_[first.frame().ids[atoms[begin + within]]] = slot;
  }
  places_ = placesIn(first);
}

std::vector<Unwrapper::Place> Unwrapper::placesIn(const Sample& sample) {
  const Frame& frame = sample.frame();
  const Cell& cell = sample.cell();
  const Triple<Vec3> gradients = cell.reciprocals();
  const std::array flags{frame.extras.find("ix"), frame.extras.find("iy"), frame.extras.find("iz")};
  const bool isUnwrapped = namesUnwrapped(frame);
  const bool hasFlags = !isUnwrapped && std::ranges::count(flags, nullptr) == 0;
  knowsImages_ = knowsImages_ || isUnwrapped || hasFlags;
  std::vector<Place> places(displacements_.size(), {{kNoValue, kNoValue, kNoValue}, {}});
  for (std::size_t atom = 0; atom < frame.atomCount(); ++atom) {
    const auto slot = slotOfId_.find(frame.ids[atom]);
    if (slot == slotOfId_.end()) continue;
    Place& place = places[slot->second];
    for (int k = 0; k < 3; ++k) {
      if (cell.periodic[k]) place.image[k] = std::floor(dot(frame.positions[atom] - cell.origin, gradients[k]));
      // Only a file that never wraps has atoms more than a whole cell outside.
      knowsImages_ = knowsImages_ || std::abs(place.image[k]) > 1;
    }
    place.wrapped = frame.positions[atom] - cell.toCartesian(place.image);
    for (int k = 0; hasFlags && k < 3; ++k) place.image[k] += cell.periodic[k] ? flags[k]->number(atom) : 0;
  }
  return places;
}

void Unwrapper::follow(const Sample& next) {
  const Cell& cell = next.cell();
  const Triple<Vec3> gradients = cell.reciprocals();
  std::vector<Place> places = placesIn(next);
  for (std::size_t slot = 0; slot < places.size(); ++slot) {
    const Vec3 step = places[slot].wrapped - places_[slot].wrapped;
    Vec3 crossed = places[slot].image - places_[slot].image;
    for (int k = 0; k < 3 && !knowsImages_; ++k) {
      if (!cell.periodic[k]) continue;
      const double fraction = dot(step, gradients[k]);
      crossed[k] = -std::round(fraction);
      ++steps_;
      if (std::abs(fraction + crossed[k]) > 1.0 / 3) ++longSteps_;
    }
    displacements_[slot] += step + cell.toCartesian(crossed);
  }
  places_ = std::move(places);
}

Vec3 commonDrift(std::span<const Vec3> displacements) {
  Vec3 drift{};
  for (int k = 0; k < 3; ++k) {
    std::vector<double> values;
    for (const Vec3& displacement : displacements) {
      if (std::isfinite(displacement[k])) values.push_back(displacement[k]);
    }
    if (values.size() < 8) return {};
    const double median = medianOf(values);
    for (double& value : values) value = std::abs(value - median);
    // Of normal values, the median's error is 1.86 median deviations over √n.
    const double error = 1.86 * medianOf(values) / std::sqrt(static_cast<double>(values.size()));
    if (std::abs(median) > 5 * error) drift[k] = median;
  }
  return drift;
}

}  // namespace meander
