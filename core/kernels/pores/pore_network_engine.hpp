#pragma once

#include "core/kernels/pores/pore_grid_engine.hpp"
#include "core/kernels/pores/pore_samples.hpp"
#include "core/model/grid_memory.hpp"

namespace meander::kernels {

struct HasShare {
  OpenShares shares;

  MEANDER_KERNEL bool operator()(int row, int direction) const { return shares(row, direction) > 0; }
};

/// The voxels that are open to one probe, in an executor's memory: what a back end's PoreNetwork holds.
template <class Ex>
struct PoreNetworkEngine {
  using Operations = op::OnPoreNetwork;

  std::shared_ptr<PoreGridEngine<Ex>> grid;
  double probe;
  Stencil stencil;
  std::shared_ptr<const VoxelSet<Ex>> open;
  Buffer<Ex, LinkMask> links;  ///< Not kept for an image, whose solve needs the memory.
  Pieces<Ex> pieces;
  PoreSummary summary;
  std::optional<LabelTables<Ex>> labels;  ///< Where their conductivities differ.
  /// These are for spheres. The samples are drawn when first needed.
  Buffer<Ex, float> shareValues, volumes;
  std::optional<Buffer<Ex, PoreSample>> wallSamples, shellSamples;

  PoreNetworkEngine(std::shared_ptr<PoreGridEngine<Ex>> source, double probeRadius)
      : grid(std::move(source)), probe(probeRadius) {
    if (grid->solid.spheres() != nullptr) {
      openAmongSpheres();
    } else {
      openImage();
    }
  }

  Ex& executor() const { return grid->ex; }
  VoxelGraph graph() const { return {open->view(), stencil, links.data()}; }
  /// Calls use(graph, shares) with the policy for an image's links.
  template <class Use>
  auto withImageLinks(const Use& use) const {
    const Buffer<Ex, LinkMask> relinked = linkVoxels(grid->ex, open->view(), stencil);
    const VoxelGraph linked{open->view(), stencil, relinked.data()};
    return labels ? use(linked, labels->links) : use(linked, WholeLinks{});
  }
  /// What one case of an image takes while it is solved.
  double bytesOfCase() const {
    return bytesOfImageCase(open->rows, static_cast<double>(pieces.pieceOfRun.size()), labels.has_value(),
                            grid->solid.grid());
  }
  OpenShares shares() const { return {shareValues.data(), stencil.directions}; }
  PoreFinder finder() const {
    return {grid->solid.spheres()->view.lattice, open->view(), grid->solid.clearances().data()};
  }

  Buffer<Ex, std::uint8_t> run(const op::OpenCentres&) {
    const VoxelSetView set = open->view();
    const float* clearance = grid->solid.spheres() != nullptr ? grid->solid.clearances().data() : nullptr;
    const auto least = static_cast<float>(probe);
    Buffer<Ex, std::uint8_t> flags(grid->ex, set.shape.size());
    std::uint8_t* flag = flags.data();
    forEachVoxel(
        grid->ex, set.shape, MEANDER_LAMBDA(VoxelIndex voxel) {
          flag[voxel] = set.contains(voxel) && (clearance == nullptr || clearance[voxel] >= least) ? 1 : 0;
        });
    return flags;
  }

  Buffer<Ex, float> run(const op::OpenVolumes&) {
    const VoxelSetView set = open->view();
    const float* ofRow = volumes.data();
    Buffer<Ex, float> all(grid->ex, set.shape.size());
    float* share = all.data();
    forEachVoxel(
        grid->ex, set.shape, MEANDER_LAMBDA(VoxelIndex voxel) {
          share[voxel] = 0;
          if (set.contains(voxel)) share[voxel] = ofRow != nullptr ? ofRow[set.rowOf(voxel)] : 1;
        });
    return all;
  }

 private:
  void openImage() {
    Solid<Ex>& solid = grid->solid;
    stencil = isotropicStencil(solid.grid());
    for (double& conductance : stencil.conductances) conductance *= solid.conductivity();
    open = solid.openTo(probe);
    links = linkVoxels(grid->ex, open->view(), stencil);
    pieces = findPieces(grid->ex, graph(), AlwaysOpen{});
    summary = summarisePores(pieces);
    summary.openVolume = static_cast<double>(summary.voxels);
    links = {};
    if (solid.conductivities().empty()) return;
    labels = tabulateLabels(grid->ex, open->view(), solid.labelOf(), solid.conductivities());
  }

  void openAmongSpheres() {
    Ex& ex = grid->ex;
    Solid<Ex>& solid = grid->solid;
    const FacetStencil voronoi = voronoiFacets(solid.grid());
    stencil = voronoi.stencil;
    const auto facets = upload<Ex, Facet>(ex, voronoi.facets);
    const SpheresOnGrid spheres =
        placeOnGrid(solid.spheres()->view, solid.grid(), voronoi, facets.data(), solid.clearances().data());
    SharedVoxels<Ex> measured = measureOpenShares(ex, spheres, probe, solid.spheres()->meanRadius);
    open = std::make_shared<const VoxelSet<Ex>>(std::move(measured.set));
    shareValues = std::move(measured.shares);
    volumes = std::move(measured.volumes);
    links = linkOpenFacets(ex, open->view(), stencil, HasShare{shares()});
    pieces = findPieces(ex, graph(), HasShare{shares()});
    summary = summarisePores(pieces);
    summary.openVolume = openVolume(ex, volumes, AnyRow{});
  }
};

}  // namespace meander::kernels
