#include "ui/document/teaching_samples.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numbers>
#include <random>
#include <utility>
#include <vector>

#include "core/model/vec3.hpp"

namespace meander {
namespace {

struct NamedAtom {
  const char* name;
  Vec3 place;
};

/// One frame of a sheet that is periodic along x and y.
std::string sheetFrame(const Vec3& edges, const std::vector<NamedAtom>& atoms) {
  std::string text =
      fmt::format("{}\nLattice=\"{:.4f} 0 0 0 {:.4f} 0 0 0 {:.4f}\" ", atoms.size(), edges.x, edges.y, edges.z);
  text += "Properties=species:S:1:pos:R:3 pbc=\"T T F\"\n";
  for (const auto& [name, place] : atoms)
    text += fmt::format("{} {:.4f} {:.4f} {:.4f}\n", name, place.x, place.y, edges.z / 2);
  return text;
}

/// Lengths are in Å.
class GrapheneSheet {
 public:
  static constexpr double kBond = 1.42;

  GrapheneSheet(int columns, int rows) : edges{columns * std::numbers::sqrt3 * kBond, rows * 3 * kBond, kBond} {
    constexpr std::array<std::array<double, 2>, 4> kBasis{{{0.25, 1}, {0.25, 5}, {0.75, 7}, {0.75, 11}}};
    for (int row = 0; row < rows; ++row) {
      for (int column = 0; column < columns; ++column) {
        for (const auto& [across, twelfths] : kBasis)
          sites_.push_back({(column + across) * edges.x / columns, (row + twelfths / 12) * edges.y / rows, 0});
      }
    }
    filled_.assign(sites_.size(), true);
    neighbours_.resize(sites_.size());
    for (std::size_t site = 0; site < sites_.size(); ++site) {
      for (std::size_t other = 0; other < sites_.size(); ++other) {
        if (other != site && norm(apart(sites_[site], sites_[other])) < 1.1 * kBond) neighbours_[site].push_back(other);
      }
    }
  }

  /// An ellipse with these half axes.
  void cutHole(const Vec3& centre, double alongX, double alongY) {
    for (std::size_t site = 0; site < sites_.size(); ++site) {
      const Vec3 way = apart(centre, sites_[site]);
      if (std::hypot(way.x / alongX, way.y / alongY) < 1) filled_[site] = false;
    }
  }

  /// Drops carbons with fewer than two neighbours, and fills the sites where two hydrogens would collide.
  void smoothEdges() {
    for (const bool fills : {false, true}) {
      for (bool changed = true; std::exchange(changed, false);) {
        for (std::size_t site = 0; site < sites_.size(); ++site) {
          const auto carbons = std::ranges::count_if(neighbours_[site], [this](auto other) { return filled_[other]; });
          if (filled_[site] == fills || (carbons >= 2) != fills) continue;
          filled_[site] = fills;
          changed = true;
        }
      }
    }
  }

  /// With a hydrogen in place of each missing neighbour.
  std::vector<NamedAtom> atoms() const {
    constexpr double kToHydrogen = 1.09;
    std::vector<NamedAtom> all;
    for (std::size_t site = 0; site < sites_.size(); ++site) {
      if (!filled_[site]) continue;
      all.push_back({"C", sites_[site]});
      for (const std::size_t other : neighbours_[site]) {
        if (!filled_[other])
          all.push_back({"H", sites_[site] + apart(sites_[site], sites_[other]) * (kToHydrogen / kBond)});
      }
    }
    return all;
  }

  const Vec3 edges;

 private:
  /// To the nearest image.
  Vec3 apart(const Vec3& from, const Vec3& to) const {
    return {std::remainder(to.x - from.x, edges.x), std::remainder(to.y - from.y, edges.y), 0};
  }

  std::vector<Vec3> sites_;
  std::vector<bool> filled_;
  std::vector<std::vector<std::size_t>> neighbours_;
};

}  // namespace

std::string holeyGrapheneXyz() {
  struct Hole {
    Vec3 centre;
    double alongX;
    double alongY;
  };
  constexpr std::array<Hole, 3> kHoles{{{{9, 10, 0}, 7.5, 4.6}, {{27, 14, 0}, 5, 5.5}, {{15, 25, 0}, 8.5, 4.6}}};
  GrapheneSheet sheet(14, 8);
  for (const Hole& hole : kHoles) sheet.cutHole(hole.centre, hole.alongX, hole.alongY);
  sheet.smoothEdges();
  std::vector<NamedAtom> atoms = sheet.atoms();
  for (const Hole& hole : kHoles) {
    // O–H is 0.96 Å, and H–O–H 104.5°.
    atoms.push_back({"O", hole.centre});
    for (const double side : {-1, 1}) atoms.push_back({"H", hole.centre + Vec3{side * 0.759, 0.588, 0}});
  }
  return sheetFrame(sheet.edges, atoms);
}

std::string hoppingAtomsXyz() {
  constexpr int kSide = 20;
  constexpr int kSites = kSide * kSide;
  constexpr double kSpacing = 2.5;
  constexpr int kFrames = 100;
  constexpr int kAttemptsPerFrame = 150;
  constexpr std::array<std::array<int, 2>, 4> kHops{{{1, 0}, {kSide - 1, 0}, {0, 1}, {0, kSide - 1}}};
  std::mt19937 dice(5);
  std::array<bool, kSites> taken{};
  std::vector<int> siteOf;
  while (siteOf.size() < kSites * 3 / 4) {
    const auto site = static_cast<int>(dice() % kSites);
    if (!std::exchange(taken[site], true)) siteOf.push_back(site);
  }

  std::string text;
  for (int frame = 0; frame < kFrames; ++frame) {
    std::vector<NamedAtom> atoms;
    atoms.reserve(siteOf.size());
    for (const int site : siteOf) {
      const int row = site / kSide;
      atoms.push_back({"Cu", Vec3{site % kSide + 0.5, row + 0.5, 0} * kSpacing});
    }
    text += sheetFrame(Vec3{kSide, kSide, 1} * kSpacing, atoms);
    for (int attempt = 0; attempt < kAttemptsPerFrame; ++attempt) {
      int& site = siteOf[dice() % siteOf.size()];
      const auto [right, up] = kHops[dice() % kHops.size()];
      const int next = (site + right) % kSide + (site / kSide + up) % kSide * kSide;
      if (taken[next]) continue;
      std::swap(taken[site], taken[next]);
      site = next;
    }
  }
  return text;
}

}  // namespace meander
