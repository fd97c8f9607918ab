#include "ui/panels/state/density_surface.hpp"

#include <algorithm>

namespace meander {

double depthHolding(double share, const PoreData& pores) {
  // The labels are rising levels of ρ / ⟨ρ⟩.
  const std::vector<Volume::Label>& levels = pores.solid->choices.volume->labels;
  double missing = share * static_cast<double>(pores.open.size());
  double greatest = 0;
  double level = 0;
  for (auto label = levels.rbegin(); label != levels.rend() && missing > 0; ++label) {
    if (!label->conducts) continue;
    level = label->conductivity;
    greatest = std::max(greatest, level);
    missing -= level * static_cast<double>(label->voxels);
  }
  return level > 0 ? std::log(greatest / level) : 0;
}

std::shared_ptr<const render::PoreShape> densitySurface(const PoreData& pores, std::optional<double> depth,
                                                        const render::Geometry& geometry, const Progress& progress) {
  const std::vector<float>& density = pores.density()->relative;
  const double usual = usualDepth(pores);
  const auto level = static_cast<float>(std::ranges::max(density) * std::exp(-depth.value_or(usual)));
  // ln ρ stands in for the distance to the surface. A shallow density changes by little from voxel to voxel.
  const auto length = static_cast<float>(pores.grid().voxelSize() * std::clamp(4 / (usual + 0.01), 1.0, 50.0));
  std::vector<std::uint8_t> inside(density.size());
  std::vector<float> distances(density.size());
  for (std::size_t voxel = 0; voxel < density.size(); ++voxel) {
    inside[voxel] = pores.open[voxel] != 0 && density[voxel] >= level ? 1 : 0;
    distances[voxel] = length * (density[voxel] > 0 ? std::log(density[voxel] / level) : -100);
  }
  return render::preparePoreShape(geometry, {pores.grid().counts, inside, distances}, progress);
}

}  // namespace meander
