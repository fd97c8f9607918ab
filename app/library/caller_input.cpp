#include "app/library/caller_input.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/api/arrays.hpp"
#include "core/model/catalogue/setting.hpp"
#include "core/model/rule_change.hpp"
#include "core/model/typed_text.hpp"

namespace meander::library {
namespace {

/// Nothing for 0, which stands for the default.
std::optional<double> lengthOrDefault(std::string_view what, double value) {
  if (!(value >= 0 && std::isfinite(value)))
    throw UsageError(fmt::format("{} must be a number of 0 or more, not {}", what, value));
  return value > 0 ? std::optional(value) : std::nullopt;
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

void CallerInput::setAtoms(std::span<const double> coordinates) {
  atoms_.setPositions(coordinates);
  labels_ = {};
  trajectory_.reset();
  frame_.reset();
}

void CallerInput::setVolume(const Triple<int>& counts, std::span<const std::uint8_t> labels) {
  labels_.assign(labels.begin(), labels.end());
  counts_ = counts;
  trajectory_.reset();
  frame_.reset();
}

void CallerInput::open(const std::string& path) {
  trajectory_ = openTrajectory(path, settings_.read);
  path_ = path;
  frameIndex_ = 0;
  labels_ = {};
  frame_.reset();
}

void CallerInput::setFrame(std::int64_t index) {
  if (!trajectory_) throw UsageError("there is no file; call meander_open first");
  if (index < 0 || !trajectory_->hasFrame(index)) throw UsageError(fmt::format("{} has no frame {}", path_, index));
  frameIndex_ = index;
  frame_.reset();
}

CallerAtoms& CallerInput::editAtoms() {
  if (holdsAtoms()) frame_.reset();
  return atoms_;
}

void CallerInput::set(std::string_view name, std::string_view value) {
  const Setting& setting = settingNamed(name);
  if (name == "axis" || name == "boundary")
    throw UsageError(fmt::format("the {} is an argument of meander_solve", name));
  const std::vector<std::string_view> lines =
      value.empty() ? std::vector<std::string_view>() : partsBetween(value, '\n');
  Settings changed = settings_;
  setting.set({lines.begin(), lines.end()}, changed);
  if (setting.about.group == Setting::Group::Electrodes) changed.electrodes.named.reset();
  // Whether settings fit together is told by the solve, since they come one at a time.
  if (setting.validate) setting.validate(changed);
  if (!changed.read.readsLike(settings_.read)) {
    if (trajectory_) trajectory_ = openTrajectory(path_, changed.read);
    frame_.reset();
  }
  settings_ = std::move(changed);
}

void CallerInput::setBondRule(std::optional<BondRule> rule, std::optional<double> cutoff) {
  changeBondRule(settings_.bonds, rule);
  settings_.bonds.cutoff = cutoff;
}

void CallerInput::setCutoff(double cutoff) {
  setBondRule(BondRule::Cutoff, lengthOrDefault("the cutoff", cutoff));
  if (atoms_.hasConnections()) editAtoms().dropConnections();
}

void CallerInput::setConnections(std::span<const std::int32_t> pairs, std::span<const double> conductances) {
  editAtoms().setConnections(pairs, conductances);
  setBondRule(BondRule::File, std::nullopt);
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

std::shared_ptr<const Frame> CallerInput::frame() {
  if (frame_) return frame_;
  if (trajectory_) return frame_ = trajectory_->read(frameIndex_);
  if (holdsAtoms()) return frame_ = atoms_.frame(settings_.read);
  return frame_ = std::make_shared<const Frame>(frameOfVoxels(kCallersSample, counts_, labels_, settings_.read));
}

Settings CallerInput::settings(Case which) const {
  Settings settings = settings_;
  settings.axis = which.axis;
  settings.boundary = which.boundary;
  if (auto& named = settings.electrodes.named; named && !frame_->isVolume()) {
    if (!settings.sample.types.empty() || !settings.sample.where.empty() || settings.scan.crop != Triple<CropRange>{})
      throw UsageError("electrode atoms cannot be named while 'types', 'where' or 'crop' selects among the atoms");
    requireAtom(*frame_, std::max(bottom_.back(), top_.back()), "an electrode");
    named->roles.assign(frame_->atomCount(), Role::Floating);
    for (const std::int32_t atom : bottom_) named->roles[atom] = Role::Bottom;
    for (const std::int32_t atom : top_) named->roles[atom] = Role::Top;
  }
  return settings;
}

}  // namespace meander::library
