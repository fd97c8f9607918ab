#pragma once

#include <memory>
#include <random>
#include <vector>

#include "core/model/frame.hpp"

/// Small structures with known answers.
namespace meander::test {

enum class Crystal { Sc, Bcc, Fcc, Diamond };

Cell boxCell(const Vec3& edges, Triple<bool> periodic = {true, true, true});

/// Ids from 1, all of type "1". The table also holds a type "2".
Frame frameOf(const Cell& cell, std::vector<Vec3> positions);

/// Cubic cells of edge `a`, with no atom on a face.
Frame crystal(Crystal kind, Shift cells, double a);

/// Between the nearest and the second neighbours.
double nearestNeighbourCutoff(Crystal kind, double a);

/// Keeps the atoms for which keep(position) is true, and renumbers them.
template <class Keep>
Frame filtered(const Frame& frame, Keep keep) {
  std::vector<Vec3> kept;
  for (const Vec3& position : frame.positions) {
    if (keep(position)) kept.push_back(position);
  }
  return frameOf(*frame.cell, kept);
}

/// The same numbers with every standard library.
class Random {
 public:
  explicit Random(unsigned seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
  }
  bool chance(double probability) { return between(0, 1) < probability; }
  Vec3 inCube(double low, double high) { return {between(low, high), between(low, high), between(low, high)}; }

 private:
  std::mt19937_64 engine_;
};

/// Edges of about `size`, strongly tilted, away from the origin.
Cell skewedCell(Random& random, const Vec3& size, Triple<bool> periodic = {true, true, true});

/// Uniform in the cell.
Frame gas(Random& random, const Cell& cell, int atoms);

inline std::shared_ptr<const Frame> shared(Frame frame) { return std::make_shared<const Frame>(std::move(frame)); }

}  // namespace meander::test
