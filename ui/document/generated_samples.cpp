#include "ui/document/generated_samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numbers>
#include <random>
#include <vector>

#include "core/model/vec3.hpp"

namespace meander {
namespace {

constexpr double kGoldEdge = 4.078;  // Of FCC gold's cubic cell, in Å.
constexpr int kSpongeCells = 24;
constexpr double kFullTurn = 2 * std::numbers::pi;

/// The standard fixes the engine's numbers, but not those of its distributions.
class Dice {
 public:
  explicit Dice(unsigned seed) : engine_(seed) {}

  double uniform() { return static_cast<double>(engine_()) * 0x1p-32; }
  double normal() {
    const double radius = std::sqrt(-2 * std::log(1 - uniform()));
    return radius * std::cos(kFullTurn * uniform());
  }

 private:
  std::mt19937 engine_;
};

struct DumpLayout {
  Vec3 edges;
  std::string_view boundaries = "pp pp pp";
  std::string_view units;
  std::string_view column;  ///< One more column, which holds `value` for every atom.
  std::string_view value;
};

/// The rows are out of order, as a parallel run leaves them.
std::string dumpOf(const DumpLayout& layout, const std::vector<Vec3>& positions) {
  constexpr std::size_t kStride = 7919;  // A prime that divides no sample's count.
  std::string text = layout.units.empty() ? "" : fmt::format("ITEM: UNITS\n{}\n", layout.units);
  text += fmt::format("ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n{}\nITEM: BOX BOUNDS {}\n", positions.size(),
                      layout.boundaries);
  for (int axis = 0; axis < 3; ++axis) text += fmt::format("0.000 {:.3f}\n", layout.edges[axis]);
  text += fmt::format("ITEM: ATOMS id type x y z{}\n", layout.column);
  for (std::size_t row = 1; row <= positions.size(); ++row) {
    const std::size_t atom = row * kStride % positions.size();
    const Vec3& at = positions[atom];
    text += fmt::format("{} 1 {:.4f} {:.4f} {:.4f}{}\n", atom + 1, at.x, at.y, at.z, layout.value);
  }
  return text;
}

DumpLayout goldLayout(int cells) {
  return {.edges = Vec3{1, 1, 1} * (cells * kGoldEdge), .units = "metal", .column = " element", .value = " Au"};
}

/// With no atom on a face.
std::vector<Vec3> goldSites(int cells) {
  constexpr std::array<Vec3, 4> kBasis{{{1, 1, 1}, {3, 3, 1}, {3, 1, 3}, {1, 3, 3}}};
  std::vector<Vec3> sites;
  for (int cell = 0; cell < cells * cells * cells; ++cell) {
    const Vec3 corner = tripleCast<double>(Shift{cell % cells, cell / cells % cells, cell / cells / cells});
    for (const Vec3& quarters : kBasis) sites.push_back((corner + quarters / 4) * kGoldEdge);
  }
  return sites;
}

/// Random waves of like length that fit the cell. Their low ground resembles a dealloyed metal.
std::vector<double> spinodalLevels(const std::vector<Vec3>& sites, double edge, Dice& dice) {
  std::vector<double> levels(sites.size());
  // Of each pair of opposite wave vectors from (-2, -2, -2) to (2, 2, 2), the later one.
  for (int index = 63; index < 125; ++index) {
    const Vec3 wave = tripleCast<double>(Shift{index / 25 - 2, index / 5 % 5 - 2, index % 5 - 2});
    if (dot(wave, wave) < 3 || dot(wave, wave) > 6) continue;
    const double amplitude = dice.uniform();
    const double phase = dice.uniform();
    for (std::size_t site = 0; site < sites.size(); ++site) {
      levels[site] += amplitude * std::cos(kFullTurn * (dot(wave, sites[site]) / edge + phase));
    }
  }
  return levels;
}

/// Moves each overlapping pair of unit spheres a little apart.
void pushApart(std::vector<Vec3>& centres, double edge) {
  const auto nearest = [edge](double d) { return d > edge / 2 ? d - edge : d < -edge / 2 ? d + edge : d; };
  for (std::size_t i = 0; i < centres.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const double dx = nearest(centres[i].x - centres[j].x);
      if (std::abs(dx) >= 2) continue;
      const Vec3 apart{dx, nearest(centres[i].y - centres[j].y), nearest(centres[i].z - centres[j].z)};
      const double distance = norm(apart);
      if (distance >= 2) continue;
      const Vec3 push = apart * (0.25 * (2 - distance) / distance);
      centres[i] += push;
      centres[j] += -push;
    }
  }
  for (Vec3& centre : centres) {
    for (int axis = 0; axis < 3; ++axis) centre[axis] -= edge * std::floor(centre[axis] / edge);
  }
}

}  // namespace

std::string nanoporousGoldDump() {
  constexpr double kJitter = 0.08;  // In Å: about room temperature.
  Dice dice(20);
  const DumpLayout layout = goldLayout(kSpongeCells);
  const std::vector<Vec3> sites = goldSites(kSpongeCells);
  const std::vector<double> levels = spinodalLevels(sites, layout.edges.x, dice);
  std::vector<double> ranked = levels;
  const auto third = ranked.begin() + std::ssize(ranked) / 3;
  std::ranges::nth_element(ranked, third);
  std::vector<Vec3> atoms;
  for (std::size_t site = 0; site < sites.size(); ++site) {
    if (levels[site] >= *third) continue;
    atoms.push_back(sites[site] + Vec3{dice.normal(), dice.normal(), dice.normal()} * kJitter);
  }
  return dumpOf(layout, atoms);
}

std::string perfectCrystalDump() { return dumpOf(goldLayout(kSpongeCells / 3), goldSites(kSpongeCells / 3)); }

std::string thresholdNetworkDump() {
  constexpr int kSide = 40;
  constexpr double kThreshold = 0.593;
  Dice dice(83);
  std::vector<Vec3> atoms;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      if (dice.uniform() < kThreshold) atoms.push_back({x + 0.5, y + 0.5, 0.5});
    }
  }
  return dumpOf({.edges = {kSide, kSide, 1}, .boundaries = "ff pp ff"}, atoms);
}

std::string spherePackingDump() {
  constexpr double kEdge = 9;
  constexpr int kSpheres = 116;  // Two thirds of the volume: just beyond jamming.
  Dice dice(1);
  std::vector<Vec3> centres(kSpheres);
  for (Vec3& centre : centres) centre = Vec3{dice.uniform(), dice.uniform(), dice.uniform()} * kEdge;
  for (int round = 0; round < 300; ++round) pushApart(centres, kEdge);
  return dumpOf({.edges = {kEdge, kEdge, kEdge}, .column = " radius", .value = " 1"}, centres);
}

}  // namespace meander
