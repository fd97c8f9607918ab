#include "core/analysis/runs/unwrapper.hpp"

#include <algorithm>
#include <numbers>

#include "core/model/network_values.hpp"

namespace meander {
namespace {

/// What a frame's columns tell about the faces that its atoms have crossed along one axis.
class ImageColumns {
 public:
  ImageColumns(const Frame& frame, int axis) {
    const auto named = [&](int k, const char* suffix) { return axisName(k) + std::string(suffix); };
    // A column that is not among the extras has given the positions.
    for (const char* suffix : {"u", "su"}) {
      const std::string name = named(axis, suffix);
      positionsTell_ |= std::ranges::count(frame.columnNames, name) > 0 && frame.extras.find(name) == nullptr;
    }
    flags_ = frame.extras.find(std::string("i") + axisName(axis));
    scaled_ = frame.extras.find(named(axis, "su"));
    for (int k = 0; k < 3; ++k) unwrapped_[k] = frame.extras.find(named(k, "u"));
  }

  bool tell() const { return positionsTell_ || flags_ != nullptr || scaled_ != nullptr || hasUnwrapped(); }

  /// Whole cells from the atom's position, which has that fractional coordinate, to its unwrapped one.
  double beyond(std::size_t atom, double fraction, const Vec3& origin, const Vec3& gradient) const {
    if (positionsTell_ || !tell()) return 0;
    if (flags_ != nullptr) return flags_->number(atom);
    if (scaled_ != nullptr) return std::round(scaled_->number(atom) - fraction);
    const Vec3 position{unwrapped_[0]->number(atom), unwrapped_[1]->number(atom), unwrapped_[2]->number(atom)};
    return std::round(dot(position - origin, gradient) - fraction);
  }

 private:
  bool hasUnwrapped() const { return std::ranges::count(unwrapped_, nullptr) == 0; }

  bool positionsTell_ = false;
  const Column* flags_ = nullptr;
  const Column* scaled_ = nullptr;
  std::array<const Column*, 3> unwrapped_{};
};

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
    const std::size_t end = (slot + 1) * atoms.size() / count;
    const auto stride = static_cast<double>(end - begin);
    const auto within = static_cast<std::size_t>(stride * std::fmod(static_cast<double>(slot) * std::numbers::phi, 1));
    slotOfId_[first.frame().ids[atoms[begin + within]]] = slot;
  }
  places_ = placesIn(first);
}

std::vector<Unwrapper::Place> Unwrapper::placesIn(const Sample& sample) {
  const Frame& frame = sample.frame();
  const Cell& cell = sample.cell();
  const Triple<Vec3> gradients = cell.reciprocals();
  const std::array columns{ImageColumns(frame, 0), ImageColumns(frame, 1), ImageColumns(frame, 2)};
  for (int k = 0; k < 3; ++k) knowsImages_[k] = knowsImages_[k] && columns[k].tell();
  std::vector<Place> places(displacements_.size(), {{kNoValue, kNoValue, kNoValue}, {}});
  for (std::size_t atom = 0; atom < frame.atomCount(); ++atom) {
    const auto slot = slotOfId_.find(frame.ids[atom]);
    if (slot == slotOfId_.end()) continue;
    Place& place = places[slot->second];
    place.wrapped = frame.positions[atom];
    for (int k = 0; k < 3; ++k) {
      if (!cell.periodic[k]) continue;
      const double fraction = dot(frame.positions[atom] - cell.origin, gradients[k]);
      const double outside = std::floor(fraction);
      liesFarOutside_ = liesFarOutside_ || std::abs(outside) > 1;
      place.wrapped = place.wrapped - cell.vectors[k] * outside;
      place.image[k] = outside + columns[k].beyond(atom, fraction, cell.origin, gradients[k]);
    }
  }
  return places;
}

void Unwrapper::follow(const Sample& next) {
  const Cell& cell = next.cell();
  std::vector<Place> places = placesIn(next);
  for (std::size_t slot = 0; slot < places.size(); ++slot)
    displacements_[slot] += places[slot].wrapped - places_[slot].wrapped;
  for (int k = 0; k < 3; ++k) {
    if (!cell.periodic[k]) continue;
    const Vec3 gradient = cell.reciprocal(k);
    const auto stepOf = [&](std::size_t slot) { return dot(places[slot].wrapped - places_[slot].wrapped, gradient); };
    std::size_t longSteps = 0;
    for (std::size_t slot = 0; slot < places.size(); ++slot)
      longSteps += std::abs(stepOf(slot) - std::round(stepOf(slot))) > 1.0 / 3 ? 1 : 0;
    // Atoms far outside the cell suggest a file that never wraps. But one that wraps whole polymers has them too, and
    // makes them jump, so the shortest step is preferred where it is plain.
    const bool takesImages = knowsImages_[k] || (liesFarOutside_ && longSteps > places.size() / 100);
    steps_ += places.size();
    if (!takesImages) longSteps_ += longSteps;
    for (std::size_t slot = 0; slot < places.size(); ++slot) {
      const double crossed = takesImages ? places[slot].image[k] - places_[slot].image[k] : -std::round(stepOf(slot));
      displacements_[slot] += cell.vectors[k] * crossed;
    }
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
