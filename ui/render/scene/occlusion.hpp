#pragma once

#include <array>
#include <future>

#include "ui/render/scene/appearance.hpp"

namespace meander::render {

/// How the light of an even sky reaches each voxel of a grid around the atoms. Each atom takes the value at its centre.
struct Occlusion {
  Vec3 origin{};  ///< The grid's low corner, in scene units.
  double voxel = 1;
  Triple<int> size{1, 1, 1};
  /// With x fastest: the mean direction that light comes from, mapped from ±1, then the share of the sky that is seen.
  std::vector<std::array<std::uint8_t, 4>> light;

  /// An atom that sees a smaller share of the sky lies some layers deep.
  static constexpr double kBuriedSky = 0.015;

  /// Interpolated, as the shaders have it.
  double skyAt(const Vec3& place) const;
};

/// The pores cast the shadows if there are any, else the atoms. Throws Cancelled.
std::shared_ptr<const Occlusion> computeOcclusion(const Geometry& geometry, const PoreShape* pores,
                                                  const Selection& selection, const Progress& progress = {});

/// Keeps the occlusion in step with what a scene shows. A large sample's is computed in the background.
class OcclusionTracker {
 public:
  OcclusionTracker() = default;
  OcclusionTracker(const OcclusionTracker&) = delete;
  OcclusionTracker& operator=(const OcclusionTracker&) = delete;
  ~OcclusionTracker() { stop_.request_stop(); }

  /// Unless told to `wait`, it may leave `current` stale; then call again once `ready`.
  void update(const Scene& scene, bool wait);
  /// Null where there is nothing to shade.
  const std::shared_ptr<const Occlusion>& current() const { return current_; }
  bool stale() const { return stale_; }
  bool ready() const;

 private:
  void abandonJob();
  /// With all shown, in one cell.
  std::shared_ptr<const Occlusion> whole() const;

  std::shared_ptr<const Geometry> geometry_;
  std::shared_ptr<const PoreShape> pores_;
  std::shared_ptr<const Occlusion> current_;
  Selection selection_;
  bool stale_ = false;
  Selection jobSelection_;
  std::stop_source stop_;
  std::future<std::shared_ptr<const Occlusion>> job_;
};

}  // namespace meander::render
