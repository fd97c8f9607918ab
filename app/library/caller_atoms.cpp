#include "app/library/caller_atoms.hpp"

#include <fmt/format.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "core/api/arrays.hpp"
#include "core/model/errors.hpp"
#include "core/model/typed_values.hpp"

namespace meander::library {
namespace {

struct Connection {
  std::array<std::int32_t, 2> atoms;  ///< The lower first.
  double conductance;
};

std::vector<Connection> sortedConnections(std::span<const std::int32_t> pairs, std::span<const double> conductances) {
  std::vector<Connection> connections(pairs.size() / 2);
  for (std::size_t k = 0; k < connections.size(); ++k) {
    const auto [low, high] = std::minmax(pairs[2 * k], pairs[2 * k + 1]);
    const double conductance = conductances.empty() ? 1 : conductances[k];
    if (low < 0) throw UsageError(fmt::format("connection {} names atom {}; atoms are numbered from 0", k, low));
    if (low == high) throw UsageError(fmt::format("connection {} joins atom {} to itself", k, low));
    if (conductance != 0 && !(conductance >= 1e-100 && conductance <= 1e100)) {
      throw UsageError(
          fmt::format("the conductance of connection {} must be 0, or from 1e-100 to 1e100, not {}", k, conductance));
    }
    connections[k] = {{low, high}, conductance};
  }
  tbb::parallel_sort(connections, [](const Connection& a, const Connection& b) { return a.atoms < b.atoms; });
  return connections;
}

}  // namespace

CallerAtoms::CallerAtoms()
    : frame_(std::make_shared<Frame>(Frame{.file = kCallersSample, .typeTable = {{.name = "1"}}})) {}

/// A pipeline knows its frame by address, and drops the stages of the old one without looking at it again.
Frame& CallerAtoms::changeFrame() {
  frame_ = std::make_shared<Frame>(std::move(*frame_));
  return *frame_;
}

void CallerAtoms::setPositions(std::span<const double> coordinates) {
  std::vector<Vec3> positions(coordinates.size() / 3);
  for (std::size_t k = 0; k < coordinates.size(); ++k) {
    if (!std::isfinite(coordinates[k])) throw UsageError(fmt::format("the position of atom {} is not finite", k / 3));
    positions[k / 3][static_cast<int>(k % 3)] = coordinates[k];
  }
  std::vector<std::int64_t> ids(positions.size());
  std::iota(ids.begin(), ids.end(), 0);
  std::vector<std::int32_t> types(positions.size());
  Frame& frame = changeFrame();
  frame.positions = std::move(positions);
  frame.ids = std::move(ids);
  frame.types = std::move(types);
}

void CallerAtoms::setCell(const std::optional<Cell>& cell) {
  if (cell && !isProper(*cell)) throw UsageError("the cell must be finite, and its vectors must span a volume");
  changeFrame().cell = cell;
}

void CallerAtoms::setTypes(std::span<const char* const> names) {
  Labels types;
  std::map<std::string_view, std::int32_t> codes;
  for (const char* name : names) {
    if (name == nullptr) throw UsageError(fmt::format("the type of atom {} is NULL", types.size()));
    const auto [entry, isNew] = codes.try_emplace(name, static_cast<std::int32_t>(codes.size()));
    if (isNew) types.names.emplace_back(name);
    types.index.push_back(entry->second);
  }
  types_ = std::move(types);
}

void CallerAtoms::setRadii(std::span<const double> radii) {
  for (const double radius : radii) requireNotNegative("a radius", radius);
  changeFrame().radii.assign(radii.begin(), radii.end());
}

void CallerAtoms::setConnections(std::span<const std::int32_t> pairs, std::span<const double> conductances) {
  if (pairs.empty()) throw UsageError("there must be at least one connection");
  std::vector<std::array<std::int32_t, 2>> bonds;
  std::vector<double> kept;
  for (const auto& [atoms, conductance] : sortedConnections(pairs, conductances)) {
    if (bonds.empty() || bonds.back() != atoms) {
      bonds.push_back(atoms);
      if (!conductances.empty()) kept.push_back(conductance);
    } else if (!conductances.empty() && kept.back() != conductance) {
      throw UsageError(
          fmt::format("atoms {} and {} are connected twice, with different conductances", atoms[0], atoms[1]));
    }
  }
  Frame& frame = changeFrame();
  frame.bonds = std::move(bonds);
  frame.bondConductances = std::move(kept);
  highestConnected_ = std::ranges::max(pairs);
}

void CallerAtoms::dropConnections() {
  Frame& frame = changeFrame();
  frame.bonds = {};
  frame.bondConductances = {};
  highestConnected_ = -1;
}

std::shared_ptr<const Frame> CallerAtoms::frame(const ReadSettings& read) const {
  const std::size_t atoms = frame_->atomCount();
  if (atoms == 0) throw UsageError("there are no atoms; call meander_set_atoms first");
  requireAtom(*frame_, highestConnected_, "a connection");
  for (const auto& [count, what] : {std::pair(types_.size(), "types"), std::pair(frame_->radii.size(), "radii")}) {
    if (count > 0 && count != atoms) throw UsageError(fmt::format("there are {} atoms, but {} {}", atoms, count, what));
  }
  if (types_.size() == 0 && read == ReadSettings()) return frame_;
  return std::make_shared<const Frame>(frameOfAtoms(*frame_, types_, read));
}

void requireAtom(const Frame& frame, std::int32_t atom, std::string_view namedBy) {
  if (atom < std::ssize(frame.positions)) return;
  throw UsageError(
      fmt::format("{} names atom {}, but there are {} atoms, numbered from 0", namedBy, atom, frame.atomCount()));
}

}  // namespace meander::library
