#pragma once

#include <stdexcept>
#include <variant>

#include "core/kernels/pores/geodesic.hpp"
#include "core/kernels/pores/image_area.hpp"
#include "core/kernels/pores/image_diameters.hpp"
#include "core/kernels/pores/occupiable_volume.hpp"
#include "core/kernels/pores/pore_fields.hpp"
#include "core/kernels/pores/sphere_area.hpp"
#include "core/kernels/pores/sphere_cavity.hpp"
#include "core/kernels/pores/sphere_necks.hpp"

/// What a back end's PoreGrid, PoreNetwork and PoreProblem hold. Results are written to host memory.
namespace meander::kernels {

template <class Ex>
struct PoreGridEngine {
  Ex ex;
  Solid<Ex> solid;
  ImageNecks<Ex> imageNecks;
  std::optional<SphereNecks<Ex>> sphereNecks;

  PoreGridEngine(Ex executor, const SolidInput& input)
      : ex(std::move(executor)), solid(ex, input), imageNecks(ex, solid) {}
  PoreGridEngine(const PoreGridEngine&) = delete;
  PoreGridEngine& operator=(const PoreGridEngine&) = delete;

  void readClearances(float* values) { download(ex, solid.clearances(), values); }

  double largestCavityDiameter() {
    const double greatest = solid.greatestClearance();
    if (solid.spheres() == nullptr || !std::isfinite(greatest)) return 2 * imageCavityRadius(solid);
    return 2 * sphereCavityRadius(ex, solid.spheres()->view, solid.grid(), solid.clearances().data(), greatest);
  }

  double poreLimitingDiameter(Case which) {
    const double greatest = solid.greatestClearance();
    if (solid.spheres() == nullptr || !std::isfinite(greatest)) return 2 * imageNecks.limitingRadius(which);
    if (!sphereNecks) sphereNecks.emplace(ex, *solid.spheres(), solid.grid(), solid.clearances().data(), greatest);
    return 2 * sphereNecks->limitingRadius(which);
  }

  void readPoreSizes(double probe, int samples, float* diameters) {
    const double greatest = solid.greatestClearance();
    if (std::isfinite(greatest)) {
      download(ex, samplePoreSizes(ex, solid.grid(), solid.clearances().data(), greatest, probe, samples), diameters);
    } else {
      std::fill_n(diameters, samples, static_cast<float>(greatest));
    }
  }
};

struct HasShare {
  OpenShares shares;

  MEANDER_KERNEL bool operator()(int row, int direction) const { return shares(row, direction) > 0; }
};

struct AnyRow {
  MEANDER_KERNEL bool operator()(int) const { return true; }
};

template <class Ex>
struct PoreNetworkEngine {
  std::shared_ptr<PoreGridEngine<Ex>> grid;
  double probe;
  Stencil stencil;
  VoxelSet<Ex> open;
  Buffer<Ex, LinkMask> links;
  Pieces<Ex> pieces;
  PoreSummary summary;
  /// These are for spheres. The samples are drawn when first needed.
  Buffer<Ex, float> shareValues, volumes;
  std::optional<Buffer<Ex, PoreSample>> wallSamples, shellSamples;

  PoreNetworkEngine(std::shared_ptr<PoreGridEngine<Ex>> source, double probeRadius)
      : grid(std::move(source)), probe(probeRadius) {
    grid->solid.spheres() != nullptr ? openAmongSpheres() : openImage();
  }

  VoxelGraph graph() const { return {open.view(), stencil, links.data()}; }
  OpenShares shares() const { return {shareValues.data(), stencil.directions}; }
  PoreFinder finder() const {
    return {grid->solid.spheres()->view.lattice, open.view(), grid->solid.clearances().data()};
  }

  /// The voxels whose centre is open.
  void readOpen(std::uint8_t* values) {
    const VoxelSetView set = open.view();
    const float* clearance = grid->solid.spheres() != nullptr ? grid->solid.clearances().data() : nullptr;
    const auto least = static_cast<float>(probe);
    const Buffer<Ex, std::uint8_t> flags(grid->ex, set.shape.size());
    std::uint8_t* flag = flags.data();
    grid->ex.forEach(
        set.shape.size(), MEANDER_LAMBDA(int voxel) {
          flag[voxel] = set.contains(voxel) && (clearance == nullptr || clearance[voxel] >= least) ? 1 : 0;
        });
    download(grid->ex, flags, values);
  }

  void readOpenVolumes(float* values) {
    const VoxelSetView set = open.view();
    const float* ofRow = volumes.data();
    const Buffer<Ex, float> all(grid->ex, set.shape.size());
    float* share = all.data();
    grid->ex.forEach(
        set.shape.size(), MEANDER_LAMBDA(int voxel) {
          share[voxel] = 0;
          if (set.contains(voxel)) share[voxel] = ofRow != nullptr ? ofRow[set.rowOf(voxel)] : 1;
        });
    download(grid->ex, all, values);
  }

 private:
  void requireSolvable() const {
    if (open.view().rows >= kMaxAtomsInNetwork)
      throw LimitError("more than the 1,073 million voxels that the solver takes are open");
  }

  void openImage() {
    stencil = isotropicStencil(grid->solid.grid());
    open = grid->solid.openTo(probe);
    requireSolvable();
    links = linkVoxels(grid->ex, open.view(), stencil);
    pieces = findPieces(grid->ex, graph(), AlwaysOpen{});
    summary = summarisePores(pieces);
    summary.openVolume = static_cast<double>(summary.voxels);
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
    open = std::move(measured.set);
    shareValues = std::move(measured.shares);
    volumes = std::move(measured.volumes);
    requireSolvable();
    links = linkOpenFacets(ex, open.view(), stencil, HasShare{shares()});
    pieces = findPieces(ex, graph(), HasShare{shares()});
    summary = summarisePores(pieces);
    summary.openVolume = openVolume(ex, volumes, AnyRow{});
  }
};

/// A circuit with its solver, for one policy of links.
template <class Ex, class Shares>
struct PoreSolve {
  PoreCircuit<Ex, Shares> circuit;
  std::unique_ptr<ConjugateGradients<Ex, PoreEquations<Shares>>> solver;

  SolverState advance(Ex& ex, int iterations) {
    if (!solver) solver = std::make_unique<ConjugateGradients<Ex, PoreEquations<Shares>>>(ex, circuit.equations);
    for (int k = 0; k < iterations && !solver->state().finished; ++k) solver->step();
    const SolverState state = solver->state();
    if (state.finished) solver.reset();
    return state;
  }
};

template <class Ex>
class PoreProblemEngine {
 public:
  PoreProblemEngine(std::shared_ptr<PoreNetworkEngine<Ex>> network, Case which)
      : network_(std::move(network)), ex_(network_->grid->ex), solid_(network_->grid->solid), which_(which) {
    const VoxelGraph graph = network_->graph();
    if (solid_.spheres() == nullptr) {
      auto& solve = solve_.template emplace<0>();
      solve.circuit = posePores(ex_, graph, WholeLinks{}, network_->pieces, which);
      connectedVolume_ = static_cast<double>(solve.circuit.connectedVoxels);
    } else {
      solve_.template emplace<1>().circuit = posePores(ex_, graph, network_->shares(), network_->pieces, which);
      connectedVolume_ = openVolume(ex_, network_->volumes, isConnected());
    }
  }

  Ex& executor() const { return ex_; }
  const Grid& grid() const { return solid_.grid(); }
  double connectedVolume() const { return connectedVolume_; }

  SolverState advance(int iterations) {
    requirePath();
    if (!state_.finished) state_ = std::visit([&](auto& solve) { return solve.advance(ex_, iterations); }, solve_);
    return state_;
  }

  Measures measure() {
    requirePath();
    return std::visit([&](const auto& solve) { return measurePoreFlow(ex_, solve.circuit.equations, grid()); }, solve_);
  }

  double meanGeodesic() {
    requirePath();
    if (which_.boundary == Boundary::Periodic) return kNoValue;
    return meanDistanceToOutlet(ex_, distances().data(), circuit().set, grid(), which_.axis);
  }

  PoreExtent extent() {
    requirePath();
    const double probe = network_->probe;
    const double porosity = connectedVolume_ / static_cast<double>(grid().voxelCount());
    if (solid_.spheres() == nullptr) {
      const bool hasWalls = probe > 0 && std::isfinite(solid_.greatestClearance());
      return {imageWallArea(ex_, circuit(), grid()),
              hasWalls ? coveredShareOfImage(ex_, grid(), circuit(), solid_.clearances().data(), probe) : porosity};
    }
    const SphereTreeView& tree = solid_.spheres()->view;
    auto& walls = network_->wallSamples;
    auto& shell = network_->shellSamples;
    if (!walls) walls = sampleSphereWalls(ex_, tree, grid(), network_->finder(), probe);
    if (!shell) shell = sampleCoveredShell(ex_, tree, grid(), network_->finder(), probe);
    return {meanOfConnected(ex_, *walls, isConnected()) * tree.count * grid().voxelSize() * grid().voxelSize(),
            std::min(1.0, porosity + meanOfConnected(ex_, *shell, isConnected()))};
  }

  void read(Field field, float* values) { download(ex_, valuesOf(field, componentCount(field)), values); }
  Buffer<Ex, float> snapshot(Field field) { return valuesOf(field, 1); }

 private:
  void requirePath() const {
    if (connectedVolume_ == 0) throw std::invalid_argument("there is no path to solve for");
  }

  VoxelGraph circuit() const {
    return std::visit([](const auto& solve) { return solve.circuit.equations.view.graph; }, solve_);
  }
  IsConnected isConnected() const { return IsConnected{circuit().links}; }

  Buffer<Ex, float> distances() {
    if (solid_.spheres() == nullptr) return distancesFromInlet(ex_, circuit().set, grid(), which_.axis);
    return distancesAmongSpheres(ex_, circuit().set, grid(), which_.axis, solid_.clearances().data(), network_->probe);
  }

  Buffer<Ex, float> valuesOf(Field field, int components) {
    if (field == Field::Distance && which_.boundary == Boundary::Electrodes) return distances();
    return std::visit(
        [&](const auto& solve) { return poreFieldValues(ex_, solve.circuit.equations, grid(), field, components); },
        solve_);
  }

  std::shared_ptr<PoreNetworkEngine<Ex>> network_;
  Ex& ex_;
  Solid<Ex>& solid_;
  Case which_;
  std::variant<PoreSolve<Ex, WholeLinks>, PoreSolve<Ex, OpenShares>> solve_;
  double connectedVolume_ = 0;
  SolverState state_;
};

}  // namespace meander::kernels
