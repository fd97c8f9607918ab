#include "core/analysis/atoms/electrodes.hpp"

#include <algorithm>

#include "core/analysis/common/wording.hpp"
#include "core/kernels/base/wrapping.hpp"
#include "core/model/plural.hpp"

namespace meander {
namespace {

/// A wall at one potential is a mirror. An atom meets its image as it would another atom, and the wall lies halfway, so
/// it conducts twice as well. `depth` is the distance of the atom's centre from the wall.
double wallConductance(Weight weight, double radius, double depth) {
  if (weight == Weight::Uniform) return 2;
  if (weight == Weight::InverseLength) return 1 / depth;
  return 4 * std::sqrt(std::max(0.0, (radius - depth) * (radius + depth)));
}

std::vector<WallContacts> findWallContacts(const Structure& structure, int axis, const ElectrodeSettings& settings) {
  const BondChoice& bonds = structure.bonds();
  const Cell& cell = structure.cell();
  const Vec3 normal = cell.normal(axis);
  const double thickness = cell.thickness(axis);
  const std::vector<Vec3> positions = structure.positions();
  const std::vector<double> radii = bonds.hasSpheres() ? bonds.sphereRadii(structure.sample()) : std::vector<double>();
  const double usualReach = reachOfWalls(structure, settings);
  std::vector<WallContacts> contacts(positions.size());
  for (std::size_t node = 0; node < contacts.size(); ++node) {
    const double height = dot(positions[node] - cell.origin, normal);
    const double radius = radii.empty() ? 0 : radii[node];
    const double reach = radii.empty() ? usualReach : radius + bonds.gap;
    for (int side = 0; side < 2; ++side) {
      // A centre on or behind the wall counts as just before it, so that no conductance is infinite.
      const double depth = std::max(side == 0 ? height : thickness - height, 1e-6 * reach);
      if (depth > 0 && depth <= reach * (1 + kernels::kTie))
        contacts[node][side] = wallConductance(bonds.weight, radius, depth);
    }
  }
  return contacts;
}

/// A sphere that touches both walls belongs to a single layer, or to a 2D system.
bool isPackedBetween(const std::vector<WallContacts>& contacts) {
  const auto touches = [](int side) { return [side](const WallContacts& both) { return both[side] > 0; }; };
  return std::ranges::any_of(contacts, touches(0)) && std::ranges::any_of(contacts, touches(1)) &&
         std::ranges::none_of(contacts, [](const WallContacts& both) { return both[0] > 0 && both[1] > 0; });
}

}  // namespace

double reachOfWalls(const Structure& structure, const ElectrodeSettings& settings) {
  return settings.slab.value_or(structure.defaultSlab() / 2);
}

ElectrodeChoice::ElectrodeChoice(const Structure& structure, Case which, const ElectrodeSettings& settings)
    : structure_(structure), which_(which), settings_(settings) {
  if (which.boundary == Boundary::Periodic || settings.named || settings.heights) return;
  if (settings.kind == ElectrodeKind::Walls) {
    walls_ = findWallContacts(structure, which.axis, settings);
  } else if (!settings.kind && !settings.slab && structure.bonds().hasSpheres() &&
             structure.sample().hasFixedFaces(which.axis)) {
    std::vector<WallContacts> contacts = findWallContacts(structure, which.axis, settings);
    if (isPackedBetween(contacts)) walls_ = std::move(contacts);
  }
}

ProblemInput ElectrodeChoice::input() const {
  ProblemInput input{.which = which_, .slab = settings_.slab.value_or(structure_.defaultSlab()), .walls = walls_};
  if (settings_.heights) {
    input.low = (*settings_.heights)[0];
    input.high = (*settings_.heights)[1];
  }
  if (settings_.named && which_.boundary == Boundary::Electrodes) {
    input.named = settings_.named->roles;
    input.length = settings_.named->length;
  }
  return input;
}

std::int64_t ElectrodeChoice::atomsAtWalls() const {
  return std::ranges::count_if(walls_, [](const WallContacts& both) { return both != WallContacts{}; });
}

void ElectrodeChoice::explainWalls(const Connectivity& connectivity, std::vector<Notice>& notices) const {
  constexpr auto kTopic = Notice::Topic::Electrodes;
  constexpr std::int64_t kFewContacts = 10;
  const char axis = axisName(which_.axis);
  const bool hasSpheres = structure_.bonds().hasSpheres();
  if (!settings_.kind) {
    notices.push_back(Notice::info(
        kTopic, fmt::format("Spheres touch both fixed faces along {}, so those walls are the electrodes.", axis)));
  }
  if (settings_.slab && hasSpheres)
    notices.push_back(Notice::info(kTopic, "The slab has no effect: spheres touch a wall with their surface."));
  const auto diagnose = [&](std::string_view side, std::int64_t atoms, double distance) {
    if (atoms == 0) {
      warn(notices, kTopic, "No atom touches the {} wall along {}; the nearest centre is {:.4g} from it. {}", side,
           axis, distance, hasSpheres ? "Give --electrodes slabs." : "A slab that thick would reach it.");
      notices.back().remedies = {{"Use slabs", {{"electrodes", "slabs"}}}};
    } else if (atoms < kFewContacts) {
      warn(notices, kTopic, "Along {} the {} wall is touched by only {}, which may constrict the current.", axis, side,
           counted(atoms, "atom"));
    }
  };
  diagnose("lower", connectivity.bottomAtoms, connectivity.lowestHeight - connectivity.bottomHeight);
  diagnose("upper", connectivity.topAtoms, connectivity.topHeight - connectivity.highestHeight);
}

}  // namespace meander
