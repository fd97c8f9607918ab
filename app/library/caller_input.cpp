#include "app/library/caller_input.hpp"

#include <fmt/format.h>
#include <tbb/parallel_sort.h>

#include <algorithm>
#include <numeric>

#include "core/model/errors.hpp"

namespace meander::library {
namespace {

struct Connection {
  std::array<std::int32_t, 2> atoms;  ///< The lower first.
  double conductance;
};

/// Nothing for 0, which stands for the default.
std::optional<double> lengthOrDefault(std::string_view what, double value) {
  if (!(value >= 0 && std::isfinite(value)))
    throw UsageError(fmt::format("{} must be a number of 0 or more, not {}", what, value));
  return value > 0 ? std::optional(value) : std::nullopt;
}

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

std::vector<std::int32_t> sortedElectrode(std::string_view side, std::span<const std::int32_t> atoms) {
  if (atoms.empty()) throw UsageError(fmt::format("the {} electrode needs at least one atom", side));
  std::vector<std::int32_t> sorted(atoms.begin(), atoms.end());
  std::ranges::sort(sorted);
  if (sorted.front() < 0)
    throw UsageError(fmt::format("the {} electrode names atom {}; atoms are numbered from 0", side, sorted.front()));
  return sorted;
}

}  // namespace

CallerInput::CallerInput()
    : frame_(std::make_shared<Frame>(Frame{.file = "the sample", .typeTable = {{.name = "1"}}})) {}

/// A pipeline knows its frame by address, and drops the stages of the old one without looking at it again.
Frame& CallerInput::changeFrame() {
  frame_ = std::make_shared<Frame>(std::move(*frame_));
  return *frame_;
}

void CallerInput::setAtoms(std::span<const double> coordinates) {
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

void CallerInput::setCell(const std::optional<Cell>& cell) {
  if (cell && !isProper(*cell)) throw UsageError("the cell must be finite, and its vectors must span a volume");
  changeFrame().cell = cell;
}

void CallerInput::setCutoff(double cutoff) { settings_.bonds = {.cutoff = lengthOrDefault("the cutoff", cutoff)}; }

void CallerInput::setConnections(std::span<const std::int32_t> pairs, std::span<const double> conductances) {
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
  settings_.bonds = {.rule = BondRule::File};
}

void CallerInput::setSlab(double thickness) { settings_.electrodes = {.slab = lengthOrDefault("the slab", thickness)}; }

void CallerInput::setElectrodeAtoms(std::span<const std::int32_t> bottom, std::span<const std::int32_t> top,
                                    double length) {
  std::vector<std::int32_t> low = sortedElectrode("bottom", bottom);
  std::vector<std::int32_t> high = sortedElectrode("top", top);
  for (const std::int32_t atom : high) {
    if (std::ranges::binary_search(low, atom)) throw UsageError(fmt::format("atom {} is in both electrodes", atom));
  }
  settings_.electrodes = {.named = NamedElectrodes{.length = lengthOrDefault("the length", length).value_or(0)}};
  bottom_ = std::move(low);
  top_ = std::move(high);
}

void CallerInput::requireAtom(std::int32_t atom, std::string_view namedBy) const {
  if (atom < std::ssize(frame_->positions)) return;
  throw UsageError(
      fmt::format("{} names atom {}, but there are {} atoms, numbered from 0", namedBy, atom, frame_->atomCount()));
}

std::shared_ptr<const Frame> CallerInput::frame() const {
  if (frame_->atomCount() == 0) throw UsageError("there are no atoms; call meander_set_atoms first");
  if (settings_.bonds.rule == BondRule::File) requireAtom(highestConnected_, "a connection");
  return frame_;
}

Settings CallerInput::settings(Case which) const {
  Settings settings = settings_;
  settings.axis = which.axis;
  settings.boundary = which.boundary;
  if (auto& named = settings.electrodes.named) {
    requireAtom(std::max(bottom_.back(), top_.back()), "an electrode");
    named->roles.assign(frame_->atomCount(), Role::Floating);
    for (const std::int32_t atom : bottom_) named->roles[atom] = Role::Bottom;
    for (const std::int32_t atom : top_) named->roles[atom] = Role::Top;
  }
  return settings;
}

}  // namespace meander::library
