#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "core/model/site_grid.hpp"
#include "ui/document/generated_samples.hpp"

namespace meander {
namespace {

constexpr double kRodBoxEdge = 60;
constexpr int kRods = 260;
constexpr int kBeadsInRod = 30;

/// Beads 1 apart, from anywhere in any direction.
std::vector<Vec3> randomRod(std::mt19937& engine) {
  const auto inUnitCube = [&engine] {
    Vec3 point{};
    for (int axis = 0; axis < 3; ++axis) point[axis] = static_cast<double>(engine()) * 0x1p-32;
    return point;
  };
  Vec3 direction{};
  while (norm(direction) > 1 || norm(direction) < 0.1) direction = inUnitCube() * 2 - Vec3{1, 1, 1};
  const Vec3 start = inUnitCube() * kRodBoxEdge;
  std::vector<Vec3> beads(kBeadsInRod);
  for (int k = 0; k < kBeadsInRod; ++k) beads[k] = start + direction * (k / norm(direction));
  return beads;
}

}  // namespace

std::string rodCompositeData() {
  const Cell cell{.vectors = {{kRodBoxEdge, 0, 0}, {0, kRodBoxEdge, 0}, {0, 0, kRodBoxEdge}},
                  .periodic = {true, true, true}};
  SiteGrid placed(cell, 1, std::size_t{kRods} * kBeadsInRod);
  const auto overlaps = [&placed](const Vec3& bead) {
    return placed.find(bead, [](std::int32_t, double) { return true; }).has_value();
  };
  std::mt19937 engine(1);
  std::string atoms;
  std::string bonds;
  for (int rod = 0; rod < kRods;) {
    const std::vector<Vec3> beads = randomRod(engine);
    if (std::ranges::any_of(beads, overlaps)) continue;
    ++rod;
    for (const Vec3& bead : beads) {
      const int id = placed.add(bead) + 1;
      const auto wrapped = [](double x) { return x - kRodBoxEdge * std::floor(x / kRodBoxEdge); };
      atoms +=
          fmt::format("{} {} 1 {:.4f} {:.4f} {:.4f}\n", id, rod, wrapped(bead.x), wrapped(bead.y), wrapped(bead.z));
      if (&bead != &beads.front()) bonds += fmt::format("{} 1 {} {}\n", id - rod, id - 1, id);
    }
  }
  return fmt::format(
      "LAMMPS data file of rods in a matrix, units = nano\n\n{0} atoms\n1 atom types\n{1} bonds\n1 bond types\n\n"
      "0 {2} xlo xhi\n0 {2} ylo yhi\n0 {2} zlo zhi\n\nAtoms # molecular\n\n{3}\nBonds\n\n{4}",
      kRods * kBeadsInRod, kRods * (kBeadsInRod - 1), kRodBoxEdge, atoms, bonds);
}

}  // namespace meander
