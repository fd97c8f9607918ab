#pragma once

#include <variant>

#include "core/kernels/base/arguments.hpp"
#include "core/kernels/knudsen/image_smoothing.hpp"
#include "core/kernels/knudsen/sphere_walls.hpp"
#include "core/kernels/knudsen/walks.hpp"
#include "core/kernels/pores/solid.hpp"

namespace meander::kernels::knudsen {

/// A solved case, as its engine lends it for one operation.
template <class Ex>
struct WalkedCase {
  Ex& ex;
  Solid<Ex>& solid;
  double probe;
  Case which;
  ConnectedPores pores;

  double thickness() const { return solid.grid().cell.thickness(which.axis); }
};

/// The walkers of one case and their walls, in an executor's memory, from StartWalkers until EndWalk.
template <class Ex>
class WalkEngine {
 public:
  std::int64_t run(const WalkedCase<Ex>& in, const op::StartWalkers& start) {
    require(start.count > 0, "the number of walkers must be above 0");
    if (!walls_) {
      if (const auto* spheres = in.solid.spheres()) {
        walls_ = buildSphereWalls(in.ex, spheres->view, in.solid.grid(), in.solid.clearances().data(), in.probe,
                                  in.pores, in.which);
      } else {
        walls_ = buildImageWalls(in.ex, in.solid.grid(), in.pores, in.solid.mask(), in.which);
      }
    }
    walkers_ =
        withWalls([&](const auto& walls) { return placeWalkers(in.ex, walls, in.pores, in.thickness(), start); });
    return countUnplaced(in.ex, walkers_);
  }

  Buffer<Ex, op::WalkerReport> run(const WalkedCase<Ex>& in, const op::MoveWalkers& move) {
    require(move.count > 0 && static_cast<std::size_t>(move.count) <= walkers_.size(),
            "so many walkers have not started");
    require(isLength(move.time) && move.meanFreePath > 0, "the time or the mean free path is no length");
    return withWalls([&](const auto& walls) {
      moveWalkers(in.ex, walls, walkers_.data(), move);
      return reportWalkers(in.ex, walls.tiling, in.pores, in.thickness(), walkers_.data(), move.count);
    });
  }

  Buffer<Ex, op::Ray> run(const WalkedCase<Ex>& in, const op::CastRays& cast) {
    require(walkers_.size() > 0, "no walkers have started");
    require(isLength(cast.limit) && cast.count >= 0, "the rays' limit and number must be 0 or more");
    return withWalls([&](const auto& walls) { return castRays(in.ex, walls, walkers_, cast); });
  }

  Buffer<Ex, op::TracePoint> run(const WalkedCase<Ex>& in, const op::TraceWalkers& trace) {
    require(walkers_.size() > 0, "no walkers have started");
    require(trace.points > 0 && trace.meanFreePath > 0, "the points and the mean free path must be above 0");
    return withWalls([&](const auto& walls) { return traceWalkers(in.ex, walls, walkers_, trace); });
  }

  bool run(const WalkedCase<Ex>&, const op::EndWalk&) {
    walkers_ = {};
    walls_.reset();
    return true;
  }

 private:
  template <class Work>
  auto withWalls(const Work& work) const {
    return std::visit([&](const auto& store) { return work(store.view); }, *walls_);
  }

  std::optional<std::variant<SphereWallStore<Ex>, ImageWallStore<Ex>>> walls_;
  Buffer<Ex, Walker> walkers_;
};

}  // namespace meander::kernels::knudsen
