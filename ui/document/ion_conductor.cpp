#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

#include "core/model/vec3.hpp"
#include "ui/document/generated_samples.hpp"

namespace meander {
namespace {

/// Of the cubic cell, in Å. The sample is two cells wide.
constexpr double kConductorCell = 10;
constexpr std::array<Vec3, 4> kFaceCentres{{{0, 0, 0}, {0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}}};
constexpr double kCageRadius = 2.1;

/// From the nearest cage's centre. The centres form an FCC lattice through (¼, ¼, ¼).
Vec3 fromCageCentre(const Vec3& position) {
  Vec3 nearest{kConductorCell, 0, 0};
  for (const Vec3& site : kFaceCentres) {
    Vec3 apart = position / kConductorCell - site - Vec3{0.25, 0.25, 0.25};
    for (int k = 0; k < 3; ++k) apart[k] = (apart[k] - std::round(apart[k])) * kConductorCell;
    if (dot(apart, apart) < dot(nearest, nearest)) nearest = apart;
  }
  return nearest;
}

/// exp(−U / kT): a shell around each centre with twelve sites on it, and a neck from each site to the next cage.
double lithiumWeight(const Vec3& position) {
  const Vec3 offset = fromCageCentre(position);
  const double radius = norm(offset);
  const double least = std::min({std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)});
  const double along110 = (std::abs(offset.x) + std::abs(offset.y) + std::abs(offset.z) - least) / std::sqrt(2.0);
  const double squaredAside = radius * radius - along110 * along110;
  const auto gaussian = [](double squared, double width) { return std::exp(-squared / (2 * width * width)); };
  const double shell = gaussian((radius - kCageRadius) * (radius - kCageRadius), 0.25);
  return shell * (0.03 + gaussian(squaredAside, 0.5)) +
         (radius > kCageRadius ? 0.12 * gaussian(squaredAside, 0.35) : 0);
}

struct HostAtom {
  std::string_view element;
  Vec3 site;
};

/// Argyrodite's frame: PS₄ tetrahedra, sulphur at the cages' centres, and chlorine. With six lithium ions in each cage.
void fillConductor(std::vector<HostAtom>& host, std::vector<Vec3>& lithium) {
  for (int corner = 0; corner < 8; ++corner) {
    for (const Vec3& face : kFaceCentres) {
      const Vec3 site = (face + tripleCast<double>(Shift{corner & 1, corner >> 1 & 1, corner >> 2})) * kConductorCell;
      const Vec3 phosphorus = site + Vec3{1, 1, 1} * (kConductorCell / 2);
      const Vec3 cage = site + Vec3{1, 1, 1} * (kConductorCell / 4);
      host.insert(host.end(), {{"Cl", site}, {"P", phosphorus}, {"S", cage}});
      for (const Vec3& arm : {Vec3{1, 1, 1}, Vec3{1, -1, -1}, Vec3{-1, 1, -1}, Vec3{-1, -1, 1}})
        host.push_back({"S", phosphorus + arm * 1.18});
      for (const Vec3& way : {Vec3{1, 1, 0}, Vec3{1, 0, -1}, Vec3{0, 1, 1}}) {
        for (const double side : {-1, 1}) lithium.push_back(cage + way * (side * kCageRadius / std::sqrt(2.0)));
      }
    }
  }
}

}  // namespace

std::string ionConductorDump() {
  constexpr int kFrames = 600;
  constexpr int kTrialsPerFrame = 24;
  constexpr double kEdge = 2 * kConductorCell;
  std::mt19937 engine(2);
  const auto uniform = [&engine] { return static_cast<double>(engine()) * 0x1p-32; };
  const auto jitter = [&](double reach) {
    return (Vec3{uniform(), uniform(), uniform()} - Vec3{0.5, 0.5, 0.5}) * (2 * reach);
  };
  std::vector<HostAtom> host;
  std::vector<Vec3> lithium;
  fillConductor(host, lithium);

  std::string text = "ITEM: UNITS\nmetal\n";
  for (int frame = 0; frame < kFrames; ++frame) {
    text += fmt::format(
        "ITEM: TIME\n{0}\nITEM: TIMESTEP\n{1}\nITEM: NUMBER OF ATOMS\n{2}\nITEM: BOX BOUNDS pp pp pp\n0 {3}\n0 {3}\n0 "
        "{3}\n"
        "ITEM: ATOMS id element x y z\n",
        frame, 1000 * frame, host.size() + lithium.size(), kEdge);
    int id = 0;
    const auto write = [&](std::string_view element, Vec3 at) {
      for (int k = 0; k < 3; ++k) at[k] -= kEdge * std::floor(at[k] / kEdge);
      fmt::format_to(std::back_inserter(text), "{} {} {:.2f} {:.2f} {:.2f}\n", ++id, element, at.x, at.y, at.z);
    };
    // Metropolis steps. The ions do not feel one another.
    for (Vec3& ion : lithium) {
      double weight = lithiumWeight(ion);
      for (int trial = 0; trial < kTrialsPerFrame; ++trial) {
        const Vec3 next = ion + jitter(0.7);
        const double nextWeight = lithiumWeight(next);
        if (uniform() * weight >= nextWeight) continue;
        ion = next;
        weight = nextWeight;
      }
      write("Li", ion);
    }
    for (const HostAtom& atom : host) write(atom.element, atom.site + jitter(0.15));
  }
  return text;
}

}  // namespace meander
