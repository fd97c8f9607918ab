#include "core/analysis/common/sample.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/analysis/common/condition.hpp"
#include "core/analysis/common/sample_extent.hpp"
#include "core/model/errors.hpp"
#include "core/model/site_grid.hpp"

namespace meander {
namespace {

Cell chooseCell(const Frame& frame, const SampleSettings& settings, std::vector<Notice>& notices) {
  Cell cell = frame.cell.value_or(Cell{.periodic = {true, true, true}});
  if (settings.cell) cell.vectors = cellVectors(*settings.cell);
  if (settings.periodic) cell.periodic = *settings.periodic;
  if (frame.cell) return settings.cell ? cell : widenedByHalfALayer(cell, frame.shrinkWrapped, frame.positions);

  const Cell box = boundingCell(frame.positions);
  if (settings.cell) {
    for (int k = 0; k < 3; ++k) {
      if (!cell.periodic[k]) cell.origin += cell.vectors[k] * (dot(box.centre(), cell.reciprocal(k)) - 0.5);
    }
    return cell;
  }
  if (settings.periodic && *settings.periodic != Triple<bool>{}) {
    throw InputError(fmt::format("{}: the file has no cell, so it cannot be periodic until one is given", frame.file));
  }
  if (!isProper(box)) throw InputError(fmt::format("{}: the atoms lie too far apart to be put in a box", frame.file));
  notices.push_back(Notice::warning(
      Notice::Topic::Cell,
      "The file has no cell, so the atoms' bounding box is used, half a layer wider on each side and not periodic (a "
      "side without extent counts as 1). Give the cell if the sample has one."));
  return widenedByHalfALayer(box, {{{true, true}, {true, true}, {true, true}}}, frame.positions);
}

/// Per type of the frame.
std::vector<std::uint8_t> selectTypes(const Frame& frame, const std::vector<std::string>& words,
                                      std::vector<Notice>& notices) {
  std::vector<std::uint8_t> chosen(frame.typeTable.size(), words.empty() ? 1 : 0);
  for (const std::string& word : words) {
    bool known = false;
    for (std::size_t type = 0; type < chosen.size(); ++type) {
      if (frame.typeTable[type].isCalled(word)) chosen[type] = known = true;
    }
    if (!known && frame.atomCount() > 0) {
      notices.push_back(
          Notice::warning(Notice::Topic::Selection, fmt::format("No atom has the type or element '{}'.", word)));
    }
  }
  return chosen;
}

std::vector<std::uint8_t> selectAtoms(const Frame& frame, const SampleSettings& settings,
                                      std::vector<Notice>& notices) {
  const std::vector<std::uint8_t> chosenTypes = selectTypes(frame, settings.types, notices);
  std::vector<std::uint8_t> chosen(frame.atomCount());
  std::ranges::transform(frame.types, chosen.begin(), [&](std::int32_t type) { return chosenTypes[type]; });
  const auto lookup = [&](std::string_view name) { return atomColumn(frame, name); };
  std::vector<std::string> doubts;
  for (const std::string& condition : settings.where) {
    if (chosen.empty()) break;
    try {
      std::ranges::transform(chosen, evaluateCondition(condition, chosen.size(), lookup, &doubts), chosen.begin(),
                             std::bit_and<>());
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}, frame {}: {}; its columns are {}", frame.file, frame.index, error.what(),
                                   fmt::join(atomColumnNames(frame), ", ")));
    }
  }
  for (std::string& doubt : doubts) notices.push_back(Notice::warning(Notice::Topic::Selection, std::move(doubt)));
  return chosen;
}

/// Maps each chosen atom that stands on the site of an earlier one to that one. Empty `chosen` means all.
std::map<std::int32_t, std::int32_t> findRepeatedAtoms(const Frame& frame, const Cell& cell,
                                                       const std::vector<std::uint8_t>& chosen) {
  // Just the rounding of printed coordinates: a share of the atoms' mean spacing, and at most 0.01 Å for real atoms.
  const double spacing = std::cbrt(cell.volume() / static_cast<double>(frame.atomCount()));
  const auto angstrom = angstromIn(frame);
  const bool areAtoms =
      angstrom && std::ranges::any_of(frame.typeTable, [](auto& type) { return !type.element.empty(); });
  SiteGrid sites(cell, areAtoms ? std::min(0.01 * *angstrom, 4e-3 * spacing) : 1e-4 * spacing, frame.atomCount());
  std::vector<std::int32_t> atomOfSite;
  std::map<std::int32_t, std::int32_t> repeated;
  for (std::int32_t atom = 0; atom < std::ssize(frame.positions); ++atom) {
    if (!chosen.empty() && chosen[atom] == 0) continue;
    const auto site = sites.find(frame.positions[atom], [&](std::int32_t known, double) {
      return frame.radii.empty() || frame.radii[atomOfSite[known]] == frame.radii[atom];
    });
    if (site) {
      repeated.emplace_hint(repeated.end(), atom, atomOfSite[*site]);
    } else {
      sites.add(frame.positions[atom]);
      atomOfSite.push_back(atom);
    }
  }
  return repeated;
}

}  // namespace

Sample::Sample(std::shared_ptr<const Frame> frame, const SampleSettings& settings)
    : frame_(std::move(frame)), notices_(frame_->notices) {
  cell_ = chooseCell(*frame_, settings, notices_);
  std::vector<std::uint8_t> chosen;
  if (!settings.types.empty() || !settings.where.empty()) chosen = selectAtoms(*frame_, settings, notices_);
  if (frame_->mayRepeatAtoms && frame_->atomCount() > 1) repeated_ = findRepeatedAtoms(*frame_, cell_, chosen);
  if (!repeated_.empty()) {
    chosen.resize(frame_->atomCount(), 1);
    for (const auto& [atom, first] : repeated_) chosen[atom] = 0;
    notices_.push_back(Notice::info(Notice::Topic::Selection,
                                    fmt::format("Atoms on one site are one atom: {} left out.", repeated_.size())));
  }
  selectsAll_ = std::ranges::count(chosen, 0) == 0;
  for (std::size_t atom = 0; atom < chosen.size() && !selectsAll_; ++atom) {
    if (chosen[atom] != 0) addNode(atom, frame_->positions[atom]);
  }
  const std::span<const Vec3> nodes = positions();
  if (settings.periodic || nodes.size() < 10) return;
  // The first test is quick to fail; the second holds in a box that is mostly empty.
  const double slack = kFlatness * (norm(cell_.vectors.x) + norm(cell_.vectors.y));
  mayBeFlat_ = std::ranges::all_of(nodes, [&](const Vec3& r) { return std::abs(r.z - nodes.front().z) <= slack; }) &&
               isFlat(nodes, 2);
}

bool Sample::hasFixedFaces(int axis) const {
  const auto& [lowerMoves, upperMoves] = frame_->shrinkWrapped[axis];
  if (!frame_->cell || cell_.periodic[axis] || lowerMoves || upperMoves) return false;
  return std::abs(cell_.thickness(axis) / frame_->cell->thickness(axis) - 1) < 1e-9;
}

void Sample::addNode(std::size_t atom, const Vec3& position) {
  atoms_.push_back(static_cast<std::int32_t>(atom));
  positions_.push_back(position);
  types_.push_back(frame_->types[atom]);
  if (!frame_->radii.empty()) radii_.push_back(frame_->radii[atom]);
}

bool Sample::isSevered(const std::array<std::int32_t, 2>& bond) const {
  return crop_ && crop_->severs(frame_->positions[bond[0]], frame_->positions[bond[1]]);
}

std::vector<std::array<std::int32_t, 2>> Sample::bonds() const {
  if (selectsAll_ || frame_->bonds.empty()) return frame_->bonds;
  std::vector<std::int32_t> nodeOf(frame_->atomCount(), -1);
  for (std::size_t node = 0; node < atoms_.size(); ++node) nodeOf[atoms_[node]] = static_cast<std::int32_t>(node);
  for (const auto& [atom, first] : repeated_) nodeOf[atom] = nodeOf[first];
  std::vector<std::array<std::int32_t, 2>> kept;
  for (const auto& bond : frame_->bonds) {
    const auto [a, b] = std::minmax(nodeOf[bond[0]], nodeOf[bond[1]]);
    if (a >= 0 && a != b && !isSevered(bond)) kept.push_back({a, b});
  }
  if (!repeated_.empty()) {
    std::ranges::sort(kept);
    kept.erase(std::unique(kept.begin(), kept.end()), kept.end());
  }
  return kept;
}

std::vector<double> Sample::bondConductances() const {
  if (selectsAll_) return frame_->bondConductances;
  const auto isNode = [this](std::int32_t atom) { return std::ranges::binary_search(atoms_, atom); };
  std::vector<double> kept;
  for (std::size_t bond = 0; bond < frame_->bondConductances.size(); ++bond) {
    if (std::ranges::all_of(frame_->bonds[bond], isNode) && !isSevered(frame_->bonds[bond]))
      kept.push_back(frame_->bondConductances[bond]);
  }
  return kept;
}

std::vector<std::size_t> Sample::typeCounts() const {
  if (frame_->typeTable.size() == 1) return {nodeCount()};
  std::vector<std::size_t> counts(frame_->typeTable.size());
  for (const std::int32_t type : types()) ++counts[type];
  return counts;
}

Sample Sample::withTypes(const std::vector<bool>& kept) const {
  Sample part(cell_, frame_);
  part.notices_ = notices_;
  part.repeated_ = repeated_;
  part.crop_ = crop_;
  part.mayBeFlat_ = mayBeFlat_;
  for (std::size_t node = 0; node < nodeCount(); ++node) {
    if (kept[types()[node]]) part.addNode(atomOf(node), positions()[node]);
  }
  return part;
}

Sample Sample::cropped(const AtomCrop& crop, double margin) const {
  Sample part(crop.cell(), frame_);
  part.notices_ = notices_;
  part.crop_ = crop;
  part.mayBeFlat_ = mayBeFlat_;
  part.repeated_ = repeated_;
  std::vector<Vec3> copies;
  std::size_t inside = 0;
  for (std::size_t node = 0; node < nodeCount(); ++node) {
    copies.clear();
    crop.addCopies(positions()[node], margin, copies);
    for (const Vec3& position : copies) part.addNode(atomOf(node), position);
    inside += !copies.empty() && crop.holds(positions()[node]) ? 1 : 0;
  }
  part.notices_.push_back(crop.notice(inside, nodeCount()));
  return part;
}

Sample Sample::withOriginMoved(const Vec3& offset) const {
  Sample moved = *this;
  moved.cell_.origin += offset;
  return moved;
}

}  // namespace meander
