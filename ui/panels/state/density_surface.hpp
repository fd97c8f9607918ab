#pragma once

#include "ui/document/results.hpp"
#include "ui/render/scene/pore_shape.hpp"

/// A density is drawn as the region above one level. The level's depth is ln(ρ_max / ρ): a free energy, in kT.
namespace meander {

/// The depth within which that share of the atoms lies. `pores` must be a density.
double depthHolding(double share, const PoreData& pores);

inline double usualDepth(const PoreData& pores) { return depthHolding(0.9, pores); }

/// It belongs on a worker thread. Throws Cancelled.
std::shared_ptr<const render::PoreShape> densitySurface(const PoreData& pores, std::optional<double> depth,
                                                        const render::Geometry& geometry, const Progress& progress);

}  // namespace meander
