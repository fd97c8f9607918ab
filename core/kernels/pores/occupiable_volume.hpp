#pragma once

#include "core/kernels/pores/pore_samples.hpp"
#include "core/kernels/pores/pore_sizes.hpp"

/// The volume that some part of a probe can cover (Ongari et al. 2017). A point belongs to it if a place that the
/// probe's centre can take lies within the probe's radius.
namespace meander::kernels {

/// Finds the nearest place outside all spheres, as the probe enlarges them. It lies on one sphere, on the circle of two
/// or on a corner of three. The search starts with none, and adds each sphere that its last answer lies in.
class NearestOpenPlace {
 public:
  /// `up` is normal to a section, and else 0.
  MEANDER_KERNEL NearestOpenPlace(const SphereTreeView& tree, double probe, const Vec3& up)
      : tree_(tree), probe_(probe), up_(up) {}

  /// Sets `offset` to the way from the point to that place. False if it is farther than the probe's radius.
  MEANDER_KERNEL bool find(const Vec3& point, Vec3& offset) {
    offset = {};
    for (count_ = 0; count_ < kMostSpheres;) {
      Sphere nearest{};
      const double needed = probe_ * (1 - 1e-6);
      if (tree_.clearanceAt(point + offset, needed, nearest) >= needed) return true;
      spheres_[count_++] = {nearest.centre + offset, nearest.radius + probe_};
      bestSquared_ = probe_ * probe_;
      found_ = false;
      offerCandidates();
      if (!found_) return false;
      offset = best_;
    }
    return false;
  }

 private:
  static constexpr int kMostSpheres = 12;

  MEANDER_KERNEL void offer(const Vec3& place) {
    if (!(dot(place, place) <= bestSquared_)) return;
    for (int k = 0; k < count_; ++k) {
      if (norm(place - spheres_[k].centre) < spheres_[k].radius - 1e-7 * probe_) return;
    }
    best_ = place;
    bestSquared_ = dot(place, place);
    found_ = true;
  }

  /// A candidate that does not exist comes out as NaN, and is turned down.
  MEANDER_KERNEL void offerCandidates() {
    for (int i = 0; i < count_; ++i) {
      const Sphere& a = spheres_[i];
      offer(a.centre * (1 - a.radius / norm(a.centre)));
      for (int j = 0; j < i; ++j) {
        const double apart = norm(spheres_[j].centre - a.centre);
        const Vec3 axis = (spheres_[j].centre - a.centre) / apart;
        const double along =
            (apart * apart + a.radius * a.radius - spheres_[j].radius * spheres_[j].radius) / (2 * apart);
        const Vec3 middle = a.centre + axis * along;
        const double circle = std::sqrt(a.radius * a.radius - along * along);
        const Vec3 inward = axis * dot(middle, axis) - middle;
        offer(middle + inward * (circle / norm(inward)));
        if (dot(up_, up_) > 0) {
          offer(middle - inward * (circle / norm(inward)));
          continue;
        }
        for (int k = 0; k < j; ++k) {
          const Vec3 toThird = spheres_[k].centre - middle;
          const Vec3 inPlane = toThird - axis * dot(toThird, axis);
          const double width = norm(inPlane);
          const double towards =
              (circle * circle + dot(toThird, toThird) - spheres_[k].radius * spheres_[k].radius) / (2 * width);
          const Vec3 aside = cross(axis, inPlane) * (std::sqrt(circle * circle - towards * towards) / width);
          offer(middle + inPlane * (towards / width) + aside);
          offer(middle + inPlane * (towards / width) - aside);
        }
      }
    }
  }

  const SphereTreeView& tree_;
  double probe_;
  Vec3 up_;
  Sphere spheres_[kMostSpheres];  ///< Enlarged, and relative to the point.
  int count_ = 0;
  Vec3 best_{};
  double bestSquared_ = 0;
  bool found_ = false;
};

inline constexpr int kVolumeSamples = 100'000;

/// Their mean is the share of the cell that the probe covers but its centre cannot reach.
template <class Ex>
Buffer<Ex, PoreSample> sampleCoveredShell(Ex& ex, const SphereTreeView& tree, const Grid& grid, const PoreFinder& pores,
                                          double probe) {
  if (probe == 0) return {};
  Buffer<Ex, PoreSample> samples(ex, kVolumeSamples);
  PoreSample* sample = samples.data();
  const bool flat = isSection(grid);
  const Vec3 up = flat ? grid.cell.normal(2) : Vec3{};
  ex.forEach(
      kVolumeSamples, MEANDER_LAMBDA(int k) {
        Vec3 fractions = evenlySpread(k);
        if (flat) fractions.z = 0.5;
        const Vec3 point = grid.cell.toCartesian(fractions);
        Vec3 offset{};
        const bool isCovered = !pores.isSurelyBelow(point, -1e-3 * probe) &&
                               NearestOpenPlace(tree, probe, up).find(point, offset) && offset != Vec3{};
        const int row = isCovered ? pores.rowFacing(point + offset, static_cast<float>(probe)) : -1;
        sample[k] = {row, 1};
      });
  return samples;
}

/// The share of an image that spheres of at least the probe's radius cover from the connected voxels of a circuit.
template <class Ex>
double coveredShareOfImage(Ex& ex, const Grid& grid, const VoxelGraph& circuit, const VoxelSetView& image,
                           double probe) {
  const Buffer<Ex, float> radii(ex, circuit.set.shape.size());
  float* radius = radii.data();
  const auto size = static_cast<float>(probe);
  forEachVoxel(
      ex, circuit.set.shape, MEANDER_LAMBDA(VoxelIndex voxel) {
        const bool holdsProbe = circuit.set.contains(voxel) && circuit.links[circuit.set.rowOf(voxel)] != kFloating;
        radius[voxel] = holdsProbe ? size : image.contains(voxel) ? 0 : -size;
      });
  const Buffer<Ex, float> diameters = samplePoreSizes(ex, grid, radius, probe, probe, kVolumeSamples);
  const float* diameter = diameters.data();
  const auto addCovered = MEANDER_LAMBDA(int k, Count& part) { part.value += diameter[k] > 0 ? 1 : 0; };
  return static_cast<double>(ex.template reduce<Count>(kVolumeSamples, addCovered).value) / kVolumeSamples;
}

}  // namespace meander::kernels
