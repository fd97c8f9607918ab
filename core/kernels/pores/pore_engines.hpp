#pragma once

#include <stdexcept>

#include "core/kernels/pores/diameters.hpp"
#include "core/kernels/pores/geodesic.hpp"
#include "core/kernels/pores/image_area.hpp"
#include "core/kernels/pores/pore_fields.hpp"
#include "core/kernels/pores/pore_sizes.hpp"
#include "core/kernels/pores/sphere_area.hpp"

/// What a back end's PoreGrid, PoreNetwork and PoreProblem hold. Results are written to host memory.
namespace meander::kernels {

template <class Ex>
struct PoreGridEngine {
  Ex ex;
  Stencil stencil;
  Solid<Ex> solid;
  NeckFinder<Ex> necks;

  PoreGridEngine(Ex executor, const SolidInput& input)
      : ex(std::move(executor)), stencil(isotropicStencil(input.grid)), solid(ex, input), necks(ex, solid) {}
  PoreGridEngine(const PoreGridEngine&) = delete;
  PoreGridEngine& operator=(const PoreGridEngine&) = delete;

  void readClearances(float* values) { download(ex, solid.clearances(), values); }
  double largestCavityDiameter() { return 2 * largestCavityRadius(solid); }
  double poreLimitingDiameter(Case which) { return 2 * necks.limitingRadius(which); }
};

template <class Ex>
struct PoreNetworkEngine {
  std::shared_ptr<PoreGridEngine<Ex>> grid;
  double probe;
  VoxelSet<Ex> open;
  Buffer<Ex, LinkMask> links;
  Pieces<Ex> pieces;
  PoreSummary summary;

  PoreNetworkEngine(std::shared_ptr<PoreGridEngine<Ex>> source, double probeRadius)
      : grid(std::move(source)), probe(probeRadius), open(grid->solid.openTo(probe)) {
    if (open.view().rows >= kMaxAtoms)
      throw LimitError("more than the 1,073 million voxels that the solver takes are open");
    links = linkVoxels(grid->ex, open.view(), grid->stencil);
    pieces = findPieces(grid->ex, graph());
    summary = summarisePores(pieces);
  }

  VoxelGraph graph() const { return {open.view(), grid->stencil, links.data()}; }

  void readOpen(std::uint8_t* values) {
    const VoxelSetView set = open.view();
    const Buffer<Ex, std::uint8_t> flags(grid->ex, set.shape.size());
    std::uint8_t* flag = flags.data();
    grid->ex.forEach(set.shape.size(), MEANDER_LAMBDA(int voxel) { flag[voxel] = set.contains(voxel) ? 1 : 0; });
    download(grid->ex, flags, values);
  }

  void readPoreSizes(int samples, float* diameters) {
    Solid<Ex>& solid = grid->solid;
    const double greatest = solid.greatestClearance();
    if (std::isfinite(greatest)) {
      download(grid->ex, samplePoreSizes(grid->ex, solid.grid(), solid.clearances().data(), greatest, probe, samples),
               diameters);
    } else {
      std::fill_n(diameters, samples, static_cast<float>(greatest));
    }
  }
};

template <class Ex>
class PoreProblemEngine {
 public:
  PoreProblemEngine(std::shared_ptr<PoreNetworkEngine<Ex>> network, Case which)
      : network_(std::move(network)),
        ex_(network_->grid->ex),
        circuit_(posePores(ex_, network_->graph(), network_->pieces, which)) {}

  Ex& executor() const { return ex_; }
  const Grid& grid() const { return network_->grid->solid.grid(); }
  std::int64_t connectedVoxels() const { return circuit_.connectedVoxels; }

  SolverState advance(int iterations) {
    requirePath();
    if (state_.finished) return state_;
    if (!solver_) solver_.emplace(ex_, circuit_.equations);
    for (int k = 0; k < iterations && !solver_->state().finished; ++k) solver_->step();
    state_ = solver_->state();
    if (state_.finished) solver_.reset();
    return state_;
  }

  Measures measure() {
    requirePath();
    return measurePoreFlow(ex_, circuit_.equations, grid());
  }

  double meanGeodesic() {
    requirePath();
    const PoreMatrix& view = circuit_.equations.view;
    return view.periodic ? kNoValue : meanDistanceToOutlet(ex_, view.graph.set, grid(), view.axis);
  }

  double surfaceArea() {
    requirePath();
    Solid<Ex>& solid = network_->grid->solid;
    if (solid.spheres() == nullptr) return imageWallArea(ex_, circuit_.equations, grid());
    return sphereWallArea(ex_, circuit_.equations, grid(), *solid.spheres(), solid.clearances().data(),
                          network_->probe);
  }

  void read(Field field, float* values) { download(ex_, valuesOf(field, componentCount(field)), values); }
  Buffer<Ex, float> snapshot(Field field) { return valuesOf(field, 1); }

 private:
  void requirePath() const {
    if (connectedVoxels() == 0) throw std::invalid_argument("there is no path to solve for");
  }

  Buffer<Ex, float> valuesOf(Field field, int components) {
    const PoreMatrix& view = circuit_.equations.view;
    if (field == Field::Distance && !view.periodic) return distancesFromInlet(ex_, view.graph.set, grid(), view.axis);
    return poreFieldValues(ex_, circuit_.equations, grid(), field, components);
  }

  std::shared_ptr<PoreNetworkEngine<Ex>> network_;
  Ex& ex_;
  PoreCircuit<Ex> circuit_;
  std::optional<ConjugateGradients<Ex, PoreEquations>> solver_;
  SolverState state_;
};

}  // namespace meander::kernels
