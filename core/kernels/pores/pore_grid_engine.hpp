#pragma once

#include "core/kernels/base/dispatch.hpp"
#include "core/kernels/operations.hpp"
#include "core/kernels/pores/image_diameters.hpp"
#include "core/kernels/pores/interfaces.hpp"
#include "core/kernels/pores/pore_sizes.hpp"
#include "core/kernels/pores/sphere_cavity.hpp"
#include "core/kernels/pores/sphere_necks.hpp"

namespace meander::kernels {

/// What is kept only while there is room, and else computed again when it is needed.
class Recomputable {
 public:
  virtual ~Recomputable() = default;
  virtual void drop() = 0;
};

/// A solid on a grid in an executor's memory: what a back end's PoreGrid holds.
template <class Ex>
struct PoreGridEngine {
  using Operations = op::OnPoreGrid;

  Ex ex;
  Solid<Ex> solid;
  ImageNecks<Ex> imageNecks;
  std::optional<SphereNecks<Ex>> sphereNecks;
  std::vector<std::weak_ptr<Recomputable>> solvedCases;  ///< Of an image, the oldest first.

  /// Takes what a Solid does.
  template <class... Input>
  explicit PoreGridEngine(Ex executor, const Input&... input)
      : ex(std::move(executor)), solid(ex, input...), imageNecks(ex, solid) {}
  PoreGridEngine(const PoreGridEngine&) = delete;
  PoreGridEngine& operator=(const PoreGridEngine&) = delete;

  Ex& executor() { return ex; }

  /// Drops an image's distances and solved cases until that much memory is free. An image that fits with one case thus
  /// fits with all.
  void makeRoom(double bytes) {
    constexpr double kTrifle = 1e7;   // Asking for the free memory takes time.
    constexpr double kMargin = 1.15;  // For the estimate's error.
    const auto hasRoom = [&] { return bytes <= kTrifle || kMargin * bytes <= static_cast<double>(ex.freeBytes()); };
    std::erase_if(solvedCases, [](const auto& solved) { return solved.expired(); });
    if (hasRoom()) return;
    solid.dropDistances();
    while (!solvedCases.empty() && !hasRoom()) {
      if (const auto solved = solvedCases.front().lock()) solved->drop();
      solvedCases.erase(solvedCases.begin());
    }
  }

  Buffer<Ex, float> run(const op::Clearances&) { return solid.clearancesPerVoxel(); }

  double run(const op::LargestCavityDiameter&) {
    const double greatest = solid.greatestClearance();
    if (solid.spheres() == nullptr || !std::isfinite(greatest)) return 2 * imageCavityRadius(solid);
    return 2 * sphereCavityRadius(ex, solid.spheres()->view, solid.grid(), solid.clearances().data(), greatest);
  }

  double run(const op::PoreLimitingDiameter& diameter) {
    requireKnown(diameter.which);
    const double greatest = solid.greatestClearance();
    if (solid.spheres() == nullptr || !std::isfinite(greatest)) return 2 * imageNecks.limitingRadius(diameter.which);
    if (!sphereNecks) sphereNecks.emplace(ex, *solid.spheres(), solid.grid(), solid.clearances().data(), greatest);
    return 2 * sphereNecks->limitingRadius(diameter.which);
  }

  Buffer<Ex, float> run(const op::PoreSizes& sizes) {
    require(isLength(sizes.probe), "the probe's radius must be 0 or more");
    require(sizes.samples >= 0, "the number of samples must be 0 or more");
    const double greatest = solid.greatestClearance();
    if (!std::isfinite(greatest)) return filled(ex, sizes.samples, static_cast<float>(greatest));
    const bool isImage = solid.spheres() == nullptr;
    const Buffer<Ex, float> spread = isImage ? solid.clearancesPerVoxel() : Buffer<Ex, float>();
    const float* clearances = isImage ? spread.data() : solid.clearances().data();
    return samplePoreSizes(ex, solid.grid(), clearances, greatest, sizes.probe, sizes.samples);
  }

  Buffer<Ex, Interface> run(const op::Interfaces&) {
    return upload<Ex, Interface>(ex, measureInterfaces(ex, solid.grid(), requiredLabels()));
  }

  double run(const op::TripleLineLength&) { return measureTripleLines(ex, solid.grid(), requiredLabels()); }

 private:
  const std::uint8_t* requiredLabels() const {
    require(solid.labelOf() != nullptr, "the solid has no labels");
    return solid.labelOf();
  }
};

}  // namespace meander::kernels
