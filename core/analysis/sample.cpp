#include "core/analysis/sample.hpp"

#include <fmt/ranges.h>

#include <algorithm>

#include "core/analysis/condition.hpp"
#include "core/model/errors.hpp"

namespace meander {
namespace {

Cell chooseCell(const Frame& frame, const SampleSettings& settings, std::vector<Notice>& notices) {
  Cell cell = frame.cell.value_or(Cell{.periodic = {true, true, true}});
  if (settings.cell) cell.vectors = cellVectors(*settings.cell);
  if (settings.periodic) cell.periodic = *settings.periodic;
  if (frame.cell) return cell;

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
      "The file has no cell, so the atoms' bounding box is used, not periodic (a side without extent counts as 1). "
      "Give the cell if the sample has one."));
  return box;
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
  for (const std::string& condition : settings.where) {
    if (chosen.empty()) break;
    try {
      std::ranges::transform(chosen, evaluateCondition(condition, chosen.size(), lookup), chosen.begin(),
                             std::bit_and<>());
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}, frame {}: {}; its columns are {}", frame.file, frame.index, error.what(),
                                   fmt::join(atomColumnNames(frame), ", ")));
    }
  }
  return chosen;
}

}  // namespace

Sample::Sample(std::shared_ptr<const Frame> frame, const SampleSettings& settings)
    : frame_(std::move(frame)), notices_(frame_->notices) {
  cell_ = chooseCell(*frame_, settings, notices_);
  if (!settings.types.empty() || !settings.where.empty()) {
    const std::vector<std::uint8_t> chosen = selectAtoms(*frame_, settings, notices_);
    selectsAll_ = std::ranges::count(chosen, 0) == 0;
    for (std::size_t atom = 0; atom < chosen.size() && !selectsAll_; ++atom) {
      if (chosen[atom] == 0) continue;
      atoms_.push_back(static_cast<std::int32_t>(atom));
      positions_.push_back(frame_->positions[atom]);
      types_.push_back(frame_->types[atom]);
      if (!frame_->radii.empty()) radii_.push_back(frame_->radii[atom]);
    }
  }
  const std::span<const Vec3> nodes = positions();
  if (settings.periodic || nodes.size() < 10) return;
  // The first test is quick to fail; the second holds in a box that is mostly empty.
  const double slack = kFlatness * (norm(cell_.vectors.x) + norm(cell_.vectors.y));
  mayBeFlat_ = std::ranges::all_of(nodes, [&](const Vec3& r) { return std::abs(r.z - nodes.front().z) <= slack; }) &&
               isFlat(nodes, 2);
}

std::vector<std::array<std::int32_t, 2>> Sample::bonds() const {
  if (selectsAll_) return frame_->bonds;
  std::vector<std::int32_t> nodeOf(frame_->atomCount(), -1);
  for (std::size_t node = 0; node < atoms_.size(); ++node) nodeOf[atoms_[node]] = static_cast<std::int32_t>(node);
  std::vector<std::array<std::int32_t, 2>> kept;
  for (const auto& [a, b] : frame_->bonds) {
    if (nodeOf[a] >= 0 && nodeOf[b] >= 0) kept.push_back({nodeOf[a], nodeOf[b]});
  }
  return kept;
}

std::vector<double> Sample::bondConductances() const {
  if (selectsAll_) return frame_->bondConductances;
  const auto isNode = [this](std::int32_t atom) { return std::ranges::binary_search(atoms_, atom); };
  std::vector<double> kept;
  for (std::size_t bond = 0; bond < frame_->bondConductances.size(); ++bond) {
    if (std::ranges::all_of(frame_->bonds[bond], isNode)) kept.push_back(frame_->bondConductances[bond]);
  }
  return kept;
}

Sample Sample::withOriginMoved(const Vec3& offset) const {
  Sample moved = *this;
  moved.cell_.origin += offset;
  return moved;
}

}  // namespace meander
