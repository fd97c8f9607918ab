#include "core/analysis/bonds/hydrogen_bonds.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/kernels/base/nearest_image.hpp"
#include "core/model/elements.hpp"
#include "core/model/errors.hpp"

namespace meander {
namespace {

/// In Å. A proton that two oxygens share lies 1.2 Å from each.
constexpr double kLongestArm = 1.3;

enum HydrogenBondPart : std::int32_t { kProton, kPolarAtom, kNoPart };

std::vector<HydrogenBondPart> partsOfTypes(const Frame& frame) {
  constexpr int kNitrogen = 7;
  constexpr int kFluorine = 9;
  std::vector<HydrogenBondPart> parts;
  for (const AtomType& type : frame.typeTable) {
    const int number = findElement(type.element).value_or(Element{}).number;
    const bool isPolar = number >= kNitrogen && number <= kFluorine;
    parts.push_back(number == kHydrogen ? kProton : (isPolar ? kPolarAtom : kNoPart));
  }
  return parts;
}

struct Arm {
  std::size_t donor = 0;  ///< An atom of the frame.
  Vec3 vector{};
};

/// By donor.
std::vector<Arm> armsInFrame(Backend& backend, const Frame& frame, const Cell& cell, const std::stop_token& stop) {
  const std::vector<HydrogenBondPart> partOf = partsOfTypes(frame);
  std::vector<std::size_t> atoms;
  std::vector<Vec3> positions;
  std::vector<std::int32_t> parts;
  for (std::size_t atom = 0; atom < frame.atomCount(); ++atom) {
    if (partOf[frame.types[atom]] == kNoPart) continue;
    atoms.push_back(atom);
    positions.push_back(frame.positions[atom]);
    parts.push_back(partOf[frame.types[atom]]);
  }
  if (atoms.empty()) return {};
  const double reach = kLongestArm * angstromIn(frame).value_or(1);
  const std::array cutoffs{0.0, reach, reach, 0.0};
  const NetworkInput input{
      .cell = cell, .positions = positions, .types = parts, .typeCount = 2, .pairCutoffs = cutoffs};

  const kernels::NearestImage nearestImage(cell);
  std::vector<std::optional<Arm>> ofProton(atoms.size());
  for (const Edge& edge : backend.connect(input, stop)->run(op::Edges{}, stop)) {
    const std::int32_t proton = parts[edge.from] == kProton ? edge.from : edge.to;
    const std::int32_t donor = proton == edge.from ? edge.to : edge.from;
    const Vec3 direct = positions[proton] - positions[donor];
    const Arm arm{atoms[donor], direct + cell.offset(nearestImage(direct))};
    std::optional<Arm>& best = ofProton[proton];
    if (!best || std::pair(norm(arm.vector), arm.donor) < std::pair(norm(best->vector), best->donor)) best = arm;
  }
  std::vector<Arm> arms;
  for (const std::optional<Arm>& arm : ofProton) {
    // A hydrogen on its donor's own site points nowhere.
    if (arm && arm->vector != Vec3{}) arms.push_back(*arm);
  }
  std::ranges::stable_sort(arms, {}, &Arm::donor);
  return arms;
}

}  // namespace

Sample donorsAndAcceptorsOf(const Sample& sample) {
  std::vector<bool> kept;
  for (const HydrogenBondPart part : partsOfTypes(sample.frame())) kept.push_back(part == kPolarAtom);
  return sample.withTypes(kept);
}

void requireHydrogens(const Frame& frame) {
  if (frame.atomCount() == 0) return;
  const auto refuse = [&](std::string_view need) {
    throw InputError(fmt::format("{}: the bond rule 'hydrogen' needs {}", frame.file, need));
  };
  if (!angstromIn(frame)) refuse("real lengths, and the file is in reduced units");
  if (std::ranges::all_of(frame.typeTable, [](const AtomType& type) { return type.element.empty(); }))
    refuse("elements, and the file tells none; give them, as in --element 1=O --element 2=H");
  const std::vector<HydrogenBondPart> parts = partsOfTypes(frame);
  if (std::ranges::count(parts, kPolarAtom) == 0) refuse("N, O or F, and the file has none");
  if (std::ranges::count(parts, kProton) == 0)
    refuse("hydrogens, and the file has none; a cutoff joins the other atoms by their distance alone");
}

HydrogenArms findHydrogenArms(Backend& backend, const Sample& sample, const std::stop_token& stop) {
  const std::vector<Arm> all = armsInFrame(backend, sample.frame(), sample.wholeCell(), stop);
  HydrogenArms found{.firstArms = {0}};
  auto arm = all.begin();
  for (std::size_t node = 0; node < sample.nodeCount(); ++node) {
    for (; arm != all.end() && arm->donor <= sample.atomOf(node); ++arm) {
      if (arm->donor == sample.atomOf(node)) found.arms.push_back(arm->vector);
    }
    found.firstArms.push_back(static_cast<std::int32_t>(found.arms.size()));
  }
  return found;
}

}  // namespace meander
